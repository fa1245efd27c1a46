//! Finds where one table ends and another begins, from the odd lines among its rows.
//!
//! Odd lines that follow one another are an interruption. It parts two tables if it holds a header of its own, a title
//! or a run of settings, and figures follow. The header again, comments and empty lines part nothing.

use std::ops::Range;

use crate::data::find::odd_lines::{Names, OddLine};

/// So many comments like those above the table are a run of settings, if one of them has changed.
const RUN_OF_COMMENTS: usize = 2;

/// An odd line, and where it lies.
pub struct PlacedLine {
    pub span: Range<u64>,
    pub class: OddLine,
}

/// What has been seen since the last row.
#[derive(Default)]
struct Interruption {
    span: Range<u64>,
    has_gap: bool,
    has_title: bool,
    /// A title or names stand after a gap, a header stands under a title, or the like.
    starts_table: bool,
    /// The same of words that might only be a message, or a row that says why it has no figures.
    may_start_table: bool,
    settings: usize,
    comments: usize,
    has_changed_comment: bool,
    previous: Option<OddLine>,
}

impl Interruption {
    fn add(&mut self, line: OddLine) {
        match line {
            OddLine::Gap => self.has_gap = true,
            OddLine::CommentedSetting { has_changed } => {
                self.comments += 1;
                self.has_changed_comment |= has_changed;
                self.starts_table |= self.comments >= RUN_OF_COMMENTS && self.has_changed_comment;
            }
            OddLine::Setting { run } => {
                self.settings += 1;
                self.has_title = true;
                self.starts_table |= self.settings >= run || self.has_gap;
            }
            OddLine::Title | OddLine::Label => {
                self.has_title = true;
                self.starts_table |= self.has_gap;
            }
            OddLine::HeaderAgain => self.starts_table |= self.has_title,
            OddLine::Names(names) => {
                self.starts_table |= names == Names::Evident || self.has_title;
                self.may_start_table |= names == Names::AllWords || self.has_gap;
            }
            OddLine::Misfit { .. } => {
                let is_under_own_names = self.previous == Some(OddLine::Names(Names::OfAnotherLength));
                self.starts_table |= is_under_own_names || self.has_gap && self.previous == Some(line);
                // It may be a setting, or a title with a figure in it.
                self.has_title |= self.has_gap;
            }
            OddLine::Comment | OddLine::Mixed | OddLine::Words => {}
        }
        self.previous = Some(line);
    }
}

/// Follows a table's lines from its first row on.
pub struct Parting<F> {
    first_row: u64,
    /// Whether the rows after some lines take up the count of those before them.
    count_goes_on: F,
    open: Option<Interruption>,
    end_of_table: Option<u64>,
}

impl<F: Fn(Range<u64>) -> bool> Parting<F> {
    pub fn new(first_row: u64, count_goes_on: F) -> Self {
        Self { first_row, count_goes_on, open: None, end_of_table: None }
    }

    /// Takes the odd lines up to a position, all else before it being rows. Gives the table's end once that is known.
    pub fn follow(&mut self, lines: impl IntoIterator<Item = PlacedLine>, until: u64) -> Option<u64> {
        for line in lines {
            self.pass_rows_until(line.span.start);
            if self.end_of_table.is_some() {
                break;
            }
            self.note(line);
        }
        self.pass_rows_until(until);
        self.end_of_table
    }

    /// Whether the last lines may yet prove to lie outside the table.
    pub fn is_undecided(&self) -> bool {
        self.open.is_some()
    }

    fn note(&mut self, PlacedLine { span, class }: PlacedLine) {
        // Right after a row, figures of another length are a damaged row.
        let is_damage = matches!(class, OddLine::Misfit { .. });
        if self.open.is_none() && (is_damage || !class.interrupts()) {
            return;
        }
        let open = self.open.get_or_insert(Interruption { span: span.clone(), ..Interruption::default() });
        open.span.end = span.end;
        open.add(class);
        let has_figures = matches!(class, OddLine::Misfit { .. } | OddLine::Mixed);
        if has_figures && (open.starts_table || open.may_start_table) {
            self.close();
        }
    }

    fn pass_rows_until(&mut self, position: u64) {
        if self.open.as_ref().is_some_and(|open| open.span.end < position) {
            self.close();
        }
    }

    fn close(&mut self) {
        let Some(open) = self.open.take().filter(|open| open.span.start > self.first_row) else { return };
        if open.starts_table || open.may_start_table && !(self.count_goes_on)(open.span.clone()) {
            self.end_of_table.get_or_insert(open.span.start);
        }
    }
}

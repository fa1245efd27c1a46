//! Classes the lines among a table's rows that may be the start of another table.

use foldhash::HashSet;

use crate::data::cells::content::Content;
use crate::data::find::record::{Agreement, Record, is_prose};
use crate::data::find::row_rules::{MOST_REPEATED, RowRules, content, trimmed};
use crate::data::schema::Kind;

/// So many lines like those above a table are a run of settings, unless it has fewer above it.
const RUN_OF_SETTINGS: usize = 2;
const FIGURE_STARTS: &[u8] = b"0123456789-+.";

/// A line that is not plainly a row. Unless it proves to part two tables, [`RowRules`] says whether it is one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OddLine {
    Gap,
    Comment,
    HeaderAgain,
    /// A comment like one above the table.
    CommentedSetting {
        has_changed: bool,
    },
    /// A line like one above the table. It takes `run` of them to start another.
    Setting {
        run: usize,
    },
    Title,
    /// A lone word that may be a title, or the name of a row with no values.
    Label,
    /// Different words, and no figures.
    Names(Names),
    /// Figures in a line of another length.
    Misfit {
        fields: usize,
    },
    /// Figures, and words where the table has figures.
    Mixed,
    /// Words that name nothing, such as "n.d.,n.d.".
    Words,
}

/// How a line of words compares with the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Names {
    /// It has one of the header's names.
    Evident,
    /// No row could read like this, but a message in a log could.
    AllWords,
    /// A comment with a word for each column, where the header is written so too.
    Commented,
    OfAnotherLength,
    /// It may be a row whose cells say why they have no figures.
    Doubtful,
}

impl OddLine {
    /// Whether it counts right after a row. The others are common in plain tables, and count only after one that does.
    pub fn interrupts(self) -> bool {
        !matches!(self, Self::Label | Self::Mixed | Self::Words | Self::Names(Names::Doubtful))
    }
}

/// A line above the table, by what stays the same when it is written for another run.
struct Setting {
    key: Vec<u8>,
    filled: usize,
}

/// What the rows of a table and the lines above it look like.
pub struct OddLines {
    /// The numeric column that is most often filled. A figure in it marks nearly every row as one.
    pub key_column: usize,
    figure_starts: [bool; 256],
    kinds: Vec<Kind>,
    stride: usize,
    names: Vec<String>,
    /// The number of fields in the header, if it is written as a comment.
    commented_header: Option<usize>,
    /// How the names of the first rows start.
    row_keys: HashSet<Vec<u8>>,
    settings: Vec<Setting>,
    /// The lines above the table that are no comments.
    plain_settings: usize,
    /// The table has a title, and its rows no headings of their own.
    labels_are_titles: bool,
}

impl OddLines {
    pub fn new(above: &[Record], header: &[Record], rows: &[Record], kinds: Vec<Kind>, stride: usize) -> Self {
        let figures_in = |column: usize| {
            rows.iter().filter_map(move |row| row.cells.get(column)).filter(|cell| cell.content.is_value())
        };
        let numeric = (0..kinds.len()).rev().filter(|&column| kinds[column].is_numeric());
        let key_column = numeric.max_by_key(|&column| figures_in(column).count());
        let mut figure_starts = [key_column.is_none(); 256];
        let seen = key_column.into_iter().flat_map(figures_in).filter_map(|cell| cell.text.bytes().next());
        for byte in seen.chain(FIGURE_STARTS.iter().copied()) {
            figure_starts[usize::from(byte)] = true;
        }
        // A heading right under the header may come again for each run, as a title would.
        let heading = rows.first().filter(|row| row.is_title() && row.is_labelled() && kinds[0].is_numeric());
        let first_rows = rows.iter().filter(|row| row.has_value()).take(RUN_OF_SETTINGS);
        let row_keys: HashSet<Vec<u8>> =
            first_rows.map(|row| key(row.len(), |column| row.bytes(column)).to_vec()).collect();
        let settings =
            above.iter().chain(heading).rev().take(MOST_REPEATED).map(|line| Setting {
                key: key(line.len(), |column| line.bytes(column)).to_vec(),
                filled: line.filled(),
            });
        let plain_settings = above.iter().filter(|line| !line.is_comment).count();
        Self {
            key_column: key_column.unwrap_or(0),
            figure_starts,
            kinds,
            stride,
            commented_header: header.last().filter(|names| names.is_comment).map(Record::len),
            names: header.first().into_iter().flat_map(|names| &names.cells).map(|cell| cell.text.clone()).collect(),
            settings: settings
                .filter(|line| !line.key.is_empty() && (line.filled == 1 || !row_keys.contains(&line.key)))
                .collect(),
            row_keys,
            plain_settings,
            labels_are_titles: plain_settings > 0 && !rows.first().is_some_and(Record::is_title),
        }
    }

    #[inline(always)]
    pub fn starts_figure(&self, byte: u8) -> bool {
        self.figure_starts[usize::from(byte)]
    }

    /// What a record of `count` cells is, or `None` if it is plainly a row.
    pub fn class<'a>(&self, rules: &RowRules, count: usize, cell: impl Fn(usize) -> &'a [u8]) -> Option<OddLine> {
        let cell = |column: usize| trimmed(cell(column));
        let has_key_figure =
            count == self.stride && cell(self.key_column).first().is_some_and(|&byte| self.starts_figure(byte));
        let first = cell(0);
        if has_key_figure && first.first().is_some_and(|&byte| rules.only_rows_start_with(byte)) {
            return None;
        }
        if count == self.stride && rules.has_figures_and_gaps(count, cell) {
            return None;
        }
        // A line of dashes that spans the columns is the top of the header, and no title.
        let is_ruled = || (0..count).any(|column| cell(column).starts_with(b"---"));
        if rules.is_header_again(count, cell) || rules.repeats_preamble(count, cell) && is_ruled() {
            return Some(OddLine::HeaderAgain);
        }
        if self.is_like_setting(count, cell) {
            return Some(if rules.is_comment(count, cell) {
                OddLine::CommentedSetting { has_changed: !rules.repeats_preamble(count, cell) }
            } else {
                OddLine::Setting { run: RUN_OF_SETTINGS.min(self.plain_settings) }
            });
        }
        if !rules.is_row(count, cell) {
            let is_empty = (0..count).all(|column| cell(column).is_empty());
            let has_only_words = || (1..count).all(|column| content(cell(column)) == Content::Word);
            return Some(match self.commented_header {
                _ if is_empty => OddLine::Gap,
                Some(fields) if fields == count && has_only_words() => OddLine::Names(Names::Commented),
                _ => OddLine::Comment,
            });
        }
        // The years after it may be other ones.
        if self.names.first().is_some_and(|name| name.as_bytes() == first && content(first) == Content::Word)
            && count > 1
        {
            return Some(OddLine::Names(if self.kinds[0].is_numeric() { Names::Evident } else { Names::Doubtful }));
        }
        if has_key_figure { None } else { self.class_by_content(rules, count, cell) }
    }

    fn is_like_setting<'a>(&self, count: usize, cell: impl Fn(usize) -> &'a [u8]) -> bool {
        let own = key(count, &cell);
        let filled = || (0..count).filter(|&column| !cell(column).is_empty()).count();
        self.settings.iter().any(|setting| setting.key == own && setting.filled == filled())
    }

    fn class_by_content<'a>(
        &self,
        rules: &RowRules,
        count: usize,
        cell: impl Fn(usize) -> &'a [u8],
    ) -> Option<OddLine> {
        let contents: Vec<Content> = (0..count).map(|column| content(cell(column))).collect();
        let Agreement { values, words } = Agreement::of(contents.iter().copied(), &self.kinds);
        let fits = self.has_room_for_values(count)
            && (count <= self.stride
                || rules.ends_in_free_text(count, &cell)
                || contents[self.stride..].iter().all(|&content| content == Content::Blank));
        let has_value = contents.iter().any(|content| content.is_value());
        let filled = contents.iter().filter(|&&content| content != Content::Blank).count();
        let starts_with_words = matches!(contents[0], Content::Word | Content::AlmostNumber);
        if filled == 1 && !has_value && contents.iter().all(|&content| content != Content::Missing) {
            let is_out_of_place = starts_with_words && self.kinds[0].is_numeric();
            let names_a_row = !self.kinds[0].is_numeric() && self.row_keys.contains(key(count, &cell));
            let is_title = !fits && !names_a_row || is_out_of_place || is_prose(&String::from_utf8_lossy(cell(0)));
            return if is_title { Some(OddLine::Title) } else { self.labels_are_titles.then_some(OddLine::Label) };
        }
        // A row may leave its last cells out, where that cannot shift the others.
        let is_short_row = count < self.stride && !rules.is_spaced && values > 0 && words == 0;
        if is_short_row
            || fits
                && values >= words
                && (values > 0 || words == 0)
                && !(starts_with_words && self.kinds[0].is_numeric())
        {
            None
        } else if !has_value && are_distinct(count, &cell) {
            Some(OddLine::Names(if fits { self.judge_names(count, cell) } else { Names::OfAnotherLength }))
        } else if fits {
            Some(if has_value { OddLine::Mixed } else { OddLine::Words })
        } else {
            Some(if has_value { OddLine::Misfit { fields: count } } else { OddLine::Title })
        }
    }

    fn has_room_for_values(&self, count: usize) -> bool {
        self.kinds.iter().skip(count).all(|kind| !kind.is_numeric())
    }

    /// A row may explain its gaps in words, but keeps the figure that it starts with and has none of the names.
    fn judge_names<'a>(&self, count: usize, cell: impl Fn(usize) -> &'a [u8]) -> Names {
        let is_all_words = (0..count.min(self.kinds.len())).all(|column| content(cell(column)) == Content::Word);
        let is_known_name =
            |column: usize| self.names.iter().any(|name| !name.is_empty() && name.as_bytes() == cell(column));
        if (0..count).any(is_known_name) {
            Names::Evident
        } else if is_all_words && self.kinds[0].is_numeric() {
            Names::AllWords
        } else {
            Names::Doubtful
        }
    }
}

/// What a setting is called: its line up to the first figure, colon or equals sign.
fn key<'a>(count: usize, cell: impl Fn(usize) -> &'a [u8]) -> &'a [u8] {
    // Where spaces part the fields, the mark of a comment is a cell of its own.
    let name = if cell(0) == b"#" && count > 1 { cell(1) } else { cell(0) };
    name.split(|byte| b":=".contains(byte) || byte.is_ascii_digit()).next().unwrap_or_default().trim_ascii()
}

/// Whether two or more cells hold something, and no two the same.
fn are_distinct<'a>(count: usize, cell: impl Fn(usize) -> &'a [u8]) -> bool {
    let filled: Vec<&[u8]> = (0..count).map(cell).filter(|text| !content(text).is_absent()).collect();
    filled.len() >= 2 && filled.iter().collect::<HashSet<_>>().len() == filled.len()
}

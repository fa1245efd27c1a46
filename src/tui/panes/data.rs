//! The Data pane: the file's own text, with the fitted value and the residual beside x and y.

use ratatui::layout::Rect;

use super::frame::Frame;
use super::strips::{Page, Strip, Strips};
use crate::analysis::Status;
use crate::analysis::order::SortKey;
use crate::present::text::{pad_left, pad_right};
use crate::present::{Charset, Ink, Line, sentences};
use crate::tui::keys::{Action, Opener, Reach, SpecAction};
use crate::tui::layout::inside;
use crate::tui::pane::Pane;
use crate::tui::session::Session;
use crate::tui::surface::{Border, Surface};

const HINTS: [Action; 4] = [
    Action::Open(Opener::PickX),
    Action::Open(Opener::PickY),
    Action::Spec(SpecAction::Swap),
    Action::Open(Opener::Reading),
];

/// What the table shows, from left to right: the label, y, x, their diagnostics, and then the rest of the file.
pub fn columns(session: &Session) -> Vec<SortKey> {
    let spec = &session.spec;
    let schema = session.table.schema();
    let label = spec.rows.label_column(schema).filter(|&column| !schema.columns[column].repeats);
    let of_the_fit = label.into_iter().chain([spec.model.y, spec.model.x]).map(SortKey::Column);
    let mut leading = Vec::new();
    let sorted_by = session.sheet.sorting.map(|sorting| sorting.key);
    for key in of_the_fit.chain([SortKey::Fitted, SortKey::Residual]).chain(sorted_by) {
        if !leading.contains(&key) {
            leading.push(key);
        }
    }
    let rest = (0..schema.width()).map(SortKey::Column).filter(|key| !leading.contains(key));
    leading.iter().copied().chain(rest).collect()
}

struct Table<'a> {
    session: &'a Session,
    strips: Strips,
    /// The width of the row numbers.
    gutter: usize,
    width: usize,
    charset: Charset,
}

impl Table<'_> {
    fn headings(&self) -> Line {
        let model = &self.session.spec.model;
        let mut line = Line::new(pad_left("row", self.gutter + 1), Ink::Faint);
        for strip in &self.strips.all {
            let is_axis = [model.x, model.y].map(SortKey::Column).contains(&strip.key);
            let text = " ".repeat(self.strips.gap) + &strip.aligned(&strip.heading, self.charset);
            line.push(&text, if is_axis { Ink::Accent } else { Ink::Faint });
        }
        line
    }

    fn why_left_out(&self, row: usize) -> Option<&'static str> {
        let status = self.session.shown_analysis()?.status(row).filter(|&status| status != Status::Used)?;
        Some(if self.session.table.is_total(row) { "total" } else { status.name() })
    }

    /// The row on a line of the page, where 0 is the first under the headings.
    fn row(&self, line: usize, row: usize) -> Line {
        let session = self.session;
        let place = session.sheet.top + line;
        let why_left_out = self.why_left_out(row);
        let (lead, ink) = if row == session.cursor {
            ("▸", Ink::Selected)
        } else if session.marked().is_some_and(|marked| marked.contains(&place)) {
            ("│", Ink::Selected)
        } else if why_left_out.is_some() {
            ("○", Ink::Faint)
        } else if session.sheet.is_match(place) {
            ("*", Ink::Strong)
        } else {
            (" ", Ink::Plain)
        };
        let gap = self.strips.gap;
        let mut text = format!("{lead}{:>width$}", row + 1, width = self.gutter);
        // A row that is left out says why, across its diagnostics.
        let run_together = |left: &Strip, right: &Strip| {
            why_left_out.is_some() && left.key == SortKey::Fitted && right.key == SortKey::Residual
        };
        for run in self.strips.all.chunk_by(run_together) {
            let first = &run[0];
            let span = run.iter().map(|strip| strip.width + gap).sum::<usize>() - gap;
            text += &" ".repeat(gap);
            text += &match why_left_out.filter(|_| first.key == SortKey::Fitted) {
                Some(why) => pad_left(&self.charset.shorten(why, span), span),
                None => first.aligned(&first.cells[line], self.charset),
            };
        }
        Line::new(pad_right(&text, self.width), ink)
    }
}

fn more_columns(arrow: &str, count: usize) -> Option<Line> {
    (count > 0).then(|| Line::new(format!("{arrow} {count} more"), Ink::Accent))
}

pub fn draw(surface: &mut Surface, frame: &Frame, area: Rect) {
    let session = frame.session;
    let charset = surface.charset();
    let text = inside(area);
    let width = usize::from(text.width);
    let top = session.sheet.top;
    let places = top..session.newest_table().rows().min(top + usize::from(text.height).saturating_sub(1));
    let rows: Vec<usize> = places.map(|place| session.sheet.row_at(place)).collect();
    let gutter = rows.iter().max().map_or(0, |row| (row + 1).to_string().len()).max(2);
    let columns = columns(session);
    let (passed, keys) = columns.split_at(session.sheet.left.min(columns.len() - 1));
    let strips = Page::new(session, &rows, charset).strips(keys, width.saturating_sub(gutter + 1));
    let hidden = [more_columns("←", passed.len()), more_columns("→", keys.len() - strips.all.len())];

    let table = Table { session, strips, gutter, width, charset };
    let mut lines = vec![table.headings()];
    lines.extend(rows.iter().enumerate().map(|(line, &row)| table.row(line, row)));

    let mut caption = surface.fitting(&hidden.into_iter().flatten().collect::<Vec<_>>(), width);
    if !caption.runs.is_empty() {
        caption.push("  ", Ink::Plain);
    }
    caption.push(&sentences::reading(&session.table, session.results.analysis.as_deref()), Ink::Faint);
    surface.border(
        area,
        &Border { hints: Reach::Panes.hints(&HINTS), captions: vec![caption], ..frame.border(Pane::Data, None) },
    );
    surface.lines(text, &lines);
}

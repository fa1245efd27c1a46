//! The columns of the Data pane: their text, and how much room each gets.

use crate::analysis::Analysis;
use crate::analysis::order::SortKey;
use crate::data::{Kind, Unit};
use crate::present::text::{pad_left, pad_right, width};
use crate::present::{Charset, names, number};
use crate::stats::Diagnostics;
use crate::tui::jobs::Room;
use crate::tui::session::Session;

const LONGEST_TEXT: usize = 28;
const SHORTEST_TEXT: usize = 6;
const NARROWEST_FIGURES: usize = 5;
/// One less than there are, so that rounding cannot make the resolution finer than a second.
const SECONDS_IN_DAY: f64 = 86_399.0;

/// A diagnostic, with decimals that suit the size of the residuals, so that a column of them lines up.
fn diagnostic(key: SortKey, figures: Diagnostics, analysis: &Analysis) -> String {
    let unexplained = 1.0 - analysis.model.r_squared().unwrap_or(0.0);
    let typical_residual = analysis.model.extent.y.radius() * unexplained.sqrt().max(1e-5);
    let decimals = 3.0 - (typical_residual / 2.0).log10().ceil();
    let on_scale = |value: f64| {
        if (-7.0..9.0).contains(&decimals) {
            number::fixed(value, decimals.max(0.0) as usize)
        } else {
            number::figure(value)
        }
    };
    let unit = analysis.y_unit();
    match key {
        SortKey::Fitted if unit != Unit::Number => number::value(figures.fitted, unit, 6, typical_residual),
        SortKey::Fitted => on_scale(figures.fitted),
        SortKey::Residual => on_scale(figures.residual),
        SortKey::Studentized => number::statistic(figures.studentized),
        SortKey::Leverage => number::rounded(figures.leverage, 3),
        SortKey::CooksDistance => number::rounded(figures.cooks_d.unwrap_or(f64::NAN), 3),
        SortKey::Column(_) => String::new(),
    }
}

/// One column as it is on screen.
pub struct Strip {
    pub key: SortKey,
    pub heading: String,
    pub cells: Vec<String>,
    kind: Kind,
    pub width: usize,
    /// The least width that cuts no figure.
    least_width: usize,
}

impl Strip {
    pub fn aligned(&self, text: &str, charset: Charset) -> String {
        let text = charset.shorten(text, self.width);
        if self.kind == Kind::Text { pad_right(&text, self.width) } else { pad_left(&text, self.width) }
    }
}

/// The columns that fit, and the space before each.
pub struct Strips {
    pub all: Vec<Strip>,
    pub gap: usize,
}

/// The rows that are on screen.
pub struct Page<'a> {
    session: &'a Session,
    rows: &'a [usize],
    diagnostics: Vec<Option<Diagnostics>>,
    charset: Charset,
}

impl<'a> Page<'a> {
    pub fn new(session: &'a Session, rows: &'a [usize], charset: Charset) -> Self {
        let diagnostics = rows.iter().map(|&row| session.shown_analysis()?.diagnostics(row)).collect();
        Self { session, rows, diagnostics, charset }
    }

    fn heading(&self, key: SortKey) -> String {
        let model = &self.session.spec.model;
        let arrow = match self.session.sheet.sorting.filter(|sorting| sorting.key == key) {
            Some(sorting) if sorting.descending => "↓",
            Some(_) => "↑",
            None => "",
        };
        let name = if key == SortKey::Residual { "resid" } else { names::sort_key(key, self.session.table.schema()) };
        let role = match key {
            SortKey::Column(column) if column == model.x && name != "x" => "x ",
            SortKey::Column(column) if column == model.y && name != "y" => "y ",
            _ => "",
        };
        self.charset.clean(&format!("{arrow}{role}{name}")).into_owned()
    }

    /// Whether a cell is not shown as the file has it: a formula, a Unix time, or the mean that its row stands for.
    fn is_worked_out(&self, column: usize, row: usize) -> bool {
        let is_in_fit = self.session.shown_analysis().is_some_and(|analysis| {
            let is_mean = analysis.spec.model.bucket.is_some() && analysis.sample().used.contains(row);
            analysis.numeric_columns().get(&column).is_some_and(|cells| is_mean || cells.shown_unit != cells.unit)
        });
        is_in_fit || self.session.table.schema().formula(column).is_some()
    }

    fn cell(&self, key: SortKey, line: usize) -> Option<String> {
        Some(match key {
            SortKey::Column(column) if self.is_worked_out(column, self.rows[line]) => {
                let cells = self.session.shown_analysis()?.numeric_columns().remove(&column)?;
                let row = Some(self.rows[line]).filter(|&row| row < cells.values.len())?;
                let second = cells.shown_unit.per_day().unwrap_or(0.0) / SECONDS_IN_DAY;
                number::value(cells.value(row)?, cells.shown_unit, number::DIGITS, second)
            }
            SortKey::Column(column) => {
                self.charset.clean(self.session.sheet.records.rows.get(&self.rows[line])?.get(column)?).into_owned()
            }
            _ => diagnostic(key, self.diagnostics[line]?, self.session.shown_analysis()?),
        })
    }

    fn strip(&self, key: SortKey) -> Strip {
        let column = if let SortKey::Column(column) = key { Some(column) } else { None };
        let kind = column.map_or(Kind::Number, |column| self.session.table.schema().columns[column].kind);
        let mut cells: Vec<String> =
            (0..self.rows.len()).map(|line| self.cell(key, line).unwrap_or_default()).collect();
        let room_so_far = column.and_then(|column| self.session.sheet.records.rooms.get(column).copied());
        let room = cells.iter().fold(room_so_far.unwrap_or_default(), |room, cell| room.join(Room::of(cell, kind)));
        // Figures line up on their decimal marks.
        for cell in &mut cells {
            *cell += &" ".repeat(room.after - Room::of(cell, kind).after);
        }
        let heading = self.heading(key);
        let content = room.before + room.after;
        let shown_content = if kind == Kind::Text { content.min(LONGEST_TEXT) } else { content };
        let width = width(&heading).min(LONGEST_TEXT).max(shown_content);
        let least_width = match key {
            SortKey::Fitted | SortKey::Residual => width,
            _ if kind == Kind::Text => SHORTEST_TEXT,
            _ => content.max(NARROWEST_FIGURES),
        };
        Strip { key, heading, cells, kind, width, least_width: least_width.min(width) }
    }

    /// Names and text give way so that the first columns, up to the residual, can all be seen.
    pub fn strips(&self, keys: &[SortKey], room: usize) -> Strips {
        let leading = keys.iter().position(|&key| key == SortKey::Residual).map_or(1, |place| place + 1);
        let mut candidates: Vec<Strip> = keys.iter().take(leading.max(room / 3)).map(|&key| self.strip(key)).collect();
        let gap = if width_of(&candidates[..leading], 2) <= room { 2 } else { 1 };
        squeeze(&mut candidates[..leading], gap, room);
        let mut all = Vec::new();
        let mut left = room;
        for mut strip in candidates {
            let least_width = if all.is_empty() { 0 } else { strip.least_width };
            if left < gap + least_width {
                break;
            }
            strip.width = strip.width.min(left - gap);
            left -= gap + strip.width;
            all.push(strip);
        }
        Strips { all, gap }
    }
}

fn width_of(strips: &[Strip], gap: usize) -> usize {
    strips.iter().map(|strip| strip.width + gap).sum()
}

/// Narrows the widest again and again, until all fit or none can give more.
fn squeeze(strips: &mut [Strip], gap: usize, room: usize) {
    while width_of(strips, gap) > room
        && let Some(widest) =
            strips.iter_mut().filter(|strip| strip.width > strip.least_width).max_by_key(|strip| strip.width)
    {
        widest.width -= 1;
    }
}

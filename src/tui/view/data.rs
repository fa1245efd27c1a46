//! The Data pane: the file's own text, with the fitted value and the residual beside x and y.

use ratatui::layout::Rect;

use super::bars::hints;
use super::{Border, Surface, pane_border};
use crate::analysis::order::SortKey;
use crate::analysis::{Analysis, Status};
use crate::data::{Kind, Unit};
use crate::present::text::{pad_left, pad_right, width};
use crate::present::{Charset, Ink, Line, names, number, sentences};
use crate::stats::Diagnostics;
use crate::tui::jobs::Room;
use crate::tui::keys::{Action, Scope};
use crate::tui::layout::{Pane, inside};
use crate::tui::session::Session;
use crate::tui::state::State;

const LONGEST_TEXT: usize = 28;

/// What the table shows, from left to right: the label, y, x, their diagnostics, and then the rest of the file.
pub fn columns(session: &Session) -> Vec<SortKey> {
    let (spec, schema) = (&session.spec, session.table.schema());
    let own = spec
        .rows
        .label_column(schema)
        .filter(|&column| !schema.columns[column].repeats)
        .into_iter()
        .chain([spec.model.y, spec.model.x])
        .map(SortKey::Column);
    let mut columns = Vec::new();
    for key in own.chain([SortKey::Fitted, SortKey::Residual]).chain(session.sorting.map(|sorting| sorting.key)) {
        columns.extend((!columns.contains(&key)).then_some(key));
    }
    let leading = columns.clone();
    columns.extend((0..schema.width()).map(SortKey::Column).filter(|key| !leading.contains(key)));
    columns
}

/// A diagnostic, with decimals that suit the size of the residuals, so that a column of them lines up.
fn diagnostic(key: SortKey, figures: Diagnostics, analysis: &Analysis) -> String {
    let typical = analysis.model.extent.y.radius() * (1.0 - analysis.model.r_squared().unwrap_or(0.0)).sqrt().max(1e-5);
    let decimals = 3.0 - (typical / 2.0).log10().ceil();
    let on_scale = |value: f64| {
        if (-7.0..9.0).contains(&decimals) {
            number::fixed(value, decimals.max(0.0) as usize)
        } else {
            number::figure(value)
        }
    };
    match key {
        SortKey::Fitted if analysis.selection.y.unit != Unit::Number => {
            number::value(figures.fitted, analysis.selection.y.unit, 6, typical)
        }
        SortKey::Fitted => on_scale(figures.fitted),
        SortKey::Residual => on_scale(figures.residual),
        SortKey::Studentized => number::statistic(figures.studentized),
        SortKey::Leverage => number::rounded(figures.leverage, 3),
        _ => number::rounded(figures.cooks_d.unwrap_or(f64::NAN), 3),
    }
}

/// One column as it is on screen.
struct Strip {
    key: SortKey,
    heading: String,
    cells: Vec<String>,
    is_text: bool,
    /// The width that it would like, and the least that cuts no figure.
    width: usize,
    least: usize,
}

struct Rows<'a> {
    session: &'a Session,
    rows: Vec<usize>,
    figures: Vec<Option<Diagnostics>>,
    charset: Charset,
}

impl Rows<'_> {
    fn strip(&self, key: SortKey) -> Strip {
        let (session, schema) = (self.session, self.session.table.schema());
        let arrow = session
            .sorting
            .filter(|sorting| sorting.key == key)
            .map_or("", |sorting| if sorting.descending { "↓" } else { "↑" });
        let (role, kind) = match key {
            SortKey::Column(column) if column == session.spec.model.x => ("x ", schema.columns[column].kind),
            SortKey::Column(column) if column == session.spec.model.y => ("y ", schema.columns[column].kind),
            SortKey::Column(column) => ("", schema.columns[column].kind),
            _ => ("", Kind::Number),
        };
        let name = if key == SortKey::Residual { "resid" } else { names::sort_key(key, schema) };
        let name = if name == role.trim_end() { name.to_owned() } else { format!("{role}{name}") };
        let cell = |(row, figures): (&usize, &Option<Diagnostics>)| match (key, session.analysis.as_ref().zip(*figures))
        {
            (SortKey::Column(column), _) => session
                .records
                .rows
                .get(row)
                .and_then(|cells| cells.get(column))
                .map(|cell| self.charset.clean(cell).into_owned()),
            (_, figures) => figures.map(|(analysis, figures)| diagnostic(key, figures, analysis)),
        };
        let cells: Vec<String> = self.rows.iter().zip(&self.figures).map(|row| cell(row).unwrap_or_default()).collect();
        let (is_text, room_of) = (kind == Kind::Text, |cell: &str| Room::of(cell, kind == Kind::Number));
        let known = if let SortKey::Column(column) = key { session.records.rooms.get(column).copied() } else { None };
        let room = cells.iter().fold(known.unwrap_or_default(), |room, cell| room.join(room_of(cell)));
        let on_point = |cell: String| {
            if is_text { cell } else { format!("{cell}{}", " ".repeat(room.after - room_of(&cell).after)) }
        };
        let (heading, content) = (self.charset.clean(&format!("{arrow}{name}")).into_owned(), room.before + room.after);
        let content = if is_text { content.min(LONGEST_TEXT) } else { content };
        let width = content.max(width(&heading).min(LONGEST_TEXT));
        let content = if matches!(key, SortKey::Fitted | SortKey::Residual) { width } else { content };
        Strip {
            key,
            cells: cells.into_iter().map(on_point).collect(),
            is_text,
            width,
            least: width.min(if is_text { 6 } else { content.max(5) }),
            heading,
        }
    }

    /// The columns that fit. Names and text give way so that the first ones, up to the residual, can all be seen.
    fn strips(&self, keys: &[SortKey], room: usize) -> (Vec<Strip>, usize) {
        let leading = keys.iter().position(|&key| key == SortKey::Residual).map_or(1, |place| place + 1);
        let mut strips: Vec<Strip> = keys.iter().take(leading.max(room / 3)).map(|&key| self.strip(key)).collect();
        let needs =
            |strips: &[Strip], gap: usize| strips.iter().take(leading).map(|strip| strip.width + gap).sum::<usize>();
        let gap = if needs(&strips, 2) <= room { 2 } else { 1 };
        while needs(&strips, gap) > room {
            let Some(widest) = strips
                .iter_mut()
                .take(leading)
                .filter(|strip| strip.width > strip.least)
                .max_by_key(|strip| strip.width)
            else {
                break;
            };
            widest.width -= 1;
        }
        let mut left = room;
        let fits = |(index, mut strip): (usize, Strip)| {
            left = left.checked_sub(gap).filter(|&left| left >= strip.least || index == 0)?;
            strip.width = strip.width.min(left);
            left -= strip.width;
            Some(strip)
        };
        (strips.into_iter().enumerate().map_while(fits).collect(), gap)
    }
}

impl Strip {
    fn fitted(&self, text: &str, charset: Charset) -> String {
        let text = charset.shorten(text, self.width);
        if self.is_text { pad_right(&text, self.width) } else { pad_left(&text, self.width) }
    }
}

pub fn draw(surface: &mut Surface, state: &State, session: &Session, area: Rect) {
    let (text, charset, analysis) = (inside(area), surface.charset(), session.analysis.as_deref());
    let places = session.top..session.table.rows().min(session.top + usize::from(text.height).saturating_sub(1));
    let rows: Vec<usize> = places.clone().map(|place| session.row_at(place)).collect();
    let table = Rows { session, figures: rows.iter().map(|&row| analysis?.diagnostics(row)).collect(), rows, charset };
    let gutter = table.rows.iter().max().map_or(0, |row| (row + 1).to_string().len()).max(2);
    let all = columns(session);
    let keys = &all[session.left.min(all.len() - 1)..];
    let (strips, gap) = table.strips(keys, usize::from(text.width).saturating_sub(gutter + 1));
    let gap = " ".repeat(gap);

    let is_axis = |key: SortKey| [session.spec.model.x, session.spec.model.y].map(SortKey::Column).contains(&key);
    let heading = |line: Line, strip: &Strip| {
        line.with(
            gap.clone() + &strip.fitted(&strip.heading, charset),
            if is_axis(strip.key) { Ink::Accent } else { Ink::Faint },
        )
    };
    let mut lines = vec![strips.iter().fold(Line::new(pad_left("row", gutter + 1), Ink::Faint), heading)];
    for ((index, &row), place) in table.rows.iter().enumerate().zip(places) {
        let status = analysis.and_then(|analysis| analysis.status(row)).filter(|&status| status != Status::Used);
        let (marked, found) = (
            session.marked().is_some_and(|marked| marked.contains(&place)),
            session.searched.as_ref().is_some_and(|searched| searched.places.contains(place)),
        );
        let (lead, ink) = match () {
            () if row == session.cursor => ("▸", Ink::Selected),
            () if marked => ("│", Ink::Selected),
            () if status.is_some() => ("○", Ink::Faint),
            () if found => ("*", Ink::Strong),
            () => (" ", Ink::Plain),
        };
        let mut words = format!("{lead}{:>gutter$}", row + 1);
        // A row that is left out says why, across its diagnostics.
        for run in strips.chunk_by(|a, b| status.is_some() && [a.key, b.key] == [SortKey::Fitted, SortKey::Residual]) {
            let span = run.iter().map(|strip| strip.width + gap.len()).sum::<usize>() - gap.len();
            let why = status
                .filter(|_| run[0].key == SortKey::Fitted)
                .map(|status| if session.table.totals.contains(&row) { "total" } else { status.name() });
            words += &(gap.clone()
                + &why.map_or_else(
                    || run[0].fitted(&run[0].cells[index], charset),
                    |why| pad_left(&charset.shorten(why, span), span),
                ));
        }
        lines.push(Line::new(pad_right(&words, text.width.into()), ink));
    }
    let hidden = [(all.len() - keys.len(), "←"), (keys.len() - strips.len(), "→")];
    let hidden = hidden
        .iter()
        .filter(|side| side.0 > 0)
        .map(|(count, arrow)| Line::new(format!("{arrow} {count} more"), Ink::Accent));
    let reading = Line::new(sentences::reading(&session.table, analysis), Ink::Faint);
    let hidden = surface.fitting(&hidden.collect::<Vec<_>>(), text.width.into());
    let captions = vec![if hidden.runs.is_empty() { reading } else { hidden.with("  ", Ink::Plain).join(reading) }];
    let hints = hints(&[Scope::Explorer], &[Action::PickX, Action::PickY, Action::Swap, Action::Reading]);
    surface.border(area, &Border { hints, captions, ..pane_border(state, session, Pane::Data, None) });
    surface.lines(text, &lines);
}

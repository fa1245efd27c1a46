//! Where the sheet's cells lie, and how they look.

use ratatui::layout::{Position, Rect};

use super::{Place, Sheet};
use crate::analysis::Status;
use crate::present::text::{pad_left, width};
use crate::present::{Ink, Line};
use crate::tui::layout::inside;
use crate::tui::session::Session;
use crate::tui::surface::{Border, Surface};

const NARROWEST: usize = 9;
const WIDEST: usize = 18;

/// A column on screen, with the gap before it.
struct Strip {
    column: usize,
    area: Rect,
}

fn rows_in(area: Rect) -> usize {
    usize::from(inside(area).height).saturating_sub(1).max(1)
}

fn ink_of(row: usize, session: Option<&Session>) -> Ink {
    match session.and_then(Session::shown_analysis).and_then(|analysis| analysis.status(row)) {
        Some(Status::Unreadable) => Ink::Doubt,
        Some(Status::Excluded | Status::Filtered) => Ink::Faint,
        _ => Ink::Plain,
    }
}

impl Sheet {
    /// The first row that shows on a page of so many.
    pub(super) fn first_row(&self, page: usize) -> usize {
        let row = self.place.row.unwrap_or(0);
        self.top.clamp((row + 1).saturating_sub(page), row)
    }

    /// The width of the row numbers.
    fn gutter(&self) -> u16 {
        (self.draft.height() + 1).to_string().len().max(3) as u16
    }

    /// From the first column or, if the cursor's would then be out of sight, from a later one.
    fn strips(&self, area: Rect) -> Vec<Strip> {
        let text = inside(area);
        let top = self.first_row(rows_in(area));
        let room = text.width.saturating_sub(self.gutter());
        let needs = |column: usize| {
            let cells = (top..top + rows_in(area)).map(|row| width(self.draft.cell(row, column)));
            1 + cells.fold(width(&self.draft.name(column)), usize::max).clamp(NARROWEST, WIDEST) as u16
        };
        let mut first = self.place.column.min(self.draft.width() - 1);
        let mut used = needs(first);
        while first > 0 && used + needs(first - 1) <= room {
            first -= 1;
            used += needs(first);
        }
        let mut strips = Vec::new();
        let mut x = text.x + self.gutter();
        for column in first..self.draft.width() {
            if column > first && x + needs(column) > text.right() {
                break;
            }
            strips.push(Strip { column, area: Rect { x, width: needs(column), ..text }.intersection(text) });
            x += needs(column);
        }
        strips
    }

    pub(super) fn place_at(&self, at: Position, area: Rect) -> Option<Place> {
        let strip = self.strips(area).into_iter().find(|strip| strip.area.contains(at))?;
        let line = usize::from(at.y - strip.area.y);
        Some(Place { row: line.checked_sub(1).map(|row| self.first_row(rows_in(area)) + row), column: strip.column })
    }

    fn cell(&self, surface: &mut Surface, place: Place, area: Rect, ink: Ink) {
        if let Some(field) = self.field.as_ref().filter(|_| place == self.place) {
            // It ends where the column's other figures do, and so stands clear of the row's number.
            let indent = usize::from(area.width).saturating_sub(1 + width(field.value())) as u16;
            let room = Rect { x: area.x + indent, width: (area.width + 1).saturating_sub(indent), ..area };
            return surface.field(room, "", field, "");
        }
        let text = if place.row.is_none() { self.draft.name(place.column) } else { self.text_at(place).to_owned() };
        let room = usize::from(area.width).saturating_sub(1);
        let text = pad_left(&surface.charset().shorten(&text, room), room);
        surface.line(area, &Line::from(" ").with(text, if place == self.place { Ink::Selected } else { ink }));
    }

    fn border(&self, shown_columns: usize) -> Border {
        let hidden = self.draft.width() - shown_columns;
        let mut captions = Vec::from_iter((hidden > 0).then(|| Line::new(format!("← → {hidden} more"), Ink::Accent)));
        if self.draft.copy_of.is_some() {
            captions.push(Line::new("a copy: the file stays", Ink::Faint));
        }
        Border { captions, ..Border::focused("Sheet") }
    }

    pub(super) fn render(&self, surface: &mut Surface, session: Option<&Session>, area: Rect) {
        surface.clear(area);
        if self.awaits_copy {
            return surface.border(area, &Border::focused("Sheet"));
        }
        let strips = self.strips(area);
        surface.border(area, &self.border(strips.len()));
        let rows = (self.first_row(rows_in(area))..=self.last_row()).map(Some);
        for (line, row) in inside(area).rows().zip([None].into_iter().chain(rows)) {
            let number = row.map_or("row".into(), |row| (row + 1).to_string());
            surface.line(line, &Line::new(pad_left(&number, self.gutter().into()), Ink::Faint));
            let ink = row.map_or(Ink::Accent, |row| ink_of(row, session));
            for Strip { column, area } in &strips {
                self.cell(surface, Place { row, column: *column }, area.intersection(line), ink);
            }
        }
    }
}

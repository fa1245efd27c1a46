//! The pair under the cursor: its scatter, its two columns, and its figures in words.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::{Cell, Shown};
use crate::draw::Annotations;
use crate::draw::cells::{Axes, YScale};
use crate::plot;
use crate::present::names::AxisNames;
use crate::present::number::{count, counted};
use crate::present::{Ink, Line, pairs};
use crate::tui::layout::{inside, size};
use crate::tui::surface::{Border, Surface};

/// Two lines, and the border.
const COLUMN_HEIGHT: u16 = 4;
const WIDEST_HISTOGRAM: usize = 32;

fn draw_column(surface: &mut Surface, shown: Shown, axis: &str, place: usize, area: Rect) {
    let profile = &shown.overview.columns[place];
    let missing = if profile.missing == 0 { "none".into() } else { count(profile.missing) };
    let captions = vec![Line::new(format!("{}, {missing} missing", pairs::kind(profile)), Ink::Faint)];
    surface.border(area, &Border { captions, ..Border::titled(&format!("{axis}: {}", shown.name(place))) });
    let room = usize::from(inside(area).width).saturating_sub(2);
    // Among few values, narrow bins would be mostly empty.
    let bins = room.min(WIDEST_HISTOGRAM).min(profile.sample.len().max(16) / 2);
    let histogram = pairs::histogram(profile, bins, surface.charset());
    let lines = [Line::new(format!(" {histogram}"), Ink::Point), format!(" {}", pairs::range(profile)).into()];
    surface.lines(inside(area), &lines);
}

fn draw_scatter(surface: &mut Surface, shown: Shown, cell: Cell, area: Rect) {
    let [x, y] = [cell.x, cell.y].map(|place| &shown.overview.columns[place]);
    let sampled = shown.overview.is_sampled().then(|| format!("a sample of {}", counted(x.sample.len(), "row")));
    let captions = sampled.map(|words| Line::new(words, Ink::Faint)).into_iter().collect();
    let names = AxisNames::new(shown.name(cell.x), shown.name(cell.y));
    surface.border(area, &Border { captions, ..Border::titled(&format!("{} against {}", names.y, names.x)) });
    if let Some(figure) = plot::pairs::scatter(x, y).filter(|_| !inside(area).is_empty()) {
        let axes = Axes::new(&figure, size(inside(area)), YScale::Shown);
        surface.plot(inside(area), &figure, Annotations::default(), axes, &names);
    }
}

pub fn draw(surface: &mut Surface, shown: Shown, area: Rect) {
    let cell = shown.pair().as_ref().map_or(shown.cursor, Cell::of);
    let [scatter, y, x] = area.layout(&Layout::vertical([Fill(1), Length(COLUMN_HEIGHT), Length(COLUMN_HEIGHT)]));
    draw_scatter(surface, shown, cell, scatter);
    draw_column(surface, shown, "y", cell.y, y);
    draw_column(surface, shown, "x", cell.x, x);
}

/// The ways to fill the status line, from the fullest to the shortest.
pub fn summaries(shown: Shown) -> Vec<Line> {
    let Some(pair) = shown.pair() else { return Vec::new() };
    let names = Line::new(format!("{} against {}: ", shown.name(pair.y), shown.name(pair.x)), Ink::Strong);
    let figures = Line::from(pairs::course(pair))
        .with("  r ", Ink::Faint)
        .with(pairs::r(pair.r, 3), Ink::Plain)
        .with("  n ", Ink::Faint)
        .with(count(pair.n), Ink::Plain);
    vec![names.join(figures.clone()), figures]
}

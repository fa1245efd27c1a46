//! The pairs as a list, strongest first.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use super::matrix::window;
use super::{Cell, Shown, shade};
use crate::present::number::count;
use crate::present::text::pad_right;
use crate::present::{Ink, Line, pairs};
use crate::tui::layout::inside;
use crate::tui::surface::{Border, Surface};

pub const WIDEST: u16 = 72;
/// The width of the cursor, the strength, r and the gaps.
const FIGURES: usize = 18;

/// The ranks that are in sight, below the line of headings.
fn in_sight(shown: Shown, area: Rect) -> Range<usize> {
    window(shown.rank(), usize::from(inside(area).height).saturating_sub(1), shown.overview.pairs.len())
}

pub fn cell_at(shown: Shown, area: Rect, at: Position) -> Option<Cell> {
    let line = at.y.checked_sub(inside(area).y + 1).filter(|_| area.contains(at))?;
    Some(Cell::of(&shown.overview.pairs[in_sight(shown, area).nth(line.into())?]))
}

pub fn draw(surface: &mut Surface, shown: Shown, area: Rect) {
    let all = &shown.overview.pairs;
    let room = usize::from(inside(area).width).saturating_sub(FIGURES) / 2;
    let charset = surface.charset();
    let name = |name: &str| pad_right(&charset.shorten(name, room), room);
    let mut lines = vec![Line::new(format!(" {} {} {:>6}  {:^6}", name("y"), name("x"), "r", "%"), Ink::Faint)];
    for rank in in_sight(shown, area) {
        let selected = shown.pair().filter(|_| rank == shown.rank());
        let pair = selected.unwrap_or(all[rank]);
        let words = format!("{} {} {:>6} ", name(shown.name(pair.y)), name(shown.name(pair.x)), pairs::r(pair.r, 2));
        let mut line = match selected {
            Some(_) => Line::new(format!("▸{words}"), Ink::Selected),
            None => Line::from(format!(" {words}")),
        };
        if let Some(strength) = pair.strength {
            line.push(" ", Ink::Plain);
            line.push(&format!(" {:>4} ", pairs::signed(strength)), shade::paper(strength, surface.style()));
        }
        lines.push(line);
    }
    let place = Line::new(format!("{} of {}", count(all.len().min(shown.rank() + 1)), count(all.len())), Ink::Faint);
    let border = Border::focused("By % of variance in common");
    surface.border(area, &Border { captions: shade::legend(), hints: vec![place], ..border });
    surface.lines(inside(area), &lines);
}

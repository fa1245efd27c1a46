//! The four panes: how each is drawn, and what moving and pointing do in it.

mod answers;
mod coefficients;
mod data;
mod frame;
mod pieces;
mod plots;
mod strips;

use ratatui::layout::Position;

pub use frame::{Frame, absence};
pub use plots::{Decoration, cursor_mark};

use super::keys::Motion;
use super::layout::{Areas, inside};
use super::pane::Pane;
use super::session::{Brush, Session};
use super::surface::{Surface, scrolled_by};
use crate::plot::Plot;
use crate::present::Charset;

/// `decorate` gives what an overlay draws on a plot.
pub fn draw(surface: &mut Surface, frame: &Frame, decorate: impl Fn(&Plot) -> Option<Decoration>) {
    for pane in Pane::ALL {
        let Some(area) = frame.areas.pane(pane) else { continue };
        match pane.as_plot() {
            Some(plot) => plots::draw(surface, frame, plot, area, &decorate),
            None if pane == Pane::Data => data::draw(surface, frame, area),
            None => coefficients::draw(surface, frame, area),
        }
    }
}

pub fn go(session: &mut Session, motion: Motion, areas: &Areas, charset: Charset) {
    match (motion, session.focus.pane.as_plot(), motion.lines(areas.table_rows())) {
        (Motion::Step(direction), Some(plot), _) => session.step_in_plot(plot, direction, areas),
        (_, _, Some(lines)) => {
            let is_in_figures = session.focus.pane == Pane::Coefficients;
            match if is_in_figures { coefficients::hidden_lines(session, areas, charset) } else { 0 } {
                0 => session.move_in_table(lines),
                hidden => session.scroll = scrolled_by(session.scroll, lines, hidden),
            }
        }
        (Motion::Step(sideways), None, None) => {
            let last = data::columns(session).len() - 1;
            session.sheet.left = scrolled_by(session.sheet.left, sideways.unit().x as isize, last);
        }
        (Motion::HalfPages(_) | Motion::First | Motion::Last, _, None) => {}
    }
}

fn row_in_table(session: &Session, areas: &Areas, at: Position) -> Option<usize> {
    let first_line = inside(areas.pane(Pane::Data)?).y + 1;
    let place = session.sheet.top + usize::from(at.y.checked_sub(first_line)?).min(areas.table_rows() - 1);
    (place < session.newest_table().rows()).then(|| session.sheet.row_at(place))
}

fn row_under(session: &Session, areas: &Areas, pane: Pane, at: Position) -> Option<usize> {
    if pane == Pane::Data {
        return row_in_table(session, areas, at);
    }
    let pane = pane.as_plot()?;
    let area = areas.plot(pane)?;
    // A cell is about twice as tall as it is wide.
    let aspect = f64::from(area.width) / f64::from(2 * area.height);
    session.plot(pane)?.nearest(session.shares_at(pane, areas, at)?, aspect)
}

pub fn click(session: &mut Session, areas: &Areas, at: Position) {
    let Some(pane) = areas.pane_at(at) else { return };
    session.focus_on(pane);
    session.marking.pressed = at;
    session.cursor = row_under(session, areas, pane, at).unwrap_or(session.cursor);
}

pub fn drag(session: &mut Session, areas: &Areas, at: Position) {
    if let Some(pane) = session.focus.pane.as_plot() {
        let corners = session.shares_at(pane, areas, session.marking.pressed).zip(session.shares_at(pane, areas, at));
        session.marking.brush = corners.map(|(fixed, moving)| Brush::Box { pane, fixed, moving });
    } else if session.focus.pane == Pane::Data {
        session.marking.brush.get_or_insert(Brush::Range { anchor: session.cursor });
        session.cursor = row_in_table(session, areas, at).unwrap_or(session.cursor);
    }
}

//! Moving the cursor, the table, and a plot's frame.

use super::pages::scroll_by;
use crate::analysis::Region;
use crate::draw::cells::{Axes, YScale};
use crate::plot::{Direction, Point, Size};
use crate::stats::Span;
use crate::tui::keys::Action;
use crate::tui::layout::{Areas, Pane, size};
use crate::tui::session::{Brush, Session};
use crate::tui::view;

/// Scrolls the table so that the cursor is in it: by a line after a step, and to the middle after a jump.
pub fn follow_cursor(session: &mut Session, page: usize) {
    let rows = session.table.rows();
    session.cursor = session.cursor.min(rows - 1);
    let place = session.place_of(session.cursor);
    let nearest = session.top.clamp((place + 1).saturating_sub(page), place);
    session.top = if nearest.abs_diff(session.top) > 1 { place.saturating_sub(page / 2) } else { nearest }
        .min(rows.saturating_sub(page));
}

pub fn to_next_point(session: &mut Session, pane: Pane, direction: Direction) {
    let next = session.plot(pane).and_then(|plot| plot.next(session.cursor, direction));
    session.cursor = next.unwrap_or(session.cursor);
}

pub fn by_places(session: &mut Session, steps: isize) {
    let last = session.table.rows() - 1;
    session.cursor = session.row_at(session.place_of(session.cursor).saturating_add_signed(steps).min(last));
    if steps.unsigned_abs() > 1 {
        session.top = session.top.saturating_add_signed(steps).min(last);
    }
}

/// The axes of a plot as it is on screen.
pub fn axes(session: &Session, areas: &Areas, pane: Pane) -> Option<Axes> {
    Some(Axes::new(&session.plot(pane)?.figure, size(areas.plot(pane)?), YScale::Shown))
}

/// Changes a plot's frame, as long as doubles can still tell its places apart.
fn reframe(session: &mut Session, pane: Pane, change: impl Fn(Span, usize) -> Span) {
    let Some(frame) = session.requests[pane.slot()].zoom.or(session.plot(pane).map(|plot| plot.figure.frame)) else {
        return;
    };
    let frame = Region { x: change(frame.x, 0), y: change(frame.y, 1) };
    let is_sound = |span: Span| span.radius() > (span.magnitude() * 1e-13).max(1e-300) && span.magnitude() < 1e306;
    if is_sound(frame.x) && is_sound(frame.y) {
        (session.requests[pane.slot()].zoom, session.brush) = (Some(frame), None);
    }
}

/// Zooms about a point in the data's units, or about the middle if that is out of the frame.
pub fn magnify(session: &mut Session, pane: Pane, factor: f64, about: Option<Point>) {
    reframe(session, pane, |span, axis| {
        let fixed =
            about.map(|point| [point.x, point.y][axis]).filter(|&place| span.contains(place)).unwrap_or(span.middle());
        Span { low: fixed + (span.low - fixed) * factor, high: fixed + (span.high - fixed) * factor }
    });
}

/// Tells whether the action was a movement.
pub fn act(session: &mut Session, action: Action, areas: &Areas, last_scroll: usize) -> bool {
    let (focus, steps) = (session.focus, scroll_by(action, areas.table_rows()));
    let axes = axes(session, areas, focus);
    match (action, &mut session.brush, steps) {
        (Action::Move(direction) | Action::Pan(direction), Some(Brush::Box(_, corners)), _) => {
            let step = direction.unit();
            let cells = axes.map_or(Size { width: 40, height: 10 }, |axes| axes.area);
            for corner in &mut corners[usize::from(matches!(action, Action::Move(_)))..] {
                *corner =
                    Point { x: corner.x + step.x / cells.width as f64, y: corner.y + step.y / cells.height as f64 }
                        .clamped_to_frame();
            }
        }
        (Action::Move(direction), ..) if Pane::PLOTS.contains(&focus) => to_next_point(session, focus, direction),
        (_, _, Some(steps)) if focus == Pane::Coefficients && last_scroll > 0 => {
            session.scroll = session.scroll.saturating_add_signed(steps).min(last_scroll)
        }
        (_, _, Some(steps)) => by_places(session, steps),
        (Action::Move(direction), ..) => {
            session.left = session
                .left
                .saturating_add_signed(direction.unit().x as isize)
                .min(view::table_columns(session).len() - 1);
        }
        (Action::Pan(direction), ..) => reframe(session, focus, |span, axis| {
            let shift = [direction.unit().x, direction.unit().y][axis] * span.radius() / 2.0;
            Span { low: span.low + shift, high: span.high + shift }
        }),
        (Action::Magnify(factor), ..) => {
            magnify(session, focus, factor, session.plot(focus).and_then(|plot| plot.locate(session.cursor)))
        }
        (Action::ResetFrame, ..) => session.requests[focus.slot()].zoom = None,
        _ => return false,
    }
    true
}

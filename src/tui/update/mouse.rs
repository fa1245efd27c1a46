//! The mouse: click a point, a row or an item, drag a box or your own line, and scroll.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::movement;
use crate::plot::{Direction, Point};
use crate::tui::Effects;
use crate::tui::keys::Action;
use crate::tui::layout::{Areas, Pane, inside};
use crate::tui::session::{Brush, Session};
use crate::tui::state::{Overlay, State};
use crate::tui::view;

/// The place under the pointer, as shares of a plot's frame.
fn shares(session: &Session, areas: &Areas, pane: Pane, at: Position) -> Option<Point> {
    let (axes, area) = (movement::axes(session, areas, pane)?, areas.plot(pane)?);
    Some(axes.snapped(axes.shares(at.x.saturating_sub(area.x).into(), at.y.saturating_sub(area.y).into())))
}

pub fn handle(state: &mut State, mouse: MouseEvent, effects: &mut Effects) {
    let (areas, at) = (Areas::of(state), Position::new(mouse.column, mouse.row));
    let pane = Pane::ALL.into_iter().find(|&pane| areas.pane(pane).is_some_and(|area| area.contains(at)));
    let clicked = mouse.kind == MouseEventKind::Down(MouseButton::Left);
    let dragged = mouse.kind == MouseEventKind::Drag(MouseButton::Left);
    let scrolled = [(MouseEventKind::ScrollUp, Direction::Up), (MouseEventKind::ScrollDown, Direction::Down)]
        .into_iter()
        .find(|wheel| wheel.0 == mouse.kind);
    state.message.take_if(|_| clicked || scrolled.is_some());
    match (&mut state.overlay, &mut state.session, scrolled.map(|wheel| wheel.1)) {
        (Overlay::None, Some(session), Some(direction)) => match pane {
            Some(pane @ (Pane::Fit | Pane::Residuals)) => {
                let point = shares(session, &areas, pane, at)
                    .zip(session.plot(pane))
                    .map(|(place, plot)| place.in_units_of(plot.figure.frame));
                movement::magnify(session, pane, if direction == Direction::Up { 0.8 } else { 1.25 }, point);
            }
            Some(Pane::Coefficients) if session.focus == Pane::Coefficients => {
                super::act(state, Action::Move(direction), effects)
            }
            _ => movement::by_places(session, if direction == Direction::Up { -3 } else { 3 }),
        },
        (_, _, Some(direction)) => super::act(state, Action::Move(direction), effects),
        (Overlay::Menu(menu), ..) if clicked => {
            let list = view::menu_list(menu, areas.overlay.unwrap_or_default());
            let item = list
                .contains(at)
                .then(|| menu.top(list.height.into()) + usize::from(at.y - list.y))
                .filter(|&item| item < menu.shown.len());
            // The first click previews an item, and the second takes it.
            match item {
                Some(item) if item == menu.selected => super::act(state, Action::Accept, effects),
                Some(item) => menu.step(item as isize - menu.selected as isize),
                None => {}
            }
        }
        (Overlay::Hand(hand), Some(session), _) if clicked || dragged => {
            if let Some((place, plot)) = shares(session, &areas, Pane::Fit, at).zip(session.plot(Pane::Fit)) {
                hand.line.pull(place.in_units_of(plot.figure.frame));
            }
        }
        (overlay @ (Overlay::None | Overlay::Working { .. }), Some(session), _) => match pane {
            Some(pane) if clicked => click(session, &areas, pane, at),
            _ if dragged && matches!(overlay, Overlay::None) => drag(session, &areas, at),
            _ => {}
        },
        _ => {}
    }
}

fn row_under(session: &Session, areas: &Areas, at: Position) -> Option<usize> {
    let line = at.y.checked_sub(inside(areas.pane(Pane::Data)?).y + 1)?;
    let place = session.top + usize::from(line).min(areas.table_rows() - 1);
    (place < session.table.rows()).then(|| session.row_at(place))
}

fn click(session: &mut Session, areas: &Areas, pane: Pane, at: Position) {
    (session.focus, session.brush, session.pressed) = (pane, None, at);
    let row = match pane {
        Pane::Data => row_under(session, areas, at),
        Pane::Coefficients => None,
        // A cell is about twice as tall as it is wide.
        _ => shares(session, areas, pane, at)
            .zip(session.plot(pane))
            .zip(areas.plot(pane))
            .and_then(|((place, plot), area)| plot.nearest(place, f64::from(area.width) / f64::from(2 * area.height))),
    };
    session.cursor = row.unwrap_or(session.cursor);
}

fn drag(session: &mut Session, areas: &Areas, at: Position) {
    let pane = session.focus;
    if pane == Pane::Data {
        session.brush = session.brush.or(Some(Brush::Range(session.cursor)));
        session.cursor = row_under(session, areas, at).unwrap_or(session.cursor);
    } else if pane != Pane::Coefficients {
        let corners = shares(session, areas, pane, session.pressed).zip(shares(session, areas, pane, at));
        session.brush = corners.map(|(from, to)| Brush::Box(pane, [from, to]));
    }
}

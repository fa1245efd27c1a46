//! The mouse: click a point, a row or an item, drag a box or your own line, and scroll.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::actions;
use crate::plot::Direction;
use crate::tui::keys::{Action, Motion};
use crate::tui::overlays::Pointer;
use crate::tui::pane::Pane;
use crate::tui::panes;
use crate::tui::state::State;

const ROWS_A_NOTCH: isize = 3;
/// A notch of the wheel makes a frame so many times as wide, or as narrow.
const ZOOM_A_NOTCH: f64 = 1.25;

pub fn handle(state: &mut State, mouse: MouseEvent) {
    let at = Position::new(mouse.column, mouse.row);
    match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => {
            state.workspace.message = None;
            point(state, Pointer::Click(at));
        }
        MouseEventKind::Drag(MouseButton::Left) => point(state, Pointer::Drag(at)),
        MouseEventKind::ScrollUp => turn_wheel(state, Direction::Up, at),
        MouseEventKind::ScrollDown => turn_wheel(state, Direction::Down, at),
        _ => {}
    }
}

fn point(state: &mut State, pointer: Pointer) {
    if let Some(next) = actions::in_overlay(state, |overlay, context| overlay.point(pointer, context)) {
        return actions::follow(state, next);
    }
    let areas = state.areas();
    let Some(session) = &mut state.workspace.session else { return };
    match pointer {
        Pointer::Click(at) => panes::click(session, &areas, at),
        Pointer::Drag(at) => panes::drag(session, &areas, at),
    }
}

fn turn_wheel(state: &mut State, direction: Direction, at: Position) {
    state.workspace.message = None;
    let areas = state.areas();
    let pane = areas.pane_at(at);
    let is_on_focused_figures =
        pane == Some(Pane::Coefficients) && state.session().map(|session| session.focus.pane) == pane;
    if state.overlay.is_some() || is_on_focused_figures {
        return actions::perform(state, Action::Go(Motion::Step(direction)));
    }
    let Some(session) = &mut state.workspace.session else { return };
    let is_up = direction == Direction::Up;
    match pane.and_then(Pane::as_plot) {
        Some(plot) => {
            let factor = if is_up { ZOOM_A_NOTCH.recip() } else { ZOOM_A_NOTCH };
            session.magnify(plot, factor, session.point_at(plot, &areas, at));
        }
        None => session.move_in_table(if is_up { -ROWS_A_NOTCH } else { ROWS_A_NOTCH }),
    }
}

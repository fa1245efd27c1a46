//! The one place where the state changes. It does no I/O: what must happen outside comes back as [`Effects`].

mod actions;
mod following;
mod keyboard;
mod mouse;
mod opening;
mod outcomes;

use ratatui::layout::Rect;

use super::event::{Effects, Event};
use super::plan;
use super::state::{State, Stroke};
use crate::present::Colours;

pub fn update(state: &mut State, event: Event) -> Effects {
    match event {
        Event::Key(key) => keyboard::arrive(state, key),
        Event::Mouse(mouse) => mouse::handle(state, mouse),
        Event::Paste(text) => state.held.push_back(Stroke::Paste(text)),
        Event::Resize { width, height } => state.workspace.screen = Rect::new(0, 0, width, height),
        Event::Terminal { background, shows_pictures } => {
            let workspace = &mut state.workspace;
            workspace.style.background = background;
            // A terminal that tells its background has 256 colours, whatever its name claims.
            if background.is_some() && workspace.style.colours == Colours::Sixteen {
                workspace.style.colours = Colours::Many;
            }
            if shows_pictures {
                workspace.pixels = workspace.launch.graphics.pixels(workspace.style);
            }
        }
        Event::Outcome(outcome) => outcomes::take(state, *outcome),
    }
    while !must_quit(state) && keyboard::press_next_if_ready(state) {}
    let page = state.areas().table_rows();
    if let Some(session) = &mut state.workspace.session {
        session.follow_cursor(page);
    }
    let quit = must_quit(state);
    Effects { jobs: plan::jobs(state), quit, ..std::mem::take(&mut state.workspace.effects) }
}

/// A user who has asked to quit waits only for questions and exports.
fn must_quit(state: &State) -> bool {
    let workspace = &state.workspace;
    workspace.effects.quit || (workspace.is_leaving && workspace.exports.is_empty() && state.overlay.is_none())
}

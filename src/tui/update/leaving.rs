//! Quitting without losing work: an export is finished first, and a command too long to paste is offered as a file.

use crate::request::command::LONG_COMMAND;
use crate::tui::Effects;
use crate::tui::menu::{Menu, MenuKind};
use crate::tui::state::{Overlay, State};

/// The user asks to quit. Asking again does not wait.
pub fn ask(state: &mut State, effects: &mut Effects) {
    if state.leaving {
        effects.quit = true;
        return;
    }
    state.leaving = true;
    let is_long = state.reopening_command().is_some_and(|command| command.len() > LONG_COMMAND);
    state.overlay =
        if is_long { Overlay::Menu(Menu::new(MenuKind::Leave, state.session.as_ref())) } else { Overlay::None };
}

/// Whether the user has asked to quit, and no question or export is left to wait for.
pub fn is_due(state: &State) -> bool {
    state.leaving && state.exports.is_empty() && matches!(state.overlay, Overlay::None)
}

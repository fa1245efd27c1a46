//! Takes each shared action to what handles it: the overlay, the session or the program.

use super::following;
use crate::request::command::LONG_COMMAND;
use crate::tui::keys::{Action, Motion, Opener, ProgramAction, SpecAction};
use crate::tui::overlays::{self, Context, Next, Overlay};
use crate::tui::panes;
use crate::tui::state::State;

/// Lets the overlay act, if one is open.
pub fn in_overlay<T>(state: &mut State, act: impl FnOnce(&mut dyn Overlay, &mut Context) -> T) -> Option<T> {
    let areas = state.areas();
    let overlay = state.overlay.as_deref_mut()?;
    Some(act(overlay, &mut Context { workspace: &mut state.workspace, areas }))
}

pub fn follow(state: &mut State, next: Next) {
    match next {
        Next::Stay => {}
        Next::Close => state.overlay = None,
        Next::Open(overlay) => state.overlay = Some(overlay),
        Next::Perform(action) => {
            state.overlay = None;
            perform(state, action);
        }
    }
}

pub fn perform(state: &mut State, action: Action) {
    match action {
        Action::Back => go_back(state),
        Action::Go(motion) => go(state, motion),
        Action::Program(action) => act_on_program(state, action),
        // The key that opened an overlay closes it.
        _ if state.overlay.as_ref().is_some_and(|overlay| overlay.opener() == Some(action)) => go_back(state),
        _ if state.overlay.is_some() => follow(state, Next::Perform(action)),
        Action::Open(opener) => open(state, opener),
        // With no change to the model left to take back, it is the data's turn.
        Action::Spec(SpecAction::Undo)
            if state.workspace.editing.is_some()
                && state.session().is_some_and(|session| session.history.undo.is_empty()) =>
        {
            state.workspace.undo_edit();
        }
        Action::Spec(action) => state.workspace.in_session(|session| session.change_spec(action)),
        Action::Rows(action) => {
            let areas = state.areas();
            state.workspace.in_session(|session| session.act_on_rows(action, &areas));
        }
        Action::Panes(action) => {
            let areas = state.areas();
            state.workspace.in_session(|session| session.change_panes(action, &areas));
        }
    }
}

fn open(state: &mut State, opener: Opener) {
    match state.session().map(|session| overlays::open(opener, session, &state.workspace)) {
        Some(Ok(overlay)) => state.overlay = Some(overlay),
        Some(Err(reason)) => state.workspace.warn(reason),
        None => {}
    }
}

fn go_back(state: &mut State) {
    state.workspace.is_leaving = false;
    if let Some(next) = in_overlay(state, |overlay, context| overlay.back(context)) {
        follow(state, next);
    } else if let Some(session) = &mut state.workspace.session {
        session.go_back();
    }
}

fn go(state: &mut State, motion: Motion) {
    if in_overlay(state, |overlay, context| overlay.go(motion, context)).is_none() {
        let areas = state.areas();
        let charset = state.workspace.style.charset;
        if let Some(session) = &mut state.workspace.session {
            panes::go(session, motion, &areas, charset);
        }
    }
}

fn act_on_program(state: &mut State, action: ProgramAction) {
    in_overlay(state, |overlay, context| overlay.finish_typing(context));
    let workspace = &mut state.workspace;
    match action {
        ProgramAction::Suspend => workspace.effects.suspend = true,
        ProgramAction::NextDrawing => workspace.draw_another_way(),
        ProgramAction::Follow => following::toggle(workspace),
        ProgramAction::Reload => {
            workspace.reload();
            state.overlay = None;
        }
        ProgramAction::Help
            if state.overlay.as_ref().and_then(|overlay| overlay.opener()) == Some(Action::Program(action)) =>
        {
            go_back(state)
        }
        ProgramAction::Help => state.overlay = Some(overlays::help_over(state.overlay.take())),
        // Asking again does not wait.
        ProgramAction::Quit if workspace.is_leaving => workspace.effects.quit = true,
        ProgramAction::Quit if workspace.unsaved().is_some() => {
            workspace.is_leaving = true;
            state.overlay = Some(overlays::offer_to_save_before_quitting());
        }
        ProgramAction::Quit => {
            workspace.is_leaving = true;
            let is_too_long_to_paste =
                workspace.reopening_command().is_some_and(|command| command.len() > LONG_COMMAND);
            state.overlay = is_too_long_to_paste.then(overlays::offer_to_save_arguments);
        }
    }
}

//! Keys wait in a queue until the results that they act on have come in.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;

use super::actions;
use crate::analysis::Part;
use crate::tui::keys::{self, Action, ProgramAction, Reach, RowAction, SpecAction, hangul};
use crate::tui::overlays::LONGEST_FIELD;
use crate::tui::plan;
use crate::tui::state::{State, Stroke};

/// Keys that are typed further ahead than this are dropped, all but one that quits.
const MOST_HELD: usize = 1 << 16;
const QUIT: Action = Action::Program(ProgramAction::Quit);
const SUSPEND: Action = Action::Program(ProgramAction::Suspend);

fn shared_action(state: &State, key: KeyEvent) -> Option<Action> {
    state.reach().action(&keys::name(key)?)
}

pub fn arrive(state: &mut State, key: KeyEvent) {
    let key = keys::without_alt_gr(key);
    let action = shared_action(state, key);
    let progress = state.workspace.progress;
    let awaits_first_rows = state.session().is_none() && progress.is_some();
    if key == KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)
        || (awaits_first_rows && state.workspace.editing.is_none() && matches!(action, Some(QUIT | SUSPEND)))
    {
        return press(state, key);
    }
    // A large file may take a while, and a newer wish replaces one that still waits. Only `e` builds on the key before.
    let is_slow = !state.is_quick() || progress.is_some_and(|progress| progress.bytes > 0);
    if is_slow && state.workspace.editing.is_none() && action != Some(Action::Rows(RowAction::Exclude)) {
        state.held.clear();
    }
    if state.held.len() < MOST_HELD || action == Some(QUIT) {
        state.held.push_back(Stroke::Key(key));
    }
}

/// Whether what a key acts on has come in. Typed ahead, `i` and `e` must exclude the influential row and no other.
fn is_ready(state: &State, key: KeyEvent) -> bool {
    let is_reading = state.workspace.progress.is_some();
    if is_reading && (state.session().is_none() || state.workspace.editing.is_some()) {
        return false;
    }
    if let Some(overlay) = &state.overlay
        && let Some(is_ready) = overlay.is_ready_for(&keys::name(key).unwrap_or_default(), state.session())
    {
        return is_ready;
    }
    match state.session() {
        None => true,
        Some(session) if shared_action(state, key) == Some(Action::Rows(RowAction::Influential)) => {
            session.has_settled(Part::Extremes)
        }
        Some(session) if shared_action(state, key) == Some(Action::Spec(SpecAction::Mend)) => {
            session.has_settled(Part::Diagnosis)
        }
        // A small file is settled within a frame, and then keys mean the same however fast they were typed.
        Some(_) => !state.is_quick() || is_reading || !plan::jobs(state).will_change_the_screen(),
    }
}

/// Tells whether it pressed one.
pub fn press_next_if_ready(state: &mut State) -> bool {
    let is_due = |stroke: &Stroke| match stroke {
        Stroke::Key(key) => is_ready(state, *key),
        // It waits as a typed letter would.
        Stroke::Paste(_) => is_ready(state, KeyCode::Char(' ').into()),
    };
    if !state.held.front().is_some_and(is_due) {
        return false;
    }
    match state.held.pop_front() {
        Some(Stroke::Key(key)) => press(state, key),
        Some(Stroke::Paste(text)) => paste(state, &text),
        None => {}
    }
    true
}

fn press(state: &mut State, key: KeyEvent) {
    if state.reach() != Reach::Typing
        && let Some(letters) = key.code.as_char().and_then(hangul::keys_of)
    {
        for letter in letters.chars().rev() {
            state.held.push_front(Stroke::Key(KeyEvent::new(KeyCode::Char(letter), key.modifiers)));
        }
        return;
    }
    state.workspace.message = None;
    let name = keys::name(key).unwrap_or_default();
    if let Some(next) = actions::in_overlay(state, |overlay, context| overlay.press(&name, context)).flatten() {
        actions::follow(state, next);
    } else if let Some(action) = shared_action(state, key) {
        actions::perform(state, action);
    } else if let Some(overlay) = &mut state.overlay {
        overlay.edit(to_input_request(&crossterm::event::Event::Key(key)).as_slice());
    }
}

/// Pasted lines and cells stay apart, so that a column of numbers never runs together into one.
fn paste(state: &mut State, text: &str) {
    if let Some(next) = actions::in_overlay(state, |overlay, context| overlay.paste(text, context)).flatten() {
        return actions::follow(state, next);
    }
    let cells: Vec<&str> = text.split(char::is_control).filter(|cell| !cell.trim().is_empty()).collect();
    let text = cells.join("; ");
    if text.len() > LONGEST_FIELD {
        state.workspace.warn("That is too much to paste here.");
    } else if let Some(overlay) = &mut state.overlay {
        overlay.edit(&text.chars().map(InputRequest::InsertChar).collect::<Vec<_>>());
    } else {
        state.workspace.say("To paste data, I edits this table, and Ctrl-o starts an empty one.");
    }
}

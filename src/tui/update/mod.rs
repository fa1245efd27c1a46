//! The one place where the state changes. It does no I/O: what must happen outside comes back as [`Effects`].

mod actions;
mod answers;
mod leaving;
mod mouse;
mod movement;
mod outcomes;
mod pages;
mod rows;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Rect;
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;

use super::jobs::Shared;
use super::keys::{self, Action};
use super::layout::Areas;
use super::state::{Overlay, State};
use super::{Effects, Event, hangul, plan};
use crate::analysis::{Analysis, Part};

/// Keys that are typed further ahead than this are dropped, all but one that quits.
const MOST_HELD: usize = 1 << 16;
const LONGEST_FIELD: usize = 10_000;

pub fn update(state: &mut State, event: Event) -> Effects {
    let mut effects = Effects::default();
    match event {
        Event::Key(key) => arrive(state, keys::without_alt_gr(key), &mut effects),
        Event::Mouse(mouse) => mouse::handle(state, mouse, &mut effects),
        Event::Paste(text) => paste(state, &text),
        Event::Resize(width, height) => state.size = Rect::new(0, 0, width, height),
        Event::Outcome(outcome) => outcomes::take(state, *outcome, &mut effects),
    }
    while let Some(key) = state.held.front().copied().filter(|&key| !effects.quit && is_ready(state, key)) {
        state.held.pop_front();
        press(state, key, &mut effects);
        effects.quit |= leaving::is_due(state);
    }
    effects.quit |= leaving::is_due(state);
    let areas = Areas::of(state);
    state.session.iter_mut().for_each(|session| movement::follow_cursor(session, areas.table_rows()));
    Effects { jobs: plan::jobs(state), ..effects }
}

/// Whether what a key acts on has come in. Typed ahead, `i` and `e` must exclude the influential row and no other.
fn is_ready(state: &State, key: KeyEvent) -> bool {
    let action = keys::action(state.scopes(), key);
    let Some(session) = &state.session else {
        return state.progress.is_none() && !matches!(&state.overlay, Overlay::Menu(menu) if menu.waiting);
    };
    let answered = session.table.is_complete() && session.is_answered(&session.spec);
    let has = |part: Part| {
        let settled = |analysis: &Shared<Analysis>| analysis.has(part) || session.starved.contains(&part);
        answered && session.analysis_of(&session.spec).is_none_or(settled)
    };
    match (&state.overlay, action) {
        (Overlay::Menu(menu), Some(Action::Accept)) => {
            !menu.waiting || menu.choice().is_some() && (menu.touched || !menu.field.value().is_empty())
        }
        (Overlay::Prompt(_), Some(Action::Accept)) => answered,
        (Overlay::Checks(_), Some(Action::Accept | Action::Fix)) => has(Part::Checks),
        (_, Some(Action::Influential)) => has(Part::Extremes),
        // A small file is settled within a frame, and then keys mean the same however fast they were typed.
        _ => !state.is_small() || state.progress.is_some() || plan::jobs(state)[..3].iter().all(Option::is_none),
    }
}

fn arrive(state: &mut State, key: KeyEvent, effects: &mut Effects) {
    let action = keys::action(state.scopes(), key);
    let stuck = state.session.is_none() && state.progress.is_some();
    let follows = matches!(action, Some(Action::Exclude));
    if key == KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)
        || stuck && matches!(action, Some(Action::Quit | Action::Suspend))
    {
        return press(state, key, effects);
    } else if !follows && (!state.is_small() || state.progress.is_some_and(|progress| progress.bytes > 0)) {
        // A large file may take a while, and a newer wish replaces one that still waits.
        state.held.clear();
    }
    if state.held.len() < MOST_HELD || action == Some(Action::Quit) {
        state.held.push_back(key);
    }
}

fn press(state: &mut State, key: KeyEvent, effects: &mut Effects) {
    let typing = matches!(state.overlay, Overlay::Menu(_) | Overlay::Prompt(_));
    if let (KeyCode::Char(letter), false) = (key.code, typing)
        && let Some(letters) = hangul::keys_of(letter)
    {
        return letters
            .chars()
            .rev()
            .for_each(|letter| state.held.push_front(KeyEvent::new(KeyCode::Char(letter), key.modifiers)));
    }
    state.message = None;
    match keys::action(state.scopes(), key) {
        Some(action) => act(state, action, effects),
        None => edit(state, to_input_request(&crossterm::event::Event::Key(key))),
    }
}

/// Pasted lines and cells stay apart, so that a column of numbers never runs together into one.
fn paste(state: &mut State, text: &str) {
    let cells: Vec<&str> = text.split(char::is_control).filter(|cell| !cell.trim().is_empty()).collect();
    let text = cells.join("; ");
    if text.len() > LONGEST_FIELD {
        return state.warn("That is too much to paste here.");
    }
    edit(state, text.chars().map(InputRequest::InsertChar));
}

/// Changes the text field, if one is open.
fn edit(state: &mut State, requests: impl IntoIterator<Item = InputRequest>) {
    let field = match &mut state.overlay {
        Overlay::Menu(menu) => &mut menu.field,
        Overlay::Prompt(prompt) => &mut prompt.field,
        _ => return,
    };
    let before = field.value().to_owned();
    for request in requests {
        if field.value().len() < LONGEST_FIELD || !matches!(request, InputRequest::InsertChar(_)) {
            field.handle(request);
        }
    }
    if let Overlay::Menu(menu) = &mut state.overlay
        && menu.field.value() != before
    {
        menu.narrow();
    }
}

fn act(state: &mut State, action: Action, effects: &mut Effects) {
    if action == Action::Back {
        state.leaving = false;
    }
    match action {
        Action::Quit => leaving::ask(state, effects),
        Action::Suspend => effects.suspend = true,
        Action::Ascii => {
            state.style.charset =
                state.style.charset.pick(crate::present::Charset::Ascii, crate::present::Charset::Unicode)
        }
        _ if pages::act(state, action, effects) => {}
        _ => actions::act(state, action),
    }
}

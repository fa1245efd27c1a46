//! What lists and prompts share: their keys, and their text field.

use tui_input::{Input, InputRequest};

use crate::plot::Direction::{Down, Up};
use crate::tui::keys::{KeyGroup, Motion, key};

/// In bytes.
pub const LONGEST_FIELD: usize = 10_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Accept,
    Go(Motion),
    Complete,
}

pub const KEYS: KeyGroup<Key> = KeyGroup {
    heading: "In a list or a prompt",
    bindings: &[
        key("Enter", Key::Accept, "take it", "Take it; typing narrows a list"),
        key("↑ Shift-Tab", Key::Go(Motion::Step(Up)), "", "Previous item"),
        key("↓", Key::Go(Motion::Step(Down)), "", "Next item"),
        key("Tab", Key::Complete, "", "Complete a name in a formula or a filter; otherwise the next item"),
        key("PgUp", Key::Go(Motion::HalfPages(-2)), "", "Page up"),
        key("PgDn", Key::Go(Motion::HalfPages(2)), "", "Page down"),
    ],
};

/// Tells whether the text has changed.
pub fn edit(field: &mut Input, requests: &[InputRequest]) -> bool {
    let before = field.value().to_owned();
    for &request in requests {
        if field.value().len() < LONGEST_FIELD || !matches!(request, InputRequest::InsertChar(_)) {
            field.handle(request);
        }
    }
    field.value() != before
}

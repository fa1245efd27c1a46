//! Any action by its name, or a row by its number.

use super::menu::{List, Listing};
use super::picker::{Item, item};
use crate::tui::keys::{Action, Motion, Opener, table};
use crate::tui::overlays::overlay::Next;
use crate::tui::session::Session;
use crate::tui::workspace::Workspace;

pub struct Actions;

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Action(Action),
    /// From 1.
    Row(usize),
}

impl List for Actions {
    type Choice = Choice;

    fn listing(&self, _: Option<&Session>) -> Option<Listing<Choice>> {
        let bindings = table::EXPLORER.into_iter().chain([table::MOVING]).flat_map(|group| group.bindings);
        let worth_naming = bindings
            .filter(|binding| !matches!(binding.action, Action::Go(Motion::Step(_)) | Action::Open(Opener::Palette)));
        Some(Listing::new(
            "Actions",
            worth_naming.map(|binding| item(binding.about, binding.keys, Choice::Action(binding.action))),
        ))
    }

    fn typed_item(&self, text: &str) -> Option<Item<Choice>> {
        let row = text.trim().parse().ok().filter(|&row| row > 0)?;
        Some(item(text.trim(), "go to this row", Choice::Row(row)))
    }

    fn choose(&self, choice: Choice, workspace: &mut Workspace) -> Next {
        match choice {
            Choice::Action(action) => Next::Perform(action),
            Choice::Row(row) => {
                workspace.in_session(|session| session.go_to_row(Some(row)));
                Next::Close
            }
        }
    }
}

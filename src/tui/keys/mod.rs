//! Keys: what they are called, what they can do, and where they apply.

mod actions;
mod binding;
pub mod hangul;
mod names;
pub mod table;

pub use actions::{Action, Motion, Opener, PaneAction, ProgramAction, RowAction, SpecAction, Way};
pub use binding::{Binding, KeyGroup, KeyHelp, hint, key};
pub use names::{name, without_alt_gr};

use crate::present::Line;

/// Which of the shared keys work. An overlay's own keys come before them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Letters are text.
    Typing,
    Moving,
    /// All of them. In an overlay, a key of the panes closes it.
    Panes,
}

impl Reach {
    pub fn bindings(self) -> impl Iterator<Item = &'static Binding<Action>> {
        let panes = table::EXPLORER.into_iter().filter(move |_| self >= Self::Panes);
        let moving = (self >= Self::Moving).then_some(table::MOVING);
        panes.chain(moving).chain([table::ALWAYS]).flat_map(|group| group.bindings)
    }

    pub fn action(self, key: &str) -> Option<Action> {
        self.bindings().find(|binding| binding.has(key)).map(|binding| binding.action)
    }

    pub fn hints(self, actions: &[Action]) -> Vec<Line> {
        actions.iter().filter_map(|&action| self.bindings().find(|binding| binding.action == action)?.hint()).collect()
    }
}

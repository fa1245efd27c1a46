//! All that the explorer knows. Only `update` changes it.

use std::collections::VecDeque;

use crossterm::event::KeyEvent;

use super::keys::Reach;
use super::launch::Launch;
use super::layout::{Areas, Placement};
use super::overlays::{self, Overlay};
use super::session::Session;
use super::workspace::Workspace;
use crate::analysis::Spec;
use crate::data::Origin;

pub enum Stroke {
    Key(KeyEvent),
    Paste(String),
}

pub struct State {
    pub workspace: Workspace,
    pub overlay: Option<Box<dyn Overlay>>,
    /// Keys that were typed ahead of the results that they act on.
    pub held: VecDeque<Stroke>,
}

impl State {
    pub fn new(launch: Launch) -> Self {
        let mut state = Self { workspace: Workspace::new(launch), overlay: None, held: VecDeque::new() };
        match state.workspace.launch.origin.clone() {
            Some(Origin::Typed(draft)) if state.workspace.launch.kept.is_empty() => {
                state.workspace.open(Origin::Typed(draft.clone()));
                state.overlay = Some(Box::new(overlays::Sheet::of(draft)));
            }
            None | Some(Origin::Typed(_)) => state.overlay = Some(overlays::start_screen(&state.workspace)),
            Some(origin) => state.workspace.open(origin),
        }
        state
    }

    pub fn session(&self) -> Option<&Session> {
        self.workspace.session.as_ref()
    }

    pub fn placement(&self) -> Option<Placement> {
        self.overlay.as_ref().map(|overlay| overlay.placement())
    }

    pub fn areas(&self) -> Areas {
        Areas::new(self.workspace.screen, self.session().map(Session::panes), self.placement())
    }

    pub fn reach(&self) -> Reach {
        self.overlay.as_ref().map_or(Reach::Panes, |overlay| overlay.reach())
    }

    /// Whether all that is under way will be done within a frame or two.
    pub fn is_quick(&self) -> bool {
        self.workspace.is_small() && !self.overlay.as_ref().is_some_and(|overlay| overlay.is_busy())
    }

    /// The spec that the panes show: the one under a list's cursor, or else the one in force.
    pub fn shown_spec(&self, session: &Session) -> Spec {
        let previewed = self.overlay.as_ref().and_then(|overlay| overlay.previewed(&session.spec));
        previewed.unwrap_or_else(|| session.spec.clone())
    }
}

//! What every overlay answers to.

use ratatui::layout::{Position, Rect};
use tui_input::InputRequest;

use crate::analysis::Spec;
use crate::plot::{Plot, ViewOptions};
use crate::present::Line;
use crate::tui::jobs::{Job, OverlayNews};
use crate::tui::keys::{Action, Motion, Reach};
use crate::tui::layout::{Areas, Placement};
use crate::tui::panes::Decoration;
use crate::tui::session::Session;
use crate::tui::surface::Surface;
use crate::tui::workspace::Workspace;

/// What an overlay acts on.
pub struct Context<'a> {
    pub workspace: &'a mut Workspace,
    pub areas: Areas,
}

/// What becomes of an overlay after it has acted.
pub enum Next {
    Stay,
    Close,
    /// Another takes its place.
    Open(Box<dyn Overlay>),
    /// It closes, and the action goes to the panes.
    Perform(Action),
}

#[derive(Clone, Copy)]
pub enum Pointer {
    Click(Position),
    Drag(Position),
}

pub struct Footer {
    /// As many of them show as fit.
    pub hints: Vec<Line>,
    /// These always show, at the right.
    pub ways_out: &'static [Action],
}

impl Footer {
    pub fn with_back(hints: Vec<Line>) -> Self {
        Self { hints, ways_out: &[Action::Back] }
    }
}

/// Something that lies over the panes and takes the keys. Keys go by the names that the key tables use.
pub trait Overlay {
    fn placement(&self) -> Placement;

    fn reach(&self) -> Reach;

    /// The action that opened it, where that action also closes it.
    fn opener(&self) -> Option<Action> {
        None
    }

    /// `None` where the key is not one of its own.
    fn press(&mut self, key: &str, context: &mut Context) -> Option<Next>;

    /// Whether a key must wait for some result, where the overlay knows better than the general rule.
    fn is_ready_for(&self, _key: &str, _session: Option<&Session>) -> Option<bool> {
        None
    }

    fn go(&mut self, _motion: Motion, _context: &mut Context) {}

    fn back(&mut self, _context: &mut Context) -> Next {
        Next::Close
    }

    fn point(&mut self, _pointer: Pointer, _context: &mut Context) -> Next {
        Next::Stay
    }

    /// Changes its text field.
    fn edit(&mut self, _requests: &[InputRequest]) {}

    /// `None` where the text is for its field.
    fn paste(&mut self, _text: &str, _context: &mut Context) -> Option<Next> {
        None
    }

    /// It is about to be closed from outside, and keeps whatever of its field is worth keeping.
    fn finish_typing(&mut self, _context: &mut Context) {}

    /// The work that it is waiting for.
    fn job(&self, _workspace: &Workspace) -> Option<Job> {
        None
    }

    /// Whether that work will take longer than a frame or two, even on a small file.
    fn is_busy(&self) -> bool {
        false
    }

    fn hear(&mut self, _news: OverlayNews, _context: &mut Context) -> Next {
        Next::Stay
    }

    /// The spec that the panes should show in place of the one in force.
    fn previewed(&self, _spec: &Spec) -> Option<Spec> {
        None
    }

    /// What a plot should show in place of its own view.
    fn view_options(&self, own: ViewOptions) -> ViewOptions {
        own
    }

    fn decorate(&self, _plot: &Plot, _session: &Session) -> Option<Decoration> {
        None
    }

    fn draw(&self, surface: &mut Surface, session: Option<&Session>, area: Rect);

    /// For the header, in place of the equation.
    fn title(&self) -> Option<&'static str> {
        None
    }

    /// The ways to fill the status line, from the fullest to the shortest. `None` leaves it to the panes.
    fn status(&self, _session: Option<&Session>) -> Option<Vec<Line>> {
        Some(Vec::new())
    }

    fn footer(&self, workspace: &Workspace) -> Footer;
}

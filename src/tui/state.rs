//! All that the explorer knows. Only `update` changes it.

use std::collections::VecDeque;
use std::path::PathBuf;

use crossterm::event::KeyEvent;
use ratatui::layout::Rect;

use super::jobs::{Export, Opening, Product};
use super::keys::Scope;
use super::lab::Lab;
use super::layout::Pane;
use super::menu::{Menu, MenuKind};
use super::session::Session;
use super::{Farewell, Launch};
use crate::analysis::{Check, Spec};
use crate::data::{Input, Progress};
use crate::plot::ViewOptions;
use crate::plot::teaching::HandLine;
use crate::present::Style;
use crate::present::{Ink, names, number, sentences, text};
use crate::request::command;

/// What lies over the panes and takes the keys.
pub enum Overlay {
    None,
    Menu(Box<Menu>),
    Prompt(Prompt),
    Help { scroll: usize, under: Box<Overlay> },
    Checks(Check),
    Working { scroll: usize, plot_alone: bool },
    Hand(Hand),
    Lab(Box<Lab>),
}

pub struct Prompt {
    pub asks: Question,
    pub field: tui_input::Input,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    Search,
    Filter,
    Standards,
    Row,
    Predict,
    Solve,
    Level,
    NullSlope,
    Path(Product),
}

pub struct Hand {
    pub line: HandLine,
    /// How far a key moves it, as a share of the plot's height.
    pub step: f64,
    pub shows_best: bool,
}

pub struct SavedArguments {
    pub spec: Spec,
    pub path: PathBuf,
}

pub struct State {
    pub size: Rect,
    pub style: Style,
    pub launch: Launch,
    /// The reading that is under way, or that failed and has left a question.
    pub opening: Option<Opening>,
    /// `Some` for as long as `opening` runs.
    pub progress: Option<Progress>,
    pub session: Option<Session>,
    pub overlay: Overlay,
    /// Stays until the next key.
    pub message: Option<(String, Ink)>,
    /// Keys that were typed ahead of the results that they act on.
    pub held: VecDeque<KeyEvent>,
    pub exports: VecDeque<Export>,
    /// The user has asked to quit, which waits until what they are saving is saved.
    pub leaving: bool,
    /// The last file of arguments that was saved, and the spec that it holds.
    pub saved_arguments: Option<SavedArguments>,
    /// Why there is nothing to explore.
    pub failure: Option<String>,
}

/// What to tell the user, or why nothing was done.
pub type Reply = Result<Option<String>, String>;

/// A file of up to so many bytes is worked through within a frame or two.
const SMALL: u64 = 1 << 20;

impl State {
    pub fn new(launch: Launch) -> Self {
        let opening = launch.origin.clone().map(|origin| Opening::new(Input::new(origin), &launch));
        Self {
            size: Rect::ZERO,
            style: launch.style,
            progress: opening.as_ref().map(|_| Progress::default()),
            overlay: if opening.is_some() {
                Overlay::None
            } else {
                Overlay::Menu(Menu::new(MenuKind::Start(None), None))
            },
            opening,
            launch,
            session: None,
            message: None,
            held: VecDeque::new(),
            exports: VecDeque::new(),
            leaving: false,
            saved_arguments: None,
            failure: None,
        }
    }

    pub fn say(&mut self, message: impl Into<String>) {
        self.message = Some((message.into(), Ink::Strong));
    }

    pub fn warn(&mut self, message: impl Into<String>) {
        self.message = Some((message.into(), Ink::Doubt));
    }

    pub fn reply(&mut self, reply: Reply) {
        match reply {
            Ok(news) => news.into_iter().for_each(|news| self.say(news)),
            Err(reason) => self.warn(reason),
        }
    }

    pub fn is_small(&self) -> bool {
        let drawing = matches!(&self.overlay, Overlay::Lab(lab) if lab.is_drawing());
        self.session
            .as_ref()
            .is_none_or(|session| session.table.is_complete() && session.table.source().size_in_bytes() <= SMALL)
            && !drawing
    }

    pub fn scopes(&self) -> &'static [Scope] {
        use Scope::*;
        match self.overlay {
            Overlay::None => &[Explorer, Moving, Everywhere],
            Overlay::Menu(_) | Overlay::Prompt(_) => &[Typing, Everywhere],
            Overlay::Help { .. } => &[Moving, Everywhere],
            Overlay::Checks(_) => &[Checks, Explorer, Moving, Everywhere],
            Overlay::Working { .. } => &[Working, Explorer, Moving, Everywhere],
            Overlay::Hand(_) => &[Hand, Explorer, Moving, Everywhere],
            Overlay::Lab(_) => &[Lab, Moving, Everywhere],
        }
    }

    /// The spec that the panes show: the one under a list's cursor, or else the one in force.
    pub fn shown_spec(&self, session: &Session) -> Spec {
        let previewed = if let Overlay::Menu(menu) = &self.overlay { menu.choice() } else { None };
        previewed.and_then(|choice| choice.spec(&session.spec)).unwrap_or_else(|| session.spec.clone())
    }

    /// What a plot pane should show.
    pub fn request(&self, session: &Session, pane: Pane) -> ViewOptions {
        let own = session.requests[pane.slot()];
        match self.overlay {
            Overlay::Checks(check) => ViewOptions::new(crate::plot::View::showing(check)),
            Overlay::Working { .. } | Overlay::Hand(_) => ViewOptions { bands: false, ..ViewOptions::new(own.view) },
            Overlay::Menu(ref menu) if menu.kind.previews() => ViewOptions { zoom: None, ..own },
            _ => own,
        }
    }

    /// The command that opens the explorer as it now stands, if the user has changed anything.
    pub fn reopening_command(&self) -> Option<String> {
        let session = self.session.as_ref()?;
        let source = session.table.source();
        match &self.saved_arguments {
            Some(saved) if saved.spec == session.spec => Some(command::from_argument_file(&saved.path)),
            _ if session.spec == session.first_spec && *source.options() == self.launch.options => None,
            _ => Some(command::explorer(source, &session.spec)),
        }
    }

    pub fn farewell(&self) -> Farewell {
        let Some(session) = &self.session else {
            return self.failure.clone().map_or(Farewell::Nothing, Farewell::Failed);
        };
        if let Some(export) = self.exports.front() {
            return Farewell::Failed(format!("you quit before {} was saved", export.path.display()));
        }
        let Some(command) = self.reopening_command() else { return Farewell::Nothing };
        let fit = session.analysis_of(&session.spec).filter(|analysis| analysis.table.is_complete()).map(|analysis| {
            let figures = [
                format!("{} {}", names::r_squared(analysis), number::share(analysis.model.r_squared())),
                format!("n {}", number::count(analysis.model.n)),
            ];
            let line = format!(
                "{}  ({})",
                names::equation(analysis),
                [figures.to_vec(), sentences::left_out(analysis, 5)].concat().join(", ")
            );
            self.style.charset.clean(&line).into_owned() + "\n"
        });
        Farewell::Changed(format!("{}{}\n", fit.unwrap_or_default(), text::safe(&command)))
    }
}

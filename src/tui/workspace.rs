//! All that the explorer knows apart from its overlay, and so all that an overlay may change.

use std::collections::VecDeque;
use std::path::PathBuf;

use ratatui::layout::Rect;

use super::editing::Editing;
use super::event::Effects;
use super::graphics::Pixels;
use super::jobs::{Carried, Export, Opening, Reason, RowCheck};
use super::launch::{Farewell, Launch};
use super::session::{Reply, Session};
use crate::analysis::{Analysis, Spec};
use crate::data::{Input, Origin, Progress, ReadOptions};
use crate::present::{Charset, Ink, Line, Style, names, number, sentences, text};
use crate::request::command;

/// A file of up to so many bytes is worked through within a frame or two.
const SMALL: u64 = 1 << 20;

pub struct SavedArguments {
    pub spec: Spec,
    pub path: PathBuf,
}

pub struct Workspace {
    pub screen: Rect,
    pub style: Style,
    pub pixels: Pixels,
    pub launch: Launch,
    /// The reading that is under way, or the last one.
    pub opening: Option<Opening>,
    /// `Some` for as long as `opening` runs.
    pub progress: Option<Progress>,
    /// The reading has found too little, and waits for more to be written.
    pub awaits_rows: bool,
    /// Why there is nothing to explore.
    pub failure: Option<String>,
    pub session: Option<Session>,
    /// `Some` once the data is the user's own typing, or a copy that they have changed.
    pub editing: Option<Editing>,
    /// The kept files whose data has been opened.
    pub taken_up: Vec<PathBuf>,
    /// Stays until the next key.
    pub message: Option<Line>,
    pub exports: VecDeque<Export>,
    /// The last file of arguments that was saved.
    pub saved_arguments: Option<SavedArguments>,
    /// The user has asked to quit, which waits until what they are saving is saved.
    pub is_leaving: bool,
    /// Gathered during an update, and handed to the loop at its end.
    pub effects: Effects,
}

impl Workspace {
    pub fn new(launch: Launch) -> Self {
        Self {
            screen: Rect::ZERO,
            style: launch.style,
            pixels: Pixels::Impossible,
            launch,
            opening: None,
            progress: None,
            awaits_rows: false,
            failure: None,
            session: None,
            editing: None,
            taken_up: Vec::new(),
            message: None,
            exports: VecDeque::new(),
            saved_arguments: None,
            is_leaving: false,
            effects: Effects::default(),
        }
    }

    /// From pixels to cells, to ASCII, and round again.
    pub fn draw_another_way(&mut self) {
        match (self.pixels, self.style.charset) {
            (Pixels::On, _) => self.pixels = Pixels::Off,
            (_, Charset::Unicode) => self.style.charset = Charset::Ascii,
            (Pixels::Impossible, Charset::Ascii) => self.style.charset = Charset::Unicode,
            (Pixels::Off, Charset::Ascii) => {
                self.style.charset = Charset::Unicode;
                self.pixels = Pixels::On;
            }
        }
    }

    pub fn say(&mut self, message: impl Into<String>) {
        self.message = Some(Line::new(message, Ink::Strong));
    }

    pub fn warn(&mut self, message: impl Into<String>) {
        self.message = Some(Line::new(message, Ink::Doubt));
    }

    pub fn reply(&mut self, reply: Reply) {
        match reply {
            Ok(None) => {}
            Ok(Some(news)) => self.say(news),
            Err(reason) => self.warn(reason),
        }
    }

    /// Does something to the session, if there is one, and tells the user what came of it.
    pub fn in_session(&mut self, act: impl FnOnce(&mut Session) -> Reply) {
        let reply = self.session.as_mut().map_or(Ok(None), act);
        self.reply(reply);
    }

    pub fn is_small(&self) -> bool {
        let is_small =
            |session: &Session| session.table.is_complete() && session.table.source().size_in_bytes() <= SMALL;
        self.session.as_ref().is_none_or(is_small)
    }

    pub(super) fn start_reading(&mut self, opening: Opening) {
        self.opening = Some(opening);
        self.progress = Some(Progress::default());
        self.awaits_rows = false;
        self.failure = None;
    }

    /// In place of whatever is open.
    pub fn open(&mut self, origin: Origin) {
        if self.session.take().is_some() {
            self.launch.forget_file();
            self.saved_arguments = None;
        }
        self.editing = if let Origin::Typed(draft) = &origin { Some(Editing::of(draft.clone())) } else { None };
        self.start_reading(Opening::new(Input::as_it_comes(origin), &self.launch));
    }

    /// The check for rows that move when the file is read again.
    pub fn row_check(&self) -> RowCheck {
        self.session.as_ref().and_then(Session::analysis).cloned().map_or(RowCheck::Impossible, RowCheck::Against)
    }

    /// The spec is taken along, if there is a session.
    pub fn read_again(&mut self, options: ReadOptions, row_check: RowCheck, reason: Reason) {
        let Some(mut opening) = self.opening.clone() else { return };
        opening.options = options;
        opening.reason = reason;
        opening.carried = self.session.as_ref().map(|session| Carried {
            spec: session.spec.clone(),
            table: session.table.clone(),
            row_check,
        });
        self.start_reading(opening);
    }

    pub fn reload(&mut self) {
        let Some(source) = self.session.as_ref().map(|session| session.table.source()) else { return };
        if self.editing.is_some() {
            self.warn("This data was typed or changed here; Ctrl-o opens a file.");
        } else if source.is_piped() {
            self.warn("A pipe cannot be read again.");
        } else if self.progress.is_some() {
            self.warn("The file is still being read.");
        } else {
            self.read_again(source.options().clone(), self.row_check(), Reason::Asked);
        }
    }

    /// The command that opens the explorer as it now stands, if the user has changed anything.
    pub fn reopening_command(&self) -> Option<String> {
        let session = self.session.as_ref()?;
        let source = session.table.source();
        match &self.saved_arguments {
            _ if matches!(source.origin(), Origin::Typed(draft) if draft.saved_as.get().is_none()) => None,
            Some(saved) if saved.spec == session.spec => {
                Some(command::from_argument_file(&saved.path, &session.figure))
            }
            _ if session.spec == session.history.first
                && self.editing.is_none()
                && *source.options() == self.launch.options
                && session.figure == self.launch.figure =>
            {
                None
            }
            _ => Some(command::explorer(source, &session.spec, &session.figure)),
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
        let fit = match session.analysis().filter(|analysis| analysis.table.is_complete()) {
            Some(analysis) => format!("{}\n", self.style.charset.clean(&fit_in_a_line(analysis))),
            None => String::new(),
        };
        Farewell::Changed(format!("{fit}{}\n", text::safe(&command)))
    }
}

fn fit_in_a_line(analysis: &Analysis) -> String {
    let mut figures = vec![
        format!("{} {}", names::r_squared(analysis), number::share(analysis.model.r_squared())),
        format!("n {}", number::count(analysis.model.n)),
    ];
    figures.extend(sentences::left_out(analysis, 5));
    format!("{}  ({})", names::equation(analysis), figures.join(", "))
}

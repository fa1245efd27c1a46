//! A question in the status line, with a field for its answer.

use ratatui::layout::Rect;
use tui_input::{Input, InputRequest};

use super::overlay::{Context, Footer, Next, Overlay};
use super::question::Question;
use super::typing::{self, KEYS, Key};
use crate::analysis::{Filter, Spec};
use crate::tui::keys::Reach;
use crate::tui::layout::{Placement, indented};
use crate::tui::session::Session;
use crate::tui::surface::Surface;
use crate::tui::workspace::Workspace;

pub struct Prompt {
    question: Question,
    field: Input,
    sequel: Option<Sequel>,
}

/// Opens the overlay that takes a prompt's place once it is done.
type Sequel = Box<dyn FnOnce(&Spec) -> Box<dyn Overlay>>;

impl Prompt {
    pub fn open(question: Question) -> Box<dyn Overlay> {
        Self::with_answer(question, String::new())
    }

    pub fn with_answer(question: Question, answer: String) -> Box<dyn Overlay> {
        Box::new(Self::new(question, answer))
    }

    pub fn new(question: Question, answer: String) -> Self {
        Self { question, field: Input::new(answer), sequel: None }
    }

    /// The overlay comes back once the prompt is done.
    pub fn over(self, overlay: Box<dyn Overlay>) -> Self {
        Self { sequel: Some(Box::new(|_| overlay)), ..self }
    }

    /// Once the prompt is done, `sequel` opens an overlay for the spec as it then stands.
    pub fn before(question: Question, sequel: fn(&Spec) -> Box<dyn Overlay>) -> Box<dyn Overlay> {
        Box::new(Self { question, field: Input::default(), sequel: Some(Box::new(sequel)) })
    }
}

impl Overlay for Prompt {
    fn placement(&self) -> Placement {
        Placement::StatusLine
    }

    fn reach(&self) -> Reach {
        Reach::Typing
    }

    fn press(&mut self, key: &str, context: &mut Context) -> Option<Next> {
        let workspace = &mut *context.workspace;
        let answered = match KEYS.action(key)? {
            Key::Go(_) => return Some(Next::Stay),
            Key::Complete => {
                let schema = workspace.session.as_ref()?.table.schema();
                let completed =
                    schema.completions(self.field.value()).next().filter(|_| self.question.takes_condition());
                if let Some(text) = completed {
                    self.field = Input::new(text);
                }
                return Some(Next::Stay);
            }
            Key::Accept => {
                self.question.answer(self.field.value().trim(), workspace.session.as_mut()?, &mut workspace.exports)
            }
        };
        let Err(reason) = answered else { return Some(self.back(context)) };
        // The prompt stays, with its cursor on any slip, so that it can be mended.
        workspace.warn(reason);
        if self.question.takes_condition()
            && let Err(fault) = Filter::parse(self.field.value(), workspace.session.as_ref()?.table.schema())
        {
            self.field.handle(InputRequest::SetCursor(fault.place));
        }
        Some(Next::Stay)
    }

    fn back(&mut self, context: &mut Context) -> Next {
        match self.sequel.take().zip(context.workspace.session.as_ref()) {
            Some((open, session)) => Next::Open(open(&session.spec)),
            None => Next::Close,
        }
    }

    fn is_ready_for(&self, key: &str, session: Option<&Session>) -> Option<bool> {
        (KEYS.action(key)? == Key::Accept).then_some(session?.is_settled())
    }

    fn edit(&mut self, requests: &[InputRequest]) {
        typing::edit(&mut self.field, requests);
    }

    fn draw(&self, surface: &mut Surface, session: Option<&Session>, area: Rect) {
        let Some(session) = session else { return };
        let example = self.question.example(session).map(|example| format!("   ({example})")).unwrap_or_default();
        surface.field(indented(area), &self.question.words(session), &self.field, &example);
    }

    fn footer(&self, workspace: &Workspace) -> Footer {
        match &workspace.message {
            Some(message) => Footer { hints: vec![message.clone()], ways_out: &[] },
            None => Footer::with_back(KEYS.hints(&[Key::Accept])),
        }
    }
}

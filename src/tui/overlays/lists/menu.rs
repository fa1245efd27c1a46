//! A list as an overlay.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use tui_input::{Input, InputRequest};

use super::formulas;
use super::picker::{Details, Item, Picker};
use crate::analysis::Spec;
use crate::data::{ReadError, Schema, Table};
use crate::plot::ViewOptions;
use crate::present::document::lay_out;
use crate::present::{Charset, Element, Ink, Line, sentences};
use crate::tui::jobs::{Job, OverlayNews, Shared};
use crate::tui::keys::{Action, Motion, ProgramAction, Reach, hint};
use crate::tui::layout::{Placement, indented};
use crate::tui::overlays::overlay::{Context, Footer, Next, Overlay, Pointer};
use crate::tui::overlays::typing::{self, KEYS, Key};
use crate::tui::session::Session;
use crate::tui::surface::{Border, Surface, text_area};
use crate::tui::workspace::Workspace;

pub struct Listing<C> {
    pub title: String,
    /// What the details are, or what the list is waiting for.
    pub caption: &'static str,
    pub items: Vec<Item<C>>,
    /// The item to start on, if not the first.
    pub selected: Option<C>,
    /// The list is not yet in its final order.
    pub is_waiting: bool,
}

impl<C> Listing<C> {
    pub fn new(title: impl Into<String>, items: impl IntoIterator<Item = Item<C>>) -> Self {
        Self { title: title.into(), caption: "", items: items.into_iter().collect(), selected: None, is_waiting: false }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Dialog,
    /// The panes show the item under the cursor as if it had been taken.
    Previewing,
    Page,
    /// With some lines under the list for the item under the cursor.
    PageWithSample,
}

/// Words above a list, and how many lines are kept for them.
pub struct Introduction {
    pub words: Element,
    pub lines: u16,
}

/// What sets one list apart from another.
pub trait List: 'static {
    type Choice: Clone + PartialEq;
    const LOOK: Look = Look::Dialog;

    /// `None` where it needs a session and there is none.
    fn listing(&self, session: Option<&Session>) -> Option<Listing<Self::Choice>>;

    fn choose(&self, choice: Self::Choice, workspace: &mut Workspace) -> Next;

    fn back(&self, _workspace: &mut Workspace) -> Next {
        Next::Close
    }

    /// An item that some typed text stands for, though no label holds it.
    fn typed_item(&self, _text: &str) -> Option<Item<Self::Choice>> {
        None
    }

    /// `None` where the text is for the field.
    fn paste(&self, _text: &str, _context: &mut Context) -> Option<Next> {
        None
    }

    /// What a column stands for in this list, if a formula may make one.
    fn of_formula(&self, _column: usize) -> Option<Self::Choice> {
        None
    }

    fn previewed(&self, _choice: &Self::Choice, _spec: &Spec) -> Option<Spec> {
        None
    }

    fn job(&self, _choice: Option<&Self::Choice>, _workspace: &Workspace) -> Option<Job> {
        None
    }

    fn hear(&mut self, _news: OverlayNews) {}

    fn introduction(&self) -> Option<Introduction> {
        None
    }

    fn sample(&self, _choice: &Self::Choice, _room: usize, _charset: Charset) -> Vec<Line> {
        Vec::new()
    }
}

pub struct Menu<L: List> {
    list: L,
    picker: Picker<L::Choice>,
    title: String,
    caption: &'static str,
    is_waiting: bool,
    /// Whose columns a formula may name.
    table: Option<Shared<Table>>,
}

struct Parts {
    introduction: Rect,
    field: Rect,
    items: Rect,
    sample: Rect,
}

impl<L: List> Menu<L> {
    pub fn open(list: L, session: Option<&Session>) -> Box<dyn Overlay> {
        let mut menu = Self {
            list,
            picker: Picker::new(),
            title: String::new(),
            caption: "",
            is_waiting: false,
            table: session.map(|session| session.table.clone()),
        };
        menu.fill(session);
        Box::new(menu)
    }

    /// Makes the items from what is known by now.
    fn fill(&mut self, session: Option<&Session>) {
        let Some(listing) = self.list.listing(session) else { return };
        let held = self.picker.choice().filter(|_| self.picker.is_touched).cloned();
        self.title = listing.title;
        self.caption = listing.caption;
        self.is_waiting = listing.is_waiting;
        self.picker.items = listing.items;
        self.narrow();
        if let Some(choice) = held.or(listing.selected.filter(|_| self.picker.field.value().is_empty())) {
            self.picker.select(&choice);
        }
    }

    fn narrow(&mut self) {
        let text = self.picker.field.value();
        let formulas = self
            .schema_for_formulas()
            .map(|schema| formulas::items(text, schema, |column| self.list.of_formula(column)));
        self.picker.narrow(self.list.typed_item(text).into_iter().chain(formulas.unwrap_or_default()).collect());
    }

    fn schema_for_formulas(&self) -> Option<&Schema> {
        self.list.of_formula(0).and(self.table.as_ref()).map(|table| table.schema())
    }

    /// What stands in place of an empty list.
    fn why_empty(&self) -> Element {
        match self.schema_for_formulas().map(|schema| schema.find_or_derive(self.picker.field.value())) {
            Some(Err(ReadError::Expression(fault))) => {
                Element::Text(sentences::capitalised(&fault.to_string()), Ink::Doubt)
            }
            _ => Element::Text("nothing matches".into(), Ink::Faint),
        }
    }

    fn accept(&self, workspace: &mut Workspace) -> Next {
        self.picker.choice().map_or(Next::Stay, |choice| self.list.choose(choice.clone(), workspace))
    }

    fn parts(&self, area: Rect) -> Parts {
        let text = text_area(area);
        let introduction =
            self.list.introduction().filter(|_| text.height > 10).map_or(0, |introduction| introduction.lines);
        let [introduction, field, rest] = text.layout(&Layout::vertical([Length(introduction), Length(1), Fill(1)]));
        if L::LOOK != Look::PageWithSample {
            return Parts { introduction, field, items: rest, sample: Rect::ZERO };
        }
        let lines = (text.height / 3).max(3).min(self.picker.items.len() as u16);
        let [items, sample] = rest.layout(&Layout::vertical([Length(lines), Fill(1)]).spacing(1));
        Parts { introduction, field, items, sample }
    }
}

impl<L: List> Overlay for Menu<L> {
    fn placement(&self) -> Placement {
        match L::LOOK {
            Look::Dialog => Placement::Dialog { items: self.picker.items.len() },
            Look::Previewing => Placement::OverData,
            Look::Page | Look::PageWithSample => Placement::WholeBody,
        }
    }

    fn reach(&self) -> Reach {
        Reach::Typing
    }

    fn press(&mut self, key: &str, context: &mut Context) -> Option<Next> {
        Some(match KEYS.action(key)? {
            Key::Accept => self.accept(context.workspace),
            Key::Go(motion) => {
                self.go(motion, context);
                Next::Stay
            }
            Key::Complete => {
                match self.picker.typed_label().filter(|&label| label != self.picker.field.value()) {
                    Some(label) => {
                        self.picker.field = Input::new(label.to_owned());
                        self.narrow();
                    }
                    None => self.picker.step(1),
                }
                Next::Stay
            }
        })
    }

    /// Until the list is in order, Enter takes only an item that the user has picked out.
    fn is_ready_for(&self, key: &str, session: Option<&Session>) -> Option<bool> {
        if session.is_none() {
            return Some(!self.is_waiting);
        }
        let picker = &self.picker;
        let is_picked_out = picker.choice().is_some() && (picker.is_touched || !picker.field.value().is_empty());
        (KEYS.action(key)? == Key::Accept).then_some(!self.is_waiting || is_picked_out)
    }

    fn go(&mut self, motion: Motion, context: &mut Context) {
        if let Some(steps) = motion.lines(context.areas.table_rows()) {
            self.picker.step(steps);
        }
    }

    fn back(&mut self, context: &mut Context) -> Next {
        self.list.back(context.workspace)
    }

    /// The first click previews an item, and the second takes it.
    fn point(&mut self, pointer: Pointer, context: &mut Context) -> Next {
        let (Pointer::Click(at), Some(area)) = (pointer, context.areas.overlay) else { return Next::Stay };
        match self.picker.steps_to(at, self.parts(area).items) {
            Some(0) => return self.accept(context.workspace),
            Some(steps) => self.picker.step(steps),
            None => {}
        }
        Next::Stay
    }

    fn edit(&mut self, requests: &[InputRequest]) {
        if typing::edit(&mut self.picker.field, requests) {
            self.narrow();
        }
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> Option<Next> {
        self.list.paste(text, context)
    }

    fn job(&self, workspace: &Workspace) -> Option<Job> {
        self.list.job(self.picker.choice(), workspace)
    }

    fn hear(&mut self, news: OverlayNews, context: &mut Context) -> Next {
        self.list.hear(news);
        if self.is_waiting {
            self.fill(context.workspace.session.as_ref());
        }
        Next::Stay
    }

    fn previewed(&self, spec: &Spec) -> Option<Spec> {
        self.list.previewed(self.picker.choice()?, spec)
    }

    fn view_options(&self, own: ViewOptions) -> ViewOptions {
        ViewOptions { zoom: own.zoom.filter(|_| L::LOOK != Look::Previewing), ..own }
    }

    fn draw(&self, surface: &mut Surface, _: Option<&Session>, area: Rect) {
        let charset = surface.charset();
        let parts = self.parts(area);
        let room = usize::from(parts.items.width);
        let border = Border {
            captions: Vec::from_iter((!self.caption.is_empty()).then(|| Line::new(self.caption, Ink::Faint))),
            hints: Vec::from_iter(self.picker.position(parts.items)),
            ..Border::focused(&self.title)
        };
        surface.clear(area);
        surface.border(area, &border);
        if let Some(introduction) = self.list.introduction() {
            surface.lines(parts.introduction, &lay_out(&[introduction.words], room, charset));
        }
        let prompt = if self.schema_for_formulas().is_some() { "type a name, or a formula" } else { "type to narrow" };
        surface.field(parts.field, "›", &self.picker.field, prompt);
        let details =
            if self.placement() == Placement::WholeBody { Details::BesideLabels } else { Details::AtRightEdge };
        surface.lines(parts.items, &self.picker.lines(parts.items, details, charset));
        match self.picker.choice() {
            Some(choice) => surface.lines(parts.sample, &self.list.sample(choice, room, charset)),
            None if self.is_waiting => {}
            None => {
                surface.lines(indented(parts.items), &lay_out(&[self.why_empty()], room.saturating_sub(2), charset))
            }
        }
    }

    fn footer(&self, workspace: &Workspace) -> Footer {
        Footer {
            hints: [vec![hint("↑↓", "choose")], KEYS.hints(&[Key::Accept])].concat(),
            ways_out: if workspace.session.is_some() {
                &[Action::Back]
            } else {
                &[Action::Program(ProgramAction::Quit)]
            },
        }
    }
}

//! A list to choose from, which typing narrows.

mod items;
mod reading;

use std::path::PathBuf;

use super::jobs::{Export, Product};
use super::keys::Action;
use super::session::Session;
use crate::analysis::order::Sorting;
use crate::analysis::{Spec, StdErrors, Transform, Weights};
use crate::data::{Origin, ReadError, ReadOptions, fold};
use crate::stats::Shape;

pub type Preview = (ReadOptions, Result<Vec<Vec<String>>, ReadError>);

pub enum MenuKind {
    /// With this folder's files, once they are known.
    Start(Option<Vec<PathBuf>>),
    /// How to read the file: in answer to a refusal, or because the user asked.
    Reading {
        refusal: Option<ReadError>,
        options: ReadOptions,
        preview: Option<Box<Preview>>,
    },
    X,
    Y,
    Transforms,
    Model,
    Weights,
    Group,
    Label,
    Sort,
    Actions,
    Export,
    Copy,
    Replace(Box<Export>),
    /// On the way out, where the command that reopens the analysis is too long to paste.
    Leave,
}

impl MenuKind {
    /// Whether the panes show the item under the cursor as if it had been taken.
    pub fn previews(&self) -> bool {
        matches!(self, Self::X | Self::Y | Self::Transforms | Self::Model | Self::Weights | Self::Group | Self::Label)
    }

    pub fn fills_screen(&self) -> bool {
        matches!(self, Self::Start(_) | Self::Reading { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clipping {
    Sentence,
    Command,
    Table,
    Row,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Open(Origin),
    Read(ReadOptions),
    X(usize),
    Y(usize),
    Transforms(Transform, Transform),
    Shape(Shape),
    Weights(Weights),
    Errors(StdErrors),
    Group(Option<usize>),
    Label(usize),
    Sort(Option<Sorting>),
    Action(Action),
    Row(usize),
    Export(Product),
    Copy(Clipping),
    Replace(bool),
    Quit,
}

impl Choice {
    /// The spec that it leads to, if it changes the spec.
    pub fn spec(&self, spec: &Spec) -> Option<Spec> {
        Some(match *self {
            // Taking the other axis's column swaps the two.
            Self::X(x) => spec.with_columns(x, if x == spec.model.y { spec.model.x } else { spec.model.y }),
            Self::Y(y) => spec.with_columns(if y == spec.model.x { spec.model.y } else { spec.model.x }, y),
            Self::Transforms(x, y) => spec.changed(|next| (next.model.x_transform, next.model.y_transform) = (x, y)),
            Self::Shape(shape) => spec.with_shape(shape),
            Self::Weights(weights) => spec.changed(|next| next.model.weights = weights),
            Self::Errors(kind) => spec.changed(|next| next.model.std_errors = kind),
            Self::Group(group) => spec.changed(|next| next.model.group = group),
            Self::Label(label) => spec.changed(|next| next.rows.label = Some(label)),
            _ => return None,
        })
    }
}

pub struct Item {
    pub label: String,
    pub detail: String,
    pub choice: Choice,
}

pub struct Menu {
    pub kind: MenuKind,
    pub title: String,
    /// What the details are, or what the list is waiting for.
    pub caption: String,
    pub all: Vec<Item>,
    /// Places in `all`, best match first.
    pub shown: Vec<usize>,
    pub selected: usize,
    pub field: tui_input::Input,
    /// The list is not yet in its final order.
    pub waiting: bool,
    /// The user has moved the cursor, so a reordering must keep it on its item.
    pub touched: bool,
}

impl Menu {
    pub fn new(kind: MenuKind, session: Option<&Session>) -> Box<Self> {
        let (title, caption, all, shown, field) = Default::default();
        let mut menu =
            Box::new(Self { kind, title, caption, all, shown, selected: 0, field, waiting: false, touched: false });
        menu.refill(session);
        menu
    }

    /// Makes the items again, now that more is known.
    pub fn refill(&mut self, session: Option<&Session>) {
        let held = self.choice().filter(|_| self.touched).cloned();
        let listing = items::listing(&self.kind, session);
        (self.title, self.caption, self.all, self.waiting) =
            (listing.title, listing.caption, listing.items, listing.waiting);
        self.narrow();
        let wanted = held.or(listing.selected.filter(|_| self.field.value().is_empty()));
        self.selected =
            self.shown.iter().position(|&place| Some(&self.all[place].choice) == wanted.as_ref()).unwrap_or(0);
    }

    /// Keeps the items that hold every typed word: exact matches first, then those that start with the text.
    pub fn narrow(&mut self) {
        let typed = fold(self.field.value());
        if matches!(self.kind, MenuKind::Actions) {
            self.all.retain(|item| !matches!(item.choice, Choice::Row(_)));
            let row = typed.parse::<usize>().ok().and_then(|row| row.checked_sub(1));
            self.all.extend(row.map(|row| Item {
                label: typed.clone(),
                detail: "go to this row".into(),
                choice: Choice::Row(row),
            }));
        }
        let rank = |(place, item): (usize, &Item)| {
            let label = fold(&item.label);
            let closeness = (label != typed && !typed.is_empty(), !label.starts_with(&typed));
            typed.split_whitespace().all(|word| label.contains(word)).then_some((closeness, place))
        };
        let mut matches: Vec<_> = self.all.iter().enumerate().filter_map(rank).collect();
        matches.sort_unstable();
        (self.shown, self.selected) = (matches.into_iter().map(|found| found.1).collect(), 0);
    }

    pub fn choice(&self) -> Option<&Choice> {
        Some(&self.all[*self.shown.get(self.selected)?].choice)
    }

    pub fn step(&mut self, steps: isize) {
        (self.selected, self.touched) =
            (self.selected.saturating_add_signed(steps).min(self.shown.len().saturating_sub(1)), true);
    }

    /// The first item that shows in so many lines.
    pub fn top(&self, lines: usize) -> usize {
        self.selected.saturating_sub(lines * 2 / 3).min(self.shown.len().saturating_sub(lines))
    }
}

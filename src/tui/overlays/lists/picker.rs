//! Items with a cursor among them, and a text field that narrows them.

use ratatui::layout::{Position, Rect};
use tui_input::Input;

use crate::data::fold;
use crate::present::text::{pad_right, width};
use crate::present::{Charset, Ink, Line};
use crate::tui::surface::scrolled_by;

pub struct Item<C> {
    pub label: String,
    pub detail: String,
    pub choice: C,
}

pub fn item<C>(label: impl Into<String>, detail: impl Into<String>, choice: C) -> Item<C> {
    Item { label: label.into(), detail: detail.into(), choice }
}

/// From the best to the worst.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Whole,
    Start,
    EveryWord,
}

impl Match {
    /// Both are folded.
    fn of(label: &str, typed: &str) -> Option<Self> {
        if label == typed && !typed.is_empty() {
            Some(Self::Whole)
        } else if label.starts_with(typed) {
            Some(Self::Start)
        } else {
            typed.split_whitespace().all(|word| label.contains(word)).then_some(Self::EveryWord)
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Details {
    BesideLabels,
    AtRightEdge,
}

pub struct Picker<C> {
    pub items: Vec<Item<C>>,
    /// Items that the typed text itself stands for.
    typed_items: Vec<Item<C>>,
    /// Places in `items`, best match first.
    matches: Vec<usize>,
    selected: usize,
    pub field: Input,
    /// The user has moved the cursor, so a reordering must keep it on its item.
    pub is_touched: bool,
}

impl<C: PartialEq> Picker<C> {
    pub fn new() -> Self {
        Self {
            items: Vec::new(),
            typed_items: Vec::new(),
            matches: Vec::new(),
            selected: 0,
            field: Input::default(),
            is_touched: false,
        }
    }

    pub fn narrow(&mut self, typed_items: Vec<Item<C>>) {
        let typed = fold(self.field.value());
        let ranked = |(place, item): (usize, &Item<C>)| Some((Match::of(&fold(&item.label), &typed)?, place));
        let mut matches: Vec<(Match, usize)> = self.items.iter().enumerate().filter_map(ranked).collect();
        matches.sort_unstable();
        self.matches = matches.into_iter().map(|(_, place)| place).collect();
        self.typed_items = typed_items;
        self.selected = 0;
    }

    fn shown(&self) -> impl Iterator<Item = &Item<C>> {
        self.typed_items.iter().chain(self.matches.iter().map(|&place| &self.items[place]))
    }

    pub fn count(&self) -> usize {
        self.typed_items.len() + self.matches.len()
    }

    /// The label under the cursor, if it was made from the typed text.
    pub fn typed_label(&self) -> Option<&str> {
        self.typed_items.get(self.selected).map(|item| item.label.as_str())
    }

    pub fn choice(&self) -> Option<&C> {
        self.shown().nth(self.selected).map(|item| &item.choice)
    }

    pub fn select(&mut self, choice: &C) {
        let place = self.shown().position(|item| item.choice == *choice);
        self.selected = place.unwrap_or(0);
    }

    pub fn step(&mut self, steps: isize) {
        self.selected = scrolled_by(self.selected, steps, self.count().saturating_sub(1));
        self.is_touched = true;
    }

    /// The first item that shows in an area.
    fn top(&self, area: Rect) -> usize {
        let lines = usize::from(area.height);
        self.selected.saturating_sub(lines * 2 / 3).min(self.count().saturating_sub(lines))
    }

    /// How many steps lead from the cursor to the item under the pointer.
    pub fn steps_to(&self, at: Position, area: Rect) -> Option<isize> {
        let place = area.contains(at).then(|| self.top(area) + usize::from(at.y - area.y))?;
        (place < self.count()).then_some(place as isize - self.selected as isize)
    }

    /// Where the cursor is, if there are more items below the area.
    pub fn position(&self, area: Rect) -> Option<Line> {
        let has_more = self.top(area) + usize::from(area.height) < self.count();
        has_more.then(|| Line::new(format!("{} of {}", self.selected + 1, self.count()), Ink::Faint))
    }

    pub fn lines(&self, area: Rect, details: Details, charset: Charset) -> Vec<Line> {
        let room = usize::from(area.width);
        let visible: Vec<_> = self.shown().enumerate().skip(self.top(area)).take(area.height.into()).collect();
        let longest = visible.iter().map(|(_, item)| width(&charset.clean(&item.label))).max().unwrap_or(0);
        let most_label_room = if details == Details::BesideLabels { longest + 1 } else { room };
        let line = |(place, item): (usize, &Item<C>)| {
            let detail = charset.shorten(&item.detail, room.saturating_sub(longest + 3).max(room / 2));
            let label_room = room.saturating_sub(width(&detail) + 2).min(most_label_room);
            let label = pad_right(&charset.shorten(&item.label, label_room), label_room);
            let detail = pad_right(&detail, room.saturating_sub(label_room + 2));
            if place == self.selected {
                Line::new(format!("▸{label} {detail}"), Ink::Selected)
            } else {
                Line::new(format!(" {label} "), Ink::Plain).with(detail, Ink::Faint)
            }
        };
        visible.into_iter().map(line).collect()
    }
}

//! The table as the Data pane shows it: where it is scrolled to, its order, its text and what was searched for.

use crate::analysis::order::Sorting;
use crate::tui::jobs::{Records, Searched, Sorted};
use crate::tui::keys::Way;

/// A row's *place* is where it stands in the sorted table. Both count from 0.
#[derive(Default)]
pub struct Sheet {
    /// The first place and the first column that show.
    pub top: usize,
    pub left: usize,
    pub records: Records,
    /// Why the file's text can no longer be read.
    pub lost: Option<String>,
    pub sorting: Option<Sorting>,
    pub sorted: Option<Sorted>,
    pub search: Option<String>,
    pub searched: Option<Searched>,
}

impl Sheet {
    pub fn row_at(&self, place: usize) -> usize {
        self.sorted.as_ref().map_or(place, |sorted| sorted.order.row_at(place))
    }

    pub fn place_of(&self, row: usize) -> usize {
        self.sorted.as_ref().map_or(row, |sorted| sorted.order.place_of(row))
    }

    /// The old order stays up until the new one is ready.
    pub fn sort_by(&mut self, sorting: Option<Sorting>) {
        self.sorting = sorting;
        if sorting.is_none() {
            self.sorted = None;
        }
    }

    pub fn search_for(&mut self, text: Option<String>) {
        self.search = text;
        self.searched = None;
    }

    pub fn is_match(&self, place: usize) -> bool {
        self.searched.as_ref().is_some_and(|searched| searched.places.contains(place))
    }

    /// The next match beyond a place, going round at the end of so many rows.
    pub fn next_match(&self, place: usize, way: Way, rows: usize) -> Option<usize> {
        let places = &self.searched.as_ref()?.places;
        match way {
            Way::Forward => places.after(place).next().or_else(|| places.iter().next()),
            Way::Backward => places.before(place).next().or_else(|| places.before(rows).next()),
        }
    }
}

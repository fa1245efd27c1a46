//! A column of numbers, in pages that are cheap to share while the column still grows.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::cancel::Cancel;
use super::page::{BLOCK, PAGE, Page};
use super::span::Span;

/// One number for each row of a table. Cloning copies no numbers.
#[derive(Clone, Default)]
pub struct Series {
    pages: Arc<[Arc<Page>]>,
    length: usize,
}

impl Series {
    /// Fills pages in parallel; `fill` gets the rows of one page and the zeroed page.
    pub fn build(length: usize, fill: impl Fn(Range<usize>, &mut [f64]) + Sync) -> Self {
        let cancel = Cancel::current();
        let page = |index: usize| {
            cancel.check();
            let rows = index * PAGE..length.min((index + 1) * PAGE);
            Arc::new(Page::filled(rows.len(), |values| fill(rows, values)))
        };
        let pages: Vec<_> = (0..length.div_ceil(PAGE)).into_par_iter().map(page).collect();
        Self { pages: pages.into(), length }
    }

    pub fn map(&self, change: impl Fn(f64) -> f64 + Sync) -> Self {
        Self::build(self.length, |rows, page| {
            for (slot, &value) in page.iter_mut().zip(self.slice(rows)) {
                *slot = change(value);
            }
        })
    }

    /// Each value combined with that of the same row in another column.
    pub fn zip_with(&self, other: &Self, combine: impl Fn(f64, f64) -> f64 + Sync) -> Self {
        Self::build(self.length, |rows, page| {
            for ((slot, &own), &theirs) in page.iter_mut().zip(self.slice(rows.clone())).zip(other.slice(rows)) {
                *slot = combine(own, theirs);
            }
        })
    }

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn get(&self, row: usize) -> f64 {
        self.pages[row / PAGE].values()[row % PAGE]
    }

    /// From the least value to the greatest. NaNs are passed over.
    pub fn span(&self) -> Span {
        self.pages.iter().flat_map(|page| page.spans()).copied().fold(Span::EMPTY, Span::join)
    }

    /// The same for the block that holds a row.
    pub fn span_of_block(&self, row: usize) -> Span {
        self.pages[row / PAGE].spans()[row % PAGE / BLOCK]
    }

    /// For each page, a bit for each NaN, up to the last word that has one.
    pub(super) fn gaps(&self) -> impl Iterator<Item = &[u64]> {
        self.pages.iter().map(|page| page.gaps())
    }

    /// All the values, a page at a time.
    pub fn pages(&self) -> impl Iterator<Item = &[f64]> {
        (0..self.length).step_by(PAGE).map(|start| self.slice(start..self.length.min(start + PAGE)))
    }

    /// The values of some rows, which must lie in one page.
    pub fn slice(&self, rows: Range<usize>) -> &[f64] {
        &self.pages[rows.start / PAGE].values()[rows.start % PAGE..][..rows.len()]
    }
}

impl From<&[f64]> for Series {
    fn from(values: &[f64]) -> Self {
        let mut builder = SeriesBuilder::default();
        builder.extend(values);
        builder.snapshot()
    }
}

/// A column that still grows. Its copies and snapshots share its pages, until it has to write to one.
#[derive(Clone)]
pub struct SeriesBuilder {
    full: Vec<Arc<Page>>,
    open: Arc<Page>,
    /// How many values the open page holds.
    filled: usize,
}

impl Default for SeriesBuilder {
    fn default() -> Self {
        Self { full: Vec::new(), open: Arc::new(Page::with_room(0)), filled: 0 }
    }
}

impl From<&Series> for SeriesBuilder {
    fn from(start: &Series) -> Self {
        let (full, rest) = start.pages.split_at(start.length / PAGE);
        Self {
            full: full.to_vec(),
            open: rest.first().cloned().unwrap_or(Self::default().open),
            filled: start.length % PAGE,
        }
    }
}

impl SeriesBuilder {
    pub fn extend(&mut self, mut values: &[f64]) {
        while !values.is_empty() {
            let (now, later) = values.split_at(values.len().min(PAGE - self.filled));
            Arc::make_mut(&mut self.open).write(self.filled, now);
            self.filled += now.len();
            if self.filled == PAGE {
                self.full.push(std::mem::replace(&mut self.open, Arc::new(Page::with_room(PAGE))));
                self.filled = 0;
            }
            values = later;
        }
    }

    /// The values so far.
    pub fn snapshot(&self) -> Series {
        let pages = self.full.iter().chain([&self.open]).cloned().collect();
        Series { pages, length: self.full.len() * PAGE + self.filled }
    }
}

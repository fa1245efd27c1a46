//! A column of numbers, in pages that are cheap to share while the column still grows.

use std::ops::{Deref, DerefMut, Range};
use std::sync::Arc;

use memmap2::MmapMut;
use rayon::prelude::*;

use super::cancel::Cancel;
use super::memory::{self, Purpose};

/// 2 MiB of doubles: one huge page, which takes one page fault where small pages would take 512.
pub const PAGE: usize = 1 << 18;

enum Page {
    Heap(Vec<f64>),
    Mapped(MmapMut),
}

impl Page {
    fn zeroed(length: usize) -> Self {
        if length < PAGE {
            return Self::Heap(memory::collect(std::iter::repeat_n(0.0, length), Purpose::Column));
        }
        let map = memory::mapped(PAGE * size_of::<f64>(), Purpose::Column);
        #[cfg(target_os = "linux")]
        super::huge_pages::back(&map);
        Self::Mapped(map)
    }
}

impl Clone for Page {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Page {
    type Target = [f64];
    fn deref(&self) -> &[f64] {
        match self {
            Self::Heap(values) => values,
            Self::Mapped(map) => bytemuck::cast_slice(map),
        }
    }
}

impl DerefMut for Page {
    fn deref_mut(&mut self) -> &mut [f64] {
        match self {
            Self::Heap(values) => values,
            Self::Mapped(map) => bytemuck::cast_slice_mut(map),
        }
    }
}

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
            let mut page = Page::zeroed(rows.len());
            fill(rows, &mut page);
            Arc::new(page)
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

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn get(&self, row: usize) -> f64 {
        self.pages[row / PAGE][row % PAGE]
    }

    /// All the values, a page at a time.
    pub fn pages(&self) -> impl Iterator<Item = &[f64]> {
        (0..self.length).step_by(PAGE).map(|start| self.slice(start..self.length.min(start + PAGE)))
    }

    /// The values of some rows, which must lie in one page.
    pub fn slice(&self, rows: Range<usize>) -> &[f64] {
        &self.pages[rows.start / PAGE][rows.start % PAGE..][..rows.len()]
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
        Self { full: Vec::new(), open: Arc::new(Page::Heap(Vec::new())), filled: 0 }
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
            match Arc::make_mut(&mut self.open) {
                // The first page grows as needed, so that a thousand short columns stay small.
                Page::Heap(page) if page.len() == self.filled => {
                    memory::reserve(page, now.len(), Purpose::Column);
                    page.extend_from_slice(now);
                }
                page => page[self.filled..][..now.len()].copy_from_slice(now),
            }
            self.filled += now.len();
            if self.filled == PAGE {
                self.full.push(std::mem::replace(&mut self.open, Arc::new(Page::zeroed(PAGE))));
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

//! One page of a column's numbers, with the span of each block of them and the places of the gaps.

use std::ops::{Deref, DerefMut, Range};

use fearless_simd::{Level, dispatch, prelude::*};
use memmap2::MmapMut;

use super::lanes::{LANES, load};
use super::memory::{self, Purpose};
use super::span::Span;

/// 2 MiB of doubles: one huge page, which takes one page fault where small pages would take 512.
pub const PAGE: usize = 1 << 18;
/// Rows handled at once: their working arrays stay in the processor's cache.
pub const BLOCK: usize = 1024;

/// Rows in a word of bits.
pub(super) const WORD: usize = 64;

enum Memory {
    Heap(Vec<f64>),
    Mapped(MmapMut),
}

impl Memory {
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

impl Clone for Memory {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Memory {
    type Target = [f64];
    fn deref(&self) -> &[f64] {
        match self {
            Self::Heap(values) => values,
            Self::Mapped(map) => bytemuck::cast_slice(map),
        }
    }
}

impl DerefMut for Memory {
    fn deref_mut(&mut self) -> &mut [f64] {
        match self {
            Self::Heap(values) => values,
            Self::Mapped(map) => bytemuck::cast_slice_mut(map),
        }
    }
}

/// Its spans and gaps are found while the values are still in the cache, which spares a fit a pass for each.
#[derive(Clone)]
pub(super) struct Page {
    values: Memory,
    spans: Vec<Span>,
    /// A bit for each NaN, up to the last word that has one.
    gaps: Vec<u64>,
}

impl Page {
    /// With room for so many values, to which [`Page::write`] can add.
    pub fn with_room(length: usize) -> Self {
        Self { values: Memory::zeroed(length), spans: Vec::new(), gaps: Vec::new() }
    }

    /// `fill` gets so many zeros.
    pub fn filled(length: usize, fill: impl FnOnce(&mut [f64])) -> Self {
        let mut page = Self::with_room(length);
        fill(&mut page.values);
        page.measure(0..length);
        page
    }

    /// Adds values after the `written` ones that it has.
    pub fn write(&mut self, written: usize, more: &[f64]) {
        let places = written..written + more.len();
        match &mut self.values {
            // The first page grows as needed, so that a thousand short columns stay small.
            Memory::Heap(values) if values.len() == written => {
                memory::reserve(values, more.len(), Purpose::Column);
                values.extend_from_slice(more);
            }
            values => values[places.clone()].copy_from_slice(more),
        }
        self.measure(places);
    }

    /// Takes in the places that have just been written.
    fn measure(&mut self, places: Range<usize>) {
        self.spans.resize(places.end.div_ceil(BLOCK), Span::EMPTY);
        for (block, span) in self.spans.iter_mut().enumerate().skip(places.start / BLOCK) {
            let new = places.start.max(block * BLOCK)..places.end.min((block + 1) * BLOCK);
            *span = span.join(Span::of(&self.values[new]));
        }
        dispatch!(Level::new(), simd => self.find_gaps(simd, places));
    }

    #[inline(always)]
    fn find_gaps<S: Simd>(&mut self, simd: S, places: Range<usize>) {
        let first_word = places.start / WORD;
        for (index, values) in (first_word..).zip(self.values[first_word * WORD..places.end].chunks(WORD)) {
            let mut word = 0;
            for start in (0..WORD).step_by(LANES) {
                let lanes = load(simd, values.get(start..).unwrap_or_default(), 0.0);
                // Only NaN is unequal to itself.
                word |= (!lanes.simd_eq(lanes)).to_bitmask() << start;
            }
            if word != 0 {
                self.gaps.resize(index, 0);
                self.gaps.push(word);
            }
        }
    }

    pub fn gaps(&self) -> &[u64] {
        &self.gaps
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// One for each block that has been written to.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }
}

//! A set of rows, one bit each.

use std::ops::Range;

use fearless_simd::{Level, dispatch, mask32x16, mask64x8, prelude::*, u32x16};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::lanes::{LANES, load};
use super::memory::{self, Purpose};
use super::page::{PAGE, WORD};
use super::series::Series;

/// Words that one task fills. Their rows never straddle a page of a [`Series`].
const TASK_WORDS: usize = 1024;

/// Row r is bit r % 64 of word r / 64. Bits past `length` are always 0.
#[derive(Clone, Debug, Default)]
pub struct Mask {
    /// Words of zeros at the end may be left out, since most sets of left-out rows are empty.
    words: Vec<u64>,
    length: usize,
}

impl PartialEq for Mask {
    fn eq(&self, other: &Self) -> bool {
        let stored = self.words.len().max(other.words.len());
        self.length == other.length && (0..stored).all(|index| self.word(index) == other.word(index))
    }
}

/// Up to 64 answers as a word, with the first in the lowest bit.
#[inline(always)]
fn pack(answers: impl Iterator<Item = bool>) -> u64 {
    answers.enumerate().fold(0, |word, (bit, answer)| word | u64::from(answer) << bit)
}

/// Copies those of up to 64 values whose bits are set, and gives their number. It may write a vector past them.
#[inline(always)]
fn copy_picked<S: Simd>(simd: S, bits: u64, values: &[f64], into: &mut [f64]) -> usize {
    let mut copied = 0;
    for start in (0..WORD).step_by(LANES) {
        let picks = u64::from((bits >> start) as u8);
        let lanes = load(simd, values.get(start..).unwrap_or_default(), 0.0);
        lanes.compress(mask64x8::from_bitmask(simd, picks)).store_slice(&mut into[copied..][..LANES]);
        copied += picks.count_ones() as usize;
    }
    copied
}

impl Mask {
    pub fn none(length: usize) -> Self {
        Self { words: Vec::new(), length }
    }

    pub fn all(length: usize) -> Self {
        memory::require(length / 8, Purpose::RowList);
        let mut words = vec![u64::MAX; length / WORD];
        if !length.is_multiple_of(WORD) {
            words.push((1 << (length % WORD)) - 1);
        }
        Self { words, length }
    }

    fn word(&self, index: usize) -> u64 {
        self.words.get(index).copied().unwrap_or(0)
    }

    /// Stores the words of the rows before `end`, so that they can be written.
    fn store_until(&mut self, end: usize) {
        let lacking = end.min(self.length).div_ceil(WORD).saturating_sub(self.words.len());
        memory::reserve(&mut self.words, lacking, Purpose::RowList);
        self.words.resize(self.words.len() + lacking, 0);
    }

    /// The rows whose value passes a test.
    pub fn matching(series: &Series, test: impl Fn(f64) -> bool + Sync) -> Self {
        let mut mask = Self::none(series.len());
        mask.store_until(series.len());
        mask.words.par_chunks_mut(TASK_WORDS).enumerate().for_each(|(task, words)| {
            let start = task * TASK_WORDS * WORD;
            let values = series.slice(start..series.len().min(start + TASK_WORDS * WORD));
            // Compiled for each kind of processor, so that a word takes a few vector comparisons.
            dispatch!(Level::new(), _ => {
                for (word, values) in words.iter_mut().zip(values.chunks(WORD)) {
                    *word = pack(values.iter().map(|&value| test(value)));
                }
            });
        });
        mask
    }

    /// The rows whose value is NaN. It takes no pass over the values.
    pub fn of_gaps(series: &Series) -> Self {
        let mut mask = Self::none(series.len());
        for (page, words) in series.gaps().enumerate().filter(|(_, words)| !words.is_empty()) {
            mask.store_until(page * PAGE + words.len() * WORD);
            mask.words[page * PAGE / WORD..].copy_from_slice(words);
        }
        mask
    }

    /// How many rows it is of, members or not.
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn contains(&self, row: usize) -> bool {
        self.word(row / WORD) >> (row % WORD) & 1 == 1
    }

    /// Rows past the end are ignored.
    pub fn set(&mut self, row: usize, member: bool) {
        if row < self.length {
            self.store_until(row + 1);
            let word = &mut self.words[row / WORD];
            *word = *word & !(1 << (row % WORD)) | u64::from(member) << (row % WORD);
        }
    }

    /// Adds those of some consecutive rows that pass.
    pub fn fill(&mut self, first_row: usize, passes: &[bool]) {
        self.store_until(first_row + passes.len());
        let to_next_word = first_row.next_multiple_of(WORD) - first_row;
        let (ragged, whole) = passes.split_at(passes.len().min(to_next_word));
        for (row, &passes) in (first_row..).zip(ragged) {
            self.set(row, passes);
        }
        for (word, passes) in self.words.iter_mut().skip(first_row.div_ceil(WORD)).zip(whole.chunks(WORD)) {
            *word |= pack(passes.iter().copied());
        }
    }

    pub fn count(&self) -> usize {
        dispatch!(Level::new(), _ => self.words.iter().map(|word| word.count_ones() as usize).sum())
    }

    /// A seeded sample of about `most` members, one from each run of so many, or all of them if they are no more.
    pub fn thinned(&self, most: usize) -> Self {
        let run = self.count().div_ceil(most);
        if run <= 1 {
            return self.clone();
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut thinned = Self::none(self.length);
        for row in self.at_places((0..).step_by(run).map(|start| start + random.random_range(0..run))) {
            thinned.set(row, true);
        }
        thinned
    }

    /// The members at some rising places among the members, as far as there are any. Whole words are passed over.
    pub fn at_places(&self, places: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut places = places.peekable();
        let mut rows = Vec::new();
        let mut passed = 0;
        for (index, word) in self.words.iter().enumerate() {
            let members = word.count_ones() as usize;
            while let Some(place) = places.next_if(|&place| place < passed + members) {
                rows.extend(self.members_of_word(index).nth(place - passed));
            }
            passed += members;
        }
        rows
    }

    pub fn and(mut self, other: &Self) -> Self {
        self.words.truncate(other.words.len());
        self.combine(other, |mine, theirs| mine & theirs)
    }

    pub fn or(mut self, other: &Self) -> Self {
        self.store_until(other.words.len() * WORD);
        self.combine(other, |mine, theirs| mine | theirs)
    }

    pub fn minus(self, other: &Self) -> Self {
        self.combine(other, |mine, theirs| mine & !theirs)
    }

    fn combine(mut self, other: &Self, rule: impl Fn(u64, u64) -> u64) -> Self {
        for (mine, &theirs) in self.words.iter_mut().zip(&other.words) {
            *mine = rule(*mine, theirs);
        }
        self
    }

    /// Whether every one of these rows is a member. They must start at a multiple of 64.
    pub fn covers(&self, rows: Range<usize>) -> bool {
        let mut whole = rows.start / WORD..rows.end / WORD;
        whole.all(|index| self.word(index) == u64::MAX)
            && (rows.end / WORD * WORD..rows.end).all(|row| self.contains(row))
    }

    fn members_of_word(&self, index: usize) -> impl Iterator<Item = usize> {
        let mut word = self.word(index);
        (0..word.count_ones()).map(move |_| {
            let bit = word.trailing_zeros() as usize;
            // This clears the lowest bit that is set.
            word &= word - 1;
            index * WORD + bit
        })
    }

    /// The members among whole words of rows: from a multiple of 64, to another or to the end.
    pub fn members(&self, rows: Range<usize>) -> impl Iterator<Item = usize> {
        (rows.start / WORD..rows.end.div_ceil(WORD).min(self.words.len())).flat_map(|index| self.members_of_word(index))
    }

    /// Adds those members to a list, sixteen at a time.
    pub fn push_members(&self, rows: Range<usize>, list: &mut Vec<u32>) {
        const AT_ONCE: usize = 16;
        dispatch!(Level::new(), simd => {
            for first in rows.step_by(AT_ONCE) {
                let picks = (self.word(first / WORD) >> (first % WORD)) as u16;
                let length = list.len() + picks.count_ones() as usize;
                let rows = u32x16::from_fn(simd, |lane| lane as u32) + first as u32;
                list.extend_from_slice(rows.compress(mask32x16::from_bitmask(simd, picks.into())).as_array());
                list.truncate(length);
            }
        });
    }

    /// Adds to a list the values of the members among whole words of rows, which must lie in one page.
    pub fn push_values(&self, series: &Series, rows: Range<usize>, list: &mut Vec<f64>) {
        let first_word = rows.start / WORD;
        let values = series.slice(rows);
        let mut length = list.len();
        dispatch!(Level::new(), simd => {
            let words = (first_word..).map(|index| self.word(index)).zip(values.chunks(WORD));
            let members: u32 = words.clone().map(|(word, _)| word.count_ones()).sum();
            list.resize(length + members as usize + LANES, 0.0);
            for (word, values) in words.filter(|&(word, _)| word != 0) {
                length += copy_picked(simd, word, values, &mut list[length..]);
            }
        });
        list.truncate(length);
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.members(0..self.length)
    }

    /// The members after a row, nearest first.
    pub fn after(&self, row: usize) -> impl Iterator<Item = usize> {
        self.members(row / WORD * WORD..self.length).skip_while(move |&later| later <= row)
    }

    /// The members before a row, nearest first.
    pub fn before(&self, row: usize) -> impl Iterator<Item = usize> {
        let words = (0..row.div_ceil(WORD)).rev().filter(|&index| self.word(index) != 0);
        let rows = words.flat_map(|index| (index * WORD..(index + 1) * WORD).rev());
        rows.filter(move |&earlier| earlier < row && self.contains(earlier))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gaps_of_a_column_are_its_nans_however_it_was_written() {
        let is_gap = |row: usize| row % 1000 < 9 || row == PAGE + 70;
        let values: Vec<f64> = (0..PAGE + 71).map(|row| if is_gap(row) { f64::NAN } else { 1.0 }).collect();
        let mut builder = crate::base::SeriesBuilder::default();
        values.chunks(13).for_each(|piece| builder.extend(piece));
        assert!(Mask::of_gaps(&builder.snapshot()).iter().eq((0..values.len()).filter(|&row| is_gap(row))));
    }

    #[test]
    fn a_mask_that_stores_few_words_combines_as_a_whole_one_does() {
        let of = |rows: &[usize]| {
            let mut mask = Mask::none(300);
            rows.iter().for_each(|&row| mask.set(row, true));
            mask
        };
        assert_eq!(of(&[3]).or(&of(&[299])), of(&[3, 299]));
        assert_eq!(Mask::all(300).and(&of(&[3])), of(&[3]));
        assert_eq!(of(&[3, 299]).minus(&of(&[299])), of(&[3]));
        assert_eq!(Mask::all(300).minus(&of(&[3])).count(), 299);
        assert!(of(&[3]).before(299).eq([3]) && of(&[3]).after(200).next().is_none() && !of(&[3]).covers(64..128));
    }
}

//! Lists of rows, such as `8,14,20-22`.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::base::Mask;
use crate::base::memory::{self, Purpose};

/// Rows counted from 0, as sorted runs that do not touch. As text they count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RowSet(Vec<Range<usize>>);

impl RowSet {
    pub fn of_runs(runs: impl IntoIterator<Item = Range<usize>>) -> Self {
        let mut merged: Vec<Range<usize>> = Vec::new();
        let add = |merged: &mut Vec<Range<usize>>, run: Range<usize>| match merged.last_mut() {
            Some(last) if last.start <= run.start && run.start <= last.end => last.end = last.end.max(run.end),
            _ => {
                memory::reserve(merged, 1, Purpose::RowList);
                merged.push(run);
            }
        };
        // Merging as they come keeps a long run of single rows small before it is sorted.
        runs.into_iter().filter(|run| !run.is_empty()).for_each(|run| add(&mut merged, run));
        merged.sort_unstable_by_key(|run| run.start);
        std::mem::take(&mut merged).into_iter().for_each(|run| add(&mut merged, run));
        Self(merged)
    }

    pub fn of(rows: impl IntoIterator<Item = usize>) -> Self {
        Self::of_runs(rows.into_iter().map(|row| row..row + 1))
    }

    pub fn runs(&self) -> &[Range<usize>] {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().cloned().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(ExactSizeIterator::len).sum()
    }

    /// One past the last row.
    pub fn end(&self) -> usize {
        self.0.last().map_or(0, |run| run.end)
    }

    pub fn contains(&self, row: usize) -> bool {
        self.0.get(self.0.partition_point(|run| run.end <= row)).is_some_and(|run| run.contains(&row))
    }

    pub fn union(&self, other: &Self) -> Self {
        Self::of_runs(self.0.iter().chain(&other.0).cloned())
    }

    /// Adds rows that all come after these.
    pub fn append(&mut self, later: Self) {
        let mut runs = later.0.into_iter().peekable();
        if let Some(last) = self.0.last_mut() {
            last.end = runs.next_if(|run| run.start == last.end).map_or(last.end, |run| run.end);
        }
        memory::reserve(&mut self.0, runs.len(), Purpose::RowList);
        self.0.extend(runs);
    }

    /// The rows below `end` that are not in this set.
    pub fn complement(&self, end: usize) -> Self {
        let starts = [0].into_iter().chain(self.0.iter().map(|run| run.end));
        let ends = self.0.iter().map(|run| run.start.min(end)).chain([end]);
        Self::of_runs(starts.zip(ends).map(|(start, end)| start..end))
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.complement(self.end()).union(other).complement(self.end())
    }

    pub fn mask(&self, length: usize) -> Mask {
        let mut mask = Mask::none(length);
        self.iter().take_while(|&row| row < length).for_each(|row| mask.set(row, true));
        mask
    }
}

impl FromStr for RowSet {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let run = |part: &str| {
            let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
            let (first, last) = (first.trim().parse::<usize>().ok()?, last.trim().parse::<usize>().ok()?);
            (1..=last).contains(&first).then(|| first - 1..last)
        };
        let refuse =
            |part: &str| format!("\"{}\" is not a row or a range; rows count from 1, as in 8,14,20-22", part.trim());
        text.split(',')
            .map(|part| run(part).ok_or_else(|| refuse(part)))
            .collect::<Result<Vec<_>, _>>()
            .map(Self::of_runs)
    }
}

impl fmt::Display for RowSet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, run) in self.0.iter().enumerate() {
            write!(out, "{}{}", if index > 0 { "," } else { "" }, run.start + 1)?;
            if run.len() > 1 {
                write!(out, "-{}", run.end)?;
            }
        }
        Ok(())
    }
}

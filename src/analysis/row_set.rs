//! Lists of rows, such as `8,14,20-22`.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::base::Mask;
use crate::base::memory::{self, Purpose};

/// Rows counted from 0. As text they count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RowSet {
    /// Sorted, and no two touch.
    runs: Vec<Range<usize>>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("\"{text}\" is not a row or a range; rows count from 1, as in 8,14,20-22")]
pub struct BadRows {
    text: String,
}

/// Joins each run to the one before it, where it starts inside that one or at its end.
fn joined(runs: impl IntoIterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let mut joined: Vec<Range<usize>> = Vec::new();
    for run in runs.into_iter().filter(|run| !run.is_empty()) {
        match joined.last_mut() {
            Some(last) if last.start <= run.start && run.start <= last.end => last.end = last.end.max(run.end),
            _ => {
                memory::reserve(&mut joined, 1, Purpose::RowList);
                joined.push(run);
            }
        }
    }
    joined
}

impl RowSet {
    pub fn of_runs(runs: impl IntoIterator<Item = Range<usize>>) -> Self {
        // Joining them as they come keeps a long run of single rows small before it is sorted.
        let mut runs = joined(runs);
        runs.sort_unstable_by_key(|run| run.start);
        Self { runs: joined(runs) }
    }

    pub fn of(rows: impl IntoIterator<Item = usize>) -> Self {
        Self::of_runs(rows.into_iter().map(|row| row..row + 1))
    }

    pub fn runs(&self) -> &[Range<usize>] {
        &self.runs
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.runs.iter().cloned().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn count(&self) -> usize {
        self.runs.iter().map(ExactSizeIterator::len).sum()
    }

    /// One past the last row.
    pub fn end(&self) -> usize {
        self.runs.last().map_or(0, |run| run.end)
    }

    pub fn contains(&self, row: usize) -> bool {
        let first_not_before = self.runs.partition_point(|run| run.end <= row);
        self.runs.get(first_not_before).is_some_and(|run| run.contains(&row))
    }

    pub fn union(&self, other: &Self) -> Self {
        Self::of_runs(self.runs.iter().chain(&other.runs).cloned())
    }

    /// Adds rows that all come after these.
    pub fn append(&mut self, later: Self) {
        let mut runs = later.runs.into_iter().peekable();
        if let Some(last) = self.runs.last_mut()
            && let Some(touching) = runs.next_if(|run| run.start == last.end)
        {
            last.end = touching.end;
        }
        memory::reserve(&mut self.runs, runs.len(), Purpose::RowList);
        self.runs.extend(runs);
    }

    /// The rows below `end` that are not in this set.
    pub fn complement(&self, end: usize) -> Self {
        let starts = [0].into_iter().chain(self.runs.iter().map(|run| run.end));
        let ends = self.runs.iter().map(|run| run.start.min(end)).chain([end]);
        Self::of_runs(starts.zip(ends).map(|(start, end)| start..end))
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.complement(self.end()).union(other).complement(self.end())
    }

    pub fn mask(&self, length: usize) -> Mask {
        let mut mask = Mask::none(length);
        for row in self.iter().take_while(|&row| row < length) {
            mask.set(row, true);
        }
        mask
    }
}

/// `8` or `20-22`.
fn parse_run(text: &str) -> Option<Range<usize>> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let first: usize = first.trim().parse().ok()?;
    let last: usize = last.trim().parse().ok()?;
    (1..=last).contains(&first).then(|| first - 1..last)
}

impl FromStr for RowSet {
    type Err = BadRows;

    fn from_str(text: &str) -> Result<Self, BadRows> {
        let runs = text.split(',').map(|part| parse_run(part).ok_or_else(|| BadRows { text: part.trim().to_owned() }));
        Ok(Self::of_runs(runs.collect::<Result<Vec<_>, _>>()?))
    }
}

impl fmt::Display for RowSet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, run) in self.runs.iter().enumerate() {
            write!(out, "{}{}", if index > 0 { "," } else { "" }, run.start + 1)?;
            if run.len() > 1 {
                write!(out, "-{}", run.end)?;
            }
        }
        Ok(())
    }
}

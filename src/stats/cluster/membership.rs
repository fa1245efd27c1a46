//! The rows of each cluster.

use crate::base::memory::{self, Purpose};
use crate::stats::Sample;
use crate::stats::adjust::Factor;

/// The used rows, level by level, and in file order within each.
pub struct Membership {
    pub rows: Vec<usize>,
    /// Where each level's rows start, and then where the last ones end.
    starts: Vec<usize>,
}

impl Membership {
    /// A counting sort.
    pub fn of(sample: &Sample, clusters: &Factor) -> Self {
        let levels = clusters.levels;
        let zeros = |length: usize| memory::collect(std::iter::repeat_n(0, length), Purpose::RowList);
        let level_of = |row: usize| clusters.codes.get(row) as usize;
        let mut starts = zeros(levels + 1);
        for row in sample.used.iter() {
            starts[level_of(row)] += 1;
        }
        for level in 0..levels {
            starts[level + 1] += starts[level];
        }
        // Each level is filled from its end, which brings its mark back to its start.
        let mut rows = zeros(starts[levels]);
        for row in sample.used.before(sample.x.len()) {
            let start = &mut starts[level_of(row)];
            *start -= 1;
            rows[*start] = row;
        }
        Self { rows, starts }
    }

    pub fn rows_of(&self, level: usize) -> &[usize] {
        &self.rows[self.starts[level]..self.starts[level + 1]]
    }
}

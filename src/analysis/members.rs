//! The used rows of every group, in one list.

use crate::base::Mask;
use crate::base::memory::{self, Purpose};
use crate::data::Categories;

pub struct Members {
    /// Group by group, and within a group in file order.
    rows: Vec<u32>,
    /// Where the rows of each code end.
    ends: Vec<u32>,
}

impl Members {
    /// A counting sort.
    pub fn new(categories: &Categories, used: &Mask) -> Self {
        let mut next = vec![0u32; categories.names.len()];
        for code in used.iter().filter_map(|row| categories.code(row)) {
            next[code] += 1;
        }
        let mut total = 0;
        for place in &mut next {
            total += std::mem::replace(place, total);
        }
        let mut rows = memory::collect(std::iter::repeat_n(0, total as usize), Purpose::RowList);
        for row in used.iter() {
            if let Some(code) = categories.code(row) {
                rows[next[code] as usize] = row as u32;
                next[code] += 1;
            }
        }
        Self { rows, ends: next }
    }

    pub fn of(&self, code: usize) -> &[u32] {
        let start = code.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.rows[start as usize..self.ends[code] as usize]
    }
}

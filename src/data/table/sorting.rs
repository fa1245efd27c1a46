//! Sorts rows by a column's text without holding the text.
//!
//! Only eight bytes of each cell are held at a time: each reading of the source refines the ties that the last left.

use rayon::prelude::*;

use crate::base::memory::{self, Purpose};
use crate::data::cells::text::fold;
use crate::data::error::ReadError;
use crate::data::sources::reader::ColumnCells;
use crate::data::table::Table;

const SLICE_BYTES: usize = 8;
/// Cells that are alike up to the slice that starts here stay in the order of their rows.
const LAST_SLICE_START: usize = 256;

/// What a row is sorted by, packed into one number so that comparing is quick. From the top, it has the rank so far
/// in 32 bits, a slice of the text in 64, and the row in 32.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    bits: u128,
}

impl Key {
    /// With no slice yet.
    fn new(rank: usize, row: u32) -> Self {
        Self { bits: (rank as u128) << 96 | u128::from(row) }
    }

    fn set_slice(&mut self, slice: u64) {
        self.bits |= u128::from(slice) << 32;
    }

    fn row(self) -> u32 {
        self.bits as u32
    }

    fn ties_with(self, other: Self) -> bool {
        self.bits >> 32 == other.bits >> 32
    }

    /// Whether the text fills its slice, and so may go on.
    fn may_have_more(self) -> bool {
        (self.bits >> 32) as u8 != 0
    }
}

impl Table {
    /// The rows in the order of a column's text, ignoring case.
    pub fn text_order(&self, column: usize) -> Result<Vec<u32>, ReadError> {
        let mut keys = memory::collect((0..self.rows()).map(|row| Key::new(0, row as u32)), Purpose::Sorting);
        let mut start = 0;
        loop {
            self.read_slices(column, start, &mut keys)?;
            keys.par_sort_unstable();
            let has_open_ties = rank(&mut keys);
            if !has_open_ties || start >= LAST_SLICE_START {
                return Ok(memory::collect(keys.into_iter().map(Key::row), Purpose::Sorting));
            }
            keys.par_sort_unstable_by_key(|key| key.row());
            start += SLICE_BYTES;
        }
    }

    /// Gives each key, in the order of the rows, the slice of its cell from byte `start` on.
    fn read_slices(&self, column: usize, start: usize, keys: &mut [Key]) -> Result<(), ReadError> {
        let of_block = |first_row: usize, cells: ColumnCells| {
            let slices: Vec<u64> = (0..cells.rows()).map(|row| slice(&fold(&cells.text(row)), start)).collect();
            (first_row, slices)
        };
        self.scan_column(column, 0, of_block, |(first_row, slices)| {
            for (key, slice) in keys[first_row..].iter_mut().zip(slices) {
                key.set_slice(slice);
            }
            Ok(())
        })
    }
}

/// Eight bytes of some text as a number that sorts as they do, with zeros past its end.
fn slice(text: &str, start: usize) -> u64 {
    let mut bytes = [0; SLICE_BYTES];
    for (slot, byte) in bytes.iter_mut().zip(text.bytes().skip(start)) {
        *slot = byte;
    }
    u64::from_be_bytes(bytes)
}

/// Turns the slices of sorted keys into ranks, and tells whether more text could still break a tie.
fn rank(keys: &mut [Key]) -> bool {
    let mut has_open_ties = false;
    for (rank, tied) in keys.chunk_by_mut(|one, next| one.ties_with(*next)).enumerate() {
        has_open_ties |= tied.len() > 1 && tied[0].may_have_more();
        for key in tied {
            *key = Key::new(rank, key.row());
        }
    }
    has_open_ties
}

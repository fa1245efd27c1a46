//! Gives each cell of a column the code of its value, on all threads at once.
//!
//! With thousands of values, a block repeats few of its own, so the threads share what earlier blocks have taught.

use std::ops::Range;
use std::sync::{PoisonError, RwLock};

use foldhash::HashMap;

use crate::data::split::grid::Grid;

/// The bytes of the number that a short cell is packed into. One of them holds the cell's length.
const PACKED: usize = size_of::<u128>();

/// No packed cell is 0, since its length is not.
const NOT_PACKED: u128 = 0;
/// No code is negative. That of a missing value is NaN.
const UNKNOWN: f64 = -1.0;

/// The codes of cells, by their bytes as they are written.
#[derive(Default)]
struct Known {
    /// Most names are short, and comparing numbers follows no pointer.
    short: HashMap<u128, f64>,
    long: HashMap<Box<[u8]>, f64>,
}

#[derive(Default)]
pub struct Coder {
    known: RwLock<Known>,
}

/// A cell that the coder did not know.
struct NewValue {
    packed: Option<u128>,
    bytes: Box<[u8]>,
    text: String,
}

/// A row that holds one of the block's new values.
struct Waiting {
    row: usize,
    value: usize,
}

/// The codes of one block, some of which are still to be given.
pub struct BlockCodes {
    codes: Vec<f64>,
    new_values: Vec<NewValue>,
    waiting: Vec<Waiting>,
}

/// A short cell as one number, from a single load of the bytes that end with it.
#[inline(always)]
fn packed(text: &[u8], cell: &Range<usize>) -> Option<u128> {
    let length = cell.len();
    let window = text[..cell.end].last_chunk::<PACKED>().filter(|_| (1..PACKED).contains(&length))?;
    let own_bytes = u128::from_le_bytes(*window) >> (8 * (PACKED - length));
    Some(own_bytes << 8 | length as u128)
}

impl Coder {
    pub fn code(&self, grid: &Grid, column: usize) -> BlockCodes {
        let known = self.known.read().unwrap_or_else(PoisonError::into_inner);
        // In a short loop of their own, many lookups can wait for memory at once.
        let keys: Vec<u128> =
            grid.cells_from(0, column).map(|cell| packed(grid.text, &cell).unwrap_or(NOT_PACKED)).collect();
        let codes = keys.iter().map(|key| known.short.get(key).copied().unwrap_or(UNKNOWN)).collect();

        let mut block = BlockCodes { codes, new_values: Vec::new(), waiting: Vec::new() };
        let mut place_of_new = HashMap::default();
        for (row, code) in block.codes.iter_mut().enumerate().filter(|(_, code)| **code == UNKNOWN) {
            let bytes = grid.bytes(row, column);
            if let Some(&of_long_cell) = known.long.get(bytes) {
                *code = of_long_cell;
                continue;
            }
            let value = *place_of_new.entry(bytes).or_insert(block.new_values.len());
            if value == block.new_values.len() {
                let packed = Some(keys[row]).filter(|&key| key != NOT_PACKED);
                block.new_values.push(NewValue {
                    packed,
                    bytes: bytes.into(),
                    text: grid.text(row, column).into_owned(),
                });
            }
            block.waiting.push(Waiting { row, value });
        }
        block
    }

    /// All the codes of a block. Those of its new values come from `code_of`, and are remembered.
    pub fn complete(&self, mut block: BlockCodes, mut code_of: impl FnMut(&str) -> f64) -> Vec<f64> {
        if block.new_values.is_empty() {
            return block.codes;
        }
        let new_codes: Vec<f64> = block.new_values.iter().map(|value| code_of(&value.text)).collect();
        for Waiting { row, value } in block.waiting {
            block.codes[row] = new_codes[value];
        }
        let mut known = self.known.write().unwrap_or_else(PoisonError::into_inner);
        for (value, code) in block.new_values.into_iter().zip(new_codes) {
            match value.packed {
                Some(packed) => known.short.insert(packed, code),
                None => known.long.insert(value.bytes, code),
            };
        }
        block.codes
    }
}

//! Which block of the source holds which rows.

use crate::data::error::ReadError;
use crate::data::limits::MAX_ROWS;

/// A block that holds at least one row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Block {
    /// What the source knows it by.
    pub number: usize,
    pub first_row: usize,
}

/// The blocks of a table. It has an entry for each block and not for each row, so it stays small.
#[derive(Clone, Default)]
pub struct Index {
    blocks: Vec<Block>,
    /// Blocks with no rows count here too.
    next_number: usize,
    rows: usize,
}

impl Index {
    /// Notes the source's next block.
    pub fn add_block(&mut self, rows: usize) -> Result<(), ReadError> {
        if rows > 0 {
            self.blocks.push(Block { number: self.next_number, first_row: self.rows });
        }
        self.next_number += 1;
        self.rows += rows;
        if self.rows > MAX_ROWS { Err(ReadError::TooManyRows) } else { Ok(()) }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn next_number(&self) -> usize {
        self.next_number
    }

    /// From a row on, which starts a block or lies past the end.
    pub fn blocks_from(&self, row: usize) -> &[Block] {
        &self.blocks[self.blocks.partition_point(|block| block.first_row < row)..]
    }

    /// The block of a row, which must be in the table.
    pub fn block_of(&self, row: usize) -> Block {
        self.blocks[self.blocks.partition_point(|block| block.first_row <= row) - 1]
    }
}

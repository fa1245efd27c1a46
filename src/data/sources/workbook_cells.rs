//! The cells of one sheet, whatever kind of workbook held them.

use std::ops::Range;

use crate::base::memory::{self, Purpose};
use crate::data::cells::content::Content;
use crate::data::cells::typed::Typed;
use crate::data::error::WorkbookFault;
use crate::data::limits::MAX_SHEET_TEXT;
use crate::data::sources::workbook_cell::WorkbookCell;

/// A cell of a sheet. Rows and columns count from 0.
#[derive(Clone)]
pub struct PlacedCell {
    pub row: u32,
    pub column: u32,
    pub value: Option<Typed>,
    /// Where its text lies in that of all the cells.
    text: Range<u32>,
}

impl PlacedCell {
    pub fn text_length(&self) -> usize {
        self.text.len()
    }
}

/// The cells that hold something, in reading order. Empty ones take no room.
#[derive(Default)]
pub struct SheetCells {
    pub cells: Vec<PlacedCell>,
    /// The text of every cell, run together.
    text: Vec<u8>,
}

impl SheetCells {
    pub fn text_of(&self, cell: &PlacedCell) -> &str {
        // Each cell's text went in whole, as a string.
        str::from_utf8(&self.text[cell.text.start as usize..cell.text.end as usize]).unwrap_or_default()
    }

    pub fn push(&mut self, row: u32, column: u32, cell: WorkbookCell) -> Result<(), WorkbookFault> {
        let start = self.text.len();
        let end = start + cell.text.len();
        if end > MAX_SHEET_TEXT {
            return Err(WorkbookFault::SheetTooLarge);
        }
        memory::reserve(&mut self.text, cell.text.len(), Purpose::Workbook);
        self.text.extend_from_slice(cell.text.as_bytes());
        memory::reserve(&mut self.cells, 1, Purpose::Workbook);
        self.cells.push(PlacedCell { row, column, value: cell.value, text: start as u32..end as u32 });
        Ok(())
    }

    pub fn sort(&mut self) {
        self.cells.sort_unstable_by_key(|cell| (cell.row, cell.column));
    }

    /// Whether two rows have two values each, as the least table does and a cover sheet does not.
    pub fn has_data(&self) -> bool {
        let rows = self.cells.chunk_by(|one, next| one.row == next.row);
        rows.filter(|row| self.values_among(row) >= 2).nth(1).is_some()
    }

    pub fn values_among(&self, cells: &[PlacedCell]) -> usize {
        cells.iter().filter(|cell| Content::of(self.text_of(cell), cell.value).is_value()).count()
    }
}

//! Opens a workbook (xlsx, xls or ods), chooses a sheet, and keeps the cells of it that hold something.

use std::io::{Cursor, Read};
use std::ops::Range;

use calamine::{Reader, SheetVisible, Sheets};

use crate::base::memory::{self, Purpose};
use crate::data::cells::content::Content;
use crate::data::cells::text::fold;
use crate::data::cells::typed::Typed;
use crate::data::error::{ReadError, WorkbookFault};
use crate::data::limits::{MAX_SHEET_TEXT, MAX_WORKBOOK};
use crate::data::sources::workbook_cell::WorkbookCell;
use crate::data::sources::workbook_sheet::read_cells;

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
    fn has_data(&self) -> bool {
        let rows = self.cells.chunk_by(|one, next| one.row == next.row);
        rows.filter(|row| self.values_among(row) >= 2).nth(1).is_some()
    }

    pub fn values_among(&self, cells: &[PlacedCell]) -> usize {
        cells.iter().filter(|cell| Content::of(self.text_of(cell), cell.value).is_value()).count()
    }
}

/// One sheet of a workbook. It has at least one cell.
pub struct ChosenSheet {
    pub name: String,
    pub cells: SheetCells,
    /// The names of all the workbook's sheets.
    pub all_names: Vec<String>,
}

/// The sheet that is wanted, or else the first visible one with data, or else the first with anything on it.
pub fn read_sheet(stream: impl Read, wanted: Option<&str>) -> Result<ChosenSheet, ReadError> {
    let mut bytes = Vec::new();
    if stream.take(MAX_WORKBOOK).read_to_end(&mut bytes)? as u64 == MAX_WORKBOOK {
        return Err(WorkbookFault::TooLarge.into());
    }
    let mut book =
        calamine::open_workbook_auto_from_rs(Cursor::new(&bytes[..])).map_err(|_| WorkbookFault::Unopenable)?;
    let all_names = book.sheet_names();
    let candidates = match wanted {
        Some(name) => vec![find_sheet(&all_names, name)?],
        None => visible_sheets(&book),
    };
    let mut without_data = None;
    for name in candidates {
        let cells = read_cells(&mut book, &name, &bytes)?;
        let sheet = ChosenSheet { name, cells, all_names: all_names.clone() };
        if sheet.cells.has_data() {
            return Ok(sheet);
        }
        if without_data.is_none() && !sheet.cells.cells.is_empty() {
            without_data = Some(sheet);
        }
    }
    without_data.ok_or(ReadError::Empty)
}

fn visible_sheets(book: &Sheets<Cursor<&[u8]>>) -> Vec<String> {
    let visible = book.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    visible.map(|sheet| sheet.name.clone()).collect()
}

/// The sheet that a user means: by name, then by name in any case, then by position from 1.
fn find_sheet(names: &[String], wanted: &str) -> Result<String, ReadError> {
    let found = (names.iter().find(|name| *name == wanted))
        .or_else(|| names.iter().find(|name| fold(name) == fold(wanted)))
        .or_else(|| names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?));
    found.cloned().ok_or_else(|| ReadError::NoSheet { name: wanted.to_owned(), sheets: names.to_vec() })
}

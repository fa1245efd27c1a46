//! A block of rows, in the one form in which every source gives them.

use std::borrow::Cow;
use std::ops::Range;

use crate::data::cells::batch::WINDOW;
use crate::data::cells::typed::Typed;

/// The cells of some rows. Each has its text, and perhaps a typed value too.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    /// Each cell is followed by one byte that is not its own, and the first starts at least a number's window in.
    pub(in crate::data) text: &'a [u8],
    /// The place of the byte before the first cell, and then of the byte after each.
    pub(super) ends: &'a [u32],
    /// One for each cell, or none at all where the source has only text.
    pub(super) typed: &'a [Option<Typed>],
    /// Cells in each row, which may include empty ones after the last column.
    pub(super) stride: usize,
    /// The last cell of each row is followed by two bytes.
    pub(super) crlf: bool,
    /// Some cells may still have their quotes.
    pub(super) quoted: bool,
}

impl<'a> Grid<'a> {
    pub fn rows(&self) -> usize {
        (self.ends.len() - 1) / self.stride
    }

    /// A cell's text, trimmed.
    pub fn text(&self, row: usize, column: usize) -> Cow<'a, str> {
        // The whole block has been checked as UTF-8, and cells end at ASCII bytes.
        let text = str::from_utf8(self.bytes(row, column)).unwrap_or_default().trim();
        if self.quoted && text.contains('"') { text.replace("\"\"", "\"").into() } else { text.into() }
    }

    /// A cell as it is written, inside any quotes.
    #[inline(always)]
    pub(in crate::data) fn bytes(&self, row: usize, column: usize) -> &'a [u8] {
        &self.text[self.place(row * self.stride + column, self.return_after(column))]
    }

    pub(in crate::data) fn has_types(&self) -> bool {
        !self.typed.is_empty()
    }

    /// A cell's value, if its source says what type it has.
    pub(in crate::data) fn typed(&self, row: usize, column: usize) -> Option<Typed> {
        *self.typed.get(row * self.stride + column)?
    }

    /// Where each cell of a column lies in `text`, from some row on.
    #[inline(always)]
    pub(in crate::data) fn cells_from(&self, first_row: usize, column: usize) -> impl Iterator<Item = Range<usize>> {
        // A copy can stay in registers for the whole loop.
        let grid = *self;
        let return_after = self.return_after(column);
        (first_row..self.rows()).map(move |row| grid.place(row * grid.stride + column, return_after))
    }

    /// 1 if a carriage return follows the cells of a column, and otherwise 0.
    #[inline(always)]
    fn return_after(&self, column: usize) -> u32 {
        u32::from(self.crlf && column + 1 == self.stride)
    }

    #[inline(always)]
    fn place(&self, cell: usize, return_after: u32) -> Range<usize> {
        let start = self.ends[cell] as usize + 1;
        let end = (self.ends[cell + 1] - return_after) as usize;
        let quotes = if self.quoted { usize::from(self.text[start] == b'"') } else { 0 };
        start + quotes..end - quotes
    }
}

/// Makes a grid cell by cell, in reading order. The cells of one grid are all pushed the same way.
#[derive(Default)]
pub struct GridBuilder {
    text: Vec<u8>,
    ends: Vec<u32>,
    typed: Vec<Option<Typed>>,
}

impl GridBuilder {
    /// Starts a grid, in the memory of the last.
    pub fn start(&mut self) {
        self.text.clear();
        self.text.resize(WINDOW, 0);
        self.ends.clear();
        self.ends.push(WINDOW as u32 - 1);
        self.typed.clear();
    }

    /// Adds a cell from a source that has only text.
    #[inline]
    pub fn push_text(&mut self, text: &[u8]) {
        self.text.extend_from_slice(text);
        self.ends.push(self.text.len() as u32);
        self.text.push(b'\n');
    }

    /// Adds a cell from a source that has types. Its text is what the user sees, searches and groups by.
    pub fn push_typed(&mut self, text: &str, value: Option<Typed>) {
        self.push_text(text.as_bytes());
        self.typed.push(value);
    }

    /// The cells so far, in rows of `width`.
    pub fn grid(&self, width: usize) -> Grid<'_> {
        Grid { text: &self.text, ends: &self.ends, typed: &self.typed, stride: width, crlf: false, quoted: false }
    }
}

/// The memory that a grid borrows. Each thread has one, and uses it again for each block.
#[derive(Default)]
pub struct Scratch {
    /// A chunk of text as it was read.
    pub(super) raw: Vec<u8>,
    /// Where the scanner found the cells of `raw` to end.
    pub(super) ends: Vec<u32>,
    pub builder: GridBuilder,
}

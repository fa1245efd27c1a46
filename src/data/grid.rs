//! The cells of some rows, as either way of splitting leaves them.

use std::borrow::Cow;

/// Each cell is followed by one byte that is not its own, and the first starts at least a number's window in.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    pub(super) text: &'a [u8],
    /// The place of the byte before the first cell, and then of the byte after each.
    pub(super) marks: &'a [u32],
    /// Cells in each row, which may include empty ones after the last column.
    pub(super) stride: usize,
    /// The last cell of each row is followed by two bytes.
    pub(super) crlf: bool,
    /// Some cells may still wear their quotes.
    pub(super) quoted: bool,
}

impl<'a> Grid<'a> {
    pub fn rows(&self) -> usize {
        (self.marks.len() - 1) / self.stride
    }

    /// The start and end in `text` of each cell of a column, inside any quotes.
    #[inline(always)]
    pub(super) fn column(&self, column: usize) -> impl Iterator<Item = (usize, usize)> {
        self.column_from(column, 0)
    }

    #[inline(always)]
    pub(super) fn column_from(&self, column: usize, first_row: usize) -> impl Iterator<Item = (usize, usize)> {
        let (grid, trim) = (*self, self.trim(column));
        (first_row..self.rows()).map(move |row| {
            let index = row * grid.stride + column;
            grid.bounds(grid.marks[index], grid.marks[index + 1] - trim)
        })
    }

    #[inline(always)]
    fn trim(&self, column: usize) -> u32 {
        u32::from(self.crlf && column + 1 == self.stride)
    }

    #[inline(always)]
    fn bounds(&self, before: u32, end: u32) -> (usize, usize) {
        let (start, end) = (before as usize + 1, end as usize);
        let quotes = if self.quoted { usize::from(self.text[start] == b'"') } else { 0 };
        (start + quotes, end - quotes)
    }

    #[inline(always)]
    pub(super) fn bytes(&self, row: usize, column: usize) -> &'a [u8] {
        let index = row * self.stride + column;
        let (start, end) = self.bounds(self.marks[index], self.marks[index + 1] - self.trim(column));
        &self.text[start..end]
    }

    /// A cell's text, trimmed.
    pub fn text(&self, row: usize, column: usize) -> Cow<'a, str> {
        // The whole chunk has been checked as UTF-8, and cells end at ASCII bytes.
        let text = str::from_utf8(self.bytes(row, column)).unwrap_or_default().trim();
        if self.quoted && text.contains('"') { text.replace("\"\"", "\"").into() } else { text.into() }
    }
}

//! A cell that is merged down a column belongs to each of its rows, though only the first stores it.

use calamine::Dimensions;

use crate::base::memory::{self, Purpose};
use crate::data::sources::workbook_cells::{PlacedCell, SheetCells};

/// The first column of a merged area.
struct Merged {
    column: u32,
    top: u32,
    bottom: u32,
}

impl From<Dimensions> for Merged {
    fn from(Dimensions { start: (top, column), end: (bottom, _) }: Dimensions) -> Self {
        Self { column, top, bottom }
    }
}

fn rows(cells: &[PlacedCell]) -> impl Iterator<Item = &[PlacedCell]> {
    cells.chunk_by(|one, next| one.row == next.row)
}

fn cell_in(row: &[PlacedCell], column: u32) -> Option<&PlacedCell> {
    row.get(row.binary_search_by_key(&column, |cell| cell.column).ok()?)
}

/// Whether some row lacks a cell that the row above has, as it would under a merged one.
pub fn has_gap_below_cell(sheet: &SheetCells) -> bool {
    let mut pairs = rows(&sheet.cells).zip(rows(&sheet.cells).skip(1));
    pairs.any(|(above, below)| above.iter().any(|cell| cell_in(below, cell.column).is_none()))
}

/// Copies each merged cell to the rows that it spans, where they hold something else.
pub fn fill_down(sheet: &mut SheetCells, merged: Vec<Dimensions>) {
    let mut merged: Vec<Merged> = merged.into_iter().map(Merged::from).filter(|area| area.bottom > area.top).collect();
    merged.sort_unstable_by_key(|area| (area.column, area.top));
    // Only a damaged file has areas that overlap, and they would give one place two cells.
    merged.dedup_by(|next, kept| next.column == kept.column && next.top <= kept.bottom);
    let mut copies = Vec::new();
    for Merged { column, top, bottom } in merged {
        let start = sheet.cells.partition_point(|cell| cell.row < top);
        let end = sheet.cells.partition_point(|cell| cell.row <= bottom);
        let mut spanned = rows(&sheet.cells[start..end]);
        // A row with no values is a title or a header, whose words are not to be repeated.
        let first = spanned.next().filter(|row| row[0].row == top && sheet.values_among(row) > 0);
        let Some(cell) = first.and_then(|row| cell_in(row, column)) else { continue };
        for row in spanned.filter(|row| cell_in(row, column).is_none()) {
            let mut copy = cell.clone();
            copy.row = row[0].row;
            memory::reserve(&mut copies, 1, Purpose::Workbook);
            copies.push(copy);
        }
    }
    memory::reserve(&mut sheet.cells, copies.len(), Purpose::Workbook);
    sheet.cells.append(&mut copies);
    sheet.sort();
}

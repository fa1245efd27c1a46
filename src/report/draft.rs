//! Typed data as plain CSV.

use std::io::{self, Write};

use super::rows::write_cell;
use crate::data::Draft;

fn write_line(cells: impl Iterator<Item = impl AsRef<str>>, csv: &mut Vec<u8>) {
    for (column, cell) in cells.enumerate() {
        if column > 0 {
            csv.push(b',');
        }
        write_cell(cell.as_ref(), csv);
    }
    csv.push(b'\n');
}

pub fn write(draft: &Draft, mut out: impl Write) -> io::Result<()> {
    let mut csv = Vec::new();
    write_line((0..draft.width()).map(|column| draft.name(column)), &mut csv);
    for row in 0..draft.height() {
        // A reader would pass over an empty row, and the later ones would then have other numbers.
        let cell = |column: usize| if draft.is_blank_row(row) { "NA" } else { draft.cell(row, column) };
        write_line((0..draft.width()).map(cell), &mut csv);
    }
    out.write_all(&csv)
}

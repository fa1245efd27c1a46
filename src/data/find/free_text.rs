//! The last column of a spaced table may be free text, as the command is in the output of `ps`.

use crate::data::find::record::{Cell, Record};

/// Makes one cell of the free text in each row under a header, so that the rows have one length again.
pub fn join_free_text(records: &mut [Record]) {
    for index in 0..records.len() {
        let (header, below) = records[index..].split_at_mut(1);
        let width = header[0].len();
        if header[0].has_value() || header[0].is_comment {
            continue;
        }
        let count = below.iter().take_while(|row| row.has_pair() && !row.after_gap).count();
        let rows = &mut below[..count];
        // One field more in every row may be R's row names instead.
        if end_in_text(rows, width) && rows.iter().any(|row| row.len() != width + 1) {
            rows.iter_mut().filter(|row| row.len() > width).for_each(|row| row.join_from(width - 1));
        }
    }
}

/// Whether each row has its figures before the last of so many columns, and no figure in it.
fn end_in_text(rows: &[Record], width: usize) -> bool {
    rows.iter().all(|row| {
        let Some((last, before)) = row.cells.get(..width).and_then(<[Cell]>::split_last) else { return false };
        !last.content.is_value() && before.iter().filter(|cell| cell.content.is_value()).count() >= 2
    })
}

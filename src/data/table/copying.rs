//! Copies a small table into a draft, which can be changed.

use crate::data::cells::codes::MissingCodes;
use crate::data::draft::Draft;
use crate::data::error::ReadError;
use crate::data::limits::MAX_DRAFT_CELLS;
use crate::data::schema::Kind;
use crate::data::table::Table;
use crate::data::table::column::{CellState, Column};

/// A cell as plain CSV would have it. Whatever told its meaning in the file, such as a decimal comma, is then not needed.
fn make_plain(text: &mut String, column: &Column, row: usize) {
    let as_written: Option<f64> = text.parse().ok();
    match column.value(row) {
        Some(value) if as_written != Some(value) => *text = value.to_string(),
        None if as_written.is_some() && column.state(row) == CellState::Missing => text.clear(),
        _ => {}
    }
}

impl Table {
    pub fn fits_in_a_draft(&self) -> bool {
        self.rows() * self.schema().width() <= MAX_DRAFT_CELLS
    }

    pub fn to_draft(&self, missing: &MissingCodes) -> Result<Draft, ReadError> {
        if !self.fits_in_a_draft() {
            return Err(ReadError::TooLargeToEdit);
        }
        let schema = self.schema();
        let mut names = if schema.is_named { schema.names() } else { vec![String::new(); schema.width()] };
        let mut rows = self.records(&(0..self.rows()).collect::<Vec<_>>())?;
        let numbers: Vec<usize> =
            (0..schema.width()).filter(|&index| schema.columns[index].kind == Kind::Number).collect();
        self.each_column(&numbers, missing, |index, column| {
            rows.iter_mut().enumerate().for_each(|(row, cells)| make_plain(&mut cells[index], column, row));
            if let Some(unit) = &column.measure.symbol
                && schema.is_named
                && !names[index].contains(&format!("({unit})"))
            {
                names[index] += &format!(" ({unit})");
            }
        })?;
        let mut draft = Draft::new(names, rows);
        draft.copy_of = self.origin().path().map(Into::into);
        Ok(draft)
    }
}

//! The rows in the order of a column or of a diagnostic.

use rayon::prelude::*;

use super::results::Analysis;
use crate::base::Series;
use crate::base::memory::{self, Purpose};
use crate::data::{Kind, ReadError, Table};
use crate::stats::{Diagnostics, sort_key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SortKey {
    Column(usize),
    Fitted,
    Residual,
    Studentized,
    Leverage,
    CooksDistance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sorting {
    pub key: SortKey,
    pub descending: bool,
}

/// Which row is at each place of a sorted table, and the reverse.
pub struct Order {
    rows: Vec<u32>,
    places: Vec<u32>,
}

impl SortKey {
    /// Its figure among a row's diagnostics, if it is one of them and is defined.
    pub fn of(self, row: Diagnostics) -> Option<f64> {
        match self {
            Self::Fitted => Some(row.fitted),
            Self::Residual => Some(row.residual),
            Self::Studentized => row.studentized,
            Self::Leverage => Some(row.leverage),
            Self::CooksDistance => row.cooks_d,
            Self::Column(_) => None,
        }
    }
}

/// One diagnostic of each row, or NaN where it has none.
fn diagnostic_series(analysis: &Analysis, key: SortKey) -> Series {
    const BLOCK: usize = 1024;
    Series::build(analysis.table.rows(), |rows, page| {
        for (start, values) in rows.step_by(BLOCK).zip(page.chunks_mut(BLOCK)) {
            let block = analysis.diagnostics_of(start..start + values.len());
            for (value, diagnostics) in values.iter_mut().zip(block) {
                *value = diagnostics.and_then(|row| key.of(row)).unwrap_or(f64::NAN);
            }
        }
    })
}

fn by_text(table: &Table, column: usize, sorting: Sorting) -> Result<Vec<u32>, ReadError> {
    let mut rows = table.text_order(column)?;
    if sorting.descending {
        rows.reverse();
    }
    let blank = table.blank_rows(column)?;
    rows.retain(|&row| !blank.contains(row as usize));
    rows.extend(blank.iter().map(|row| row as u32));
    Ok(rows)
}

/// `values` may be of fewer rows than the table has by now.
fn by_value(rows: usize, values: Series, sorting: Sorting) -> Vec<u32> {
    let sign = if sorting.descending { -1.0 } else { 1.0 };
    // The value's order above the row's number, so that one sort of integers also keeps ties in the file's order.
    let keyed = |row: usize| {
        let value = if row < values.len() { values.get(row) } else { f64::NAN };
        let key = if value.is_finite() { sort_key(sign * value) } else { u64::MAX };
        u128::from(key) << 32 | row as u128
    };
    let mut keys: Vec<u128> = memory::with_capacity(rows, Purpose::Sorting);
    keys.par_extend((0..rows).into_par_iter().map(keyed));
    drop(values);
    keys.par_sort_unstable();
    memory::collect(keys.into_iter().map(|key| key as u32), Purpose::Sorting)
}

impl Order {
    /// Rows with no value come last either way. Without an analysis, no row has a diagnostic.
    pub fn new(table: &Table, analysis: Option<&Analysis>, sorting: Sorting) -> Result<Self, ReadError> {
        let missing = analysis.map(|analysis| analysis.spec.rows.missing.clone()).unwrap_or_default();
        let rows = match sorting.key {
            SortKey::Column(column) if table.schema().columns[column].kind == Kind::Text => {
                by_text(table, column, sorting)?
            }
            SortKey::Column(column) => match table.column_without(column, &missing) {
                Ok(parsed) => by_value(table.rows(), parsed.values.clone(), sorting),
                Err(error) if table.schema().formula(column).is_some() => return Err(error),
                Err(_) => by_text(table, column, sorting)?,
            },
            key => {
                let values = analysis.map(|analysis| diagnostic_series(analysis, key)).unwrap_or_default();
                by_value(table.rows(), values, sorting)
            }
        };
        let mut places = memory::collect(std::iter::repeat_n(0, rows.len()), Purpose::Sorting);
        for (place, &row) in rows.iter().enumerate() {
            places[row as usize] = place as u32;
        }
        Ok(Self { rows, places })
    }

    pub fn row_at(&self, place: usize) -> usize {
        self.rows.get(place).map_or(place, |&row| row as usize)
    }

    pub fn place_of(&self, row: usize) -> usize {
        self.places.get(row).map_or(row, |&place| place as usize)
    }
}

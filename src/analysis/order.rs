//! The rows in the order of a column or of a diagnostic.

use rayon::prelude::*;

use super::Analysis;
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

pub struct Order {
    rows: Vec<u32>,
    places: Vec<u32>,
}

fn text_order(table: &Table, column: usize, descending: bool) -> Result<Vec<u32>, ReadError> {
    let mut rows = table.text_order(column)?;
    if descending {
        rows.reverse();
    }
    let blank = table.blank_rows(column)?;
    rows.retain(|&row| !blank.contains(row as usize));
    rows.extend(blank.iter().map(|row| row as u32));
    Ok(rows)
}

/// One diagnostic of each row, or NaN where it has none.
fn diagnostic_series(analysis: &Analysis, key: SortKey) -> Series {
    const BLOCK: usize = 1024;
    let figure = |row: Diagnostics| match key {
        SortKey::Fitted => Some(row.fitted),
        SortKey::Residual => Some(row.residual),
        SortKey::Studentized => row.studentized,
        SortKey::Leverage => Some(row.leverage),
        SortKey::CooksDistance => row.cooks_d,
        SortKey::Column(_) => None,
    };
    Series::build(analysis.table.rows(), |rows, page| {
        for (start, values) in rows.step_by(BLOCK).zip(page.chunks_mut(BLOCK)) {
            let block = analysis.diagnostics_of(start..start + values.len());
            values.iter_mut().zip(block).for_each(|(value, row)| *value = row.and_then(figure).unwrap_or(f64::NAN));
        }
    })
}

impl Order {
    /// Rows with no value come last either way. Without an analysis, no row has a diagnostic.
    pub fn new(table: &Table, analysis: Option<&Analysis>, sorting: Sorting) -> Result<Self, ReadError> {
        let values = match (sorting.key, analysis) {
            (SortKey::Column(column), _) => {
                let numeric = table.schema().columns[column].kind != Kind::Text;
                let Some(parsed) = numeric.then(|| table.column(column).ok()).flatten() else {
                    return Ok(Self::of(text_order(table, column, sorting.descending)?));
                };
                parsed.values.clone()
            }
            (key, Some(analysis)) => diagnostic_series(analysis, key),
            (_, None) => Series::default(),
        };
        let key = |row: usize| match (row < values.len()).then(|| values.get(row)).filter(|value| value.is_finite()) {
            Some(value) => sort_key(if sorting.descending { -value } else { value }),
            None => u64::MAX,
        };
        let mut keyed: Vec<u128> = memory::with_capacity(table.rows(), Purpose::Sorting);
        keyed.par_extend((0..table.rows()).into_par_iter().map(|row| u128::from(key(row)) << 32 | row as u128));
        drop(values);
        keyed.par_sort_unstable();
        let rows = memory::collect(keyed.into_iter().map(|keyed| keyed as u32), Purpose::Sorting);
        Ok(Self::of(rows))
    }

    fn of(rows: Vec<u32>) -> Self {
        let mut places = memory::collect(std::iter::repeat_n(0, rows.len()), Purpose::Sorting);
        rows.iter().enumerate().for_each(|(place, &row)| places[row as usize] = place as u32);
        Self { rows, places }
    }

    pub fn row_at(&self, place: usize) -> usize {
        self.rows.get(place).map_or(place, |&row| row as usize)
    }

    pub fn place_of(&self, row: usize) -> usize {
        self.places.get(row).map_or(row, |&place| place as usize)
    }
}

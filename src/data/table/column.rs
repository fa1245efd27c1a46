//! A column of numbers or dates, with the state of each cell that has no value.

use std::sync::Arc;

use crate::base::{Mask, Series};
use crate::data::cells::codes::Code;
use crate::data::cells::date::{self, Compact};
use crate::data::cells::date_order::DateReadings;
use crate::data::cells::decimal::NumberReadings;
use crate::data::cells::kept::KeptCell;
use crate::data::cells::parser::CellFormat;
use crate::data::cells::quantity;
use crate::data::error::ReadError;
use crate::data::table::coded;
use crate::data::table::measure::Measure;

/// A column, or why it cannot be read as numbers.
pub type Parsed = Result<Arc<Column>, ReadError>;

/// What a column's values count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    #[default]
    Number,
    /// Days since 1970-01-01.
    Date,
    /// Days since midnight.
    Time,
    /// Seconds since 1970, or parts of one. Such a column is fitted as plain numbers, and only shown in this unit.
    Unix { per_second: u32 },
}

impl Unit {
    /// How many make a day, if it counts time.
    pub fn per_day(self) -> Option<f64> {
        match self {
            Self::Number => None,
            Self::Date | Self::Time => Some(1.0),
            Self::Unix { per_second } => Some(86_400.0 * f64::from(per_second)),
        }
    }
}

/// Whether a cell has a value, and if not then why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellState {
    Value,
    /// It is empty, or says that there is no value, as `NA` does.
    Missing,
    /// It holds something else, such as `4o` or `<LOD`.
    Unreadable,
    /// Its formula has no finite value there, as with the log of 0.
    Undefined,
}

/// A cell that could not be read.
#[derive(Clone, Copy)]
pub struct Example<'a> {
    /// From 0.
    pub row: usize,
    pub text: &'a str,
}

/// One column of a table, parsed.
#[derive(Clone)]
pub struct Column {
    /// Finite, or NaN wherever there is no value. [`Column::state`] tells why.
    pub values: Series,
    pub format: CellFormat,
    pub unit: Unit,
    /// The same, except for Unix times.
    pub shown_unit: Unit,
    /// The unit of its numbers, from its cells or from the header.
    pub measure: Measure,
    /// How many cells are missing.
    pub missing: usize,
    /// The numbers among those, which stand for a missing value.
    pub codes: Vec<Code>,
    /// How many cells are unreadable.
    pub unreadable: usize,
    /// The format decided the value of some cell.
    pub format_mattered: bool,
    /// `None` where no cell is unreadable, so that a clean column pays nothing for it.
    pub(super) unreadable_mask: Option<Mask>,
    /// `None` in the table's own columns.
    pub(super) undefined_mask: Option<Mask>,
    pub(super) first_unreadable: Vec<KeptCell>,
}

impl Column {
    pub fn state(&self, row: usize) -> CellState {
        if !self.values.get(row).is_nan() {
            CellState::Value
        } else if self.unreadable_mask.as_ref().is_some_and(|unreadable| unreadable.contains(row)) {
            CellState::Unreadable
        } else if self.undefined_mask.as_ref().is_some_and(|undefined| undefined.contains(row)) {
            CellState::Undefined
        } else {
            CellState::Missing
        }
    }

    /// The column with the cells that hold some codes taken for missing.
    pub(super) fn without(mut self, codes: Vec<Code>) -> Self {
        if !codes.is_empty() {
            self.values = coded::without(&self.values, &codes);
            self.missing += codes.iter().map(|code| code.cells).sum::<usize>();
            self.codes.extend(codes);
        }
        self
    }

    pub fn has_code(&self, value: f64) -> bool {
        self.codes.iter().any(|code| code.value == value)
    }

    pub fn value(&self, row: usize) -> Option<f64> {
        Some(self.values.get(row)).filter(|value| !value.is_nan())
    }

    pub fn missing_rows(&self) -> Mask {
        self.unreadable_mask.iter().chain(&self.undefined_mask).fold(Mask::of_gaps(&self.values), Mask::minus)
    }

    pub fn rows_without_value(&self) -> Mask {
        Mask::of_gaps(&self.values)
    }

    pub fn undefined_rows(&self) -> Option<&Mask> {
        self.undefined_mask.as_ref()
    }

    pub fn unreadable_rows(&self) -> Mask {
        self.unreadable_mask.iter().fold(Mask::none(self.values.len()), Mask::or)
    }

    /// The first few cells that could not be read.
    pub fn unreadable_examples(&self) -> impl Iterator<Item = Example<'_>> {
        self.first_unreadable.iter().map(|cell| Example { row: cell.row, text: &cell.text })
    }

    /// A number with a unit that the user has typed, in this column's own unit. `choose` settles its decimal mark.
    pub fn read_quantity(&self, text: &str, choose: impl Fn(NumberReadings) -> Option<f64>) -> Option<f64> {
        let quantity = quantity::read(text)?;
        self.measure.convert(choose(quantity.readings)?, quantity.symbol)
    }

    /// A date or a time that the user has typed, read as this column's own are.
    pub fn read_date(&self, text: &str) -> Option<f64> {
        let CellFormat::Date(order) = self.format else { return None };
        // With a point in it, a number is a count of days.
        let compact = if text.contains('.') { Compact::AreNumbers } else { Compact::AreDates };
        match date::read(text, compact)? {
            DateReadings::Clock(_) if self.unit != Unit::Time => None,
            // The order is known only if the file's own dates showed it.
            DateReadings::ByOrder(readings) if !self.format_mattered => {
                if readings.day_and_month_differ() {
                    None
                } else {
                    readings.dmy.or(readings.mdy)
                }
            }
            readings => readings.under(order),
        }
    }
}

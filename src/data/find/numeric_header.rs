//! Tells a header of numbers, such as years, from the first row of data.

use std::ops::Range;

use crate::data::cells::content::Content;
use crate::data::find::record::Record;

const YEARS: Range<f64> = 1800.0..2200.0;

/// A cell that holds a number.
struct Number {
    column: usize,
    /// NaN if it is not written as a program would write it.
    value: f64,
}

/// A record that has numbers, and might yet be the header.
pub struct NumericHeader<'a> {
    record: &'a Record,
    numbers: Vec<Number>,
    below: &'a [Record],
}

impl<'a> NumericHeader<'a> {
    /// Of the first of some records, if it has two numbers and others follow it.
    pub fn of_first(records: &'a [Record]) -> Option<Self> {
        let (record, below) = records.split_first()?;
        let numbers = numbers_in(record);
        (numbers.len() >= 2 && !below.is_empty()).then_some(Self { record, numbers, below })
    }

    /// Whether it is the header, where no row of names stands above it.
    pub fn is_header(&self) -> bool {
        self.is_years() || self.has_blank_corner() || self.is_column_positions()
    }

    /// Under other names, only a labelled run of years is part of the header.
    pub fn is_header_under_names(&self) -> bool {
        self.is_years() && counts_by_one(&self.numbers) && self.record.first().content == Content::Word
    }

    fn is_years(&self) -> bool {
        let all_are_years = self.numbers.iter().all(|number| YEARS.contains(&number.value));
        all_are_years && (self.counts_unlike_next() || !self.numbers.iter().any(|year| self.holds_years(year.column)))
    }

    /// Rising numbers over a column of labels, as in a table of one thing against another.
    fn has_blank_corner(&self) -> bool {
        self.record.first().is_blank()
            && self.numbers.is_sorted_by(|left, right| left.value < right.value)
            && self.below.iter().all(|record| !record.first().is_blank())
    }

    /// `0,1,2` over fractions, as pandas names columns that have no names.
    fn is_column_positions(&self) -> bool {
        self.counts_unlike_next()
            && self.numbers[0].value == 0.0
            && self.below.iter().flat_map(numbers_in).any(|number| number.value.fract() != 0.0)
    }

    /// Whether three or more of its numbers count by one, and those of the next record do not.
    fn counts_unlike_next(&self) -> bool {
        self.numbers.len() >= 3 && counts_by_one(&self.numbers) && !counts_by_one(&numbers_in(&self.below[0]))
    }

    /// Whether most of a column's cells below could be years too.
    fn holds_years(&self, column: usize) -> bool {
        let cells = self.below.iter().filter_map(|record| record.cells.get(column));
        let years = cells.filter(|cell| cell.text.parse().is_ok_and(|value: f64| YEARS.contains(&value))).count();
        2 * years > self.below.len()
    }
}

fn numbers_in(record: &Record) -> Vec<Number> {
    let mut numbers = Vec::new();
    for (column, cell) in record.cells.iter().enumerate() {
        if cell.content == Content::Number {
            numbers.push(Number { column, value: cell.text.parse().unwrap_or(f64::NAN) });
        }
    }
    numbers
}

/// Up or down.
fn counts_by_one(numbers: &[Number]) -> bool {
    numbers.windows(2).all(|pair| (pair[1].value - pair[0].value).abs() == 1.0)
}

//! Tells a header of numbers, such as years, from the first row of data.

use std::ops::Range;

use crate::base::Span;
use crate::data::cells::content::Content;
use crate::data::find::record::{Cell, Record};

const YEARS: Range<f64> = 1800.0..2200.0;
/// Fewer numbers than this are often in order by chance.
const LEAST_SCALE: usize = 3;
/// A number is far from a column if it lies so many times the column's range beyond it.
const FAR_SPANS: f64 = 10.0;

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
        self.is_years() || self.has_blank_corner() || self.is_column_positions() || self.is_scale()
    }

    /// Under other names, only a labelled run of years is part of the header.
    pub fn is_header_under_names(&self) -> bool {
        self.is_years() && counts_by_one(&self.numbers) && self.record.is_labelled()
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

    /// Wavelengths or doses: numbers in order, after a word that no row has there, or far from all the cells below.
    fn is_scale(&self) -> bool {
        let is_in_order = self.numbers.is_sorted_by(|left, right| left.value < right.value)
            || self.numbers.is_sorted_by(|left, right| left.value > right.value);
        let names_values = (0..self.record.len()).any(|column| self.names_values(column));
        let stands_apart = (self.record.is_labelled() || has_even_whole_steps(&self.numbers))
            && self.numbers.iter().all(|number| self.is_far_from_column(number));
        self.numbers.len() >= LEAST_SCALE && is_in_order && (names_values || stands_apart)
    }

    /// Whether it has a word in a column where all the records below have a value.
    fn names_values(&self, column: usize) -> bool {
        let mut below = self.column_below(column);
        self.record.cells[column].content == Content::Word
            && below.all(|cell| cell.content != Content::Word)
            && self.column_below(column).any(|cell| cell.content.is_value())
    }

    fn is_far_from_column(&self, number: &Number) -> bool {
        let values = self.column_below(number.column).filter_map(|cell| cell.text.parse().ok());
        let span = values.fold(Span::default(), Span::with);
        let margin = FAR_SPANS * (span.high - span.low);
        self.below.len() >= LEAST_SCALE
            && margin > 0.0
            && !(span.low - margin..=span.high + margin).contains(&number.value)
    }

    fn column_below(&self, column: usize) -> impl Iterator<Item = &Cell> {
        self.below.iter().filter_map(move |record| record.cells.get(column))
    }

    /// Whether three or more of its numbers count by one, and those of the next record do not.
    fn counts_unlike_next(&self) -> bool {
        self.numbers.len() >= 3 && counts_by_one(&self.numbers) && !counts_by_one(&numbers_in(&self.below[0]))
    }

    /// Whether most of a column's cells below could be years too.
    fn holds_years(&self, column: usize) -> bool {
        let years = self
            .column_below(column)
            .filter(|cell| cell.text.parse().is_ok_and(|value: f64| YEARS.contains(&value)))
            .count();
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

fn has_even_whole_steps(numbers: &[Number]) -> bool {
    let mut steps = numbers.windows(2).map(|pair| pair[1].value - pair[0].value);
    steps.next().is_some_and(|first| first.fract() == 0.0 && steps.all(|step| step == first))
}

/// Up or down.
fn counts_by_one(numbers: &[Number]) -> bool {
    numbers.windows(2).all(|pair| (pair[1].value - pair[0].value).abs() == 1.0)
}

//! Tells a column that mixes percentages with fractions of 1, as `10%` beside `0.2` does.

use crate::base::{Mask, Series};
use crate::data::cells::suffixes::Clash;

/// The cells of a column that have a percent sign.
#[derive(Clone, Default)]
pub struct Percentages {
    has_fractions: bool,
    above_one: usize,
    /// The first of those above 1.
    example: Option<String>,
}

fn is_fraction(value: f64) -> bool {
    value != 0.0 && value.abs() < 1.0
}

fn is_above_one(value: f64) -> bool {
    value.abs() > 1.0
}

impl Percentages {
    pub fn note(&mut self, cell: &str, value: f64) {
        if cell.contains(['%', '％']) {
            self.has_fractions |= is_fraction(value);
            if is_above_one(value) {
                self.above_one += 1;
                self.example.get_or_insert_with(|| cell.to_owned());
            }
        }
    }

    pub fn merge(&mut self, later: Self) {
        self.has_fractions |= later.has_fractions;
        self.above_one += later.above_one;
        self.example = self.example.take().or(later.example);
    }

    /// A percentage and a fraction, if only bare numbers are fractions and only percentages are above 1.
    pub fn clash(&self, values: &Series) -> Option<Clash> {
        let percentage = self.example.clone().filter(|_| !self.has_fractions)?;
        let row = Mask::matching(values, is_fraction).iter().next()?;
        if Mask::matching(values, is_above_one).count() > self.above_one {
            return None;
        }
        Some(Clash { one: percentage, other: values.get(row).to_string() })
    }
}

//! Numbers as the decimals that they were written as, so that 0.3 − 0.1 equals 0.4 − 0.2.

use crate::base::memory::{self, Purpose};

/// Any decimal of so many digits comes back from its floating-point number.
const DIGITS: i32 = 15;
/// How many digits the largest value has as a whole number. Products of two differences then fit 128 bits.
const PLACES: i32 = 18;
/// Most values must keep so many digits beside the largest.
const FEWEST_DIGITS: u32 = 7;

/// Values as whole multiples of one power of ten.
pub struct Decimals {
    pub multiples: Vec<i64>,
    pub exponent: i32,
}

/// digits × 10^exponent
struct Decimal {
    digits: i64,
    exponent: i32,
}

impl Decimal {
    fn of(value: f64) -> Option<Self> {
        let written = format!("{value:.*e}", DIGITS as usize - 1);
        let (digits, exponent) = written.split_once('e')?;
        Some(Self {
            digits: digits.replace('.', "").parse().ok()?,
            exponent: exponent.parse::<i32>().ok()? + 1 - DIGITS,
        })
    }

    fn multiple_of(&self, exponent: i32) -> i64 {
        let factor = 10_i64.checked_pow(self.exponent.abs_diff(exponent));
        factor.map_or(0, |factor| if self.exponent >= exponent { self.digits * factor } else { self.digits / factor })
    }
}

impl Decimals {
    /// `None` where the largest value dwarfs most of the others.
    pub fn of(values: &[f64]) -> Option<Self> {
        let largest = values.iter().map(|value| value.abs()).fold(0.0, f64::max);
        let exponent = Decimal::of(largest)?.exponent + DIGITS - PLACES;
        let mut multiples = memory::with_capacity(values.len(), Purpose::Line);
        let mut dwarfed = 0;
        for &value in values {
            let multiple = Decimal::of(value)?.multiple_of(exponent);
            dwarfed += usize::from(value != 0.0 && multiple.abs() < 10_i64.pow(FEWEST_DIGITS - 1));
            multiples.push(multiple);
        }
        (2 * dwarfed < values.len()).then_some(Self { multiples, exponent })
    }
}

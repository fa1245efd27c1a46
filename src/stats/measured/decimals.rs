//! Numbers as the decimals that they were written as, so that 0.3 − 0.1 equals 0.4 − 0.2.

use std::io::Write;

use rayon::prelude::*;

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
        let mut buffer = std::io::Cursor::new([0; 32]);
        write!(buffer, "{:.*e}", DIGITS as usize - 1, value.abs()).ok()?;
        let written = str::from_utf8(&buffer.get_ref()[..buffer.position() as usize]).ok()?;
        let (digits, exponent) = written.split_once('e')?;
        let size = digits.bytes().filter(u8::is_ascii_digit).fold(0, |size, digit| 10 * size + i64::from(digit - b'0'));
        Some(Self {
            digits: if value < 0.0 { -size } else { size },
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
        let mut multiples = memory::collect(std::iter::repeat_n(0, values.len()), Purpose::Line);
        multiples.par_iter_mut().zip(values).try_for_each(|(multiple, &value)| {
            *multiple = Decimal::of(value)?.multiple_of(exponent);
            Some(())
        })?;
        let is_dwarfed =
            |&(multiple, &value): &(&i64, &f64)| value != 0.0 && multiple.abs() < 10_i64.pow(FEWEST_DIGITS - 1);
        let dwarfed = multiples.iter().zip(values).filter(is_dwarfed).count();
        (2 * dwarfed < values.len()).then_some(Self { multiples, exponent })
    }
}

//! Numbers and words that stand for a missing value, such as -999.

use crate::data::cells::decimal::Decimal;
use crate::data::cells::number;

/// From here on a number is written with an exponent, as in `9.99e33`, so its trailing zeros are no digits of it.
const LEAST_WITH_EXPONENT: f64 = 1e16;

/// Whether a value is written with nothing but nines, and at least two of them: 99, -9.99, 9999.0 or 9.99e33.
pub fn is_nines(value: f64) -> bool {
    let size = value.abs();
    // A code that was stored in single precision is nines only as that prints it.
    let single = size as f32;
    let written = match (f64::from(single) == size, size < LEAST_WITH_EXPONENT) {
        (true, true) => single.to_string(),
        (true, false) => format!("{single:e}"),
        (false, true) => size.to_string(),
        (false, false) => format!("{size:e}"),
    };
    let digits = written.chars().take_while(|&part| part != 'e').filter(|&part| part != '.');
    digits.clone().count() >= 2 && digits.clone().all(|digit| digit == '9')
}

/// Why a number is taken for a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// The file's own text says so.
    Declared,
    /// It is nines, and far from the rest of its column.
    Apart,
    /// The user says so.
    Given,
}

/// A number that was read as missing in some column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Code {
    pub value: f64,
    /// How many cells hold it.
    pub cells: usize,
    pub ground: Ground,
}

/// What the user has said about codes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MissingCodes {
    pub numbers: Vec<f64>,
    pub texts: Vec<String>,
    /// No other number is a code, whatever the file says and however it looks.
    pub are_all: bool,
}

impl MissingCodes {
    /// The word by which the user stops the search for codes.
    pub const NO_OTHERS: &str = "none";

    /// Takes a number, some text, or [`Self::NO_OTHERS`].
    pub fn add(&mut self, word: &str) {
        let word = word.trim();
        let readings = number::read(word);
        let number = readings.and_then(|readings| readings.under(Decimal::Point).or(readings.under(Decimal::Comma)));
        match number.filter(|number| number.is_finite()) {
            Some(number) if self.numbers.contains(&number) => {}
            Some(number) => self.numbers.push(number),
            None if word == Self::NO_OTHERS => self.are_all = true,
            None => self.texts.push(word.to_owned()),
        }
    }
}

impl<'a> FromIterator<&'a str> for MissingCodes {
    fn from_iter<Words: IntoIterator<Item = &'a str>>(words: Words) -> Self {
        let mut codes = Self::default();
        for word in words {
            codes.add(word);
        }
        codes
    }
}

//! Takes the small parts of a date off the front of its text. Both readers of dates use it.

use crate::data::cells::days::clock_seconds;

/// So many digits always fit in 32 bits.
const MOST_DIGITS: usize = 9;

/// Two-digit years run from 1940 to 2039, since data is mostly of the past.
const FIRST_SHORT_YEAR: u32 = 40;

/// A run of digits. Its length tells a year from a day, and `05` from `5`.
#[derive(Clone, Copy)]
pub struct Digits {
    pub value: u32,
    pub length: usize,
}

impl Digits {
    /// The year that they stand for, if they can be one.
    pub fn year(self) -> Option<u32> {
        match self.length {
            4 => Some(self.value),
            2 if self.value < FIRST_SHORT_YEAR => Some(2000 + self.value),
            2 => Some(1900 + self.value),
            _ => None,
        }
    }
}

/// The text that is still to be read.
pub struct Cursor<'a> {
    pub rest: &'a [u8],
}

impl Cursor<'_> {
    #[inline]
    pub fn skip(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
    }

    /// Takes a word if it comes next, and tells whether it did.
    #[inline]
    pub fn eat(&mut self, word: &[u8]) -> bool {
        let Some(rest) = self.rest.strip_prefix(word) else { return false };
        self.rest = rest;
        true
    }

    /// Takes the digits that come next, of which there may be none.
    #[inline]
    pub fn digits(&mut self) -> Digits {
        let length = self.rest.iter().take(MOST_DIGITS).take_while(|byte| byte.is_ascii_digit()).count();
        let value = self.rest[..length].iter().fold(0, |value, digit| value * 10 + u32::from(digit - b'0'));
        self.skip(length);
        Digits { value, length }
    }

    /// Takes `:30`, and gives 0 where no colon follows.
    #[inline]
    pub fn after_colon(&mut self) -> u32 {
        if self.eat(b":") { self.digits().value } else { 0 }
    }

    /// Takes a fraction of a second, and gives 0 where none follows.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        let [b'.' | b',', b'0'..=b'9', ..] = self.rest else { return 0.0 };
        self.skip(1);
        let digits = self.digits();
        f64::from(digits.value) / f64::from(10u32.pow(digits.length as u32))
    }

    /// Takes `+09:00`, `-0500` or `+09` as seconds, and gives 0 where no sign follows.
    #[inline]
    pub fn utc_offset(&mut self) -> Option<f64> {
        let &[sign @ (b'+' | b'-'), ..] = self.rest else { return Some(0.0) };
        self.skip(1);
        let seconds = match self.digits() {
            Digits { value, length: 4 } => clock_seconds(value / 100, value % 100, 0)?,
            Digits { value, length: 1 | 2 } => clock_seconds(value, self.after_colon(), 0)?,
            _ => return None,
        };
        Some(if sign == b'-' { -seconds } else { seconds })
    }
}

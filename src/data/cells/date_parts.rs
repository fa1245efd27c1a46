//! Takes a date apart into its numbers, words and time, without yet deciding which number is which.

use crate::data::cells::date_cursor::{Cursor, Digits};
use crate::data::cells::days::{SECONDS_PER_DAY, SECONDS_PER_HOUR, SECONDS_PER_MINUTE, clock_seconds};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const PUNCTUATION: &[u8] = b" -/.,:()[]_'";
/// In bytes.
const LONGEST_WORD: usize = 12;
/// A year, a month and a day.
const MOST_NUMBERS: usize = 3;
/// The digits of `20240129`. The hours of a duration have fewer.
const COMPACT_DATE_LENGTH: usize = 8;

/// A number of a date that is no part of its time.
#[derive(Clone, Copy)]
pub struct DateNumber {
    pub digits: Digits,
    /// The first mark after it. A word that labels a number counts as a dash.
    pub mark: Option<u8>,
}

impl DateNumber {
    /// Whether it is followed by one of the marks that stand between the numbers of a date.
    pub fn is_parted(self) -> bool {
        matches!(self.mark, Some(b'-' | b'/' | b'.'))
    }

    /// Whether it could as well be the whole part of a decimal number.
    pub fn is_dotted(self) -> bool {
        self.mark == Some(b'.')
    }
}

/// What AM or PM says.
#[derive(Clone, Copy)]
enum HalfOfDay {
    Morning,
    Afternoon,
}

/// The parts of a date, in whatever order they were written.
#[derive(Default)]
pub struct Parts {
    pub numbers: Vec<DateNumber>,
    /// A month that was given by name, from 1.
    pub month: Option<u32>,
    /// A word says that the first number is the year.
    pub year_first: bool,
    /// A word says that a number is a quarter and not a month.
    pub is_quarter: bool,
    /// The time as it is written, if there is one.
    pub seconds: Option<f64>,
    half_of_day: Option<HalfOfDay>,
    /// Seconds ahead of UTC.
    utc_offset: f64,
    /// The last word was the `T` after which ISO 8601 allows a time with no colons.
    after_t: bool,
    /// The time has seconds, or a `T` or a zone goes with it, which is not so in a range of hours.
    is_timestamp: bool,
}

impl Parts {
    /// `None` if the cell holds anything that is no part of a date.
    pub fn of(cell: &str) -> Option<Self> {
        let mut parts = Self::default();
        let mut cursor = Cursor { rest: cell.as_bytes() };
        while let Some(&next) = cursor.rest.first() {
            if next.is_ascii_digit() {
                parts.take_number(&mut cursor)?;
            } else if parts.seconds.is_some() && matches!(next, b'+' | b'-') {
                if next == b'-' && parts.could_end_range(cursor.rest) {
                    return None;
                }
                parts.utc_offset = cursor.utc_offset()?;
            } else if PUNCTUATION.contains(&next) {
                // A year, a dot and a space are the Korean style, and no decimal.
                parts.mark_last_number(if cursor.rest.starts_with(b". ") { b'-' } else { next });
                cursor.skip(1);
            } else {
                parts.take_word(&mut cursor)?;
            }
        }
        Some(parts)
    }

    /// The seconds since midnight in UTC, which are 0 where no time is written.
    pub fn time(&self) -> f64 {
        const HALF_DAY: f64 = SECONDS_PER_DAY / 2.0;
        let written = self.seconds.unwrap_or(0.0);
        let local = match self.half_of_day {
            None => written,
            Some(HalfOfDay::Morning) => written % HALF_DAY,
            Some(HalfOfDay::Afternoon) => written % HALF_DAY + HALF_DAY,
        };
        local - self.utc_offset
    }

    /// Whether it is a time and nothing more, so that it may have a sign.
    pub fn is_duration(&self) -> bool {
        self.half_of_day.is_none() && self.utc_offset == 0.0
    }

    /// Whether the dash that starts `rest` may be that of `08:00-09:00`. After a date, `-0500` is still an offset.
    fn could_end_range(&self, rest: &[u8]) -> bool {
        let is_plain_offset = matches!(rest, [b'-', _, _, _, _]) && !rest.contains(&b':');
        !self.is_timestamp && (self.numbers.is_empty() || !is_plain_offset)
    }

    /// Whether a time with no colons may come next, as in `20240129T1330` and `20240129:1330`.
    fn expects_compact_time(&self) -> bool {
        self.after_t
            || matches!(
                self.numbers[..],
                [DateNumber { digits: Digits { length: COMPACT_DATE_LENGTH, .. }, mark: Some(b':') }]
            )
    }

    fn mark_last_number(&mut self, mark: u8) {
        if let Some(number) = self.numbers.last_mut() {
            number.mark.get_or_insert(mark);
        }
    }

    fn take_number(&mut self, cursor: &mut Cursor) -> Option<()> {
        let digits = cursor.digits();
        // A time that stands alone may be a duration of thousands of hours.
        let longest_hour = if self.numbers.is_empty() { COMPACT_DATE_LENGTH - 1 } else { 2 };
        if self.seconds.is_none() && digits.length <= longest_hour && cursor.eat(b":") {
            self.is_timestamp |= matches!(cursor.rest, [_, _, b':', ..]);
            self.seconds = Some(time_with_colons(digits.value, cursor)?);
        } else if self.seconds.is_none() && self.expects_compact_time() && matches!(digits.length, 4 | 6) {
            self.seconds = Some(time_without_colons(digits)? + cursor.fraction());
        } else if let Some(unit) = take_korean_time_unit(cursor) {
            // Minutes with no hour are a duration, not a time.
            let so_far = if unit == SECONDS_PER_HOUR { self.seconds.unwrap_or(0.0) } else { self.seconds? };
            self.seconds = Some(so_far + f64::from(digits.value) * unit);
        } else if self.numbers.len() < MOST_NUMBERS {
            self.numbers.push(DateNumber { digits, mark: None });
        } else {
            return None;
        }
        Some(())
    }

    fn take_word(&mut self, cursor: &mut Cursor) -> Option<()> {
        let length = cursor.rest.iter().take_while(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()).count();
        if !(1..=LONGEST_WORD).contains(&length) {
            return None;
        }
        let word = str::from_utf8(&cursor.rest[..length]).ok()?;
        self.note_word(&word.to_ascii_lowercase())?;
        self.after_t = word == "T";
        self.is_timestamp |= matches!(word, "T" | "UTC" | "GMT");
        cursor.skip(length);
        Some(())
    }

    fn note_word(&mut self, word: &str) -> Option<()> {
        match word {
            "am" | "오전" => self.half_of_day = Some(HalfOfDay::Morning),
            "pm" | "오후" => self.half_of_day = Some(HalfOfDay::Afternoon),
            "q" | "분기" => self.is_quarter = true,
            "년" | "年" => self.year_first = true,
            // These label no number.
            "t" | "z" | "utc" | "gmt" | "at" | "of" | "st" | "nd" | "rd" | "th" => return Some(()),
            "kst" | "jst" => self.utc_offset = 9.0 * SECONDS_PER_HOUR,
            // Labels of the month and the day, and the Korean days of the week.
            "m" | "月" | "日" | "월" | "화" | "수" | "목" | "금" | "토" | "일" => {}
            _ if word.ends_with("요일") || position_among(&WEEKDAYS, word).is_some() => {}
            _ if self.month.is_none() => self.month = Some(position_among(&MONTHS, word)? as u32 + 1),
            _ => return None,
        }
        self.mark_last_number(b'-');
        Some(())
    }
}

/// The name that a word spells, or abbreviates to three letters or more.
fn position_among(names: &[&str], word: &str) -> Option<usize> {
    names.iter().position(|name| word.len() >= 3 && name.starts_with(word))
}

/// The seconds of a time whose first number and colon have been taken.
fn time_with_colons(first: u32, cursor: &mut Cursor) -> Option<f64> {
    let second = cursor.digits();
    if second.length != 2 {
        return None;
    }
    // A fraction straight after the second number shows a stopwatch's minutes and seconds.
    let whole = if matches!(cursor.rest, [b'.', b'0'..=b'9', ..]) {
        elapsed_seconds(first / 60, first % 60, second.value)?
    } else {
        elapsed_seconds(first, second.value, cursor.after_colon())?
    };
    Some(whole + cursor.fraction())
}

/// Unlike a clock's, the hours may pass 24.
fn elapsed_seconds(hours: u32, minutes: u32, seconds: u32) -> Option<f64> {
    Some(f64::from(hours) * SECONDS_PER_HOUR + clock_seconds(0, minutes, seconds)?)
}

/// The seconds of `1330` or `133005`.
fn time_without_colons(digits: Digits) -> Option<f64> {
    let hhmmss = if digits.length == 4 { digits.value * 100 } else { digits.value };
    clock_seconds(hhmmss / 10_000, hhmmss / 100 % 100, hhmmss % 100)
}

/// Takes the word for hours, minutes or seconds, and gives the seconds in one.
fn take_korean_time_unit(cursor: &mut Cursor) -> Option<f64> {
    // The word for a quarter starts with the word for minutes.
    if cursor.rest.starts_with("분기".as_bytes()) {
        None
    } else if cursor.eat("시".as_bytes()) {
        Some(SECONDS_PER_HOUR)
    } else if cursor.eat("분".as_bytes()) {
        Some(SECONDS_PER_MINUTE)
    } else if cursor.eat("초".as_bytes()) {
        Some(1.0)
    } else {
        None
    }
}

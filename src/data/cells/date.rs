//! Dates and times as people write them, as days since 1970-01-01.

use std::ops::Range;

use crate::base::Span;
use crate::data::cells::date_cursor::Digits;
use crate::data::cells::date_order::{ByOrder, DateOrder, DateReadings};
use crate::data::cells::date_parts::{DateNumber, Parts};
pub use crate::data::cells::days::days_of;
use crate::data::cells::days::{SECONDS_PER_DAY, SECONDS_PER_HOUR, days, moment};

/// In bytes.
const LONGEST_DATE: usize = 64;

/// Where little else shows that some digits are a date, the year must be one of these.
const LIKELY_YEARS: Range<u32> = 1500..2300;

/// Hours past 24 are a time elapsed, which has no date. This allows for 24:59:60.
const LATEST_TIME: f64 = SECONDS_PER_DAY + SECONDS_PER_HOUR + 1.0;

const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];

/// What to make of `20240129`, `202401` and `2024.01`, or of `Jan 23`. Only a whole column shows them to be dates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compact {
    AreNumbers,
    AreDates,
    /// `Jan 23` is January 2023.
    HaveShortYears,
}

/// A date with separators, or a time, as days. Where its order is in doubt, it is read in this one.
pub fn parse(text: &str, order: DateOrder) -> Option<f64> {
    read(text, Compact::AreNumbers)?.under(order)
}

/// Whether a trimmed cell shows by itself that it is a date or a time.
pub fn is_evident(cell: &str) -> bool {
    read(cell, Compact::AreNumbers).is_some() && !could_be_year_and_month(cell)
}

/// `1959:01` and `2024:01:29` are durations only among others that leave no doubt.
fn could_be_year_and_month(cell: &str) -> bool {
    let mut numbers = cell.split(':').map(str::parse::<u32>);
    numbers.next().is_some_and(|year| year.is_ok_and(|year| LIKELY_YEARS.contains(&year)))
        && matches!(numbers.next(), Some(Ok(1..=12)))
}

/// Reads a trimmed cell.
pub fn read(cell: &str, compact: Compact) -> Option<DateReadings> {
    if cell.len() > LONGEST_DATE {
        return None;
    }
    let allows_compact = compact == Compact::AreDates;
    if allows_compact && matches!(cell.len(), 12 | 14) && cell.bytes().all(|byte| byte.is_ascii_digit()) {
        let (date, time) = cell.split_at("yyyymmdd".len());
        return read(&format!("{date}T{time}"), compact);
    }
    let unsigned = cell.strip_prefix(MINUS_SIGNS);
    let parts = Parts::of(unsigned.unwrap_or(cell))?;
    if let Some(month) = parts.month {
        return with_month_name(&parts, month, cell, compact).map(DateReadings::Certain);
    }
    match parts.numbers[..] {
        [] if parts.seconds.is_none() => None,
        // Subtracting from 0 keeps `-00:00` from becoming a negative zero.
        [] if unsigned.is_some() => {
            parts.is_duration().then(|| DateReadings::Clock(0.0 - parts.time() / SECONDS_PER_DAY))
        }
        [] => Some(DateReadings::Clock(parts.time() / SECONDS_PER_DAY)),
        [only] => from_one_number(&parts, only.digits, compact).map(DateReadings::Certain),
        [first, second] => from_two_numbers(&parts, first, second.digits, compact).map(DateReadings::Certain),
        [first, second, last] if first.is_parted() && second.is_parted() && second.digits.length <= 2 => {
            from_three_numbers(&parts, first.digits, second.digits, last.digits)
        }
        _ => None,
    }
}

/// `Jan 2024`, `Jan-24`, `2024 Jan 29` or `29 Jan 2024`.
fn with_month_name(parts: &Parts, month: u32, cell: &str, compact: Compact) -> Option<f64> {
    match parts.numbers[..] {
        // Two digits are a year in `Jan-24` and `Jan '24`, but could be a day in `Jan 24`.
        [year] if year.digits.length == 4 || year.mark.is_none() && cell.contains(['-', '\'']) => {
            start_of_month(parts, year.digits, month)
        }
        [year] if compact == Compact::HaveShortYears && parts.seconds.is_none() && year.mark.is_none() => {
            start_of_month(parts, year.digits, month)
        }
        [year, day] if year.digits.length == 4 => on_day(parts, year.digits, month, day.digits.value),
        [day, year] => on_day(parts, year.digits, month, day.digits.value),
        _ => None,
    }
}

/// `20240129` or `202401`.
fn from_one_number(parts: &Parts, Digits { value, length }: Digits, compact: Compact) -> Option<f64> {
    let allows_compact = compact == Compact::AreDates;
    match length {
        8 if allows_compact || parts.seconds.is_some() => {
            let year = likely_year(Digits { value: value / 10_000, length: 4 })?;
            on_day(parts, year, value / 100 % 100, value % 100)
        }
        6 if allows_compact => start_of_month(parts, Digits { value: value / 100, length: 4 }, value % 100),
        _ => None,
    }
}

/// A year and a month or a quarter, in either order.
fn from_two_numbers(parts: &Parts, first: DateNumber, second: Digits, compact: Compact) -> Option<f64> {
    let allows_compact = compact == Compact::AreDates;
    if (first.digits.length == 4 || parts.year_first) && second.length <= 2 {
        let is_date = if first.is_dotted() {
            allows_compact && second.length == 2
        } else {
            first.is_parted() || parts.is_quarter
        };
        return if is_date { start_of_month(parts, first.digits, second.value) } else { None };
    }
    let is_date = parts.is_quarter || first.is_parted() && (allows_compact || !first.is_dotted());
    if is_date && second.length == 4 { start_of_month(parts, second, first.digits.value) } else { None }
}

/// A day, a month and a year, whose order is certain only if a long or labelled year comes first.
fn from_three_numbers(parts: &Parts, first: Digits, second: Digits, last: Digits) -> Option<DateReadings> {
    let ymd = if last.length <= 2 { on_day(parts, first, second.value, last.value) } else { None };
    if first.length > 2 || parts.year_first {
        return ymd.map(DateReadings::Certain);
    }
    let dmy = on_day(parts, last, second.value, first.value);
    let mdy = on_day(parts, last, first.value, second.value);
    let readings = ByOrder { dmy, mdy, ymd, first_number: first.value, last_number: last.value };
    dmy.or(mdy).or(ymd).is_some().then_some(DateReadings::ByOrder(readings))
}

fn likely_year(year: Digits) -> Option<Digits> {
    LIKELY_YEARS.contains(&year.year()?).then_some(year)
}

/// The first day of a month, or of a quarter if the parts say that `number` is one.
fn start_of_month(parts: &Parts, year: Digits, number: u32) -> Option<f64> {
    let month = if parts.is_quarter { number.checked_mul(3)?.checked_sub(2)? } else { number };
    on_day(parts, likely_year(year)?, month, 1)
}

/// The parts' time on a certain day.
fn on_day(parts: &Parts, year: Digits, month: u32, day: u32) -> Option<f64> {
    if parts.seconds.is_some_and(|seconds| seconds >= LATEST_TIME) {
        return None;
    }
    Some(moment(days(year.year()?, month, day)?, parts.time()))
}

/// Whether a column's two-digit years lie in both the first and the last decade that they can mean. It then more likely
/// runs on from the 1930s to the 1940s, or from the 2030s to the 2040s. `example` is one of its cells.
pub fn may_have_wrong_century(example: &str, days: Span) -> bool {
    const START_OF_1950: f64 = -7305.0;
    const START_OF_2030: f64 = 21_915.0;
    let has_full_year = example.as_bytes().windows(4).any(|four| four.iter().all(u8::is_ascii_digit));
    !has_full_year && days.low < START_OF_1950 && days.high >= START_OF_2030
}

//! Dates and times as numbers: days since 1970-01-01, with the time of day as a fraction.

use jiff::civil::{Date, date};

pub const SECONDS_PER_MINUTE: f64 = 60.0;
pub const SECONDS_PER_HOUR: f64 = 3600.0;
pub const SECONDS_PER_DAY: f64 = 86_400.0;
const EPOCH: Date = date(1970, 1, 1);

/// The days from 1970-01-01 to a date.
#[inline]
pub fn days_of(date: Date) -> f64 {
    (date.duration_since(EPOCH).as_secs() / SECONDS_PER_DAY as i64) as f64
}

/// The days from 1970-01-01 to a date, if the calendar has it.
#[inline]
pub fn days(year: u32, month: u32, day: u32) -> Option<f64> {
    let date = Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()?;
    Some(days_of(date))
}

/// Days and seconds as days, with one rounding.
#[inline]
pub fn moment(days: f64, seconds: f64) -> f64 {
    (days * SECONDS_PER_DAY + seconds) / SECONDS_PER_DAY
}

/// The seconds since midnight. The hour may be 24, and the second a leap second.
#[inline]
pub fn clock_seconds(hour: u32, minute: u32, second: u32) -> Option<f64> {
    (hour <= 24 && minute < 60 && second <= 60).then(|| f64::from(hour * 3600 + minute * 60 + second))
}

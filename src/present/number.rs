//! How figures are rounded and written.

use jiff::SignedDuration;
use jiff::civil::{DateTime, date};

use crate::data::{self, DateOrder, Unit};

/// Stands for a figure that is undefined.
pub const UNDEFINED: &str = "n/a";
/// Estimates and intervals have at least this many significant digits.
pub const DIGITS: usize = 4;
/// Below this, a p-value may have underflowed.
const LEAST_P: f64 = 1e-300;
// Times are counted in days.
const MINUTE: f64 = 1.0 / 1440.0;
const SECOND: f64 = 1.0 / 86_400.0;

/// The power of ten of a number's first digit, once it is rounded to so many digits.
fn magnitude(value: f64, digits: usize) -> i32 {
    let written = format!("{value:.*e}", digits.saturating_sub(1));
    written.rsplit_once('e').and_then(|(_, exponent)| exponent.parse().ok()).unwrap_or(0)
}

fn scientific(value: f64, digits: usize) -> String {
    let written = format!("{value:.*e}", digits.saturating_sub(1));
    let (mantissa, _) = written.split_once('e').unwrap_or_default();
    format!("{mantissa}e{:+03}", magnitude(value, digits))
}

/// The decimals that show so many digits, unless the number is better written with an exponent.
fn decimals(value: f64, digits: usize) -> Option<usize> {
    let magnitude = magnitude(value, digits);
    let written_in_full = -4..10.max(digits as i32);
    written_in_full.contains(&magnitude).then(|| (digits as i32 - 1 - magnitude).max(0) as usize)
}

/// To a number of decimals, and never "-0.0".
pub fn fixed(value: f64, decimals: usize) -> String {
    let written = format!("{value:.decimals$}");
    if written.bytes().all(|part| b"-0.".contains(&part)) { written.replace('-', "") } else { written }
}

/// To at least so many significant digits. Whole numbers are not rounded.
pub fn rounded(value: f64, digits: usize) -> String {
    match decimals(value, digits) {
        _ if !value.is_finite() => UNDEFINED.into(),
        _ if value == 0.0 => "0".into(),
        Some(decimals) => fixed(value, decimals),
        None => scientific(value, digits),
    }
}

/// As [`rounded`], without zeros at the end.
pub fn brief(value: f64, digits: usize) -> String {
    trimmed(&rounded(value, digits))
}

/// A written number without the zeros at the end of its decimals.
pub fn trimmed(written: &str) -> String {
    let (number, exponent) = written.split_at(written.find('e').unwrap_or(written.len()));
    let number = if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number };
    format!("{number}{exponent}")
}

pub fn figure(value: impl Into<Option<f64>>) -> String {
    rounded(value.into().unwrap_or(f64::NAN), DIGITS)
}

/// A test statistic or a diagnostic: two decimals, unless it is huge.
pub fn statistic(value: impl Into<Option<f64>>) -> String {
    match value.into() {
        Some(value) if value.abs() < 1e4 => fixed(value, 2),
        Some(value) if value.is_finite() && value.abs() >= 1e6 => scientific(value, DIGITS),
        value => figure(value),
    }
}

/// r or R², with enough digits to tell it from 1, as a calibration needs.
pub fn share(value: Option<f64>) -> String {
    let Some(value) = value else { return UNDEFINED.into() };
    rounded(value, digits_for(0.9, Some(1.0 - value.abs())).min(12))
}

/// Enough digits to show two of the uncertainty's, and at least four.
pub fn digits_for(value: f64, uncertainty: Option<f64>) -> usize {
    match uncertainty {
        Some(uncertainty) if uncertainty.is_normal() && value.is_normal() => {
            (magnitude(value, DIGITS) - magnitude(uncertainty, 2) + 2).clamp(DIGITS as i32, 15) as usize
        }
        _ => DIGITS,
    }
}

/// A figure, with the significant digits that it needs.
#[derive(Clone, Copy)]
pub struct ToDigits {
    pub value: Option<f64>,
    pub digits: usize,
}

impl From<Option<f64>> for ToDigits {
    fn from(value: Option<f64>) -> Self {
        Self { value, digits: DIGITS }
    }
}

/// Figures that stand together. They share their decimals, unless that gives some of them many more than they need.
pub fn together(figures: impl IntoIterator<Item = impl Into<ToDigits>>) -> Vec<String> {
    const MOST_SPARE_DECIMALS: usize = 2;
    let figures: Vec<ToDigits> = figures.into_iter().map(Into::into).collect();
    let needs =
        |figure: &ToDigits| figure.value.filter(|&value| value != 0.0).map(|value| decimals(value, figure.digits));
    // Empty if any of them needs an exponent.
    let needed: Vec<usize> = figures.iter().filter_map(needs).collect::<Option<_>>().unwrap_or_default();
    let most = needed.iter().copied().max();
    let shared = most.filter(|most| needed.iter().all(|own| most - own <= MOST_SPARE_DECIMALS));
    let write = |figure: &ToDigits| match (figure.value, shared) {
        (Some(value), Some(decimals)) => fixed(value, decimals),
        (value, _) => rounded(value.unwrap_or(f64::NAN), figure.digits),
    };
    figures.iter().map(write).collect()
}

pub fn p_value(p: impl Into<Option<f64>>) -> String {
    match p.into() {
        None => UNDEFINED.into(),
        Some(..LEAST_P) => format!("< {LEAST_P:e}"),
        Some(p @ ..0.001) => scientific(p, 2),
        Some(p @ ..0.01) => fixed(p, 4),
        Some(p) => fixed(p, 3),
    }
}

/// "p = 0.03", or "p < 1e-300".
pub fn p_equals(p: impl Into<Option<f64>>) -> String {
    match p.into() {
        p @ Some(..LEAST_P) => format!("p {}", p_value(p)),
        p => format!("p = {}", p_value(p)),
    }
}

pub fn percent(share: f64, digits: usize) -> String {
    format!("{}%", brief(100.0 * share, digits))
}

/// A confidence level, as it was given.
pub fn level(level: f64) -> String {
    percent(level, 12)
}

/// With commas between the thousands.
pub fn count(count: usize) -> String {
    let digits = count.to_string();
    let groups: Vec<&str> = digits.as_bytes().rchunks(3).rev().filter_map(|group| str::from_utf8(group).ok()).collect();
    groups.join(",")
}

/// "1 row", "2 rows".
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// The shortest text that reads back as the same number.
pub fn exact(value: f64) -> String {
    zmij::Buffer::new().format(value).trim_end_matches(".0").to_owned()
}

fn epoch() -> DateTime {
    date(1970, 1, 1).into()
}

/// To the nearest millisecond. `None` beyond the ends of the calendar.
pub fn date_time(days: f64) -> Option<DateTime> {
    let days = Some(days).filter(|days| days.abs() < 4e6)?;
    epoch().checked_add(SignedDuration::from_millis((days * 86_400_000.0).round() as i64)).ok()
}

/// A date, or a time elapsed, rounded to the day, minute or second if that is no coarser than `resolution` days.
fn moment(days: f64, unit: Unit, resolution: f64) -> Option<String> {
    if let (Unit::Unix { .. }, Some(per_day)) = (unit, unit.per_day()) {
        return moment(days / per_day, Unit::Date, resolution / per_day);
    }
    let steps: &[f64] = if unit == Unit::Date { &[1.0, MINUTE, SECOND] } else { &[MINUTE, SECOND] };
    let step = steps.iter().find(|&&step| step <= resolution);
    let moment = date_time(step.map_or(days, |step| (days / step).round() * step))?;
    let with_seconds = moment.time().to_string();
    let clock = with_seconds.strip_suffix(":00").unwrap_or(&with_seconds);
    match unit {
        // A time elapsed may pass 24 hours.
        Unit::Time => (days >= 0.0).then(|| format!("{:02}{}", moment.duration_since(epoch()).as_hours(), &clock[2..])),
        _ if moment.time() == jiff::civil::Time::midnight() => Some(moment.date().to_string()),
        _ => Some(format!("{} {clock}", moment.date())),
    }
}

/// A value of a column: a number to so many digits, or a date or time no finer than `resolution` days.
pub fn value(value: impl Into<Option<f64>>, unit: Unit, digits: usize, resolution: f64) -> String {
    let value = value.into().unwrap_or(f64::NAN);
    let dated = if unit == Unit::Number { None } else { moment(value, unit, resolution) };
    dated.unwrap_or_else(|| rounded(value, digits))
}

/// An estimate that has no bounds, so that a date needs no time of day.
pub fn roughly(estimate: Option<f64>, unit: Unit) -> String {
    value(estimate, unit, DIGITS, f64::INFINITY)
}

/// A date or a time to the second.
pub fn to_the_second(at: f64, unit: Unit) -> String {
    value(at, unit, DIGITS, 2.0 * SECOND * unit.per_day().unwrap_or(1.0))
}

/// A value that the user gave, written so that it reads back the same.
pub fn given(given: f64, unit: Unit) -> String {
    if unit == Unit::Number {
        return exact(given);
    }
    if let Unit::Unix { .. } = unit {
        return moment(given, unit, 0.0).unwrap_or_else(|| exact(given));
    }
    let dated = moment(given, unit, 0.0).filter(|text| data::date::parse(text, DateOrder::Ymd) == Some(given));
    // The point tells a count of days from a year.
    dated.unwrap_or_else(|| zmij::Buffer::new().format(given).to_owned())
}

/// An estimate and the two ends of its interval, with digits enough to tell them apart.
pub struct Interval {
    pub estimate: String,
    pub low: Option<String>,
    pub high: Option<String>,
}

impl Interval {
    pub fn new(estimate: Option<f64>, low: Option<f64>, high: Option<f64>, unit: Unit) -> Self {
        let radius = low.zip(high).map(|(low, high)| high / 2.0 - low / 2.0);
        let resolution = radius.map_or(0.0, |radius| radius / 3.0);
        let write = |figure: f64| value(figure, unit, digits_for(figure, radius), resolution);
        Self { estimate: estimate.map_or(UNDEFINED.into(), write), low: low.map(write), high: high.map(write) }
    }

    /// "14.2 to 21.3", in which an end that is undefined is open.
    pub fn range(&self) -> String {
        match (&self.low, &self.high) {
            (None, None) => UNDEFINED.into(),
            (None, Some(high)) => format!("up to {high}"),
            (Some(low), None) => format!("{low} or more"),
            (Some(low), Some(high)) => format!("{low} to {high}"),
        }
    }
}

//! How figures are rounded and written.

use jiff::SignedDuration;
use jiff::civil::{DateTime, date};

use crate::data::Unit;

/// Stands for a figure that is undefined.
pub const UNDEFINED: &str = "n/a";
/// Estimates and intervals have at least this many significant digits.
pub const DIGITS: usize = 4;

/// The power of ten of a number's first digit, once it is rounded to so many digits.
fn magnitude(value: f64, digits: usize) -> i32 {
    let written = format!("{value:.*e}", digits.saturating_sub(1));
    written.rsplit_once('e').and_then(|parts| parts.1.parse().ok()).unwrap_or(0)
}

fn scientific(value: f64, digits: usize) -> String {
    let written = format!("{value:.*e}", digits.saturating_sub(1));
    let (mantissa, _) = written.split_once('e').unwrap_or_default();
    format!("{mantissa}e{:+03}", magnitude(value, digits))
}

/// The decimals that show so many digits, unless the number is better written with an exponent.
fn decimals(value: f64, digits: usize) -> Option<usize> {
    let magnitude = magnitude(value, digits);
    (-4..10.max(digits as i32)).contains(&magnitude).then(|| (digits as i32 - 1 - magnitude).max(0) as usize)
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
    value.map_or(UNDEFINED.into(), |value| rounded(value, digits_for(0.9, Some(1.0 - value.abs())).min(12)))
}

/// Enough digits to show two of the uncertainty's, and at least four.
pub fn digits_for(value: f64, uncertainty: Option<f64>) -> usize {
    let uncertainty = uncertainty.filter(|uncertainty| uncertainty.is_normal() && value.is_normal());
    uncertainty.map_or(DIGITS, |uncertainty| {
        (magnitude(value, DIGITS) - magnitude(uncertainty, 2) + 2).clamp(DIGITS as i32, 15) as usize
    })
}

/// Figures that stand together, each with the digits that it needs. They share their decimals unless that takes many more.
pub fn together(values: &[(Option<f64>, usize)]) -> Vec<String> {
    let needs = |&(value, digits): &(Option<f64>, usize)| {
        value.filter(|&value| value != 0.0).map(|value| decimals(value, digits))
    };
    let needed: Option<Vec<usize>> = values.iter().filter_map(needs).collect();
    let shared = needed
        .and_then(|needed| needed.iter().max().copied().filter(|most| needed.iter().all(|least| most - least <= 2)));
    let write = |&(value, digits): &(Option<f64>, usize)| match (value, shared) {
        (Some(value), Some(decimals)) => fixed(value, decimals),
        _ => rounded(value.unwrap_or(f64::NAN), digits),
    };
    values.iter().map(write).collect()
}

pub fn p_value(p: impl Into<Option<f64>>) -> String {
    match p.into() {
        None => UNDEFINED.into(),
        Some(..1e-300) => "< 1e-300".into(),
        Some(p @ ..0.001) => scientific(p, 2),
        Some(p @ ..0.01) => fixed(p, 4),
        Some(p) => fixed(p, 3),
    }
}

/// "p = 0.03", or "p < 1e-300".
pub fn p_equals(p: impl Into<Option<f64>>) -> String {
    let p = p_value(p);
    if p.starts_with('<') { format!("p {p}") } else { format!("p = {p}") }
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

/// To the nearest millisecond.
pub fn date_time(days: f64) -> Option<DateTime> {
    let since = SignedDuration::from_millis(
        Some(days).filter(|days| days.abs() < 4e6).map(|days| (days * 86_400_000.0).round())? as i64,
    );
    DateTime::from(date(1970, 1, 1)).checked_add(since).ok()
}

/// A value of a column: a number to so many digits, or a date or time no finer than `resolution` days.
pub fn value(value: impl Into<Option<f64>>, unit: Unit, digits: usize, resolution: f64) -> String {
    let value = value.into().unwrap_or(f64::NAN);
    let step = [1.0, 1.0 / 1440.0, 1.0 / 86_400.0]
        .into_iter()
        .find(|&step| step <= resolution && (unit == Unit::Date || step < 1.0));
    let Some(moment) =
        date_time(step.map_or(value, |step| (value / step).round() * step)).filter(|_| unit != Unit::Number)
    else {
        return rounded(value, digits);
    };
    let clock = moment.time().to_string();
    match (unit, clock.strip_suffix(":00").unwrap_or(&clock)) {
        (Unit::Time, clock) => {
            // A time elapsed may pass 24 hours.
            let hours = moment.duration_since(date(1970, 1, 1).into()).as_hours();
            if value < 0.0 { rounded(value, digits) } else { format!("{hours:02}{}", &clock[2..]) }
        }
        (_, "00:00") => moment.date().to_string(),
        (_, clock) => format!("{} {clock}", moment.date()),
    }
}

/// A value that the user gave, written so that it reads back the same.
pub fn given(given: f64, unit: Unit) -> String {
    if unit == Unit::Number {
        return exact(given);
    }
    let dated = value(given, unit, 17, 0.0);
    let reads_back = crate::data::date::parse(&dated, crate::data::DateOrder::Ymd) == Some(given);
    if reads_back { dated } else { zmij::Buffer::new().format(given).to_owned() }
}

/// An estimate and the two ends of its interval, with digits enough to tell them apart.
pub fn interval(centre: Option<f64>, (low, high): (Option<f64>, Option<f64>), unit: Unit) -> [String; 3] {
    let reach = low.zip(high).map(|(low, high)| high / 2.0 - low / 2.0);
    let write = |figure: Option<f64>| {
        value(figure, unit, digits_for(figure.unwrap_or(0.0), reach), reach.map_or(0.0, |reach| reach / 3.0))
    };
    [centre, low, high].map(write)
}

//! A number or a date that the user types, in the units of some column.

use std::ops::Range;

use super::refusal::BadValue;
use crate::data::{CellFormat, Column, DateOrder, Decimal, NumberReadings, Unit, date, number};

/// In a column of dates a plain number counts days, unless it is a whole number in this range, which is surely a year.
const YEARS: Range<f64> = 1800.0..2300.0;

/// A point is always a decimal point. A comma is read as the column reads it, where it could be either.
pub fn parse_number(text: &str, decimal: Decimal) -> Option<f64> {
    as_typed(number::read(text.trim())?, text, decimal)
}

fn as_typed(readings: NumberReadings, text: &str, decimal: Decimal) -> Option<f64> {
    let preferred = if text.contains('.') { Decimal::Point } else { decimal };
    let value = readings.under(preferred).or(readings.under(Decimal::Point)).or(readings.under(Decimal::Comma));
    value.filter(|value| value.is_finite())
}

pub fn parse(text: &str, column: &Column) -> Result<f64, BadValue> {
    let text = text.trim();
    let value = after_last_row(text, column).or_else(|| match column.format {
        CellFormat::Number(decimal) => parse_number(text, decimal)
            .or_else(|| Some((date::parse(text, DateOrder::Ymd)? * column.shown_unit.per_day()?).round()))
            .or_else(|| column.read_quantity(text, |readings| as_typed(readings, text, decimal))),
        CellFormat::Date(_) => column.read_date(text).or_else(|| parse_days(text)),
    });
    value.ok_or_else(|| BadValue { text: text.to_owned(), wanted: column.shown_unit })
}

/// A time such as `+30d`, counted from the latest in a column.
fn after_last_row(text: &str, column: &Column) -> Option<f64> {
    let per_day = column.shown_unit.per_day()?;
    // jiff would read a bare m as minutes, where many would mean months.
    let span: jiff::Span = text.strip_prefix('+').filter(|span| !span.ends_with(['m', 'M']))?.parse().ok()?;
    let last = column.values.pages().flatten().copied().fold(f64::NAN, f64::max);
    let day = jiff::civil::date(1970, 1, 1)
        .checked_add(jiff::Span::new().try_days((last / per_day).floor() as i64).ok()?)
        .ok()?;
    Some(last + span.total((jiff::Unit::Day, day)).ok()? * per_day)
}

fn parse_days(text: &str) -> Option<f64> {
    parse_number(text, Decimal::Point).filter(|days| text.contains('.') || !YEARS.contains(days))
}

/// Values with semicolons between them or, among numbers, a comma and a space.
pub fn parse_list(text: &str, column: &Column) -> Result<Vec<f64>, BadValue> {
    let text = if column.shown_unit == Unit::Number { text.replace(", ", ";") } else { text.to_owned() };
    text.split(';').filter(|value| !value.trim().is_empty()).map(|value| parse(value, column)).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("a level lies between 0 and 1, such as 0.95")]
pub struct BadLevel;

/// A confidence level: 0.95, or 95%.
pub fn parse_level(text: &str) -> Result<f64, BadLevel> {
    let number = parse_number(text, Decimal::Point).ok_or(BadLevel)?;
    let level = if text.contains('%') { number / 100.0 } else { number };
    if level > 0.0 && level < 1.0 { Ok(level) } else { Err(BadLevel) }
}

/// A percentage above 0, with or without its sign.
pub fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    parse_number(text, Decimal::Point).filter(|&percent| percent > 0.0).ok_or("give a percentage above 0, such as 15")
}

//! A number or a date that the user types, in the units of some column.

use crate::data::{CellFormat, Column, Decimal, Unit, number};

/// A point is always a decimal point. A comma is read as the column reads it, where it could be either.
pub fn parse_number(text: &str, decimal: Decimal) -> Option<f64> {
    let readings = number::read(text.trim())?;
    let preferred = if text.contains('.') { Decimal::Point } else { decimal };
    let value = readings.under(preferred).or(readings.under(Decimal::Point)).or(readings.under(Decimal::Comma));
    value.filter(|value| value.is_finite())
}

pub fn parse(text: &str, column: &Column) -> Result<f64, String> {
    let text = text.trim();
    if let CellFormat::Number(decimal) = column.format {
        return parse_number(text, decimal).ok_or_else(|| format!("\"{text}\" is not a number"));
    }
    let dated = column.read_date(text);
    // A number counts days, unless it looks like a year.
    let days =
        || parse_number(text, Decimal::Point).filter(|days| text.contains('.') || !(1800.0..2300.0).contains(days));
    let example = if column.unit == Unit::Time { "a time such as 14:30" } else { "a date such as 2024-01-29" };
    dated.or_else(days).ok_or_else(|| format!("\"{text}\" is not {example}"))
}

/// Values with semicolons between them.
pub fn parse_list(text: &str, column: &Column) -> Result<Vec<f64>, String> {
    text.split(';').filter(|value| !value.trim().is_empty()).map(|value| parse(value, column)).collect()
}

/// A confidence level: 0.95, or 95%.
pub fn parse_level(text: &str) -> Result<f64, &'static str> {
    let level = parse_number(text, Decimal::Point).map(|level| if text.contains('%') { level / 100.0 } else { level });
    level.filter(|&level| level > 0.0 && level < 1.0).ok_or("a level lies between 0 and 1, such as 0.95")
}

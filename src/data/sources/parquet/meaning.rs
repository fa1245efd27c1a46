//! What the stored values of a column stand for, as numbers and as the text of their cells.

use half::f16;
use jiff::civil::DateTime;
use jiff::{SignedDuration, Timestamp};
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::schema::types::ColumnDescriptor;

use crate::data::cells::days::{SECONDS_PER_DAY, moment};
use crate::data::cells::typed::Typed;
use crate::data::sources::parquet::cursor::Values;

const MILLIS: i64 = 1_000;
const MICROS: i64 = 1_000_000;
const NANOS: i64 = 1_000_000_000;
const WHOLE_SECONDS_PER_DAY: i64 = SECONDS_PER_DAY as i64;
/// The most digits that any writer gives a decimal.
const MOST_DECIMAL_PLACES: i32 = 76;
/// A double holds this power of ten exactly, and every integer below it.
const EXACT_DIGITS: u32 = 15;

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Number,
    Unsigned { mask: u64 },
    Decimal { places: u32 },
    Float16,
    Date,
    Timestamp { per_second: i64 },
    Time { per_second: i64 },
    Boolean,
    Uuid,
    Text,
}

/// A cell as the user sees it.
#[derive(Clone, Default)]
pub struct Shown {
    pub text: String,
    pub typed: Option<Typed>,
}

impl Meaning {
    /// The library fills in the older "converted" type wherever it has a word for the logical one.
    pub fn of(column: &ColumnDescriptor) -> Self {
        use ConvertedType as Old;
        match (column.logical_type_ref(), column.converted_type(), column.physical_type()) {
            (Some(LogicalType::Timestamp(stamp)), ..) => Self::Timestamp { per_second: per_second(&stamp.unit) },
            (Some(LogicalType::Time(time)), ..) => Self::Time { per_second: per_second(&time.unit) },
            (Some(LogicalType::Float16), ..) => Self::Float16,
            (Some(LogicalType::Uuid), ..) => Self::Uuid,
            (_, Old::DECIMAL, _) if column.type_scale() <= MOST_DECIMAL_PLACES => {
                Self::Decimal { places: column.type_scale().unsigned_abs() }
            }
            (_, Old::DATE, _) => Self::Date,
            (_, Old::TIMESTAMP_MILLIS, _) => Self::Timestamp { per_second: MILLIS },
            (_, Old::TIMESTAMP_MICROS, _) | (.., Type::INT96) => Self::Timestamp { per_second: MICROS },
            (_, Old::TIME_MILLIS, _) => Self::Time { per_second: MILLIS },
            (_, Old::TIME_MICROS, _) => Self::Time { per_second: MICROS },
            (_, Old::UINT_32, _) => Self::Unsigned { mask: u32::MAX.into() },
            (_, Old::UINT_64, _) => Self::Unsigned { mask: u64::MAX },
            (.., Type::BOOLEAN) => Self::Boolean,
            (.., Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY) => Self::Text,
            _ => Self::Number,
        }
    }

    /// A value with this meaning's type, unless its cells are text.
    pub fn typed(self, value: f64) -> Option<Typed> {
        match self {
            _ if !value.is_finite() => None,
            Self::Number | Self::Unsigned { .. } | Self::Decimal { .. } | Self::Float16 => Some(Typed::Number(value)),
            Self::Date | Self::Timestamp { .. } => Some(Typed::Date(value)),
            Self::Time { .. } => Some(Typed::Time(value)),
            Self::Boolean | Self::Uuid | Self::Text => None,
        }
    }

    /// Dates and times are in days.
    pub fn numbers(self, values: Values) -> Vec<f64> {
        match values {
            Values::Floats(floats) => floats,
            Values::Integers(integers) => integers.into_iter().map(|integer| self.integer_value(integer)).collect(),
            Values::Bytes(cells) => cells.iter().map(|cell| self.bytes_value(cell.data())).collect(),
        }
    }

    pub fn cells(self, values: &Values) -> Vec<Shown> {
        let shown = |text: String, value: f64| Shown { text, typed: self.typed(value) };
        match values {
            Values::Floats(floats) => floats.iter().map(|&float| shown(float_text(float), float)).collect(),
            Values::Integers(integers) => {
                integers.iter().map(|&integer| shown(self.integer_text(integer), self.integer_value(integer))).collect()
            }
            Values::Bytes(cells) => {
                cells.iter().map(|cell| shown(self.bytes_text(cell.data()), self.bytes_value(cell.data()))).collect()
            }
        }
    }

    #[inline]
    fn integer_value(self, integer: i64) -> f64 {
        match self {
            Self::Unsigned { mask } => (integer as u64 & mask) as f64,
            Self::Decimal { places } => decimal_value(integer.into(), places),
            Self::Date | Self::Timestamp { .. } | Self::Time { .. } => self.instant(integer).map_or(f64::NAN, days),
            _ => integer as f64,
        }
    }

    fn integer_text(self, integer: i64) -> String {
        match self {
            Self::Unsigned { mask } => (integer as u64 & mask).to_string(),
            Self::Decimal { places } => decimal_text(integer.into(), places),
            Self::Boolean => (integer != 0).to_string(),
            Self::Date | Self::Timestamp { .. } | Self::Time { .. } => {
                let civil = self.instant(integer).map(|instant| jiff::tz::Offset::UTC.to_datetime(instant));
                civil.map(|civil| self.civil_text(civil)).unwrap_or_default()
            }
            _ => integer.to_string(),
        }
    }

    /// `None` beyond the calendar, which is where some writers put "infinity".
    #[inline]
    fn instant(self, count: i64) -> Option<Timestamp> {
        let since_epoch = match self {
            Self::Timestamp { per_second } | Self::Time { per_second } => {
                SignedDuration::new(count / per_second, (count % per_second * (NANOS / per_second)) as i32)
            }
            _ => SignedDuration::from_secs(count.checked_mul(WHOLE_SECONDS_PER_DAY)?),
        };
        Timestamp::from_duration(since_epoch).ok()
    }

    fn civil_text(self, civil: DateTime) -> String {
        match self {
            Self::Date => civil.date().to_string(),
            Self::Time { .. } => civil.time().to_string(),
            _ => format!("{} {}", civil.date(), civil.time()),
        }
    }

    fn bytes_value(self, bytes: &[u8]) -> f64 {
        match (self, bytes) {
            (Self::Float16, &[low, high]) => f16::from_le_bytes([low, high]).to_f64(),
            (Self::Decimal { places }, _) => match unscaled(bytes) {
                Some(digits) => decimal_value(digits, places),
                None => huge_unscaled(bytes) / 10f64.powi(places as i32),
            },
            _ => f64::NAN,
        }
    }

    fn bytes_text(self, bytes: &[u8]) -> String {
        match self {
            Self::Decimal { places } => match unscaled(bytes) {
                Some(digits) => decimal_text(digits, places),
                None => float_text(self.bytes_value(bytes)),
            },
            Self::Float16 => float_text(self.bytes_value(bytes)),
            Self::Uuid => uuid_text(bytes),
            _ => match str::from_utf8(bytes) {
                Ok(text) if !text.contains('\0') => text.replace(['\r', '\n'], " "),
                _ => "(binary)".into(),
            },
        }
    }
}

fn per_second(unit: &TimeUnit) -> i64 {
    match unit {
        TimeUnit::MILLIS => MILLIS,
        TimeUnit::MICROS => MICROS,
        TimeUnit::NANOS => NANOS,
    }
}

#[inline]
fn days(instant: Timestamp) -> f64 {
    moment(0.0, instant.as_second() as f64 + f64::from(instant.subsec_nanosecond()) / NANOS as f64)
}

fn float_text(value: f64) -> String {
    zmij::Buffer::new().format(value).trim_end_matches(".0").to_owned()
}

/// A decimal's digits are stored as one signed integer, with the highest byte first.
fn unscaled(bytes: &[u8]) -> Option<i128> {
    let (&first, rest) = bytes.split_first()?;
    rest.iter().try_fold(i128::from(first as i8), |high, &byte| Some(high.checked_mul(256)? | i128::from(byte)))
}

fn huge_unscaled(bytes: &[u8]) -> f64 {
    let Some((&first, rest)) = bytes.split_first() else { return f64::NAN };
    rest.iter().fold(f64::from(first as i8), |high, &byte| high * 256.0 + f64::from(byte))
}

/// Rounded once, as the same decimal in a text file is.
#[inline]
fn decimal_value(digits: i128, places: u32) -> f64 {
    if places <= EXACT_DIGITS && digits.unsigned_abs() < 10u128.pow(EXACT_DIGITS) {
        digits as i64 as f64 / 10i64.pow(places) as f64
    } else {
        fast_float2::parse(decimal_text(digits, places)).unwrap_or(f64::NAN)
    }
}

fn decimal_text(digits: i128, places: u32) -> String {
    let places = places as usize;
    let sign = if digits < 0 { "-" } else { "" };
    let mut text = format!("{sign}{:0width$}", digits.unsigned_abs(), width = places + 1);
    if places > 0 {
        text.insert(text.len() - places, '.');
    }
    text
}

fn uuid_text(bytes: &[u8]) -> String {
    let dash_before = |place: usize| if matches!(place, 4 | 6 | 8 | 10) { "-" } else { "" };
    bytes.iter().enumerate().map(|(place, byte)| format!("{}{byte:02x}", dash_before(place))).collect()
}

//! One cell of a workbook, as a typed value and the text that shows it.

use calamine::Data;
use jiff::SignedDuration;
use jiff::civil::DateTime;

use crate::data::cells::date::{self, Compact};
use crate::data::cells::date_order::DateReadings;
use crate::data::cells::days::{SECONDS_PER_DAY, moment};
use crate::data::cells::typed::{Typed, UNCALCULATED};

const MILLISECONDS_PER_DAY: f64 = SECONDS_PER_DAY * 1000.0;
const UNIX_EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

/// A cell that holds something.
#[derive(Clone)]
pub struct WorkbookCell {
    /// It is on one line.
    pub text: String,
    /// `None` for text, truth values and errors, which are read by the rules for text.
    pub value: Option<Typed>,
}

impl WorkbookCell {
    /// `None` for an empty cell. A serial number is taken for a duration, since a date needs its column to be told.
    pub fn new(data: &Data) -> Option<Self> {
        Some(match data {
            Data::Empty => return None,
            Data::Int(number) => Self::number(*number as f64, number.to_string()),
            Data::Float(number) => {
                let mut buffer = zmij::Buffer::new();
                let text = buffer.format(*number);
                Self::number(*number, text.strip_suffix(".0").unwrap_or(text).to_owned())
            }
            Data::DateTime(time) => Self::duration(time.as_f64()),
            Data::DateTimeIso(date) => Self::from_iso(on_one_line(date)),
            other => Self::text(&other.to_string()),
        })
    }

    pub fn text(text: &str) -> Self {
        Self { text: on_one_line(text), value: None }
    }

    /// A formula with no result.
    pub fn uncalculated() -> Self {
        Self::text(UNCALCULATED)
    }

    fn number(number: f64, text: String) -> Self {
        Self { text, value: number.is_finite().then_some(Typed::Number(number)) }
    }

    /// To the millisecond, which is as fine as a spreadsheet shows it.
    pub fn duration(days: f64) -> Self {
        let milliseconds = (days.abs() * MILLISECONDS_PER_DAY).round() as u64;
        let seconds = milliseconds / 1000;
        let fraction = milliseconds % 1000;
        let is_negative = days < 0.0 && milliseconds > 0;
        let sign = if is_negative { "-" } else { "" };
        let text = format!("{sign}{:02}:{:02}:{:02}.{fraction:03}", seconds / 3600, seconds / 60 % 60, seconds % 60);
        let size = (seconds as f64 + fraction as f64 / 1000.0) / SECONDS_PER_DAY;
        let value = Typed::Time(if is_negative { -size } else { size });
        Self { text: text.trim_end_matches(".000").to_owned(), value: days.is_finite().then_some(value) }
    }

    /// A serial number, given that of 1970-01-01. One beyond the calendar gets no value.
    pub fn date(serial: f64, unix_epoch: f64) -> Self {
        let day = serial.floor() - unix_epoch;
        let milliseconds = ((serial - serial.floor()) * MILLISECONDS_PER_DAY).round();
        let since_epoch = SignedDuration::from_millis((day * MILLISECONDS_PER_DAY + milliseconds) as i64);
        let Some(date) = UNIX_EPOCH.checked_add(since_epoch).ok().filter(|_| serial.is_finite()) else {
            return Self::text(&format!("day {serial:e}"));
        };
        let full = format!("{} {:.3}", date.date(), date.time());
        let text = full.trim_end_matches(".000").trim_end_matches(" 00:00:00").to_owned();
        Self { text, value: Some(Typed::Date(moment(day, milliseconds / 1000.0))) }
    }

    /// An ods file stores its dates as ISO 8601 text, and an xlsx file may.
    fn from_iso(text: String) -> Self {
        let value = match date::read(&text, Compact::AreNumbers) {
            Some(DateReadings::Certain(days)) => Some(Typed::Date(days)),
            Some(DateReadings::Clock(days)) => Some(Typed::Time(days)),
            Some(DateReadings::ByOrder(_)) | None => None,
        };
        Self { text, value }
    }
}

fn on_one_line(text: &str) -> String {
    text.replace(['\r', '\n', '\0'], " ")
}

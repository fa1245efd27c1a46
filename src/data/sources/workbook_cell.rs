//! One cell of a workbook, as a typed value and the text that shows it.

use calamine::{Data, ExcelDateTime};

use crate::data::cells::date::{self, Compact};
use crate::data::cells::date_order::DateReadings;
use crate::data::cells::days::{SECONDS_PER_DAY, clock_seconds, days, moment};
use crate::data::cells::typed::Typed;

/// No real date lies in so many first days of 1900, so a value among them is a time which has passed 24 hours.
const DAYS_TAKEN_AS_TIME: f64 = 42.0;

/// A cell that holds something.
pub struct WorkbookCell {
    /// It is on one line.
    pub text: String,
    /// `None` for text, truth values and errors, which are read by the rules for text.
    pub value: Option<Typed>,
}

impl WorkbookCell {
    /// `None` for an empty cell.
    pub fn new(data: &Data) -> Option<Self> {
        Some(match data {
            Data::Empty => return None,
            Data::Int(number) => Self::number(*number as f64, number.to_string()),
            Data::Float(number) => {
                Self::number(*number, zmij::Buffer::new().format(*number).trim_end_matches(".0").to_owned())
            }
            Data::DateTime(time) if time.is_duration() || (0.0..DAYS_TAKEN_AS_TIME).contains(&time.as_f64()) => {
                Self::duration(time.as_f64())
            }
            Data::DateTime(date) => Self::date(date),
            Data::DateTimeIso(date) => Self::from_iso(on_one_line(date)),
            // As in PT13H30M05S.
            Data::DurationIso(time) => {
                Self::from_iso(on_one_line(time).replace("PT", "").replace(['H', 'M'], ":").replace('S', ""))
            }
            other => Self { text: on_one_line(&other.to_string()), value: None },
        })
    }

    /// A percentage keeps the number that the sheet shows. Moving the exponent adds no rounding, as multiplying would.
    pub fn percent(share: f64) -> Self {
        let shown = with_exponent_raised(share, 2).unwrap_or(100.0 * share);
        Self::number(shown, format!("{shown}%"))
    }

    fn number(number: f64, text: String) -> Self {
        Self { text, value: number.is_finite().then_some(Typed::Number(number)) }
    }

    /// To the millisecond, which is as fine as a spreadsheet shows it.
    fn duration(days: f64) -> Self {
        let milliseconds = (days.abs() * (SECONDS_PER_DAY * 1000.0)).round() as u64;
        let seconds = milliseconds / 1000;
        let fraction = milliseconds % 1000;
        let is_negative = days < 0.0 && milliseconds > 0;
        let sign = if is_negative { "-" } else { "" };
        let text = format!("{sign}{:02}:{:02}:{:02}.{fraction:03}", seconds / 3600, seconds / 60 % 60, seconds % 60);
        let size = (seconds as f64 + fraction as f64 / 1000.0) / SECONDS_PER_DAY;
        let value = Typed::Time(if is_negative { -size } else { size });
        Self { text: text.trim_end_matches(".000").to_owned(), value: days.is_finite().then_some(value) }
    }

    /// Excel's calendar has a 29 February 1900, which gets no value.
    fn date(date: &ExcelDateTime) -> Self {
        let (year, month, day, hour, minute, second, milli) = date.to_ymd_hms_milli();
        let full = format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{milli:03}");
        let text = full.trim_end_matches(".000").trim_end_matches(" 00:00:00").to_owned();
        let day = days(year.into(), month.into(), day.into());
        let seconds = clock_seconds(hour.into(), minute.into(), second.into());
        let value =
            day.zip(seconds).map(|(day, seconds)| Typed::Date(moment(day, seconds + f64::from(milli) / 1000.0)));
        Self { text, value }
    }

    /// An ods file stores its dates and times as ISO 8601 text.
    fn from_iso(text: String) -> Self {
        let value = match date::read(&text, Compact::AreNumbers) {
            Some(DateReadings::Certain(days)) => Some(Typed::Date(days)),
            Some(DateReadings::Clock(days)) => Some(Typed::Time(days)),
            Some(DateReadings::ByOrder(_)) | None => None,
        };
        Self { text, value }
    }
}

/// Whether a number format multiplies by 100. A percent sign in quotes, or after a backslash, is only a label.
pub fn shows_percent(format_code: &str) -> bool {
    let mut outside_quotes = format_code.split('"').step_by(2);
    outside_quotes.any(|part| part.replace("\\%", "").contains('%'))
}

fn with_exponent_raised(number: f64, by: i32) -> Option<f64> {
    let written = format!("{number:e}");
    let (digits, exponent) = written.split_once('e')?;
    format!("{digits}e{}", exponent.parse::<i32>().ok()? + by).parse().ok()
}

fn on_one_line(text: &str) -> String {
    text.replace(['\r', '\n', '\0'], " ")
}

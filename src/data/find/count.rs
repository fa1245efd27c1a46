//! Whether a column counts on across some lines, as the time in a log does across a message.

use std::ops::Range;

use crate::data::cells::date_order::DateOrder;
use crate::data::cells::decimal::Decimal;
use crate::data::cells::{date, number};
use crate::data::find::record::Record;
use crate::data::find::records::Records;

/// So many bytes before the lines, and lines after them, are looked at.
const BYTES_BEFORE: u64 = 1 << 10;
const LINES_AFTER: usize = 2;
/// A row may be lost with the message, and steps may be a little uneven.
const STEPS_ACROSS: std::ops::RangeInclusive<f64> = 0.5..=2.5;

/// Whether some column rises by even steps in the three rows before some lines, and on into the row after them.
pub fn goes_on(source: &impl Records, body: &Range<u64>, lines: Range<u64>) -> bool {
    let before = source.last(body.start..lines.start, BYTES_BEFORE).unwrap_or_default();
    let after = source.first(lines.end..body.end, LINES_AFTER).unwrap_or_default();
    let (Some([first, second, third]), Some(next)) = (before.last_chunk(), after.first()) else { return false };
    next.len() == third.len()
        && (0..next.len()).any(|column| rises_evenly([first, second, third, next].map(|row| value(row, column))))
}

fn rises_evenly([first, second, third, next]: [f64; 4]) -> bool {
    let step = second - first;
    step > 0.0 && ((third - second) / step - 1.0).abs() < 0.2 && STEPS_ACROSS.contains(&((next - third) / step))
}

/// Any reading will do, since only the steps matter.
fn value(row: &Record, column: usize) -> f64 {
    let text = row.cells.get(column).map_or("", |cell| &cell.text);
    let number =
        number::read(text).and_then(|readings| readings.under(Decimal::Point).or(readings.under(Decimal::Comma)));
    number.or_else(|| DateOrder::ALL.into_iter().find_map(|order| date::parse(text, order))).unwrap_or(f64::NAN)
}

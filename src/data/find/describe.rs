//! What the first rows say about each column.

use foldhash::HashSet;

use crate::data::cells::date::{self, Compact};
use crate::data::cells::decimal::{Decimal, DecimalEvidence};
use crate::data::cells::text::fold;
use crate::data::cells::{months, number, quantity};
use crate::data::find::record::{Cell, Record};
use crate::data::find::shape::column_kinds;
use crate::data::schema::{Heading, Kind};

/// Under a name with one of these in it, a number such as 20240129 is a date.
const DATE_WORDS: [&str; 12] =
    ["date", "month", "period", "time", "yyyymm", "datum", "일자", "날짜", "년월", "연월", "시점", "기간"];

/// Fills in what each named column holds.
pub fn describe(columns: &mut [Heading], rows: &[&Record]) {
    let kinds = column_kinds(rows, columns.len());
    for (index, (column, kind)) in columns.iter_mut().zip(kinds).enumerate() {
        let cells: Vec<&Cell> =
            rows.iter().filter_map(|row| row.cells.get(index)).filter(|cell| !cell.content.is_absent()).collect();
        column.compact_dates = match kind {
            Kind::Number => are_compact_dates(&column.name, &cells) || months::run_through_years(texts(&cells)),
            Kind::Text => months::have_short_years(texts(&cells)),
            Kind::Date | Kind::Unknown => false,
        };
        column.kind = if column.compact_dates { Kind::Date } else { kind };
        if column.kind == Kind::Text && quantity::fill_column(texts(&cells)) {
            column.kind = Kind::Number;
        }
        column.is_counter = count_rows(&cells);
        column.repeats = column.kind == Kind::Text && repeat(&cells);
        column.example = cells.first().map(|cell| cell.text.clone()).unwrap_or_default();
        // A "1,2" in a column that is mostly empty is more likely a list.
        let is_mostly_filled = 2 * cells.len() >= rows.len();
        if column.kind == Kind::Number && is_mostly_filled {
            column.decimal = decimal_shown(&cells);
        }
    }
}

fn texts<'a>(cells: &'a [&Cell]) -> impl Iterator<Item = &'a str> + Clone {
    cells.iter().map(|cell| cell.text.as_str())
}

fn are_compact_dates(name: &str, cells: &[&Cell]) -> bool {
    let name = fold(name);
    DATE_WORDS.iter().any(|word| name.contains(word))
        && cells.iter().all(|cell| date::read(&cell.text, Compact::AreDates).is_some())
}

/// Whether the cells count up by one, from 0 or from 1.
fn count_rows(cells: &[&Cell]) -> bool {
    let Some(Ok(first @ (0 | 1))) = cells.first().map(|cell| cell.text.parse::<usize>()) else { return false };
    cells.iter().zip(first..).all(|(cell, expected)| cell.text.parse() == Ok(expected))
}

/// Whether more than a tenth of the cells say what an earlier one did.
fn repeat(cells: &[&Cell]) -> bool {
    let distinct: HashSet<&str> = cells.iter().map(|cell| cell.text.as_str()).collect();
    10 * distinct.len() < 9 * cells.len()
}

/// A typed number has no decimal mark, whatever its text shows.
fn decimal_shown(cells: &[&Cell]) -> Option<Decimal> {
    let mut evidence = DecimalEvidence::default();
    for cell in cells.iter().filter(|cell| !cell.is_typed) {
        if let Some(readings) = number::read(&cell.text) {
            evidence.note(&cell.text, readings);
        }
    }
    evidence.majority()
}

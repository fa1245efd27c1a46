//! What must hold of the parsers for any input at all. The seeded tests and the fuzz targets both call these.

use std::ops::Range;

use crate::analysis::{Filter, RowSet};
use crate::data::batch::{Batch, QUICK, WINDOW, WITH_SPACES_AND_EXPONENTS};
use crate::data::date::{self, Compact};
use crate::data::date_order::DateReadings;
use crate::data::decimal::DecimalEvidence;
use crate::data::{CellState, DateOrder, Decimal, ReadError, ReadOptions, Source, Splitter, Table, Tuning};
use crate::data::{Draft, Pasted, date_iso, number};

/// So many of a table's first columns are compared as numbers.
const COLUMNS_COMPARED: usize = 3;

/// All that was read of a file, in a form that can be compared.
#[derive(Debug, PartialEq)]
struct Reading {
    records: Vec<Vec<String>>,
    columns: Vec<Result<Vec<ExactCell>, ReadError>>,
}

#[derive(Debug, PartialEq)]
struct ExactCell {
    bits: u64,
    state: CellState,
}

fn read(bytes: &[u8], tuning: Tuning) -> Result<Reading, ReadError> {
    let table = Table::load(Source::tuned(bytes, tuning)?, &[0], |_| ())?;
    let rows: Vec<usize> = (0..table.rows()).collect();
    let columns = (0..table.schema().width().min(COLUMNS_COMPARED)).map(|column| exact_cells(&table, column)).collect();
    Ok(Reading { records: table.records(&rows)?, columns })
}

fn exact_cells(table: &Table, column: usize) -> Result<Vec<ExactCell>, ReadError> {
    let column = table.column(column)?;
    Ok((0..table.rows())
        .map(|row| ExactCell { bits: column.values.get(row).to_bits(), state: column.state(row) })
        .collect())
}

/// The scanner, on chunks that end anywhere, reads a file as the `csv` crate reads it in one piece.
pub fn chunks_and_scanner_change_nothing(bytes: &[u8], chunk_size: u64) {
    let in_chunks = read(bytes, Tuning { chunk_size: chunk_size.max(1), splitter: Splitter::ScannerWherePlain });
    let whole = read(bytes, Tuning { chunk_size: 1 << 30, splitter: Splitter::CsvCrateOnly });
    // With two faults in one file, either may be met first.
    let is_text = str::from_utf8(bytes).is_ok() && !bytes.contains(&0);
    if !is_text && in_chunks.is_err() && whole.is_err() {
        return;
    }
    assert_eq!(in_chunks, whole, "in chunks of {chunk_size}: {:?}", String::from_utf8_lossy(bytes));
}

/// The fast readers of numbers agree with the general one, and that with the standard library.
pub fn number_readers_agree(text: &str) {
    let cell = WINDOW..WINDOW + text.len();
    // A long cell beside it makes the whole batch take the wider way.
    let long_cell = 0..WINDOW;
    for decimal in Decimal::BOTH {
        for cells in [vec![cell.clone()], vec![cell.clone(), long_cell.clone()]] {
            batch_agrees::<QUICK>(text, &cells, decimal);
            batch_agrees::<WITH_SPACES_AND_EXPONENTS>(text, &cells, decimal);
        }
    }
    if let Some(standard) = text.parse::<f64>().ok().filter(|value| value.is_finite()) {
        let general = number::read(text.trim()).and_then(|readings| readings.under(Decimal::Point));
        assert_eq!(general, Some(standard), "{text:?}");
    }
}

/// If a batch takes `text`, which is its first cell, it gives the general reader's value and evidence.
fn batch_agrees<const THOROUGH: bool>(text: &str, cells: &[Range<usize>], decimal: Decimal) {
    let padded = "x".repeat(WINDOW) + text + "\n";
    let mut batch = Batch::new();
    let counts = batch.read::<THOROUGH>(padded.as_bytes(), cells.iter().cloned(), decimal);
    let value = batch.values[0];
    if value.is_nan() {
        return;
    }
    let Some(readings) = number::read(text.trim()) else { panic!("only the batch reads {text:?}") };
    assert_eq!(readings.under(decimal).map(f64::to_bits), Some(value.to_bits()), "{text:?} with {decimal:?}");
    let mut evidence = DecimalEvidence::default();
    evidence.note(text, readings);
    assert_eq!(counts.marks(), *evidence.counts_of(decimal), "{text:?} with {decimal:?}");
}

/// The fast reader of ISO dates agrees with the general one, and no reading is infinite.
pub fn date_readers_agree(text: &str) {
    if let Some(fast) = date_iso::read(text.as_bytes()) {
        assert_eq!(date::read(text, Compact::AreNumbers), Some(DateReadings::Certain(fast)), "{text:?}");
    }
    for compact in [Compact::AreNumbers, Compact::AreDates] {
        let Some(readings) = date::read(text, compact) else { continue };
        for order in DateOrder::ALL {
            assert!(readings.under(order).is_none_or(f64::is_finite), "{text:?} as {order:?}");
        }
    }
}

/// A filter or a formula that is written out reads back the same.
pub fn filters_read_back(text: &str) {
    let names = "x,mass (kg),a<b,\"say \"\"hi\"\"\",광고비,2\n1,2,3,a,4,5\n2,3,5,b,6,7\n";
    let Ok(source) = Source::from_bytes(names.as_bytes(), &ReadOptions::default()) else {
        panic!("the fixture must be readable")
    };
    if let Ok(column) = source.schema().find_or_derive(text) {
        assert_eq!(source.schema().find_or_derive(source.schema().name(column)), Ok(column), "{text:?}");
    }
    if let Ok(filter) = Filter::parse(text, source.schema()) {
        assert_eq!(Filter::parse(&filter.text(source.schema()), source.schema()), Ok(filter), "{text:?}");
    }
}

/// Whatever is pasted is refused, or gives cells that are saved as a CSV of the same shape.
pub fn pastes_can_be_saved(text: &str) {
    let drafts = match Pasted::read(text) {
        Ok(Pasted::Cells(draft)) => vec![draft],
        Ok(Pasted::PairsOrDecimals { pairs, decimals }) => vec![pairs, decimals],
        Ok(Pasted::OneCell) | Err(_) => Vec::new(),
    };
    for draft in drafts {
        let mut csv = Vec::new();
        assert!(crate::report::draft::write(&draft, &mut csv).is_ok());
        let shape = Draft::from_csv(&csv).ok().map(|saved| (saved.height(), saved.width()));
        assert_eq!(shape, Some((draft.height(), draft.width())), "{text:?}");
    }
}

/// Whatever a terminal sends is read to its end, and no key or answer comes from less than a byte.
#[cfg(unix)]
pub fn terminal_input_is_read_to_its_end(bytes: &[u8]) {
    let inputs = crate::tui::input::Reader::of_chunks(bytes.chunks(1 + bytes.len() % 7));
    assert!(inputs.take(bytes.len() + 1).count() <= bytes.len(), "{bytes:?}");
}

/// A list of rows that is written out reads back the same, and its complement's complement is itself.
pub fn row_lists_read_back(text: &str) {
    if let Ok(rows) = text.parse::<RowSet>() {
        assert_eq!(rows.to_string().parse(), Ok(rows.clone()), "{text:?}");
        assert_eq!(rows.complement(rows.end()).complement(rows.end()), rows, "{text:?}");
        assert_eq!(rows.complement(rows.end()).count() + rows.count(), rows.end(), "{text:?}");
    }
}

//! What must hold of the parsers for any input at all. The seeded tests and the fuzz targets both call these.

use crate::analysis::{Filter, RowSet};
use crate::data::number::{self, Marks};
use crate::data::plain::{Batch, WINDOW};
use crate::data::{DateOrder, Decimal, ReadError, ReadOptions, Source, Table, date};

/// Each row's cells, and the bits of the values in the first columns.
type Reading = (Vec<Vec<String>>, Vec<Result<Vec<u64>, ReadError>>);

fn read(bytes: &[u8], chunk_size: u64, scans: bool) -> Result<Reading, ReadError> {
    let table =
        Table::load(Source::from_bytes(bytes, &ReadOptions::default())?.cut_into(chunk_size, scans), &[0], |_| ())?;
    let rows: Vec<usize> = (0..table.rows()).collect();
    let bits = |column: usize| {
        table.column(column).map(|column| rows.iter().map(|&row| column.values.get(row).to_bits()).collect())
    };
    Ok((table.records(&rows)?, (0..table.schema().width().min(3)).map(bits).collect()))
}

/// The scanner, on chunks that end anywhere, reads a file as the `csv` crate reads it in one piece.
pub fn chunks_and_scanner_change_nothing(bytes: &[u8], chunk_size: u64) {
    match (read(bytes, chunk_size.max(1), true), read(bytes, 1 << 30, false)) {
        // With two faults in one file, either may be met first.
        (Err(_), Err(_)) if str::from_utf8(bytes).is_err() || bytes.contains(&0) => {}
        (in_chunks, whole) => {
            assert_eq!(in_chunks, whole, "in chunks of {chunk_size}: {:?}", String::from_utf8_lossy(bytes))
        }
    }
}

/// The fast readers of numbers agree with the general one, and that with the standard library.
pub fn number_readers_agree(text: &str) {
    let (general, padded) = (number::read(text.trim()), "x".repeat(WINDOW) + text + "\n");
    for decimal in Decimal::BOTH {
        let (mut batch, cell) = (Batch::new(), (WINDOW, WINDOW + text.len()));
        // Alone, and beside a long cell, which makes the whole batch take the wider way.
        for (dressed, cells) in
            [false, true].into_iter().flat_map(|dressed| [(dressed, vec![cell]), (dressed, vec![cell, (0, WINDOW)])])
        {
            let read = if dressed { Batch::read::<true> } else { Batch::read::<false> };
            let (counts, mut marks) =
                (read(&mut batch, padded.as_bytes(), cells.into_iter(), decimal), Marks::default());
            if !batch.values[0].is_nan() {
                assert_eq!(
                    general.and_then(|all| all.under(decimal)).map(f64::to_bits),
                    Some(batch.values[0].to_bits()),
                    "{text:?}"
                );
                general.map(|all| marks.note(text, all));
                let counted = (marks.certain[decimal as usize], marks.doubtful[decimal as usize]);
                assert_eq!((counts.marked - counts.doubtful, counts.doubtful), counted, "{text:?}");
            }
        }
    }
    if let Some(standard) = text.parse::<f64>().ok().filter(|value| value.is_finite()) {
        assert_eq!(general.and_then(|all| all.under(Decimal::Point)), Some(standard), "{text:?}");
    }
}

/// The fast reader of ISO dates agrees with the general one, and no reading is infinite.
pub fn date_readers_agree(text: &str) {
    let general = [false, true].map(|compact| date::read(text, compact));
    if let Some(fast) = date::read_iso(text.as_bytes()) {
        assert_eq!(general[0], Some(date::Readings::Certain(fast)), "{text:?}");
    }
    let values = general.into_iter().flatten().flat_map(|readings| DateOrder::ALL.map(|order| readings.under(order)));
    assert!(values.flatten().all(f64::is_finite), "{text:?}");
}

/// A filter that is written out reads back the same.
pub fn filters_read_back(text: &str) {
    let names = "x,mass (kg),a<b,\"say \"\"hi\"\"\",광고비,2\n1,2,3,a,4,5\n2,3,5,b,6,7\n";
    let Ok(source) = Source::from_bytes(names.as_bytes(), &ReadOptions::default()) else {
        panic!("the fixture must be readable")
    };
    if let Ok(filter) = Filter::parse(text, source.schema()) {
        assert_eq!(Filter::parse(&filter.text(source.schema()), source.schema()), Ok(filter), "{text:?}");
    }
}

/// A list of rows that is written out reads back the same, and its complement's complement is itself.
pub fn row_lists_read_back(text: &str) {
    if let Ok(rows) = text.parse::<RowSet>() {
        assert_eq!(rows.to_string().parse(), Ok(rows.clone()));
        assert_eq!(rows.complement(rows.end()).complement(rows.end()), rows);
        assert_eq!(rows.complement(rows.end()).count() + rows.count(), rows.end());
    }
}

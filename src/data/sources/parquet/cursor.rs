//! Decodes runs of rows from one column. A cursor is kept for the next run, which usually lies in the same page.

use std::ops::Range;
use std::sync::Mutex;

use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{ByteArray, DataType, Int96};
use parquet::errors::Result;

use crate::data::pipeline::lock;
use crate::data::sources::parquet::file::{File, damage, decoded};
use crate::data::sources::parquet::pages::Pages;

/// The values of some rows as they are stored, without the nulls.
pub enum Values {
    Floats(Vec<f64>),
    Integers(Vec<i64>),
    Bytes(Vec<ByteArray>),
}

impl Values {
    pub fn text_bytes(&self) -> u64 {
        if let Self::Bytes(cells) = self { cells.iter().map(|cell| cell.len() as u64).sum() } else { 0 }
    }
}

/// A place in one column of one row group.
pub struct Cursor {
    group: usize,
    next_row: usize,
    reader: ColumnReader,
    /// For each row that was last read, how many of the optional fields on the way to the column are there.
    levels: Vec<i16>,
    /// The level of a row that has a value.
    full_level: i16,
}

impl Cursor {
    pub fn new(file: &File, group: usize, leaf: usize) -> Result<Self> {
        let row_group = file.footer.row_group(group);
        let chunk = row_group.columns().get(leaf).ok_or_else(|| damage("a row group lacks a column"))?;
        if chunk.column_type() != chunk.column_descr().physical_type() || chunk.file_path().is_some() {
            return Err(damage("a column is not where the footer says"));
        }
        let pages = Pages::new(&file.store, chunk, row_group.num_rows() as usize)?;
        let reader = get_column_reader(chunk.column_descr_ptr(), Box::new(pages));
        Ok(Self { group, next_row: 0, reader, levels: Vec::new(), full_level: chunk.column_descr().max_def_level() })
    }

    /// The rows count from the start of the row group, and none lies before the cursor.
    pub fn read(&mut self, rows: Range<usize>) -> Result<Values> {
        self.levels.clear();
        let reading = Reading { skipped: rows.start - self.next_row, rows: rows.len(), levels: &mut self.levels };
        self.next_row = rows.end;
        decoded(|| reading.values(&mut self.reader))
    }

    /// One item for each of the rows that were last read, given one for each of their values.
    pub fn with_nulls<T: Clone>(&self, items: Vec<T>, null: T) -> Vec<T> {
        // A column that cannot be null has no levels.
        if items.len() >= self.levels.len() {
            return items;
        }
        let mut items = items.into_iter();
        let item_at = |&level: &i16| if level == self.full_level { items.next() } else { None };
        self.levels.iter().map(item_at).map(|item| item.unwrap_or_else(|| null.clone())).collect()
    }
}

/// Some rows to pass over, and then some to decode.
struct Reading<'a> {
    skipped: usize,
    rows: usize,
    levels: &'a mut Vec<i16>,
}

impl Reading<'_> {
    fn values(self, reader: &mut ColumnReader) -> Result<Values> {
        Ok(match reader {
            ColumnReader::DoubleColumnReader(reader) => Values::Floats(self.read(reader)?),
            ColumnReader::FloatColumnReader(reader) => Values::Floats(widened(self.read(reader)?)),
            ColumnReader::Int64ColumnReader(reader) => Values::Integers(self.read(reader)?),
            ColumnReader::Int32ColumnReader(reader) => Values::Integers(widened(self.read(reader)?)),
            ColumnReader::BoolColumnReader(reader) => Values::Integers(widened(self.read(reader)?)),
            ColumnReader::Int96ColumnReader(reader) => {
                Values::Integers(self.read(reader)?.iter().map(Int96::to_micros).collect())
            }
            ColumnReader::ByteArrayColumnReader(reader) => Values::Bytes(self.read(reader)?),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => Values::Bytes(widened(self.read(reader)?)),
        })
    }

    fn read<T: DataType>(self, reader: &mut ColumnReaderImpl<T>) -> Result<Vec<T::T>> {
        let skipped = reader.skip_records(self.skipped)?;
        let mut values = Vec::with_capacity(self.rows);
        let (rows, ..) = reader.read_records(self.rows, Some(self.levels), None, &mut values)?;
        if skipped == self.skipped && rows == self.rows { Ok(values) } else { Err(damage("a column has too few rows")) }
    }
}

fn widened<T: Into<U>, U>(values: Vec<T>) -> Vec<U> {
    values.into_iter().map(Into::into).collect()
}

/// The cursors of one column that no thread is using. Each holds a page, so few are kept.
#[derive(Default)]
pub struct IdleCursors(Mutex<Vec<Cursor>>);

impl IdleCursors {
    /// The one that is nearest to a row and not past it. Failing that, the oldest is dropped to make room for a new one.
    pub fn take(&self, group: usize, row: usize) -> Option<Cursor> {
        let mut idle = lock(&self.0);
        let usable = (0..idle.len()).filter(|&place| idle[place].group == group && idle[place].next_row <= row);
        let nearest = usable.max_by_key(|&place| idle[place].next_row);
        if nearest.is_none() && !idle.is_empty() {
            idle.remove(0);
        }
        nearest.map(|place| idle.remove(place))
    }

    pub fn keep(&self, cursor: Cursor) {
        lock(&self.0).push(cursor);
    }
}

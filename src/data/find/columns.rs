//! The columns of a table, from the records of its header and its first rows.

use crate::data::cells::decimal;
use crate::data::error::ReadError;
use crate::data::find::align;
use crate::data::find::describe::describe;
use crate::data::find::names::headings;
use crate::data::find::record::{Cell, Record};
use crate::data::find::records::Records;
use crate::data::limits::MAX_COLUMNS;
use crate::data::schema::Schema;
use crate::data::split::separator::Separator;

/// The first rows of a table.
pub struct FirstRows<'a> {
    all: Vec<&'a Record>,
    /// Those with the usual number of fields.
    usual: Vec<&'a Record>,
    length: usize,
    /// The columns up to the last in which a usual row has something.
    filled_columns: usize,
}

/// The records of a header, with each name over its column.
#[derive(Clone, Default)]
pub struct Names {
    pub records: Vec<Record>,
    /// The first column holds R's row names, and the header has no field for it.
    pub has_row_names: bool,
}

impl<'a> FirstRows<'a> {
    /// Of the records under a header, which usually have `length` fields.
    pub fn among(records: &'a [Record], length: usize) -> Self {
        // Comments, and the notes that may follow, say nothing of the columns.
        let end = records.iter().rposition(Record::has_value).map_or(records.len(), |last| last + 1);
        let all: Vec<&Record> = records[..end].iter().filter(|record| !record.is_comment).collect();
        let usual: Vec<&Record> = all.iter().copied().filter(|row| row.len() == length).collect();
        let filled_columns = usual.iter().map(|row| row.trimmed_len()).max().unwrap_or(0);
        Self { all, usual, length, filled_columns }
    }

    pub fn align(&self, header: &[Record], source: &impl Records) -> Names {
        let mut records: Vec<Record> = header.iter().filter(|record| !record.is_rule()).cloned().collect();
        let index_name = align::take_index_name(&mut records);
        let mut has_row_names = false;
        let row = self.usual.first().map(|row| source.lines(row.span.clone()).concat()).unwrap_or_default();
        let columns = self.filled_columns;
        for record in &mut records {
            let line = source.lines(record.span.clone()).concat();
            match source.separator() {
                Some(Separator::Spaces) if record.len() > columns && columns > 0 => {
                    align::join_spaced_names(record, &line, columns);
                    align::join_last_names(record, &line, &row, columns);
                }
                Some(_) if record.len() + 1 == columns && align::lacks_row_names(record, &self.all, &line, &row) => {
                    record.cells.insert(0, Cell::from_text(""));
                    has_row_names = index_name.is_none();
                }
                _ => {}
            }
            align::strip_comment_mark(record);
        }
        if let Some(name) = index_name {
            align::name_the_index(&mut records, name, columns);
        }
        Names { records, has_row_names }
    }

    pub fn schema(&self, names: &Names, source: &impl Records) -> Result<Schema, ReadError> {
        let width = match source.separator() {
            Some(_) => self.named_width(&names.records),
            // In a sheet a cell cannot spill into the next, so whatever stands beside the table is only more columns.
            None => self.length,
        };
        if width > MAX_COLUMNS {
            return Err(ReadError::TooManyColumns(width));
        }
        let mut columns = headings(&names.records, width);
        describe(&mut columns, &self.all);
        let decimal = decimal::agreed(columns.iter().filter_map(|column| column.decimal));
        Ok(Schema { columns: columns.into(), is_named: !names.records.is_empty(), decimal, remarks: Vec::new() })
    }

    /// The columns up to the last name. Those after it count if the header has a field for them and most rows fill them.
    fn named_width(&self, names: &[Record]) -> usize {
        let fields = names.iter().map(Record::len).max().unwrap_or(0);
        let mut width = names.iter().map(Record::trimmed_len).max().unwrap_or(self.filled_columns);
        while width < fields && 2 * self.usual.iter().filter(|row| row.trimmed_len() > width).count() > self.usual.len()
        {
            width += 1;
        }
        width.max(1)
    }
}

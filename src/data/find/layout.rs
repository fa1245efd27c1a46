//! Where a file's table lies and what its columns are, worked out from its first and last records.

use std::ops::{Range, RangeInclusive};

use crate::data::cells::decimal;
use crate::data::error::ReadError;
use crate::data::find::align::{join_spaced_names, make_room_for_row_names, strip_comment_mark};
use crate::data::find::describe::describe;
use crate::data::find::header::HeaderSearch;
use crate::data::find::names::headings;
use crate::data::find::notes::NoteSearch;
use crate::data::find::record::Record;
use crate::data::find::row_rules::RowRules;
use crate::data::find::shape::usual_length;
use crate::data::limits::MAX_COLUMNS;
use crate::data::options::Header;
use crate::data::provenance::SkippedLines;
use crate::data::schema::Schema;
use crate::data::split::separator::Separator;

/// How many bytes of the end are searched for notes: a few, and then more only if those hold no row.
const TAIL_BYTES: [u64; 2] = [8 << 10, 256 << 10];

/// Delimited text or a sheet: whatever has records, of which only some are the table.
///
/// A position is in its own measure, as [`Record::span`] is.
pub trait Records {
    /// The records at the start, or from the header's line on if the user has given it.
    fn first(&self) -> &[Record];

    /// The last records of a range, as far back as about so many bytes of text go.
    fn last(&self, range: Range<u64>, bytes: u64) -> Result<Vec<Record>, ReadError>;

    /// The position after the last record.
    fn end(&self) -> u64;

    /// The line, from 1, that holds a position.
    fn line_at(&self, position: u64) -> usize;

    /// What parts the cells. A sheet has nothing between them, so its cells are never cut in the wrong places.
    fn separator(&self) -> Option<Separator>;

    /// A record as it stood before it was cut into cells, if it ever was.
    fn uncut(&self, record: &Record) -> Option<String>;
}

/// The table that was found.
pub struct Layout {
    pub schema: Schema,
    pub rules: RowRules,
    /// The usual number of fields, which is more than that of columns where lines end in a separator.
    pub stride: usize,
    /// The positions of the rows.
    pub body: Range<u64>,
    /// Counted from 1.
    pub header_lines: Option<RangeInclusive<usize>>,
    /// Lines before the header.
    pub lines_above: usize,
    /// Lines of notes after the data.
    pub lines_below: usize,
}

impl Layout {
    pub fn find(source: &impl Records, given: Option<Header>) -> Result<Self, ReadError> {
        let records = source.first();
        if records.is_empty() {
            return Err(ReadError::Empty);
        }
        let length = usual_length(records).fields;
        let header = HeaderSearch::new(records, length).find(given);
        let schema = schema(source, header.clone(), length)?;
        let rules = RowRules::new(&records[..header.end], &schema, source.separator());

        let line_of = |index: usize| source.line_at(records[index].span.start);
        let header_lines = (!header.is_empty()).then(|| line_of(header.start)..=line_of(header.end - 1));
        let lines_above = line_of(header.start.min(records.len() - 1)) - 1;
        let start = if header.is_empty() {
            records.get(header.end).map_or(source.end(), |record| record.span.start)
        } else {
            records[header.end - 1].span.end
        };
        let body = start.min(source.end())..source.end();

        let stride = length.max(schema.width());
        let mut layout = Self { schema, rules, stride, body, header_lines, lines_above, lines_below: 0 };
        layout.leave_out_notes(source)?;
        Ok(layout)
    }

    /// The lines that were passed over, given how many of them stood among the rows.
    pub fn skipped(&self, among: usize) -> SkippedLines {
        SkippedLines { above: self.lines_above, among, below: self.lines_below }
    }

    fn leave_out_notes(&mut self, source: &impl Records) -> Result<(), ReadError> {
        let search = NoteSearch::new(&self.schema, &self.rules);
        for bytes in TAIL_BYTES {
            let records = source.last(self.body.clone(), bytes)?;
            let Some(notes) = search.notes(&records) else { continue };
            self.lines_below = notes.len();
            self.schema.remarks.extend(notes.iter().map(Record::text));
            if let Some(first) = notes.first() {
                self.body.end = first.span.start;
            }
            break;
        }
        Ok(())
    }
}

/// The columns, from the records of the header and the rows after them, which usually have `length` fields.
fn schema(source: &impl Records, header: Range<usize>, length: usize) -> Result<Schema, ReadError> {
    let rows = rows_among(&source.first()[header.end..]);
    let usual_rows: Vec<&Record> = rows.iter().copied().filter(|row| row.len() == length).collect();
    let filled_columns = usual_rows.iter().map(|row| row.trimmed_len()).max().unwrap_or(0);
    let remarks = source.first()[..header.start].iter().map(Record::text).collect();
    let mut names = source.first()[header].to_vec();
    for record in &mut names {
        align(record, &rows, filled_columns, source);
    }
    let width = match source.separator() {
        Some(_) => named_width(&names, &usual_rows, filled_columns),
        // In a sheet a cell cannot spill into the next, so whatever stands beside the table is only more columns.
        None => length,
    };
    if width > MAX_COLUMNS {
        return Err(ReadError::TooManyColumns(width));
    }
    let mut columns = headings(&names, width);
    describe(&mut columns, &rows);
    let decimal = decimal::agreed(columns.iter().filter_map(|column| column.decimal));
    Ok(Schema { columns, is_named: !names.is_empty(), decimal, remarks })
}

/// The records under the header, without comments or the notes that may follow, which say nothing of the columns.
fn rows_among(records: &[Record]) -> Vec<&Record> {
    let end = records.iter().rposition(Record::has_value).map_or(records.len(), |last| last + 1);
    records[..end].iter().filter(|record| !record.is_comment()).collect()
}

fn align(names: &mut Record, rows: &[&Record], filled_columns: usize, source: &impl Records) {
    match source.separator() {
        Some(Separator::Spaces) if names.len() > filled_columns && filled_columns > 0 => {
            let line = source.uncut(names).unwrap_or_default();
            join_spaced_names(names, &line, filled_columns);
        }
        Some(separator) => make_room_for_row_names(names, rows, filled_columns, separator),
        None => {}
    }
    strip_comment_mark(names);
}

/// The columns up to the last name. Those after it count if the header has a field for them and most rows fill them.
fn named_width(names: &[Record], rows: &[&Record], filled_columns: usize) -> usize {
    let fields = names.iter().map(Record::len).max().unwrap_or(0);
    let mut width = names.iter().map(Record::trimmed_len).max().unwrap_or(filled_columns);
    while width < fields && 2 * rows.iter().filter(|row| row.trimmed_len() > width).count() > rows.len() {
        width += 1;
    }
    width.max(1)
}

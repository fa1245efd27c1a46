//! Where a file's table lies and what its columns are, worked out from its first and last records.

use std::ops::{Range, RangeInclusive};

use crate::data::error::ReadError;
use crate::data::find::columns::{FirstRows, Names};
use crate::data::find::header::HeaderSearch;
use crate::data::find::notes::NoteSearch;
use crate::data::find::records::Records;
use crate::data::find::row_rules::RowRules;
use crate::data::find::run::from_first_run;
use crate::data::find::shape::usual_length;

use crate::data::options::Header;
use crate::data::provenance::SkippedLines;
use crate::data::schema::Schema;

/// How many bytes of the end are searched for notes: a few, and then more only if those hold no row.
const TAIL_BYTES: [u64; 2] = [8 << 10, 256 << 10];

/// The table that was found.
pub struct Layout {
    pub names: Names,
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
        let length = usual_length(from_first_run(records)).fields;
        let header = HeaderSearch::new(records, length).find(given);
        let rows = FirstRows::among(&records[header.end..], length);
        let names = rows.align(&records[header.clone()], source);
        let top = records.get(header.start).map_or(source.end(), |record| record.span.start);
        let schema = Schema { remarks: source.lines(0..top), ..rows.schema(&names, source)? };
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
        let mut layout = Self { names, schema, rules, stride, body, header_lines, lines_above, lines_below: 0 };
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
            if let Some(first) = notes.first() {
                self.schema.remarks.extend(source.lines(first.span.start..self.body.end));
                self.body.end = first.span.start;
            }
            break;
        }
        Ok(())
    }
}

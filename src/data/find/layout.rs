//! Where one block's rows lie and what its columns are, worked out from its first and last records.

use std::ops::{Range, RangeInclusive};

use foldhash::HashSet;

use crate::data::error::ReadError;
use crate::data::find::columns::{FirstRows, Names};
use crate::data::find::header::HeaderSearch;
use crate::data::find::notes::NoteSearch;
use crate::data::find::odd_lines::OddLines;
use crate::data::find::record::Record;
use crate::data::find::records::Records;
use crate::data::find::row_rules::RowRules;
use crate::data::find::run::from_first_run;
use crate::data::find::shape::usual_length;
use crate::data::find::table_rules::TableRules;
use crate::data::options::Header;
use crate::data::schema::Schema;

/// How many bytes of the end are searched for notes: a few, and then more only if those hold no row.
const TAIL_BYTES: [u64; 2] = [8 << 10, 256 << 10];

/// What is known of a block before its own lines are looked at.
#[derive(Default)]
pub struct Surroundings {
    pub given: Option<Header>,
    /// Where the table before it ended.
    top: u64,
    /// The header of that table, which serves rows of the same length that have none.
    names: Names,
    stride: usize,
    /// What the top of the file says holds for all its tables.
    first_remarks: Option<Vec<String>>,
    /// The names of each table so far.
    headers: HashSet<Vec<String>>,
}

impl Surroundings {
    pub fn as_given(given: Option<Header>) -> Self {
        Self { given, ..Self::default() }
    }

    /// Takes note of a table that ends at a position.
    pub fn pass(&mut self, table: &Layout, end: u64) {
        self.top = end;
        self.names = table.names.clone();
        self.stride = table.rules.stride;
        self.first_remarks.get_or_insert_with(|| table.schema.remarks.clone());
        self.headers.extend(table.schema.is_named.then(|| table.schema.names()));
    }

    /// Whether a block has the names of an earlier table.
    pub fn has_same_names(&self, block: &Layout) -> bool {
        self.headers.contains(&block.schema.names())
    }
}

/// The header, the columns and the rows of a block.
pub struct Layout {
    pub names: Names,
    pub schema: Schema,
    pub rules: TableRules,
    /// The positions of the rows.
    pub body: Range<u64>,
    /// How many of the records that it was judged from are rows with figures.
    pub sampled_rows: usize,
    /// Counted from 1.
    pub header_lines: Option<RangeInclusive<usize>>,
    /// Lines between the table before it and its header.
    pub lines_above: usize,
}

impl Layout {
    /// From the first records of a block, of which there is at least one. Its rows stop at `end` or before.
    pub fn new(source: &impl Records, records: &[Record], end: u64, around: &Surroundings) -> Result<Self, ReadError> {
        let length = usual_length(from_first_run(records)).fields;
        let header = HeaderSearch::new(records, length).find(around.given);
        let under_header = &records[header.end.min(records.len())..];
        let rows = FirstRows::among(under_header, length);
        let inherits_names = header.is_empty() && length == around.stride;
        let names = if inherits_names { around.names.clone() } else { rows.align(&records[header.clone()], source) };

        let top = records.get(header.start).map_or(end, |record| record.span.start);
        let remarks = [around.first_remarks.clone().unwrap_or_default(), source.lines(around.top..top)].concat();
        let schema = Schema { remarks, ..rows.schema(&names, source)? };
        let above = &records[..header.start];
        let stride = length.max(schema.width());
        let rules = TableRules {
            rows: RowRules::new(above, &records[header.clone()], &schema, source.separator()),
            odd_lines: OddLines::new(above, &records[header.clone()], under_header, schema.kinds(), stride),
            kinds: schema.kinds(),
            stride,
        };

        let lines_before = source.line_at(around.top);
        let first_line = source.line_at(top);
        let last_of_header = records[header].last();
        let header_lines = last_of_header.map(|last| first_line..=source.line_at(last.span.start));
        let body = last_of_header.map_or(top, |last| last.span.end).min(end)..end;
        let sampled_rows = under_header.iter().filter(|record| record.has_value()).count();
        Ok(Self { names, schema, rules, body, sampled_rows, header_lines, lines_above: first_line - lines_before })
    }

    /// From its header to its last row before `end`, counted from 1.
    pub fn lines(&self, source: &impl Records, end: u64) -> RangeInclusive<usize> {
        let first = self.header_lines.as_ref().map_or_else(|| source.line_at(self.body.start), |lines| *lines.start());
        first..=source.line_at(end.saturating_sub(1))
    }

    pub fn leave_out_notes(&mut self, source: &impl Records) -> Result<(), ReadError> {
        let search = NoteSearch::new(&self.schema, &self.rules.rows);
        for bytes in TAIL_BYTES {
            let records = source.last(self.body.clone(), bytes)?;
            let Some(notes) = search.notes(&records) else { continue };
            if let Some(first) = notes.first() {
                self.schema.remarks.extend(source.lines(first.span.start..self.body.end));
                self.body.end = first.span.start;
            }
            break;
        }
        Ok(())
    }
}

//! Finds the records that name the columns, among titles and comments, and where the data begins.

use std::ops::Range;

use crate::data::cells::content::Content;
use crate::data::find::names::{is_units, names_each_column};
use crate::data::find::numeric_header::NumericHeader;
use crate::data::find::record::{Agreement, Record};
use crate::data::find::run::runs;
use crate::data::find::shape::{column_kinds, likely_rows};
use crate::data::options::Header;
use crate::data::schema::Kind;

/// How many records above the last row of names may belong to the header too.
const MOST_UPPER_ROWS: usize = 4;
/// How many records of units or dashes may follow the names.
const MOST_ROWS_UNDER_NAMES: usize = 2;
/// How far above the names a record with figures may be and still count as a setting.
const MOST_SETTINGS: usize = 100;

/// The first records of a file, and what its columns seem to hold.
pub struct HeaderSearch<'a> {
    records: &'a [Record],
    /// The usual number of fields.
    length: usize,
    kinds: Vec<Kind>,
    numeric_columns: usize,
    /// Where the first run of like rows starts, if there is one.
    run: Option<usize>,
}

impl<'a> HeaderSearch<'a> {
    pub fn new(records: &'a [Record], length: usize) -> Self {
        let run = runs(records).map(|run| run.start).find(|&start| records[start].len() == length);
        let rows: Vec<&Record> = likely_rows(&records[run.unwrap_or(0)..])
            .filter(|record| record.len() == length && record.has_value())
            .collect();
        // The earliest of them may still be titles.
        let kinds = column_kinds(&rows[rows.len() / 4..], length);
        let numeric_columns = kinds.iter().filter(|kind| kind.is_numeric()).count();
        Self { records, length, kinds, numeric_columns, run }
    }

    /// The records of the header: an empty range at the first row of data where there is none.
    /// If the user has given the header's line, the records start with it.
    pub fn find(&self, given: Option<Header>) -> Range<usize> {
        let first_whole = self.records.iter().position(|record| self.is_whole(record)).unwrap_or(0);
        match given {
            Some(Header::Line(_)) => 0..self.past_units(1),
            Some(Header::None) => first_whole..first_whole,
            // Among nothing but text, there is no telling names from data.
            None if self.numeric_columns == 0 => first_whole..first_whole + 1,
            None => self.find_above_data(),
        }
    }

    fn find_above_data(&self) -> Range<usize> {
        let block = self.top_of_block()..self.records.len();
        let first_names = block.clone().find(|&index| self.names_nearly_all(&self.records[index]));
        let data = block.clone().find(|&index| self.starts_data(index, block.start, first_names)).unwrap_or(block.end);
        let above = &self.records[..data];
        let Some(last) = self.last_of_numeric_header(data).or_else(|| self.last_names(above, first_names)) else {
            // Rows with gaps just above the first whole one are data too.
            let first = data - above.iter().rev().take_while(|record| self.could_be_row(record)).count();
            return first..first;
        };
        let mut first = last;
        while first > 0 && last - first < MOST_UPPER_ROWS && self.joins_header_below(first - 1) {
            first -= 1;
        }
        first..self.past_index_name(first..self.past_units(last + 1))
    }

    /// The first record that may belong to the table. Figures above it are settings, or the place of a site.
    fn top_of_block(&self) -> usize {
        let Some(run) = self.run else { return 0 };
        let above = &self.records[..run];
        let Some(names) = above.iter().rfind(|record| self.names_nearly_all(record)) else {
            return above.iter().position(|record| self.could_be_row(record)).unwrap_or(run);
        };
        // The same names further up are those of a short file that was joined to this one.
        let mut top = above.iter().position(|record| record.text() == names.text()).unwrap_or(0);
        while top > 0 && !above[top].after_gap && !above[top - 1].is_title() {
            top -= 1;
        }
        top
    }

    /// Whether it has the usual number of fields, and is no comment.
    fn is_whole(&self, record: &Record) -> bool {
        record.len() == self.length && !record.is_comment
    }

    fn could_be_row(&self, record: &Record) -> bool {
        let reaches_last_value = self.kinds.iter().skip(record.len()).all(|kind| !kind.is_numeric());
        let fits = record.len() <= self.length && reaches_last_value && !record.is_comment;
        fits && (record.has_value() || !record.has_word())
    }

    fn is_data(&self, record: &Record) -> bool {
        let Agreement { values, words } = record.agreement(&self.kinds);
        !record.is_comment && values > words && values >= self.numeric_columns.min(2)
    }

    /// R writes no name over its row names, so a header may be one field short.
    fn is_long_enough(&self, record: &Record) -> bool {
        record.len() + 1 >= self.length
    }

    /// Whether it has words where the data has values.
    fn could_name(&self, record: &Record) -> bool {
        let Agreement { values, words } = record.agreement(&self.kinds);
        record.len() >= 2 && self.is_long_enough(record) && words > values
    }

    /// The first column may go without a name.
    fn names_nearly_all(&self, record: &Record) -> bool {
        self.could_name(record) && !record.is_comment && names_each_column(record, self.length)
    }

    fn names_all(&self, record: &Record) -> bool {
        self.names_nearly_all(record) && record.filled() >= self.length
    }

    /// Whether a record could be the first row. `first_names` is the first, from `top` on, that names every column.
    fn starts_data(&self, index: usize, top: usize, first_names: Option<usize>) -> bool {
        let record = &self.records[index];
        let Some(names) = first_names else { return self.is_data(record) };
        // Labelled figures above the names, such as "Range,0,100", describe the run. So does a lone line of figures.
        let is_just_above_names = (index..index + MOST_SETTINGS).contains(&names);
        let is_unlike_row = record.is_labelled() || record.len() != self.length;
        if is_just_above_names && (is_unlike_row || names == top + 1) {
            return false;
        }
        let Agreement { values, words } = record.agreement(&self.kinds);
        let is_row_with_gaps = names < index && values > 0 && words == 0 && self.is_whole(record);
        self.is_data(record) || is_row_with_gaps
    }

    /// The last record of the header, if what seemed to be the first row of data is a header of numbers.
    fn last_of_numeric_header(&self, data: usize) -> Option<usize> {
        let numbers = NumericHeader::of_first(&self.records[data..])?;
        let is_under_names =
            self.records[..data].last().is_some_and(|above| self.names_all(above) && !above.is_prose());
        let is_header = if is_under_names { numbers.is_header_under_names() } else { numbers.is_header() };
        if !is_header {
            return None;
        }
        let has_subheadings =
            self.records.get(data + 1).is_some_and(|below| self.could_name(below) && !below.has_value());
        Some(if has_subheadings { data + 1 } else { data })
    }

    /// The last record of names, among those above the data. Each test is tried only if those before find none.
    fn last_names(&self, above: &[Record], first_names: Option<usize>) -> Option<usize> {
        let is_plain_names = |record: &Record| {
            let is_row_of_words = first_names.is_some() && self.repeats_one_word(record);
            self.could_name(record) && !record.is_comment && !record.is_title() && !is_row_of_words
        };
        let plain = above.iter().rposition(is_plain_names);
        // A header that is written as a comment wins over a setting or a sentence further up.
        let is_sound = |index: usize| self.names_nearly_all(&above[index]) && !above[index].is_prose();
        let commented = above.iter().rposition(|record| self.is_commented_names(record));
        let best = plain.map(|index| {
            if is_sound(index) || is_units(&above[index]) { index } else { index.max(commented.unwrap_or(0)) }
        });
        best.or_else(|| above.iter().rposition(|record| self.could_name(record)))
            .or_else(|| above.iter().rposition(|record| self.has_odd_names(record)))
            // Too short for the rows, which are then refused for their extra fields.
            .or_else(|| above.iter().rposition(|record| 2 * record.len() >= self.length && is_only_words(record)))
    }

    /// Where spaces part the fields, the mark is one of them.
    fn is_commented_names(&self, record: &Record) -> bool {
        record.is_comment
            && record.len() <= self.length + 1
            && self.could_name(record)
            && names_each_column(record, self.length)
    }

    /// "n.d.,n.d." under the names is a row of data.
    fn repeats_one_word(&self, record: &Record) -> bool {
        let cells = record.cells.iter().zip(&self.kinds);
        let over_values = cells.filter(|(cell, kind)| kind.is_numeric() && cell.content != Content::Date);
        let mut words = over_values.map(|(cell, _)| &cell.text);
        let Some(first) = words.next() else { return false };
        self.numeric_columns > 1 && words.all(|word| word == first) && !is_units(record)
    }

    /// Names such as `x,2020` or `id,1st`, where not all the numeric columns have words.
    fn has_odd_names(&self, record: &Record) -> bool {
        let mut cells = record.cells.iter().zip(&self.kinds);
        let names_a_numeric_column = cells
            .any(|(cell, kind)| kind.is_numeric() && matches!(cell.content, Content::Word | Content::AlmostNumber));
        record.len() >= self.length && record.has_word() && !record.is_prose() && names_a_numeric_column
    }

    /// Whether a record is an upper row of the header that starts just below it.
    fn joins_header_below(&self, index: usize) -> bool {
        let record = &self.records[index];
        let below = &self.records[index + 1];
        let is_adjacent = !below.after_gap || is_units(below);
        let is_title = record.is_title() || record.is_prose() && !is_units(below) || record.is_comment;
        // A logger's first line says what wrote the file, in as many fields as that takes.
        let overhangs = record.trimmed_len() > self.length.max(below.len());
        let is_setting =
            self.is_data(record) && !record.after_gap && index > 0 && self.is_data(&self.records[index - 1]);
        is_adjacent && !is_title && !is_setting && !overhangs && self.is_long_enough(record)
    }

    /// The first record from `index` on that is neither units nor a rule of dashes.
    fn past_units(&self, index: usize) -> usize {
        let next = self.records.iter().skip(index).take(MOST_ROWS_UNDER_NAMES);
        index + next.take_while(|record| record.is_rule() || is_units(record) && !record.has_value()).count()
    }

    /// The end of a header, with the next record if that holds only a name for the first column.
    fn past_index_name(&self, header: Range<usize>) -> usize {
        let Some(next) = self.records.get(header.end) else { return header.end };
        let names = &self.records[header.start];
        let lacks_name = names.first().is_blank() || names.len() < self.length;
        // Over text, a lone word is more likely a row with no values, or the heading of a group.
        let is_over_values = self.kinds[0].is_numeric();
        let is_name = next.is_title() && next.is_labelled() && !next.after_gap && !next.is_comment;
        let belongs = if is_over_values { lacks_name || header.len() > 1 } else { names.len() < self.length };
        header.end + usize::from(is_name && belongs)
    }
}

fn is_only_words(record: &Record) -> bool {
    record.len() >= 2
        && record.filled() == record.len()
        && !record.has_value()
        && record.has_word()
        && !record.is_prose()
        && !record.is_comment
}

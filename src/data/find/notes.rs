//! Finds where the data ends and the notes after it begin.

use crate::data::cells::content::Content;
use crate::data::find::labels::Statistic;

use crate::data::find::record::{Agreement, Record};
use crate::data::find::row_rules::RowRules;
use crate::data::schema::{Kind, Schema};

/// A lone cell with more bytes is no mistyped number.
const LONGEST_TYPO: usize = 8;

/// What a row of the table looks like, to judge the last records of a file by.
pub struct NoteSearch<'a> {
    kinds: Vec<Kind>,
    rules: &'a RowRules,
}

impl<'a> NoteSearch<'a> {
    pub fn new(schema: &Schema, rules: &'a RowRules) -> Self {
        Self { kinds: schema.kinds(), rules }
    }

    /// The notes at the end of a file's last records, or `None` if no row is among them to tell by.
    pub fn notes<'r>(&self, records: &'r [Record]) -> Option<&'r [Record]> {
        let last_row = records.iter().rposition(|record| self.is_clearly_row(record))?;

        let first_gap = (last_row + 1..records.len()).find(|&index| records[index].after_gap);
        let mut start = records.len();
        while start > last_row + 1 {
            let is_set_apart = first_gap.is_some_and(|gap| gap < start);
            if !self.is_note(&records[start - 1], is_set_apart) {
                break;
            }
            start -= 1;
        }
        Some(&records[start..])
    }

    /// Whether it has a field for each of a row's figures, or at least two of those figures, and no field too many.
    fn fits(&self, record: &Record) -> bool {
        let width = self.kinds.len();
        let reaches_last_value = self.kinds.iter().skip(record.len()).all(|kind| !kind.is_numeric());
        let Agreement { values, words } = record.agreement(&self.kinds);
        (reaches_last_value || values >= 2 && words == 0) && record.trimmed_len() <= width
            || self.rules.ends_in_free_text(record.len(), |column| record.bytes(column))
    }

    fn is_clearly_row(&self, record: &Record) -> bool {
        let Agreement { values, words } = record.agreement(&self.kinds);
        self.fits(record) && self.is_row(record) && values > 0 && words == 0
    }

    fn is_row(&self, record: &Record) -> bool {
        self.rules.is_row(record.len(), |column| record.bytes(column))
    }

    /// `is_set_apart` says that a blank line stands somewhere between it and the last clear row.
    fn is_note(&self, record: &Record, is_set_apart: bool) -> bool {
        if record.is_comment {
            return true;
        }
        let column = record.cells.iter().position(|cell| !cell.is_blank()).unwrap_or(0);
        let lead = &record.cells[column];
        let is_out_of_place = self.kinds.get(column).is_some_and(|kind| kind.is_numeric());
        let is_alone = record.filled() == 1;
        match lead.content {
            // With figures beside it, it may be a labelled row or a total.
            Content::Word if record.agreement(&self.kinds).values > 0 => {
                let is_wordy = record.is_prose() || is_out_of_place && lead.text.contains(' ');
                let is_no_row = !self.fits(record) || is_out_of_place && Statistic::named_by(&lead.text).is_none();
                let is_short_total =
                    record.len() < self.kinds.len() && !record.is_prose() && Statistic::named_by(&lead.text).is_some();
                is_no_row && !is_short_total && (is_set_apart || is_wordy)
            }
            Content::Word => is_set_apart || !self.fits(record) || record.is_prose() || is_out_of_place && is_alone,
            // "1) provisional", or a rule of dashes.
            Content::AlmostNumber | Content::Missing => is_alone && (is_set_apart || lead.text.len() > LONGEST_TYPO),
            Content::Blank | Content::Number | Content::Date => false,
        }
    }
}

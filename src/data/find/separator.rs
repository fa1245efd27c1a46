//! Tells the separator from the first lines: it is the one under which they look most like a table of values.

use crate::data::cells::content::Content;
use crate::data::error::ReadError;
use crate::data::find::names::names_each_column;
use crate::data::find::record::{Cell, Record};
use crate::data::find::run::{from_first_run, runs};
use crate::data::find::sample::{COMMENTS_KEPT, Sample};
use crate::data::find::shape::{likely_rows, usual_length};
use crate::data::split::separator::Separator;

/// A table of nothing but text still scores above one that is not split at all.
const LEAST_CELL_SCORE: f64 = 0.01;
/// How many times better a split is if it shows a header.
const HEADER_BONUS: f64 = 1.5;

/// A sample as one separator splits it.
pub struct Split {
    pub separator: Separator,
    pub records: Vec<Record>,
}

impl Split {
    /// By the separator that is given, or else by the likeliest.
    pub fn of(sample: &Sample, given: Option<Separator>) -> Result<Self, ReadError> {
        sample.refuse_too_many_fields()?;
        Ok(given.map_or_else(|| Self::guess(sample), |separator| Self::new(sample, separator)))
    }

    pub fn has_run(&self) -> bool {
        runs(&self.records).next().is_some()
    }

    pub fn has_names_over_run(&self) -> bool {
        let Some(run) = runs(&self.records).next() else { return false };
        let length = self.records[run.start].len();
        self.records[..run.start].iter().any(|record| !record.has_value() && names_each_column(record, length))
    }

    /// Where a next sample starts, so that it has any header that ends this one. `None` if this one is short.
    pub fn start_of_last_lines(&self) -> Option<u64> {
        let kept = self.records.len().checked_sub(COMMENTS_KEPT).filter(|&passed| passed > COMMENTS_KEPT)?;
        Some(self.records[kept].span.start)
    }

    fn new(sample: &Sample, separator: Separator) -> Self {
        Self { separator, records: sample.records(separator) }
    }

    /// By the likeliest separator. Text with one column counts as parted by commas.
    fn guess(sample: &Sample) -> Self {
        let mut best = None;
        let mut best_score = 0.0;
        for separator in Separator::usual().filter(|&separator| occurs(separator, &sample.bytes)) {
            let split = Self::new(sample, separator);
            let score = prior(separator) * split.table_score();
            if score > best_score {
                best_score = score;
                best = Some(split);
            }
        }
        match best {
            Some(split) if split.is_lined_up_with_tabs() => Self::new(sample, Separator::Tabs),
            Some(split) => split,
            None => Self::new(sample, Separator::COMMA),
        }
    }

    /// Tabs that only line columns up give rows of many lengths, but as many filled cells in each.
    fn is_lined_up_with_tabs(&self) -> bool {
        if self.separator != Separator::TAB {
            return false;
        }
        let rows: Vec<&Record> = self.records.iter().filter(|record| record.filled() > 1).collect();
        let Some(first) = rows.first() else { return false };
        rows.iter().all(|row| row.filled() == first.filled())
            && rows.iter().any(|row| row.trimmed_len() != first.trimmed_len())
    }

    /// How much the records look like a table: of one length, full of values, and under a header.
    fn table_score(&self) -> f64 {
        let records = &self.records;
        let from_run = from_first_run(records);
        let usual = usual_length(from_run);
        if usual.fields < 2 {
            return 0.0;
        }
        let rows: Vec<&Record> =
            likely_rows(from_run).filter(|record| record.len() == usual.fields && record.has_value()).collect();
        let total: f64 = rows.iter().flat_map(|row| &row.cells).map(|cell| self.cell_score(cell)).sum();
        let mean_cell_score = total / (rows.len() * usual.fields).max(1) as f64;

        let of_usual_length = records.iter().filter(|record| record.len() == usual.fields).count();
        let share_of_records = of_usual_length as f64 / records.len().max(1) as f64;

        let first_row = rows.first().map_or(u64::MAX, |row| row.span.start);
        let mut above = records.iter().take_while(|record| record.span.start < first_row);
        let has_header =
            above.any(|record| record.len() >= 2 && record.len() + 1 >= usual.fields && !record.has_value());
        let bonus = if has_header { HEADER_BONUS } else { 1.0 };

        (mean_cell_score.max(0.0) + LEAST_CELL_SCORE) * usual.share * share_of_records.sqrt() * bonus
    }

    fn cell_score(&self, cell: &Cell) -> f64 {
        // A cell that holds a rarer separator has probably been cut in the wrong places.
        let is_miscut =
            cell.text.contains([';', '\t', '|']) || self.separator == Separator::Spaces && cell.text.contains(',');
        match cell.content {
            Content::Number | Content::Date => 1.0,
            Content::Missing => 0.5,
            _ if is_miscut => -0.5,
            _ => 0.0,
        }
    }
}

fn occurs(separator: Separator, text: &[u8]) -> bool {
    text.contains(&separator.byte()) || separator == Separator::Spaces && text.contains(&b'\t')
}

/// How seldom it stands in a cell without being the separator.
fn prior(separator: Separator) -> f64 {
    match separator {
        Separator::COMMA => 0.7,
        Separator::Spaces => 0.55,
        _ => 1.0,
    }
}

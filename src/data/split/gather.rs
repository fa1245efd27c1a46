//! The general way to split a chunk: record by record, passing over those that are not rows and refusing damaged ones.

use csv::ByteRecord;

use crate::data::cells::content::Content;
use crate::data::find::layout::Layout;
use crate::data::limits::MAX_LINE;
use crate::data::split::damage::Damage;
use crate::data::split::grid::GridBuilder;
use crate::data::split::lines::is_line_end;
use crate::data::split::quotes::{RecordFacts, StrictRecords};
use crate::data::split::separator::Separator;

/// What was out of the ordinary among some records.
#[derive(Clone, Copy, Debug, Default)]
pub struct Oddities {
    /// Lines that are neither rows nor empty.
    pub skipped: usize,
    /// Some quotes were not in strict form, or some row had more or fewer fields than usual.
    pub irregular: bool,
}

/// The text of a chunk, and the rules that its rows must follow.
pub struct Gatherer<'a> {
    pub layout: &'a Layout,
    pub separator: Separator,
    pub raw: &'a [u8],
    /// Where `raw` starts in the whole text.
    pub offset: u64,
}

impl Gatherer<'_> {
    /// Lays the rows among the chunk's records out as a grid, with short rows filled out.
    pub fn gather(&self, records: &StrictRecords, builder: &mut GridBuilder) -> Result<Oddities, Damage> {
        let rules = &self.layout.rules;
        let mut oddities = Oddities::default();
        builder.start();
        records.each(|facts, record| {
            let offset = self.offset + facts.bytes.start as u64;
            if rules.is_row(record.len(), |column| &record[column]) {
                self.check_row(facts, record, offset)?;
                oddities.irregular |= facts.mended || record.len() != self.layout.stride;
                self.push_row(record, builder);
            } else if rules.is_reordered_header(record.len(), |column| &record[column]) {
                return Err(Damage::ReorderedHeader { offset });
            } else {
                oddities.skipped += 1;
            }
            Ok(())
        })?;
        Ok(oddities)
    }

    fn push_row(&self, record: &ByteRecord, builder: &mut GridBuilder) {
        let last = self.layout.schema.width() - 1;
        for column in 0..last {
            builder.push_text(record.get(column).unwrap_or_default());
        }
        if self.has_free_text(record) {
            builder.push_text(&record.iter().skip(last).collect::<Vec<_>>().join(&b' '));
        } else {
            builder.push_text(record.get(last).unwrap_or_default());
        }
    }

    fn has_free_text(&self, record: &ByteRecord) -> bool {
        record.len() > self.layout.schema.width()
            && self.layout.rules.ends_in_free_text(record.len(), |column| &record[column])
    }

    fn check_row(&self, facts: &RecordFacts, record: &ByteRecord, offset: u64) -> Result<(), Damage> {
        let raw = &self.raw[facts.bytes.clone()];
        let width = self.layout.schema.width();
        let is_long =
            record.iter().skip(width).any(|cell| !cell.trim_ascii().is_empty()) && !self.has_free_text(record);
        let is_short = record.len() < width;
        // Where runs of blanks part the fields, there is no telling which is missing.
        let has_gap = is_short && record.len() > 1 && self.separator.runs();
        if raw.len() > MAX_LINE {
            Err(Damage::LongLine { offset })
        } else if facts.stray_quote && (is_long || is_short) || facts.spans_lines && self.swallows_rows(raw) {
            Err(Damage::StrayQuote { offset })
        } else if is_long || has_gap {
            Err(Damage::FieldCount { offset, found: record.len(), width })
        } else {
            Ok(())
        }
    }

    /// Whether a record of several lines is really several rows, between two stray quotes that happen to pair up.
    fn swallows_rows(&self, record: &[u8]) -> bool {
        let mut lines = record.split(is_line_end).filter(|line| !line.is_empty());
        let (Some(first), Some(last)) = (lines.next(), lines.next_back()) else { return false };
        // The end of any first cell looks like the start of a row, so there it takes one more row to tell.
        let closes_first_cell = record.starts_with(b"\"") && first.iter().filter(|&&byte| byte == b'"').count() == 1;
        // Otherwise the first and the last line are enough, since those between may be short or damaged rows.
        self.is_whole_row(first)
            && self.is_whole_row(last)
            && (!closes_first_cell || lines.any(|line| self.is_whole_row(line)))
    }

    /// Whether a line would be a row if its quotes were only text.
    fn is_whole_row(&self, line: &[u8]) -> bool {
        let runs = self.separator.runs();
        let parts = line.split(|&byte| byte == self.separator.byte() || runs && byte == b'\t');
        let cells: Vec<&[u8]> = parts.filter(|cell| !runs || !cell.is_empty()).collect();
        let Some(spare) = cells.len().checked_sub(self.layout.schema.width()) else { return false };
        // Separators in the line's other quoted cells make too many parts, so then its end is tried as well.
        let has_other_quotes = line.iter().filter(|&&byte| byte == b'"').count() > 1;
        let could_fit = cells.len() <= self.layout.stride || has_other_quotes;
        could_fit && (self.holds_values(&cells) || self.holds_values(&cells[spare..]))
    }

    /// Whether some cells have a value in a numeric column, and a word in none.
    fn holds_values(&self, cells: &[&[u8]]) -> bool {
        let mut has_value = false;
        for (cell, column) in cells.iter().zip(&self.layout.schema.columns) {
            if column.is_numeric() {
                let content = Content::of_text(String::from_utf8_lossy(cell).trim_matches('"'));
                if content == Content::Word {
                    return false;
                }
                has_value |= content.is_value();
            }
        }
        has_value
    }
}

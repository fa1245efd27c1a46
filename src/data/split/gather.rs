//! The general way to split a chunk: record by record, passing over those that are not rows and refusing damaged ones.

use std::convert::Infallible;
use std::ops::Range;

use csv::ByteRecord;

use crate::data::cells::content::Content;
use crate::data::find::odd_lines::OddLine;
use crate::data::find::parting::PlacedLine;
use crate::data::find::table_rules::TableRules;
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

/// What a chunk holds besides plain rows.
#[derive(Default)]
pub struct Findings {
    pub oddities: Oddities,
    pub odd_lines: Vec<PlacedLine>,
    /// The first record that cannot be a row. It is no fault if it proves to belong to another table.
    pub damage: Option<Damage>,
}

/// The text of a chunk, and the rules that its rows must follow.
pub struct Gatherer<'a> {
    pub rules: &'a TableRules,
    pub separator: Separator,
    pub raw: &'a [u8],
    /// Where `raw` starts in the whole text.
    pub offset: u64,
}

impl Gatherer<'_> {
    /// Lays the rows among the chunk's records out as a grid, with short rows filled out.
    pub fn gather(&self, records: &StrictRecords, builder: &mut GridBuilder) -> Findings {
        let mut findings = Findings::default();
        let mut reached = 0;
        builder.start();
        let Ok(()) = records.each(|facts, record| {
            findings.odd_lines.extend(self.placed(reached..facts.bytes.start, OddLine::Gap));
            let class = self.rules.odd_line(record.len(), |column| &record[column]);
            findings.odd_lines.extend(class.and_then(|class| self.placed(facts.bytes.clone(), class)));
            reached = facts.bytes.end;
            if let Err(damage) = self.take(facts, record, builder, &mut findings.oddities) {
                findings.damage.get_or_insert(damage);
            }
            Ok::<_, Infallible>(())
        });
        findings.odd_lines.extend(self.placed(reached..records.end, OddLine::Gap));
        findings
    }

    fn placed(&self, bytes: Range<usize>, class: OddLine) -> Option<PlacedLine> {
        let span = self.offset + bytes.start as u64..self.offset + bytes.end as u64;
        (!span.is_empty()).then_some(PlacedLine { span, class })
    }

    fn take(
        &self,
        facts: &RecordFacts,
        record: &ByteRecord,
        builder: &mut GridBuilder,
        oddities: &mut Oddities,
    ) -> Result<(), Damage> {
        let offset = self.offset + facts.bytes.start as u64;
        if self.rules.rows.is_row(record.len(), |column| &record[column]) {
            self.check_row(facts, record, offset)?;
            oddities.irregular |= facts.mended || record.len() != self.rules.stride;
            self.push_row(record, builder);
        } else if self.rules.rows.is_reordered_header(record.len(), |column| &record[column]) {
            return Err(Damage::ReorderedHeader { offset });
        } else {
            oddities.skipped += 1;
        }
        Ok(())
    }

    fn push_row(&self, record: &ByteRecord, builder: &mut GridBuilder) {
        let last = self.rules.width() - 1;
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
        record.len() > self.rules.width() && self.rules.rows.ends_in_free_text(record.len(), |column| &record[column])
    }

    fn check_row(&self, facts: &RecordFacts, record: &ByteRecord, offset: u64) -> Result<(), Damage> {
        let raw = &self.raw[facts.bytes.clone()];
        let width = self.rules.width();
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
        let Some(spare) = cells.len().checked_sub(self.rules.width()) else { return false };
        // Separators in the line's other quoted cells make too many parts, so then its end is tried as well.
        let has_other_quotes = line.iter().filter(|&&byte| byte == b'"').count() > 1;
        let could_fit = cells.len() <= self.rules.stride || has_other_quotes;
        could_fit && (self.holds_values(&cells) || self.holds_values(&cells[spare..]))
    }

    /// Whether some cells have a value in a numeric column, and a word in none.
    fn holds_values(&self, cells: &[&[u8]]) -> bool {
        let mut has_value = false;
        for (cell, kind) in cells.iter().zip(&self.rules.kinds) {
            if kind.is_numeric() {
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

//! Splits text into records through the `csv` crate, after settling what each quote means.
//!
//! Left to itself, `csv` lets a stray quote swallow rows and ignores a quote that follows a space. So each record is
//! first rewritten in strict form: a quote opens a cell only if its partner closes that cell, and is otherwise text.

use std::ops::Range;

use csv::{ByteRecord, ReaderBuilder};
use memchr::{memchr, memchr3};

use crate::data::limits::MAX_LINE;
use crate::data::split::lines::{BYTE_ORDER_MARK, is_line_end, next_line_end, past_line_end};
use crate::data::split::separator::Separator;

/// Some text to split.
#[derive(Clone, Copy)]
pub struct Excerpt<'a> {
    pub text: &'a [u8],
    /// Nothing follows it, so its end also ends a record.
    pub is_last: bool,
}

/// Where a record came from, and what was odd about it.
#[derive(Clone, Debug, Default)]
pub struct RecordFacts {
    /// In the excerpt, with its line end.
    pub bytes: Range<usize>,
    /// A cell began with a quote that turned out to be text.
    pub stray_quote: bool,
    pub spans_lines: bool,
    /// Its quotes were not in strict form.
    pub mended: bool,
}

/// The excerpt ends inside a record.
#[derive(Debug)]
pub struct NeedsMore;

/// Records in strict form, one after another, with no empty lines.
pub struct StrictRecords {
    strict: Vec<u8>,
    facts: Vec<RecordFacts>,
    separator: Separator,
    /// Where in the excerpt the last record, or blank line, ended.
    pub end: usize,
}

impl StrictRecords {
    /// The records that start before `stop`.
    pub fn new(excerpt: Excerpt, stop: usize, separator: Separator) -> Result<Self, NeedsMore> {
        let mut records = Self { strict: Vec::with_capacity(stop + 1), facts: Vec::new(), separator, end: 0 };
        while records.end < stop {
            records.add_record(excerpt)?;
        }
        Ok(records)
    }

    /// Visits each record's cells, until the visitor fails.
    pub fn each<E>(&self, mut visit: impl FnMut(&RecordFacts, &ByteRecord) -> Result<(), E>) -> Result<(), E> {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(self.separator.byte()).has_headers(false).flexible(true);
        let mut reader = builder.from_reader(&self.strict[..]);
        let mut record = ByteRecord::new();
        for facts in &self.facts {
            // Reading from memory with flexible lengths has no way to fail.
            if reader.read_byte_record(&mut record).unwrap_or(false) {
                visit(facts, &record)?;
            }
        }
        Ok(())
    }

    fn is_blank(&self, byte: u8) -> bool {
        matches!(byte, b' ' | b'\t') && self.separator != Separator::Byte(byte)
    }

    fn past_blanks(&self, text: &[u8], place: usize) -> usize {
        place + text[place..].iter().take_while(|&&byte| self.is_blank(byte)).count()
    }

    /// The end of the unquoted cell that starts at `place`.
    fn cell_end(&self, text: &[u8], place: usize) -> usize {
        let length = match self.separator {
            Separator::Byte(_) | Separator::Tabs => memchr3(self.separator.byte(), b'\n', b'\r', &text[place..]),
            Separator::Spaces => text[place..].iter().position(|byte| b" \t\n\r".contains(byte)),
        };
        length.map_or(text.len(), |length| place + length)
    }

    fn cell_ends_at(&self, text: &[u8], place: usize) -> bool {
        self.cell_end(text, place) == place
    }

    fn add_record(&mut self, excerpt: Excerpt) -> Result<(), NeedsMore> {
        let text = excerpt.text;
        let written_before = self.strict.len();
        let mut facts = RecordFacts::default();
        let mut start = self.end;
        while text[start..].starts_with(BYTE_ORDER_MARK) {
            start += BYTE_ORDER_MARK.len();
        }
        let line_end = next_line_end(text, start).unwrap_or(text.len());
        let line = &text[start..line_end];
        let record_end = if !self.separator.runs() && memchr(b'"', line).is_none() {
            self.strict.extend(line);
            line_end
        } else if line.starts_with(b"#") {
            // A quote in a comment never reaches into the next line.
            self.add_cells(Excerpt { text: &text[..line_end], is_last: true }, start, &mut facts)?
        } else {
            self.add_cells(excerpt, start, &mut facts)?
        };
        // A line end in the very last byte may be the first half of CRLF.
        if record_end + 1 >= text.len() && !excerpt.is_last {
            return Err(NeedsMore);
        }
        facts.bytes = self.end..past_line_end(text, record_end);
        self.end = facts.bytes.end;
        if self.strict.len() > written_before {
            self.strict.push(b'\n');
            self.facts.push(facts);
        }
        Ok(())
    }

    /// Copies the cells of the record that starts at `place`, and gives the place of its line end.
    fn add_cells(&mut self, excerpt: Excerpt, mut place: usize, facts: &mut RecordFacts) -> Result<usize, NeedsMore> {
        let text = excerpt.text;
        loop {
            let start = self.past_blanks(text, place);
            let has_blank_before_quote = start > place && text.get(start) == Some(&b'"');
            facts.mended |= has_blank_before_quote && !self.separator.runs();
            let end = match self.add_quoted(excerpt, start, facts)? {
                Some(end) => end,
                None => {
                    let end = self.cell_end(text, start);
                    self.add_literal(&text[start..end], facts);
                    end
                }
            };
            place = self.past_blanks(text, end);
            if text.get(place).is_none_or(is_line_end) {
                return Ok(place);
            }
            self.strict.push(self.separator.byte());
            // A run of separators has already been passed, as blanks.
            if !self.separator.runs() {
                place += 1;
            }
        }
    }

    /// Copies a cell whose quotes, if it has any, are only text.
    fn add_literal(&mut self, cell: &[u8], facts: &mut RecordFacts) {
        if !cell.contains(&b'"') && !cell.starts_with(BYTE_ORDER_MARK) {
            self.strict.extend(cell);
            return;
        }
        facts.stray_quote |= cell.starts_with(b"\"");
        facts.mended = true;
        self.strict.push(b'"');
        for &byte in cell {
            self.strict.push(byte);
            if byte == b'"' {
                self.strict.push(b'"');
            }
        }
        self.strict.push(b'"');
    }

    /// Copies the properly quoted cell at `start`, if there is one, and gives its end.
    fn add_quoted(
        &mut self,
        excerpt: Excerpt,
        start: usize,
        facts: &mut RecordFacts,
    ) -> Result<Option<usize>, NeedsMore> {
        let text = excerpt.text;
        if text.get(start) != Some(&b'"') {
            return Ok(None);
        }
        let written_before = self.strict.len();
        let limit = text.len().min(start + MAX_LINE);
        let mut place = start + 1;
        self.strict.push(b'"');
        while let Some(length) = text.get(place..limit).and_then(|rest| memchr(b'"', rest)) {
            let quote = place + length;
            self.strict.extend(&text[place..=quote]);
            place = quote + 1;
            let next = if self.separator.runs() { place } else { self.past_blanks(text, place) };
            if next == text.len() && !excerpt.is_last {
                return Err(NeedsMore);
            }
            // R's write.table escapes a quote with a backslash. So `\""` at the end of a cell is no doubled quote.
            let is_escaped = text[quote - 1] == b'\\';
            let is_doubled = text.get(place) == Some(&b'"') && !(is_escaped && self.cell_ends_at(text, place + 1));
            if is_doubled {
                self.strict.push(b'"');
                place += 1;
            } else if self.cell_ends_at(text, next) {
                facts.spans_lines |= next_line_end(&text[..place], start).is_some();
                return Ok(Some(place));
            } else if is_escaped {
                let backslash = self.strict.len() - 2;
                self.strict[backslash] = b'"';
                facts.mended = true;
            } else {
                self.strict.truncate(written_before);
                return Ok(None);
            }
        }
        self.strict.truncate(written_before);
        let partner_may_follow = !excerpt.is_last && limit < start + MAX_LINE;
        if partner_may_follow { Err(NeedsMore) } else { Ok(None) }
    }
}

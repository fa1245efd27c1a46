//! Splits text into records through the `csv` crate, after settling what each quote means.
//!
//! Left to itself, `csv` lets a stray quote swallow rows and ignores a quote that follows a space. So each record is
//! first rewritten in strict form: a quote opens a cell only if its partner closes that cell, and is otherwise text.

use std::ops::Range;

use csv::{ByteRecord, ReaderBuilder};
use memchr::{memchr, memchr2, memchr3};

use super::{MAX_LINE, Separator};

pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Where a record came from, and what was odd about it.
#[derive(Clone, Debug, Default)]
pub struct Place {
    /// With its line end.
    pub bytes: Range<usize>,
    /// A cell began with a quote that turned out to be text.
    pub stray_quote: bool,
    pub spans_lines: bool,
    /// Its quotes were not in strict form.
    pub mended: bool,
}

/// The text ends inside a record.
#[derive(Debug)]
pub struct NeedsMore;

/// The place after the line end at `place`.
pub fn past_line_end(text: &[u8], place: usize) -> usize {
    text.len().min(place + if text[place..].starts_with(b"\r\n") { 2 } else { 1 })
}

/// Records in strict form, one to a line, with no empty lines.
pub struct Records {
    strict: Vec<u8>,
    places: Vec<Place>,
    separator: Separator,
    /// Where the last record, or blank line, ended.
    pub end: usize,
}

impl Records {
    /// The records that start before `stop`. `whole` says that nothing follows `text`.
    pub fn new(text: &[u8], stop: usize, whole: bool, separator: Separator) -> Result<Self, NeedsMore> {
        let mut records = Self { strict: Vec::with_capacity(stop + 1), places: Vec::new(), separator, end: 0 };
        while records.end < stop {
            records.add(text, whole)?;
        }
        Ok(records)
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

    fn add(&mut self, text: &[u8], whole: bool) -> Result<(), NeedsMore> {
        let (mut place, mut at, written) = (Place::default(), self.end, self.strict.len());
        while text[at..].starts_with(BYTE_ORDER_MARK) {
            at += BYTE_ORDER_MARK.len();
        }
        let line_end = memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |length| at + length);
        if !self.separator.runs() && memchr(b'"', &text[at..line_end]).is_none() {
            self.strict.extend(&text[at..line_end]);
            at = line_end;
        } else if text[at..].starts_with(b"#") {
            // A quote in a comment never reaches into the next line.
            at = self.add_cells(&text[..line_end], at, true, &mut place)?;
        } else {
            at = self.add_cells(text, at, whole, &mut place)?;
        }
        if at + 1 >= text.len() && !whole {
            return Err(NeedsMore);
        }
        place.bytes = self.end..past_line_end(text, at);
        self.end = place.bytes.end;
        if self.strict.len() > written {
            self.strict.push(b'\n');
            self.places.push(place);
        }
        Ok(())
    }

    /// Copies the cells of one record, and gives the place of its line end.
    fn add_cells(&mut self, text: &[u8], mut at: usize, whole: bool, place: &mut Place) -> Result<usize, NeedsMore> {
        let ends_line = |at: usize| matches!(text.get(at), None | Some(b'\n' | b'\r'));
        loop {
            let start = self.past_blanks(text, at);
            place.mended |= start > at && !self.separator.runs() && text.get(start) == Some(&b'"');
            at = match self.add_quoted(text, start, whole, place)? {
                Some(end) => end,
                None => self.add_literal(&text[start..self.cell_end(text, start)], place) + start,
            };
            at = self.past_blanks(text, at);
            if ends_line(at) {
                return Ok(at);
            }
            self.strict.push(self.separator.byte());
            at += usize::from(!self.separator.runs());
        }
    }

    fn add_literal(&mut self, cell: &[u8], place: &mut Place) -> usize {
        if cell.contains(&b'"') || cell.starts_with(BYTE_ORDER_MARK) {
            place.stray_quote |= cell.starts_with(b"\"");
            place.mended = true;
            self.strict.push(b'"');
            self.strict.extend(cell.iter().flat_map(|&byte| std::iter::repeat_n(byte, 1 + usize::from(byte == b'"'))));
            self.strict.push(b'"');
        } else {
            self.strict.extend(cell);
        }
        cell.len()
    }

    /// Copies the properly quoted cell at `start`, if there is one, and gives its end.
    fn add_quoted(
        &mut self,
        text: &[u8],
        start: usize,
        whole: bool,
        place: &mut Place,
    ) -> Result<Option<usize>, NeedsMore> {
        if text.get(start) != Some(&b'"') {
            return Ok(None);
        }
        let (written, reach, mut at) = (self.strict.len(), text.len().min(start + MAX_LINE), start + 1);
        self.strict.push(b'"');
        while let Some(length) = text.get(at..reach).and_then(|rest| memchr(b'"', rest)) {
            self.strict.extend(&text[at..=at + length]);
            at += length + 1;
            let after = if self.separator.runs() { at } else { self.past_blanks(text, at) };
            if after == text.len() && !whole {
                return Err(NeedsMore);
            } else if text.get(at) == Some(&b'"') && !(text[at - 2] == b'\\' && self.cell_end(text, at + 1) == at + 1) {
                self.strict.push(b'"');
                at += 1;
            } else if self.cell_end(text, after) == after {
                place.spans_lines |= memchr2(b'\n', b'\r', &text[start..at]).is_some();
                return Ok(Some(at));
            } else if text[at - 2] == b'\\' {
                // R's write.table escapes a quote with a backslash.
                let backslash = self.strict.len() - 2;
                (self.strict[backslash], place.mended) = (b'"', true);
            } else {
                self.strict.truncate(written);
                return Ok(None);
            }
        }
        self.strict.truncate(written);
        if whole || reach == start + MAX_LINE { Ok(None) } else { Err(NeedsMore) }
    }

    /// Visits each record's cells, until the visitor fails.
    pub fn each<E>(&self, mut visit: impl FnMut(&Place, &ByteRecord) -> Result<(), E>) -> Result<(), E> {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(self.separator.byte()).has_headers(false).flexible(true);
        let (mut reader, mut record) = (builder.from_reader(&self.strict[..]), ByteRecord::new());
        for place in &self.places {
            // Reading from memory with flexible lengths has no way to fail.
            if reader.read_byte_record(&mut record).unwrap_or(false) {
                visit(place, &record)?;
            }
        }
        Ok(())
    }
}

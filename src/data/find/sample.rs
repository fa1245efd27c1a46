//! The first lines of some text, from which its layout is judged, in a bounded amount of reading whatever it holds.

use std::convert::Infallible;
use std::ops::Range;

use crate::data::error::ReadError;
use crate::data::find::free_text::join_free_text;
use crate::data::find::record::{Cell, Record, push_record, take_marked_rows_as_data};
use crate::data::limits::{MAX_COLUMNS, MAX_LINE};
use crate::data::sources::text::{Flaw, Text};
use crate::data::split::lines::{BYTE_ORDER_MARK, first_line_length, is_line_end, line_ends};
use crate::data::split::quotes::{Excerpt, StrictRecords};
use crate::data::split::separator::Separator;

/// How much of the start of a file is looked at, unless its lines are very long.
pub const SAMPLE_BYTES: u64 = 64 << 10;
pub const MOST_SAMPLE_LINES: usize = 600;
/// So many lines are looked at after any comments, however long they are.
pub const LEAST_SAMPLE_LINES: usize = 12;

/// Of a run of more comments than this, only the last are kept. The header may be among them.
pub const LONG_COMMENT_RUN: usize = 100;
pub const COMMENTS_KEPT: usize = 50;
/// The bytes that start a line of such a run.
pub const COMMENT_STARTS: &[u8] = b"#%/!\n\r";

/// Some whole lines of a text.
pub struct Sample {
    pub bytes: Vec<u8>,
    /// Where they start in the whole text.
    pub offset: u64,
}

impl Sample {
    /// About so many of the first lines of a range.
    pub fn first_lines(text: &Text, range: Range<u64>, lines: usize) -> Result<Self, ReadError> {
        let mut offset = range.start;
        let mut size = SAMPLE_BYTES * lines as u64 / MOST_SAMPLE_LINES as u64;
        loop {
            let mut bytes = text.read(offset..range.end.min(offset + size))?;
            if let Some(place) = memchr::memchr(0, &bytes)
                && !blank_out_padding(&mut bytes)
            {
                return Err(text.error_for(Flaw::ZeroByte, offset + place as u64));
            }
            let is_last = offset + size >= range.end;
            // A line end in the very last byte may be the first half of CRLF.
            let ends: Vec<usize> = line_ends(&bytes).filter(|&end| is_last || end < bytes.len()).collect();
            let comments = leading_comments(&bytes, &ends);
            let all_fits = is_last && ends.len() <= lines;
            if comments > LONG_COMMENT_RUN && !all_fits {
                let passed = ends[comments - COMMENTS_KEPT];
                if text.first_flaw(&bytes[..passed]).is_none() {
                    offset += passed as u64;
                    continue;
                }
            }
            if is_last || ends.len() >= comments + LEAST_SAMPLE_LINES || bytes.len() > MAX_LINE {
                let mut sample = Self { bytes, offset };
                sample.refuse_long_line(&ends, text)?;
                if let Some(&end) = ends.get(lines) {
                    sample.bytes.truncate(end);
                } else if !is_last {
                    sample.bytes.truncate(ends.last().copied().unwrap_or(0));
                }
                return match text.first_flaw(&sample.bytes) {
                    Some((place, flaw)) => Err(text.error_for(flaw, offset + place as u64)),
                    None => Ok(sample),
                };
            }
            size = (size * 4).min(MAX_LINE as u64 + 1);
        }
    }

    fn refuse_long_line(&self, ends: &[usize], text: &Text) -> Result<(), ReadError> {
        let last_start = ends.last().copied().unwrap_or(0);
        let first_is_long = ends.first().is_some_and(|&end| end > MAX_LINE);
        let last_is_long = self.bytes.len() - last_start > MAX_LINE;
        if !first_is_long && !last_is_long {
            return Ok(());
        }
        let start = if ends.len() > 1 { last_start } else { 0 };
        Err(ReadError::LongLine(text.line_at(self.offset + start as u64)))
    }

    pub fn drop_first_line(&mut self) {
        let length = first_line_length(&self.bytes);
        self.bytes.drain(..length);
        self.offset += length as u64;
    }

    /// Takes off a first line such as `sep=;`, which Excel reads, and gives the separator that it names.
    pub fn take_declared_separator(&mut self) -> Option<Separator> {
        let line = &self.bytes[..first_line_length(&self.bytes)];
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
        let line = line.strip_prefix(b"\"").unwrap_or(line);
        let &[b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', byte, ..] = line else { return None };
        self.drop_first_line();
        Separator::parse(&char::from(byte).to_string())
    }

    /// Refuses lines with so many fields that splitting them would take long.
    pub fn refuse_too_many_fields(&self) -> Result<(), ReadError> {
        for line in self.bytes.split(is_line_end).filter(|line| line.len() > MAX_COLUMNS) {
            let counts = b",;\t|".map(|separator| memchr::memchr_iter(separator, line).count());
            let fields = 1 + counts.into_iter().max().unwrap_or(0);
            if fields > 2 * MAX_COLUMNS {
                return Err(ReadError::TooManyColumns(fields));
            }
        }
        Ok(())
    }

    /// The lines as a separator splits them. Empty rows are left out.
    pub fn records(&self, separator: Separator) -> Vec<Record> {
        let mut records = Vec::new();
        let excerpt = Excerpt { text: &self.bytes, is_last: true };
        let Ok(strict) = StrictRecords::new(excerpt, self.bytes.len(), separator) else { return records };
        let Ok(()) = strict.each(|facts, fields| {
            let span = self.offset + facts.bytes.start as u64..self.offset + facts.bytes.end as u64;
            let cells = fields.iter().map(|field| Cell::from_text(&String::from_utf8_lossy(field))).collect();
            push_record(&mut records, span, cells);
            Ok::<_, Infallible>(())
        });
        if separator == Separator::Spaces {
            join_free_text(&mut records);
        }
        take_marked_rows_as_data(&mut records);
        records
    }
}

/// How many of the first lines are comments or empty.
fn leading_comments(bytes: &[u8], line_ends: &[usize]) -> usize {
    let starts = [0].iter().chain(line_ends);
    starts.take_while(|&&start| bytes.get(start).is_some_and(|byte| COMMENT_STARTS.contains(byte))).count()
}

/// Instruments fill a setting out with zero bytes. Turns those into spaces, unless they are the zeros of binary data
/// or of UTF-16, which stand alone or among control codes. Among the rows a zero is refused all the same.
fn blank_out_padding(bytes: &mut [u8]) -> bool {
    let has_control_codes = bytes.iter().any(|byte| (1..b'\t').contains(byte));
    let has_lone_zero =
        bytes.windows(3).any(|three| three[0] != 0 && three[1] == 0 && three[2] != 0 && !is_line_end(&three[2]));
    if has_control_codes || has_lone_zero || bytes.iter().all(|&byte| byte == 0) {
        return false;
    }
    bytes.iter_mut().filter(|byte| **byte == 0).for_each(|byte| *byte = b' ');
    true
}

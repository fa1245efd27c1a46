//! Cuts JSON text into blocks, and a block into its records.

use std::ops::Range;

use serde::de::IgnoredAny;
use serde_json::Deserializer;

use crate::data::error::{JsonFault, ReadError};
use crate::data::limits::MAX_LINE;
use crate::data::sources::json::fields::{TakeField, each_field};
use crate::data::sources::json::sniff::Shape;
use crate::data::sources::text::Text;

/// A block ends with the first record that takes it past this size.
pub const BLOCK_BYTES: u64 = 256 << 10;
/// How much is read at a time in search of a line's end.
const STEP: u64 = 4 << 10;

/// Blocks of whole lines, from an offset on.
pub fn blocks_of_lines(text: &Text, mut start: u64) -> Result<Vec<Range<u64>>, ReadError> {
    let mut blocks = Vec::new();
    while start < text.len() {
        let end = end_of_line(text, start + BLOCK_BYTES)?;
        blocks.push(start..end);
        start = end;
    }
    Ok(blocks)
}

fn end_of_line(text: &Text, from: u64) -> Result<u64, ReadError> {
    for offset in (from..text.len()).step_by(STEP as usize) {
        if offset - from > MAX_LINE as u64 {
            return Err(ReadError::LongLine(text.line_at(from)));
        }
        if let Some(place) = memchr::memchr(b'\n', &text.read(offset..offset + STEP)?) {
            return Ok(offset + place as u64 + 1);
        }
    }
    Ok(text.len())
}

/// The parser's words, without a place that counts from wherever it was started.
pub fn syntax_fault(line: usize, error: &serde_json::Error) -> JsonFault {
    let words = error.to_string();
    let reason = if error.is_eof() { "it is cut off" } else { words.split(" at line ").next().unwrap_or_default() };
    JsonFault::Syntax { line, reason: reason.to_owned() }
}

/// A block as it has just been read.
pub struct Records<'a> {
    text: &'a Text,
    shape: Shape,
    offset: u64,
    content: String,
}

impl<'a> Records<'a> {
    pub fn read(text: &'a Text, shape: Shape, range: Range<u64>) -> Result<Self, ReadError> {
        let offset = range.start;
        let bytes = text.read(range)?;
        if let Some((place, flaw)) = text.first_flaw(&bytes) {
            return Err(text.error_for(flaw, offset + place as u64));
        }
        Ok(Self { text, shape, offset, content: String::from_utf8(bytes).unwrap_or_default() })
    }

    /// Where each record lies in the block.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let is_gap = |byte: &u8| byte.is_ascii_whitespace() || *byte == b',' && self.shape == Shape::Document;
            let bytes = self.content.as_bytes();
            let start = end + bytes[end..].iter().position(|byte| !is_gap(byte))?;
            end = start + self.record_length(&bytes[start..]).unwrap_or(bytes.len() - start);
            Some(start..end)
        })
    }

    fn record_length(&self, rest: &[u8]) -> Option<usize> {
        if self.shape == Shape::Lines {
            return memchr::memchr(b'\n', rest);
        }
        let mut values = Deserializer::from_slice(rest).into_iter::<IgnoredAny>();
        values.next()?.ok()?;
        Some(values.byte_offset())
    }

    /// Goes through the fields of the record at one of the [`Self::spans`].
    pub fn fields<'r>(
        &'r self,
        span: Range<usize>,
        path: &mut String,
        take: &mut TakeField<'r, '_>,
    ) -> Result<(), ReadError> {
        let start = self.offset + span.start as u64;
        let record = &self.content[span];
        if !record.starts_with('{') {
            return Err(JsonFault::NotARecord(self.text.line_at(start)).into());
        }
        each_field(record, path, take).map_err(|error| syntax_fault(self.text.line_at(start), &error).into())
    }

    /// The block in parts of at most so many records.
    pub fn parts(&self, most_rows: usize) -> Vec<Block> {
        let spans: Vec<Range<usize>> = self.spans().collect();
        spans.chunks(most_rows).map(|part| self.block(part[0].start..part[part.len() - 1].end, part.len())).collect()
    }

    pub fn whole(&self, rows: usize) -> Block {
        self.block(0..self.content.len(), rows)
    }

    fn block(&self, span: Range<usize>, rows: usize) -> Block {
        let bytes = self.offset + span.start as u64..self.offset + span.end as u64;
        Block { bytes, rows, checksum: crc32fast::hash(&self.content.as_bytes()[span]) }
    }
}

/// What is kept of some records, to read them again.
#[derive(PartialEq)]
pub struct Block {
    pub bytes: Range<u64>,
    pub rows: usize,
    checksum: u32,
}

impl Block {
    /// Its records as they first were, or this fails.
    pub fn read<'a>(&self, text: &'a Text, shape: Shape) -> Result<Records<'a>, ReadError> {
        let records = Records::read(text, shape, self.bytes.clone())?;
        if records.whole(self.rows) == *self { Ok(records) } else { Err(ReadError::Changed) }
    }
}

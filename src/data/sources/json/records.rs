//! Cuts JSON text into stretches, and reads some fields of the records in one.

use std::ops::Range;

use foldhash::HashMap;

use crate::data::error::{JsonFault, ReadError};
use crate::data::limits::MAX_LINE;
use crate::data::sources::json::non_finite::value_length;
use crate::data::sources::json::pattern::Pattern;
use crate::data::sources::json::sniff::Shape;
use crate::data::sources::json::survey::Survey;
use crate::data::sources::json::value::Value;
use crate::data::sources::text::Text;

/// A stretch ends with the first record that takes it past this size.
pub const BLOCK_BYTES: u64 = 256 << 10;
/// How much is read at a time in search of a line's end.
const STEP: u64 = 1 << 10;
/// Each is tried on a record before the parser is.
const MOST_PATTERNS: usize = 32;

/// The whole lines of one stretch, which is found without those before it. The first starts at `start`.
pub fn stretch_of_lines(text: &Text, start: u64, number: usize) -> Result<Range<u64>, ReadError> {
    let from = start + number as u64 * BLOCK_BYTES;
    let first = if number == 0 { start } else { end_of_line(text, from)? };
    Ok(first..end_of_line(text, from + BLOCK_BYTES)?)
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

/// What is kept of some records, to read them again.
#[derive(Clone, PartialEq)]
pub struct Block {
    pub bytes: Range<u64>,
    pub rows: usize,
    checksum: u32,
}

/// The place in a row of each field that is wanted, by its name.
pub type Wanted<'a> = HashMap<&'a str, usize>;

/// Some fields of the records of one block.
pub struct Rows<'a> {
    pub block: Block,
    /// Row by row.
    pub values: &'a [Value<'a>],
}

/// Goes through the records of some text that has just been read.
pub struct Records<'a> {
    text: &'a Text,
    shape: Shape,
    wanted: &'a Wanted<'a>,
    content: &'a [u8],
    /// Of the content in the text.
    offset: u64,
    /// How much of the content has been gone through.
    place: usize,
    /// The one that was last of use comes first.
    patterns: Vec<Pattern<'a>>,
    /// Of the last record, in its own order.
    record: Vec<Value<'a>>,
    rows: Vec<Value<'a>>,
    /// For each field of the survey, its place in a row if it is wanted.
    columns: Vec<Option<usize>>,
    pub survey: Survey,
}

impl<'a> Records<'a> {
    pub fn read(
        text: &'a Text,
        shape: Shape,
        range: Range<u64>,
        wanted: &'a Wanted,
        buffer: &'a mut Vec<u8>,
    ) -> Result<Self, ReadError> {
        buffer.resize((range.end - range.start) as usize, 0);
        text.fill(buffer, range.start)?;
        if let Some((place, flaw)) = text.first_flaw(buffer) {
            return Err(text.error_for(flaw, range.start + place as u64));
        }
        Ok(Self {
            text,
            shape,
            wanted,
            content: buffer,
            offset: range.start,
            place: 0,
            patterns: Vec::new(),
            record: Vec::new(),
            rows: Vec::new(),
            columns: Vec::new(),
            survey: Survey::default(),
        })
    }

    /// The next records, so many at most.
    pub fn next_rows(&mut self, most: usize) -> Result<Option<Rows<'_>>, ReadError> {
        let start = self.place;
        let mut count = 0;
        self.rows.clear();
        while self.skip_gap() && count < most {
            self.place += match self.read_by_pattern() {
                Some(length) => length,
                None => self.read_by_parser()?,
            };
            self.add_row();
            count += 1;
        }
        let bytes = self.offset + start as u64..self.offset + self.place as u64;
        let block = Block { bytes, rows: count, checksum: crc32fast::hash(&self.content[start..self.place]) };
        Ok((count > 0).then_some(Rows { block, values: &self.rows }))
    }

    /// Moves to the next record, and tells whether there is one.
    fn skip_gap(&mut self) -> bool {
        let is_gap = |byte: &&u8| byte.is_ascii_whitespace() || **byte == b',' && self.shape == Shape::Document;
        self.place += self.content[self.place..].iter().take_while(is_gap).count();
        self.place < self.content.len()
    }

    /// The text that the next record must fill, if it is a line, or else start.
    fn room(&self) -> &'a [u8] {
        let rest = &self.content[self.place..];
        match self.shape {
            Shape::Lines => rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())].trim_ascii_end(),
            Shape::Document => rest,
        }
    }

    /// The length of the next record, if it is like an earlier one.
    fn read_by_pattern(&mut self) -> Option<usize> {
        let room = self.room();
        for (place, pattern) in self.patterns.iter().enumerate() {
            if let Some(length) = pattern.read(room, &mut self.record) {
                if place > 0 {
                    self.patterns[..=place].rotate_right(1);
                }
                return (length == room.len() || self.shape == Shape::Document).then_some(length);
            }
        }
        None
    }

    #[cold]
    fn read_by_parser(&mut self) -> Result<usize, ReadError> {
        let text = self.text;
        let start = self.offset + self.place as u64;
        let mut record = self.room();
        if !record.starts_with(b"{") {
            return Err(JsonFault::NotARecord(text.line_at(start)).into());
        }
        if self.shape == Shape::Document {
            record = &record[..value_length(record).unwrap_or(record.len())];
        }
        let pattern = Pattern::of(record, |name| self.survey.number_of(name))
            .map_err(|error| syntax_fault(text.line_at(start), &error))?;
        self.survey.check()?;
        let new_names = self.survey.names().skip(self.columns.len());
        self.columns.extend(new_names.map(|name| self.wanted.get(name).copied()));
        self.patterns.truncate(MOST_PATTERNS - 1);
        self.patterns.insert(0, pattern);
        // The parser was shown digits in place of NaN, so it has taken even 1NaN for a number.
        let bad_word = || JsonFault::Syntax { line: text.line_at(start), reason: "expected value".into() }.into();
        self.read_by_pattern().ok_or_else(bad_word)
    }

    fn add_row(&mut self) {
        let start = self.rows.len();
        self.rows.resize(start + self.wanted.len(), Value::NULL);
        for (field, &value) in self.patterns[0].fields().zip(&self.record) {
            self.survey.note(field, value);
            if let Some(column) = self.columns[field] {
                self.rows[start + column] = value;
            }
        }
    }
}

//! Delimited text as records, to find its tables in. A position is an offset in bytes.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;

use crate::data::error::ReadError;
use crate::data::find::count;
use crate::data::find::parting::Parting;
use crate::data::find::record::Record;
use crate::data::find::records::{Reach, Records};
use crate::data::find::sample::{MOST_SAMPLE_LINES, SAMPLE_BYTES, Sample};
use crate::data::find::separator::Split;
use crate::data::find::table_rules::TableRules;
use crate::data::options::{Header, ReadOptions};
use crate::data::sources::text::Text;
use crate::data::split::chunk::{ChunkReader, Splitter, Start, USUAL_CHUNK};
use crate::data::split::grid::Scratch;
use crate::data::split::separator::Separator;

/// However long the lines are, about so many are searched for notes.
const LEAST_TAIL_LINES: u64 = 4;
/// The end of a table is looked for in ever larger chunks, so that a short one costs little.
const FIRST_CHUNK: u64 = 1 << 10;
/// The bytes of settings that are passed over, where they are not written as comments.
const LONGEST_PREAMBLE: u64 = 1 << 20;
/// DOS ended a file with this.
const CONTROL_Z: u8 = 0x1a;

/// A place whose line is known. The next place that is asked for is usually near it.
#[derive(Clone, Copy)]
struct Bookmark {
    offset: u64,
    line: usize,
}

/// Text whose separator is known.
pub struct TextRecords<'a> {
    text: &'a Text,
    pub separator: Separator,
    span: Range<u64>,
    /// Those at the start, if they were split to find the separator.
    first: Vec<Record>,
    bookmark: Cell<Bookmark>,
}

impl<'a> TextRecords<'a> {
    pub fn open(text: &'a Text, options: &ReadOptions) -> Result<Self, ReadError> {
        let start = match options.header {
            Some(Header::Line(line)) => text.start_of_line(line).ok_or(ReadError::NoHeaderLine(line))?,
            _ => 0,
        };
        let whole = Self::parted_by(text, Separator::COMMA)?;
        let mut sample = Sample::first_lines(text, start..whole.end(), MOST_SAMPLE_LINES)?;
        let given = options.separator.or(sample.take_declared_separator());
        let mut split = Split::of(&sample, given)?;
        if options.header.is_none() && !split.has_run() {
            split = whole.table_after_preamble(&split, given).unwrap_or(split);
        }
        let start = split.records.first().map_or(sample.offset, |record| record.span.start);
        Ok(Self { separator: split.separator, first: split.records, span: start..whole.end(), ..whole })
    }

    /// Settings may fill the first sample. Only rows with names over them show that they were not the table's own.
    fn table_after_preamble(&self, first: &Split, given: Option<Separator>) -> Option<Split> {
        let mut start = first.start_of_last_lines()?;
        while start < LONGEST_PREAMBLE {
            let sample = Sample::first_lines(self.text, start..self.end(), MOST_SAMPLE_LINES).ok()?;
            let split = Split::of(&sample, given).ok()?;
            if split.has_run() {
                return split.has_names_over_run().then_some(split);
            }
            start = split.start_of_last_lines()?;
        }
        None
    }

    pub fn parted_by(text: &'a Text, separator: Separator) -> Result<Self, ReadError> {
        let last_byte = text.len().saturating_sub(1);
        let end = if text.read(last_byte..text.len())? == [CONTROL_Z] { last_byte } else { text.len() };
        let bookmark = Cell::new(Bookmark { offset: 0, line: 1 });
        Ok(Self { text, separator, span: 0..end, first: Vec::new(), bookmark })
    }
}

impl Records for TextRecords<'_> {
    fn start(&self) -> u64 {
        self.span.start
    }

    fn first(&self, range: Range<u64>, lines: usize) -> Result<Cow<'_, [Record]>, ReadError> {
        if range.start == self.span.start && !self.first.is_empty() {
            let within = self.first.partition_point(|record| record.span.start < range.end);
            return Ok(self.first[..within].into());
        }
        let sample = Sample::first_lines(self.text, range, lines)?;
        sample.refuse_too_many_fields()?;
        Ok(sample.records(self.separator).into())
    }

    fn end_of_table(&self, rules: &TableRules, body: Range<u64>, reach: Reach) -> Result<Option<u64>, ReadError> {
        let splitter = Splitter::ScannerWherePlain;
        let chunks = ChunkReader { text: self.text, separator: self.separator, rules, splitter, end: body.end };
        let mut parting = Parting::new(body.start, |lines| count::goes_on(self, &body, lines));
        let mut scratch = Scratch::default();
        let mut reached = body.start;
        while reached < body.end {
            let passed = reached - body.start;
            if reach == Reach::FirstRows && passed >= SAMPLE_BYTES {
                return Ok(None);
            }
            let range = reached..body.end.min(reached + passed.clamp(FIRST_CHUNK, USUAL_CHUNK));
            let cut =
                chunks.read(range, Start::AtRecord, &mut scratch).map_err(|damage| damage.into_error(self.text))?;
            reached = cut.chunk.bytes.end;
            if let Some(end) = parting.follow(cut.findings.odd_lines, reached) {
                return Ok(Some(end));
            }
        }
        Ok(Some(body.end))
    }

    fn last(&self, range: Range<u64>, bytes: u64) -> Result<Vec<Record>, ReadError> {
        let line_length = self.first.last().map_or(0, |record| record.span.end - record.span.start);
        let offset = range.start.max(range.end.saturating_sub(bytes.max(LEAST_TAIL_LINES * line_length)));
        let mut sample = Sample { bytes: self.text.read(offset..range.end)?, offset };
        if offset > range.start {
            // It starts somewhere within a line.
            sample.drop_first_line();
        }
        Ok(sample.records(self.separator))
    }

    fn end(&self) -> u64 {
        self.span.end
    }

    fn line_at(&self, offset: u64) -> usize {
        let known = self.bookmark.get();
        let line = if offset >= known.offset {
            known.line + self.text.lines_ended(known.offset..offset)
        } else {
            known.line - self.text.lines_ended(offset..known.offset).min(known.line - 1)
        };
        self.bookmark.set(Bookmark { offset, line });
        line
    }

    fn separator(&self) -> Option<Separator> {
        Some(self.separator)
    }

    fn lines(&self, range: Range<u64>) -> Vec<String> {
        let bytes = self.text.read(range.start..range.end.min(range.start + SAMPLE_BYTES)).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes).replace(['\0', '\u{feff}'], "");
        text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).map(str::to_owned).collect()
    }
}

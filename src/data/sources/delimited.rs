//! The reader of delimited text. Each block is a chunk of the text, which is read again whenever it is needed.

use std::ops::Range;
use std::sync::Mutex;

use crate::data::cells::decimal::DecimalHabit;
use crate::data::cells::parser::{ParsedCells, Parser, parse_all};
use crate::data::error::ReadError;
use crate::data::find::layout::Layout;
use crate::data::find::record::Record;
use crate::data::find::records::Records;
use crate::data::find::sample::{SAMPLE_BYTES, Sample};
use crate::data::find::separator::Split;
use crate::data::options::{Header, ReadOptions};
use crate::data::pipeline::{in_order, lock};
use crate::data::provenance::{Form, Provenance};
use crate::data::schema::Schema;
use crate::data::sources::reader::{NewBlock, Reader, TakeBlock};
use crate::data::sources::text::Text;
use crate::data::split::chunk::{Chunk, ChunkReader, Splitter, Start};
use crate::data::split::damage::Damage;
use crate::data::split::grid::{Grid, Scratch};
use crate::data::split::separator::Separator;

/// Small enough that a chunk and its cells stay in the processor's cache.
const USUAL_CHUNK: u64 = 256 << 10;
/// A chunk of a very wide file is larger, so that it still holds some dozens of rows.
const CHUNK_PER_COLUMN: u64 = 512;
const LARGEST_CHUNK: u64 = 8 << 20;
const PREVIEW_BYTES: u64 = 16 << 10;

/// However long the lines are, about so many are searched for notes.
const LEAST_TAIL_LINES: u64 = 4;
/// DOS ended a file with this.
const CONTROL_Z: u8 = 0x1a;

/// Text whose table has been found.
pub struct Delimited {
    chunks: ChunkReader,
    chunk_size: u64,
    /// The chunks that the first reading has handed in so far.
    known: Mutex<Vec<Chunk>>,
}

/// Another way to split the same text, for tests to compare.
#[cfg(any(test, fuzzing))]
#[derive(Clone, Copy)]
pub struct Tuning {
    pub chunk_size: u64,
    pub splitter: Splitter,
}

/// A chunk, with the columns that were wanted of it.
struct ParsedChunk {
    chunk: Chunk,
    columns: Vec<ParsedCells>,
}

impl Delimited {
    pub fn open(text: Text, options: &ReadOptions) -> Result<Self, ReadError> {
        let records = TextRecords::new(&text, options)?;
        let layout = Layout::find(&records, options.header)?;
        let separator = records.start.separator;
        let chunk_size = (CHUNK_PER_COLUMN * layout.schema.width() as u64).clamp(USUAL_CHUNK, LARGEST_CHUNK);
        let chunks = ChunkReader { text, separator, layout, splitter: Splitter::ScannerWherePlain };
        Ok(Self { chunks, chunk_size, known: Mutex::default() })
    }

    #[cfg(any(test, fuzzing))]
    pub fn tuned(mut self, tuning: Tuning) -> Self {
        self.chunk_size = tuning.chunk_size;
        self.chunks.splitter = tuning.splitter;
        self
    }

    fn layout(&self) -> &Layout {
        &self.chunks.layout
    }

    /// The body is cut into ranges of one size, with no regard to where its records start.
    fn range(&self, number: usize) -> Range<u64> {
        let body = &self.layout().body;
        let start = body.start + number as u64 * self.chunk_size;
        start..body.end.min(start + self.chunk_size)
    }

    fn parse(
        &self,
        range: Range<u64>,
        start: Start,
        parsers: &[Parser],
        scratch: &mut Scratch,
    ) -> Result<ParsedChunk, Damage> {
        let (chunk, grid) = self.chunks.read(range, start, scratch)?;
        Ok(ParsedChunk { chunk, columns: parse_all(parsers, &grid) })
    }

    fn error_for(&self, damage: Damage) -> ReadError {
        damage.into_error(&self.chunks.text)
    }

    /// A log that has only grown passes this second reading. A file that was rewritten does not.
    fn check_unchanged(&self) -> Result<(), ReadError> {
        let blocks = lock(&self.known).len();
        in_order(blocks, |block, scratch| self.read_block(block, scratch).map(drop), |_, outcome, _| outcome)
    }
}

impl Reader for Delimited {
    fn schema(&self) -> &Schema {
        &self.layout().schema
    }

    /// Each range is read on a guess that its first line starts a record. The chunk before it then shows if that held.
    fn read_all(&self, parsers: &[Parser], take: &mut TakeBlock) -> Result<(), ReadError> {
        let body = &self.layout().body;
        let mut reached = body.start;
        let guess = |number: usize, scratch: &mut Scratch| {
            let start = if number == 0 { Start::AtRecord } else { Start::Anywhere };
            self.parse(self.range(number), start, parsers, scratch).ok()
        };
        let confirm = |number: usize, guess: Option<ParsedChunk>, scratch: &mut Scratch| {
            let end = self.range(number).end;
            if reached >= end {
                // One long record has covered the whole range.
                return Ok(());
            }
            let ParsedChunk { chunk, columns } = match guess {
                Some(parsed) if parsed.chunk.bytes.start == reached => parsed,
                // The guess began inside a quoted cell, or met damage that must now be confirmed.
                _ => self
                    .parse(reached..end, Start::AtRecord, parsers, scratch)
                    .map_err(|damage| self.error_for(damage))?,
            };
            reached = chunk.bytes.end;
            let block = NewBlock { rows: chunk.rows, columns, bytes_read: reached };
            lock(&self.known).push(chunk);
            take(block)
        };
        in_order((body.end - body.start).div_ceil(self.chunk_size) as usize, guess, confirm)?;
        if self.chunks.text.was_touched() { self.check_unchanged() } else { Ok(()) }
    }

    fn read_block<'a>(&self, block: usize, scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError> {
        let known = lock(&self.known)[block].clone();
        let (chunk, grid) =
            self.chunks.read(known.bytes, Start::AtRecord, scratch).map_err(|damage| self.error_for(damage))?;
        if chunk.checksum == known.checksum && chunk.rows == known.rows { Ok(grid) } else { Err(ReadError::Changed) }
    }

    fn first_rows<'a>(&self, scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError> {
        let body = &self.layout().body;
        let range = body.start..body.end.min(body.start + PREVIEW_BYTES);
        let (_, grid) = self.chunks.read(range, Start::AtRecord, scratch).map_err(|damage| self.error_for(damage))?;
        Ok(grid)
    }

    fn size_in_bytes(&self) -> u64 {
        self.layout().body.end
    }

    fn provenance(&self) -> Provenance {
        let among = lock(&self.known).iter().map(|chunk| chunk.oddities.skipped).sum();
        Provenance {
            packing: None,
            encoding: self.chunks.text.encoding,
            form: Form::Delimited(self.chunks.separator),
            has_row_names: self.layout().names.has_row_names,
            header_lines: self.layout().header_lines.clone(),
            skipped: self.layout().skipped(among),
        }
    }

    fn decimal_habit(&self) -> DecimalHabit {
        match self.chunks.separator {
            Separator::COMMA => DecimalHabit::AlwaysPoint,
            Separator::SEMICOLON => DecimalHabit::UsuallyComma,
            _ => DecimalHabit::UsuallyPoint,
        }
    }

    fn may_have_commas_in_cells(&self) -> bool {
        self.chunks.separator != Separator::COMMA || lock(&self.known).iter().any(|chunk| chunk.quoted)
    }

    fn is_plain_csv(&self) -> bool {
        let layout = self.layout();
        self.chunks.text.encoding.is_none()
            && self.chunks.separator == Separator::COMMA
            && layout.header_lines == Some(1..=1)
            && layout.stride == layout.schema.width()
            && layout.lines_below == 0
            && lock(&self.known).iter().all(|chunk| chunk.oddities.skipped == 0 && !chunk.oddities.irregular)
    }
}

/// Text as records, to find the table in. A position is an offset in bytes.
struct TextRecords<'a> {
    text: &'a Text,
    /// The first lines.
    start: Split,
    end: u64,
}

impl<'a> TextRecords<'a> {
    fn new(text: &'a Text, options: &ReadOptions) -> Result<Self, ReadError> {
        let offset = match options.header {
            Some(Header::Line(line)) => text.start_of_line(line).ok_or(ReadError::NoHeaderLine(line))?,
            _ => 0,
        };
        let mut sample = Sample::first_lines(text, offset)?;
        let declared = sample.take_declared_separator();
        sample.refuse_too_many_fields()?;
        let start = match options.separator.or(declared) {
            Some(separator) => Split::new(&sample, separator),
            None => Split::guess(&sample),
        };
        let last_byte = text.len().saturating_sub(1);
        let end = if text.read(last_byte..text.len())? == [CONTROL_Z] { last_byte } else { text.len() };
        Ok(Self { text, start, end })
    }
}

impl Records for TextRecords<'_> {
    fn first(&self) -> &[Record] {
        &self.start.records
    }

    fn last(&self, range: Range<u64>, bytes: u64) -> Result<Vec<Record>, ReadError> {
        let line_length = self.first().last().map_or(0, |record| record.span.end - record.span.start);
        let offset = range.start.max(range.end.saturating_sub(bytes.max(LEAST_TAIL_LINES * line_length)));
        let mut sample = Sample { bytes: self.text.read(offset..range.end)?, offset };
        if offset > range.start {
            // It starts somewhere within a line.
            sample.drop_first_line();
        }
        Ok(sample.records(self.start.separator))
    }

    fn end(&self) -> u64 {
        self.end
    }

    fn line_at(&self, position: u64) -> usize {
        self.text.line_at(position)
    }

    fn separator(&self) -> Option<Separator> {
        Some(self.start.separator)
    }

    fn lines(&self, range: Range<u64>) -> Vec<String> {
        let bytes = self.text.read(range.start..range.end.min(range.start + SAMPLE_BYTES)).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes).replace(['\0', '\u{feff}'], "");
        text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).map(str::to_owned).collect()
    }
}

//! The reader of delimited text. Each block is a chunk of the text, which is read again whenever it is needed.

use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use crate::data::catalog::Catalog;
use crate::data::cells::decimal::DecimalHabit;
use crate::data::cells::parser::{ParsedCells, Parser, parse_all};
use crate::data::error::ReadError;
use crate::data::find::choice::{ChosenTable, Extent, Survey};
use crate::data::find::count;
use crate::data::find::parting::Parting;
use crate::data::options::ReadOptions;
use crate::data::pipeline::{in_order, lock};
use crate::data::provenance::{Form, Provenance, SkippedLines};
use crate::data::schema::Schema;
use crate::data::sources::reader::{Grouping, NewBlock, Reader, TakeBlock};
use crate::data::sources::text::Text;
use crate::data::sources::text_records::TextRecords;
use crate::data::split::chunk::{Chunk, ChunkReader, Cut, Splitter, Start, USUAL_CHUNK};
use crate::data::split::coder::BlockCodes;
use crate::data::split::damage::Damage;
use crate::data::split::gather::Findings;
use crate::data::split::grid::{Grid, Scratch};
use crate::data::split::separator::Separator;

/// A chunk of a very wide file is larger, so that it still holds some dozens of rows.
const CHUNK_PER_COLUMN: u64 = 512;
const LARGEST_CHUNK: u64 = 8 << 20;
/// A quote that is not closed within so many added bytes is text.
const LONGEST_WAIT_FOR_A_QUOTE: u64 = 64 << 10;
const PREVIEW_BYTES: u64 = 16 << 10;

/// Text whose table has been found.
pub struct Delimited {
    text: Text,
    separator: Separator,
    table: ChosenTable,
    tuning: Tuning,
    /// The chunks that the first reading has handed in so far.
    known: Mutex<Vec<Chunk>>,
    /// It is made at the end of the first reading.
    survey: OnceLock<Survey>,
    /// Held while added rows are taken in.
    reading_on: Mutex<()>,
}

/// How the text is split, which must not change what is read.
#[derive(Clone, Copy)]
pub struct Tuning {
    pub chunk_size: u64,
    pub splitter: Splitter,
}

/// Some bytes of a table's body, cut with no regard to where its records start.
struct Stretch {
    range: Range<u64>,
    start: Start,
    end_of_body: u64,
}

/// A chunk, with the columns that were wanted of it.
struct ParsedChunk {
    chunk: Chunk,
    findings: Findings,
    columns: Vec<ParsedCells>,
    codes: Option<BlockCodes>,
}

/// What is wanted of each chunk.
#[derive(Clone, Copy)]
struct Wanted<'a> {
    parsers: &'a [Parser],
    grouping: Option<Grouping<'a>>,
}

/// Why the first reading stops before the end of the text.
enum Halt {
    Failed(ReadError),
    /// Another table starts at this offset.
    Parted(u64),
}

impl Delimited {
    pub fn open(text: Text, options: &ReadOptions) -> Result<Self, ReadError> {
        let records = TextRecords::open(&text, options)?;
        let table = ChosenTable::find(&records, options)?;
        let separator = records.separator;
        let chunk_size = (CHUNK_PER_COLUMN * table.layout.schema.width() as u64).clamp(USUAL_CHUNK, LARGEST_CHUNK);
        let tuning = Tuning { chunk_size, splitter: Splitter::ScannerWherePlain };
        Ok(Self {
            text,
            separator,
            table,
            tuning,
            known: Mutex::default(),
            survey: OnceLock::new(),
            reading_on: Mutex::default(),
        })
    }

    #[cfg(any(test, fuzzing))]
    pub fn tuned(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }

    fn stretches(&self, bodies: &[Range<u64>]) -> Vec<Stretch> {
        let size = self.tuning.chunk_size;
        let mut stretches = Vec::new();
        for body in bodies {
            for offset in body.clone().step_by(size as usize) {
                let start = if offset == body.start { Start::AtRecord } else { Start::Anywhere };
                stretches.push(Stretch { range: offset..body.end.min(offset + size), start, end_of_body: body.end });
            }
        }
        stretches
    }

    fn cut<'a>(&self, stretch: &Stretch, scratch: &'a mut Scratch) -> Result<Cut<'a>, Damage> {
        let Self { text, separator, table, tuning, .. } = self;
        let rules = &table.layout.rules;
        let chunks =
            ChunkReader { text, separator: *separator, rules, splitter: tuning.splitter, end: stretch.end_of_body };
        chunks.read(stretch.range.clone(), stretch.start, scratch)
    }

    fn parse(&self, stretch: &Stretch, wanted: Wanted, scratch: &mut Scratch) -> Result<ParsedChunk, Damage> {
        let Cut { chunk, grid, findings } = self.cut(stretch, scratch)?;
        let codes = wanted.grouping.map(|grouping| grouping.coder.code(&grid, grouping.column));
        Ok(ParsedChunk { chunk, findings, columns: parse_all(wanted.parsers, &grid), codes })
    }

    fn error_for(&self, damage: Damage) -> ReadError {
        damage.into_error(&self.text)
    }

    /// Hands in a chunk that is known to lie within the table.
    fn hand_in(
        &self,
        ParsedChunk { chunk, findings, columns, codes }: ParsedChunk,
        take: &mut TakeBlock,
    ) -> Result<(), ReadError> {
        if let Some(damage) = findings.damage {
            return Err(self.error_for(damage));
        }
        let block = NewBlock { rows: chunk.rows, columns, codes, bytes_read: chunk.bytes.end };
        lock(&self.known).push(chunk);
        take(block)
    }

    /// Reads on until the text or the table ends. Chunks wait in `held` while they may reach past the table.
    ///
    /// Each stretch is read on a guess that its first line starts a record. The chunk before it then shows if that held.
    fn read_until_parted(
        &self,
        bodies: &[Range<u64>],
        wanted: Wanted,
        held: &mut Vec<ParsedChunk>,
        take: &mut TakeBlock,
    ) -> Result<(), Halt> {
        let stretches = self.stretches(bodies);
        let mut reached = 0;
        let body = &self.table.layout.body;
        let count_goes_on = |lines| {
            TextRecords::parted_by(&self.text, self.separator)
                .is_ok_and(|records| count::goes_on(&records, body, lines))
        };
        // Rows that are added later are taken for this table's, whatever lines come between.
        let may_part = matches!(self.table.extent, Extent::Open) && self.survey.get().is_none();
        let mut parting = may_part.then(|| Parting::new(body.start, count_goes_on));
        let guess = |number: usize, scratch: &mut Scratch| self.parse(&stretches[number], wanted, scratch).ok();
        let confirm = |number: usize, guess: Option<ParsedChunk>, scratch: &mut Scratch| {
            let Stretch { range, start, end_of_body } = &stretches[number];
            if *start == Start::AtRecord {
                reached = range.start;
            } else if reached >= range.end {
                // One long record has covered the whole stretch.
                return Ok(());
            }
            let mut parsed = match guess {
                Some(parsed) if parsed.chunk.bytes.start == reached => parsed,
                // The guess began inside a quoted cell, or met damage that must now be confirmed.
                _ => self
                    .parse(&Stretch::from_record(reached..range.end, *end_of_body), wanted, scratch)
                    .map_err(|damage| Halt::Failed(self.error_for(damage)))?,
            };
            reached = parsed.chunk.bytes.end;
            let odd_lines = std::mem::take(&mut parsed.findings.odd_lines);
            held.push(parsed);
            if let Some(end) = parting.as_mut().and_then(|parting| parting.follow(odd_lines, reached)) {
                return Err(Halt::Parted(end));
            }
            if parting.as_ref().is_some_and(Parting::is_undecided) {
                return Ok(());
            }
            held.drain(..).try_for_each(|parsed| self.hand_in(parsed, take)).map_err(Halt::Failed)
        };
        in_order(stretches.len(), guess, confirm)
    }

    /// Whether some added lines stop within a quoted cell that has line breaks, and so must wait for its end.
    fn may_end_in_a_cell(&self, added: Range<u64>) -> Result<bool, ReadError> {
        if added.end - added.start > LONGEST_WAIT_FOR_A_QUOTE {
            return Ok(false);
        }
        let bytes = self.text.read(added)?;
        let mut is_open = false;
        for place in memchr::memchr_iter(b'"', &bytes) {
            // Any other quote is text, as in 5". Of a doubled one, the second opens the cell again.
            let may_open = place == 0 || [b'\n', b'"', self.separator.byte()].contains(&bytes[place - 1]);
            is_open = !is_open && may_open;
        }
        Ok(is_open)
    }

    /// A log that has only grown passes this second reading. A file that was rewritten does not.
    fn check_unchanged(&self) -> Result<(), ReadError> {
        let blocks = lock(&self.known).len();
        in_order(blocks, |block, scratch| self.read_block(block, scratch).map(drop), |_, outcome, _| outcome)
    }
}

impl Stretch {
    fn from_record(range: Range<u64>, end_of_body: u64) -> Self {
        Self { range, start: Start::AtRecord, end_of_body }
    }
}

impl Reader for Delimited {
    fn schema(&self) -> &Schema {
        &self.table.layout.schema
    }

    fn read_all(&self, parsers: &[Parser], take: &mut TakeBlock) -> Result<(), ReadError> {
        self.read_all_grouped(parsers, None, take)
    }

    fn read_all_grouped(
        &self,
        parsers: &[Parser],
        grouping: Option<Grouping>,
        take: &mut TakeBlock,
    ) -> Result<(), ReadError> {
        let wanted = Wanted { parsers, grouping };
        let mut held = Vec::new();
        let end = match self.read_until_parted(self.table.bodies(), wanted, &mut held, take) {
            Ok(()) => self.size_in_bytes(),
            Err(Halt::Parted(end)) => end,
            Err(Halt::Failed(error)) => return Err(error),
        };
        for mut parsed in held.into_iter().filter(|parsed| parsed.chunk.bytes.start < end) {
            if parsed.chunk.bytes.end > end {
                let within = Stretch::from_record(parsed.chunk.bytes.start..end, end);
                parsed =
                    self.parse(&within, wanted, &mut Scratch::default()).map_err(|damage| self.error_for(damage))?;
            }
            self.hand_in(parsed, take)?;
        }
        let survey = self.table.survey(&TextRecords::parted_by(&self.text, self.separator)?, end)?;
        self.survey.get_or_init(|| survey);
        if self.text.was_touched() { self.check_unchanged() } else { Ok(()) }
    }

    fn read_block<'a>(&self, block: usize, scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError> {
        let known = lock(&self.known)[block].clone();
        let stretch = Stretch::from_record(known.bytes.clone(), known.bytes.end);
        let Cut { chunk, grid, .. } = self.cut(&stretch, scratch).map_err(|damage| self.error_for(damage))?;
        if chunk.checksum == known.checksum && chunk.rows == known.rows { Ok(grid) } else { Err(ReadError::Changed) }
    }

    fn first_rows<'a>(&self, scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError> {
        let body = &self.table.layout.body;
        let stretch = Stretch::from_record(body.start..body.end.min(body.start + PREVIEW_BYTES), body.end);
        let Cut { grid, findings, .. } = self.cut(&stretch, scratch).map_err(|damage| self.error_for(damage))?;
        findings.damage.map_or(Ok(grid), |damage| Err(self.error_for(damage)))
    }

    fn can_read_on(&self) -> bool {
        self.text.is_live() && self.survey.get().is_some_and(|survey| survey.catalog.tables.len() <= 1)
    }

    fn read_on(&self, first_block: usize) -> Result<Vec<usize>, ReadError> {
        let _alone = lock(&self.reading_on);
        let last_block = lock(&self.known).len().checked_sub(1).ok_or(ReadError::NoRows)?;
        self.read_block(last_block, &mut Scratch::default()).map_err(|_| ReadError::Changed)?;
        let added = self.size_in_bytes()..self.text.take_in_whole_lines()?;
        if !self.may_end_in_a_cell(added.clone())? {
            let nothing = Wanted { parsers: &[], grouping: None };
            let outcome = self.read_until_parted(&[added], nothing, &mut Vec::new(), &mut |_| Ok(()));
            if let Err(Halt::Failed(error)) = outcome {
                return Err(error);
            }
        }
        Ok(lock(&self.known)[first_block..].iter().map(|chunk| chunk.rows).collect())
    }

    fn size_in_bytes(&self) -> u64 {
        let at_first = self.table.bodies().last().map_or(0, |body| body.end);
        lock(&self.known).last().map_or(at_first, |chunk| chunk.bytes.end.max(at_first))
    }

    fn provenance(&self) -> Provenance {
        let layout = &self.table.layout;
        let among = lock(&self.known).iter().map(|chunk| chunk.oddities.skipped).sum();
        let below = self.survey.get().map_or(0, |survey| survey.lines_below);
        Provenance {
            packing: None,
            encoding: self.text.encoding,
            form: Form::Delimited(self.separator),
            has_row_names: layout.names.has_row_names,
            header_lines: layout.header_lines.clone(),
            skipped: SkippedLines { above: layout.lines_above, among, below },
        }
    }

    fn catalog(&self) -> Option<&Catalog> {
        self.survey.get().map(|survey| &survey.catalog)
    }

    fn decimal_habit(&self) -> DecimalHabit {
        match self.separator {
            Separator::COMMA => DecimalHabit::AlwaysPoint,
            Separator::SEMICOLON => DecimalHabit::UsuallyComma,
            _ => DecimalHabit::UsuallyPoint,
        }
    }

    fn may_have_commas_in_cells(&self) -> bool {
        self.separator != Separator::COMMA || lock(&self.known).iter().any(|chunk| chunk.quoted)
    }

    fn is_plain_csv(&self) -> bool {
        let layout = &self.table.layout;
        self.text.encoding.is_none()
            && !self.text.is_live()
            && self.separator == Separator::COMMA
            && layout.header_lines == Some(1..=1)
            && layout.rules.stride == layout.schema.width()
            && self.survey.get().is_some_and(|survey| survey.lines_below == 0 && survey.catalog.tables.len() <= 1)
            && self.table.bodies().len() == 1
            && lock(&self.known).iter().all(|chunk| chunk.oddities.skipped == 0 && !chunk.oddities.irregular)
    }
}

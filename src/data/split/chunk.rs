//! Reads one stretch of delimited text into a grid, by the scanner if it is plain and by the `csv` crate if not.

use std::ops::Range;

use crate::data::cells::batch::WINDOW;
use crate::data::find::table_rules::TableRules;
use crate::data::limits::MAX_LINE;
use crate::data::sources::text::Text;
use crate::data::split::damage::Damage;
use crate::data::split::gather::{Findings, Gatherer, Oddities};
use crate::data::split::grid::{Grid, Scratch};
use crate::data::split::lines::{next_line_end, past_line_end};
use crate::data::split::quotes::{Excerpt, StrictRecords};
use crate::data::split::scanner::{self, PADDING, Scanned};
use crate::data::split::separator::Separator;

/// Small enough that a chunk and its cells stay in the processor's cache.
pub const USUAL_CHUNK: u64 = 256 << 10;
/// How far past a range is read at first, to find the end of its last record.
const FIRST_OVERRUN: usize = 1 << 10;
/// How many times further is read if that was not enough.
const OVERRUN_GROWTH: usize = 16;

/// A stretch of whole records.
#[derive(Clone, Debug, Default)]
pub struct Chunk {
    pub bytes: Range<u64>,
    /// Tells whether the file still holds what was first read.
    pub checksum: u32,
    pub rows: usize,
    /// It may have quoted cells.
    pub quoted: bool,
    pub oddities: Oddities,
}

/// What is known of the place where a range starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    AtRecord,
    /// The chunk then starts at the first line in the range, which may prove to lie inside a quoted cell.
    Anywhere,
}

/// Which ways of splitting are used. Both must read any text alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Splitter {
    ScannerWherePlain,
    #[cfg(any(test, fuzzing))]
    CsvCrateOnly,
}

/// Delimited text, and all that is needed to split its rows.
pub struct ChunkReader<'a> {
    pub text: &'a Text,
    pub separator: Separator,
    pub rules: &'a TableRules,
    pub splitter: Splitter,
    /// No row reaches past this offset.
    pub end: u64,
}

/// A chunk that has been cut into cells.
pub struct Cut<'a> {
    pub chunk: Chunk,
    pub grid: Grid<'a>,
    pub findings: Findings,
}

/// Where the parts of a range lie in the buffer that it was read into.
///
/// The buffer starts with a number's window of spare bytes, the last of which is the byte before the range.
struct Buffered {
    /// Where the range starts in the whole text.
    range_start: u64,
    /// The start of the first line in the range.
    start: usize,
    /// The start of the first line after the range, if enough was read to find it.
    stop: Option<usize>,
    /// The end of what was read.
    end: usize,
    /// No rows follow what was read.
    is_last: bool,
}

impl Buffered {
    /// The offset in the whole text of a place in the buffer.
    fn offset(&self, place: usize) -> u64 {
        self.range_start + (place - WINDOW) as u64
    }

    /// The first line start at or after `place`, if what was read shows one.
    fn line_start(&self, raw: &[u8], place: usize) -> Option<usize> {
        let read = &raw[..self.end];
        match next_line_end(read, place - 1) {
            // A line end in the very last byte may be the first half of CRLF.
            Some(line_end) if line_end + 1 < read.len() => Some(past_line_end(read, line_end)),
            _ if self.is_last => Some(self.end),
            _ => None,
        }
    }
}

impl ChunkReader<'_> {
    /// Reads the records that start in `range`.
    pub fn read<'a>(&self, range: Range<u64>, start: Start, scratch: &'a mut Scratch) -> Result<Cut<'a>, Damage> {
        let mut overrun = FIRST_OVERRUN;
        loop {
            let buffered = self.fill(&range, start, overrun, &mut scratch.raw)?;
            if let Some(stop) = buffered.stop {
                if let Some(scanned) = self.scan(buffered.start..stop, scratch) {
                    let chunk = self.checked_chunk(&buffered, stop, &scratch.raw)?;
                    let grid = scanned.grid(&scratch.raw, &scratch.ends, self.rules.stride);
                    let chunk = Chunk { rows: grid.rows(), quoted: scanned.quoted, ..chunk };
                    return Ok(Cut { chunk, grid, findings: Findings::default() });
                }
                if let Some((chunk, findings)) = self.gather(&buffered, stop, scratch)? {
                    let grid = scratch.builder.grid(self.rules.width());
                    return Ok(Cut { chunk: Chunk { rows: grid.rows(), ..chunk }, grid, findings });
                }
            }
            // The last line, or a quoted cell in it, runs on past what was read.
            if overrun > 2 * MAX_LINE || buffered.stop.is_none() && overrun > MAX_LINE {
                return Err(Damage::LongLine { offset: range.end - 1 });
            }
            overrun = (overrun * OVERRUN_GROWTH).min(overrun + MAX_LINE);
        }
    }

    /// Reads a range, and `overrun` bytes more, into `raw`.
    fn fill(&self, range: &Range<u64>, start: Start, overrun: usize, raw: &mut Vec<u8>) -> Result<Buffered, Damage> {
        let read_until = self.end.min(range.end + overrun as u64);
        let end = WINDOW + (read_until - range.start) as usize;
        raw.resize(raw.len().max(end + PADDING), 0);
        // The byte before the range shows whether a line starts with it.
        let before = usize::from(start == Start::Anywhere);
        self.text.fill(&mut raw[WINDOW - before..end], range.start - before as u64).map_err(Damage::Read)?;

        let is_last = read_until == self.end;
        let mut buffered = Buffered { range_start: range.start, start: WINDOW, stop: None, end, is_last };
        if start == Start::Anywhere {
            buffered.start = buffered.line_start(raw, WINDOW).unwrap_or(end);
        }
        let range_end = WINDOW + (range.end - range.start) as usize;
        let has_no_line = buffered.start >= range_end;
        buffered.stop = if has_no_line { Some(buffered.start) } else { buffered.line_start(raw, range_end) };
        Ok(buffered)
    }

    /// Tries the scanner on some whole lines of the buffer.
    fn scan(&self, lines: Range<usize>, scratch: &mut Scratch) -> Option<Scanned> {
        if self.splitter != Splitter::ScannerWherePlain {
            return None;
        }
        // The scanner needs zeros after the lines, and the general way needs what stood there.
        let padded = &mut scratch.raw[..lines.end + PADDING];
        let mut set_aside = [0; PADDING];
        set_aside.swap_with_slice(&mut padded[lines.end..]);
        let scanned = scanner::scan(padded, lines.start, self.separator, self.rules, &mut scratch.ends);
        set_aside.swap_with_slice(&mut padded[lines.end..]);
        scanned
    }

    /// Splits the records that start before `stop` into the scratch's builder. `None` if the last needs more text.
    fn gather(
        &self,
        buffered: &Buffered,
        stop: usize,
        scratch: &mut Scratch,
    ) -> Result<Option<(Chunk, Findings)>, Damage> {
        let raw = &scratch.raw[buffered.start..buffered.end];
        let length = stop - buffered.start;
        let excerpt = Excerpt { text: raw, is_last: buffered.is_last };
        let Ok(records) = StrictRecords::new(excerpt, length, self.separator) else { return Ok(None) };
        let chunk = self.checked_chunk(buffered, buffered.start + records.end, &scratch.raw)?;
        let gatherer = Gatherer { rules: self.rules, separator: self.separator, raw, offset: chunk.bytes.start };
        let findings = gatherer.gather(&records, &mut scratch.builder);
        Ok(Some((Chunk { quoted: raw[..length].contains(&b'"'), oddities: findings.oddities, ..chunk }, findings)))
    }

    /// The place and checksum of the chunk that runs to `end` in the buffer, if it is all text.
    fn checked_chunk(&self, buffered: &Buffered, end: usize, raw: &[u8]) -> Result<Chunk, Damage> {
        let bytes = &raw[buffered.start..end];
        if let Some((place, flaw)) = self.text.first_flaw(bytes) {
            return Err(Damage::NotText { offset: buffered.offset(buffered.start + place), flaw });
        }
        Ok(Chunk {
            bytes: buffered.offset(buffered.start)..buffered.offset(end),
            checksum: crc32fast::hash(bytes),
            ..Chunk::default()
        })
    }
}

//! Reads one stretch of a document's rows into a grid, by the scanner if it is plain and by the `csv` crate if not.

use std::ops::Range;

use csv::ByteRecord;

use super::cell::Sort;
use super::layout::Layout;
use super::plain::WINDOW;
use super::quotes::{Place, Records, past_line_end};
use super::scanner::{self, PADDING};
use super::{Grid, MAX_LINE, ReadError, Source};

/// Buffers that one thread uses again for each chunk.
#[derive(Default)]
pub struct Scratch {
    raw: Vec<u8>,
    marks: Vec<u32>,
    cells: Vec<u8>,
}

/// A stretch of whole records.
#[derive(Clone, Debug, Default)]
pub struct Chunk {
    pub bytes: Range<u64>,
    /// Tells whether the file still holds what was first read.
    pub checksum: u32,
    pub rows: usize,
    /// Lines that are neither rows nor empty.
    pub skipped: usize,
    /// It may have quoted cells.
    pub quoted: bool,
    /// Some quotes were not in strict form, or some row had more or fewer fields than usual.
    pub irregular: bool,
}

/// What is wrong at some offset. It becomes a message only once it is known that the chunk began at a record.
#[derive(Debug)]
pub enum Damage {
    Read(ReadError),
    Flaw(u64, bool),
    LongLine(u64),
    StrayQuote(u64),
    Reordered(u64),
    Fields(u64, usize),
}

impl Damage {
    pub fn explain(self, document: &Source) -> ReadError {
        let (line, width) = (|offset| document.source.line_at(offset), document.layout.width());
        match self {
            _ if document.source.was_touched() => ReadError::Changed,
            Self::Read(error) => error,
            Self::Flaw(offset, binary) => document.source.refuse_flaw(offset, binary),
            Self::LongLine(offset) => ReadError::LongLine(line(offset)),
            Self::Reordered(offset) => ReadError::Reordered(line(offset)),
            Self::StrayQuote(offset) => ReadError::StrayQuote(line(offset)),
            Self::Fields(offset, found) if found > width => ReadError::ExtraFields { line: line(offset), found, width },
            Self::Fields(offset, found) => ReadError::Gap { line: line(offset), found, width },
        }
    }
}

/// The first line start at or after `place`, if the text shows one.
fn line_start(text: &[u8], place: usize) -> Option<usize> {
    let end = place - 1 + memchr::memchr2(b'\n', b'\r', &text[place - 1..])?;
    (end + 1 < text.len()).then(|| past_line_end(text, end))
}

impl Source {
    /// The names and the first few rows, to show how a file would be read.
    pub fn preview(&self) -> Result<Vec<Vec<String>>, ReadError> {
        let (body, columns) = (&self.layout.body, 0..self.layout.width().min(30));
        let names = columns.clone().map(|column| self.layout.name(column).to_owned()).collect();
        let rows = |grid: &Grid| {
            let row = |row: usize| columns.clone().map(|column| grid.text(row, column).into_owned()).collect();
            [names].into_iter().chain((0..grid.rows().min(12)).map(row)).collect()
        };
        let read = self.read_chunk(body.start..body.end.min(body.start + 16_384), true, &mut Scratch::default(), rows);
        read.map(|read| read.1).map_err(|damage| damage.explain(self))
    }

    /// Reads the records that start in `range` and hands them to `work`.
    ///
    /// Unless `at_record`, it starts at the first line in the range, which may prove to lie inside a quoted cell.
    pub(super) fn read_chunk<T>(
        &self,
        range: Range<u64>,
        at_record: bool,
        scratch: &mut Scratch,
        work: impl FnOnce(&Grid) -> T,
    ) -> Result<(Chunk, T), Damage> {
        let Scratch { raw, marks, cells } = scratch;
        // The buffer starts with a number's window of spare bytes, the last of which is the byte before the range.
        let offset = |place: usize| range.start + (place - WINDOW) as u64;
        let (before, wanted) = (usize::from(!at_record), WINDOW + (range.end - range.start) as usize);
        let mut ahead = 1 << 10;
        loop {
            let whole = range.end + ahead as u64 >= self.layout.body.end;
            let length = WINDOW + (self.layout.body.end.min(range.end + ahead as u64) - range.start) as usize;
            raw.resize(raw.len().max(length + PADDING), 0);
            self.source.fill(&mut raw[WINDOW - before..length], range.start - before as u64).map_err(Damage::Read)?;
            let found = |place: usize| line_start(&raw[..length], place).or(whole.then_some(length));
            let start = if at_record { WINDOW } else { found(WINDOW).unwrap_or(length) };
            let stop = if start >= wanted { Some(start) } else { found(wanted) };
            let chunk_to = |end: usize, text: &[u8]| match self.source.flaw(&text[start..end]) {
                Some((place, binary)) => Err(Damage::Flaw(offset(start + place), binary)),
                None => Ok(Chunk {
                    bytes: offset(start)..offset(end),
                    checksum: crc32fast::hash(&text[start..end]),
                    ..Chunk::default()
                }),
            };
            if let Some(stop) = stop {
                let mut hidden = [0; PADDING];
                hidden.swap_with_slice(&mut raw[stop..stop + PADDING]);
                if self.scans
                    && let Some(grid) = scanner::scan(&raw[..stop + PADDING], start, &self.layout, marks)
                {
                    return Ok((Chunk { rows: grid.rows(), quoted: grid.quoted, ..chunk_to(stop, raw)? }, work(&grid)));
                }
                hidden.swap_with_slice(&mut raw[stop..stop + PADDING]);
                if let Ok(records) = Records::new(&raw[start..length], stop - start, whole, self.layout.separator) {
                    let mut chunk = chunk_to(start + records.end, raw)?;
                    let grid = self.layout.gather(&records, &raw[start..], &mut chunk, cells, marks)?;
                    return Ok((
                        Chunk { rows: grid.rows(), quoted: raw[start..stop].contains(&b'"'), ..chunk },
                        work(&grid),
                    ));
                }
            }
            if ahead > 2 * MAX_LINE || stop.is_none() && ahead > MAX_LINE {
                return Err(Damage::LongLine(range.end - 1));
            }
            ahead = (ahead * 16).min(ahead + MAX_LINE);
        }
    }
}

impl Layout {
    /// Lays the rows among some records out as a grid, with short rows filled out.
    fn gather<'a>(
        &self,
        records: &Records,
        raw: &[u8],
        chunk: &mut Chunk,
        cells: &'a mut Vec<u8>,
        marks: &'a mut Vec<u32>,
    ) -> Result<Grid<'a>, Damage> {
        cells.clear();
        cells.resize(WINDOW, 0);
        marks.clear();
        marks.push(WINDOW as u32 - 1);
        records.each(|place, record| {
            let offset = chunk.bytes.start + place.bytes.start as u64;
            if !self.is_row(record.len(), |column| &record[column]) {
                chunk.skipped += 1;
                let reordered = self.is_reordered_header(record.len(), |column| &record[column]);
                return if reordered { Err(Damage::Reordered(offset)) } else { Ok(()) };
            }
            self.check(place, record, &raw[place.bytes.clone()], offset)?;
            chunk.irregular |= place.mended || record.len() != self.stride;
            for column in 0..self.width() {
                cells.extend(record.get(column).unwrap_or_default());
                marks.push(cells.len() as u32);
                cells.push(b'\n');
            }
            Ok(())
        })?;
        Ok(Grid { text: cells, marks, stride: self.width(), crlf: false, quoted: false })
    }

    fn check(&self, place: &Place, record: &ByteRecord, raw: &[u8], offset: u64) -> Result<(), Damage> {
        let extra = record.iter().skip(self.width()).any(|cell| !cell.trim_ascii().is_empty());
        let short = record.len() < self.width();
        if raw.len() > MAX_LINE {
            Err(Damage::LongLine(offset))
        } else if place.stray_quote && (extra || short) || place.spans_lines && self.swallows_rows(raw) {
            Err(Damage::StrayQuote(offset))
        } else if extra || short && record.len() > 1 && self.separator.runs() {
            Err(Damage::Fields(offset, record.len()))
        } else {
            Ok(())
        }
    }

    /// Whether a record of several lines is really several rows, between two stray quotes that happen to pair up.
    fn swallows_rows(&self, raw: &[u8]) -> bool {
        let is_whole_row = |line: &[u8]| {
            let parts = line.split(|&byte| byte == self.separator.byte() || self.separator.runs() && byte == b'\t');
            let cells: Vec<&[u8]> = parts.filter(|cell| !self.separator.runs() || !cell.is_empty()).collect();
            let holds_numbers = |cells: &[&[u8]]| {
                let numeric = cells.iter().zip(&self.schema.columns).filter(|(_, column)| column.is_numeric());
                let sorts: Vec<Sort> =
                    numeric.map(|(cell, _)| Sort::of(String::from_utf8_lossy(cell).trim_matches('"'))).collect();
                sorts.iter().any(|sort| sort.is_value()) && !sorts.contains(&Sort::Word)
            };
            // Separators in the line's other quoted cells make too many parts, so then its end is tried as well.
            let has_other_quotes = line.iter().filter(|&&byte| byte == b'"').count() > 1;
            let Some(spare) = cells.len().checked_sub(self.width()) else { return false };
            (cells.len() <= self.stride || has_other_quotes)
                && (holds_numbers(&cells) || holds_numbers(&cells[spare..]))
        };
        let mut lines = raw.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_empty());
        // The first and the last line are enough, since those between may be short or damaged rows.
        lines.next_back().is_some_and(is_whole_row) && lines.next().is_some_and(is_whole_row)
    }
}

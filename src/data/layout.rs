//! Where a file's table lies and how it is split, worked out from its first and last lines.

use std::ops::Range;

use super::cell::{Sort, is_missing};
use super::header::Head;
use super::names::{self, Heading};
use super::number::{self, Marks};
use super::quotes::{BYTE_ORDER_MARK, past_line_end};
use super::sketch::{Line, kinds, sketch, usual_length};
use super::source::{Source, Watcher};
use super::{
    Container, Decimal, Header, Input, Kind, MAX_COLUMNS, MAX_LINE, Origin, ReadError, ReadOptions, Separator, date,
    fold, notes,
};

/// How much of each end of a file is looked at, unless its lines are very long.
const GLANCE: u64 = 64 << 10;
const GLANCE_LINES: usize = 600;

pub struct Layout {
    pub separator: Separator,
    pub columns: Vec<Heading>,
    /// The usual number of fields, which is more than that of columns where lines end in a separator.
    pub(super) stride: usize,
    /// The offsets of the rows.
    pub body: Range<u64>,
    /// The first and last line of the header, from 1.
    pub header_lines: Option<(usize, usize)>,
    /// Lines before the header, and lines of notes after the data.
    pub lines_above: usize,
    pub lines_below: usize,
    /// What the first rows of the numeric columns show of the decimal mark, column by column.
    pub(super) marks: Vec<Marks>,
    /// The lines above the data, which come again where files were joined.
    preamble: Vec<Vec<String>>,
    /// The bytes that can start the first cell of a line that is not a row.
    odd_starts: [bool; 256],
}

/// A source with its layout, ready to be read.
pub struct Document {
    pub origin: Origin,
    pub options: ReadOptions,
    pub layout: Layout,
    pub(super) source: Source,
    /// Small enough that a chunk and its cells stay in the processor's cache.
    pub(super) chunk_size: u64,
    /// Whether plain chunks go to the scanner. Tests turn it off to compare the two ways.
    pub(super) scans: bool,
}

impl Document {
    /// Opens an input. While a stream is copied, `watch` hears of its length, and once of its first rows.
    pub fn open(
        input: &Input,
        options: &ReadOptions,
        mut watch: impl FnMut(u64, Option<Self>),
    ) -> Result<Self, ReadError> {
        let watch: &mut Watcher = &mut |bytes, first_lines| {
            watch(bytes, first_lines.and_then(|source| Self::new(source, input.origin.clone(), options).ok()));
        };
        Self::new(input.open(options, watch)?, input.origin.clone(), options)
    }

    #[cfg(any(test, fuzzing))]
    pub fn from_bytes(bytes: &[u8], options: &ReadOptions) -> Result<Self, ReadError> {
        Self::new(Source::from_bytes(bytes.to_vec()), Origin::Stdin, options)
    }

    fn new(source: Source, origin: Origin, options: &ReadOptions) -> Result<Self, ReadError> {
        let layout = Layout::detect(&source, options)?;
        Ok(Self { origin, options: options.clone(), layout, source, chunk_size: 256 << 10, scans: true })
    }

    pub fn container(&self) -> &Container {
        &self.source.container
    }

    /// The line, from 1, of each of some rising offsets.
    pub fn lines_at(&self, offsets: &[u64]) -> Vec<usize> {
        let (mut starts, mut line) = (self.source.line_starts().peekable(), 1);
        let line_at = |&offset: &u64| {
            line += std::iter::from_fn(|| starts.next_if(|&start| start <= offset)).count();
            line
        };
        offsets.iter().map(line_at).collect()
    }
}

/// The ends of the lines of some text.
fn line_ends(text: &[u8]) -> impl Iterator<Item = usize> {
    let next = |&start: &usize| Some(past_line_end(text, start + memchr::memchr2(b'\n', b'\r', &text[start..])?));
    std::iter::successors(next(&0), next)
}

/// Some whole lines from `start` on, and where they begin. Of a long run of comments only the end is kept.
fn first_lines(source: &Source, mut start: u64) -> Result<(Vec<u8>, u64), ReadError> {
    let mut size = GLANCE;
    loop {
        let mut text = source.read(start..start + size)?;
        let whole = start + size >= source.len();
        let ends: Vec<usize> = line_ends(&text).filter(|&end| whole || end < text.len()).collect();
        let is_comment = |&&start: &&usize| matches!(text.get(start), Some(b'#' | b'%' | b'/' | b'\n' | b'\r'));
        let comments = [0].iter().chain(&ends).take_while(is_comment).count();
        if let Some(place) = text.iter().position(|&byte| byte == 0) {
            return Err(source.refuse_flaw(start + place as u64, true));
        } else if comments > 100
            && !(whole && ends.len() <= GLANCE_LINES)
            && source.flaw(&text[..ends[comments - 50]]).is_none()
        {
            start += ends[comments - 50] as u64;
        } else if whole || ends.len() >= comments + 12 || text.len() > MAX_LINE {
            let last_line = ends.last().copied().unwrap_or(0);
            if text.len() - last_line > MAX_LINE || ends.first().is_some_and(|&end| end > MAX_LINE) {
                return Err(ReadError::LongLine(
                    source.line_at(start + if ends.len() > 1 { last_line as u64 } else { 0 }),
                ));
            }
            text.truncate(ends.get(GLANCE_LINES).copied().unwrap_or(if whole { text.len() } else { last_line }));
            return source
                .flaw(&text)
                .map_or(Ok((text, start)), |(place, binary)| Err(source.refuse_flaw(start + place as u64, binary)));
        } else {
            size = (size * 4).min(MAX_LINE as u64 + 1);
        }
    }
}

impl Layout {
    fn detect(source: &Source, options: &ReadOptions) -> Result<Self, ReadError> {
        let start = match options.header {
            Some(Header::Line(line @ 2..)) => source
                .line_starts()
                .nth(line - 2)
                .filter(|&start| start < source.len())
                .ok_or(ReadError::NoHeaderLine(line))?,
            _ => 0,
        };
        let (mut text, mut start) = first_lines(source, start)?;
        let mut separator = source.container.sheet.as_ref().map(|_| Separator::COMMA).or(options.separator);
        let first_line = &text[..line_ends(&text).next().unwrap_or(text.len())];
        let declared = first_line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(first_line);
        if let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', byte, ..] =
            *declared.strip_prefix(b"\"").unwrap_or(declared)
        {
            separator = separator.or(Separator::parse(&char::from(byte).to_string()));
            start += text.drain(..first_line.len()).len() as u64;
        }
        if let Some(fields) =
            text.split(|byte| b"\r\n".contains(byte)).map(count_fields).find(|&fields| fields > 2 * MAX_COLUMNS)
        {
            return Err(ReadError::TooManyColumns(fields));
        }
        let (separator, lines) = match separator {
            Some(separator) => (separator, sketch(&text, start, separator)),
            None => Separator::detect(&text, start),
        };
        if lines.is_empty() {
            return Err(ReadError::Empty);
        }
        let length = usual_length(&lines).0;
        let head = Head::new(&lines, length);
        let header = match options.header {
            Some(Header::Line(_)) => 0..head.past_units(1),
            Some(Header::None) => {
                let first = lines.iter().position(|line| line.len() == length && !line.is_comment()).unwrap_or(0);
                first..first
            }
            None => head.find(),
        };
        let mut layout = Self::new(&lines, header.clone(), length, separator, source)?;
        let line_of = |index: usize| source.line_at(lines[index].bytes.start);
        layout.header_lines = (!header.is_empty()).then(|| (line_of(header.start), line_of(header.end - 1)));
        layout.lines_above = line_of(header.start.min(lines.len() - 1)) - 1;
        layout.trim_notes(source, lines.last().map_or(0, |line| line.bytes.end - line.bytes.start))?;
        Ok(layout)
    }

    fn new(
        lines: &[Line],
        header: Range<usize>,
        length: usize,
        separator: Separator,
        source: &Source,
    ) -> Result<Self, ReadError> {
        let rows: Vec<&Line> = lines[header.end..].iter().filter(|line| !line.is_comment()).collect();
        let usual = || rows.iter().filter(|line| line.len() == length);
        let reach = usual().map(|line| line.reach()).max().unwrap_or(0);
        let mut names = lines[header.clone()].to_vec();
        names.iter_mut().for_each(|line| align(line, &rows, reach, separator, source));
        let named = names.iter().map(Line::reach).max().unwrap_or(reach);
        // Columns with a blank name count if the header has a field for them and most rows fill them.
        let filled = |column: &usize| 2 * usual().filter(|line| line.reach() > *column).count() > usual().count();
        let fields = names.iter().map(Line::len).max().unwrap_or(0);
        let width = (named + (named..fields).take_while(filled).count()).max(1);
        if width > MAX_COLUMNS {
            return Err(ReadError::TooManyColumns(width));
        }
        let mut columns = names::headings(&names, width);
        let marks = describe(&mut columns, &rows);
        let start = match header.end {
            end if header.is_empty() => lines.get(end).map_or(source.len(), |line| line.bytes.start),
            end => lines[end - 1].bytes.end,
        };
        let preamble: Vec<_> =
            lines[..header.end].iter().rev().take(16).map(|line| line.cells[..line.reach()].to_vec()).collect();
        let mut odd_starts = [false; 256];
        let first_bytes = preamble.iter().filter_map(|cells| cells[0].bytes().next());
        first_bytes.chain(*b"# \t\x0c\xef").for_each(|byte| odd_starts[usize::from(byte)] = true);
        let (stride, body) = (length.max(width), start..source.len());
        Ok(Self {
            separator,
            columns,
            stride,
            body,
            header_lines: None,
            lines_above: 0,
            lines_below: 0,
            marks,
            preamble,
            odd_starts,
        })
    }

    fn trim_notes(&mut self, source: &Source, line_length: u64) -> Result<(), ReadError> {
        let from = self.body.start.max(self.body.end.saturating_sub((GLANCE / 8).max(4 * line_length)));
        let text = source.read(from..self.body.end)?;
        let skip = if from == self.body.start { 0 } else { line_ends(&text).next().unwrap_or(text.len()) };
        let lines = sketch(&text[skip..], from + skip as u64, self.separator);
        let kinds: Vec<Kind> = self.columns.iter().map(|column| column.kind).collect();
        self.lines_below =
            notes::count(&lines, &kinds, |line| line.len() >= self.width() && line.reach() <= self.width());
        if self.lines_below > 0 {
            self.body.end = lines[lines.len() - self.lines_below].bytes.start;
        }
        Ok(())
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn name(&self, column: usize) -> &str {
        &self.columns[column].name
    }

    pub fn find(&self, name: &str) -> Result<usize, ReadError> {
        names::find(&self.columns, name)
    }

    /// The decimal mark that the first rows show, if they agree.
    pub(super) fn first_decimal(&self) -> Option<Decimal> {
        let mut shown = Marks::default();
        self.marks.iter().filter_map(Marks::majority).for_each(|decimal| shown.certain[decimal as usize] += 1);
        shown.unanimous()
    }

    #[inline(always)]
    pub(super) fn only_rows_start_with(&self, byte: u8) -> bool {
        !self.odd_starts[usize::from(byte)]
    }

    /// Whether a record of `count` cells is data, and not an empty row, a comment or the header again.
    pub(super) fn is_row<'a>(&self, count: usize, cell: impl Fn(usize) -> &'a [u8]) -> bool {
        let cell = |column: usize| cell(column).strip_prefix(BYTE_ORDER_MARK).unwrap_or(cell(column)).trim_ascii();
        let first = cell(0);
        if first.first().is_some_and(|&byte| self.only_rows_start_with(byte)) {
            return true;
        }
        let blank_from = |start: usize| (start..count).all(|column| cell(column).is_empty());
        let repeats = |cells: &Vec<String>| {
            cells.len() <= count
                && cells.iter().enumerate().all(|(column, text)| text.as_bytes() == cell(column))
                && blank_from(cells.len())
        };
        // "#N/A" is a missing value, and "#12" may name a row.
        let is_comment = first.starts_with(b"#")
            && !is_missing(&String::from_utf8_lossy(first))
            && (self.columns[0].is_numeric()
                || first.starts_with(b"# ")
                || count < self.width()
                || first == b"#" && self.separator == Separator::Spaces);
        !(blank_from(0) || is_comment || self.preamble.iter().any(repeats))
    }
}

/// The most fields that any usual separator would cut a line into.
fn count_fields(line: &[u8]) -> usize {
    let count = |byte: u8| if line.len() > MAX_COLUMNS { memchr::memchr_iter(byte, line).count() } else { 0 };
    1 + b",;\t|".map(count).into_iter().max().unwrap_or(0)
}

/// Puts a header's names over the columns that they belong to. `reach` is how many columns the rows fill.
fn align(line: &mut Line, rows: &[&Line], reach: usize, separator: Separator, source: &Source) {
    if separator == Separator::Spaces && line.len() > reach && reach > 0 {
        // Names with spaces in them stand two spaces, or a tab, apart.
        let text = String::from_utf8_lossy(&source.read(line.bytes.clone()).unwrap_or_default()).replace('\t', "  ");
        let spaced: Vec<String> =
            text.split("  ").map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect();
        if line.cells[0] == "#" {
            line.cells.remove(0);
        } else if spaced.len() == reach {
            line.cells = spaced;
        }
    } else if line.len() + 1 == reach && line.reach() == line.len() && names_rows(rows, separator) {
        line.cells.insert(0, String::new());
    }
    if let Some(name) = line.cells[0].strip_prefix("# ") {
        line.cells[0] = name.to_owned();
    }
    line.sorts = line.cells.iter().map(|cell| Sort::of(cell)).collect();
}

/// Whether the first column is R's row names, which have no name in the header.
fn names_rows(rows: &[&Line], separator: Separator) -> bool {
    let names: foldhash::HashSet<&String> = rows.iter().map(|line| &line.cells[0]).collect();
    let numbers =
        || rows.iter().filter(|line| line.sorts[0] == Sort::Number).map(|line| line.cells[0].parse::<u64>().ok());
    let counts = numbers().all(|number| number.is_some());
    // Among commas, "1,5,2" could as well be 1.5 and 2, unless a point shows otherwise or the rows count from 1.
    let split_decimal = separator == Separator::COMMA
        && numbers().zip(1..).any(|(number, place)| number != Some(place))
        && !rows.iter().any(|line| line.cells.iter().any(|cell| cell.contains('.')));
    names.len() == rows.len() && counts && !split_decimal
}

/// Fills in what each column holds from the first rows, and gives what they show of its decimal mark.
fn describe(columns: &mut [Heading], rows: &[&Line]) -> Vec<Marks> {
    const DATE_WORDS: [&str; 12] =
        ["date", "month", "period", "time", "yyyymm", "datum", "일자", "날짜", "년월", "연월", "시점", "기간"];
    let kinds = kinds(rows.iter().copied(), columns.len());
    let describe = |(index, (column, kind)): (usize, (&mut Heading, Kind))| {
        let cells = || {
            rows.iter()
                .filter(|line| line.sorts.get(index).is_some_and(|sort| !matches!(sort, Sort::Blank | Sort::Missing)))
                .map(|line| &line.cells[index])
        };
        let name = fold(&column.name);
        column.compact_dates = kind == Kind::Number
            && DATE_WORDS.iter().any(|word| name.contains(word))
            && cells().all(|cell| date::read(cell, true).is_some());
        column.kind = if column.compact_dates { Kind::Date } else { kind };
        let mut counted = cells().map(|cell| cell.parse::<usize>().ok()).enumerate();
        column.is_counter = matches!(counted.next(), Some((_, Some(first @ 0..=1))) if counted.all(|(row, cell)| cell == Some(first + row)));
        column.example = cells().next().cloned().unwrap_or_default();
        let mut marks = Marks::default();
        for cell in cells().filter(|_| column.kind == Kind::Number) {
            number::read(cell).map(|readings| marks.note(cell, readings));
        }
        marks
    };
    columns.iter_mut().zip(kinds).enumerate().map(describe).collect()
}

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
/// Up to this many columns, a header that comes again in another order is noticed.
const MOST_REORDERED: usize = 16;

pub struct Layout {
    pub separator: Separator,
    pub columns: Vec<Heading>,
    /// The usual number of fields, which is more than that of columns where lines end in a separator.
    pub stride: usize,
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

    /// With chunks of another size, and with or without the scanner. Neither may change what is read.
    #[cfg(any(test, fuzzing))]
    pub fn cut_into(self, chunk_size: u64, scans: bool) -> Self {
        Self { chunk_size, scans, ..self }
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
        let is_comment = |&&start: &&usize| matches!(text.get(start), Some(b'#' | b'%' | b'/' | b'!' | b'\n' | b'\r'));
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
        // Notes may follow, and say nothing of the columns.
        let end = lines
            .iter()
            .rposition(Line::has_value)
            .filter(|&last| last >= header.end)
            .map_or(lines.len(), |last| last + 1);
        let rows: Vec<&Line> = lines[header.end..end].iter().filter(|line| !line.is_comment()).collect();
        let usual = || rows.iter().filter(|line| line.len() == length);
        let reach = usual().map(|line| line.reach()).max().unwrap_or(0);
        let mut names = lines[header.clone()].to_vec();
        names.iter_mut().for_each(|line| align(line, &rows, reach, separator, source));
        let named = names.iter().map(Line::reach).max().unwrap_or(reach);
        // Columns with a blank name count if the header has a field for them and most rows fill them.
        let filled = |column: &usize| 2 * usual().filter(|line| line.reach() > *column).count() > usual().count();
        let fields = names.iter().map(Line::len).max().unwrap_or(0);
        let width = (named + (named..fields).take_while(filled).count()).max(1);
        // In a sheet a cell cannot spill into the next, so whatever stands beside the table is only more columns.
        let width = if source.container.sheet.is_some() { length } else { width };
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
        let header_cells = preamble.first().into_iter().flatten().take(MOST_REORDERED);
        let first_bytes =
            preamble.iter().map(|cells| &cells[0]).chain(header_cells).filter_map(|cell| cell.bytes().next());
        // An empty first cell starts with what follows it.
        first_bytes
            .chain(*b"#%/! \t\x0c\xef\"\r\n")
            .chain([separator.byte()])
            .for_each(|byte| odd_starts[usize::from(byte)] = true);
        // DOS ended a file with a Ctrl-z.
        let end = source.len() - u64::from(source.read(source.len() - 1..source.len())? == [0x1a]);
        let (stride, body) = (length.max(width), start.min(end)..end);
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
        let kinds: Vec<Kind> = self.columns.iter().map(|column| column.kind).collect();
        let fits = |line: &Line| line.len() >= self.width() && line.reach() <= self.width();
        let is_row = |line: &Line| self.is_row(line.len(), |column| line.cells[column].as_bytes());
        let (mut lines, mut notes) = (Vec::new(), None);
        // Further back only if the last lines are all notes.
        for reach in [GLANCE / 8, 4 * GLANCE] {
            let from = self.body.start.max(self.body.end.saturating_sub(reach.max(4 * line_length)));
            let text = source.read(from..self.body.end)?;
            let skip = if from == self.body.start { 0 } else { line_ends(&text).next().unwrap_or(text.len()) };
            lines = sketch(&text[skip..], from + skip as u64, self.separator);
            notes = notes::count(&lines, &kinds, fits, is_row);
            if notes.is_some() {
                break;
            }
        }
        self.lines_below = notes.unwrap_or(0);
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
        let advice = match (self.width(), self.header_lines) {
            (1, _) => " (only one column was found; check --delimiter)",
            (_, None) => " (no header was found; --header names its line)",
            _ => "",
        };
        names::find(&self.columns, name)
            .map_err(|hint| ReadError::NoColumn { name: name.to_owned(), hint: hint + advice })
    }

    /// The decimal mark that the first rows show, if they agree.
    pub(super) fn first_decimal(&self) -> Option<Decimal> {
        Marks::agreed(self.marks.iter())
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
        let is_remark = self.columns[0].is_numeric()
            && [&b"%"[..], b"//", b"!"].iter().any(|mark| first.starts_with(mark))
            && first.get(1).is_none_or(|next| !next.is_ascii_digit());
        let is_comment = first.starts_with(b"#")
            && !is_missing(&String::from_utf8_lossy(first))
            && (self.columns[0].is_numeric()
                || first.starts_with(b"# ")
                || count < self.width()
                || first == b"#" && self.separator == Separator::Spaces);
        !(blank_from(0)
            || is_comment
            || is_remark
            || self.preamble.iter().any(repeats)
            || self.is_reordered_header(count, cell))
    }

    /// Whether a record has the header's names in another order, as where unlike files were joined.
    pub(super) fn is_reordered_header<'a>(&self, count: usize, cell: impl Fn(usize) -> &'a [u8]) -> bool {
        self.preamble
            .first()
            .filter(|names| names.len() == count && count <= MOST_REORDERED && self.header_lines.is_some())
            .is_some_and(|names| {
                let is_at = |name: &String, column: usize| name.as_bytes() == cell(column).trim_ascii();
                names.iter().all(|name| (0..count).any(|column| is_at(name, column)))
                    && (0..count).any(|column| !is_at(&names[column], column))
            })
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
        while let Some(unit) =
            line.cells.iter().skip(1).position(|cell| cell.starts_with(['(', '['])).filter(|_| line.len() > reach)
        {
            let bracketed = line.cells.remove(unit + 1);
            line.cells[unit] += &format!(" {bracketed}");
        }
    } else if line.len() + 1 == reach && line.reach() == line.len() && names_rows(rows, separator) {
        line.cells.insert(0, String::new());
    }
    // A header may be written as a comment, but "# of cars" is a name.
    if let Some(name) =
        line.cells[0].strip_prefix('#').map(str::trim).filter(|name| !name.is_empty() && !name.starts_with("of "))
    {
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
        column.repeats =
            kind == Kind::Text && 10 * cells().collect::<foldhash::HashSet<_>>().len() < 9 * cells().count();
        column.example = cells().next().cloned().unwrap_or_default();
        let mut marks = Marks::default();
        let is_witness = column.kind == Kind::Number && 2 * cells().count() >= rows.len();
        for cell in cells().filter(|_| is_witness) {
            number::read(cell).map(|readings| marks.note(cell, readings));
        }
        marks
    };
    columns.iter_mut().zip(kinds).enumerate().map(describe).collect()
}

//! Where a file's table lies and how it is split, worked out from its first and last lines.

use std::ops::Range;

use super::cell::is_missing;
use super::describe::{align, describe};
use super::glance::{GLANCE, count_fields, first_lines, line_ends};
use super::header::Head;
use super::names;
use super::number::Marks;
use super::quotes::BYTE_ORDER_MARK;
use super::sketch::{Line, sketch, usual_length};
use super::source::Bytes;
use super::{Decimal, Header, Kind, MAX_COLUMNS, ReadError, ReadOptions, Schema, Separator, notes};

/// Up to this many columns, a header that comes again in another order is noticed.
const MOST_REORDERED: usize = 16;

pub struct Layout {
    pub separator: Separator,
    pub schema: Schema,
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
    /// The mark that they show, if they agree.
    pub(super) first_decimal: Option<Decimal>,
    /// The lines above the data, which come again where files were joined.
    preamble: Vec<Vec<String>>,
    /// The bytes that can start the first cell of a line that is not a row.
    odd_starts: [bool; 256],
}

impl Layout {
    pub(super) fn detect(source: &Bytes, options: &ReadOptions) -> Result<Self, ReadError> {
        let start = match options.header {
            Some(Header::Line(line @ 2..)) => source
                .line_starts(source.len())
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
        source: &Bytes,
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
            schema: Schema { columns, is_named: !header.is_empty() },
            stride,
            body,
            header_lines: None,
            lines_above: 0,
            lines_below: 0,
            first_decimal: Marks::agreed(marks.iter()),
            marks,
            preamble,
            odd_starts,
        })
    }

    fn trim_notes(&mut self, source: &Bytes, line_length: u64) -> Result<(), ReadError> {
        let kinds: Vec<Kind> = self.schema.columns.iter().map(|column| column.kind).collect();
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
        self.schema.columns.len()
    }

    pub fn name(&self, column: usize) -> &str {
        &self.schema.columns[column].name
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
        let is_remark = self.schema.columns[0].is_numeric()
            && [&b"%"[..], b"//", b"!"].iter().any(|mark| first.starts_with(mark))
            && first.get(1).is_none_or(|next| !next.is_ascii_digit());
        let is_comment = first.starts_with(b"#")
            && !is_missing(&String::from_utf8_lossy(first))
            && (self.schema.columns[0].is_numeric()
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

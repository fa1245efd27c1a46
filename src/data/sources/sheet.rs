//! The reader of one sheet of a workbook. Its cells are held in memory, and keep their types.

use std::ops::Range;

use crate::data::cells::decimal::DecimalHabit;
use crate::data::cells::parser::{Parser, parse_all};
use crate::data::cells::typed::Typed;
use crate::data::error::ReadError;
use crate::data::find::layout::{Layout, Records};
use crate::data::find::record::{Cell, Record, push_record};
use crate::data::find::sample::{
    COMMENT_STARTS, COMMENTS_KEPT, LEAST_SAMPLE_LINES, LONG_COMMENT_RUN, MOST_SAMPLE_LINES, SAMPLE_BYTES,
};
use crate::data::limits::MAX_COLUMNS;
use crate::data::options::{Header, ReadOptions};
use crate::data::pipeline::in_order;
use crate::data::provenance::{Form, Provenance};
use crate::data::schema::Schema;
use crate::data::sources::reader::{NewBlock, Reader, TakeBlock};
use crate::data::sources::workbook::{self, ChosenSheet, PlacedCell, SheetCells};
use crate::data::split::grid::{Grid, Scratch};
use crate::data::split::separator::Separator;

/// About how many bytes the rows of one block have, as [`Rows::size_of`] counts them.
const BLOCK_BYTES: u64 = 256 << 10;

pub struct Sheet {
    name: String,
    all_names: Vec<String>,
    rows: Rows,
    layout: Layout,
    /// The rows of the table, without the comments and repeated headers among them.
    blocks: Vec<Block>,
    /// The line, from 1, of the first row that has the header's names in another order.
    reordered_header: Option<usize>,
    decimal_habit: DecimalHabit,
}

/// A row of the sheet that holds something.
#[derive(Clone)]
struct Row {
    /// From 0.
    number: u64,
    /// Its place among the cells of the sheet.
    cells: Range<usize>,
}

struct Block {
    rows: Vec<Row>,
    /// The size of these rows and of all before them.
    bytes_so_far: u64,
}

/// The cells of a sheet as rows of one width, from its first column that holds anything to its last.
struct Rows {
    sheet: SheetCells,
    filled: Vec<Row>,
    first_column: u32,
    width: usize,
}

impl Rows {
    fn new(sheet: SheetCells) -> Result<Self, ReadError> {
        let first_column = sheet.cells.iter().map(|cell| cell.column).min().unwrap_or(0);
        let width = sheet.cells.iter().map(|cell| (cell.column - first_column) as usize + 1).max().unwrap_or(0);
        if width > MAX_COLUMNS {
            return Err(ReadError::TooManyColumns(width));
        }
        let mut filled = Vec::new();
        let mut start = 0;
        for cells in sheet.cells.chunk_by(|one, next| one.row == next.row) {
            filled.push(Row { number: u64::from(cells[0].row), cells: start..start + cells.len() });
            start += cells.len();
        }
        Ok(Self { sheet, filled, first_column, width })
    }

    /// The filled rows whose numbers lie in a range.
    fn within(&self, numbers: Range<u64>) -> &[Row] {
        let start = self.filled.partition_point(|row| row.number < numbers.start);
        let end = self.filled.partition_point(|row| row.number < numbers.end);
        &self.filled[start..end.max(start)]
    }

    /// The number after that of the last row.
    fn end(&self) -> u64 {
        self.filled.last().map_or(0, |row| row.number + 1)
    }

    fn filled_cells(&self, row: &Row) -> &[PlacedCell] {
        &self.sheet.cells[row.cells.clone()]
    }

    /// The cell in each column of a row, or `None` where it is empty.
    fn cells(&self, row: &Row) -> Vec<Option<&PlacedCell>> {
        let mut cells = vec![None; self.width];
        for cell in self.filled_cells(row) {
            cells[(cell.column - self.first_column) as usize] = Some(cell);
        }
        cells
    }

    fn text(&self, cell: Option<&PlacedCell>) -> &str {
        cell.map_or("", |cell| self.sheet.text_of(cell))
    }

    /// The bytes that a row would have as a line of text, so that one measure serves for sheets and for text.
    fn size_of(&self, row: &Row) -> u64 {
        (self.width + self.filled_cells(row).iter().map(PlacedCell::text_length).sum::<usize>()) as u64
    }

    /// How many of some rows fit in so many bytes. It is at least a few, however long they are.
    fn count_within<'a>(&self, rows: impl Iterator<Item = &'a Row>, most_bytes: u64) -> usize {
        let mut count = 0;
        let mut bytes = 0;
        for row in rows {
            bytes += self.size_of(row);
            if bytes > most_bytes && count >= LEAST_SAMPLE_LINES {
                break;
            }
            count += 1;
        }
        count
    }

    fn starts_like_comment(&self, row: &Row) -> bool {
        let first = self.filled_cells(row).first().filter(|cell| cell.column == self.first_column);
        self.text(first).bytes().next().is_some_and(|byte| COMMENT_STARTS.contains(&byte))
    }

    /// The rows that the layout is judged from, from a number on.
    fn sample_from(&self, number: u64) -> &[Row] {
        let mut rows = self.within(number..self.end());
        let mut comments = rows.iter().take_while(|row| self.starts_like_comment(row)).count();
        if comments > LONG_COMMENT_RUN && rows.len() > MOST_SAMPLE_LINES {
            rows = &rows[comments - COMMENTS_KEPT..];
            comments = COMMENTS_KEPT;
        }
        let after_comments = self.count_within(rows[comments..].iter().take(MOST_SAMPLE_LINES), SAMPLE_BYTES);
        &rows[..comments + after_comments]
    }

    fn records(&self, rows: &[Row]) -> Vec<Record> {
        let mut records = Vec::new();
        for row in rows {
            let cells = self.cells(row).into_iter();
            let cells = cells.map(|cell| Cell::new(self.text(cell), value_of(cell))).collect();
            push_record(&mut records, row.number..row.number + 1, cells);
        }
        records
    }

    fn grid<'a>(&self, rows: &[Row], scratch: &'a mut Scratch) -> Grid<'a> {
        scratch.builder.start();
        for cell in rows.iter().flat_map(|row| self.cells(row)) {
            scratch.builder.push_typed(self.text(cell), value_of(cell));
        }
        scratch.builder.grid(self.width)
    }

    /// Where some numbers have fractions, a `1,400` that was kept as text is taken for a whole number.
    fn decimal_habit(&self, rows: &[Row]) -> DecimalHabit {
        let mut cells = rows.iter().flat_map(|row| self.filled_cells(row));
        let has_fractions =
            cells.any(|cell| matches!(cell.value, Some(Typed::Number(number)) if number.fract() != 0.0));
        if has_fractions { DecimalHabit::AlwaysPoint } else { DecimalHabit::UsuallyPoint }
    }
}

fn value_of(cell: Option<&PlacedCell>) -> Option<Typed> {
    cell?.value
}

/// A sheet as records, to find the table in. A position is the number of a row.
struct SheetRecords<'a> {
    rows: &'a Rows,
    first: Vec<Record>,
}

impl<'a> SheetRecords<'a> {
    fn new(rows: &'a Rows, header: Option<Header>) -> Result<Self, ReadError> {
        let start = match header {
            Some(Header::Line(line)) if line as u64 > rows.end() => return Err(ReadError::NoHeaderLine(line)),
            Some(Header::Line(line)) => line.saturating_sub(1) as u64,
            _ => 0,
        };
        Ok(Self { rows, first: rows.records(rows.sample_from(start)) })
    }
}

impl Records for SheetRecords<'_> {
    fn first(&self) -> &[Record] {
        &self.first
    }

    fn last(&self, range: Range<u64>, bytes: u64) -> Result<Vec<Record>, ReadError> {
        let rows = self.rows.within(range);
        let count = self.rows.count_within(rows.iter().rev(), bytes);
        Ok(self.rows.records(&rows[rows.len() - count..]))
    }

    fn end(&self) -> u64 {
        self.rows.end()
    }

    fn line_at(&self, position: u64) -> usize {
        position as usize + 1
    }

    fn separator(&self) -> Option<Separator> {
        None
    }

    fn uncut(&self, _: &Record) -> Option<String> {
        None
    }
}

impl Sheet {
    pub fn open(stream: impl std::io::Read, options: &ReadOptions) -> Result<Self, ReadError> {
        let ChosenSheet { name, cells, all_names } = workbook::read_sheet(stream, options.sheet.as_deref())?;
        let rows = Rows::new(cells)?;
        let layout = Layout::find(&SheetRecords::new(&rows, options.header)?, options.header)?;
        let decimal_habit = rows.decimal_habit(rows.sample_from(layout.body.start));
        let mut sheet =
            Self { name, all_names, rows, layout, blocks: Vec::new(), reordered_header: None, decimal_habit };
        sheet.cut_into_blocks();
        Ok(sheet)
    }

    fn cut_into_blocks(&mut self) {
        let Self { rows, layout, .. } = &*self;
        let mut blocks = Vec::new();
        let mut block = Vec::new();
        let mut block_start = 0;
        let mut bytes_so_far = 0;
        for row in rows.within(layout.body.clone()) {
            let cells = rows.cells(row);
            let text = |column: usize| rows.text(cells[column]).as_bytes();
            if layout.rules.is_row(rows.width, text) {
                block.push(row.clone());
                bytes_so_far += rows.size_of(row);
            } else if layout.rules.is_reordered_header(rows.width, text) {
                self.reordered_header = Some(row.number as usize + 1);
                break;
            }
            if bytes_so_far - block_start >= BLOCK_BYTES {
                blocks.push(Block { rows: std::mem::take(&mut block), bytes_so_far });
                block_start = bytes_so_far;
            }
        }
        blocks.push(Block { rows: block, bytes_so_far });
        self.blocks = blocks;
    }

    /// Like damage in text, it stops the reading of the rows and not the opening.
    fn refuse_reordered_header(&self) -> Result<(), ReadError> {
        self.reordered_header.map_or(Ok(()), |line| Err(ReadError::Reordered(line)))
    }
}

impl Reader for Sheet {
    fn schema(&self) -> &Schema {
        &self.layout.schema
    }

    fn read_all(&self, parsers: &[Parser], take: &mut TakeBlock) -> Result<(), ReadError> {
        self.refuse_reordered_header()?;
        let parse = |block: usize, scratch: &mut Scratch| {
            let Block { rows, bytes_so_far } = &self.blocks[block];
            let columns = parse_all(parsers, &self.rows.grid(rows, scratch));
            NewBlock { rows: rows.len(), columns, bytes_read: *bytes_so_far }
        };
        in_order(self.blocks.len(), parse, |_, block, _| take(block))
    }

    fn read_block<'a>(&self, block: usize, scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError> {
        Ok(self.rows.grid(&self.blocks[block].rows, scratch))
    }

    fn first_rows<'a>(&self, scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError> {
        self.refuse_reordered_header()?;
        self.read_block(0, scratch)
    }

    fn size_in_bytes(&self) -> u64 {
        self.blocks.last().map_or(0, |block| block.bytes_so_far)
    }

    fn provenance(&self) -> Provenance {
        let lines = (self.layout.body.end - self.layout.body.start) as usize;
        let rows: usize = self.blocks.iter().map(|block| block.rows.len()).sum();
        Provenance {
            gzip: false,
            encoding: None,
            form: Form::Sheet { name: self.name.clone(), of: self.all_names.len() },
            header_lines: self.layout.header_lines.clone(),
            skipped: self.layout.skipped(lines - rows),
        }
    }

    fn decimal_habit(&self) -> DecimalHabit {
        self.decimal_habit
    }

    fn sheets(&self) -> &[String] {
        &self.all_names
    }
}

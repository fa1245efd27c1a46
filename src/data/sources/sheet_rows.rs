//! The scattered cells of a sheet as rows: records to find the table in, and grids to read it from.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use crate::data::cells::decimal::DecimalHabit;
use crate::data::cells::typed::Typed;
use crate::data::error::ReadError;
use crate::data::find::count;
use crate::data::find::odd_lines::OddLine;
use crate::data::find::parting::{Parting, PlacedLine};
use crate::data::find::record::{Cell, Record, push_record, take_marked_rows_as_data};
use crate::data::find::records::{Reach, Records};
use crate::data::find::sample::{
    COMMENT_STARTS, COMMENTS_KEPT, LEAST_SAMPLE_LINES, LONG_COMMENT_RUN, MOST_SAMPLE_LINES, SAMPLE_BYTES,
};
use crate::data::find::table_rules::TableRules;
use crate::data::limits::MAX_COLUMNS;
use crate::data::options::Header;
use crate::data::sources::workbook_cells::{PlacedCell, SheetCells};
use crate::data::split::grid::{Grid, Scratch};
use crate::data::split::separator::Separator;

/// A row of the sheet that holds something.
#[derive(Clone)]
pub struct Row {
    /// From 0.
    pub number: u64,
    /// Its place among the cells of the sheet.
    cells: Range<usize>,
}

/// More empty columns in a row than this count as one, so that a note far off to the side costs nothing.
const MOST_EMPTY_COLUMNS: u32 = 26;

/// The cells of a sheet as rows of one width, from its first column that holds anything to its last.
pub struct Rows {
    sheet: SheetCells,
    filled: Vec<Row>,

    pub width: usize,
}

impl Rows {
    pub fn new(mut sheet: SheetCells) -> Result<Self, ReadError> {
        let width = close_up_columns(&mut sheet.cells);
        if width > MAX_COLUMNS {
            return Err(ReadError::TooManyColumns(width));
        }
        let mut filled = Vec::new();
        let mut start = 0;
        for cells in sheet.cells.chunk_by(|one, next| one.row == next.row) {
            filled.push(Row { number: u64::from(cells[0].row), cells: start..start + cells.len() });
            start += cells.len();
        }
        Ok(Self { sheet, filled, width })
    }

    /// The filled rows whose numbers lie in a range.
    pub fn within(&self, numbers: Range<u64>) -> &[Row] {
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
    pub fn cells(&self, row: &Row) -> Vec<Option<&PlacedCell>> {
        let mut cells = vec![None; self.width];
        for cell in self.filled_cells(row) {
            cells[cell.column as usize] = Some(cell);
        }
        cells
    }

    pub fn text(&self, cell: Option<&PlacedCell>) -> &str {
        cell.map_or("", |cell| self.sheet.text_of(cell))
    }

    /// The bytes that a row would have as a line of text, so that one measure serves for sheets and for text.
    pub fn size_of(&self, row: &Row) -> u64 {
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

    /// The text in a row's first column.
    fn first_text(&self, row: &Row) -> &str {
        self.text(self.filled_cells(row).first().filter(|cell| cell.column == 0))
    }

    fn starts_like_comment(&self, row: &Row) -> bool {
        self.first_text(row).bytes().next().is_some_and(|byte| COMMENT_STARTS.contains(&byte))
    }

    /// A sheet that was made from a CSV file may have kept its `sep=;` line.
    fn declares_separator(&self, row: &Row) -> bool {
        self.first_text(row).get(.."sep=".len()).is_some_and(|start| start.eq_ignore_ascii_case("sep="))
    }

    /// About so many of the first rows whose numbers lie in a range.
    pub fn sample(&self, numbers: Range<u64>, lines: usize) -> &[Row] {
        let mut rows = self.within(numbers.clone());
        if rows.first().is_some_and(|row| row.number == numbers.start && self.declares_separator(row)) {
            rows = &rows[1..];
        }
        let mut comments = rows.iter().take_while(|row| self.starts_like_comment(row)).count();
        if comments > LONG_COMMENT_RUN && rows.len() > MOST_SAMPLE_LINES {
            rows = &rows[comments - COMMENTS_KEPT..];
            comments = COMMENTS_KEPT;
        }
        let after_comments = self.count_within(rows[comments..].iter().take(lines), SAMPLE_BYTES);
        &rows[..comments + after_comments]
    }

    fn records(&self, rows: &[Row]) -> Vec<Record> {
        let mut records = Vec::new();
        for row in rows {
            let cells = self.cells(row).into_iter();
            let cells = cells.map(|cell| Cell::new(self.text(cell), value_of(cell))).collect();
            push_record(&mut records, row.number..row.number + 1, cells);
        }
        take_marked_rows_as_data(&mut records);
        records
    }

    pub fn grid<'a>(&self, rows: &[Row], scratch: &'a mut Scratch) -> Grid<'a> {
        scratch.builder.start();
        for cell in rows.iter().flat_map(|row| self.cells(row)) {
            scratch.builder.push_typed(self.text(cell), value_of(cell));
        }
        scratch.builder.grid(self.width)
    }

    /// Where some numbers have fractions, a `1,400` that was kept as text is taken for a whole number.
    pub fn decimal_habit(&self, rows: &[Row]) -> DecimalHabit {
        let mut cells = rows.iter().flat_map(|row| self.filled_cells(row));
        let has_fractions =
            cells.any(|cell| matches!(cell.value, Some(Typed::Number(number)) if number.fract() != 0.0));
        if has_fractions { DecimalHabit::AlwaysPoint } else { DecimalHabit::UsuallyPoint }
    }
}

/// Counts the columns from the first that holds anything, without wide empty stretches, and gives their number.
fn close_up_columns(cells: &mut [PlacedCell]) -> usize {
    let mut places = BTreeMap::new();
    places.extend(cells.iter().map(|cell| (cell.column, 0)));
    let mut width = 0;
    let mut previous: Option<u32> = None;
    for (&column, place) in &mut places {
        let empty = previous.map_or(0, |previous| column - previous - 1);
        *place = width + if empty > MOST_EMPTY_COLUMNS { 1 } else { empty };
        width = *place + 1;
        previous = Some(column);
    }
    cells.iter_mut().for_each(|cell| cell.column = places[&cell.column]);
    width as usize
}

fn value_of(cell: Option<&PlacedCell>) -> Option<Typed> {
    cell?.value
}

/// A sheet as records, to find the table in. A position is the number of a row.
pub struct SheetRecords<'a> {
    rows: &'a Rows,
    start: u64,
}

impl<'a> SheetRecords<'a> {
    pub fn new(rows: &'a Rows, header: Option<Header>) -> Result<Self, ReadError> {
        let start = match header {
            Some(Header::Line(line)) if line as u64 > rows.end() => return Err(ReadError::NoHeaderLine(line)),
            Some(Header::Line(line)) => line.saturating_sub(1) as u64,
            _ => 0,
        };
        Ok(Self { rows, start })
    }
}

impl Records for SheetRecords<'_> {
    fn start(&self) -> u64 {
        self.start
    }

    fn first(&self, range: Range<u64>, lines: usize) -> Result<Cow<'_, [Record]>, ReadError> {
        Ok(self.rows.records(self.rows.sample(range, lines)).into())
    }

    /// A sheet is in memory, so all of it is within reach.
    fn end_of_table(&self, rules: &TableRules, body: Range<u64>, _: Reach) -> Result<Option<u64>, ReadError> {
        let mut parting = Parting::new(body.start, |lines| count::goes_on(self, &body, lines));
        let mut reached = body.start;
        for row in self.rows.within(body.clone()) {
            let gap = (reached < row.number).then_some(PlacedLine { span: reached..row.number, class: OddLine::Gap });
            reached = row.number + 1;
            let cells = self.rows.cells(row);
            let class = rules.odd_line(cells.len(), |column| self.rows.text(cells[column]).as_bytes());
            let line = class.map(|class| PlacedLine { span: row.number..reached, class });
            if let Some(end) = parting.follow(gap.into_iter().chain(line), reached) {
                return Ok(Some(end));
            }
        }
        Ok(Some(body.end))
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

    fn lines(&self, range: Range<u64>) -> Vec<String> {
        let rows = self.rows.within(range);
        let count = self.rows.count_within(rows.iter(), SAMPLE_BYTES);
        self.rows.records(&rows[..count]).iter().map(Record::text).collect()
    }
}

//! The reader of one sheet of a workbook. Its cells are held in memory, and keep their types.

use std::io::Read;

use crate::data::catalog::Catalog;
use crate::data::cells::decimal::DecimalHabit;
use crate::data::cells::parser::{Parser, parse_all};
use crate::data::error::ReadError;
use crate::data::find::choice::{ChosenTable, Survey};
use crate::data::find::sample::MOST_SAMPLE_LINES;
use crate::data::options::ReadOptions;
use crate::data::pipeline::in_order;
use crate::data::provenance::{Form, Provenance, SkippedLines};
use crate::data::schema::Schema;
use crate::data::sources::reader::{NewBlock, Reader, TakeBlock};
use crate::data::sources::sheet_rows::{Row, Rows, SheetRecords};
use crate::data::sources::workbook::{self, ChosenSheet};
use crate::data::split::grid::{Grid, Scratch};

/// About how many bytes the rows of one block have, as [`Rows::size_of`] counts them.
const BLOCK_BYTES: u64 = 256 << 10;

/// A sheet whose table has been found.
pub struct Sheet {
    name: String,
    all_names: Vec<String>,
    rows: Rows,
    table: ChosenTable,
    survey: Survey,
    /// The rows of the table, without the comments and repeated headers among them.
    blocks: Vec<Block>,
    /// The line, from 1, of the first row that has the header's names in another order.
    reordered_header: Option<usize>,
    decimal_habit: DecimalHabit,
}

/// Some rows of the table, which are read together.
struct Block {
    rows: Vec<Row>,
    /// The size of these rows and of all before them.
    bytes_so_far: u64,
}

impl Sheet {
    pub fn open(stream: impl Read, options: &ReadOptions) -> Result<Self, ReadError> {
        let ChosenSheet { name, cells, all_names } = workbook::read_sheet(stream, options.sheet.as_deref())?;
        let rows = Rows::new(cells)?;
        let records = SheetRecords::new(&rows, options.header)?;
        let table = ChosenTable::find(&records, options)?;
        let survey = table.survey(&records, table.layout.body.end)?;
        let decimal_habit = rows.decimal_habit(rows.sample(table.layout.body.clone(), MOST_SAMPLE_LINES));
        let mut sheet =
            Self { name, all_names, rows, table, survey, blocks: Vec::new(), reordered_header: None, decimal_habit };
        sheet.cut_into_blocks();
        Ok(sheet)
    }

    fn cut_into_blocks(&mut self) {
        let Self { rows, table, .. } = &*self;
        let rules = &table.layout.rules.rows;
        let mut blocks = Vec::new();
        let mut block = Vec::new();
        let mut block_start = 0;
        let mut bytes_so_far = 0;
        for row in table.bodies().iter().flat_map(|body| rows.within(body.clone())) {
            let cells = rows.cells(row);
            let text = |column: usize| rows.text(cells[column]).as_bytes();
            if rules.is_row(rows.width, text) {
                block.push(row.clone());
                bytes_so_far += rows.size_of(row);
            } else if rules.is_reordered_header(rows.width, text) {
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
        &self.table.layout.schema
    }

    fn read_all(&self, parsers: &[Parser], take: &mut TakeBlock) -> Result<(), ReadError> {
        self.refuse_reordered_header()?;
        let parse = |block: usize, scratch: &mut Scratch| {
            let Block { rows, bytes_so_far } = &self.blocks[block];
            let columns = parse_all(parsers, &self.rows.grid(rows, scratch));
            NewBlock { rows: rows.len(), columns, codes: None, bytes_read: *bytes_so_far }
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
        let layout = &self.table.layout;
        let lines: usize = self.table.bodies().iter().map(|body| (body.end - body.start) as usize).sum();
        let rows: usize = self.blocks.iter().map(|block| block.rows.len()).sum();
        Provenance {
            packing: None,
            encoding: None,
            form: Form::Sheet { name: self.name.clone(), of: self.all_names.len() },
            has_row_names: false,
            header_lines: layout.header_lines.clone(),
            skipped: SkippedLines { above: layout.lines_above, among: lines - rows, below: self.survey.lines_below },
        }
    }

    fn decimal_habit(&self) -> DecimalHabit {
        self.decimal_habit
    }

    fn catalog(&self) -> Option<&Catalog> {
        Some(&self.survey.catalog)
    }

    fn sheets(&self) -> &[String] {
        &self.all_names
    }
}

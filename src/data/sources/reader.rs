//! What a table needs of a format: a schema, and its rows in blocks.

use std::borrow::Cow;

use crate::data::catalog::Catalog;
use crate::data::cells::decimal::DecimalHabit;
use crate::data::cells::parser::{ParsedCells, Parser, parse_all};
use crate::data::error::ReadError;
use crate::data::pipeline::in_order;
use crate::data::provenance::Provenance;
use crate::data::schema::Schema;
use crate::data::split::coder::{BlockCodes, Coder};
use crate::data::split::grid::{Grid, Scratch};

/// How far a read has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub bytes: u64,
    /// Unknown while a pipe or a packed file is copied.
    pub total: Option<u64>,
    pub rows: usize,
}

/// A block of rows as the first reading finds it.
pub struct NewBlock {
    /// It may be 0, where a stretch of the source holds only comments.
    pub rows: usize,
    /// One for each parser.
    pub columns: Vec<ParsedCells>,
    /// Of the column of groups, if that was asked for and the reader codes it on the way.
    pub codes: Option<BlockCodes>,
    /// How much of [`Reader::size_in_bytes`] has been read with it.
    pub bytes_read: u64,
}

/// A column of groups, and what codes its cells.
#[derive(Clone, Copy)]
pub struct Grouping<'a> {
    pub column: usize,
    pub coder: &'a Coder,
}

/// Takes the blocks of a first reading, in order. Its failure ends the reading.
pub type TakeBlock<'a> = dyn FnMut(NewBlock) -> Result<(), ReadError> + Send + 'a;

/// Takes some parsed columns of each block of a later reading, in order.
pub type TakeColumns<'a> = dyn FnMut(Vec<ParsedCells>) + Send + 'a;

/// One column of a block.
#[derive(Clone, Copy)]
pub struct ColumnCells<'a> {
    pub grid: Grid<'a>,
    /// Its place in the grid, which need not have the table's other columns.
    pub column: usize,
}

impl<'a> ColumnCells<'a> {
    pub fn rows(&self) -> usize {
        self.grid.rows()
    }

    pub fn text(&self, row: usize) -> Cow<'a, str> {
        self.grid.text(row, self.column)
    }

    #[inline(always)]
    pub fn bytes(&self, row: usize) -> &'a [u8] {
        self.grid.bytes(row, self.column)
    }

    pub fn parse(&self, parser: &Parser) -> ParsedCells {
        Parser { column: self.column, ..*parser }.parse(&self.grid)
    }
}

/// One format's way to its rows. How they are cut into blocks, and where each lies, is the reader's own affair.
pub trait Reader: Send + Sync {
    fn schema(&self) -> &Schema;

    /// Goes through all the rows once, and hands in each block with some of its columns parsed.
    fn read_all(&self, parsers: &[Parser], take: &mut TakeBlock) -> Result<(), ReadError>;

    /// The same, with the codes of a column of groups in every block, or in none where a second reading costs little more.
    fn read_all_grouped(&self, parsers: &[Parser], _: Option<Grouping>, take: &mut TakeBlock) -> Result<(), ReadError> {
        self.read_all(parsers, take)
    }

    /// The rows of a block that has been handed in, counted from 0. They are the same as then, or this fails.
    fn read_block<'a>(&self, block: usize, scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError>;

    /// The same for one column, which a format may have a quicker way to.
    fn read_column<'a>(
        &self,
        block: usize,
        column: usize,
        scratch: &'a mut Scratch,
    ) -> Result<ColumnCells<'a>, ReadError> {
        Ok(ColumnCells { grid: self.read_block(block, scratch)?, column })
    }

    /// Parses some columns of the blocks that have been handed in with rows. They rise, and start at the first unless
    /// the reader [can read on](Reader::can_read_on).
    fn read_again(&self, blocks: &[usize], parsers: &[Parser], take: &mut TakeColumns) -> Result<(), ReadError> {
        let parse = |place: usize, scratch: &mut Scratch| {
            self.read_block(blocks[place], scratch).map(|grid| parse_all(parsers, &grid))
        };
        in_order(blocks.len(), parse, |_, columns, _| columns.map(&mut *take))
    }

    /// A few rows from the start, which can be had before the first reading.
    fn first_rows<'a>(&self, scratch: &'a mut Scratch) -> Result<Grid<'a>, ReadError>;

    /// A reader of the same rows, if some have columns that this one's schema lacks. Unless the rows have been read,
    /// finding out may take a reading.
    fn with_late_columns(&self) -> Result<Option<Box<dyn Reader>>, ReadError> {
        Ok(None)
    }

    /// Whether [`Reader::read_on`] could find more rows of this table, once the first reading is over.
    fn can_read_on(&self) -> bool {
        false
    }

    /// Takes in the whole rows that have been added, and gives how many each block has, from one on. It fails with
    /// [`ReadError::Changed`] if the last block is not as it was.
    fn read_on(&self, _first_block: usize) -> Result<Vec<usize>, ReadError> {
        Ok(Vec::new())
    }

    /// The size of the rows once they are unpacked, which says about how long a reading takes.
    fn size_in_bytes(&self) -> u64;

    /// How the rows so far were read.
    fn provenance(&self) -> Provenance;

    /// What `1,400` and `1.400` usually mean in this source's text cells.
    fn decimal_habit(&self) -> DecimalHabit {
        DecimalHabit::UsuallyPoint
    }

    /// `false` saves a search of all the cells for a decimal comma.
    fn may_have_commas_in_cells(&self) -> bool {
        true
    }

    /// The tables that stand beside this one. They may be unknown until the first reading is over.
    fn catalog(&self) -> Option<&Catalog> {
        None
    }

    /// The names of a workbook's sheets.
    fn sheets(&self) -> &[String] {
        &[]
    }

    /// Whether any CSV reader would split it alike: a line of names, and then nothing but whole rows.
    fn is_plain_csv(&self) -> bool {
        false
    }
}

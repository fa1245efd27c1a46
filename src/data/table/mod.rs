//! A source whose rows have been counted. Columns are parsed when asked for, and text is read again when needed.
//!
//! This file has the table and the ways to its blocks. `load` makes one, `columns` gives its numbers, and `queries`
//! and `sorting` answer questions about its text.

pub mod categories;
mod coded;
pub mod column;
mod column_builder;
mod columns;
mod copying;
mod derived;
mod growth;
mod index;
pub mod load;
pub mod measure;
pub mod memo;
mod one_unit;
mod queries;
mod sorting;

use std::path::Path;
use std::sync::Arc;

use crate::data::error::ReadError;
use crate::data::pipeline::in_order;
use crate::data::provenance::Provenance;
use crate::data::schema::Schema;
use crate::data::sources::Source;
use crate::data::sources::input::Origin;
use crate::data::sources::reader::ColumnCells;
use crate::data::split::grid::{Grid, Scratch};
use crate::data::table::growth::Beginnings;
use crate::data::table::index::Index;
use crate::data::table::memo::Memo;

/// Whether a table has all the rows of its source.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Loading,
    Complete,
}

/// A schema and typed columns, from any source. Rows and columns count from 0.
pub struct Table {
    source: Arc<Source>,
    index: Index,
    stage: Stage,
    /// Rows that sum up the others, in order.
    pub totals: Vec<usize>,
    memo: Memo,
    /// Where the source is live.
    beginnings: Option<Arc<Beginnings>>,
}

impl Table {
    /// False while the source is still being read, when this holds only its first rows.
    pub fn is_complete(&self) -> bool {
        self.stage == Stage::Complete
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn schema(&self) -> &Schema {
        self.source.schema()
    }

    pub fn origin(&self) -> &Origin {
        self.source.origin()
    }

    pub fn provenance(&self) -> Provenance {
        self.source.provenance()
    }

    pub fn rows(&self) -> usize {
        self.index.rows()
    }

    pub fn is_total(&self, row: usize) -> bool {
        self.totals.binary_search(&row).is_ok()
    }

    pub fn name(&self, column: usize) -> &str {
        self.schema().name(column)
    }

    /// The path of a file that any CSV reader would split alike: a line of names, and then nothing but whole rows.
    pub fn plain_csv_path(&self) -> Option<&Path> {
        match self.origin() {
            Origin::Path(path) if self.source.is_plain_csv() => Some(path),
            _ => None,
        }
    }

    /// Works on every block, given with its first row, on all threads, and hands the results in in order.
    pub fn scan<T: Send, E: From<ReadError> + Send>(
        &self,
        work: impl Fn(usize, &Grid) -> T + Sync,
        hand_in: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.scan_from(0, work, hand_in)
    }

    /// The same from a row that starts a block.
    fn scan_from<T: Send, E: From<ReadError> + Send>(
        &self,
        first_row: usize,
        work: impl Fn(usize, &Grid) -> T + Sync,
        mut hand_in: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let blocks = self.index.blocks_from(first_row);
        let work_on = |place: usize, scratch: &mut Scratch| -> Result<T, ReadError> {
            let block = blocks[place];
            let grid = self.source.reader().read_block(block.number, scratch)?;
            Ok(work(block.first_row, &grid))
        };
        in_order(blocks.len(), work_on, |_, result, _| hand_in(result?))
    }

    /// A [`Table::scan_from`] of one column, for which a source need not decode the others.
    fn scan_column<T: Send>(
        &self,
        column: usize,
        first_row: usize,
        work: impl Fn(usize, ColumnCells) -> T + Sync,
        mut hand_in: impl FnMut(T) -> Result<(), ReadError> + Send,
    ) -> Result<(), ReadError> {
        let blocks = self.index.blocks_from(first_row);
        let work_on = |place: usize, scratch: &mut Scratch| {
            let block = blocks[place];
            self.source.reader().read_column(block.number, column, scratch).map(|cells| work(block.first_row, cells))
        };
        in_order(blocks.len(), work_on, |_, result, _| hand_in(result?))
    }

    /// A [`Table::scan`] in which only the reading can fail.
    fn each_block<T: Send>(
        &self,
        work: impl Fn(usize, &Grid) -> T + Sync,
        mut hand_in: impl FnMut(T) + Send,
    ) -> Result<(), ReadError> {
        self.scan(work, |result| {
            hand_in(result);
            Ok(())
        })
    }

    /// The text of each cell of some rows, in the order asked for. A row past the end has no cells.
    pub fn records(&self, rows: &[usize]) -> Result<Vec<Vec<String>>, ReadError> {
        self.cells(rows, &(0..self.schema().width()).collect::<Vec<_>>())
    }

    /// The same for some of the columns.
    pub fn cells(&self, rows: &[usize], columns: &[usize]) -> Result<Vec<Vec<String>>, ReadError> {
        // They are taken in the table's order, so that each block is read only once.
        let mut places: Vec<usize> =
            (0..rows.len()).filter(|&place| rows[place] < self.rows() && !columns.is_empty()).collect();
        places.sort_by_key(|&place| rows[place]);
        let block_at = |place: usize| self.index.block_of(rows[place]);

        let mut records = vec![Vec::new(); rows.len()];
        let mut scratch = Scratch::default();
        for places in places.chunk_by(|&one, &next| block_at(one) == block_at(next)) {
            let block = block_at(places[0]);
            let grid = self.source.reader().read_block(block.number, &mut scratch)?;
            for &place in places {
                let row = rows[place] - block.first_row;
                records[place] = columns.iter().map(|&column| grid.text(row, column).into_owned()).collect();
            }
        }
        Ok(records)
    }
}

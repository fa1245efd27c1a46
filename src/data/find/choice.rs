//! Chooses among the tables of a file, and lists the others.

use std::ops::Range;

use crate::data::catalog::{Catalog, ListedTable, Place};
use crate::data::error::ReadError;
use crate::data::find::blocks::{Block, Blocks};
use crate::data::find::layout::Layout;
use crate::data::find::records::Records;
use crate::data::limits::MAX_TABLES;
use crate::data::options::{ReadOptions, TableChoice};

/// Where the first table will do, no more than so many blocks after it are looked at.
const MOST_LISTED: usize = 999;

/// The table that is to be read.
pub struct ChosenTable {
    pub layout: Layout,
    pub extent: Extent,
}

/// How much is known of where a table's rows are.
pub enum Extent {
    /// The first table. It ends with its layout's body, unless another proves to start before that.
    Open,
    /// The first table, which is known to end with its layout's body.
    Short,
    /// The whole file has been looked through. The rows are those of one table, or of several with one header.
    Surveyed { bodies: Vec<Range<u64>>, survey: Survey },
}

/// What a file holds besides the rows that are read.
#[derive(Clone, Default)]
pub struct Survey {
    pub catalog: Catalog,
    /// Lines of notes after the last table, if that is read.
    pub lines_below: usize,
}

impl ChosenTable {
    /// The first table is taken at once if it will do, so that a plain file is not read twice.
    pub fn find(source: &impl Records, options: &ReadOptions) -> Result<Self, ReadError> {
        let mut blocks = Blocks::from_start(source, options.header);
        let mut passed = Vec::new();
        let mut next = Some(blocks.peek()?.ok_or(ReadError::Empty)?);
        while let Some(block) = next {
            if block.is_table() {
                let is_wanted = match options.table {
                    None => block.layout.schema.suits(&options.asked),
                    Some(choice) => choice == TableChoice::Number(1),
                };
                if is_wanted {
                    let extent = if block.end.is_some() { Extent::Short } else { Extent::Open };
                    return Ok(Self { layout: block.layout, extent });
                }
                passed.push(blocks.finish(block)?);
                break;
            }
            passed.push(blocks.finish(block)?);
            next = blocks.peek()?;
        }
        passed.extend(blocks.at_most(MAX_TABLES)?);
        if blocks.peek()?.is_some() {
            return Err(ReadError::TooManyTables);
        }
        Self::among(passed, source, options)
    }

    fn among(mut blocks: Vec<Block>, source: &impl Records, options: &ReadOptions) -> Result<Self, ReadError> {
        let mut tables: Vec<usize> = (0..blocks.len()).filter(|&index| blocks[index].is_table()).collect();
        if tables.is_empty() {
            tables.extend((0..blocks.len()).rev().max_by_key(|&index| blocks[index].layout.sampled_rows));
        }
        let schemas = tables.iter().map(|&index| &blocks[index].layout.schema);
        let chosen = tables[options.choose_table(schemas)?];
        let names = blocks[chosen].layout.schema.names();
        let joins = options.table == Some(TableChoice::All);
        let is_read = |index: usize| index == chosen || joins && blocks[index].layout.schema.names() == names;
        let read = (0..blocks.len()).filter(|&index| is_read(index));
        let bodies: Vec<Range<u64>> = read.map(|index| blocks[index].layout.body.clone()).collect();
        let catalog = Catalog {
            tables: tables.iter().map(|&index| listed(&blocks[index], source)).collect(),
            read: (0..tables.len()).filter(|&place| is_read(tables[place])).collect(),
            is_partial: false,
        };
        let end = bodies.last().map_or(0, |body| body.end);
        let is_last = catalog.read.last() == Some(&(tables.len() - 1));
        let lines_below = if is_last { source.lines(end..source.end()).len() } else { 0 };
        let layout = blocks.swap_remove(chosen).layout;
        Ok(Self { layout, extent: Extent::Surveyed { bodies, survey: Survey { catalog, lines_below } } })
    }

    pub fn bodies(&self) -> &[Range<u64>] {
        match &self.extent {
            Extent::Surveyed { bodies, .. } => bodies,
            Extent::Open | Extent::Short => std::slice::from_ref(&self.layout.body),
        }
    }

    /// Looks through whatever follows the rows, which have proved to stop at `end`.
    pub fn survey(&self, source: &impl Records, end: u64) -> Result<Survey, ReadError> {
        if let Extent::Surveyed { survey, .. } = &self.extent {
            return Ok(survey.clone());
        }
        let mut blocks = Blocks::after(source, &self.layout, end);
        let mut others = blocks.at_most(MOST_LISTED)?;
        others.retain(|block| block.is_table());
        if others.is_empty() {
            return Ok(Survey { lines_below: source.lines(end..source.end()).len(), ..Survey::default() });
        }
        let first = ListedTable::new(Place::Lines(self.layout.lines(source, end)), &self.layout.schema);
        let tables = [first].into_iter().chain(others.iter().map(|block| listed(block, source))).collect();
        Ok(Survey { catalog: Catalog { tables, read: vec![0], is_partial: blocks.peek()?.is_some() }, lines_below: 0 })
    }
}

fn listed(Block { layout, .. }: &Block, source: &impl Records) -> ListedTable {
    ListedTable::new(Place::Lines(layout.lines(source, layout.body.end)), &layout.schema)
}

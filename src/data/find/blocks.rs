//! A file as a list of blocks: lines of one shape, each with whatever titles and settings stand above it.

use crate::data::error::ReadError;
use crate::data::find::layout::{Layout, Surroundings};
use crate::data::find::record::Record;
use crate::data::find::records::{Reach, Records};
use crate::data::find::run::runs;
use crate::data::find::sample::MOST_SAMPLE_LINES;
use crate::data::options::Header;
use crate::data::schema::Kind;

/// So many lines are tried first, so that a file of many short tables is not read many times over.
const FEW_LINES: usize = 40;
/// Rows that are led by words, with no header, are settings unless there are more than this.
const MOST_SETTINGS: usize = 100;
const LEAST_NAMED_ROWS: usize = 2;
const LEAST_UNNAMED_ROWS: usize = 3;

/// Lines of one shape.
pub struct Block {
    pub layout: Layout,
    /// Where the next block starts. `None` until all its rows have been looked at.
    pub end: Option<u64>,
    /// The user has said where its header is, or it has the names of an earlier table.
    is_vouched_for: bool,
}

impl Block {
    /// Whether a line could be fitted to it. Other blocks are settings, a site's figures or notes.
    pub fn is_table(&self) -> bool {
        let Layout { schema, sampled_rows, .. } = &self.layout;
        // In a long table a column may be empty at first.
        let may_be_numeric = |kind: Kind| kind.is_numeric() || kind == Kind::Unknown && self.end.is_none();
        let has_pair = schema.columns.iter().filter(|column| may_be_numeric(column.kind)).count() >= 2;
        let least_rows = if schema.is_named {
            LEAST_NAMED_ROWS
        } else if schema.columns[0].kind == Kind::Text {
            MOST_SETTINGS
        } else {
            LEAST_UNNAMED_ROWS
        };
        self.is_vouched_for || has_pair && (*sampled_rows >= least_rows || self.end.is_none())
    }
}

/// Goes through the blocks of a source in order.
pub struct Blocks<'a, S> {
    source: &'a S,
    position: u64,
    surroundings: Surroundings,
}

impl<'a, S: Records> Blocks<'a, S> {
    pub fn from_start(source: &'a S, given: Option<Header>) -> Self {
        Self { source, position: source.start(), surroundings: Surroundings::as_given(given) }
    }

    /// Those after a table that ends at a position.
    pub fn after(source: &'a S, table: &Layout, position: u64) -> Self {
        let mut surroundings = Surroundings::default();
        surroundings.pass(table, position);
        Self { source, position, surroundings }
    }

    /// The next block. If it is long, its end is still unknown, and it must be finished before the one after is asked for.
    pub fn peek(&self) -> Result<Option<Block>, ReadError> {
        let rest = self.position..self.source.end();
        let mut records = self.source.first(rest.clone(), FEW_LINES)?;
        if runs(&records).next().is_none() {
            records = self.source.first(rest.clone(), MOST_SAMPLE_LINES)?;
        }
        if records.is_empty() {
            return Ok(None);
        }
        // The first rows show where the block ends, and only then can all its rows show what the columns hold.
        let draft = Layout::new(self.source, as_far_as_first_rows(&records), rest.end, &self.surroundings)?;
        let end = self.source.end_of_table(&draft.rules, draft.body, Reach::FirstRows)?;
        let limit = end.unwrap_or(rest.end);
        let records = self.source.first(rest.start..limit, MOST_SAMPLE_LINES)?;
        let mut layout = Layout::new(self.source, &records, limit, &self.surroundings)?;
        layout.leave_out_notes(self.source)?;
        let is_vouched_for =
            self.surroundings.given.is_some() || layout.sampled_rows > 0 && self.surroundings.has_same_names(&layout);
        Ok(Some(Block { layout, end, is_vouched_for }))
    }

    /// Finds the end of the block that was peeked at, and moves on to the next.
    pub fn finish(&mut self, mut block: Block) -> Result<Block, ReadError> {
        let end = match block.end {
            Some(end) => end,
            None => self
                .source
                .end_of_table(&block.layout.rules, block.layout.body.clone(), Reach::AllRows)?
                .unwrap_or(block.layout.body.end),
        };
        block.layout.body.end = block.layout.body.end.min(end);
        block.end = Some(end);
        // Notes after the last row may be a small table of their own.
        self.position = if block.layout.body.end > self.position { block.layout.body.end } else { self.source.end() };
        if block.is_table() {
            self.surroundings.pass(&block.layout, self.position);
        }
        self.surroundings.given = None;
        Ok(block)
    }

    /// The blocks that are left, up to some number.
    pub fn at_most(&mut self, most: usize) -> Result<Vec<Block>, ReadError> {
        let mut blocks = Vec::new();
        while blocks.len() < most
            && let Some(block) = self.peek()?
        {
            blocks.push(self.finish(block)?);
        }
        Ok(blocks)
    }
}

fn as_far_as_first_rows(records: &[Record]) -> &[Record] {
    runs(records).next().map_or(records, |run| &records[..run.end.min(run.start + FEW_LINES)])
}

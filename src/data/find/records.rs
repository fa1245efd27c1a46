//! What the search for a table needs of delimited text or of a sheet.

use std::borrow::Cow;
use std::ops::Range;

use crate::data::error::ReadError;
use crate::data::find::record::Record;
use crate::data::find::table_rules::TableRules;
use crate::data::split::separator::Separator;

/// How far the end of a table is looked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// As far as its columns are judged from.
    FirstRows,
    AllRows,
}

/// Whatever has records, of which only some are a table.
///
/// A position is in its own measure, as [`Record::span`] is.
pub trait Records {
    /// The position of the first line, or of the header's if the user has given it.
    fn start(&self) -> u64;

    /// The first records of a range: about so many, after any long run of comments.
    fn first(&self, range: Range<u64>, lines: usize) -> Result<Cow<'_, [Record]>, ReadError>;

    /// Where another table starts among the rows of one, or else where its body ends. `None` if that is out of reach.
    fn end_of_table(&self, rules: &TableRules, body: Range<u64>, reach: Reach) -> Result<Option<u64>, ReadError>;

    /// The last records of a range, as far back as about so many bytes of text go.
    fn last(&self, range: Range<u64>, bytes: u64) -> Result<Vec<Record>, ReadError>;

    /// The position after the last record.
    fn end(&self) -> u64;

    /// The line, from 1, that holds a position.
    fn line_at(&self, position: u64) -> usize;

    /// What parts the cells. A sheet has nothing between them, so its cells are never cut in the wrong places.
    fn separator(&self) -> Option<Separator>;

    /// The first lines of a range as they are written, without the empty ones.
    fn lines(&self, range: Range<u64>) -> Vec<String>;
}

//! What the search for a table needs of delimited text or of a sheet.

use std::ops::Range;

use crate::data::error::ReadError;
use crate::data::find::record::Record;
use crate::data::split::separator::Separator;

/// Whatever has records, of which only some are a table.
///
/// A position is in its own measure, as [`Record::span`] is.
pub trait Records {
    /// The records at the start, or from the header's line on if the user has given it.
    fn first(&self) -> &[Record];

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

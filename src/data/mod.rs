//! Bytes to a table: the source, its layout, its cells and its columns.

mod cell;
mod chunk;
mod column;
pub mod date;
mod date_order;
mod describe;
mod document;
mod error;
mod glance;
mod grid;
mod header;
mod layout;
mod names;
mod notes;
pub mod number;
pub mod pipeline;
pub mod plain;
mod provenance;
mod quotes;
pub mod samples;
mod scanner;
mod schema;
mod separator;
mod sketch;
mod source;
mod table;
mod text;
mod totals;
mod workbook;

#[cfg(test)]
mod tests;

pub use cell::{Kind, Unit, fold, is_missing};
pub use column::{CellFormat, CellState, Column};
pub use date::DateOrder;
pub use document::Source;
pub use error::{ReadError, Setting};
pub use grid::Grid;
use layout::Layout;
pub use names::Heading;
pub use number::Decimal;
pub use provenance::{Form, Provenance};
pub use schema::Schema;
pub use separator::Separator;
use source::Container;
pub use source::{Input, Origin, Progress};
pub use table::{Loading, Table};
pub use text::{Accepts, Categories, MAX_GROUPS, NO_GROUP};

pub const MAX_COLUMNS: usize = 100_000;
/// Of one line, or of one row whose quoted cells hold line breaks.
pub const MAX_LINE: usize = 16 << 20;
/// Of piped, packed or recoded input, which is kept in a temporary file.
pub const MAX_UNPACKED: u64 = 64 << 30;
/// Rows are numbered in 32 bits wherever many numbers are kept.
pub const MAX_ROWS: usize = u32::MAX as usize;

/// Where the column names are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// Counted from 1, as an editor does.
    Line(usize),
    None,
}

/// What the user has said about a file. The rest is worked out from the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadOptions {
    pub separator: Option<Separator>,
    pub decimal: Option<Decimal>,
    pub header: Option<Header>,
    pub encoding: Option<&'static encoding_rs::Encoding>,
    pub sheet: Option<String>,
    pub date_order: Option<DateOrder>,
}

//! From bytes to a [`Table`]: a schema and typed columns, read from a [`Source`].
//!
//! Each folder is one stage:
//!
//! - [`sources`] opens an input, and gives its rows in blocks whatever its format. A new format goes there.
//! - [`find`] tells the table from the titles, notes and totals around it, in text and in sheets alike.
//! - [`split`] cuts delimited text into a [`Grid`] of cells.
//! - [`cells`] reads cells as numbers, dates or missing values.
//! - [`expression`] reads formulas, which make columns of the user's own, and conditions on rows.
//! - [`table`] builds columns from the blocks, and answers questions about their text.
//!
//! The names below are for the layers above. Within this folder each name is imported from the file that defines it,
//! so that the imports show what depends on what.

mod catalog;
mod cells;
mod draft;
mod error;
mod expression;
mod find;
mod limits;
mod options;
mod paste;
pub mod pipeline;
mod provenance;
mod schema;
mod sources;
mod split;
mod table;

#[cfg(test)]
mod tests;

pub use catalog::{Catalog, ListedTable, Place};
pub use cells::codes::{Code, Ground, MissingCodes, is_nines};
pub use cells::date_order::DateOrder;
pub use cells::decimal::{Decimal, NumberReadings};
pub use cells::missing::is_missing_text;
pub use cells::missing::{NO_GROUP, is_missing};
pub use cells::parser::CellFormat;
pub use cells::text::fold;
#[cfg(any(test, fuzzing))]
pub use cells::{batch, date_iso, date_order, decimal};
pub use cells::{date, number};
pub use draft::Draft;
pub use error::{ReadError, Setting};
pub use expression::condition::{Comparison, Filter, Test};
pub use expression::fault::Fault;
pub use find::names::is_known_unit;
pub use limits::MAX_DRAFT_CELLS;
pub use options::{Header, ReadOptions, TableChoice};
pub use paste::Pasted;
pub use provenance::{Form, Provenance};
pub use schema::{Kind, Schema};
pub use sources::change::Change;
#[cfg(any(test, fuzzing))]
pub use sources::delimited::Tuning;
pub use sources::format::is_named_like_data;
pub use sources::input::{Input, Origin};
pub use sources::reader::Progress;
pub use sources::{Source, samples};
#[cfg(any(test, fuzzing))]
pub use split::chunk::Splitter;
pub use split::grid::Grid;
pub use split::separator::Separator;
pub use table::Table;
pub use table::categories::Categories;
pub use table::column::{CellState, Column, Unit};
pub use table::load::Loading;
pub use table::measure::Measure;
pub use table::memo::Accepts;

//! What the user has said about how to read a file.

use encoding_rs::Encoding;

use crate::data::cells::date_order::DateOrder;
use crate::data::cells::decimal::Decimal;
use crate::data::error::ReadError;
use crate::data::schema::Schema;
use crate::data::split::separator::Separator;

/// Where the column names are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// Counted from 1, as an editor does.
    Line(usize),
    None,
}

/// Which of the tables in a file, a sheet or an archive is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableChoice {
    /// Counted from 1.
    Number(usize),
    /// All that share the header.
    All,
}

/// The ways of reading that the user has chosen. Whatever is `None` here is worked out from the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadOptions {
    pub separator: Option<Separator>,
    pub decimal: Option<Decimal>,
    pub header: Option<Header>,
    pub encoding: Option<&'static Encoding>,
    /// A name, or a position from 1.
    pub sheet: Option<String>,
    pub date_order: Option<DateOrder>,
    pub table: Option<TableChoice>,
    /// The file is still being written, so an unfinished last line waits.
    pub follow: bool,
    /// The columns to fit, which choose the table unless the user has.
    pub asked: Vec<String>,
}

impl ReadOptions {
    /// The place of the table to read among one or more. If none will do, the nearest explains best what is wrong.
    pub(super) fn choose_table<'a>(
        &self,
        tables: impl ExactSizeIterator<Item = &'a Schema> + Clone,
    ) -> Result<usize, ReadError> {
        match self.table {
            Some(TableChoice::Number(number)) if number > tables.len() => {
                Err(ReadError::NoTable { number, tables: tables.len() })
            }
            Some(TableChoice::Number(number)) => Ok(number.saturating_sub(1)),
            Some(TableChoice::All) | None => {
                let suited = tables.clone().position(|schema| schema.suits(&self.asked));
                let nearest = tables.enumerate().min_by_key(|(_, schema)| schema.lacks(&self.asked));
                Ok(suited.or(nearest.map(|(place, _)| place)).unwrap_or(0))
            }
        }
    }
}

//! The tables that a file or an archive holds, as facts to tell the user.

use std::ops::RangeInclusive;

use crate::data::schema::Schema;

const MOST_NAMES: usize = 8;

/// The tables in order. It may be left empty where there is only one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Catalog {
    pub tables: Vec<ListedTable>,
    /// The places among them of those that are read.
    pub read: Vec<usize>,
    /// The file goes on after these, and was not looked through to its end.
    pub is_partial: bool,
}

/// One of several tables.
#[derive(Clone, Debug, PartialEq)]
pub struct ListedTable {
    pub place: Place,
    /// Of its first columns, where they are known.
    pub names: Vec<String>,
}

/// Where a table is.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// From its header to its last row, counted from 1.
    Lines(RangeInclusive<usize>),
    /// Its path in an archive.
    File(String),
}

impl ListedTable {
    pub(super) fn new(place: Place, schema: &Schema) -> Self {
        let named = schema.columns.iter().take(MOST_NAMES).filter(|_| schema.is_named);
        Self { place, names: named.map(|column| column.name.clone()).collect() }
    }
}

impl Catalog {
    /// The tables that are not read, each with its number from 1.
    pub fn others(&self) -> impl Iterator<Item = (usize, &ListedTable)> {
        (1..).zip(&self.tables).filter(|(number, _)| self.read.binary_search(&(number - 1)).is_err())
    }

    /// The number of the one table that is read, if there are others.
    pub fn number_read(&self) -> Option<usize> {
        match self.read[..] {
            [place] if self.tables.len() > 1 => Some(place + 1),
            _ => None,
        }
    }
}

//! The columns of a table, whatever it was read from.

use super::ReadError;
use super::names::{self, Heading};

pub struct Schema {
    pub columns: Vec<Heading>,
    /// The names come from the data, and are not just "column 1" and so on.
    pub(super) is_named: bool,
}

impl Schema {
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn name(&self, column: usize) -> &str {
        &self.columns[column].name
    }

    /// The column that has exactly this name.
    pub fn position_of(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    /// The column that a user means by a name or a position from 1.
    pub fn find(&self, name: &str) -> Result<usize, ReadError> {
        let advice = match (self.width(), self.is_named) {
            (1, _) => " (only one column was found; check --delimiter)",
            (_, false) => " (no header was found; --header names its line)",
            _ => "",
        };
        names::find(&self.columns, name)
            .map_err(|hint| ReadError::NoColumn { name: name.to_owned(), hint: hint + advice })
    }
}

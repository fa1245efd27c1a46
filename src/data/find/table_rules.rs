//! All that is needed to split the rows of a table, and to tell them from the other lines.

use crate::data::find::odd_lines::{OddLine, OddLines};
use crate::data::find::row_rules::RowRules;
use crate::data::schema::Kind;

/// What the first lines of a table say of the rest.
pub struct TableRules {
    pub rows: RowRules,
    pub odd_lines: OddLines,
    /// One for each column.
    pub kinds: Vec<Kind>,
    /// The usual number of fields, which is more than that of columns where lines end in a separator.
    pub stride: usize,
}

impl TableRules {
    pub fn width(&self) -> usize {
        self.kinds.len()
    }

    /// What a record of `count` cells is, or `None` if it is plainly a row.
    pub fn odd_line<'a>(&self, count: usize, cell: impl Fn(usize) -> &'a [u8]) -> Option<OddLine> {
        self.odd_lines.class(&self.rows, count, cell)
    }
}

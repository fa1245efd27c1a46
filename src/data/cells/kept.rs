//! The cells that messages quote.

/// How many unreadable cells of a column are kept to show to the user.
pub const MOST_EXAMPLES: usize = 3;

/// A cell that is kept to show in a message.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeptCell {
    /// From 0.
    pub row: usize,
    pub text: String,
}

impl KeptCell {
    pub fn moved_down(self, rows: usize) -> Self {
        Self { row: self.row + rows, ..self }
    }
}

//! What one cell holds, judged by itself.

use crate::data::cells::date;
use crate::data::cells::missing::is_missing;
use crate::data::cells::typed::{Typed, UNCALCULATED};
use crate::data::cells::{number, quantity};

/// A result beyond a limit of detection starts with one of these, as in `<0.05`.
pub const LIMIT_SIGNS: [char; 4] = ['<', '>', '≤', '≥'];

/// The class of a cell. The table is found from these, before any column has a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Blank,
    Missing,
    Number,
    Date,
    /// Text that starts as a number would, such as `4o` or `<LOD`, or `10mg`, which only its column can tell from a name.
    AlmostNumber,
    Word,
}

impl Content {
    pub fn of_text(cell: &str) -> Self {
        let cell = cell.trim();
        if cell.is_empty() {
            Self::Blank
        } else if number::read(cell).is_some() {
            Self::Number
        } else if is_missing(cell) {
            Self::Missing
        } else if date::is_evident(cell) {
            Self::Date
        } else if quantity::read(cell).is_some_and(|quantity| quantity.is_evident()) {
            Self::Number
        } else if cell.starts_with(|first: char| first.is_ascii_digit() || LIMIT_SIGNS.contains(&first)) {
            Self::AlmostNumber
        } else {
            Self::Word
        }
    }

    /// By its type if it has one, and otherwise by its text.
    pub fn of(text: &str, typed: Option<Typed>) -> Self {
        match typed {
            Some(Typed::Number(_)) => Self::Number,
            Some(Typed::Date(_) | Typed::Time(_)) => Self::Date,
            // It stands for a value, so its row is data and is not passed over as a note.
            None if text == UNCALCULATED => Self::Number,
            None => Self::of_text(text),
        }
    }

    pub fn is_value(self) -> bool {
        matches!(self, Self::Number | Self::Date)
    }

    /// Whether it could stand in a column of numbers or of dates.
    pub fn is_entry(self) -> bool {
        self.is_value() || self.is_absent()
    }

    /// Whether the cell is blank or missing.
    pub fn is_absent(self) -> bool {
        matches!(self, Self::Blank | Self::Missing)
    }
}

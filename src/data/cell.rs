//! What one cell holds, judged by itself.

use unicode_normalization::UnicodeNormalization;

use super::{date, number};

/// What a column mostly holds, judged from the first rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Date,
    Text,
    /// The first rows are all missing.
    Unknown,
}

/// What a column's values count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    #[default]
    Number,
    /// Days since 1970-01-01.
    Date,
    /// Days since midnight.
    Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Blank,
    Missing,
    Number,
    Date,
    /// Text that starts as a number would, such as `4o` or `<LOD`.
    Slip,
    Word,
}

impl Sort {
    pub fn of(cell: &str) -> Self {
        let cell = cell.trim();
        if cell.is_empty() {
            Self::Blank
        } else if number::read(cell).is_some() {
            Self::Number
        } else if is_missing(cell) {
            Self::Missing
        } else if date::read(cell, false).is_some() {
            Self::Date
        } else if cell.starts_with(|first: char| first.is_ascii_digit() || "<>≤≥".contains(first)) {
            Self::Slip
        } else {
            Self::Word
        }
    }

    pub fn is_value(self) -> bool {
        matches!(self, Self::Number | Self::Date)
    }
}

/// Whether a trimmed cell is one of the usual marks for a missing or non-finite value.
pub fn is_missing(cell: &str) -> bool {
    const MARKS: [&str; 28] = [
        "na", "nan", "n/a", "null", "none", "nil", "n.a.", "n.a", "<na>", "\\n", "missing", "nat", "#n/a", "#na",
        "#n/a n/a", "#div/0!", "#value!", "#num!", "#ref!", "#null!", "#name?", "inf", "infinity", "∞", "(null)",
        "(blank)", "결측", "없음",
    ];
    let unsigned = cell.strip_prefix(['-', '+']).unwrap_or(cell);
    cell.chars().all(|mark| ".?-*_–—−…:".contains(mark)) || MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(unsigned))
}

/// Text as it is compared: without case, outer spaces or differences of Unicode composition.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        text.trim().to_ascii_lowercase()
    } else {
        text.trim().nfc().flat_map(char::to_lowercase).collect()
    }
}

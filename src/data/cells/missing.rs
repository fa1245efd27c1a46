//! The ways to write that a cell has no value.

/// In any case, and perhaps with a sign.
const WORDS: [&str; 28] = [
    "na", "nan", "n/a", "null", "none", "nil", "n.a.", "n.a", "<na>", "\\n", "missing", "nat", "#n/a", "#na",
    "#n/a n/a", "#div/0!", "#value!", "#num!", "#ref!", "#null!", "#name?", "inf", "infinity", "∞", "(null)",
    "(blank)", "결측", "없음",
];

/// A cell of nothing but these, such as `-` or `***`, only holds a place.
const FILLERS: &str = ".?-*_–—−…:";

/// The cells that put a row in no group. They are fewer than for numbers, since "None" and "-" can name one.
pub const NO_GROUP: [&str; 7] = ["", "NA", "N/A", "#N/A", "NaN", "null", "NULL"];

/// Whether a trimmed cell is empty, or one of the usual marks for a missing or non-finite value.
pub fn is_missing(cell: &str) -> bool {
    let unsigned = cell.strip_prefix(['-', '+']).unwrap_or(cell);
    cell.chars().all(|mark| FILLERS.contains(mark)) || WORDS.iter().any(|word| word.eq_ignore_ascii_case(unsigned))
}

/// Whether a trimmed cell of a text column is missing.
pub fn is_missing_text(cell: &str) -> bool {
    NO_GROUP.contains(&cell)
}

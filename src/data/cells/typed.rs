//! The value of a cell whose source says what type it has.

/// The text of a workbook's formula that has no result.
pub const UNCALCULATED: &str = "(formula never calculated)";

/// Such a cell is not guessed at. Every value is finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Typed {
    Number(f64),
    /// Days since 1970-01-01.
    Date(f64),
    /// A time of day or a duration, in days.
    Time(f64),
}

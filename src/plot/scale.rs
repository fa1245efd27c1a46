//! How the places along an axis stand for values in the file's own units.

use crate::data::Unit;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub unit: Unit,
}

impl Scale {
    pub const PLAIN: Self = Self::even(Unit::Number);

    /// Each place is the value itself.
    pub const fn even(unit: Unit) -> Self {
        Self { unit }
    }

    /// Whether its ticks are evenly spaced numbers.
    pub fn is_plain(self) -> bool {
        self.unit == Unit::Number
    }
}

//! The unit that a column's numbers are in.

use crate::data::cells::units::{self, DISK_SPACE, Meaning};

/// The unit of a column's values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Measure {
    /// `None` for plain numbers.
    pub symbol: Option<String>,
    /// The other symbols that cells were written with, the smallest first.
    pub brought_from: Vec<String>,
    pub(super) meaning: Option<Meaning>,
}

impl Measure {
    /// A unit that the header names.
    pub fn named(symbol: Option<&str>) -> Self {
        let meaning = symbol.and_then(|symbol| units::meanings(symbol).first().copied());
        Self { symbol: symbol.map(str::to_owned), brought_from: Vec::new(), meaning }
    }

    /// Whether K is 1,024.
    pub fn is_binary(&self) -> bool {
        self.meaning.is_some_and(|meaning| meaning.kind == DISK_SPACE)
    }

    /// A value in some unit as it is in this one, if they measure the same thing.
    pub fn convert(&self, value: f64, symbol: &str) -> Option<f64> {
        let own = self.meaning?;
        Some(units::convert(value, size_as(symbol, own)?, own.size))
    }
}

/// The size of a symbol as a unit of some kind, if it is one.
pub fn size_as(symbol: &str, kind: Meaning) -> Option<f64> {
    units::meanings(symbol).into_iter().find(|meaning| meaning.measures_same_as(kind)).map(|meaning| meaning.size)
}

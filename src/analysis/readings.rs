//! What a y that is solved for stands for, which says which band bounds its x.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Readings {
    /// The mean of so many new readings.
    Of(usize),
    /// The line's own value, as the limit of a shelf life or the zero of a standard addition is.
    Line,
}

impl Readings {
    pub const ONE: Self = Self::Of(1);
}

impl FromStr for Readings {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(count @ 1..) => Ok(Self::Of(count)),
            _ if text == "mean" => Ok(Self::Line),
            _ => Err("give a number of readings, or mean"),
        }
    }
}

impl fmt::Display for Readings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Of(count) => count.fmt(out),
            Self::Line => out.write_str("mean"),
        }
    }
}

impl Serialize for Readings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Of(count) => count.serialize(serializer),
            Self::Line => serializer.collect_str(self),
        }
    }
}

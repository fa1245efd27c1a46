//! The transforms of x and y, and their ways back.

use crate::base::Series;
use crate::stats::{Span, defined};

/// In order of simplicity, which settles near-ties when they are ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    None,
    Log,
    Log10,
    Sqrt,
    Inverse,
    Square,
}

impl Transform {
    pub const ALL: [Self; 6] = [Self::None, Self::Log, Self::Log10, Self::Sqrt, Self::Inverse, Self::Square];

    pub fn name(self) -> &'static str {
        ["none", "log", "log10", "sqrt", "inverse", "square"][self as usize]
    }

    /// Not finite outside the domain.
    #[inline]
    pub fn apply(self, value: f64) -> f64 {
        match self {
            Self::None => value,
            Self::Log => value.ln(),
            Self::Log10 => value.log10(),
            Self::Sqrt => value.sqrt(),
            Self::Inverse => 1.0 / value,
            Self::Square => value * value,
        }
    }

    pub fn of(self, series: &Series) -> Series {
        match self {
            Self::None => series.clone(),
            // An unreadable cell is infinite, and its inverse must not pass for zero.
            _ => series.map(|value| if value.is_finite() { self.apply(value) } else { f64::NAN }),
        }
    }

    /// The value that transforms to this one, if there is one. `data` is the span of the untransformed values:
    /// it says which root of a square is meant, and on which side of zero an inverse can lie.
    pub fn undo(self, value: f64, data: Span) -> Option<f64> {
        defined(match self {
            Self::None => value,
            Self::Log => value.exp(),
            Self::Log10 => 10f64.powf(value),
            Self::Sqrt if value >= 0.0 => value * value,
            Self::Inverse if value * data.low > 0.0 || value * data.high > 0.0 => 1.0 / value,
            Self::Square => value.sqrt() * if data.high <= 0.0 { -1.0 } else { 1.0 },
            Self::Sqrt | Self::Inverse => f64::NAN,
        })
    }

    /// The low and high end, taken back, of an interval around `centre`. An end that leaves the range is `None`.
    pub fn undo_ends(self, ends: [Option<f64>; 2], centre: f64, data: Span) -> (Option<f64>, Option<f64>) {
        let back = |end: Option<f64>| self.undo(end.filter(|end| self != Self::Inverse || end * centre > 0.0)?, data);
        let falls = self == Self::Inverse || self == Self::Square && data.high <= 0.0;
        if falls { (back(ends[1]), back(ends[0])) } else { (back(ends[0]), back(ends[1])) }
    }

    /// The logarithm of the size of the derivative at v is `constant + power × ln |v|`.
    pub(super) fn ln_slope(self) -> (f64, f64) {
        match self {
            Self::None => (0.0, 0.0),
            Self::Log => (0.0, -1.0),
            Self::Log10 => (-std::f64::consts::LN_10.ln(), -1.0),
            Self::Sqrt => (-std::f64::consts::LN_2, -0.5),
            Self::Inverse => (0.0, -2.0),
            Self::Square => (std::f64::consts::LN_2, 1.0),
        }
    }
}

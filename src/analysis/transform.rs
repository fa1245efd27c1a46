//! The transforms of x and y, and their ways back.

use std::f64::consts::{LN_2, LN_10};

use crate::base::Series;
use crate::stats::{Span, defined};

/// In order of simplicity, which settles near-ties when they are ranked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Transform {
    #[default]
    None,
    Log,
    Log10,
    Sqrt,
    Inverse,
    Square,
}

/// The ends of an interval. An end that is `None` is open or undefined.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ends {
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl From<Span> for Ends {
    fn from(span: Span) -> Self {
        Self { low: Some(span.low), high: Some(span.high) }
    }
}

/// ln |g′(v)| = `constant` + `power` × ln |v|, for a transform g.
pub(super) struct LogDerivative {
    pub constant: f64,
    pub power: f64,
}

impl Transform {
    pub fn name(self) -> &'static str {
        self.into()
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

    pub(super) fn derivative(self, value: f64) -> f64 {
        match self {
            Self::None => 1.0,
            Self::Log => 1.0 / value,
            Self::Log10 => 1.0 / (value * LN_10),
            Self::Sqrt => 0.5 / value.sqrt(),
            Self::Inverse => -1.0 / (value * value),
            Self::Square => 2.0 * value,
        }
    }

    pub fn of(self, series: &Series) -> Series {
        match self {
            Self::None => series.clone(),
            _ => series.map(|value| self.apply(value)),
        }
    }

    /// How much less simple it is than none, in units of a logarithm.
    pub(super) fn complexity(self) -> f64 {
        match self {
            Self::None => 0.0,
            Self::Log | Self::Log10 => 1.0,
            Self::Sqrt => 1.05,
            Self::Inverse | Self::Square => 1.25,
        }
    }

    /// Whether it takes values on the two sides of zero to one place or out of order, so that it has no one way back.
    pub fn folds(self, data: Span) -> bool {
        matches!(self, Self::Square | Self::Inverse) && data.contains(0.0)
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
            Self::Square if data.high <= 0.0 => -value.sqrt(),
            Self::Square => value.sqrt(),
            Self::Sqrt | Self::Inverse => f64::NAN,
        })
    }

    /// An interval around `centre`, taken back. An end that leaves the transform's range is lost.
    pub fn undo_ends(self, ends: Ends, centre: f64, data: Span) -> Ends {
        let on_the_same_branch = |end: &f64| self != Self::Inverse || end * centre > 0.0;
        let back = |end: Option<f64>| self.undo(end.filter(on_the_same_branch)?, data);
        let reverses_order = self == Self::Inverse || (self == Self::Square && data.high <= 0.0);
        if reverses_order {
            Ends { low: back(ends.high), high: back(ends.low) }
        } else {
            Ends { low: back(ends.low), high: back(ends.high) }
        }
    }

    pub(super) fn log_derivative(self) -> LogDerivative {
        match self {
            Self::None => LogDerivative { constant: 0.0, power: 0.0 },
            Self::Log => LogDerivative { constant: 0.0, power: -1.0 },
            Self::Log10 => LogDerivative { constant: -LN_10.ln(), power: -1.0 },
            Self::Sqrt => LogDerivative { constant: -LN_2, power: -0.5 },
            Self::Inverse => LogDerivative { constant: 0.0, power: -2.0 },
            Self::Square => LogDerivative { constant: LN_2, power: 1.0 },
        }
    }
}

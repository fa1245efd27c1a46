//! The F test of one sum of squares against another.

use serde::Serialize;

use super::distributions::f_tail;
use super::numeric::defined::defined;

/// An F test.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct FTest {
    /// The ratio of mean squares; `None` where it is infinite or undefined.
    pub f: Option<f64>,
    /// Its p-value.
    pub p: Option<f64>,
    /// The degrees of freedom above and below.
    #[serde(skip)]
    pub df: FDegrees,
}

/// The degrees of freedom of an F statistic.
#[derive(Clone, Copy, Debug, Default)]
pub struct FDegrees {
    /// Of the mean square that is tested.
    pub numerator: usize,
    /// Of the mean square that it is held against.
    pub denominator: usize,
}

/// A sum of squares, with its degrees of freedom.
#[derive(Clone, Copy)]
pub(super) struct SumOfSquares {
    pub sum: f64,
    pub df: usize,
}

impl SumOfSquares {
    fn mean_square(self) -> f64 {
        if self.df == 0 { f64::NAN } else { self.sum / self.df as f64 }
    }
}

impl FTest {
    /// F is the mean square of the effect over that of the error, and p is its upper tail.
    pub(super) fn new(effect: SumOfSquares, error: SumOfSquares) -> Self {
        let f = effect.mean_square() / error.mean_square();
        Self {
            f: defined(f),
            p: defined(f_tail(f, effect.df as f64, error.df as f64)),
            df: FDegrees { numerator: effect.df, denominator: error.df },
        }
    }
}

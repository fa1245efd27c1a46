//! What any way of fitting a line must be able to say.

use crate::stats::influence::Extremes;
use crate::stats::measured::ChiSquared;
use crate::stats::{Anova, Block, Coefficient, Observation, Residuals, Sample, Span, Summary};

/// The fitted value at some x, with its intervals.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub fit: f64,
    /// For the mean of y at that x.
    pub mean: Option<Span>,
    /// For one new observation.
    pub single: Option<Span>,
}

/// A fitted line or curve. Every x and y here is on the model's scale, after any transforms.
pub trait Method: Send + Sync {
    /// The coefficient of a power of x, with its test against `null`.
    fn coefficient(&self, power: usize, null: f64) -> Coefficient;

    /// The degrees of freedom of the residuals.
    fn df(&self) -> usize;

    /// Those of the slope's t test. `None` where its p is not from one t distribution.
    fn slope_df(&self) -> Option<f64> {
        Some(self.df() as f64)
    }

    /// Whether the residuals are no more than rounding error.
    fn is_perfect(&self) -> bool;

    fn fitted(&self, x: f64) -> f64;

    /// `weight` is that of a new observation at x, where it is known.
    fn band(&self, x: f64, weight: Option<f64>) -> Band;

    /// Whether the band for a new observation leaves any level y behind, far enough to either side.
    fn has_clear_slope(&self) -> bool;

    fn r_squared(&self) -> Option<f64>;

    /// `sample` is the one that was fitted, here and below.
    fn summary(&self, sample: &Sample) -> Summary;

    fn extremes(&self, sample: &Sample) -> Extremes;

    /// Works out the diagnostics of some fitted rows. Those that the method does not have are NaN.
    fn diagnose(&self, block: &Block, into: &mut Residuals);

    /// What the coefficient of x would be without one of the fitted rows.
    fn slope_without(&self, _row: Observation) -> Option<f64> {
        None
    }

    fn anova(&self) -> Option<Anova> {
        None
    }

    /// For a method that is given the size of each error.
    fn chi_squared(&self) -> Option<ChiSquared> {
        None
    }

    /// Whether the method gives a row next to no weight.
    fn is_stray(&self, _row: Observation) -> bool {
        false
    }

    /// How many of the fitted rows are strays, for a method that looks for them.
    fn strays(&self) -> Option<usize> {
        None
    }

    /// The correlation of each error with the last, for a method that estimates it.
    fn autocorrelation(&self) -> Option<f64> {
        None
    }
}

//! Numbers in, numbers out: least squares, distributions, influence, tests and smoothing. No I/O and no wording.

pub(crate) mod assumptions;
mod basis;

pub(crate) mod distributions;
mod double;
mod fit;
pub(crate) mod groups;
mod inference;
pub(crate) mod influence;
pub(crate) mod loess;

mod covariance;
pub(crate) mod other_lines;
pub(crate) mod ranks;
mod residuals;
mod sample;

mod shapiro;
pub(crate) mod simulation;
mod span;
mod special;
pub(crate) mod stretches;
mod tally;

#[cfg(test)]
mod tests;

pub(crate) use double::Double;
pub use fit::{Fit, FitError, Shape};
pub use inference::{Anova, Coefficient, Correlation, FDegrees, FTest, Inference, Summary};

pub(crate) use covariance::Covariance;
pub(crate) use residuals::{Diagnostics, Residuals};
pub(crate) use sample::{Block, Observation, Points, Sample};

pub(crate) use span::Span;
pub(crate) use tally::Tally;

/// A figure that may be undefined: NaN and the infinities become `None`.
pub(crate) fn defined(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}

/// The value of rank `rank`, from 0. Reorders `values`.
fn select(values: &mut [f64], rank: usize) -> f64 {
    *values.select_nth_unstable_by(rank, f64::total_cmp).1
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    let count = values.len();
    let upper = (count > 0).then(|| select(&mut values, count / 2))?;
    let lower = values[..count.div_ceil(2)].iter().copied().fold(f64::NEG_INFINITY, f64::max);
    defined(lower / 2.0 + upper / 2.0)
}

/// An integer that sorts as the number does, with the two zeros equal.
pub(crate) fn sort_key(value: f64) -> u64 {
    let bits = (value + 0.0).to_bits();
    if bits >> 63 == 1 { !bits } else { bits | 1 << 63 }
}

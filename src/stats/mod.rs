//! Numbers in, numbers out: least squares, distributions, influence, tests and smoothing. No I/O and no wording.
//!
//! Start from [`Fit::of`] or [`Fit::weighted`]. A [`Fit`] gives estimates, predictions, residuals and the analysis of
//! variance, and an [`Inference`] adds standard errors, intervals and bands. [`Correlation::of`] stands by itself.

// Each group of modules imports only from itself and from the groups above it.

// Arithmetic and distributions.
pub(crate) mod distributions;
mod f_test;
mod numeric;
mod special;

// The rows, and passes over them.
mod points;
mod sample;

// Least squares.
mod basis;
mod error;
mod fit;
mod pass;
mod plain_line;
mod shape;

// What follows from a fit. These add methods to `Fit`, and `fit` calls none of them.
mod anova;
pub(crate) mod cluster;
mod correlation;
mod covariance;
pub(crate) mod group_sums;
pub(crate) mod groups;
mod inference;
pub(crate) mod influence;
mod matrix;
mod residuals;
mod slices;
mod triangle;

// Tests of the assumptions, other ways to describe the rows, and repeated sampling.
pub(crate) mod adjust;
pub(crate) mod ar1;
pub(crate) mod assumptions;
pub(crate) mod loess;
pub(crate) mod measured;
pub(crate) mod other_lines;
pub(crate) mod pairs;
pub(crate) mod ranks;
pub(crate) mod robust;
pub(crate) mod simulation;

#[cfg(test)]
mod tests;

pub use crate::base::Span;
pub use anova::Anova;
pub use correlation::Correlation;
pub use error::{FitError, InputError};
pub use f_test::{FDegrees, FTest};
pub use fit::Fit;
pub use inference::{Band, Coefficient, Inference, Summary};
pub use shape::Shape;

pub(crate) use assumptions::stretches;
pub(crate) use covariance::Covariance;
pub(crate) use inference::TDistribution;
pub(crate) use numeric::defined::defined;
pub(crate) use numeric::double::Double;
pub(crate) use numeric::order::sort_key;
pub(crate) use numeric::tally::Tally;
pub(crate) use points::{Block, Observation, Points};
pub(crate) use residuals::{Diagnostics, Digits, Residuals};
pub(crate) use sample::Sample;

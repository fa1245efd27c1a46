//! Repeated samples from a known line, each fitted by the same engine as real data.

mod errors;
mod experiment;
mod tallies;

pub use errors::Errors;
pub use experiment::{Draw, EXAMPLE_LINE, EXAMPLE_X, Estimator, Experiment, Truth};
pub use tallies::{BINS, Tallies};

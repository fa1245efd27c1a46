//! Lines through points whose x is measured too, or whose errors are known, and the agreement of two measurements.

mod agreement;
mod decimals;
mod deming;
mod known_errors;
mod line;
mod pair_slopes;
mod passing_bablok;
mod sweep;
mod york;
mod york_trial;

#[cfg(test)]
mod tests;

pub use agreement::Agreement;
pub use deming::{deming_line, deming_slope};
pub use known_errors::ChiSquared;
pub use line::UncertainLine;
pub use passing_bablok::PassingBablok;
pub use york::{Measured, York};
pub use york_trial::york_weight;

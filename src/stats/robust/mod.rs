//! The MM line of Yohai (1987), which up to half of the rows cannot carry away, as R's `robustbase::lmrob` gives it.

mod bisquare;
mod given_line;
mod line;
mod reweight;
mod rows;
mod s_estimate;
mod sample;
mod sandwich;

#[cfg(test)]
mod tests;

pub use given_line::{Design, GivenLine};
pub use line::MmLine;
pub use rows::{Point, Rows};

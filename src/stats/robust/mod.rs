//! The MM line of Yohai (1987), which up to half of the rows cannot carry away, as R's `robustbase::lmrob` gives it.

mod bisquare;
mod line;
mod reweight;
mod rows;
mod s_estimate;
mod sandwich;

#[cfg(test)]
mod tests;

pub use line::MmLine;

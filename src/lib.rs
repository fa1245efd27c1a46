//! A terminal explorer for simple linear regression and correlation.
//!
//! Most of this crate is the program, which starts at [`cli::main`]. Its least-squares engine is in [`stats`]:
//!
//! ```
//! use linefit::stats::{Fit, Inference, Shape};
//!
//! let fit = Fit::of(&[1.0, 2.0, 3.0, 4.0], &[2.0, 4.5, 5.5, 8.0], Shape::LINE)?;
//! assert!((fit.predict(5.0) - 9.75).abs() < 1e-14);
//!
//! let slope = Inference::new(fit, 0.95).coefficients()[1];
//! assert!((slope.estimate - 1.9).abs() < 1e-15);
//! assert!(slope.low.is_some_and(|low| low > 0.0));
//! # Ok::<(), linefit::stats::FitError>(())
//! ```

// Data flows one way: each module imports only those above it.
mod base;

pub mod stats;

mod data;

mod analysis;

mod plot;

mod present;

mod draw;

mod request;

mod report;

mod tui;

pub mod cli;

#[cfg(any(test, fuzzing))]
pub mod properties;

#[cfg(test)]
mod testing;

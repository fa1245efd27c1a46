//! Tests of the model's assumptions. Each also gives the size of the departure, since in a large file any is significant.

mod equal_variance;
mod halves;
mod independence;
mod lack_of_fit;
mod linearity;
mod normality;
mod residual_sums;
pub(super) mod shapiro;
pub mod stretches;
mod test;
mod trends;

pub use equal_variance::{breusch_pagan, goldfeld_quandt};
pub use halves::Place;
pub use lack_of_fit::{LackOfFit, lack_of_fit};
pub use linearity::linearity;
pub use normality::SHAPIRO_LIMIT;
pub use residual_sums::ResidualSums;
pub use test::Test;

//! How strongly columns go together, for many pairs at once.

mod cross;
mod scaled;
mod spline;
mod strength;

#[cfg(test)]
mod tests;

pub use cross::{Centred, Linear, Partners, correlate};
pub use scaled::Scaled;
pub use strength::{Course, Strength, trend};

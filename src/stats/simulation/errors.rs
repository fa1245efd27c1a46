//! The laws that simulated errors follow.

use rand::Rng;
use rand_distr::{Distribution, Exp1, StandardNormal};

const SERIAL_CORRELATION: f64 = 0.7;
/// In a fan, the sd at the greatest x over that at the least.
const FAN_RATIO: f64 = 5.0;

/// The law of the errors. Each has mean 0 and average variance σ².
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Errors {
    Normal,
    /// Exponential.
    Skewed,
    /// Student's t with 3 degrees of freedom.
    Heavy,
    /// The sd grows fivefold from the least x to the greatest.
    Fan,
    /// AR(1) in the order of x's list.
    Serial,
}

impl Errors {
    /// The sd at some share of the way from the least x to the greatest, over the sd at the least.
    pub(super) fn relative_sd(self, share: f64) -> f64 {
        if self == Self::Fan { 1.0 + (FAN_RATIO - 1.0) * share } else { 1.0 }
    }

    /// An error of variance 1, after the previous one of its sample.
    pub(super) fn next(self, previous: Option<f64>, random: &mut impl Rng) -> f64 {
        match (self, previous) {
            (Self::Skewed, _) => Distribution::<f64>::sample(&Exp1, random) - 1.0,
            (Self::Heavy, _) => {
                // This is t on 3 degrees of freedom, over its sd of √3.
                let z = normal(random);
                let chi_square = normal(random).powi(2) + normal(random).powi(2) + normal(random).powi(2);
                z / chi_square.sqrt()
            }
            (Self::Serial, Some(previous)) => {
                SERIAL_CORRELATION * previous + (1.0 - SERIAL_CORRELATION.powi(2)).sqrt() * normal(random)
            }
            (Self::Normal | Self::Fan, _) | (Self::Serial, None) => normal(random),
        }
    }
}

fn normal(random: &mut impl Rng) -> f64 {
    StandardNormal.sample(random)
}

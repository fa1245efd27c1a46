//! Inference where each weight is 1/σ² for a known σ, so that the scatter does not rescale the errors.

use serde::Serialize;

use crate::stats::covariance::Covariance;
use crate::stats::distributions::{chi_square_tail, normal_tail};
use crate::stats::fit::Fit;
use crate::stats::inference::Coefficient;
use crate::stats::numeric::defined::defined;

/// The test that the scatter about a fit is what the error bars promise.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ChiSquared {
    pub statistic: f64,
    pub df: usize,
    /// The chance of at least this much scatter.
    pub p: Option<f64>,
}

impl ChiSquared {
    pub fn new(statistic: f64, df: usize) -> Self {
        Self { statistic, df, p: defined(chi_square_tail(statistic, df as f64)) }
    }

    /// √(χ² / df): the scatter, in units of the error bars.
    pub fn scatter(self) -> f64 {
        (self.statistic / self.df as f64).sqrt()
    }
}

impl Coefficient {
    /// An estimate b, with its test against `null`, z = (b − null) / se, and its interval, b ± z* se.
    pub(crate) fn tested_on_normal(power: usize, estimate: f64, std_error: f64, null: f64, critical: f64) -> Self {
        let z = defined((estimate - null) / std_error);
        Self {
            power,
            estimate,
            std_error: defined(std_error),
            t: z,
            p: z.map(|z| 2.0 * normal_tail(z.abs())),
            low: defined(estimate - critical * std_error),
            high: defined(estimate + critical * std_error),
        }
    }
}

impl Fit {
    /// The scaled standard deviation of a combination of the coefficients, where a row of weight 1 has σ = 1.
    fn known_sd(&self, gradient: &[f64]) -> f64 {
        let sd = Covariance::Classic.sd_of_combination(&gradient[..self.shape.terms()]);
        libm::scalbn(sd, -self.residual_exponent())
    }

    /// Of the coefficient of a power of x. NaN for one that the model lacks.
    pub(crate) fn known_std_error(&self, power: usize) -> f64 {
        self.power_coefficient(power).map_or(f64::NAN, |term| term.unscale(self.known_sd(&term.gradient)))
    }

    /// Of the fitted value.
    pub(crate) fn known_std_error_at(&self, x: f64) -> f64 {
        self.y_scale.undo(self.known_sd(&self.evaluate(x).gradient))
    }

    /// Σ (e / σ)²
    pub(crate) fn chi_squared(&self) -> ChiSquared {
        ChiSquared::new(libm::scalbn(self.sse.value(), 2 * self.residual_exponent()), self.df())
    }
}

//! The covariance of an MM line, after Croux, Dhaene and Hoorelbeke (2003): `.vcov.avar1` in robustbase.
//!
//! It allows for unequal spread, for skewed errors, and for the scale's being estimated. Below, z = (1, x),
//! u is a scaled residual of the MM line, and v one of the S line.

use super::bisquare::Bisquare;
use super::reweight::Estimate;
use super::rows::Rows;
use super::s_estimate::BREAKDOWN;

/// A figure for each of the two coefficients.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub intercept: f64,
    pub slope: f64,
}

impl Pair {
    fn dot(self, other: Self) -> f64 {
        self.intercept * other.intercept + self.slope * other.slope
    }
}

/// Σ f z z′, for some factor f.
#[derive(Clone, Copy, Debug)]
struct Moments {
    of_one: f64,
    of_x: f64,
    of_xx: f64,
}

impl Moments {
    fn times(self, pair: Pair) -> Pair {
        Pair {
            intercept: self.of_one * pair.intercept + self.of_x * pair.slope,
            slope: self.of_x * pair.intercept + self.of_xx * pair.slope,
        }
    }

    fn inverse(self) -> Self {
        let determinant = self.of_one * self.of_xx - self.of_x * self.of_x;
        Self { of_one: self.of_xx / determinant, of_x: -self.of_x / determinant, of_xx: self.of_one / determinant }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Sandwich {
    scale: f64,
    /// (Σ ψ′(u) z z′)⁻¹
    bread: Moments,
    /// Σ ψ(u)² z z′
    meat: Moments,
    /// How the estimating equations move with the scale: Σ ψ′(u) u z / Σ ρ′(v) v.
    through_scale: Pair,
    /// How they vary together with the scale's equation: Σ ψ(u) ρ(v) z.
    with_scale: Pair,
    /// How that equation varies: Σ (ρ(v)² − ¼).
    of_scale: f64,
}

impl Sandwich {
    pub fn new(rows: &impl Rows, line: Estimate, s_line: Estimate) -> Self {
        let [bread, bread_x, bread_xx, meat, meat_x, meat_xx] = rows.sum(move |point| {
            let u = line.scaled_residual(point);
            let bread = Bisquare::EFFICIENT.psi_derivative(u);
            let meat = Bisquare::EFFICIENT.psi(u).powi(2);
            let x = point.x;
            [bread, bread * x, bread * x * x, meat, meat * x, meat * x * x]
        });
        let [through, through_x, with, with_x, steepness, of_scale] = rows.sum(move |point| {
            let u = line.scaled_residual(point);
            let v = s_line.scaled_residual(point);
            let loss = Bisquare::RESISTANT.loss(v);
            let through = Bisquare::EFFICIENT.psi_derivative(u) * u;
            let with = Bisquare::EFFICIENT.psi(u) * loss;
            let steepness = Bisquare::RESISTANT.loss_derivative(v) * v;
            [through, through * point.x, with, with * point.x, steepness, loss * loss - BREAKDOWN * BREAKDOWN]
        });
        Self {
            scale: line.scale,
            bread: Moments { of_one: bread, of_x: bread_x, of_xx: bread_xx }.inverse(),
            meat: Moments { of_one: meat, of_x: meat_x, of_xx: meat_xx },
            through_scale: Pair { intercept: through / steepness, slope: through_x / steepness },
            with_scale: Pair { intercept: with, slope: with_x },
            of_scale,
        }
    }

    /// The standard error of a linear combination of the coefficients.
    ///
    /// With few rows the terms for the scale can make the variance negative. They are then left out.
    pub fn std_error(&self, combination: Pair) -> f64 {
        let sensitivity = self.bread.times(combination);
        let to_scale = sensitivity.dot(self.through_scale);
        let at_fixed_scale = sensitivity.dot(self.meat.times(sensitivity));
        let from_scale = to_scale * (to_scale * self.of_scale - 2.0 * sensitivity.dot(self.with_scale));
        let variance = at_fixed_scale + from_scale;
        self.scale * if variance > 0.0 { variance.sqrt() } else { at_fixed_scale.sqrt() }
    }
}

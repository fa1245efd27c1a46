//! Generalised least squares at one ρ. Its line is measured from the least-squares line.

use std::f64::consts::PI;

use super::sums::{LaggedSums, Row};

/// A t distribution on n − 2 degrees of freedom.
#[derive(Clone, Copy, Debug)]
pub struct ScaledT {
    pub centre: f64,
    pub scale: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Gls {
    /// arccos ρ, which is even wherever arcsin ρ is, and keeps its digits near ρ = 1.
    pub angle: f64,
    /// ln of the restricted likelihood, √(1 − ρ²) |X′X|^(−1/2) SSE^(−(n − 2) / 2), in the whitened rows.
    pub ln_likelihood: f64,
    rho: f64,
    /// The variance of u over that of ε: 1 / (1 − ρ²).
    stationary_variance: f64,
    /// The z at which the line's height is uncorrelated with its slope.
    pivot: f64,
    height: f64,
    slope: f64,
    /// The variance of ε over that of the height, and over that of the slope.
    height_precision: f64,
    slope_precision: f64,
    /// The estimated variance of ε: SSE / (n − 2).
    variance: f64,
}

impl Gls {
    pub fn new(sums: &LaggedSums, angle: f64) -> Self {
        let products = sums.whitened(2.0 * (angle / 2.0).sin().powi(2));
        let pivot = products.one_z / products.one_one;
        let height = products.one_e / products.one_one;
        let slope_precision = products.zz - pivot * products.one_z;
        let slope = (products.ze - pivot * products.one_e) / slope_precision;
        let sse = products.ee - height * products.one_e - slope * slope * slope_precision;
        let df = sums.n - 2.0;
        Self {
            angle,
            ln_likelihood: angle.sin().ln() - ((products.one_one * slope_precision).ln() + df * sse.ln()) / 2.0,
            rho: angle.cos(),
            stationary_variance: angle.sin().powi(-2),
            pivot,
            height,
            slope,
            height_precision: products.one_one,
            slope_precision,
            variance: sse / df,
        }
    }

    /// `one` times the intercept and `z` times the slope, plus an error with `noise` times the variance of ε.
    fn combination(&self, one: f64, z: f64, noise: f64) -> ScaledT {
        let lever = z - one * self.pivot;
        let relative_variance = one * one / self.height_precision + lever * lever / self.slope_precision + noise;
        ScaledT { centre: one * self.height + lever * self.slope, scale: (self.variance * relative_variance).sqrt() }
    }

    pub fn slope(&self) -> ScaledT {
        self.combination(0.0, 1.0, 0.0)
    }

    pub fn line_at(&self, z: f64) -> ScaledT {
        self.combination(1.0, z, 0.0)
    }

    /// A row at z of whose neighbours nothing is known.
    pub fn row_at(&self, z: f64) -> ScaledT {
        self.combination(1.0, z, self.stationary_variance)
    }

    /// h steps after the last row, ρʰ of its residual is left, and the new errors have variance (1 − ρ²ʰ) / (1 − ρ²).
    pub fn forecast(&self, z: f64, last: Row, horizon: f64) -> Forecast {
        // ln ρ² = ln (1 − (1 − ρ²)), which keeps its digits near ρ = 1.
        let ln_squared_decay = horizon * (-self.stationary_variance.recip()).ln_1p();
        let decay = (ln_squared_decay / 2.0).exp();
        // The real part of ρʰ, for a horizon that is no whole number.
        let left = if self.rho < 0.0 && decay > 0.0 { decay * (PI * horizon).cos() } else { decay };
        let change = Row { one: 1.0, z, e: 0.0 }.less(left, last);
        let with_noise = |noise: f64| {
            let t = self.combination(change.one, change.z, noise);
            ScaledT { centre: t.centre + left * last.e, ..t }
        };
        Forecast { mean: with_noise(0.0), single: with_noise(-ln_squared_decay.exp_m1() * self.stationary_variance) }
    }
}

/// Of the expected y, and of the y itself.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    pub mean: ScaledT,
    pub single: ScaledT,
}

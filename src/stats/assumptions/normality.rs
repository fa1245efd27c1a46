//! Whether the residuals have the shape of a normal sample.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use super::shapiro::shapiro_wilk;
use super::test::Test;
use crate::base::lanes::{LANES, load, total};
use crate::stats::distributions::chi_square_tail;
use crate::stats::fit::Fit;
use crate::stats::points::Block;
use crate::stats::residuals::Residuals;
use crate::stats::sample::{Sample, concatenate};

/// Above this many rows, normality is tested by Jarque–Bera.
pub const SHAPIRO_LIMIT: usize = 5000;

/// Σe, Σe², Σe³ and Σe⁴.
#[derive(Clone, Copy, Default)]
pub struct PowerSums {
    first: f64,
    pub second: f64,
    third: f64,
    fourth: f64,
}

/// The shape of a distribution, from its central moments m₂, m₃ and m₄. Both figures are 0 for the normal.
#[derive(Clone, Copy)]
pub struct Moments {
    /// m₃ / m₂^1.5
    pub skewness: f64,
    /// m₄ / m₂² − 3
    pub excess_kurtosis: f64,
}

impl PowerSums {
    pub fn add(&mut self, residuals: &[f64]) {
        *self = self.merge(dispatch!(Level::new(), simd => Self::of_lanes(simd, residuals)));
    }

    #[inline(always)]
    fn of_lanes<S: Simd>(simd: S, residuals: &[f64]) -> Self {
        let mut sums = [f64x8::splat(simd, 0.0); 4];
        for residuals in residuals.chunks(LANES) {
            let e = load(simd, residuals, 0.0);
            let square = e * e;
            for (sum, power) in sums.iter_mut().zip([e, square, square * e, square * square]) {
                *sum += power;
            }
        }
        let [first, second, third, fourth] = sums.map(total);
        Self { first, second, third, fourth }
    }

    pub fn merge(self, later: Self) -> Self {
        Self {
            first: self.first + later.first,
            second: self.second + later.second,
            third: self.third + later.third,
            fourth: self.fourth + later.fourth,
        }
    }

    /// About the mean, which is not 0 with weights or without an intercept.
    pub fn moments(self, n: usize) -> Moments {
        let n = n as f64;
        let mean = self.first / n;
        let second = self.second / n;
        let third = self.third / n;
        let fourth = self.fourth / n;
        let m2 = second - mean * mean;
        let m3 = third - 3.0 * mean * second + 2.0 * mean.powi(3);
        let m4 = fourth - 4.0 * mean * third + 6.0 * mean * mean * second - 3.0 * mean.powi(4);
        Moments { skewness: m3 / m2.powf(1.5), excess_kurtosis: m4 / (m2 * m2) - 3.0 }
    }
}

/// Shapiro–Wilk, or Jarque–Bera for many rows. The size is the larger of |skewness| and |excess kurtosis| / 3.
pub fn normality(fit: &Fit, sample: &Sample, moments: Moments) -> Option<Test> {
    if fit.df() < 2 {
        return None;
    }
    let size = moments.skewness.abs().max(moments.excess_kurtosis.abs() / 3.0);
    if fit.n > SHAPIRO_LIMIT {
        let statistic = jarque_bera(fit.n, moments);
        return Test::new(statistic, chi_square_tail(statistic, 2.0), size);
    }
    let test = shapiro_wilk(fit.fold_residuals(sample, Vec::new, keep_standardized, concatenate));
    Test::new(test.w, test.p, size)
}

/// Jarque and Bera's (1980) statistic, n (S² + K² / 4) / 6, which is χ² on 2 degrees of freedom in a large sample.
fn jarque_bera(n: usize, moments: Moments) -> f64 {
    let Moments { skewness, excess_kurtosis } = moments;
    n as f64 / 6.0 * (skewness * skewness + excess_kurtosis * excess_kurtosis / 4.0)
}

fn keep_standardized(all: &mut Vec<f64>, block: &Block, rows: &Residuals) {
    all.extend(&rows.standardized[..block.len()]);
}

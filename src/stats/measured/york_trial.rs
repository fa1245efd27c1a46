//! The best of York's lines that have one slope, and the sums from which its χ² and the derivative of that follow.
//!
//! W is a point's weight and e its residual. Each block is summed about its own means, and then moved to those of all.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use crate::base::BLOCK;
use crate::base::lanes::{LANES, Lane, load, total};

/// W = 1 / (σy² + b² σx²), the weight of a residual from a line of slope b.
#[inline(always)]
pub fn york_weight<L: Lane>(x_sd: L, y_sd: L, slope: f64) -> L {
    let through_x = x_sd * x_sd.constant(slope);
    y_sd.constant(1.0) / (y_sd * y_sd + through_x * through_x)
}

/// One point, or eight, with the standard deviations of its errors.
#[derive(Clone, Copy)]
pub struct MeasuredPoint<L = f64> {
    x: L,
    y: L,
    x_sd: L,
    y_sd: L,
}

impl<L: Lane> MeasuredPoint<L> {
    #[inline(always)]
    pub fn weight(self, slope: f64) -> L {
        york_weight(self.x_sd, self.y_sd, slope)
    }
}

/// From one to [`BLOCK`] points.
#[derive(Clone, Copy)]
pub struct MeasuredBlock<'a> {
    pub x: &'a [f64],
    pub y: &'a [f64],
    pub x_sd: &'a [f64],
    pub y_sd: &'a [f64],
}

impl MeasuredBlock<'_> {
    pub fn point(&self, index: usize) -> MeasuredPoint {
        MeasuredPoint { x: self.x[index], y: self.y[index], x_sd: self.x_sd[index], y_sd: self.y_sd[index] }
    }

    /// Spare lanes repeat the first point, with an error in y that leaves it no weight.
    #[inline(always)]
    fn lanes<S: Simd>(&self, simd: S, start: usize) -> MeasuredPoint<f64x8<S>> {
        MeasuredPoint {
            x: load(simd, &self.x[start..], self.x[0]),
            y: load(simd, &self.y[start..], self.y[0]),
            x_sd: load(simd, &self.x_sd[start..], 0.0),
            y_sd: load(simd, &self.y_sd[start..], f64::INFINITY),
        }
    }
}

/// The line passes through the weighted means.
#[derive(Clone, Copy, Default)]
pub struct Trial {
    pub slope: f64,
    pub total_weight: f64,
    pub mean_x: f64,
    pub mean_y: f64,
    /// Σ W e²
    pub chi_squared: f64,
    /// Σ W (x − x̄) e
    with_x: f64,
    with_x_errors: XErrorSums,
}

/// Sums in which each point has the weight (W σx)².
#[derive(Clone, Copy, Default)]
struct XErrorSums {
    weights: f64,
    /// Of e.
    residuals: f64,
    /// Of e².
    squares: f64,
}

impl XErrorSums {
    /// Once every residual has grown by `up`.
    fn raised(self, up: f64) -> Self {
        Self {
            weights: self.weights,
            residuals: self.residuals + self.weights * up,
            squares: self.squares + (2.0 * self.residuals + self.weights * up) * up,
        }
    }

    fn merge(self, other: Self) -> Self {
        Self {
            weights: self.weights + other.weights,
            residuals: self.residuals + other.residuals,
            squares: self.squares + other.squares,
        }
    }
}

impl Trial {
    pub fn empty(slope: f64) -> Self {
        Self { slope, ..Self::default() }
    }

    pub fn of(block: MeasuredBlock, slope: f64) -> Self {
        let mut trial = Self::empty(slope);
        let mut weights = [0.0; BLOCK];
        dispatch!(Level::new(), simd => {
            trial.find_means(simd, block, &mut weights);
            trial.sum_residuals(simd, block, &weights);
        });
        trial
    }

    /// It leaves each point's weight in `weights`.
    #[inline(always)]
    fn find_means<S: Simd>(&mut self, simd: S, block: MeasuredBlock, weights: &mut [f64; BLOCK]) {
        let first = block.point(0);
        let [mut total_weight, mut along_x, mut along_y] = [f64x8::splat(simd, 0.0); 3];
        for start in (0..block.x.len()).step_by(LANES) {
            let points = block.lanes(simd, start);
            let w = points.weight(self.slope);
            w.store_slice(&mut weights[start..][..LANES]);
            total_weight += w;
            along_x += w * (points.x - first.x);
            along_y += w * (points.y - first.y);
        }
        self.total_weight = total(total_weight);
        self.mean_x = first.x + total(along_x) / self.total_weight;
        self.mean_y = first.y + total(along_y) / self.total_weight;
    }

    #[inline(always)]
    fn sum_residuals<S: Simd>(&mut self, simd: S, block: MeasuredBlock, weights: &[f64; BLOCK]) {
        let [mut chi_squared, mut with_x] = [f64x8::splat(simd, 0.0); 2];
        let mut with_x_errors = [f64x8::splat(simd, 0.0); 3];
        for start in (0..block.x.len()).step_by(LANES) {
            let points = block.lanes(simd, start);
            let w = load(simd, &weights[start..], 0.0);
            let e = self.residual(points);
            chi_squared += w * e * e;
            with_x += w * e * (points.x - self.mean_x);
            let weighted_sd = w * points.x_sd;
            let mut term = weighted_sd * weighted_sd;
            for sum in &mut with_x_errors {
                *sum += term;
                term *= e;
            }
        }
        self.chi_squared = total(chi_squared);
        self.with_x = total(with_x);
        let [weights, residuals, squares] = with_x_errors.map(total);
        self.with_x_errors = XErrorSums { weights, residuals, squares };
    }

    #[inline(always)]
    fn residual<L: Lane>(&self, point: MeasuredPoint<L>) -> L {
        let MeasuredPoint { x, y, .. } = point;
        y - y.constant(self.mean_y) - (x - x.constant(self.mean_x)) * x.constant(self.slope)
    }

    /// The same sums, about the line of this slope through another point.
    fn moved_to(self, mean_x: f64, mean_y: f64) -> Self {
        let across = self.mean_x - mean_x;
        // Every residual grows by this.
        let up = self.mean_y - mean_y - self.slope * across;
        Self {
            mean_x,
            mean_y,
            chi_squared: self.chi_squared + self.total_weight * up * up,
            with_x: self.with_x + self.total_weight * across * up,
            with_x_errors: self.with_x_errors.raised(up),
            ..self
        }
    }

    pub fn merge(self, other: Self) -> Self {
        if self.total_weight == 0.0 || other.total_weight == 0.0 {
            return if self.total_weight == 0.0 { other } else { self };
        }
        let total_weight = self.total_weight + other.total_weight;
        let share = other.total_weight / total_weight;
        let mean_x = self.mean_x + share * (other.mean_x - self.mean_x);
        let mean_y = self.mean_y + share * (other.mean_y - self.mean_y);
        let [one, other] = [self, other].map(|part| part.moved_to(mean_x, mean_y));
        Self {
            total_weight,
            chi_squared: one.chi_squared + other.chi_squared,
            with_x: one.with_x + other.with_x,
            with_x_errors: one.with_x_errors.merge(other.with_x_errors),
            ..one
        }
    }

    /// York's β: the likeliest true x of a point, from the mean.
    pub fn adjusted_x(&self, point: MeasuredPoint) -> f64 {
        point.x - self.mean_x + point.weight(self.slope) * self.slope * point.x_sd.powi(2) * self.residual(point)
    }

    /// β̄ = Σ W β / Σ W
    pub fn mean_adjusted_x(&self) -> f64 {
        self.slope * self.with_x_errors.residuals / self.total_weight
    }

    /// Half the derivative of χ² by the slope, −Σ W β e.
    pub fn gradient(&self) -> f64 {
        -(self.with_x + self.slope * self.with_x_errors.squares)
    }
}

//! Iteratively reweighted least squares for a straight line, in standardized units.

use super::bisquare::Bisquare;
use super::rows::{Frame, Point, Rows};

/// The intercept and the slope.
pub const COEFFICIENTS: usize = 2;
/// Iteration ends when a step moves the line by less than this share of the scale,
pub const TOLERANCE: f64 = 1e-7;
/// or after this many steps.
pub const MOST_STEPS: usize = 200;
/// A residual below this share of the values that it comes from is their rounding.
pub const ROUNDING: f64 = 1e-14;
/// Rows whose spread in x is below this share of their Σ w x² are all at one x.
const LEAST_SPREAD: f64 = 1e-12;

/// A line, and the scale of the residuals about it.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub intercept: f64,
    pub slope: f64,
    pub scale: f64,
}

/// What one round of reweighting finds.
pub struct Step {
    /// The new line, with the old scale.
    pub next: Estimate,
    /// Σ ρ(u) about the old line.
    pub loss: f64,
}

impl Estimate {
    pub fn fitted(self, x: f64) -> f64 {
        self.intercept + self.slope * x
    }

    pub fn residual(self, point: Point) -> f64 {
        point.y - self.fitted(point.x)
    }

    /// u = e / s
    pub fn scaled_residual(self, point: Point) -> f64 {
        self.residual(point) * self.scale.recip()
    }

    /// The least scale that is more than the rounding of the data.
    pub fn least_scale(self, frame: Frame) -> f64 {
        ROUNDING * (frame.y.magnitude() + self.slope.abs() * frame.x.magnitude())
    }

    /// Whether the two differ by no more than a share of the scale, or by rounding.
    pub fn is_near(self, other: Self, share: f64, frame: Frame) -> bool {
        let shift = (self.intercept - other.intercept).abs() + (self.slope - other.slope).abs();
        let rescaling = (self.scale - other.scale).abs();
        shift <= share * self.scale + self.least_scale(frame) && rescaling <= share * self.scale
    }

    /// Moves the line by the regression of its residuals on x, with weights w(u).
    pub fn reweighted(self, rows: &impl Rows, bisquare: Bisquare) -> Step {
        let [loss, sum_w, sum_wx, sum_we, sum_wxx, sum_wxe] = rows.sum(move |point| {
            let u = self.scaled_residual(point);
            let e = self.residual(point);
            let w = bisquare.weight(u);
            let wx = w * point.x;
            [bisquare.loss(u), w, wx, w * e, wx * point.x, wx * e]
        });
        if sum_w == 0.0 {
            return Step { next: self, loss };
        }
        let mean_x = sum_wx / sum_w;
        let spread = sum_wxx - mean_x * sum_wx;
        let turn = if spread > LEAST_SPREAD * sum_wxx { (sum_wxe - mean_x * sum_we) / spread } else { 0.0 };
        let lift = sum_we / sum_w - turn * mean_x;
        Step { next: Self { intercept: self.intercept + lift, slope: self.slope + turn, ..self }, loss }
    }

    /// The M step: the nearest minimum of Σ ρ(e / s) for the efficient bisquare, with s held fixed.
    pub fn made_efficient(mut self, rows: &impl Rows, frame: Frame) -> Self {
        for _ in 0..MOST_STEPS {
            let last = self;
            self = last.reweighted(rows, Bisquare::EFFICIENT).next;
            if self.is_near(last, TOLERANCE, frame) {
                break;
            }
        }
        self
    }
}

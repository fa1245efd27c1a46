//! Residuals about a straight line that least squares did not choose.

use super::rows::{Axis, Rows};
use crate::base::lanes::LANES;
use crate::stats::fit::Fit;
use crate::stats::points::Block;
use crate::stats::residuals::Residuals;
use crate::stats::sample::Sample;

/// Where the rows lie along x, which alone decides their leverage.
#[derive(Clone, Copy, Debug)]
pub struct Design {
    n: f64,
    /// From x̄, in units of √Σ (x − x̄)².
    axis: Axis,
}

impl Design {
    pub fn new(fit: &Fit, sample: &Sample) -> Self {
        let n = fit.n as f64;
        let span = Axis { centre: fit.x_span.middle(), unit: fit.x_span.radius() };
        let [sum, squares] = sample.sum(|point| {
            let z = span.standardize(point.x);
            [z, z * z]
        });
        let centre = span.centre + span.unit * (sum / n);
        let unit = span.unit * (squares - sum * sum / n).sqrt();
        Self { n, axis: Axis { centre, unit } }
    }

    /// x̄
    pub fn mean(self) -> f64 {
        self.axis.centre
    }

    /// (x − x̄) / √Σ (x − x̄)²
    pub fn standardize(self, x: f64) -> f64 {
        self.axis.standardize(x)
    }

    /// √Σ (x − x̄)²
    pub fn unit(self) -> f64 {
        self.axis.unit
    }

    /// h = 1 / n + (x − x̄)² / Σ (x − x̄)²
    fn leverage(self, x: f64) -> f64 {
        self.n.recip() + self.standardize(x).powi(2)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct GivenLine {
    pub design: Design,
    /// The fitted value at x̄.
    pub height: f64,
    pub slope: f64,
    /// `None` where the residuals say nothing about σ.
    pub scale: Option<f64>,
}

impl GivenLine {
    pub fn fitted(&self, x: f64) -> f64 {
        self.height + self.slope * (x - self.design.mean())
    }

    /// A studentized residual is here e √w / s, and the figures that leave out a row are NaN.
    pub fn diagnose(&self, block: &Block, into: &mut Residuals) {
        let padded_length = block.len().next_multiple_of(LANES);
        let list = |figure: &dyn Fn(usize) -> f64| {
            let mut list = Vec::with_capacity(padded_length);
            list.extend((0..block.len()).map(figure));
            list.resize(padded_length, f64::NAN);
            list
        };
        let scale = self.scale.unwrap_or(f64::NAN);
        *into = Residuals::default();
        into.fitted = list(&|point| self.fitted(block.x[point]));
        into.residual = list(&|point| block.y[point] - into.fitted[point]);
        let root_weight = |point: usize| block.w.map_or(1.0, |weights| weights[point].sqrt());
        into.standardized = list(&|point| into.residual[point] * root_weight(point) / scale);
        into.studentized = into.standardized.clone();
        into.leverage = list(&|point| self.design.leverage(block.x[point]));
        into.one_minus_leverage = list(&|point| 1.0 - into.leverage[point]);
        into.cooks_d = vec![f64::NAN; padded_length];
    }
}

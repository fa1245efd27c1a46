//! One fitted line or curve, and reading y off it at some x, or x at some y, in the file's own units.

use serde::Serialize;

use super::selection::Selection;
use super::{Region, Spec, StdErrors, Transform, Weights};
use crate::stats::distributions::root_between;
use crate::stats::{Covariance, Fit, Inference, Points, Sample, Span, defined};

/// The line of all the used rows, or that of one group.
pub struct Model {
    pub inference: Inference,
    /// How far its rows reach, in the file's own units.
    pub range: Region,
    x_transform: Transform,
    y_transform: Transform,
    weights: Weights,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Prediction {
    pub x: f64,
    pub fit: Option<f64>,
    pub mean_low: Option<f64>,
    pub mean_high: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub extrapolated: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Solution {
    pub y: f64,
    pub x: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub extrapolated: bool,
    /// There is a band, and it holds y however far x goes.
    #[serde(skip)]
    pub unbounded: bool,
}

impl Model {
    /// `fit` is of `sample`, which is some or all of the selection's rows.
    pub(super) fn new(fit: Fit, sample: &Sample, selection: &Selection, spec: &Spec) -> Self {
        let covariance = match spec.std_errors {
            StdErrors::Classic => Covariance::Classic,
            StdErrors::Hc3 => Covariance::hc3(&fit, sample),
            StdErrors::Hac => Covariance::newey_west(&fit, sample),
        };
        let range = if spec.is_transformed() {
            let extent = Sample { used: sample.used.clone(), ..selection.original() }.extent();
            Region { x: extent.x, y: extent.y }
        } else {
            Region { x: fit.x_span, y: fit.y_span }
        };
        Self {
            inference: Inference::with(fit, spec.level, covariance),
            range,
            x_transform: spec.x_transform,
            y_transform: spec.y_transform,
            weights: spec.weights,
        }
    }

    pub fn fit(&self) -> &Fit {
        &self.inference.fit
    }

    pub fn predict(&self, x: f64) -> Prediction {
        let band = self.inference.band(self.x_transform.apply(x), self.weights.at(x));
        let ends = |span: Option<Span>| {
            self.y_transform.undo_ends([span.map(|span| span.low), span.map(|span| span.high)], band.fit, self.range.y)
        };
        let (mean_low, mean_high) = ends(band.mean);
        let (low, high) = ends(band.single);
        let fit = self.y_transform.undo(band.fit, self.range.y);
        Prediction { x, fit, mean_low, mean_high, low, high, extrapolated: !self.range.x.contains(x) }
    }

    /// The weight of a new point at an x on the model's scale.
    pub fn weight_at(&self, model_x: f64) -> Option<f64> {
        match self.weights {
            Weights::None => Some(1.0),
            rule => rule.at(self.x_transform.undo(model_x, self.range.x)?),
        }
    }

    /// Where a straight line, and its prediction band, meet y.
    pub fn solve(&self, y: f64) -> Solution {
        let fit = self.fit();
        let target = self.y_transform.apply(y);
        // From the middle of the data, since the intercept may be far away and hold few of the digits that matter.
        let centre = fit.x_span.middle();
        // A square also takes a y of the wrong sign to the line, which never reaches it.
        let reachable = self.y_transform.undo(target, self.range.y).is_some_and(|back| back * y >= 0.0);
        let Some(root) = defined(centre + (target - fit.predict(centre)) / fit.estimate(1)).filter(|_| reachable)
        else {
            return Solution { y, x: None, low: None, high: None, extrapolated: false, unbounded: false };
        };
        // Where the slope could be 0, the x values that agree with y have no bounds (Fieller).
        let has_bounds =
            fit.slope_t().is_some_and(|t| t.abs() > self.inference.critical) && self.beyond_band(root, target) <= 0.0;
        let ends = if has_bounds { [-1.0, 1.0].map(|side| self.leaves_band(root, side, target)) } else { [None; 2] };
        let (low, high) = self.x_transform.undo_ends(ends, root, self.range.x);
        let x = self.x_transform.undo(root, self.range.x);
        let has_band = x.is_some() && !fit.perfect && self.weights.column().is_none();
        let unbounded = has_band && low.or(high).is_none();
        Solution { y, x, low, high, extrapolated: !fit.x_span.contains(root), unbounded }
    }

    /// How far `target` lies outside the prediction band at x: negative inside it, and NaN where there is none.
    fn beyond_band(&self, x: f64, target: f64) -> f64 {
        let band = self.inference.band(x, self.weight_at(x));
        band.single.map_or(f64::NAN, |single| (band.fit - target).abs() - single.radius())
    }

    /// The nearest x, to one side of `inside`, at which the prediction band no longer holds `target`.
    fn leaves_band(&self, mut inside: f64, side: f64, target: f64) -> Option<f64> {
        let mut step = side * self.fit().x_span.radius() / 1024.0;
        for _ in 0..400 {
            let excess = self.beyond_band(inside + step, target);
            if excess > 0.0 {
                return Some(root_between(inside, inside + step, |x| self.beyond_band(x, target)));
            } else if excess.is_nan() {
                // Past the edge of x's domain: creep up to it.
                step /= 2.0;
            } else {
                inside += step;
                step *= 2.0;
            }
        }
        None
    }
}

//! Reading y off the line at some x, and x off the line at some y, in the file's own units.

use serde::Serialize;

use super::{Analysis, Weights};
use crate::stats::distributions::root_between;
use crate::stats::{Span, defined};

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
}

impl Analysis {
    pub fn predict(&self, x: f64) -> Prediction {
        let (back, data) = (self.spec.y_transform, self.reach.y);
        let band = self.inference.band(self.spec.x_transform.apply(x), self.spec.weights.at(x));
        let ends = |span: Option<Span>| {
            back.undo_ends([span.map(|span| span.low), span.map(|span| span.high)], band.fit, data)
        };
        let ((mean_low, mean_high), (low, high)) = (ends(band.mean), ends(band.single));
        Prediction {
            x,
            fit: back.undo(band.fit, data),
            mean_low,
            mean_high,
            low,
            high,
            extrapolated: !self.reach.x.contains(x),
        }
    }

    pub fn predictions(&self) -> Vec<Prediction> {
        self.spec.predict.iter().map(|&x| self.predict(x)).collect()
    }

    /// For a row that has x and no y: an unknown that was added to the file.
    pub fn prediction_for(&self, row: usize) -> Option<Prediction> {
        let (x, y) = (&self.selection.x.values, &self.selection.y.values);
        (row < y.len() && y.get(row).is_nan() && x.get(row).is_finite()).then(|| self.predict(x.get(row)))
    }

    /// For a row that has y and no x: an unknown that a calibration is to read off.
    pub fn solution_for(&self, row: usize) -> Option<Solution> {
        let (x, y) = (&self.selection.x.values, &self.selection.y.values);
        (self.spec.shape.degree == 1 && row < x.len() && x.get(row).is_nan() && y.get(row).is_finite())
            .then(|| self.solve(y.get(row)))
    }

    /// The weight of a new point at an x on the model's scale.
    pub fn weight_at(&self, model_x: f64) -> Option<f64> {
        match self.spec.weights {
            Weights::None => Some(1.0),
            rule => rule.at(self.spec.x_transform.undo(model_x, self.reach.x)?),
        }
    }

    /// Where a straight line, and its prediction band, meet y.
    pub fn solve(&self, y: f64) -> Solution {
        let (fit, target) = (self.fit(), self.spec.y_transform.apply(y));
        // From the middle of the data, since the intercept may be far away and hold few of the digits that matter.
        let centre = fit.x_span.middle();
        // A square also takes a y of the wrong sign to the line, which never reaches it.
        let reachable = self.spec.y_transform.undo(target, self.reach.y).is_some_and(|back| back * y >= 0.0);
        let Some(root) = defined(centre + (target - fit.predict(centre)) / fit.estimate(1)).filter(|_| reachable)
        else {
            return Solution { y, x: None, low: None, high: None, extrapolated: false };
        };
        let beyond_band = |x: f64| {
            let band = self.inference.band(x, self.weight_at(x));
            band.single.map_or(f64::NAN, |single| (band.fit - target).abs() - single.radius())
        };
        let end = |side: f64| {
            let (mut inside, mut step) = (root, side * fit.x_span.radius() / 1024.0);
            for _ in 0..400 {
                match beyond_band(inside + step) {
                    excess if excess > 0.0 => return Some(root_between(inside, inside + step, beyond_band)),
                    // Past the edge of x's domain: creep up to it.
                    excess if excess.is_nan() => step /= 2.0,
                    _ => (inside, step) = (inside + step, step * 2.0),
                }
            }
            None
        };
        // Where the slope could be 0, the x values that agree with y have no bounds (Fieller).
        let bounded = fit.slope_t().is_some_and(|t| t.abs() > self.inference.critical) && beyond_band(root) <= 0.0;
        let ends = if bounded { [end(-1.0), end(1.0)] } else { [None; 2] };
        let (back, data) = (self.spec.x_transform, self.reach.x);
        let ((low, high), x) = (back.undo_ends(ends, root, data), back.undo(root, data));
        Solution { y, x, low, high, extrapolated: !fit.x_span.contains(root) }
    }

    pub fn solutions(&self) -> Vec<Solution> {
        self.spec.solve.iter().map(|&y| self.solve(y)).collect()
    }
}

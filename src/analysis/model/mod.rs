//! One fitted line or curve, by whatever method, and reading y off it at some x, or x at some y, in the file's own units.

mod ar1;
mod least_squares;
mod method;
mod robust;

use std::ops::Deref;

use serde::Serialize;

use super::selection::Selection;
use super::spec::{FitMethod, ModelSpec, Region, Spec, Weights};
use super::transform::Ends;
use crate::stats::distributions::root_between;
use crate::stats::{Block, Coefficient, Diagnostics, Fit, Inference, Points, Residuals, Sample, Span, defined};
use least_squares::LeastSquares;
pub(super) use least_squares::covariance;
use method::Method;

/// The line of all the used rows, or that of one group. Whatever its [`Method`] can say, it can say too.
pub struct Model {
    method: Box<dyn Method>,
    spec: ModelSpec,
    level: f64,
    /// The rows that it was fitted to.
    pub n: usize,
    /// How far they reach, in the file's own units.
    pub range: Region,
    /// How far they reach on the model's scale.
    pub extent: Region,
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

impl Deref for Model {
    type Target = dyn Method;

    fn deref(&self) -> &Self::Target {
        self.method.as_ref()
    }
}

impl Model {
    /// `sample` is some or all of the selection's rows, and `fit` is their least-squares fit, from which any method starts.
    pub(super) fn new(fit: &Fit, sample: &Sample, selection: &Selection, spec: &Spec) -> Option<Self> {
        let extent = Region { x: fit.x_span, y: fit.y_span };
        let range = if spec.model.is_transformed() {
            let original = Sample { used: sample.used.clone(), ..selection.original(&spec.model) }.extent();
            Region { x: original.x, y: original.y }
        } else {
            extent
        };
        let level = spec.questions.level;
        let method: Box<dyn Method> = match spec.model.method {
            FitMethod::Ols => Box::new(LeastSquares::new(fit.clone(), sample, spec, selection.clusters.as_ref())),
            FitMethod::Robust => Box::new(robust::Robust::new(fit, sample, level)?),
            FitMethod::Ar1 => Box::new(ar1::Ar1::new(fit, sample, level)?),
        };
        Some(Self { method, spec: spec.model.for_answers(), level, n: fit.n, range, extent })
    }

    /// A group's line, which is always by least squares. `range` is how far its rows reach in the file's own units.
    pub(super) fn of_group(inference: Inference, range: Region, spec: &Spec) -> Self {
        let fit = inference.fit();
        Self {
            spec: spec.model.for_answers(),
            level: spec.questions.level,
            n: fit.n,
            range,
            extent: Region { x: fit.x_span, y: fit.y_span },
            method: Box::new(LeastSquares { inference }),
        }
    }

    /// The intercept first, if there is one, and then rising powers of x.
    pub fn coefficients(&self) -> Vec<Coefficient> {
        self.spec.powers().map(|power| self.coefficient(power, 0.0)).collect()
    }

    /// The coefficient of a power of x: 0 for one that the model lacks.
    pub fn estimate(&self, power: usize) -> f64 {
        self.coefficient(power, 0.0).estimate
    }

    /// The coefficient of x: the slope of a straight line.
    pub fn slope(&self) -> Coefficient {
        self.coefficient(1, 0.0)
    }

    /// Whether a coefficient differs from 0 at the level of the intervals. `None` where it has no test.
    pub fn is_significant(&self, coefficient: Coefficient) -> Option<bool> {
        coefficient.p.map(|p| p < 1.0 - self.level)
    }

    /// Of one of the rows that it was fitted to.
    pub fn diagnostics(&self, sample: &Sample, row: usize) -> Diagnostics {
        self.diagnostics_of(sample, &[row], &mut Residuals::default())[0]
    }

    /// The same for several rows, which is much faster than one at a time. `scratch` is only room to work in.
    pub(super) fn diagnostics_of(&self, sample: &Sample, rows: &[usize], scratch: &mut Residuals) -> Vec<Diagnostics> {
        let points = || rows.iter().map(|&row| sample.observation(row));
        let x: Vec<f64> = points().map(|point| point.x).collect();
        let y: Vec<f64> = points().map(|point| point.y).collect();
        let weights: Vec<f64> = points().map(|point| point.weight).collect();
        let absorbed_leverage: Vec<f64> = points().map(|point| point.absorbed_leverage).collect();
        self.diagnose(&Block::new(&x, &y, Some(&weights)).absorbing(Some(&absorbed_leverage)), scratch);
        (0..rows.len()).map(|point| scratch.diagnostics(point)).collect()
    }

    pub fn predict(&self, x: f64) -> Prediction {
        let back = self.spec.y_transform;
        let band = self.band(self.spec.x_transform.apply(x), self.spec.weights.at(x));
        let in_own_units =
            |span: Option<Span>| back.undo_ends(span.map(Ends::from).unwrap_or_default(), band.fit, self.range.y);
        let mean = in_own_units(band.mean);
        let single = in_own_units(band.single);
        Prediction {
            x,
            fit: back.undo(band.fit, self.range.y),
            mean_low: mean.low,
            mean_high: mean.high,
            low: single.low,
            high: single.high,
            extrapolated: !self.range.x.contains(x),
        }
    }

    /// The weight of a new point at an x on the model's scale.
    pub fn weight_at(&self, model_x: f64) -> Option<f64> {
        match self.spec.weights {
            Weights::None => Some(1.0),
            rule => rule.at(self.spec.x_transform.undo(model_x, self.range.x)?),
        }
    }

    /// Where a straight line, and its prediction band, meet y.
    pub fn solve(&self, y: f64) -> Solution {
        let target = self.spec.y_transform.apply(y);
        // From the middle of the data, since the intercept may be far away and hold few of the digits that matter.
        let centre = self.extent.x.middle();
        let root = defined(centre + (target - self.fitted(centre)) / self.estimate(1))
            .map(|on_line| self.on_forecast(on_line, target));
        // A square also takes a y of the wrong sign to the line, which never reaches it.
        let is_reached = self.spec.y_transform.undo(target, self.range.y).is_some_and(|back| back * y >= 0.0);
        let Some(root) = root.filter(|_| is_reached) else {
            return Solution { y, x: None, low: None, high: None, extrapolated: false, unbounded: false };
        };
        // Where the slope could be 0, the x values that agree with y have no bounds.
        let ends = if self.has_clear_slope() && self.beyond_band(root, target) <= 0.0 {
            Ends { low: self.leaves_band(root, -1.0, target), high: self.leaves_band(root, 1.0, target) }
        } else {
            Ends::default()
        };
        let Ends { low, high } = self.spec.x_transform.undo_ends(self.not_in_the_past(ends, root), root, self.range.x);
        let x = self.spec.x_transform.undo(root, self.range.x);
        let has_band = x.is_some() && !self.is_perfect() && self.spec.weights.column().is_none();
        let unbounded = has_band && low.or(high).is_none();
        Solution { y, x, low, high, extrapolated: !self.extent.x.contains(root), unbounded }
    }

    /// Where a forecast reaches `target`. It starts from the last residual, so that is not where the line does.
    fn on_forecast(&self, on_line: f64, target: f64) -> f64 {
        const STEPS: usize = 30;
        if self.autocorrelation().is_none() {
            return on_line;
        }
        let miss = |x: f64| target - self.band(x, None).fit;
        let root = (0..STEPS).fold(on_line, |x, _| x + miss(x) / self.estimate(1));
        if miss(root).abs() < miss(on_line).abs() { root } else { on_line }
    }

    /// The interval of a forecast stops at the rows, whose values are known.
    fn not_in_the_past(&self, ends: Ends, root: f64) -> Ends {
        let rows = self.extent.x;
        match self.autocorrelation() {
            Some(_) if root > rows.high => Ends { low: ends.low.map(|low| low.max(rows.high)), ..ends },
            Some(_) if root < rows.low => Ends { high: ends.high.map(|high| high.min(rows.low)), ..ends },
            _ => ends,
        }
    }

    /// How far `target` lies outside the prediction band at x: negative inside it, and NaN where there is none.
    fn beyond_band(&self, x: f64, target: f64) -> f64 {
        let band = self.band(x, self.weight_at(x));
        band.single.map_or(f64::NAN, |single| (single.low - target).max(target - single.high))
    }

    /// The nearest x, to the `side` of `inside` that has that sign, at which the prediction band no longer holds `target`.
    fn leaves_band(&self, mut inside: f64, side: f64, target: f64) -> Option<f64> {
        const MOST_STEPS: usize = 400;
        let mut step = side * self.extent.x.radius() / 1024.0;
        for _ in 0..MOST_STEPS {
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

//! One fitted line or curve, by whatever method, and reading y off it at some x, or x at some y, in the file's own units.

mod ar1;
mod errors_in_both;
mod known_errors;
mod least_squares;
mod method;
mod robust;
mod solving;

use std::ops::Deref;

use serde::Serialize;

use super::readings::Readings;
use super::selection::Selection;
use super::spec::{FitMethod, ModelSpec, Region, Spec};
use super::transform::Ends;
use super::weights::Weights;

use crate::stats::{Block, Coefficient, Diagnostics, Fit, Inference, Points, Residuals, Sample, Span};
use errors_in_both::ErrorsInBoth;
use known_errors::KnownErrors;
use least_squares::LeastSquares;
pub(super) use least_squares::covariance;
use method::Method;
pub use solving::Solution;

/// The line of all the used rows, or that of one group. Whatever its [`Method`] can say, it can say too.
pub struct Model {
    method: Box<dyn Method>,
    spec: ModelSpec,
    level: f64,
    readings: Readings,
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
            FitMethod::Ols if spec.model.errors.x.is_some() => {
                Box::new(ErrorsInBoth::york(fit, sample, selection.error_bars.york(sample)?, level))
            }
            FitMethod::Ols if spec.model.has_error_bars() => Box::new(KnownErrors::new(fit.clone(), level)),
            FitMethod::Deming => Box::new(ErrorsInBoth::deming(fit, sample, spec.model.ratio.unwrap_or(1.0), level)?),
            FitMethod::PassingBablok => Box::new(ErrorsInBoth::passing_bablok(fit, sample, level)?),
            FitMethod::Ols => Box::new(LeastSquares::new(fit.clone(), sample, spec, selection.clusters.as_ref())),
            FitMethod::Robust => Box::new(robust::Robust::new(fit, sample, level)?),
            FitMethod::Ar1 => Box::new(ar1::Ar1::new(fit, sample, level)?),
        };
        Some(Self {
            method,
            spec: spec.model.for_answers(),
            level,
            readings: spec.questions.readings,
            n: fit.n,
            range,
            extent,
        })
    }

    /// The line of a group or a stretch, always by least squares. `range` is how far its rows reach in the file's own units.
    pub(super) fn of_part(inference: Inference, range: Region, spec: &Spec) -> Self {
        let fit = inference.fit();
        Self {
            spec: spec.model.for_answers(),
            readings: spec.questions.readings,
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
        coefficient.p.map(|p| p < 1.0 - self.level).or(coefficient.excludes(0.0))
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
        let band = self.band(self.spec.x_transform.apply(x), self.weight_of_new(x));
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
            _ => self.weight_of_new(self.spec.x_transform.undo(model_x, self.range.x)?),
        }
    }

    /// The same at an x in the file's units. A new point has no y yet, so the line's stands for it.
    fn weight_of_new(&self, x: f64) -> Option<f64> {
        let y = self.spec.y_transform.undo(self.fitted(self.spec.x_transform.apply(x)), self.range.y);
        self.spec.weights.at(x, y.unwrap_or(f64::NAN))
    }
}

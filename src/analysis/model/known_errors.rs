//! Least squares with weights of 1/σ², whose errors come from the σ alone and not from the scatter.

use super::method::{Band, Method};
use crate::stats::distributions::normal_critical;
use crate::stats::influence::Extremes;
use crate::stats::measured::ChiSquared;
use crate::stats::{Block, Coefficient, Fit, Observation, Residuals, Sample, Span, Summary, defined};

pub struct KnownErrors {
    fit: Fit,
    /// The normal quantile for the level.
    critical: f64,
}

impl KnownErrors {
    pub fn new(fit: Fit, level: f64) -> Self {
        Self { fit, critical: normal_critical(level) }
    }
}

impl Method for KnownErrors {
    fn coefficient(&self, power: usize, null: f64) -> Coefficient {
        let std_error = self.fit.known_std_error(power);
        Coefficient::tested_on_normal(power, self.fit.estimate(power), std_error, null, self.critical)
    }

    fn df(&self) -> usize {
        self.fit.df()
    }

    fn slope_df(&self) -> Option<f64> {
        None
    }

    fn is_perfect(&self) -> bool {
        self.fit.perfect
    }

    fn fitted(&self, x: f64) -> f64 {
        self.fit.predict(x)
    }

    /// A new observation has no error bar, and so no interval.
    fn band(&self, x: f64, _weight: Option<f64>) -> Band {
        let fit = self.fitted(x);
        let margin = defined(self.critical * self.fit.known_std_error_at(x));
        Band { fit, mean: margin.map(|margin| Span { low: fit - margin, high: fit + margin }), single: None }
    }

    fn has_clear_slope(&self) -> bool {
        self.coefficient(1, 0.0).excludes(0.0) == Some(true)
    }

    fn r_squared(&self) -> Option<f64> {
        None
    }

    fn summary(&self, _sample: &Sample) -> Summary {
        Summary::of_df(self.df())
    }

    fn extremes(&self, sample: &Sample) -> Extremes {
        Extremes::new(&self.fit, sample)
    }

    fn diagnose(&self, block: &Block, into: &mut Residuals) {
        into.fill(&self.fit, block);
    }

    fn slope_without(&self, row: Observation) -> Option<f64> {
        self.fit.estimate_without(1, row)
    }

    fn chi_squared(&self) -> Option<ChiSquared> {
        Some(self.fit.chi_squared())
    }
}

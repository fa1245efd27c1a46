//! Ordinary or weighted least squares, with classic or sandwich standard errors.

use super::method::{Band, Method};
use crate::analysis::spec::{Spec, StdErrors};
use crate::stats::cluster::Clusters;
use crate::stats::influence::Extremes;
use crate::stats::{
    Anova, Block, Coefficient, Covariance, Fit, Inference, Observation, Points, Residuals, Sample, Summary,
};

pub struct LeastSquares {
    pub inference: Inference,
}

/// The kind that the spec asks for.
pub fn covariance(fit: &Fit, sample: &Sample, spec: &Spec, clusters: Option<&Clusters>) -> Covariance {
    match spec.model.std_errors {
        StdErrors::Classic => match clusters.filter(|_| spec.model.cluster.is_some()) {
            Some(clusters) => Covariance::clustered(fit, sample, clusters),
            None => Covariance::Classic,
        },
        StdErrors::Hc4 => Covariance::hc4(fit, sample),
        StdErrors::Hc3 => Covariance::hc3(fit, sample),
        StdErrors::Hac => Covariance::newey_west(fit, sample),
    }
}

impl LeastSquares {
    pub fn new(fit: Fit, sample: &Sample, spec: &Spec, clusters: Option<&Clusters>) -> Self {
        let covariance = covariance(&fit, sample, spec, clusters);
        Self { inference: Inference::with(fit, spec.questions.level, covariance) }
    }

    fn fit(&self) -> &Fit {
        &self.inference.fit
    }
}

/// Σ ln w, which enters the likelihood.
fn sum_ln_weights(sample: &Sample) -> f64 {
    if sample.w.is_none() {
        return 0.0;
    }
    let add = |sum: &mut f64, block: &Block| *sum += block.w.unwrap_or_default().iter().map(|w| w.ln()).sum::<f64>();
    sample.fold(|| 0.0, add, |early, late| early + late)
}

impl Method for LeastSquares {
    fn coefficient(&self, power: usize, null: f64) -> Coefficient {
        self.inference.coefficient(power, null)
    }

    fn df(&self) -> usize {
        self.fit().df()
    }

    fn slope_df(&self) -> Option<f64> {
        self.inference.coefficient_df(1).or(Some(self.df() as f64))
    }

    fn is_perfect(&self) -> bool {
        self.fit().perfect
    }

    fn fitted(&self, x: f64) -> f64 {
        self.fit().predict(x)
    }

    fn band(&self, x: f64, weight: Option<f64>) -> Band {
        let band = self.inference.band(x, weight);
        Band { fit: band.fit, mean: band.mean, single: band.single }
    }

    /// The band is classic whatever the standard errors, so it is the classic t that counts (Fieller 1954).
    fn has_clear_slope(&self) -> bool {
        self.fit().slope_t().is_some_and(|t| t.abs() > self.inference.critical)
    }

    fn r_squared(&self) -> Option<f64> {
        self.fit().r_squared()
    }

    fn summary(&self, sample: &Sample) -> Summary {
        self.inference.summary(sum_ln_weights(sample))
    }

    fn extremes(&self, sample: &Sample) -> Extremes {
        Extremes::new(self.fit(), sample)
    }

    fn diagnose(&self, block: &Block, into: &mut Residuals) {
        into.fill(self.fit(), block);
    }

    fn slope_without(&self, row: Observation) -> Option<f64> {
        self.fit().estimate_without(1, row)
    }

    fn anova(&self) -> Option<Anova> {
        Some(self.fit().anova())
    }
}

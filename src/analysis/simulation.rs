//! Which of the theory's promises have held in a simulation.

use crate::stats::simulation::{Errors, Estimator, Experiment, Tallies};

/// With fewer samples than this, nothing is concluded.
const ENOUGH_SAMPLES: u64 = 200;
/// A figure keeps its promise unless it is this many of its own standard errors away.
const STANDARD_ERRORS: f64 = 4.0;

pub struct Conclusions {
    pub slope_is_unbiased: bool,
    pub mse_is_unbiased: bool,
    pub end_points_slope_is_unbiased: bool,
    /// The share of the slope's intervals that hold the true slope.
    pub coverage: f64,
    pub covers_as_promised: bool,
    /// The spread of the slope through the end points, over that of least squares.
    pub spread_ratio: f64,
    /// The errors are equal and independent, as the Gauss–Markov theorem needs.
    pub gauss_markov_applies: bool,
}

impl Conclusions {
    /// `None` while it is too early to tell.
    pub fn new(experiment: &Experiment, tallies: &Tallies) -> Option<Self> {
        let coverage = tallies.coverage(Estimator::Slope).filter(|_| tallies.samples >= ENOUGH_SAMPLES)?;
        let samples = tallies.samples as f64;
        let level = experiment.truth.level;
        let is_unbiased = |estimator: Estimator| {
            let tally = tallies.of(estimator);
            (tally.mean() - experiment.theory(estimator).mean).abs() <= STANDARD_ERRORS * tally.sd() / samples.sqrt()
        };
        // A coverage within one point of its level is as good as promised, however many samples show the gap.
        let tolerance = (STANDARD_ERRORS * (level * (1.0 - level) / samples).sqrt()).max(0.01);
        Some(Self {
            slope_is_unbiased: is_unbiased(Estimator::Slope),
            mse_is_unbiased: is_unbiased(Estimator::Mse),
            end_points_slope_is_unbiased: is_unbiased(Estimator::EndPointsSlope),
            coverage,
            covers_as_promised: (coverage - level).abs() <= tolerance,
            spread_ratio: tallies.of(Estimator::EndPointsSlope).sd() / tallies.of(Estimator::Slope).sd(),
            gauss_markov_applies: !matches!(experiment.truth.errors, Errors::Fan | Errors::Serial),
        })
    }
}

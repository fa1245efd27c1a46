//! What many samples add up to, drawn in batches that can be shown or stopped.

use std::ops::Range;

use rayon::prelude::*;

use super::experiment::{Estimator, Experiment};
use crate::base::{Cancel, Span};
use crate::stats::numeric::tally::Tally;

pub const BINS: usize = 40;
/// A batch is about so many points: long enough to share out, and short enough to stop or report on.
const POINTS_IN_BATCH: u64 = 2_000_000;
/// A fit costs about as much as so many points, however few it has.
const POINTS_IN_OVERHEAD: u64 = 50;
/// Fixed, so that sums do not depend on the number of threads.
const TASKS_IN_BATCH: u64 = 32;

/// The values that one estimator has taken.
#[derive(Clone, Debug)]
struct SamplingDistribution {
    tally: Tally,
    histogram: [u64; BINS],
}

impl Default for SamplingDistribution {
    fn default() -> Self {
        Self { tally: Tally::default(), histogram: [0; BINS] }
    }
}

impl SamplingDistribution {
    fn add(&mut self, estimate: f64, axis: Span) {
        self.tally.add(estimate, 1.0);
        if axis.contains(estimate) {
            let bin = (axis.share(estimate) * BINS as f64) as usize;
            self.histogram[bin.min(BINS - 1)] += 1;
        }
    }

    fn merge(mut self, later: Self) -> Self {
        self.tally = self.tally.merge(later.tally);
        for (count, more) in self.histogram.iter_mut().zip(later.histogram) {
            *count += more;
        }
        self
    }
}

#[derive(Clone, Debug, Default)]
pub struct Tallies {
    pub samples: u64,
    slope: SamplingDistribution,
    intercept: SamplingDistribution,
    mse: SamplingDistribution,
    end_points_slope: SamplingDistribution,
    /// How many intervals held the true slope.
    slopes_covered: u64,
    /// How many intervals held the true intercept.
    intercepts_covered: u64,
    /// Of the error in ȳ.
    mean_y_error: Tally,
    /// Of that error times the slope's. Theory says that the two are uncorrelated.
    error_product: Tally,
}

impl Tallies {
    /// Draws the samples with these numbers, on this thread.
    fn draw(experiment: &Experiment, numbers: Range<u64>) -> Self {
        let truth = experiment.truth.line;
        let slope_axis = experiment.theory(Estimator::Slope).span;
        let intercept_axis = experiment.theory(Estimator::Intercept).span;
        let mse_axis = experiment.theory(Estimator::Mse).span;
        let end_points_axis = experiment.theory(Estimator::EndPointsSlope).span;
        let mut tallies = Self::default();
        let mut y = Vec::new();
        for number in numbers {
            let draw = experiment.draw(number, &mut y);
            let line = draw.line();
            tallies.samples += 1;
            tallies.slope.add(line.slope, slope_axis);
            tallies.intercept.add(line.intercept, intercept_axis);
            tallies.mse.add(draw.mse, mse_axis);
            tallies.end_points_slope.add(draw.end_points_slope, end_points_axis);
            tallies.slopes_covered += u64::from(draw.slope_interval().contains(truth.slope));
            tallies.intercepts_covered += u64::from(draw.intercept_interval.contains(truth.intercept));
            let mean_y_error = line.at(experiment.mean_x) - truth.at(experiment.mean_x);
            tallies.mean_y_error.add(mean_y_error, 1.0);
            tallies.error_product.add(mean_y_error * (line.slope - truth.slope), 1.0);
        }
        tallies
    }

    pub fn merge(self, later: Self) -> Self {
        Self {
            samples: self.samples + later.samples,
            slope: self.slope.merge(later.slope),
            intercept: self.intercept.merge(later.intercept),
            mse: self.mse.merge(later.mse),
            end_points_slope: self.end_points_slope.merge(later.end_points_slope),
            slopes_covered: self.slopes_covered + later.slopes_covered,
            intercepts_covered: self.intercepts_covered + later.intercepts_covered,
            mean_y_error: self.mean_y_error.merge(later.mean_y_error),
            error_product: self.error_product.merge(later.error_product),
        }
    }

    fn distribution(&self, estimator: Estimator) -> &SamplingDistribution {
        match estimator {
            Estimator::Slope => &self.slope,
            Estimator::Intercept => &self.intercept,
            Estimator::Mse => &self.mse,
            Estimator::EndPointsSlope => &self.end_points_slope,
        }
    }

    pub fn of(&self, estimator: Estimator) -> Tally {
        self.distribution(estimator).tally
    }

    /// The counts in [`BINS`] equal bins across the span that [`Experiment::theory`] gives.
    pub fn histogram(&self, estimator: Estimator) -> [u64; BINS] {
        self.distribution(estimator).histogram
    }

    /// How many of the slope's intervals have missed the true slope.
    pub fn slope_misses(&self) -> u64 {
        self.samples - self.slopes_covered
    }

    /// The share of the intervals that held the truth, for an estimator that has intervals.
    pub fn coverage(&self, estimator: Estimator) -> Option<f64> {
        let covered = match estimator {
            Estimator::Slope => self.slopes_covered,
            Estimator::Intercept => self.intercepts_covered,
            Estimator::Mse | Estimator::EndPointsSlope => return None,
        };
        (self.samples > 0).then(|| covered as f64 / self.samples as f64)
    }

    /// The correlation, over the samples, of ȳ and the slope.
    pub fn mean_y_with_slope(&self) -> f64 {
        let sum_of_products = self.error_product.mean() * self.mean_y_error.weight();
        sum_of_products / (self.mean_y_error.scatter() * self.slope.tally.scatter()).sqrt()
    }
}

impl Experiment {
    /// Draws the next batch on the way from one count of samples to another. The number of threads changes nothing.
    pub fn next_batch(&self, from: u64, target: u64) -> Tallies {
        let batch_size = (POINTS_IN_BATCH / (self.truth.x.len() as u64 + POINTS_IN_OVERHEAD)).max(2);
        let task_size = batch_size.div_ceil(TASKS_IN_BATCH);
        let end = target.min(from + batch_size);
        let starts: Vec<u64> = (from..end).step_by(task_size as usize).collect();
        let cancel = Cancel::current();
        let task = |start: u64| {
            cancel.check();
            Tallies::draw(self, start..end.min(start + task_size))
        };
        let parts: Vec<Tallies> = starts.into_par_iter().map(task).collect();
        parts.into_iter().fold(Tallies::default(), Tallies::merge)
    }
}

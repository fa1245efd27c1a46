//! Repeated samples from a known line, each fitted by the same engine as real data.

use rand::{Rng, SeedableRng};
use rand_distr::{Distribution, Exp1, StandardNormal};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::distributions::t_critical;
use super::other_lines::StraightLine;
use super::{Block, Covariance, Fit, FitError, Shape, Span, Tally};
use crate::base::Cancel;
use crate::base::memory::{self, Purpose};

/// The design of the textbook example, y = 5 + 2x + e.
pub const EXAMPLE_X: [f64; 11] = [1.0, 4.0, 2.0, 7.0, 12.0, 6.0, 0.0, 3.0, 5.0, 8.0, 7.0];
pub const EXAMPLE_LINE: StraightLine = StraightLine { intercept: 5.0, slope: 2.0 };
const SERIAL_CORRELATION: f64 = 0.7;
pub const BINS: usize = 40;
/// Histograms reach this many theoretical standard deviations from the truth.
const REACH: f64 = 4.5;

/// The law of the errors. Each has mean 0 and average variance σ².
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Errors {
    Normal,
    /// Exponential.
    Skewed,
    /// Student's t with 3 degrees of freedom.
    Heavy,
    /// The sd grows fivefold from the least x to the greatest.
    Fan,
    /// AR(1) in the order of x's list.
    Serial,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Truth {
    pub line: StraightLine,
    pub sigma: f64,
    pub x: Vec<f64>,
    pub errors: Errors,
    pub level: f64,
    pub seed: u64,
}

/// What the classic theory promises for one estimator.
#[derive(Clone, Copy, Debug)]
pub struct Theory {
    pub mean: f64,
    pub sd: f64,
    /// The range of its histogram.
    pub span: Span,
}

/// The order of the estimators in [`Experiment::promises`], [`Draw::estimates`] and [`Tallies`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Estimator {
    Slope,
    Intercept,
    Mse,
    EndPointsSlope,
}

/// Places in the list of x.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EndPoints {
    pub least: usize,
    pub greatest: usize,
}

#[derive(Debug, PartialEq)]
pub struct Experiment {
    pub truth: Truth,
    critical: f64,
    /// Each point's error sd.
    sds: Vec<f64>,
    /// The points with the least and the greatest x.
    pub ends: EndPoints,
    pub mean_x: f64,
    sxx: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Draw {
    estimates: [f64; 4],
    /// Of the slope and the intercept.
    intervals: [Span; 2],
}

impl Draw {
    pub fn slope_interval(&self) -> Span {
        self.intervals[0]
    }

    pub fn line(&self) -> StraightLine {
        StraightLine {
            slope: self.estimates[Estimator::Slope as usize],
            intercept: self.estimates[Estimator::Intercept as usize],
        }
    }
}

#[derive(Clone, Debug)]
pub struct Tallies {
    pub samples: u64,
    pub(super) tallies: [Tally; 4],
    histograms: [[u64; BINS]; 4],
    /// How many intervals held the true slope, and the true intercept.
    covered: [u64; 2],
    /// Of ȳ, and of the products of its error and the slope's, which theory says are uncorrelated.
    mean_y: (Tally, Tally),
}

impl Default for Tallies {
    fn default() -> Self {
        Self {
            samples: 0,
            tallies: Default::default(),
            histograms: [[0; BINS]; 4],
            covered: [0; 2],
            mean_y: Default::default(),
        }
    }
}

impl Tallies {
    pub fn merge(mut self, later: Self) -> Self {
        self.samples += later.samples;
        self.tallies = std::array::from_fn(|index| self.tallies[index].merge(later.tallies[index]));
        let counts = self.histograms.as_flattened_mut().iter_mut().chain(&mut self.covered);
        counts.zip(later.histograms.as_flattened().iter().chain(&later.covered)).for_each(|(sum, more)| *sum += more);
        self.mean_y = (self.mean_y.0.merge(later.mean_y.0), self.mean_y.1.merge(later.mean_y.1));
        self
    }

    pub fn of(&self, estimator: Estimator) -> Tally {
        self.tallies[estimator as usize]
    }

    /// The counts in [`BINS`] equal bins across the span of the estimator's [`Theory`].
    pub fn histogram(&self, estimator: Estimator) -> [u64; BINS] {
        self.histograms[estimator as usize]
    }

    /// How many of the slope's intervals have missed the true slope.
    pub fn slope_misses(&self) -> u64 {
        self.samples - self.covered[0]
    }

    pub fn coverage(&self, estimator: Estimator) -> Option<f64> {
        self.covered.get(estimator as usize).filter(|_| self.samples > 0).map(|&hits| hits as f64 / self.samples as f64)
    }

    /// The correlation, over the samples, of ȳ and the slope.
    pub fn mean_y_with_slope(&self) -> f64 {
        let (mean_y, slope) = (self.mean_y.0, self.tallies[Estimator::Slope as usize]);
        self.mean_y.1.mean() * mean_y.weight() / (mean_y.scatter() * slope.scatter()).sqrt()
    }
}

impl Experiment {
    pub fn new(truth: Truth) -> Result<Self, FitError> {
        let design = Fit::of(&truth.x, &truth.x, Shape::LINE)?;
        if design.df() == 0 {
            return Err(FitError::TooFewRows);
        }
        let fan = |&x: &f64| if truth.errors == Errors::Fan { 1.0 + 4.0 * design.x_span.share(x) } else { 1.0 };
        let typical = (truth.x.iter().map(|x| fan(x).powi(2)).sum::<f64>() / design.n as f64).sqrt();
        let place = |end: f64| truth.x.iter().position(|&x| x == end).unwrap_or(0);
        let moments = design.correlation(truth.level);
        Ok(Self {
            critical: t_critical(truth.level, design.df() as f64),
            sds: memory::collect(truth.x.iter().map(|x| truth.sigma * fan(x) / typical), Purpose::Simulation),
            ends: EndPoints { least: place(design.x_span.low), greatest: place(design.x_span.high) },
            mean_x: moments.mean_x,
            sxx: moments.sxx.ok_or(FitError::OutOfRange)?,
            truth,
        })
    }

    fn width(&self) -> f64 {
        self.truth.x[self.ends.greatest] - self.truth.x[self.ends.least]
    }

    pub fn theory(&self, estimator: Estimator) -> Theory {
        self.promises()[estimator as usize]
    }

    pub(super) fn promises(&self) -> [Theory; 4] {
        let Truth { line, sigma, .. } = self.truth;
        let n = self.truth.x.len() as f64;
        let around = |mean: f64, sd: f64, widest: f64, floor: f64| Theory {
            mean,
            sd,
            span: Span { low: (mean - REACH * widest).max(floor), high: mean + REACH * widest },
        };
        let (slope, rival) = (sigma / self.sxx.sqrt(), sigma * 2f64.sqrt() / self.width());
        let intercept = sigma * (1.0 / n + self.mean_x.powi(2) / self.sxx).sqrt();
        let mse = sigma * sigma * (2.0 / (n - 2.0)).sqrt();
        // The two slopes share an axis, so that their widths can be compared by eye.
        let shared = (0.8 * rival).clamp(slope, 3.0 * slope);
        [
            around(line.slope, slope, shared, f64::MIN),
            around(line.intercept, intercept, intercept, f64::MIN),
            around(sigma * sigma, mse, mse, 0.0),
            around(line.slope, rival, shared, f64::MIN),
        ]
    }

    /// Draws the sample with this number into `y`, and fits it. Each sample has a random stream of its own.
    pub fn draw(&self, number: u64, y: &mut Vec<f64>) -> Draw {
        let mut random =
            Xoshiro256PlusPlus::seed_from_u64(self.truth.seed.wrapping_mul(0xD1B5_4A32_D192_ED03) ^ number);
        let mut error = None;
        y.clear();
        memory::reserve(y, self.sds.len(), Purpose::Simulation);
        y.extend(self.truth.x.iter().zip(&self.sds).map(|(&x, sd)| {
            self.truth.line.at(x) + sd * *error.insert(next_error(self.truth.errors, error, &mut random))
        }));
        let rival = (y[self.ends.greatest] - y[self.ends.least]) / self.width();
        let Ok(fit) = Fit::new(&Block::new(&self.truth.x, y, None), Shape::LINE) else {
            return Draw { estimates: [f64::NAN; 4], intervals: [Span::EMPTY; 2] };
        };
        let interval = |power: usize| {
            let reach = self.critical * Covariance::Classic.std_error(&fit, power).unwrap_or(0.0);
            Span::between(fit.estimate(power) - reach, fit.estimate(power) + reach)
        };
        let estimates = [fit.estimate(1), fit.estimate(0), fit.mse().unwrap_or(f64::NAN), rival];
        Draw { estimates, intervals: [interval(1), interval(0)] }
    }

    /// How many samples make a piece of work long enough to share out, and short enough to stop or report on.
    fn batch(&self) -> u64 {
        (2_000_000 / (self.truth.x.len() as u64 + 50)).max(2)
    }

    /// Draws the next batch on the way from one count of samples to another. The number of threads changes nothing.
    pub fn next_batch(&self, from: u64, target: u64) -> Tallies {
        let numbers = from..target.min(from + self.batch());
        let (promises, cancel, size) = (self.promises(), Cancel::current(), self.batch().div_ceil(32));
        let task = |start: u64| {
            cancel.check();
            let (mut outcome, mut y) = (Tallies::default(), Vec::new());
            for number in start..numbers.end.min(start + size) {
                let draw = self.draw(number, &mut y);
                outcome.samples += 1;
                for (index, (&estimate, promise)) in draw.estimates.iter().zip(&promises).enumerate() {
                    outcome.tallies[index].add(estimate, 1.0);
                    if promise.span.contains(estimate) {
                        outcome.histograms[index]
                            [((promise.span.share(estimate) * BINS as f64) as usize).min(BINS - 1)] += 1;
                    }
                }
                (0..2).for_each(|index| {
                    outcome.covered[index] += u64::from(draw.intervals[index].contains(promises[index].mean))
                });
                let mean_error = draw.line().at(self.mean_x) - self.truth.line.at(self.mean_x);
                outcome.mean_y.0.add(mean_error, 1.0);
                outcome.mean_y.1.add(mean_error * (draw.line().slope - self.truth.line.slope), 1.0);
            }
            outcome
        };
        let starts: Vec<u64> = numbers.clone().step_by(size as usize).collect();
        starts.into_par_iter().map(task).collect::<Vec<_>>().into_iter().fold(Tallies::default(), Tallies::merge)
    }
}

/// An error of variance 1.
fn next_error(law: Errors, previous: Option<f64>, random: &mut impl Rng) -> f64 {
    let mut normal = || -> f64 { StandardNormal.sample(random) };
    match (law, previous) {
        (Errors::Skewed, _) => Distribution::<f64>::sample(&Exp1, random) - 1.0,
        (Errors::Heavy, _) => normal() / (normal().powi(2) + normal().powi(2) + normal().powi(2)).sqrt(),
        (Errors::Serial, Some(previous)) => {
            SERIAL_CORRELATION * previous + (1.0 - SERIAL_CORRELATION.powi(2)).sqrt() * normal()
        }
        _ => normal(),
    }
}

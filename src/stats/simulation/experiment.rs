//! A known line and a design: what theory says of the estimators, and one sample at a time.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::errors::Errors;
use crate::base::Span;
use crate::base::memory::{self, Purpose};
use crate::stats::covariance::Covariance;
use crate::stats::distributions::t_critical;
use crate::stats::error::FitError;
use crate::stats::fit::Fit;
use crate::stats::other_lines::StraightLine;
use crate::stats::points::Block;
use crate::stats::shape::Shape;

/// The design of the textbook example, y = 5 + 2x + e.
pub const EXAMPLE_X: [f64; 11] = [1.0, 4.0, 2.0, 7.0, 12.0, 6.0, 0.0, 3.0, 5.0, 8.0, 7.0];
pub const EXAMPLE_LINE: StraightLine = StraightLine { intercept: 5.0, slope: 2.0 };
/// Histograms run this many theoretical standard deviations to each side of the truth.
const HISTOGRAM_SDS: f64 = 4.5;
/// A large odd number that spreads the seeds, so that neighbouring ones share no samples.
const SEED_MULTIPLIER: u64 = 0xD1B5_4A32_D192_ED03;

/// The population that samples are drawn from.
#[derive(Clone, Debug, PartialEq)]
pub struct Truth {
    pub line: StraightLine,
    pub sigma: f64,
    pub x: Vec<f64>,
    pub errors: Errors,
    pub level: f64,
    pub seed: u64,
}

/// What the classic theory says of one estimator.
#[derive(Clone, Copy, Debug)]
pub struct Theory {
    pub mean: f64,
    pub sd: f64,
    /// The range of its histogram.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Estimator {
    Slope,
    Intercept,
    Mse,
    /// The slope between the first and last points: unbiased too, but with more variance than least squares.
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
    /// The t quantile for the level.
    critical: f64,
    /// Each point's error sd.
    sds: Vec<f64>,
    /// The points with the least and the greatest x.
    pub ends: EndPoints,
    pub mean_x: f64,
    sxx: f64,
}

/// The estimates from one sample.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    line: StraightLine,
    pub(super) mse: f64,
    pub(super) end_points_slope: f64,
    slope_interval: Span,
    pub(super) intercept_interval: Span,
}

impl Draw {
    /// Of a sample that has no fit.
    const UNDEFINED: Self = Self {
        line: StraightLine { intercept: f64::NAN, slope: f64::NAN },
        mse: f64::NAN,
        end_points_slope: f64::NAN,
        slope_interval: Span::EMPTY,
        intercept_interval: Span::EMPTY,
    };

    pub fn slope_interval(&self) -> Span {
        self.slope_interval
    }

    pub fn line(&self) -> StraightLine {
        self.line
    }
}

impl Experiment {
    pub fn new(truth: Truth) -> Result<Self, FitError> {
        let design = Fit::of(&truth.x, &truth.x, Shape::LINE)?;
        if design.df() == 0 {
            return Err(FitError::TooFewRows);
        }
        let relative_sd = |&x: &f64| truth.errors.relative_sd(design.x_span.share(x));
        // Dividing by this makes the average variance σ².
        let root_mean_square = (truth.x.iter().map(|x| relative_sd(x).powi(2)).sum::<f64>() / design.n as f64).sqrt();
        let sds = truth.x.iter().map(|x| truth.sigma * relative_sd(x) / root_mean_square);
        let place = |end: f64| truth.x.iter().position(|&x| x == end).unwrap_or(0);
        let moments = design.correlation(truth.level);
        Ok(Self {
            critical: t_critical(truth.level, design.df() as f64),
            sds: memory::collect(sds, Purpose::Simulation),
            ends: EndPoints { least: place(design.x_span.low), greatest: place(design.x_span.high) },
            mean_x: moments.mean_x,
            sxx: moments.sxx.ok_or(FitError::OutOfRange)?,
            truth,
        })
    }

    /// From the least x to the greatest.
    fn width(&self) -> f64 {
        self.truth.x[self.ends.greatest] - self.truth.x[self.ends.least]
    }

    /// The mean and sd of an estimator, for independent normal errors of equal variance.
    pub fn theory(&self, estimator: Estimator) -> Theory {
        let Truth { line, sigma, .. } = self.truth;
        let n = self.truth.x.len() as f64;
        let slope_sd = sigma / self.sxx.sqrt();
        let end_points_sd = sigma * 2f64.sqrt() / self.width();
        // The two slopes share an axis, so that their widths can be compared by eye.
        let slope_axis = axis(line.slope, (0.8 * end_points_sd).clamp(slope_sd, 3.0 * slope_sd));
        match estimator {
            Estimator::Slope => Theory { mean: line.slope, sd: slope_sd, span: slope_axis },
            Estimator::EndPointsSlope => Theory { mean: line.slope, sd: end_points_sd, span: slope_axis },
            Estimator::Intercept => {
                let sd = sigma * (1.0 / n + self.mean_x.powi(2) / self.sxx).sqrt();
                Theory { mean: line.intercept, sd, span: axis(line.intercept, sd) }
            }
            Estimator::Mse => {
                let mean = sigma * sigma;
                let sd = mean * (2.0 / (n - 2.0)).sqrt();
                let span = axis(mean, sd);
                Theory { mean, sd, span: Span { low: span.low.max(0.0), ..span } }
            }
        }
    }

    /// Draws the sample with this number into `y`, and fits it. Each sample has a random stream of its own.
    pub fn draw(&self, number: u64, y: &mut Vec<f64>) -> Draw {
        let truth = &self.truth;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(truth.seed.wrapping_mul(SEED_MULTIPLIER) ^ number);
        let mut previous = None;
        y.clear();
        memory::reserve(y, self.sds.len(), Purpose::Simulation);
        y.extend(truth.x.iter().zip(&self.sds).map(|(&x, sd)| {
            let error = truth.errors.next(previous, &mut random);
            previous = Some(error);
            truth.line.at(x) + sd * error
        }));
        let Ok(fit) = Fit::new(&Block::new(&truth.x, y, None), Shape::LINE) else { return Draw::UNDEFINED };
        Draw {
            line: StraightLine::of(&fit),
            mse: fit.mse().unwrap_or(f64::NAN),
            end_points_slope: (y[self.ends.greatest] - y[self.ends.least]) / self.width(),
            slope_interval: self.interval(&fit, 1),
            intercept_interval: self.interval(&fit, 0),
        }
    }

    /// b ± t* se, for the coefficient of a power of x.
    fn interval(&self, fit: &Fit, power: usize) -> Span {
        let estimate = fit.estimate(power);
        let margin = self.critical * Covariance::Classic.std_error(fit, power).unwrap_or(0.0);
        Span::between(estimate - margin, estimate + margin)
    }
}

/// The range of a histogram.
fn axis(mean: f64, sd: f64) -> Span {
    Span { low: (mean - HISTOGRAM_SDS * sd).max(f64::MIN), high: mean + HISTOGRAM_SDS * sd }
}

//! Straight lines that are not least squares: Theil–Sen and Deming.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use serde::Serialize;

use super::fit::Fit;
use super::measured::deming_slope;
use super::numeric::defined::defined;
use super::numeric::order::median;
use super::sample::Sample;
use crate::base::Cancel;
use crate::base::memory::{self, Purpose};

/// Above this many rows, the slope is the median over random pairs.
pub const ALL_PAIRS_LIMIT: usize = 5000;
pub const RANDOM_PAIRS: usize = 1_000_000;
/// The random pairs come from a fixed number of seeded streams, so that the threads change nothing.
const STREAMS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct StraightLine {
    pub intercept: f64,
    pub slope: f64,
}

impl StraightLine {
    pub fn of(fit: &Fit) -> Self {
        Self { intercept: fit.estimate(0), slope: fit.estimate(1) }
    }

    pub fn at(self, x: f64) -> f64 {
        self.intercept + self.slope * x
    }
}

#[derive(Clone, Copy)]
struct Point {
    x: f64,
    y: f64,
}

impl Point {
    /// `None` for two points at one x.
    fn slope_to(self, other: Self) -> Option<f64> {
        (self.x != other.x).then(|| (other.y - self.y) / (other.x - self.x))
    }
}

/// Theil (1950) and Sen (1968): the median b of the slopes between pairs of points, and then the median of y − bx.
pub fn theil_sen(sample: &Sample) -> Option<StraightLine> {
    let points = sample.collect(Purpose::TheilSen, |x, y| Point { x, y });
    let slopes = if points.len() <= ALL_PAIRS_LIMIT { all_slopes(&points) } else { random_slopes(&points) };
    drop(points);
    let slope = median(slopes)?;
    let intercept = median(sample.collect(Purpose::TheilSen, |x, y| y - slope * x))?;
    Some(StraightLine { intercept, slope })
}

fn all_slopes(points: &[Point]) -> Vec<f64> {
    let cancel = Cancel::current();
    let mut slopes = memory::with_capacity(points.len() * points.len() / 2, Purpose::TheilSen);
    for (index, point) in points.iter().enumerate() {
        cancel.check();
        slopes.extend(points[..index].iter().filter_map(|&earlier| point.slope_to(earlier)));
    }
    slopes
}

fn random_slopes(points: &[Point]) -> Vec<f64> {
    let cancel = Cancel::current();
    let streams = (0..STREAMS).into_par_iter().flat_map_iter(|stream| {
        cancel.check();
        slopes_of_stream(points, stream as u64)
    });
    streams.collect()
}

fn slopes_of_stream(points: &[Point], seed: u64) -> impl Iterator<Item = f64> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..RANDOM_PAIRS / STREAMS).filter_map(move |_| {
        let one = points[random.random_range(0..points.len())];
        let other = points[random.random_range(0..points.len())];
        one.slope_to(other)
    })
}

/// Deming's (1943) line for equal error variances in x and y, from the unweighted least-squares line.
pub fn deming(line: &Fit) -> Option<StraightLine> {
    // Each sum is taken over Sxx, which keeps it in range.
    let exponent = 2 * (line.y_scale.exponent - line.basis.scale.exponent);
    let syy = libm::scalbn((line.sst() / line.squared_norms[1]).value(), exponent);
    let slope = defined(deming_slope(1.0, syy, line.estimate(1), 1.0))?;
    Some(StraightLine { intercept: defined(line.mean_y() - slope * line.basis.mean_x())?, slope })
}

//! Straight lines that are not least squares: Theil–Sen and Deming.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use serde::Serialize;

use super::numeric::order::median;
use super::{Fit, Sample, defined};
use crate::base::memory::{self, Purpose};

/// Above this many rows, the slope is the median over random pairs.
pub const ALL_PAIRS_LIMIT: usize = 5000;
pub const RANDOM_PAIRS: usize = 1_000_000;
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

/// The median of the slopes between pairs of points, and then the median of y − bx.
pub fn theil_sen(sample: &Sample) -> Option<StraightLine> {
    let points = sample.collect(Purpose::TheilSen, |x, y| (x, y));
    let slope = |a: (f64, f64), b: (f64, f64)| (a.0 != b.0).then(|| (b.1 - a.1) / (b.0 - a.0));
    let slopes = if points.len() <= ALL_PAIRS_LIMIT {
        let pairs = points.iter().enumerate().flat_map(|(index, &a)| points[..index].iter().map(move |&b| (a, b)));
        let mut slopes = memory::with_capacity(points.len() * points.len() / 2, Purpose::TheilSen);
        slopes.extend(pairs.filter_map(|(a, b)| slope(a, b)));
        slopes
    } else {
        let stream = |seed: usize| {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(seed as u64);
            let points = &points;
            let mut pick = move || points[random.random_range(0..points.len())];
            (0..RANDOM_PAIRS / STREAMS).filter_map(move |_| slope(pick(), pick()))
        };
        (0..STREAMS).into_par_iter().flat_map_iter(stream).collect()
    };
    drop(points);
    let slope = median(slopes)?;
    Some(StraightLine { intercept: median(sample.collect(Purpose::TheilSen, |x, y| y - slope * x))?, slope })
}

/// The line for equal error variances in x and y, from the unweighted least-squares line.
pub fn deming(line: &Fit) -> Option<StraightLine> {
    let moments = line.correlation(0.95);
    // Syy and Sxy, each over Sxx.
    let ratio = libm::scalbn(
        ((line.ssr() + line.sse) / line.squared_norms[1]).value(),
        2 * (line.y_scale.exponent - line.basis.scale.exponent),
    );
    let (gap, twice) = (ratio - 1.0, 2.0 * line.estimate(1));
    let root = gap.hypot(twice);
    // Two forms of one root: each adds where the other would cancel.
    let slope = defined(if gap >= 0.0 { (gap + root) / twice } else { twice / (root - gap) })?;
    Some(StraightLine { intercept: defined(moments.mean_y - slope * moments.mean_x)?, slope })
}

//! Whether the scatter differs from one stretch of x to another, in any pattern.
//!
//! A trend in the squared residuals misses noise that is largest in the middle, at both ends, or at one crowded x.

use super::test::Test;
use crate::stats::f_test::{FTest, SumOfSquares};
use crate::stats::fit::Fit;
use crate::stats::numeric::order::median;
use crate::stats::numeric::tally::Tally;
use crate::stats::points::Block;
use crate::stats::residuals::Residuals;
use crate::stats::sample::{Sample, concatenate};

/// Above this many rows the test is made on a seeded sample, which finds any difference large enough to matter.
const MOST_ROWS: usize = 20_000;
/// So many rows at one x are a stretch of their own.
const CROWD: usize = 5;
/// The other rows are cut into at most so many stretches, of at least so many rows.
const MOST_STRETCHES: usize = 6;
const SHORTEST_STRETCH: usize = 10;

#[derive(Clone, Copy)]
struct Point {
    x: f64,
    residual: f64,
}

fn keep_points(points: &mut Vec<Point>, block: &Block, rows: &Residuals) {
    points.extend(block.x.iter().zip(&rows.standardized).map(|(&x, &residual)| Point { x, residual }));
}

/// The residuals of each crowded x, and of each stretch of the other rows.
fn stretches(mut points: Vec<Point>) -> Vec<Vec<f64>> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
    let mut stretches = Vec::new();
    let mut others = Vec::new();
    for at_one_x in points.chunk_by(|a, b| a.x == b.x) {
        let residuals = at_one_x.iter().map(|point| point.residual);
        if at_one_x.len() >= CROWD {
            stretches.push(residuals.collect());
        } else {
            others.extend(residuals);
        }
    }
    if others.len() >= CROWD {
        let count = (others.len() / SHORTEST_STRETCH).clamp(1, MOST_STRETCHES);
        stretches.extend(others.chunks(others.len().div_ceil(count)).map(<[f64]>::to_vec));
    }
    stretches
}

/// The Brown–Forsythe (1974) test: an analysis of variance of each residual's distance from its stretch's median.
///
/// The size is twice the coefficient of variation of the stretches' spreads, beyond what chance gives. That is about
/// the coefficient of variation of their variances, which is the size of the Breusch–Pagan test.
pub fn brown_forsythe(fit: &Fit, sample: &Sample) -> Option<Test> {
    let thinned = sample.only(sample.used.thinned(MOST_ROWS));
    let stretches = stretches(fit.fold_residuals(&thinned, Vec::new, keep_points, concatenate));

    let mut all = Tally::default();
    let mut sum_within = 0.0;
    for residuals in &stretches {
        let distances = distances_from_median(residuals)?;
        sum_within += distances.scatter();
        all = all.merge(distances);
    }
    let between = SumOfSquares { sum: (all.scatter() - sum_within).max(0.0), df: stretches.len().checked_sub(1)? };
    let within = SumOfSquares { sum: sum_within, df: all.weight() as usize - stretches.len() };
    let test = FTest::new(between, within);
    let beyond_chance = (between.sum - within.sum * between.df as f64 / within.df as f64).max(0.0);
    Test::new(test.f?, test.p?, 2.0 * (beyond_chance / all.weight()).sqrt() / all.mean())
}

fn distances_from_median(residuals: &[f64]) -> Option<Tally> {
    let centre = median(residuals.to_vec())?;
    let mut distances = Tally::default();
    for residual in residuals {
        distances.add((residual - centre).abs(), 1.0);
    }
    Some(distances)
}

//! Tells when a smooth curve describes the points far better than any line or simple curve.

use super::curves::Design;
use super::least_squares::Products;
use super::points::Points;
use super::summaries::{Ties, rank_shares};

/// The log-likelihood that the smooth curve must gain, in all and for each row.
const LEAST_GAIN: f64 = 17.5;
const LEAST_GAIN_PER_ROW: f64 = 0.2;
/// The further share of y's variance that it must explain. A curve that misses less still describes the points.
const LEAST_SHARE_EXPLAINED: f64 = 0.05;
const COSINES: usize = 8;
/// The constant, the cosines, x and y.
const COLUMNS: usize = COSINES + 3;
const MOST_CATEGORIES: usize = 12;

/// Fits y on x and cos(kπu) for k = 1 to 8, where u is the rank of x as a share of n (Eubank and Hart 1992), and
/// compares it with the log-likelihood of the best explanation on the same scale.
pub fn is_beyond_simple_curves(points: &Points, design: &Design, to_beat: f64) -> bool {
    if Ties::of(&points.x).distinct.min(points.len() / 2) <= 3 || points.len() < 2 * COLUMNS {
        return false;
    }
    let rows = rank_shares(&points.x).into_iter().enumerate().map(|(point, share)| {
        let mut row = [1.0; COLUMNS];
        row[1] = (std::f64::consts::PI * share).cos();
        for k in 2..=COSINES {
            row[k] = 2.0 * row[1] * row[k - 1] - row[k - 2];
        }
        row[COSINES + 1] = design.x[point];
        row[COSINES + 2] = design.y[point];
        row
    });
    let smooth = Products::of(rows).solve();
    let n = design.n();
    smooth.log_likelihood(n) - to_beat > LEAST_GAIN.max(LEAST_GAIN_PER_ROW * n)
        && design.fit.sse - smooth.sse > LEAST_SHARE_EXPLAINED * n
}

pub fn may_be_categories(x: &[f64]) -> bool {
    x.iter().all(|x| x.fract() == 0.0) && Ties::of(x).distinct <= MOST_CATEGORIES
}

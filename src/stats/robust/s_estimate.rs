//! The S-estimate: the line with the least scale s, where Σ ρ(e / s) = (n − 2) / 2.
//!
//! It is found by the fast-S search of Salibián-Barrera and Yohai (2006), in standardized units.

use rand::{Rng, RngExt};

use super::bisquare::Bisquare;
use super::reweight::{COEFFICIENTS, Estimate, MOST_STEPS, TOLERANCE};
use super::rows::{Frame, Point, Rows, order_statistic};

/// The mean of ρ that defines the scale, and so the share of rows that may be strays.
pub const BREAKDOWN: f64 = 0.5;
/// The search sees no more rows than this. Its result is then refined on all of them.
const SEARCHED_ROWS: usize = 1000;
/// Candidates times rows: few rows have more local minima, and can afford more candidates.
const SEARCH_BUDGET: usize = 8000;
/// With half of the rows strays, the chance that none of this many pairs is sound is 6 in 10 million.
const FEWEST_CANDIDATES: usize = 50;
const MOST_CANDIDATES: usize = 300;
/// Every candidate takes this many steps.
const FIRST_STEPS: usize = 2;
/// The best few go on, until they are close enough to their minima to be compared.
const FINALISTS: usize = 5;
const FINALIST_TOLERANCE: f64 = 2e-3;
/// The median of |Z|.
const NORMAL_QUARTILE: f64 = 0.6745;

/// The positions of the rows to search: one from each of many equal stretches, or all of a few rows.
pub fn searched_positions(count: usize, random: &mut impl Rng) -> Vec<usize> {
    let stretches = count.min(SEARCHED_ROWS);
    let start = |stretch: usize| (stretch as u64 * count as u64 / stretches as u64) as usize;
    (0..stretches).map(|stretch| random.random_range(start(stretch)..start(stretch + 1))).collect()
}

/// `searched` are some or all of the rows, and at least three.
pub fn s_estimate(rows: &impl Rows, searched: Vec<Point>, frame: Frame, random: &mut impl Rng) -> Option<Estimate> {
    let by_scale = |a: &Estimate, b: &Estimate| a.scale.total_cmp(&b.scale);
    let mut candidates: Vec<Estimate> = candidates(&searched, frame, random)
        .map(|candidate| refined(candidate, &searched, frame, TOLERANCE, FIRST_STEPS))
        .filter(|candidate| candidate.scale.is_finite())
        .collect();
    candidates.sort_by(by_scale);
    let finalists = candidates.into_iter().take(FINALISTS);
    let mut best = finalists
        .map(|finalist| refined(finalist, &searched, frame, FINALIST_TOLERANCE, MOST_STEPS))
        .min_by(by_scale)?;
    // Most of the searched rows may lie exactly on a line, although most of all the rows do not.
    if best.scale <= best.least_scale(frame) && best.reweighted(rows, Bisquare::RESISTANT).loss > target_loss(rows) {
        let [distance] = rows.sum(move |point| [best.residual(point).abs()]);
        best.scale = distance / rows.count() as f64;
    }
    Some(refined(best, rows, frame, TOLERANCE, MOST_STEPS))
}

/// The level line through the median of y, and lines through random pairs, each scaled by its median residual.
fn candidates(points: &[Point], frame: Frame, random: &mut impl Rng) -> impl Iterator<Item = Estimate> {
    let n = points.len();
    let level = Estimate { intercept: 0.0, slope: 0.0, scale: f64::NAN };
    let through_pairs = (0..(SEARCH_BUDGET / n).clamp(FEWEST_CANDIDATES, MOST_CANDIDATES)).filter_map(move |_| {
        let first = points[random.random_range(0..n)];
        // The next point at another x, since ties in x may be most of the rows.
        let second = points[random.random_range(0..n)..].iter().chain(points).find(|point| point.x != first.x)?;
        let slope = (second.y - first.y) / (second.x - first.x);
        slope.is_finite().then_some(Estimate { intercept: first.y - slope * first.x, slope, ..level })
    });
    // Two of the residuals are 0 by construction, so the median is that of the others.
    let median_rank = (n + COEFFICIENTS).div_ceil(2) - 1;
    through_pairs.chain([level]).map(move |line| {
        let mut distances: Vec<f64> = points.iter().map(|&point| line.residual(point).abs()).collect();
        let scale = order_statistic(&mut distances, median_rank) / NORMAL_QUARTILE;
        Estimate { scale: scale.max(line.least_scale(frame)), ..line }
    })
}

/// (n − 2) / 2
fn target_loss(rows: &impl Rows) -> f64 {
    BREAKDOWN * (rows.count() - COEFFICIENTS) as f64
}

/// Each step reweights the line, and multiplies s² by Σ ρ(e / s) over its target.
fn refined(mut estimate: Estimate, rows: &impl Rows, frame: Frame, tolerance: f64, most_steps: usize) -> Estimate {
    for _ in 0..most_steps {
        let last = estimate;
        let step = last.reweighted(rows, Bisquare::RESISTANT);
        let scale = last.scale * (step.loss / target_loss(rows)).sqrt();
        let least_scale = step.next.least_scale(frame);
        let is_exact = scale <= least_scale.max(last.least_scale(frame));
        estimate = Estimate { scale: if is_exact { least_scale } else { scale }, ..step.next };
        if is_exact || estimate.is_near(last, tolerance, frame) {
            break;
        }
    }
    estimate
}

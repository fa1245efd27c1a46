//! Order statistics of the slopes between all pairs of points, in exact arithmetic and without listing the pairs.
//!
//! Sort the points by y − t x. As t rises, two points change places just as it passes their slope. So a merge sort from
//! the order at one t to that at another meets exactly the pairs whose slopes lie between, and can count or sample them
//! in O(n log n) (Dillencourt, Mount and Netanyahu 1992).

use std::cmp::{Ordering, Reverse};

use rayon::prelude::*;

use crate::base::Cancel;
use crate::base::memory::{self, Purpose};

/// How many slopes are held at once.
const MOST_LISTED: u64 = if cfg!(test) { 50 } else { 100_000 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WholePoint {
    pub x: i64,
    pub y: i64,
}

/// rise / run, where the run is not negative.
#[derive(Clone, Copy, Debug)]
pub struct Slope {
    pub rise: i128,
    pub run: i128,
}

impl Slope {
    pub const LEVEL: Self = Self { rise: 0, run: 1 };
    const LEAST: Self = Self { rise: -1, run: 0 };
    const GREATEST: Self = Self { rise: 1, run: 0 };

    fn between(left: WholePoint, right: WholePoint) -> Self {
        Self { rise: (right.y - left.y).into(), run: (right.x - left.x).into() }
    }

    /// y − t x, times the run.
    fn height(self, point: WholePoint) -> i128 {
        i128::from(point.y) * self.run - i128::from(point.x) * self.rise
    }

    fn compare(&self, other: &Self) -> Ordering {
        (self.rise * other.run).cmp(&(other.rise * self.run))
    }
}

/// Where a slope stands among those of the pairs.
#[derive(Clone, Copy)]
pub struct Standing {
    pub below: u64,
    pub at_most: u64,
}

pub struct PairSlopes {
    /// By x, and then by y.
    points: Vec<WholePoint>,
    /// Pairs that differ in x. Only these have slopes here.
    pub finite: u64,
    /// Pairs that differ only in y.
    pub upright: u64,
    identical: u64,
}

fn pairs_among(count: usize) -> u64 {
    count as u64 * count.saturating_sub(1) as u64 / 2
}

fn tied_pairs<K: PartialEq>(sorted: &[WholePoint], key: impl Fn(WholePoint) -> K) -> u64 {
    sorted.chunk_by(|&one, &other| key(one) == key(other)).map(|run| pairs_among(run.len())).sum()
}

fn copy(points: &[WholePoint]) -> Vec<WholePoint> {
    memory::collect(points.iter().copied(), Purpose::Line)
}

/// Sorts by height at a slope. `overtake` gets each point that moves forward, with the points that it passes.
fn merge_sort(points: &mut Vec<WholePoint>, slope: Slope, mut overtake: impl FnMut(WholePoint, &[WholePoint])) {
    let mut merged = copy(points);
    let mut width = 1;
    while width < points.len() {
        Cancel::current().check();
        merged.clear();
        for both in points.chunks(2 * width) {
            let (mut early, mut late) = both.split_at(width.min(both.len()));
            while let ([first, other_early @ ..], [second, other_late @ ..]) = (early, late) {
                if slope.height(*second) < slope.height(*first) {
                    overtake(*second, early);
                    merged.push(*second);
                    late = other_late;
                } else {
                    merged.push(*first);
                    early = other_early;
                }
            }
            merged.extend_from_slice(early);
            merged.extend_from_slice(late);
        }
        std::mem::swap(points, &mut merged);
        width *= 2;
    }
}

impl PairSlopes {
    pub fn new(mut points: Vec<WholePoint>) -> Self {
        points.par_sort_unstable();
        let identical = tied_pairs(&points, |point| point);
        let at_one_x = tied_pairs(&points, |point| point.x);
        Self { finite: pairs_among(points.len()) - at_one_x, upright: at_one_x - identical, identical, points }
    }

    /// The same points upside down.
    pub fn mirrored(mut self) -> Self {
        self.points.iter_mut().for_each(|point| point.y = -point.y);
        Self::new(self.points)
    }

    pub fn standing(&self, slope: Slope) -> Standing {
        let mut points = copy(&self.points);
        let mut below = 0;
        merge_sort(&mut points, slope, |_, passed| below += passed.len() as u64);
        Standing { below, at_most: below + tied_pairs(&points, |point| slope.height(point)) - self.identical }
    }

    /// Every so many of the slopes that lie strictly between two, in rising order.
    fn sample(&self, low: Slope, high: Slope, stride: u64) -> Vec<Slope> {
        let mut points = copy(&self.points);
        // Pairs whose slope is `low` itself have changed places already.
        points.par_sort_unstable_by_key(|&point| (low.height(point), Reverse(point.x), point.y));
        let mut slopes = Vec::new();
        let mut to_skip = 0;
        merge_sort(&mut points, high, |point, passed| {
            while to_skip < passed.len() as u64 {
                slopes.push(Slope::between(passed[to_skip as usize], point));
                to_skip += stride;
            }
            to_skip -= passed.len() as u64;
        });
        slopes.sort_unstable_by(Slope::compare);
        slopes
    }

    /// The slope of some rank, from 0. Each round closes in on it with two slopes from a sample of those still in question.
    pub fn of_rank(&self, rank: u64) -> Option<Slope> {
        let mut low = Slope::LEAST;
        let mut high = Slope::GREATEST;
        let mut ranks = 0..self.finite;
        while ranks.contains(&rank) {
            let stride = (ranks.end - ranks.start).div_ceil(MOST_LISTED);
            let sample = self.sample(low, high, stride);
            let place = ((rank - ranks.start) / stride) as usize;
            if stride == 1 {
                return Some(sample[place]);
            }
            // Three standard deviations of a rank in the sample, at most.
            let margin = 3 * sample.len().isqrt() / 2;
            for pivot in [sample[place.saturating_sub(margin)], sample[(place + margin).min(sample.len() - 1)]] {
                let standing = self.standing(pivot);
                if rank < standing.below {
                    high = pivot;
                    ranks.end = standing.below;
                    break;
                } else if rank < standing.at_most {
                    return Some(pivot);
                }
                low = pivot;
                ranks.start = standing.at_most;
            }
        }
        None
    }
}

//! Order statistics of the slopes between all pairs of points, without listing the pairs.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use super::sweep::{Slope, Sweep, WholePoint, pairs_among, tied_pairs};

/// How many slopes are held at once: at least so many, and one for every so many points.
const FEWEST_LISTED: usize = if cfg!(test) { 100 } else { 20_000 };
const POINTS_FOR_EACH_LISTED: usize = 4;

#[derive(Clone)]
pub struct PairSlopes {
    pub sweep: Sweep,
    /// Pairs that differ in x. Only these have slopes here.
    pub finite: u64,
    /// Pairs that differ only in y.
    pub upright: u64,
}

impl PairSlopes {
    pub fn new(mut points: Vec<WholePoint>) -> Self {
        points.par_sort_unstable();
        let identical = tied_pairs(&points, |point| point);
        let at_one_x = tied_pairs(&points, |point| point.x);
        let finite = pairs_among(points.len()) - at_one_x;
        Self { sweep: Sweep::start(points), finite, upright: at_one_x - identical }
    }

    /// Takes the sweep past a slope, and gives the ranks of those that equal it.
    pub fn sweep_past(&mut self, slope: Slope) -> Range<u64> {
        self.sweep.rise_to(slope);
        let below = self.sweep.passed;
        self.sweep.pass(slope);
        below..self.sweep.passed
    }

    /// The slopes of some ranks, from 0, among those that the sweep has not passed. A rank that has none is left out.
    pub fn of_ranks(self, ranks: impl Iterator<Item = u64>) -> BTreeMap<u64, Slope> {
        let mut search = Search { wanted: ranks.collect(), found: BTreeMap::new() };
        search.wanted.sort_unstable();
        search.between(self.sweep, Slope::UPRIGHT, self.finite);
        search.found
    }
}

struct Search {
    /// In rising order.
    wanted: Vec<u64>,
    found: BTreeMap<u64, Slope>,
}

impl Search {
    fn wanted_among(&self, ranks: Range<u64>) -> Vec<u64> {
        self.wanted.iter().copied().filter(|rank| ranks.contains(rank)).collect()
    }

    /// Finds those that lie between the sweep and `high`, which has `end` slopes below it. A sample of the slopes there
    /// gives pivots close to each wanted rank, and the search goes on between the pivots.
    fn between(&mut self, mut sweep: Sweep, high: Slope, end: u64) {
        let start = sweep.passed;
        let wanted = self.wanted_among(start..end);
        let Some(&last_wanted) = wanted.last() else { return };
        let listed = FEWEST_LISTED.max(sweep.len() / POINTS_FOR_EACH_LISTED);
        let stride = (end - start).div_ceil(listed as u64);
        let mut sample = sweep.clone().rise_sampling(high, stride);
        sample.par_sort_unstable_by(Slope::compare);
        if stride == 1 {
            self.found.extend(wanted.iter().map(|&rank| (rank, sample[(rank - start) as usize])));
            return;
        }
        let shares = wanted.iter().map(|&rank| (rank - start) as f64 / (end - start) as f64);
        for pivot in pivots(&sample, shares) {
            let before = sweep.clone();
            sweep.rise_to(pivot);
            let below = sweep.passed;
            self.between(before, pivot, below);
            sweep.pass(pivot);
            self.found.extend(self.wanted_among(below..sweep.passed).into_iter().map(|rank| (rank, pivot)));
            if sweep.passed > last_wanted {
                return;
            }
        }
        self.between(sweep, high, end);
    }
}

/// Slopes of a sorted sample that very likely enclose each of some rising shares of all the slopes.
fn pivots(sample: &[Slope], shares: impl Iterator<Item = f64>) -> Vec<Slope> {
    // Three standard deviations of a rank in the sample, at most.
    let margin = 3 * sample.len().isqrt() / 2;
    let mut places: Vec<usize> = Vec::new();
    for share in shares {
        let place = (share * sample.len() as f64) as usize;
        let low = place.saturating_sub(margin);
        // Stretches that overlap become one.
        if places.pop_if(|high_of_last| *high_of_last >= low).is_none() {
            places.push(low);
        }
        places.push((place + margin).min(sample.len() - 1));
    }
    let mut pivots: Vec<Slope> = places.into_iter().map(|place| sample[place]).collect();
    pivots.dedup_by(|one, other| one.compare(other).is_eq());
    pivots
}

//! Spearman's and Kendall's correlations, with ties, in O(n log n) time and 16 bytes a row.

use rayon::prelude::*;
use serde::Serialize;
use statrs::function::factorial::factorial;

use super::distributions::{normal_tail, t_two_sided};
use super::{Sample, defined, sort_key};
use crate::base::Cancel;
use crate::base::memory::Purpose;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct RankTest {
    pub estimate: Option<f64>,
    pub p: Option<f64>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Ranks {
    pub spearman: RankTest,
    pub kendall: RankTest,
}

/// Sums over the runs of equal values, of length t.
#[derive(Default)]
struct Ties {
    /// Σ t(t − 1)
    pairs: u128,
    /// Σ t(t − 1)(t − 2)
    triples: u128,
}

impl Ties {
    fn add(&mut self, run: usize) {
        if run > 1 {
            let t = run as u128;
            self.pairs += t * (t - 1);
            self.triples += t * (t - 1) * (t - 2);
        }
    }
}

/// Sorts the pairs, and turns the first of each into twice its mid-rank less n + 1, which is centred and whole.
fn rank_first(pairs: &mut [[u64; 2]]) -> Ties {
    Cancel::current().check();
    pairs.par_sort_unstable_by_key(|pair| u128::from(pair[0]) << 64 | u128::from(pair[1]));
    let (mut ties, mut start, n) = (Ties::default(), 0, pairs.len());
    for run in pairs.chunk_by_mut(|a, b| a[0] == b[0]) {
        let rank = (2 * start + run.len()) as i64 - n as i64;
        // The offset keeps the order of the ranks when they are read as unsigned.
        run.iter_mut().for_each(|pair| pair[0] = rank as u64 ^ 1 << 63);
        ties.add(run.len());
        start += run.len();
    }
    ties
}

/// Sorts `values` and counts the pairs that were out of order. `spare` starts as a copy of them.
fn inversions(values: &mut [u64], spare: &mut [u64]) -> u64 {
    let (n, half) = (values.len(), values.len() / 2);
    if n < 2 {
        return 0;
    }
    let ((left, right), (spare_left, spare_right)) = (spare.split_at_mut(half), values.split_at_mut(half));
    let (early, late) = match n > 1 << 15 {
        true => rayon::join(|| inversions(left, spare_left), || inversions(right, spare_right)),
        false => (inversions(left, spare_left), inversions(right, spare_right)),
    };
    let (mut i, mut j, mut count) = (0, 0, early + late);
    while i < left.len() && j < right.len() {
        let crosses = right[j] < left[i];
        values[i + j] = left[i].min(right[j]);
        count += u64::from(crosses) * (half - i) as u64;
        (i, j) = (i + usize::from(!crosses), j + usize::from(crosses));
    }
    values[i + j..].copy_from_slice(if i < half { &left[i..] } else { &right[j..] });
    count
}

/// Up to this many rows, p-values are exact: every way of pairing the x's with the y's is counted.
const EXACT_LIMIT: usize = 9;

/// A pairing of ranks that is built up a row at a time, with the sums behind Spearman's ρ and Kendall's τ.
#[derive(Clone, Copy, Default)]
struct Scores {
    /// Of the products of the centred ranks.
    products: i64,
    /// Concordant pairs of rows, less discordant ones.
    concordance: i64,
}

impl Scores {
    /// With one more row, the last of `y`.
    fn with_last(self, x: &[i64], y: &[i64]) -> Self {
        let last = y.len() - 1;
        let agreement = |row: usize| (x[last] - x[row]).signum() * (y[last] - y[row]).signum();
        Self {
            products: self.products + x[last] * y[last],
            concordance: self.concordance + (0..last).map(agreement).sum::<i64>(),
        }
    }

    /// Visits the scores of every order of `y` that keeps its first `placed` values.
    fn each_order(self, x: &[i64], y: &mut [i64], placed: usize, visit: &mut impl FnMut(Self)) {
        if placed == y.len() {
            visit(self);
        }
        for next in placed..y.len() {
            y.swap(placed, next);
            self.with_last(x, &y[..=placed]).each_order(x, y, placed + 1, visit);
            y.swap(placed, next);
        }
    }
}

struct PValues {
    spearman: f64,
    kendall: f64,
}

/// The share of all pairings whose correlation is as far from 0 as the one observed. Ties stay as they are.
fn exact_p_values(x: &[i64], mut y: Vec<i64>) -> PValues {
    let observed = (0..y.len()).fold(Scores::default(), |scores, row| scores.with_last(x, &y[..=row]));
    let mut counts = PValues { spearman: 0.0, kendall: 0.0 };
    Scores::default().each_order(x, &mut y, 0, &mut |scores| {
        counts.spearman += f64::from(scores.products.abs() >= observed.products.abs());
        counts.kendall += f64::from(scores.concordance.abs() >= observed.concordance.abs());
    });
    let pairings = factorial(x.len() as u64);
    PValues { spearman: counts.spearman / pairings, kendall: counts.kendall / pairings }
}

pub fn ranks(sample: &Sample) -> Ranks {
    let mut pairs = sample.collect(Purpose::Ranks, |x, y| [sort_key(x), sort_key(y)]);
    let (count, n) = (pairs.len(), pairs.len() as f64);
    let x = rank_first(&mut pairs);
    pairs.iter_mut().for_each(|pair| pair.swap(0, 1));
    let y = rank_first(&mut pairs);
    let (mut both, mut all) = (Ties::default(), Ties::default());
    pairs.chunk_by(|a, b| a == b).for_each(|run| both.add(run.len()));
    all.add(count);

    let centred = |rank: u64| i128::from((rank ^ 1 << 63) as i64);
    let products: i128 = pairs.iter().map(|pair| centred(pair[0]) * centred(pair[1])).sum();
    let squares = |ties: &Ties| ((all.triples + 3 * all.pairs) - (ties.triples + 3 * ties.pairs)) as f64 / 3.0;
    let rho = (products as f64 / (squares(&x) * squares(&y)).sqrt()).clamp(-1.0, 1.0);
    let t = rho * ((n - 2.0) / (1.0 - rho * rho)).sqrt();

    let exact = (count <= EXACT_LIMIT).then(|| {
        let column = |index: usize| pairs.iter().map(|pair| centred(pair[index]) as i64).collect::<Vec<_>>();
        exact_p_values(&column(1), column(0))
    });

    let words = pairs.as_flattened_mut();
    (0..count).for_each(|index| words[index] = words[2 * index + 1]);
    words.copy_within(..count, count);
    let (values, spare) = words.split_at_mut(count);
    let untied = (all.pairs + both.pairs - x.pairs - y.pairs) as i128 / 2;
    let score = (untied - 2 * i128::from(inversions(values, spare))) as f64;
    let tau = 2.0 * score / ((all.pairs - x.pairs) as f64 * (all.pairs - y.pairs) as f64).sqrt();
    let spread = |ties: &Ties| (2 * ties.triples + 9 * ties.pairs) as f64;
    let variance = (spread(&all) - spread(&x) - spread(&y)) / 18.0
        + x.pairs as f64 * y.pairs as f64 / (2.0 * all.pairs as f64)
        + x.triples as f64 * y.triples as f64 / (9.0 * all.triples as f64);
    let p = exact.unwrap_or_else(|| {
        // No test on ranks can be surer than this, since two of the n! pairings are perfect.
        let least = 2.0 / factorial(count as u64);
        PValues {
            spearman: t_two_sided(t, n - 2.0).max(least),
            kendall: (2.0 * normal_tail(score.abs() / variance.sqrt())).max(least),
        }
    });
    let test = |estimate: f64, p: f64| RankTest { estimate: defined(estimate), p: defined(estimate).and(defined(p)) };
    Ranks { spearman: test(rho, p.spearman), kendall: test(tau, p.kendall) }
}

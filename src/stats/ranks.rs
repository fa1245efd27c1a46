//! Spearman's and Kendall's correlations, with ties, in O(n log n) time and 16 bytes a row.

use rayon::prelude::*;
use serde::Serialize;
use statrs::function::factorial::factorial;

use super::distributions::{normal_tail, t_two_sided};
use super::numeric::defined::defined;
use super::numeric::order::{SIGN_BIT, sort_key};
use super::sample::Sample;
use crate::base::Cancel;
use crate::base::memory::Purpose;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct RankTest {
    pub estimate: Option<f64>,
    pub p: Option<f64>,
}

impl RankTest {
    fn new(estimate: f64, p: f64) -> Self {
        let estimate = defined(estimate);
        Self { estimate, p: estimate.and(defined(p)) }
    }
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

    /// Σ (t³ − t)
    fn cubes(&self) -> u128 {
        self.triples + 3 * self.pairs
    }

    /// Σ t(t − 1)(2t + 5)
    fn variance_term(&self) -> f64 {
        (2 * self.triples + 9 * self.pairs) as f64
    }
}

/// The ties of a sample.
struct AllTies {
    x: Ties,
    y: Ties,
    /// Rows that are equal in both.
    both: Ties,
    /// The same sums for a single run of all n rows.
    total: Ties,
}

/// A row's two sort keys, and later its two ranks. It is an array so that a list of rows can be reused as a flat list
/// of words, which is what keeps the memory to 16 bytes a row.
type Row = [u64; 2];

/// A centred rank as a word that sorts as the rank does.
fn encode(rank: i64) -> u64 {
    rank as u64 ^ SIGN_BIT
}

fn decode(word: u64) -> i64 {
    (word ^ SIGN_BIT) as i64
}

/// Sorts the rows, and turns the first key of each into twice its mid-rank less n + 1, which is centred and whole.
fn rank_first_key(rows: &mut [Row]) -> Ties {
    Cancel::current().check();
    rows.par_sort_unstable_by_key(|&[first, second]| u128::from(first) << 64 | u128::from(second));
    let n = rows.len();
    let mut ties = Ties::default();
    let mut start = 0;
    for run in rows.chunk_by_mut(|[one, _], [other, _]| one == other) {
        let rank = encode((2 * start + run.len()) as i64 - n as i64);
        for [first, _] in run.iter_mut() {
            *first = rank;
        }
        ties.add(run.len());
        start += run.len();
    }
    ties
}

/// Turns rows of `[x key, y key]` into rows of `[y rank, x rank]`, sorted by y and then by x.
fn rank_both_keys(rows: &mut [Row]) -> AllTies {
    let x = rank_first_key(rows);
    for row in rows.iter_mut() {
        row.reverse();
    }
    let y = rank_first_key(rows);
    let mut both = Ties::default();
    for run in rows.chunk_by(|one, other| one == other) {
        both.add(run.len());
    }
    let mut total = Ties::default();
    total.add(rows.len());
    AllTies { x, y, both, total }
}

/// Knight's (1966) method: in rows sorted by y, the discordant pairs are the inversions of x.
fn discordant_pairs(mut rows: Vec<Row>) -> u64 {
    let n = rows.len();
    // The x ranks move to the front half, and the back half is the merge sort's spare space.
    let words = rows.as_flattened_mut();
    for row in 0..n {
        words[row] = words[2 * row + 1];
    }
    words.copy_within(..n, n);
    let (x_ranks, spare) = words.split_at_mut(n);
    inversions(x_ranks, spare)
}

/// Merge-sorts `values` and counts the pairs that were out of order. `spare` starts as a copy of them.
fn inversions(values: &mut [u64], spare: &mut [u64]) -> u64 {
    const WORTH_A_THREAD: usize = 1 << 15;
    let n = values.len();
    if n < 2 {
        return 0;
    }
    let half = n / 2;
    // The two lists change roles at each level, so that nothing is copied back.
    let (left, right) = spare.split_at_mut(half);
    let (spare_left, spare_right) = values.split_at_mut(half);
    let mut count = if n > WORTH_A_THREAD {
        let (in_left, in_right) = rayon::join(|| inversions(left, spare_left), || inversions(right, spare_right));
        in_left + in_right
    } else {
        inversions(left, spare_left) + inversions(right, spare_right)
    };
    let mut i = 0;
    let mut j = 0;
    // Without a branch, since which side comes next cannot be predicted.
    while i < left.len() && j < right.len() {
        let crosses = right[j] < left[i];
        values[i + j] = left[i].min(right[j]);
        count += u64::from(crosses) * (half - i) as u64;
        i += usize::from(!crosses);
        j += usize::from(crosses);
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
fn exact_p_values(rows: &[Row]) -> PValues {
    let x: &[i64] = &rows.iter().map(|&[_, x]| decode(x)).collect::<Vec<_>>();
    let mut y: Vec<i64> = rows.iter().map(|&[y, _]| decode(y)).collect();
    let observed = (0..y.len()).fold(Scores::default(), |scores, row| scores.with_last(x, &y[..=row]));
    let mut counts = PValues { spearman: 0.0, kendall: 0.0 };
    Scores::default().each_order(x, &mut y, 0, &mut |scores| {
        counts.spearman += f64::from(scores.products.abs() >= observed.products.abs());
        counts.kendall += f64::from(scores.concordance.abs() >= observed.concordance.abs());
    });
    let pairings = factorial(x.len() as u64);
    PValues { spearman: counts.spearman / pairings, kendall: counts.kendall / pairings }
}

/// Spearman's ρ is Pearson's correlation of the mid-ranks.
fn spearman_rho(rows: &[Row], ties: &AllTies) -> f64 {
    let products: i128 = rows.iter().map(|&[y, x]| i128::from(decode(y)) * i128::from(decode(x))).sum();
    // The squares of doubled, centred ranks add up to (n³ − n − Σ (t³ − t)) / 3.
    let x_squares = (ties.total.cubes() - ties.x.cubes()) as f64 / 3.0;
    let y_squares = (ties.total.cubes() - ties.y.cubes()) as f64 / 3.0;
    (products as f64 / (x_squares * y_squares).sqrt()).clamp(-1.0, 1.0)
}

/// Kendall's S: concordant pairs less discordant ones.
fn kendall_score(rows: Vec<Row>, ties: &AllTies) -> f64 {
    let untied_pairs = (ties.total.pairs + ties.both.pairs - ties.x.pairs - ties.y.pairs) as i128 / 2;
    (untied_pairs - 2 * i128::from(discordant_pairs(rows))) as f64
}

/// τ-b: S over the geometric mean of the pairs that are not tied in x and those not tied in y.
fn kendall_tau(score: f64, ties: &AllTies) -> f64 {
    let AllTies { x, y, total, .. } = ties;
    2.0 * score / ((total.pairs - x.pairs) as f64 * (total.pairs - y.pairs) as f64).sqrt()
}

/// As in R's `cor.test`: ρ by t on n − 2 degrees of freedom, and S as normal, with its variance corrected for ties.
fn approximate_p_values(rho: f64, score: f64, ties: &AllTies, count: usize) -> PValues {
    let n = count as f64;
    let t = rho * ((n - 2.0) / (1.0 - rho * rho)).sqrt();
    let AllTies { x, y, total, .. } = ties;
    let variance = (total.variance_term() - x.variance_term() - y.variance_term()) / 18.0
        + x.pairs as f64 * y.pairs as f64 / (2.0 * total.pairs as f64)
        + x.triples as f64 * y.triples as f64 / (9.0 * total.triples as f64);
    // No test on ranks can be surer than this, since two of the n! pairings are perfect.
    let least = 2.0 / factorial(count as u64);
    PValues {
        spearman: t_two_sided(t, n - 2.0).max(least),
        kendall: (2.0 * normal_tail(score.abs() / variance.sqrt())).max(least),
    }
}

/// Both correlations, each with its two-sided p-value.
pub fn ranks(sample: &Sample) -> Ranks {
    let mut rows = sample.collect(Purpose::Ranks, |x, y| [sort_key(x), sort_key(y)]);
    let count = rows.len();
    let ties = rank_both_keys(&mut rows);
    let rho = spearman_rho(&rows, &ties);
    let exact = (count <= EXACT_LIMIT).then(|| exact_p_values(&rows));
    let score = kendall_score(rows, &ties);
    let p = exact.unwrap_or_else(|| approximate_p_values(rho, score, &ties, count));
    Ranks { spearman: RankTest::new(rho, p.spearman), kendall: RankTest::new(kendall_tau(score, &ties), p.kendall) }
}

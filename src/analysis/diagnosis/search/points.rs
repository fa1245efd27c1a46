//! The points that are still under study, and where each came from.

use super::least_squares::Products;
use super::summaries::Standardised;
use crate::analysis::diagnosis::cause::Evidence;

/// Of many rows, some that add less than this share to SSE, and each less than it to Σ(x − x̄)², decide nothing.
const TELLING_SHARE: f64 = 0.1;

pub struct Points<'a> {
    pub evidence: &'a Evidence,
    /// The place of each point in the evidence.
    places: Vec<usize>,
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    /// Whether each point comes straight after the one before it.
    pub follows: Vec<bool>,
}

impl<'a> Points<'a> {
    pub fn all(evidence: &'a Evidence) -> Self {
        let n = evidence.x.len();
        let mut follows = vec![true; n];
        for &start in evidence.breaks.iter().chain(&[0]).filter(|&&start| start < n) {
            follows[start] = false;
        }
        Self { evidence, places: (0..n).collect(), x: evidence.x.clone(), y: evidence.y.clone(), follows }
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// The row of the table that a point is.
    pub fn row(&self, point: usize) -> usize {
        self.evidence.rows[self.places[point]]
    }

    /// The cells of another column at these points.
    pub fn cells<T: Copy>(&self, column: &[T]) -> Vec<T> {
        self.places.iter().map(|&place| column[place]).collect()
    }

    /// All but some points, which are given in rising order.
    pub fn without(&self, dropped: &[usize]) -> Self {
        let mut rest = Self { evidence: self.evidence, places: vec![], x: vec![], y: vec![], follows: vec![] };
        let mut previous_is_kept = false;
        for point in 0..self.len() {
            let is_kept = dropped.binary_search(&point).is_err();
            if is_kept {
                rest.places.push(self.places[point]);
                rest.x.push(self.x[point]);
                rest.y.push(self.y[point]);
                rest.follows.push(previous_is_kept && self.follows[point]);
            }
            previous_is_kept = is_kept;
        }
        rest
    }

    /// The lag-1 autocorrelation Σ vₜ vₜ₋₁ / Σ vₜ² of values whose mean is 0, allowing for the breaks between runs.
    pub fn lag_correlation(&self, values: &[f64]) -> f64 {
        let products: Vec<f64> = self.followers().map(|point| values[point] * values[point - 1]).collect();
        let mean_square = values.iter().map(|value| value * value).sum::<f64>() / values.len() as f64;
        products.iter().sum::<f64>() / (products.len() + 1) as f64 / mean_square
    }

    /// The change from each point to the next.
    pub fn steps(&self, values: &[f64]) -> Vec<f64> {
        self.followers().map(|point| values[point] - values[point - 1]).collect()
    }

    fn followers(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&point| self.follows[point])
    }

    /// A sample of a large file comes with its most influential rows, as runs of one. The extremes of a million sound
    /// rows would pass for strays among two thousand, so only those that tell on the whole file are kept.
    pub fn without_harmless_extremes(self) -> Self {
        if self.evidence.breaks.is_empty() {
            return self;
        }
        let (Some(x), Some(y)) = (Standardised::of(self.x.clone()), Standardised::of(self.y.clone())) else {
            return self;
        };
        let is_alone = |point: usize| !self.follows[point] && self.follows.get(point + 1) != Some(&true);
        let (mut extremes, in_runs): (Vec<usize>, Vec<usize>) = (0..self.len()).partition(|&point| is_alone(point));
        if in_runs.len() < extremes.len() {
            return self;
        }
        let row = |point: usize| [1.0, x.values[point], y.values[point]];
        let line = Products::of(in_runs.iter().map(|&point| row(point))).solve();
        let mean_x = in_runs.iter().map(|&point| x.values[point]).sum::<f64>() / in_runs.len() as f64;
        let threshold = TELLING_SHARE * self.evidence.n as f64 / in_runs.len() as f64;
        let squared_residual = |point: usize| line.residual(&row(point)).powi(2);
        extremes.retain(|&point| (x.values[point] - mean_x).powi(2) < threshold * line.sxx);
        // The mildest are harmless for as long as they add little together.
        extremes.sort_by(|&one, &other| squared_residual(one).total_cmp(&squared_residual(other)));
        let mut added_to_sse = 0.0;
        extremes.retain(|&point| {
            added_to_sse += squared_residual(point);
            added_to_sse < threshold * line.sse
        });
        extremes.sort_unstable();
        self.without(&extremes)
    }
}

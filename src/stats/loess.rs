//! Cleveland's (1979) loess: a quadratic fitted around each x to the nearest three quarters of the rows.

use rayon::prelude::*;

use super::numeric::scale::Scale;
use super::points::{Block, Points};
use super::sample::Sample;
use crate::base::Span;
use crate::base::memory::Purpose;

/// Above this many rows, nearby rows are pooled into bins first.
pub const EXACT_LIMIT: usize = 5000;
/// The share of the rows that each local fit sees, which R calls the span.
const NEIGHBOUR_SHARE: f64 = 0.75;
/// Half the bin edges are evenly spaced and half follow the rows, so that both crowds and tails are resolved.
const EDGES: usize = 512;

/// Some rows taken as one point, at their mean x and y.
#[derive(Clone, Copy)]
struct Bin {
    count: f64,
    x: f64,
    y: f64,
}

#[derive(Clone, Copy, Default)]
struct BinSums {
    count: f64,
    sum_x: f64,
    sum_y: f64,
}

impl BinSums {
    fn add(&mut self, row: Point) {
        self.merge(Self { count: 1.0, sum_x: row.x, sum_y: row.y });
    }

    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.sum_x += other.sum_x;
        self.sum_y += other.sum_y;
    }

    fn means(self) -> Bin {
        Bin { count: self.count, x: self.sum_x / self.count, y: self.sum_y / self.count }
    }
}

/// A row, with x as a share of its range and y scaled, so that their powers stay in range.
#[derive(Clone, Copy)]
struct Point {
    x: f64,
    y: f64,
}

/// The smooth at the data's x values, joined by straight pieces.
#[derive(Clone, Debug)]
pub struct Loess {
    span: Span,
    /// As shares of `span`.
    places: Vec<f64>,
    values: Vec<f64>,
}

impl Loess {
    pub fn new(sample: &Sample) -> Self {
        let extent = sample.extent();
        let span = extent.x;
        let scale = Scale::of(extent.y.magnitude());
        let point = |x: f64, y: f64| Point { x: span.share(x), y: y * scale.factor };
        let bins = if extent.n <= EXACT_LIMIT {
            bin_each_x(sample.collect(Purpose::Column, point))
        } else {
            bin_between(&edges(sample, span, extent.n), sample, point)
        };
        let neighbours = (extent.n as f64 * NEIGHBOUR_SHARE).floor();
        let values = (0..bins.len()).into_par_iter().map(|centre| scale.undo(smooth(&bins, centre, neighbours)));
        Self { span, places: bins.iter().map(|bin| bin.x).collect(), values: values.collect() }
    }

    pub fn at(&self, x: f64) -> f64 {
        let place = self.span.share(x);
        let places = &self.places;
        if places.len() < 2 {
            return self.values.first().copied().unwrap_or(f64::NAN);
        }
        let right = places.partition_point(|&known| known < place).clamp(1, places.len() - 1);
        let share = (place - places[right - 1]) / (places[right] - places[right - 1]);
        self.values[right - 1] * (1.0 - share) + self.values[right] * share
    }
}

fn bin_each_x(mut rows: Vec<Point>) -> Vec<Bin> {
    rows.sort_by(|a, b| a.x.total_cmp(&b.x));
    let mut bins = Vec::new();
    for at_one_x in rows.chunk_by(|a, b| a.x == b.x) {
        let mut sums = BinSums::default();
        for &row in at_one_x {
            sums.add(row);
        }
        // The mean of equal values may round to another.
        bins.push(Bin { x: at_one_x[0].x, ..sums.means() });
    }
    bins
}

/// In rising order, as shares of `span`.
fn edges(sample: &Sample, span: Span, n: usize) -> Vec<f64> {
    let at_rows = sample.used.iter().step_by(n.div_ceil(EDGES)).map(|row| span.share(sample.x.get(row)));
    let evenly_spaced = (1..EDGES).map(|edge| edge as f64 / EDGES as f64);
    let mut edges: Vec<f64> = at_rows.chain(evenly_spaced).collect();
    edges.sort_by(f64::total_cmp);
    edges
}

fn bin_between(edges: &[f64], sample: &Sample, point: impl Fn(f64, f64) -> Point + Sync) -> Vec<Bin> {
    let step = |bins: &mut Vec<BinSums>, block: &Block| {
        for (&x, &y) in block.x.iter().zip(block.y) {
            let row = point(x, y);
            bins[edges.partition_point(|&edge| edge <= row.x)].add(row);
        }
    };
    let bins = sample.fold(|| vec![BinSums::default(); edges.len() + 1], step, merge_bins);
    bins.into_iter().filter(|bin| bin.count > 0.0).map(BinSums::means).collect()
}

fn merge_bins(mut bins: Vec<BinSums>, later: Vec<BinSums>) -> Vec<BinSums> {
    for (bin, more) in bins.iter_mut().zip(later) {
        bin.merge(more);
    }
    bins
}

/// The bins nearest to one of them, which hold at least so many rows.
fn neighbourhood(bins: &[Bin], centre: usize, rows: f64) -> &[Bin] {
    let distance = |index: usize| bins.get(index).map_or(f64::INFINITY, |bin| (bin.x - bins[centre].x).abs());
    let mut first = centre;
    let mut last = centre;
    let mut count = bins[centre].count;
    while count < rows {
        if distance(first.wrapping_sub(1)) <= distance(last + 1) {
            first -= 1;
            count += bins[first].count;
        } else {
            last += 1;
            count += bins[last].count;
        }
    }
    &bins[first..=last]
}

/// The local quadratic's value at one bin. The weights are tricube, (1 − |u|³)³, where u is the distance over that
/// of the furthest neighbour.
fn smooth(bins: &[Bin], centre: usize, neighbours: f64) -> f64 {
    let near = neighbourhood(bins, centre, neighbours);
    let centre = bins[centre];
    let bandwidth = (near[0].x - centre.x).abs().max((near[near.len() - 1].x - centre.x).abs());
    let mut equations = NormalEquations::default();
    let mut weighted_bins = 0;
    for bin in near {
        let u = (bin.x - centre.x) / bandwidth;
        let weight = bin.count * (1.0 - u.abs().powi(3)).powi(3);
        equations.add(u, bin.y - centre.y, weight);
        weighted_bins += usize::from(weight > 0.0);
    }
    let correction = equations.intercept();
    // Through three places or fewer, a quadratic passes through each mean.
    centre.y + if weighted_bins > 3 && correction.is_finite() { correction } else { 0.0 }
}

/// Of a weighted quadratic in u. Each field is the sum that it spells: `wu2y` is Σ w u² y.
#[derive(Default)]
struct NormalEquations {
    w: f64,
    wu: f64,
    wu2: f64,
    wu3: f64,
    wu4: f64,
    wy: f64,
    wuy: f64,
    wu2y: f64,
}

impl NormalEquations {
    fn add(&mut self, u: f64, y: f64, w: f64) {
        self.w += w;
        self.wu += w * u;
        self.wu2 += w * u * u;
        self.wu3 += w * u * u * u;
        self.wu4 += w * (u * u) * (u * u);
        self.wy += w * y;
        self.wuy += w * u * y;
        self.wu2y += w * u * u * y;
    }

    /// The value at u = 0, by Cramer's rule with the cofactors of the first column.
    fn intercept(&self) -> f64 {
        let first = self.wu2 * self.wu4 - self.wu3 * self.wu3;
        let second = self.wu2 * self.wu3 - self.wu * self.wu4;
        let third = self.wu * self.wu3 - self.wu2 * self.wu2;
        let determinant = first * self.w + second * self.wu + third * self.wu2;
        (first * self.wy + second * self.wuy + third * self.wu2y) / determinant
    }
}

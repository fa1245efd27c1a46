//! Cleveland's loess: a quadratic fitted around each x to the nearest three quarters of the rows.

use rayon::prelude::*;

use super::numeric::scale::Scale;
use super::{Block, Points, Sample, Span};
use crate::base::memory::Purpose;

/// Above this many rows, nearby rows are pooled into bins first.
pub const EXACT_LIMIT: usize = 5000;
const SPAN: f64 = 0.75;
/// Half the bin edges are evenly spaced and half follow the rows, so that both crowds and tails are resolved.
const EDGES: usize = 512;

/// Rows pooled at one x: their number, and sums of x and y until [`Knot::finished`] makes those means.
#[derive(Clone, Copy, Default)]
struct Knot {
    count: f64,
    x: f64,
    y: f64,
}

impl Knot {
    fn add(&mut self, other: Self) {
        *self = Self { count: self.count + other.count, x: self.x + other.x, y: self.y + other.y };
    }

    fn finished(self) -> Self {
        Self { count: self.count, x: self.x / self.count, y: self.y / self.count }
    }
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
        let (span, scale) = (extent.x, Scale::of(extent.y.magnitude()));
        let knot = |x: f64, y: f64| Knot { count: 1.0, x: span.share(x), y: y * scale.factor };
        let knots = if extent.n <= EXACT_LIMIT {
            by_value(sample.collect(Purpose::Column, knot))
        } else {
            by_bin(sample, extent.n, knot)
        };
        let nearest = (extent.n as f64 * SPAN).floor();
        let values =
            knots.par_iter().enumerate().map(|(index, _)| scale.undo(smooth(&knots, index, nearest))).collect();
        Self { span, places: knots.iter().map(|knot| knot.x).collect(), values }
    }

    pub fn at(&self, x: f64) -> f64 {
        let (place, places) = (self.span.share(x), &self.places);
        if places.len() < 2 {
            return self.values.first().copied().unwrap_or(f64::NAN);
        }
        let right = places.partition_point(|&known| known < place).clamp(1, places.len() - 1);
        let share = (place - places[right - 1]) / (places[right] - places[right - 1]);
        self.values[right - 1] * (1.0 - share) + self.values[right] * share
    }
}

fn by_value(mut rows: Vec<Knot>) -> Vec<Knot> {
    rows.sort_by(|a, b| a.x.total_cmp(&b.x));
    let pool = |run: &[Knot]| {
        let mut sum = Knot::default();
        run.iter().for_each(|&row| sum.add(row));
        Knot { x: run[0].x, ..sum.finished() }
    };
    rows.chunk_by(|a, b| a.x == b.x).map(pool).collect()
}

fn by_bin(sample: &Sample, n: usize, knot: impl Fn(f64, f64) -> Knot + Sync) -> Vec<Knot> {
    let crowd = sample.used.iter().step_by(n.div_ceil(EDGES)).map(|row| knot(sample.x.get(row), 0.0).x);
    let mut edges: Vec<f64> = crowd.chain((1..EDGES).map(|edge| edge as f64 / EDGES as f64)).collect();
    edges.sort_by(f64::total_cmp);
    let step = |bins: &mut Vec<Knot>, block: &Block| {
        for (&x, &y) in block.x.iter().zip(block.y) {
            let row = knot(x, y);
            bins[edges.partition_point(|&edge| edge <= row.x)].add(row);
        }
    };
    let merge = |mut bins: Vec<Knot>, more: Vec<Knot>| {
        bins.iter_mut().zip(more).for_each(|(bin, more)| bin.add(more));
        bins
    };
    let bins = sample.fold(|| vec![Knot::default(); edges.len() + 1], step, merge);
    bins.into_iter().filter(|bin| bin.count > 0.0).map(Knot::finished).collect()
}

/// The local quadratic's value at one knot, with tricube weights that reach to the `nearest`-th row.
fn smooth(knots: &[Knot], centre: usize, nearest: f64) -> f64 {
    let distance = |index: usize| knots.get(index).map_or(f64::INFINITY, |knot| (knot.x - knots[centre].x).abs());
    let (mut first, mut last, mut count) = (centre, centre, knots[centre].count);
    while count < nearest {
        let left = distance(first.wrapping_sub(1)) <= distance(last + 1);
        (first, last) = if left { (first - 1, last) } else { (first, last + 1) };
        count += knots[if left { first } else { last }].count;
    }
    let reach = distance(first).max(distance(last));
    let (mut moments, mut products, mut inside) = ([0.0; 5], [0.0; 3], 0);
    for knot in &knots[first..=last] {
        let u = (knot.x - knots[centre].x) / reach;
        let weight = knot.count * (1.0 - u.abs().powi(3)).powi(3);
        let powers = [weight, weight * u, weight * u * u, weight * u * u * u, weight * (u * u) * (u * u)];
        (0..5).for_each(|power| moments[power] += powers[power]);
        (0..3).for_each(|power| products[power] += powers[power] * (knot.y - knots[centre].y));
        inside += usize::from(weight > 0.0);
    }
    let [m0, m1, m2, m3, m4] = moments;
    let cofactors = [m2 * m4 - m3 * m3, m2 * m3 - m1 * m4, m1 * m3 - m2 * m2];
    let by_cofactors = |column: [f64; 3]| (0..3).map(|index| cofactors[index] * column[index]).sum::<f64>();
    let correction = by_cofactors(products) / by_cofactors([m0, m1, m2]);
    // Through three places or fewer, a quadratic passes through each mean.
    knots[centre].y + if inside > 3 && correction.is_finite() { correction } else { 0.0 }
}

//! Pearson's r of many pairs in one pass, each on the rows that both of its columns have.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use rayon::prelude::*;

use crate::base::lanes::{LANES, Lane};
use crate::base::{Cancel, Mask, Series};
use crate::stats::{Fit, Sample, Shape};

/// So few rows of some dozens of columns stay in the processor's cache while all their products are taken.
const BLOCK: usize = 256;
/// Fixed, so that sums are added in the same order on any number of threads.
const TASK: usize = 32 * BLOCK;
/// A column meets so many partners at once, which spares loading it for each.
const TILE: usize = 4;
/// A sum of squares about the mean that is a smaller share of the raw one has lost too many digits.
const LEAST_SHARE_LEFT: f64 = 1e-4;

/// A column, and a value amid its own that is taken off before anything is squared.
#[derive(Clone)]
pub struct Centred {
    pub values: Series,
    pub centre: f64,
    pub is_constant: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Linear {
    pub n: usize,
    pub r: Option<f64>,
}

/// Which pairs of a list of columns are wanted: each column from `first` on, with those before it and before `end`.
#[derive(Clone, Copy)]
pub struct Partners {
    pub first: usize,
    pub end: usize,
}

impl Partners {
    fn of(self, column: usize) -> Range<usize> {
        0..column.min(self.end)
    }

    /// The places of each pair's later and earlier column.
    pub fn pairs(self, columns: usize) -> impl Iterator<Item = [usize; 2]> {
        (self.first..columns).flat_map(move |later| self.of(later).map(move |earlier| [later, earlier]))
    }
}

#[derive(Clone, Copy, Default)]
struct Moments {
    n: f64,
    sum: f64,
    squares: f64,
}

impl Moments {
    #[inline(always)]
    fn add(&mut self, other: Self) {
        self.n += other.n;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    /// The root of the sum of squares about the mean, unless rounding or overflow has spoilt it.
    fn spread(self) -> Option<f64> {
        let about_mean = self.squares - self.sum * self.sum / self.n;
        (about_mean > LEAST_SHARE_LEFT * self.squares && (1e-200..1e200).contains(&about_mean))
            .then(|| about_mean.sqrt())
    }
}

#[derive(Clone, Copy, Default)]
struct Sums {
    later: Moments,
    earlier: Moments,
    products: f64,
}

impl Sums {
    #[inline(always)]
    fn add(&mut self, other: Self) {
        self.later.add(other.later);
        self.earlier.add(other.earlier);
        self.products += other.products;
    }

    /// r = Sxy / √(Sxx Syy)
    fn r(self) -> Option<f64> {
        let about_means = self.products - self.later.sum * self.earlier.sum / self.later.n;
        Some((about_means / self.later.spread()? / self.earlier.spread()?).clamp(-1.0, 1.0))
    }
}

/// One column's part of a block of rows.
#[derive(Clone)]
#[repr(align(64))]
struct Strip {
    /// Centred, and 0 where there is no value.
    values: [f64; BLOCK],
    /// 1 where there is a value, and 0 elsewhere.
    present: [f64; BLOCK],
    moments: Moments,
}

#[inline(always)]
fn vector<S: Simd>(simd: S, values: &[f64; BLOCK], step: usize) -> f64x8<S> {
    f64x8::from_slice(simd, &values[step * LANES..][..LANES])
}

#[inline(always)]
fn total<S: Simd>(lanes: f64x8<S>) -> f64 {
    let [a, b, c, d, e, f, g, h] = *lanes.as_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

impl Strip {
    const EMPTY: Self =
        Self { values: [0.0; BLOCK], present: [0.0; BLOCK], moments: Moments { n: 0.0, sum: 0.0, squares: 0.0 } };

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, values: &[f64], centre: f64) {
        for ((slot, present), &value) in self.values.iter_mut().zip(&mut self.present).zip(values) {
            *slot = if value.is_nan() { 0.0 } else { value - centre };
            *present = if value.is_nan() { 0.0 } else { 1.0 };
        }
        self.values[values.len()..].fill(0.0);
        self.present[values.len()..].fill(0.0);
        self.moments = self.moments_where(simd, &self.present);
    }

    #[inline(always)]
    fn moments_where<S: Simd>(&self, simd: S, kept: &[f64; BLOCK]) -> Moments {
        let [mut n, mut sum, mut squares] = [f64x8::splat(simd, 0.0); 3];
        for step in 0..BLOCK / LANES {
            let kept = vector(simd, kept, step);
            let values = vector(simd, &self.values, step) * kept;
            n = vector(simd, &self.present, step).fused(kept, n);
            sum += values;
            squares = values.fused(values, squares);
        }
        Moments { n: total(n), sum: total(sum), squares: total(squares) }
    }

    /// Its moments on the rows that another strip has, of the block's so many.
    #[inline(always)]
    fn moments_beside<S: Simd>(&self, simd: S, other: &Self, rows: f64) -> Moments {
        if other.moments.n == rows { self.moments } else { self.moments_where(simd, &other.present) }
    }

    /// Adds its sums with up to [`TILE`] partners.
    #[inline(always)]
    fn meet<S: Simd>(&self, simd: S, partners: &[Self], rows: f64, sums: &mut [Sums]) {
        let tile: [&Self; TILE] = std::array::from_fn(|place| partners.get(place).unwrap_or(self));
        let mut products = [f64x8::splat(simd, 0.0); TILE];
        for step in 0..BLOCK / LANES {
            let own = vector(simd, &self.values, step);
            for place in 0..TILE {
                products[place] = own.fused(vector(simd, &tile[place].values, step), products[place]);
            }
        }
        for ((sums, partner), products) in sums.iter_mut().zip(partners).zip(products) {
            sums.add(Sums {
                later: self.moments_beside(simd, partner, rows),
                earlier: partner.moments_beside(simd, self, rows),
                products: total(products),
            });
        }
    }
}

#[inline(always)]
fn sum_task<S: Simd>(simd: S, columns: &[Centred], partners: Partners, used: &Mask, task: Range<usize>) -> Vec<Sums> {
    let mut sums = vec![Sums::default(); partners.pairs(columns.len()).count()];
    let mut strips = vec![Strip::EMPTY; columns.len()];
    let mut gathered = Vec::new();
    for start in task.clone().step_by(BLOCK) {
        let block = start..task.end.min(start + BLOCK);
        let has_gaps = !used.covers(block.clone());
        let members = if has_gaps { used.members(block.clone()).count() } else { block.len() };
        for (strip, column) in strips.iter_mut().zip(columns) {
            let mut values = column.values.slice(block.clone());
            if has_gaps {
                gathered.clear();
                used.push_values(&column.values, block.clone(), &mut gathered);
                values = &gathered;
            }
            strip.fill(simd, values, column.centre);
        }
        let mut done = 0;
        for later in partners.first..columns.len() {
            for tile in strips[partners.of(later)].chunks(TILE) {
                strips[later].meet(simd, tile, members as f64, &mut sums[done..]);
                done += tile.len();
            }
        }
    }
    sums
}

/// By the fitter, which is slower and loses no digits.
fn careful_r(x: &Series, y: &Series, used: &Mask) -> Option<f64> {
    let used = Mask::matching(x, f64::is_finite).and(&Mask::matching(y, f64::is_finite)).and(used);
    let sample = Sample { x: x.clone(), y: y.clone(), w: None, used: Arc::new(used), absorbed: None };
    // The level bears only on the interval.
    Fit::new(&sample, Shape::LINE).ok()?.correlation(0.95).r
}

/// In the order of [`Partners::pairs`].
pub fn correlate(columns: &[Centred], partners: Partners, used: &Mask) -> Vec<Linear> {
    let rows = columns.first().map_or(0, |column| column.values.len());
    let cancel = Cancel::current();
    let run = |task: usize| {
        cancel.check();
        let task = task * TASK..rows.min((task + 1) * TASK);
        dispatch!(Level::new(), simd => sum_task(simd, columns, partners, used, task))
    };
    let tasks: Vec<Vec<Sums>> = (0..rows.div_ceil(TASK)).into_par_iter().map(run).collect();
    let linear = |(place, [later, earlier]): (usize, [usize; 2])| {
        let mut sums = Sums::default();
        tasks.iter().for_each(|task| sums.add(task[place]));
        let n = sums.later.n as usize;
        if n < 3 || columns[later].is_constant || columns[earlier].is_constant {
            return Linear { n, r: None };
        }
        Linear { n, r: sums.r().or_else(|| careful_r(&columns[earlier].values, &columns[later].values, used)) }
    };
    partners.pairs(columns.len()).enumerate().map(linear).collect()
}

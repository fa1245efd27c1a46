//! The sums of squares and products of every group, from one pass over the rows, and the straight line that they give.
//!
//! The sums are about zero, in double-double. Where centring them would cancel too many of their 32 digits, they give
//! no line, and the group must be fitted from its rows.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use super::fit::Fit;
use super::numeric::double::Double;
use super::points::{Block, Extent};
use super::sample::{Sample, reduce};
use super::shape::Shape;
use crate::base::lanes::LANES;
use crate::base::memory::{self, Purpose};
use crate::base::{Cancel, Series, Span};

/// A centred sum is trusted while it keeps this share of the sum that it came from.
const SAFE_SHARE: f64 = 1e-11;
/// Outside these, the low half of a product may have been lost, or its square may overflow.
const SAFE_SUMS: Span = Span { low: 1e-100, high: 1e100 };
/// The rows are cut into parts by their number alone, so that the sums are the same on any number of threads.
const MOST_PARTS: usize = 8;
/// A part has sums of its own for every group, which is worth while only where it has so many rows for each.
const LEAST_ROWS_FOR_A_GROUP: usize = 64;
/// Parts start at multiples of this, and look out for cancelling as often.
const STRETCH: usize = 1 << 16;

/// Each array is one vector and one line of the cache, so a row costs a few instructions however many groups there are.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct GroupSums {
    /// The two halves of Σ w x, Σ w y, Σ w x², Σ w y², Σ w x y, Σ w and n.
    high: [f64; LANES],
    low: [f64; LANES],
    /// The greatest x, y, −x, −y, w and −row. The least of something is thus found with the same instruction.
    greatest: [f64; LANES],
}

impl Default for GroupSums {
    fn default() -> Self {
        Self { high: [0.0; LANES], low: [0.0; LANES], greatest: [f64::NEG_INFINITY; LANES] }
    }
}

impl GroupSums {
    /// One for each code below `groups`. A row whose code is NaN is in none.
    pub fn of_each(sample: &Sample, codes: &Series, groups: usize) -> Vec<Self> {
        let rows = codes.len();
        let parts = (rows / STRETCH.max(LEAST_ROWS_FOR_A_GROUP * groups)).clamp(1, MOST_PARTS);
        let part_rows = rows.div_ceil(parts).next_multiple_of(STRETCH);
        let cancel = Cancel::current();
        let sum_part = |part: usize| {
            let mut sums = memory::collect(std::iter::repeat_n(Self::default(), groups), Purpose::Groups);
            for start in (part * part_rows..rows.min((part + 1) * part_rows)).step_by(STRETCH) {
                cancel.check();
                let stretch = start..rows.min(start + STRETCH);
                let codes = codes.slice(stretch.clone());
                sample.visit(
                    stretch,
                    0,
                    &mut |block| dispatch!(Level::new(), simd => add_block(simd, &mut sums, block, codes)),
                );
            }
            sums
        };
        reduce(0..parts, &sum_part, &merge_parts)
    }

    pub fn n(&self) -> usize {
        let [.., n, _] = self.high;
        n as usize
    }

    pub fn first_row(&self) -> usize {
        let [.., minus_row, _, _] = self.greatest;
        -minus_row as usize
    }

    fn extent(&self) -> Extent {
        let [x, y, minus_x, minus_y, w, ..] = self.greatest;
        Extent { n: self.n(), x: Span::between(-minus_x, x), y: Span::between(-minus_y, y), w: Span::between(w, w) }
    }

    fn sum(&self, lane: usize) -> Double {
        Double::sum(self.high[lane], self.low[lane])
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, row: usize, x: f64, y: f64, weight: Option<f64>) {
        let left = f64x8::from_slice(simd, &[x, y, x, y, x, 1.0, 1.0, 1.0]);
        let right = f64x8::from_slice(simd, &[1.0, 1.0, x, y, y, 1.0, 1.0, 1.0]);
        let mut terms = Double::new(left).times(right);
        if let Some(w) = weight {
            terms = terms.times(f64x8::from_slice(simd, &[w, w, w, w, w, w, 1.0, 1.0]));
        }
        let mut sums = Double { hi: f64x8::from_slice(simd, &self.high), lo: f64x8::from_slice(simd, &self.low) };
        sums.accumulate(terms);
        self.high = *sums.hi.as_array();
        self.low = *sums.lo.as_array();

        let own = [x, y, -x, -y, weight.unwrap_or(1.0), -f64::from(row as u32), 0.0, 0.0];
        self.greatest = *f64x8::from_slice(simd, &self.greatest).max(f64x8::from_slice(simd, &own)).as_array();
    }

    fn merge(&mut self, later: &Self) {
        for lane in 0..LANES {
            let sum = self.sum(lane) + later.sum(lane);
            self.high[lane] = sum.hi;
            self.low[lane] = sum.lo;
            self.greatest[lane] = self.greatest[lane].max(later.greatest[lane]);
        }
    }

    /// b = Sxy / Sxx and SSE = Syy − b Sxy, unless too few digits of them are left.
    pub fn line(&self) -> Option<Fit> {
        let [sum_x, sum_y, sum_xx, sum_yy, sum_xy, sum_w] = std::array::from_fn(|lane| self.sum(lane));
        let mean_x = sum_x / sum_w;
        let mean_y = sum_y / sum_w;
        let sxx = sum_xx - mean_x * sum_x;
        let sxy = sum_xy - mean_x * sum_y;
        let slope = sxy / sxx;
        let sse = sum_yy - mean_y * sum_y - slope * sxy;
        // The rounding of Σ x² reaches SSE through the slope.
        let size_of_sse = sum_yy.value() + slope.value().powi(2) * sum_xx.value();
        let is_safe = [sum_w, sum_xx, sum_yy].iter().all(|sum| SAFE_SUMS.contains(sum.value()))
            && sxx.value() > SAFE_SHARE * sum_xx.value()
            && sse.value() > SAFE_SHARE * size_of_sse;
        if !is_safe {
            return None;
        }

        let extent = self.extent();
        let largest_weight = extent.w.high;
        let mut fit = Fit::unfitted(extent, Shape::LINE, None);
        let x_factor = fit.basis.scale.factor;
        let y_factor = fit.y_scale.factor;
        let w_factor = fit.w_scale.factor;
        fit.basis.alpha[0] = mean_x.times(x_factor) - Double::new(fit.basis.centre);
        fit.squared_norms[0] = sum_w.times(w_factor);
        fit.squared_norms[1] = sxx.times(w_factor).times(x_factor * x_factor);
        fit.coefficients[0] = mean_y.times(y_factor);
        fit.coefficients[1] = slope.times(y_factor / x_factor);
        fit.sse = sse.times(w_factor).times(y_factor * y_factor);
        fit.conclude(largest_weight);
        fit.is_in_range().then_some(fit)
    }
}

/// `codes` are those of the stretch that the block lies in.
#[inline(always)]
fn add_block<S: Simd>(simd: S, sums: &mut [GroupSums], block: &Block, codes: &[f64]) {
    for (point, (&x, &y)) in block.x.iter().zip(block.y).enumerate() {
        let row = block.row(point);
        let code = codes[row % STRETCH];
        if code.is_nan() {
            continue;
        }
        let group = &mut sums[code as u32 as usize];
        match block.w {
            Some(weights) => group.add(simd, row, x, y, Some(weights[point])),
            None => group.add(simd, row, x, y, None),
        }
    }
}

fn merge_parts(mut early: Vec<GroupSums>, late: Vec<GroupSums>) -> Vec<GroupSums> {
    for (sums, more) in early.iter_mut().zip(&late).filter(|(_, more)| more.n() > 0) {
        sums.merge(more);
    }
    early
}

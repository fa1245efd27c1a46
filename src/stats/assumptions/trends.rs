//! The regressions on x that the tests of linearity and of equal variance rest on, summed in plain doubles.
//!
//! They solve the normal equations, which lose digits where x takes few values or has far ones. They then give
//! nothing, and the test makes its regression with the fitter.

use fearless_simd::{Level, dispatch, f64x8, mask64x8, prelude::*};

use super::halves::Place;
use crate::base::lanes::{LANES, Lane, load, total};
use crate::stats::fit::Fit;
use crate::stats::plain_line::PlainLine;
use crate::stats::points::Block;

/// A difference that keeps this share of its terms still has about ten right digits.
const SAFE_SHARE: f64 = 1e-5;

/// The sums for a polynomial of some v in u, with so many terms.
#[derive(Clone, Copy)]
pub struct Trend<const TERMS: usize, L = f64> {
    /// Σ w uᵏ, from k = 0.
    low_powers: [L; TERMS],
    /// The same, from k = `TERMS`.
    high_powers: [L; TERMS],
    /// Σ w v uᵏ
    products: [L; TERMS],
    /// Σ w v²
    squares: L,
}

/// The sums of squares of a polynomial's regression.
pub struct Parts<const TERMS: usize> {
    /// What each power of x adds to those before it.
    pub explained: [f64; TERMS],
    pub residual: f64,
}

impl<const TERMS: usize, L: Lane> Trend<TERMS, L> {
    #[inline(always)]
    fn all(zero: L) -> Self {
        Self { low_powers: [zero; TERMS], high_powers: [zero; TERMS], products: [zero; TERMS], squares: zero }
    }

    #[inline(always)]
    fn add(&mut self, u: L, v: L, w: L) {
        self.squares = (w * v).fused(v, self.squares);
        let mut term = w;
        for k in 0..TERMS {
            self.low_powers[k] = self.low_powers[k] + term;
            self.products[k] = term.fused(v, self.products[k]);
            term = term * u;
        }
        // The highest power is twice the degree.
        for k in 0..TERMS - 1 {
            self.high_powers[k] = self.high_powers[k] + term;
            term = term * u;
        }
    }
}

impl<const TERMS: usize> Trend<TERMS> {
    #[inline(always)]
    fn absorb<L: Copy>(&mut self, other: &Trend<TERMS, L>, total: impl Fn(L) -> f64) {
        for k in 0..TERMS {
            self.low_powers[k] += total(other.low_powers[k]);
            self.high_powers[k] += total(other.high_powers[k]);
            self.products[k] += total(other.products[k]);
        }
        self.squares += total(other.squares);
    }

    fn power(&self, k: usize) -> f64 {
        if k < TERMS { self.low_powers[k] } else { self.high_powers[k - TERMS] }
    }

    /// By Gaussian elimination, one power at a time. `None` where too few digits would be left.
    pub fn parts(&self) -> Option<Parts<TERMS>> {
        let mut matrix: [[f64; TERMS]; TERMS] = std::array::from_fn(|j| std::array::from_fn(|k| self.power(j + k)));
        let mut right_side = self.products;
        let mut explained = [0.0; TERMS];
        for j in 0..TERMS {
            let pivot_row = matrix[j];
            if pivot_row[j] <= SAFE_SHARE * self.power(2 * j) {
                return None;
            }
            explained[j] = right_side[j].powi(2) / pivot_row[j];
            for later in j + 1..TERMS {
                let factor = pivot_row[later] / pivot_row[j];
                matrix[later].iter_mut().zip(pivot_row).for_each(|(entry, above)| *entry -= factor * above);
                right_side[later] -= factor * right_side[j];
            }
        }
        let residual = self.squares - explained.iter().sum::<f64>();
        (residual > SAFE_SHARE * self.squares).then_some(Parts { explained, residual })
    }
}

/// All in the fit's scaled units.
#[derive(Clone, Copy)]
pub struct Trends<L = f64> {
    /// Of the residuals.
    pub cubic: Trend<4, L>,
    /// Of the weighted squares of the residuals, with no weights of its own.
    pub of_squares: Trend<2, L>,
    /// Of the residuals on each side of the median of x.
    pub lower_half: Trend<2, L>,
    pub upper_half: Trend<2, L>,
}

impl<L: Lane> Trends<L> {
    #[inline(always)]
    fn all(zero: L) -> Self {
        Self {
            cubic: Trend::all(zero),
            of_squares: Trend::all(zero),
            lower_half: Trend::all(zero),
            upper_half: Trend::all(zero),
        }
    }
}

impl Default for Trends {
    fn default() -> Self {
        Self::all(0.0)
    }
}

impl Trends {
    pub(super) fn add(&mut self, fit: &Fit, line: PlainLine, median: Place, block: &Block) {
        dispatch!(Level::new(), simd => self.add_block(simd, fit, line, median, &block.without_lead()));
    }

    #[inline(always)]
    fn add_block<S: Simd>(&mut self, simd: S, fit: &Fit, line: PlainLine, median: Place, block: &Block) {
        let zero = f64x8::splat(simd, 0.0);
        let mut sums = Trends::all(zero);
        let ties_below = block.points_before(median.row);
        for start in (0..block.len()).step_by(LANES) {
            let x = load(simd, &block.x[start..], block.x[start]);
            let y = load(simd, &block.y[start..], block.y[start]) * fit.y_scale.factor;
            // Spare lanes repeat a real point, with no weight.
            let is_point = lanes_before(simd, block.len(), start).select(zero + 1.0, zero);
            let w = match block.w {
                Some(weights) => load(simd, &weights[start..], 0.0) * fit.w_scale.factor,
                None => is_point * fit.w_scale.factor,
            };
            let is_below = x.simd_lt(median.x) | (x.simd_eq(median.x) & lanes_before(simd, ties_below, start));
            let u = line.centred(x);
            let e = line.residual(u, y);
            sums.cubic.add(u, e, w);
            sums.of_squares.add(u, w * e * e, is_point);
            sums.lower_half.add(u, e, is_below.select(w, zero));
            sums.upper_half.add(u, e, is_below.select(zero, w));
        }
        self.absorb(&sums, total);
    }

    /// Adds another's sums, each of which `total` makes one number.
    #[inline(always)]
    fn absorb<L: Copy>(&mut self, other: &Trends<L>, total: impl Fn(L) -> f64) {
        self.cubic.absorb(&other.cubic, &total);
        self.of_squares.absorb(&other.of_squares, &total);
        self.lower_half.absorb(&other.lower_half, &total);
        self.upper_half.absorb(&other.upper_half, &total);
    }

    pub(super) fn merge(mut self, later: Self) -> Self {
        self.absorb(&later, |sum| sum);
        self
    }
}

/// Which of the eight points from `start` on come before `end`.
#[inline(always)]
fn lanes_before<S: Simd>(simd: S, end: usize, start: usize) -> mask64x8<S> {
    f64x8::from_fn(simd, |lane| lane as f64).simd_lt(end as f64 - start as f64)
}

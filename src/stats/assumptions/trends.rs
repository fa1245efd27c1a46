//! The regressions on x that the tests of linearity and of equal variance rest on, summed in plain doubles.
//!
//! They solve the normal equations, which lose digits where x takes few values or has far ones. They then give
//! nothing, and the test makes its regression with the fitter.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use super::halves::Place;
use crate::base::lanes::{LANES, Lane, load};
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

impl<const TERMS: usize> Default for Trend<TERMS> {
    fn default() -> Self {
        Self::all(0.0)
    }
}

impl<const TERMS: usize> Trend<TERMS> {
    /// Adds another's sums, each of which `total` makes one number.
    #[inline(always)]
    fn absorb<L: Copy>(&mut self, other: &Trend<TERMS, L>, total: impl Fn(L) -> f64) {
        for k in 0..TERMS {
            self.low_powers[k] += total(other.low_powers[k]);
            self.high_powers[k] += total(other.high_powers[k]);
            self.products[k] += total(other.products[k]);
        }
        self.squares += total(other.squares);
    }

    /// The lists have one length.
    #[inline(always)]
    fn add_points<S: Simd>(&mut self, simd: S, u: &[f64], v: &[f64], w: &[f64]) {
        let mut sums = Trend::<TERMS, _>::all(f64x8::splat(simd, 0.0));
        for start in (0..u.len()).step_by(LANES) {
            sums.add(load(simd, &u[start..], 0.0), load(simd, &v[start..], 0.0), load(simd, &w[start..], 0.0));
        }
        self.absorb(&sums, |lanes| lanes.as_array().iter().sum());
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
#[derive(Default)]
pub struct Trends {
    /// Of the residuals.
    pub cubic: Trend<4>,
    /// Of the weighted squares of the residuals, with no weights of its own.
    pub of_squares: Trend<2>,
    /// Of the residuals on each side of the median of x.
    pub lower_half: Trend<2>,
    pub upper_half: Trend<2>,
    scratch: Columns,
}

/// The points of one block.
#[derive(Default)]
struct Columns {
    centred: Vec<f64>,
    residuals: Vec<f64>,
    squares: Vec<f64>,
    ones: Vec<f64>,
    weights: Vec<f64>,
    /// 0 in the upper half.
    lower_weights: Vec<f64>,
}

#[inline(always)]
fn refill(list: &mut Vec<f64>, values: impl ExactSizeIterator<Item = f64>) {
    list.resize(values.len(), 0.0);
    for (slot, value) in list.iter_mut().zip(values) {
        *slot = value;
    }
}

impl Trends {
    pub(super) fn add(&mut self, fit: &Fit, line: PlainLine, median: Place, block: &Block) {
        // Under the dispatch, the compiler makes the plain loops below as wide as the processor's vectors.
        dispatch!(Level::new(), simd => self.add_block(simd, fit, line, median, &block.without_lead()));
    }

    #[inline(always)]
    fn add_block<S: Simd>(&mut self, simd: S, fit: &Fit, line: PlainLine, median: Place, block: &Block) {
        let Columns { centred, residuals, squares, ones, weights, lower_weights } = &mut self.scratch;
        ones.resize(block.len(), 1.0);
        refill(centred, block.x.iter().map(|&x| line.centred(x)));
        refill(residuals, centred.iter().zip(block.y).map(|(&x, &y)| line.residual(x, y * fit.y_scale.factor)));
        refill(weights, block.w.unwrap_or(ones).iter().map(|weight| weight * fit.w_scale.factor));
        self.cubic.add_points(simd, centred, residuals, weights);

        refill(squares, residuals.iter().zip(&*weights).map(|(e, w)| w * e * e));
        self.of_squares.add_points(simd, centred, squares, ones);

        let lower = median.points_below(block).zip(&*weights);
        refill(lower_weights, lower.map(|(is_below, &weight)| if is_below { weight } else { 0.0 }));
        self.lower_half.add_points(simd, centred, residuals, lower_weights);
        weights.iter_mut().zip(&*lower_weights).for_each(|(weight, lower)| *weight -= lower);
        self.upper_half.add_points(simd, centred, residuals, weights);
    }

    pub(super) fn merge(mut self, later: Self) -> Self {
        self.cubic.absorb(&later.cubic, |sum| sum);
        self.of_squares.absorb(&later.of_squares, |sum| sum);
        self.lower_half.absorb(&later.lower_half, |sum| sum);
        self.upper_half.absorb(&later.upper_half, |sum| sum);
        self
    }
}

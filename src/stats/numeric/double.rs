//! Double-double arithmetic (Dekker 1971): about 31 digits from a pair of doubles, on one number or eight at once.

use std::ops::{Add, Div, Mul, Sub};

use fearless_simd::{f64x8, prelude::*};

use crate::base::lanes::Lane;

/// The unevaluated sum `hi + lo`, where `lo` holds the digits that `hi` has no room for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Double<L = f64> {
    pub hi: L,
    pub lo: L,
}

impl<L: Lane> Double<L> {
    #[inline(always)]
    pub fn new(value: L) -> Self {
        Self { hi: value, lo: value.constant(0.0) }
    }

    /// `a + b` with nothing lost (Knuth's two-sum).
    #[inline(always)]
    pub fn sum(a: L, b: L) -> Self {
        let hi = a + b;
        let from_b = hi - a;
        Self { hi, lo: (a - (hi - from_b)) + (b - from_b) }
    }

    /// Adds without tidying the pair, which is enough for a running sum.
    #[inline(always)]
    pub fn accumulate(&mut self, term: Self) {
        let sum = Self::sum(self.hi, term.hi);
        *self = Self { hi: sum.hi, lo: self.lo + (sum.lo + term.lo) };
    }

    /// The product with a plain number. A fused multiply-add gives the rounding error of `hi × factor` exactly.
    #[inline(always)]
    pub fn times(self, factor: L) -> Self {
        let hi = self.hi * factor;
        let rounding_error = self.hi.fused(factor, -hi);
        Self { hi, lo: self.lo.fused(factor, rounding_error) }
    }

    /// Rounded to a plain number.
    #[inline(always)]
    pub fn value(self) -> L {
        self.hi + self.lo
    }
}

impl Double {
    pub const ZERO: Self = Self { hi: 0.0, lo: 0.0 };
    pub const ONE: Self = Self { hi: 1.0, lo: 0.0 };

    /// The same number in each lane of a vector like `like`.
    #[inline(always)]
    pub fn splat<L: Lane>(self, like: L) -> Double<L> {
        Double { hi: like.constant(self.hi), lo: like.constant(self.lo) }
    }

    /// The plain root r, and one step of Newton's method: r + (x − r²) / 2r.
    pub fn sqrt(self) -> Self {
        let root = self.value().sqrt();
        if root == 0.0 {
            return Self::ZERO;
        }
        let remainder = self - Self::new(root).times(root);
        Self::sum(root, remainder.value() / (2.0 * root))
    }
}

impl<S: Simd> Double<f64x8<S>> {
    /// The sum of the lanes, from the first to the last.
    #[inline(always)]
    pub fn total(self) -> Double {
        let mut total = Double::ZERO;
        for (&hi, &lo) in self.hi.as_array().iter().zip(self.lo.as_array()) {
            total.accumulate(Double { hi, lo });
        }
        Double::sum(total.hi, total.lo)
    }
}

impl<L: Lane> Add for Double<L> {
    type Output = Self;
    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        self.accumulate(other);
        let hi = self.hi + self.lo;
        Self { hi, lo: self.lo - (hi - self.hi) }
    }
}

impl<L: Lane> Sub for Double<L> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + Self { hi: -other.hi, lo: -other.lo }
    }
}

impl<L: Lane> Mul for Double<L> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let product = self.times(other.hi);
        Self { hi: product.hi, lo: self.hi.fused(other.lo, product.lo) }
    }
}

impl Div for Double {
    type Output = Self;
    #[inline(always)]
    fn div(self, divisor: Self) -> Self {
        // Long division, with two doubles for digits.
        let quotient = self.value() / divisor.value();
        let remainder = self - divisor.times(quotient);
        Self::sum(quotient, remainder.value() / divisor.value())
    }
}

impl std::iter::Sum for Double {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

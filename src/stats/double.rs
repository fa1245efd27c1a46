//! Double-double arithmetic (Dekker 1971): about 31 digits from a pair of doubles, on one number or eight at once.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::{f64x8, prelude::*};

/// Always eight, whatever the processor has, so that sums are added in the same order on every machine.
pub const LANES: usize = 8;

/// One double, or a vector of them.
pub trait Lane: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self> {
    /// `self * factor + addend`, rounded once.
    fn fused(self, factor: Self, addend: Self) -> Self;
    /// A constant of the same width as `self`.
    fn constant(self, value: f64) -> Self;
}

impl Lane for f64 {
    #[inline(always)]
    fn fused(self, factor: Self, addend: Self) -> Self {
        self.mul_add(factor, addend)
    }
    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        value
    }
}

impl<S: Simd> Lane for f64x8<S> {
    #[inline(always)]
    fn fused(self, factor: Self, addend: Self) -> Self {
        self.mul_add_precise(factor, addend)
    }
    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        Self::splat(self.simd, value)
    }
}

/// Up to eight values as a vector, with `padding` after them.
#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f64], padding: f64) -> f64x8<S> {
    if let Some(whole) = values.first_chunk::<LANES>() {
        return f64x8::from_slice(simd, whole);
    }
    let lanes: [f64; LANES] = std::array::from_fn(|lane| values.get(lane).copied().unwrap_or(padding));
    f64x8::from_slice(simd, &lanes)
}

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

    #[inline(always)]
    pub fn times(self, factor: L) -> Self {
        let hi = self.hi * factor;
        Self { hi, lo: self.lo.fused(factor, self.hi.fused(factor, -hi)) }
    }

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
    pub fn spread<L: Lane>(self, like: L) -> Double<L> {
        Double { hi: like.constant(self.hi), lo: like.constant(self.lo) }
    }

    pub fn sqrt(self) -> Self {
        let root = self.value().sqrt();
        if root == 0.0 {
            Self::ZERO
        } else {
            Self::sum(root, (self - Self::new(root).times(root)).value() / (2.0 * root))
        }
    }
}

impl<S: Simd> Double<f64x8<S>> {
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
        let first = self.value() / divisor.value();
        Self::sum(first, (self - divisor.times(first)).value() / divisor.value())
    }
}

impl std::iter::Sum for Double {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

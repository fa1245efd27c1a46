//! Arithmetic that is written once and runs on one double or on eight at a time.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::{f64x8, prelude::*};

/// Always eight, whatever the processor has, so that sums are added in the same order on every machine.
pub const LANES: usize = 8;

/// One double, or a vector of them.
pub trait Lane:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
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

/// Added from the first lane to the last.
#[inline(always)]
pub fn total<S: Simd>(lanes: f64x8<S>) -> f64 {
    lanes.as_array().iter().sum()
}

/// From here on, the fraction of a double counts whole numbers. Unlike a cast, that gives a conversion which every
/// processor can make for several numbers at once.
const TWO_TO_THE_52: f64 = 4_503_599_627_370_496.0;

/// Of a whole number from 0 to below 2^52.
#[inline(always)]
pub fn to_integer(whole: f64) -> u64 {
    (whole + TWO_TO_THE_52).to_bits() ^ TWO_TO_THE_52.to_bits()
}

/// The inverse of [`to_integer`].
#[inline(always)]
pub fn to_double(whole: u64) -> f64 {
    f64::from_bits(whole | TWO_TO_THE_52.to_bits()) - TWO_TO_THE_52
}

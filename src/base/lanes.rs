//! Arithmetic that is written once and runs on one double or on eight at a time.

use std::ops::{Add, Mul, Neg, Sub};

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

//! The least and greatest of some numbers.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use super::double::{LANES, load};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub low: f64,
    pub high: f64,
}

impl Default for Span {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Span {
    pub const EMPTY: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };

    /// From the smaller of two ends to the larger.
    pub fn between(one: f64, other: f64) -> Self {
        Self { low: one.min(other), high: one.max(other) }
    }

    /// NaNs are passed over.
    pub fn of(values: &[f64]) -> Self {
        dispatch!(Level::new(), simd => Self::of_lanes(simd, values))
    }

    #[inline(always)]
    fn of_lanes<S: Simd>(simd: S, values: &[f64]) -> Self {
        let (mut low, mut high) = (f64x8::splat(simd, f64::INFINITY), f64x8::splat(simd, f64::NEG_INFINITY));
        for lanes in values.chunks(LANES) {
            let lanes = load(simd, lanes, f64::NAN);
            (low, high) = (low.min_precise(lanes), high.max_precise(lanes));
        }
        let ends = low.as_array().iter().zip(high.as_array());
        ends.fold(Self::EMPTY, |span, (&low, &high)| span.join(Self { low, high }))
    }

    pub fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn with(self, value: f64) -> Self {
        self.join(Self { low: value, high: value })
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    // Halves come first, here and below, so that a span across the whole floating-point range does not overflow.
    pub fn middle(self) -> f64 {
        if self.low == self.high { self.low } else { self.low / 2.0 + self.high / 2.0 }
    }

    pub fn radius(self) -> f64 {
        self.high / 2.0 - self.low / 2.0
    }

    pub fn magnitude(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    /// Where a value lies: 0 at the low end and 1 at the high end.
    pub fn share(self, value: f64) -> f64 {
        (value / 2.0 - self.low / 2.0) / self.radius()
    }

    /// The inverse of [`Span::share`].
    pub fn at(self, share: f64) -> f64 {
        self.middle() + (2.0 * share - 1.0) * self.radius()
    }
}

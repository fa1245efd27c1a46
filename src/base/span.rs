//! The least and greatest of some numbers.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use super::lanes::{LANES, load};

/// A closed interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// The low end.
    pub low: f64,
    /// The high end.
    pub high: f64,
}

impl Default for Span {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Span {
    /// The span of no numbers. Joining it to another changes nothing.
    pub(crate) const EMPTY: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };

    /// From the smaller of two ends to the larger.
    pub(crate) fn between(one: f64, other: f64) -> Self {
        Self { low: one.min(other), high: one.max(other) }
    }

    /// From the least of some values to the greatest. NaNs are passed over.
    pub(crate) fn of(values: &[f64]) -> Self {
        dispatch!(Level::new(), simd => Self::of_lanes(simd, values))
    }

    #[inline(always)]
    fn of_lanes<S: Simd>(simd: S, values: &[f64]) -> Self {
        let mut low = f64x8::splat(simd, f64::INFINITY);
        let mut high = f64x8::splat(simd, f64::NEG_INFINITY);
        for lanes in values.chunks(LANES) {
            let lanes = load(simd, lanes, f64::NAN);
            low = low.min_precise(lanes);
            high = high.max_precise(lanes);
        }
        let ends = low.as_array().iter().zip(high.as_array());
        ends.fold(Self::EMPTY, |span, (&low, &high)| span.join(Self { low, high }))
    }

    /// The least span that holds both.
    pub(crate) fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Widened to hold a value.
    pub(crate) fn with(self, value: f64) -> Self {
        self.join(Self { low: value, high: value })
    }

    pub(crate) fn is_empty(self) -> bool {
        self.low > self.high
    }

    /// Whether a value lies between the ends, or on one.
    pub fn contains(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    /// Whether joining another span to it would change nothing.
    pub(crate) fn holds(self, other: Self) -> bool {
        self.join(other) == self
    }

    // Halves come first, here and below, so that a span across the whole floating-point range does not overflow.
    pub(crate) fn middle(self) -> f64 {
        if self.low == self.high { self.low } else { self.low / 2.0 + self.high / 2.0 }
    }

    /// The value within it that is nearest to another.
    pub(crate) fn nearest(self, value: f64) -> f64 {
        value.max(self.low).min(self.high)
    }

    /// Half the width.
    pub(crate) fn radius(self) -> f64 {
        self.high / 2.0 - self.low / 2.0
    }

    /// The largest absolute value in it.
    pub(crate) fn magnitude(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    /// Where a value lies: 0 at the low end and 1 at the high end.
    pub(crate) fn share(self, value: f64) -> f64 {
        (value / 2.0 - self.low / 2.0) / self.radius()
    }

    /// The inverse of [`Span::share`].
    pub(crate) fn at(self, share: f64) -> f64 {
        self.middle() + (2.0 * share - 1.0) * self.radius()
    }
}

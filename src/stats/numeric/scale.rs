//! Exact changes of units, which keep squares of very large and very small numbers in range.

/// A little inside the exponents of normal numbers, so that a factor and its inverse are both normal.
const LARGEST_EXPONENT: i32 = 1020;

/// A power of two that brings numbers near 1. Multiplying by it loses nothing.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// Original units are scaled units times 2 to this power. It is even, so that square roots scale exactly too.
    pub exponent: i32,
    /// Scaled units are original units times this.
    pub factor: f64,
}

impl Scale {
    /// The scale for numbers of up to this size.
    pub fn of(magnitude: f64) -> Self {
        let (_, exponent) = libm::frexp(magnitude);
        let even_exponent = exponent.clamp(-LARGEST_EXPONENT, LARGEST_EXPONENT) & !1;
        Self { exponent: even_exponent, factor: libm::scalbn(1.0, -even_exponent) }
    }

    /// From scaled units back to the original ones.
    pub fn undo(self, scaled: f64) -> f64 {
        scaled / self.factor
    }
}

/// `scaled` times 2 to a power, unless it would overflow or vanish on the way.
pub fn unscaled(scaled: f64, exponent: i32) -> Option<f64> {
    let value = libm::scalbn(scaled, exponent);
    (value.is_normal() || scaled == 0.0).then_some(value)
}

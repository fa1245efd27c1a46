//! The incomplete beta and gamma functions, accurate for parameters up to the billions.
//!
//! statrs stops its continued fractions early and takes the factor in front from differences of large logarithms,
//! which leaves 4 to 7 digits at a hundred million degrees of freedom. Here that factor comes from Loader's (2000)
//! saddle-point form, and the fractions run to convergence in double-double arithmetic.

use std::f64::consts::TAU;

use fearless_simd::{Level, dispatch};

use statrs::function::gamma::ln_gamma;

use super::numeric::double::Double;

/// A probability and its complement, each to full relative precision.
#[derive(Clone, Copy, Debug)]
pub struct Tails {
    pub lower: f64,
    pub upper: f64,
}

impl Tails {
    pub const UNDEFINED: Self = Self { lower: f64::NAN, upper: f64::NAN };

    fn from_lower(lower: f64) -> Self {
        Self { lower, upper: 1.0 - lower }
    }

    fn from_upper(upper: f64) -> Self {
        Self { lower: 1.0 - upper, upper }
    }
}

/// What Stirling's formula leaves out: ln Γ(a + 1) − (a + ½) ln a + a − ½ ln 2π.
fn stirling_error(a: f64) -> f64 {
    /// From here on, the series below is right to the last digit.
    const SERIES_FROM: f64 = 15.0;
    /// The coefficients of 1/a⁹, 1/a⁷, …, 1/a.
    const SERIES: [f64; 5] = [1.0 / 1188.0, -1.0 / 1680.0, 1.0 / 1260.0, -1.0 / 360.0, 1.0 / 12.0];
    if a < SERIES_FROM {
        return ln_gamma(a + 1.0) - (a + 0.5) * a.ln() + a - 0.5 * TAU.ln();
    }
    SERIES.iter().fold(0.0, |sum, term| sum / (a * a) + term) / a
}

/// `count ln(count / mean) + mean − count`, without the cancellation near `count = mean`.
///
/// There, with v = (count − mean) / (count + mean), it is (count − mean) v + 2 count (v³/3 + v⁵/5 + …).
fn deviance(count: f64, mean: Double) -> f64 {
    const SERIES_UP_TO: f64 = 0.1;
    const SERIES_TERMS: i32 = 9;
    let gap = (Double::new(count) - mean).value();
    let v = gap / (count + mean.value());
    if v.abs() > SERIES_UP_TO {
        return count * (count / mean.value()).ln() - gap;
    }
    let series: f64 = (1..=SERIES_TERMS).rev().map(|j| v.powi(2 * j + 1) / f64::from(2 * j + 1)).sum();
    gap * v + 2.0 * count * series
}

/// One level of a continued fraction: `numerator / (denominator + …)`.
struct Partial {
    numerator: Double,
    denominator: Double,
}

/// `first + a₁ / (b₁ + a₂ / (b₂ + …))` by Lentz's (1976) method, where `partial(m)` gives aₘ and bₘ.
fn continued_fraction(first: Double, partial: impl Fn(f64) -> Partial) -> f64 {
    // Its fused multiplications are then single instructions, and not calls.
    dispatch!(Level::new(), _ => lentz(first, &partial))
}

#[inline(always)]
fn lentz(first: Double, partial: impl Fn(f64) -> Partial) -> f64 {
    const MOST_TERMS: i32 = 10_000_000;
    const TOLERANCE: f64 = 1e-17;
    let mut value = first;
    // The ratios of successive numerators and of successive denominators of the convergents.
    let mut numerator_ratio = first;
    let mut denominator_ratio = Double::ZERO;
    let mut last_was_small = false;
    for m in 1..MOST_TERMS {
        let Partial { numerator, denominator } = partial(f64::from(m));
        denominator_ratio = Double::ONE / nonzero(denominator + numerator * denominator_ratio);
        numerator_ratio = nonzero(denominator + numerator / numerator_ratio);
        let change = numerator_ratio * denominator_ratio;
        value = value * change;
        // Odd and even terms differ greatly in size, so it takes two small steps in a row.
        let is_small = (change - Double::ONE).value().abs() < TOLERANCE;
        if (is_small && last_was_small) || !value.hi.is_finite() {
            break;
        }
        last_was_small = is_small;
    }
    value.value()
}

/// Lentz's method steps over a zero divisor by taking a tiny number in its place.
fn nonzero(value: Double) -> Double {
    const TINY: f64 = 1e-150;
    if value.hi == 0.0 { Double::new(TINY) } else { value }
}

/// The regularised incomplete beta function Iₓ(a, b), at x = `part / (part + rest)`.
///
/// x comes in two parts so that 1 − x keeps its digits too.
pub fn incomplete_beta(a: f64, b: f64, part: Double, rest: Double) -> Tails {
    if part.hi == 0.0 || rest.hi.is_infinite() {
        return Tails::from_lower(0.0);
    }
    if rest.hi == 0.0 || part.hi.is_infinite() {
        return Tails::from_lower(1.0);
    }
    let x = part / (part + rest);
    let one_minus_x = rest / (part + rest);
    // The fraction converges fast only below about the mean. Above it, Iₓ(a, b) = 1 − I₁₋ₓ(b, a).
    if x.value() < (a + 1.0) / (a + b + 2.0) {
        Tails::from_lower(beta_by_fraction(a, b, x, one_minus_x))
    } else {
        Tails::from_upper(beta_by_fraction(b, a, one_minus_x, x))
    }
}

/// Iₓ(a, b) by the continued fraction of Abramowitz and Stegun, 26.5.8.
fn beta_by_fraction(a: f64, b: f64, x: Double, one_minus_x: Double) -> f64 {
    let stirling = stirling_error(a + b) - stirling_error(a) - stirling_error(b);
    let exponent = stirling - deviance(a, x.times(a + b)) - deviance(b, one_minus_x.times(a + b));
    let fraction = continued_fraction(Double::ONE, |j| {
        let m = (j / 2.0).floor();
        let is_even = j == 2.0 * m;
        let above = if is_even { x.times(m).times(b - m) } else { x.times(-(a + m)).times(a + b + m) };
        let below = Double::new(a + j - 1.0).times(a + j);
        Partial { numerator: above / below, denominator: Double::ONE }
    });
    (exponent + ((b / (a * (a + b) * TAU)).sqrt() / fraction).ln()).exp()
}

/// The regularised incomplete gamma function P(a, x): a series below about the mean, and Legendre's continued
/// fraction for the upper tail above it.
pub fn incomplete_gamma(a: f64, x: f64) -> Tails {
    if x <= 0.0 {
        return Tails::from_lower(0.0);
    }
    if x.is_infinite() {
        return Tails::from_lower(1.0);
    }
    // xᵃ e⁻ˣ / Γ(a + 1)
    let front = (-stirling_error(a) - deviance(a, Double::new(x))).exp() / (TAU * a).sqrt();
    if x < a + 1.0 {
        return Tails::from_lower(front * gamma_series(a, x));
    }
    let first = Double::sum(x, 1.0 - a);
    let fraction = continued_fraction(first, |m| Partial {
        numerator: Double::new(m).times(a - m),
        denominator: first + Double::new(2.0 * m),
    });
    Tails::from_upper(front * a / fraction)
}

/// 1 + x / (a + 1) + x² / ((a + 1)(a + 2)) + …
fn gamma_series(a: f64, x: f64) -> f64 {
    const NEGLIGIBLE: f64 = 1e-20;
    let mut sum = 1.0;
    let mut term = 1.0;
    let mut divisor = a;
    while term > NEGLIGIBLE * sum {
        divisor += 1.0;
        term *= x / divisor;
        sum += term;
    }
    sum
}

//! The incomplete beta and gamma functions, accurate for parameters up to the billions.
//!
//! statrs stops its continued fractions early and takes the factor in front from differences of large logarithms,
//! which leaves 4 to 7 digits at a hundred million degrees of freedom. Here that factor comes from Loader's (2000)
//! saddle-point form, and the fractions run to convergence in double-double arithmetic.

use std::f64::consts::TAU;

use statrs::function::gamma::ln_gamma;

use super::Double;

/// A probability and its complement, each to full relative precision.
#[derive(Clone, Copy, Debug)]
pub struct Tails {
    pub lower: f64,
    pub upper: f64,
}

impl Tails {
    fn from_lower(lower: f64) -> Self {
        Self { lower, upper: 1.0 - lower }
    }

    fn flipped(self) -> Self {
        Self { lower: self.upper, upper: self.lower }
    }
}

/// What Stirling's formula leaves out of ln Γ(a + 1).
fn stirling_error(a: f64) -> f64 {
    if a < 15.0 {
        return ln_gamma(a + 1.0) - (a + 0.5) * a.ln() + a - 0.5 * TAU.ln();
    }
    let series = [1.0 / 1188.0, -1.0 / 1680.0, 1.0 / 1260.0, -1.0 / 360.0, 1.0 / 12.0];
    series.iter().fold(0.0, |sum, term| sum / (a * a) + term) / a
}

/// `count ln(count / mean) + mean - count`, without the cancellation near `count = mean`.
fn deviance(count: f64, mean: Double) -> f64 {
    let gap = (Double::new(count) - mean).value();
    let ratio = gap / (count + mean.value());
    if ratio.abs() > 0.1 {
        return count * (count / mean.value()).ln() - gap;
    }
    let series: f64 = (1..10).rev().map(|j| ratio.powi(2 * j + 1) / f64::from(2 * j + 1)).sum();
    gap * ratio + 2.0 * count * series
}

/// `first + a(1) / (b(1) + a(2) / (b(2) + ...))` by Lentz's method, where `term(m)` is `(a(m), b(m))`.
fn continued_fraction(first: Double, term: impl Fn(f64) -> (Double, Double)) -> f64 {
    let nonzero = |value: Double| if value.hi == 0.0 { Double::new(1e-150) } else { value };
    let (mut value, mut forward, mut backward, mut settled) = (first, first, Double::ZERO, false);
    for m in 1..10_000_000 {
        let (a, b) = term(f64::from(m));
        backward = Double::ONE / nonzero(b + a * backward);
        forward = nonzero(b + a / forward);
        let change = forward * backward;
        value = value * change;
        // Odd and even terms differ greatly in size, so it takes two small steps in a row.
        let small = (change - Double::ONE).value().abs() < 1e-17;
        if small && settled || !value.hi.is_finite() {
            break;
        }
        settled = small;
    }
    value.value()
}

/// The regularised incomplete beta function at `part / (part + rest)`.
pub fn incomplete_beta(a: f64, b: f64, part: Double, rest: Double) -> Tails {
    if part.hi == 0.0 || rest.hi.is_infinite() {
        return Tails::from_lower(0.0);
    } else if rest.hi == 0.0 || part.hi.is_infinite() {
        return Tails::from_lower(1.0);
    }
    let (x, y) = (part / (part + rest), rest / (part + rest));
    let lower = |a: f64, b: f64, x: Double, y: Double| {
        let stirling = stirling_error(a + b) - stirling_error(a) - stirling_error(b);
        let exponent = stirling - deviance(a, x.times(a + b)) - deviance(b, y.times(a + b));
        let fraction = continued_fraction(Double::ONE, |j| {
            let m = (j / 2.0).floor();
            let (one, other) = if j == 2.0 * m { (m, b - m) } else { (-(a + m), a + b + m) };
            (x.times(one).times(other) / Double::new(a + j - 1.0).times(a + j), Double::ONE)
        });
        Tails::from_lower((exponent + ((b / (a * (a + b) * TAU)).sqrt() / fraction).ln()).exp())
    };
    if x.value() < (a + 1.0) / (a + b + 2.0) { lower(a, b, x, y) } else { lower(b, a, y, x).flipped() }
}

/// The regularised incomplete gamma function.
pub fn incomplete_gamma(a: f64, x: f64) -> Tails {
    if x <= 0.0 || x.is_infinite() {
        return Tails::from_lower(if x <= 0.0 { 0.0 } else { 1.0 });
    }
    let front = (-stirling_error(a) - deviance(a, Double::new(x))).exp() / (TAU * a).sqrt();
    if x < a + 1.0 {
        let (mut sum, mut term, mut divisor) = (1.0, 1.0, a);
        while term > 1e-20 * sum {
            divisor += 1.0;
            term *= x / divisor;
            sum += term;
        }
        return Tails::from_lower(front * sum);
    }
    let offset = Double::sum(x, 1.0 - a);
    let fraction = continued_fraction(offset, |m| (Double::new(m).times(a - m), offset + Double::new(2.0 * m)));
    Tails::from_lower(front * a / fraction).flipped()
}

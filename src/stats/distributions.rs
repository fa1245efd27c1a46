//! Tails and quantiles of the normal, t, F and χ² distributions. Meaningless arguments give NaN, never a panic.

use std::f64::consts::SQRT_2;

use statrs::function::erf::erfc_inv;

use super::numeric::double::Double;
use super::numeric::roots::positive_root;
pub use super::numeric::roots::root_between;
use super::special::{Tails, incomplete_beta, incomplete_gamma};
use crate::base::Span;

/// Whether a number can be the level of an interval.
pub fn is_level(level: f64) -> bool {
    level > 0.0 && level < 1.0
}

/// P(Z > z) = erfc(z / √2) / 2
pub fn normal_tail(z: f64) -> f64 {
    libm::erfc(z / SQRT_2) / 2.0
}

/// The z with P(Z ≤ z) = p.
pub fn normal_quantile(p: f64) -> f64 {
    if p.is_nan() { p } else { -SQRT_2 * erfc_inv(2.0 * p) }
}

/// The z that leaves `level` between −z and z.
pub fn normal_critical(level: f64) -> f64 {
    -normal_quantile((1.0 - level) / 2.0)
}

/// P(F ≤ f) = Iₓ(df1 / 2, df2 / 2), at x = df1 f / (df1 f + df2).
fn f_tails(df1_times_f: Double, df1: f64, df2: f64) -> Tails {
    if df1_times_f.hi >= 0.0 && df1 > 0.0 && df2 > 0.0 {
        incomplete_beta(df1 / 2.0, df2 / 2.0, df1_times_f, Double::new(df2))
    } else {
        Tails::UNDEFINED
    }
}

/// P(F > f)
pub fn f_tail(f: f64, df1: f64, df2: f64) -> f64 {
    f_tails(Double::new(f).times(df1), df1, df2).upper
}

/// Twice the smaller tail of F.
pub fn f_two_sided(f: f64, df1: f64, df2: f64) -> f64 {
    let tails = f_tails(Double::new(f).times(df1), df1, df2);
    2.0 * tails.lower.min(tails.upper)
}

/// P(|T| > |t|). T² is F on 1 and `df` degrees of freedom.
pub fn t_two_sided(t: f64, df: f64) -> f64 {
    f_tails(Double::new(t).times(t), 1.0, df).upper
}

/// P(χ² ≤ x) = P(df / 2, x / 2), the incomplete gamma function.
fn chi_square_tails(statistic: f64, df: f64) -> Tails {
    if statistic.is_nan() || df <= 0.0 { Tails::UNDEFINED } else { incomplete_gamma(df / 2.0, statistic / 2.0) }
}

/// P(χ² > statistic)
pub fn chi_square_tail(statistic: f64, df: f64) -> f64 {
    chi_square_tails(statistic, df).upper
}

// The quantiles below are zeros of the logarithm of a ratio of tails, which is far straighter than their difference.

/// The t that leaves `level` between −t and t.
pub fn t_critical(level: f64, df: f64) -> f64 {
    if !(df > 0.0 && is_level(level)) {
        return f64::NAN;
    }
    let guess = normal_critical(level).max(level);
    positive_root(guess, 1.0 / df, |t| ((1.0 - level) / t_two_sided(t, df)).ln())
}

/// The two χ² values that leave `level` between them and equal tails outside.
pub fn chi_square_interval(level: f64, df: f64) -> Span {
    if !(df > 0.0 && is_level(level)) {
        return Span { low: f64::NAN, high: f64::NAN };
    }
    let tail = (1.0 - level) / 2.0;
    let step = df.sqrt().recip();
    Span {
        low: positive_root(df, step, |x| (chi_square_tails(x, df).lower / tail).ln()),
        high: positive_root(df, step, |x| (tail / chi_square_tails(x, df).upper).ln()),
    }
}

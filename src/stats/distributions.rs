//! Tails and quantiles of the normal, t, F and χ² distributions. Meaningless arguments give NaN, never a panic.

use std::f64::consts::SQRT_2;

use statrs::function::erf::erfc_inv;

use super::Double;
use super::special::{Tails, incomplete_beta, incomplete_gamma};

pub fn normal_tail(z: f64) -> f64 {
    libm::erfc(z / SQRT_2) / 2.0
}

pub fn normal_quantile(p: f64) -> f64 {
    if p.is_nan() { p } else { -SQRT_2 * erfc_inv(2.0 * p) }
}

fn beta_tails(part: Double, rest: f64, df1: f64, df2: f64) -> Tails {
    if part.hi >= 0.0 && df1 > 0.0 && df2 > 0.0 {
        incomplete_beta(df1 / 2.0, df2 / 2.0, part, Double::new(rest))
    } else {
        Tails { lower: f64::NAN, upper: f64::NAN }
    }
}

pub fn f_tail(f: f64, df1: f64, df2: f64) -> f64 {
    beta_tails(Double::new(f).times(df1), df2, df1, df2).upper
}

pub fn f_two_sided(f: f64, df1: f64, df2: f64) -> f64 {
    let tails = beta_tails(Double::new(f).times(df1), df2, df1, df2);
    2.0 * tails.lower.min(tails.upper)
}

pub fn t_two_sided(t: f64, df: f64) -> f64 {
    beta_tails(Double::new(t).times(t), df, 1.0, df).upper
}

pub fn chi_square_tail(statistic: f64, df: f64) -> f64 {
    if statistic.is_nan() || df <= 0.0 { f64::NAN } else { incomplete_gamma(df / 2.0, statistic / 2.0).upper }
}

/// The t that leaves `level` between -t and t.
pub fn t_critical(level: f64, df: f64) -> f64 {
    if !(df > 0.0 && level > 0.0 && level < 1.0) {
        return f64::NAN;
    }
    let guess = (-normal_quantile((1.0 - level) / 2.0)).max(level);
    positive_root(guess, 1.0 / df, |t| ((1.0 - level) / t_two_sided(t, df)).ln())
}

/// The two χ² values that leave `level` between them and equal tails outside.
pub fn chi_square_interval(level: f64, df: f64) -> (f64, f64) {
    if !(df > 0.0 && level > 0.0 && level < 1.0) {
        return (f64::NAN, f64::NAN);
    }
    let (tail, step) = ((1.0 - level) / 2.0, df.sqrt().recip());
    let low = positive_root(df, step, |x| (incomplete_gamma(df / 2.0, x / 2.0).lower / tail).ln());
    (low, positive_root(df, step, |x| (tail / chi_square_tail(x, df)).ln()))
}

/// The zero of a rising function, found by stepping out from a guess by a share that doubles each time.
fn positive_root(guess: f64, mut step: f64, rising: impl Fn(f64) -> f64) -> f64 {
    let upwards = rising(guess) < 0.0;
    let mut near = guess;
    loop {
        let far = if upwards { near * (1.0 + step) } else { near / (1.0 + step) };
        if !far.is_normal() {
            return f64::NAN;
        } else if (rising(far) < 0.0) != upwards {
            return root_between(near, far, rising);
        }
        (near, step) = (far, step * 2.0);
    }
}

/// The zero of a function that changes sign between two points, by the Illinois form of false position.
pub fn root_between(mut old: f64, mut new: f64, function: impl Fn(f64) -> f64) -> f64 {
    let (mut at_old, mut at_new) = (function(old), function(new));
    for _ in 0..200 {
        if at_new == 0.0 || (new - old).abs() <= f64::EPSILON * new.abs() {
            break;
        }
        let share = at_new / (at_new - at_old);
        let next = new + (old - new) * if share > 0.0 && share <= 1.0 { share } else { 0.5 };
        let at_next = function(next);
        if next == new {
            break;
        } else if (at_next < 0.0) == (at_new < 0.0) {
            at_old /= 2.0;
        } else {
            (old, at_old) = (new, at_new);
        }
        (new, at_new) = (next, at_next);
    }
    new
}

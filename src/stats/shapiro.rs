//! The Shapiro–Wilk test, with Royston's (1992, 1995) approximations to its weights and its p-value.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use super::distributions::{normal_quantile, normal_tail};

fn polynomial(coefficients: &[f64], x: f64) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
}

/// The weights of the upper half of the sample, largest first.
fn weights(n: usize) -> Vec<f64> {
    const CORRECTIONS: [[f64; 6]; 2] = [
        [0.0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056],
        [0.0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633],
    ];
    if n == 3 {
        return vec![FRAC_1_SQRT_2];
    }
    let size = n as f64;
    let scores: Vec<f64> = (1..=n / 2).map(|i| -normal_quantile((i as f64 - 0.375) / (size + 0.25))).collect();
    let squares = |values: &[f64]| 2.0 * values.iter().map(|value| value * value).sum::<f64>();
    let (outer, inner) = scores.split_at(if n > 5 { 2 } else { 1 });
    let length = squares(&scores).sqrt();
    let corrected = |(score, terms): (&f64, [f64; 6])| score / length + polynomial(&terms, size.sqrt().recip());
    let mut weights: Vec<f64> = outer.iter().zip(CORRECTIONS).map(corrected).collect();
    let share = ((1.0 - squares(&weights)) / squares(inner)).sqrt();
    weights.extend(inner.iter().map(|score| score * share));
    weights
}

/// W and its p-value, for 3 to 5,000 values.
pub fn shapiro_wilk(mut values: Vec<f64>) -> (f64, f64) {
    values.sort_unstable_by(f64::total_cmp);
    let (count, n) = (values.len(), values.len() as f64);
    let mean = values.iter().sum::<f64>() / n;
    let gaps = values.iter().rev().zip(&values).map(|(high, low)| high - low);
    let slope: f64 = weights(count).iter().zip(gaps).map(|(weight, gap)| weight * gap).sum();
    let w = (slope * slope / values.iter().map(|value| (value - mean).powi(2)).sum::<f64>()).clamp(0.0, 1.0);
    let shortfall = (1.0 - w).ln();
    let p = match count {
        3 => (6.0 / PI * w.sqrt().asin() - 2.0).clamp(0.0, 1.0),
        4..=11 => {
            let normalised = -(polynomial(&[-2.273, 0.459], n) - shortfall).max(0.0).ln();
            let sd = polynomial(&[1.3822, -0.77857, 0.062767, -0.0020322], n).exp();
            normal_tail((normalised - polynomial(&[0.544, -0.39978, 0.025054, -0.0006714], n)) / sd)
        }
        _ => {
            let sd = polynomial(&[-0.4803, -0.082676, 0.0030302], n.ln()).exp();
            normal_tail((shortfall - polynomial(&[-1.5861, -0.31082, -0.083751, 0.0038915], n.ln())) / sd)
        }
    };
    (w, p)
}

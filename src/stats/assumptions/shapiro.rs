//! The Shapiro–Wilk (1965) test, with Royston's (1992, 1995) approximations to its weights and its p-value.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use crate::stats::distributions::{normal_quantile, normal_tail};

// Royston's polynomials, each from its constant term up.

/// Corrections to the largest weight and to the next, in 1 / √n.
const WEIGHT_CORRECTIONS: [[f64; 6]; 2] = [
    [0.0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056],
    [0.0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633],
];
/// From 4 to 11 values, −ln(γ − ln(1 − W)) is about normal. These are in n.
const SMALL_GAMMA: [f64; 2] = [-2.273, 0.459];
const SMALL_MEAN: [f64; 4] = [0.544, -0.39978, 0.025054, -0.0006714];
const SMALL_LN_SD: [f64; 4] = [1.3822, -0.77857, 0.062767, -0.0020322];
/// From 12 values, ln(1 − W) is about normal. These are in ln n.
const LARGE_MEAN: [f64; 4] = [-1.5861, -0.31082, -0.083751, 0.0038915];
const LARGE_LN_SD: [f64; 3] = [-0.4803, -0.082676, 0.0030302];

pub struct ShapiroWilk {
    pub w: f64,
    pub p: f64,
}

/// W = (Σ aᵢ x₍ᵢ₎)² / Σ (x − x̄)², for 3 to 5,000 values.
pub fn shapiro_wilk(mut values: Vec<f64>) -> ShapiroWilk {
    values.sort_unstable_by(f64::total_cmp);
    let count = values.len();
    let mean = values.iter().sum::<f64>() / count as f64;
    let sum_of_squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    // The weights are antisymmetric, so each multiplies the gap between a high value and its mirror.
    let gaps = values.iter().rev().zip(&values).map(|(high, low)| high - low);
    let weighted_sum: f64 = weights(count).iter().zip(gaps).map(|(weight, gap)| weight * gap).sum();
    let w = (weighted_sum * weighted_sum / sum_of_squares).clamp(0.0, 1.0);
    ShapiroWilk { w, p: p_value(w, count) }
}

/// The weights of the upper half of the sample, largest first.
fn weights(count: usize) -> Vec<f64> {
    if count == 3 {
        return vec![FRAC_1_SQRT_2];
    }
    let n = count as f64;
    // Blom's approximation to the expected normal order statistics.
    let scores: Vec<f64> = (1..=count / 2).map(|i| -normal_quantile((i as f64 - 0.375) / (n + 0.25))).collect();
    let norm = squares_of_both_halves(&scores).sqrt();
    let (outer, inner) = scores.split_at(if count > 5 { 2 } else { 1 });
    let mut weights = Vec::with_capacity(scores.len());
    for (score, correction) in outer.iter().zip(&WEIGHT_CORRECTIONS) {
        weights.push(score / norm + polynomial(correction, n.sqrt().recip()));
    }
    // The other weights are in proportion to their scores, and bring the sum of squares to 1.
    let factor = ((1.0 - squares_of_both_halves(&weights)) / squares_of_both_halves(inner)).sqrt();
    weights.extend(inner.iter().map(|score| score * factor));
    weights
}

fn squares_of_both_halves(half: &[f64]) -> f64 {
    2.0 * half.iter().map(|value| value * value).sum::<f64>()
}

fn p_value(w: f64, count: usize) -> f64 {
    let n = count as f64;
    match count {
        // This one is exact.
        3 => (6.0 / PI * w.sqrt().asin() - 2.0).clamp(0.0, 1.0),
        4..=11 => {
            let transformed = -(polynomial(&SMALL_GAMMA, n) - (1.0 - w).ln()).max(0.0).ln();
            let sd = polynomial(&SMALL_LN_SD, n).exp();
            normal_tail((transformed - polynomial(&SMALL_MEAN, n)) / sd)
        }
        _ => {
            let transformed = (1.0 - w).ln();
            let sd = polynomial(&LARGE_LN_SD, n.ln()).exp();
            normal_tail((transformed - polynomial(&LARGE_MEAN, n.ln())) / sd)
        }
    }
}

/// By Horner's rule.
fn polynomial(coefficients: &[f64], x: f64) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
}

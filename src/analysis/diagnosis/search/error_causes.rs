//! Names what is wrong with the errors about the chosen curve, where it changes the answer.

use super::curves::{Design, STRAIGHT};
use super::explanation::{Errors, Explanation, Structure};
use super::points::Points;
use super::series::Order;
use crate::analysis::Weights;
use crate::analysis::diagnosis::cause::Cause;

/// The lag-1 correlation of the residuals above which two drifting series are not tied to each other.
const WANDERING: f64 = 0.5;
/// The least lag-1 correlation that is worth naming. It widens the interval by about a fifth.
const SERIAL: f64 = 0.2;
/// In a shorter series, runs of residuals about a curve show only that the curve is not exact.
const FEWEST_ROWS_FOR_SERIAL_BEND: usize = 20;
/// Unequal noise is worth naming when it gains this much for each row, as a standard deviation that changes by half
/// from the lowest tenth of x to the highest does.
const LEAST_NOISE_GAIN_PER_ROW: f64 = 0.015;
/// Where no weights fit, the noise matters when it makes the interval this much wider.
const WIDER: f64 = 1.05;
/// Weights fit the noise when they gain at least this share of what a smooth variance gains.
const LEAST_SHARE_BY_WEIGHTS: f64 = 0.8;

/// Wandering, clusters or serial errors, whichever accounts best for rows that are alike.
pub fn dependence(points: &Points, structure: &Structure, explanation: &Explanation) -> Option<Cause> {
    let design = &explanation.design;
    match explanation.best_of(|errors| matches!(errors, Errors::Autoregressive | Errors::Clustered)).errors {
        Errors::Clustered => {
            let clusters = structure.clusters.as_ref()?;
            clusters.change_the_interval(design).then_some(Cause::Clusters { column: clusters.column })
        }
        Errors::Autoregressive => {
            let correlation = points.lag_correlation(&design.residuals());
            if structure.order == Order::Drifting && correlation > WANDERING {
                return Some(Cause::Wandering);
            }
            let is_long_enough = design.curve == STRAIGHT || points.len() >= FEWEST_ROWS_FOR_SERIAL_BEND;
            (is_long_enough && correlation > SERIAL.max(2.0 / design.n().sqrt())).then_some(Cause::Serial)
        }
        _ => None,
    }
}

pub fn unequal_noise(explanation: &Explanation) -> Option<Cause> {
    let normal = explanation.design.log_likelihood();
    let best = explanation.best_of(|errors| matches!(errors, Errors::SmoothVariance | Errors::Weighted(_)));
    let gain = best.log_likelihood - normal;
    let design = &explanation.design;
    if gain <= LEAST_NOISE_GAIN_PER_ROW * design.n() || design.is_better_bent_further(best.log_likelihood) {
        return None;
    }
    let weighted = explanation.best_of(|errors| matches!(errors, Errors::Weighted(_)));
    let weights = match weighted.errors {
        Errors::Weighted(weights) if weighted.log_likelihood - normal >= LEAST_SHARE_BY_WEIGHTS * gain => weights,
        _ if hc4_is_wider(design) => Weights::None,
        _ => return None,
    };
    Some(Cause::UnequalNoise { weights })
}

/// Compares the slope's HC4 variance, Σ x²e² / (1 − h)^min(4, nh/2) / Sxx² (Cribari-Neto 2004), with the classic one.
/// Where it is no greater, the classic interval errs only on the safe side.
fn hc4_is_wider(design: &Design) -> bool {
    let n = design.n();
    let term = |(x, e): (&f64, f64)| {
        let leverage = (1.0 + x * x) / n;
        (x * e).powi(2) / (1.0 - leverage).powf((n * leverage / 2.0).min(4.0))
    };
    let hc4 = design.x.iter().zip(design.residuals()).map(term).sum::<f64>() / (n * n);
    let classic = design.fit.sse / (n - 2.0) / n;
    hc4 > WIDER.powi(2) * classic
}

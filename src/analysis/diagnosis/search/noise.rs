//! Errors whose variance changes with x.

use super::curves::Design;
use super::least_squares::Products;
use super::points::Points;
use super::summaries::{greatest, least, rank_shares};
use crate::analysis::Weights;

/// Points whose scores are this close share one variance, which makes the fit quick.
const SLICE_WIDTH: f64 = 0.2;
/// Two for the line and three for ln σ².
const PARAMETERS: f64 = 5.0;
const SCORING_STEPS: usize = 6;
/// The precision of a normal prior on the two coefficients of ln σ², which stops σ from vanishing at a lone point.
const PRIOR_PRECISION: f64 = 0.25;
/// The most that one step of scoring may ask ln σ² to rise in a slice.
const LONGEST_STEP: f64 = 3.0;

/// ln σ² = a + b u + c u², where u is a score for the rank of x (Harvey 1976). Ranks suit every transform of x alike.
pub struct SmoothVariance {
    slices: Vec<Slice>,
}

struct Slice {
    score: f64,
    members: Vec<usize>,
}

impl SmoothVariance {
    pub fn of(points: &Points) -> Self {
        let mut by_score = std::collections::BTreeMap::<i32, Vec<usize>>::new();
        for (point, share) in rank_shares(&points.x).into_iter().enumerate() {
            // Tukey's lambda approximation to the normal quantile (Joiner and Rosenblatt 1971).
            let score = 4.91 * (share.powf(0.14) - (1.0 - share).powf(0.14));
            by_score.entry((score / SLICE_WIDTH).round() as i32).or_default().push(point);
        }
        let slices =
            by_score.into_iter().map(|(step, members)| Slice { score: f64::from(step) * SLICE_WIDTH, members });
        Self { slices: slices.collect() }
    }

    /// Alternates weighted least squares for the curve with Fisher scoring for ln σ². A few points flatter the fit,
    /// so its gain over equal variance is multiplied by (n − 5)/n, in the manner of Bartlett (1937).
    pub fn log_likelihood(&self, design: &Design) -> f64 {
        let of_slice = |slice: &Slice| Products::of(slice.members.iter().map(|&point| design.row(point)));
        let products: Vec<Products<4>> = self.slices.iter().map(of_slice).collect();
        let mut log_variances = vec![0.0_f64; self.slices.len()];
        let mut best = f64::NEG_INFINITY;
        for _ in 0..=SCORING_STEPS {
            let weights: Vec<f64> = log_variances.iter().map(|log_variance| (-log_variance).exp()).collect();
            let mut weighted = Products::ZERO;
            let mut log_determinant = 0.0;
            for (i, slice) in self.slices.iter().enumerate() {
                weighted.add(&products[i], weights[i]);
                log_determinant += slice.members.len() as f64 * log_variances[i];
            }
            let fit = weighted.solve();
            best = best.max(fit.log_likelihood(design.n()) - log_determinant / 2.0);

            let mut scoring = Products::of([]);
            scoring.add_row(&[0.0, 1.0, 0.0, 0.0], 2.0 * PRIOR_PRECISION);
            scoring.add_row(&[0.0, 0.0, 1.0, 0.0], 2.0 * PRIOR_PRECISION);
            for (i, slice) in self.slices.iter().enumerate() {
                let size = slice.members.len() as f64;
                let seen_over_expected = weights[i] * products[i].sse_about(&fit) / size / (fit.sse / design.n());
                let working = log_variances[i] + (seen_over_expected - 1.0).min(LONGEST_STEP);
                scoring.add_row(&[1.0, slice.score, slice.score.powi(2), working], size);
            }
            let step = scoring.solve();
            for (log_variance, slice) in log_variances.iter_mut().zip(&self.slices) {
                *log_variance = step.coefficient(1) * slice.score + step.coefficient(2) * slice.score.powi(2);
            }
        }
        let equal = design.log_likelihood();
        equal + (best - equal) * (design.n() - PARAMETERS).max(0.0) / design.n()
    }
}

/// A variance in proportion to x or to x², which weights even out.
pub struct PowerVariance {
    pub weights: Weights,
    values: Vec<f64>,
    sum_of_logs: f64,
}

impl PowerVariance {
    /// None unless every x is positive, and on the scale of the file, from which weights are taken.
    pub fn all(points: &Points) -> Vec<Self> {
        if least(&points.x) <= 0.0 || !points.evidence.may_transform_x {
            return Vec::new();
        }
        let largest = greatest(&points.x);
        let with_power = |weights: Weights, power: i32| {
            let values: Vec<f64> = points.x.iter().map(|x| (largest / x).powi(power)).collect();
            Self { weights, sum_of_logs: values.iter().map(|weight| weight.ln()).sum(), values }
        };
        let both = [with_power(Weights::InverseX, 1), with_power(Weights::InverseXSquared, 2)];
        both.into_iter().filter(|variance| variance.sum_of_logs.is_finite()).collect()
    }

    /// −(n/2) ln(Σ w e² / n) + ½ Σ ln w.
    pub fn log_likelihood(&self, design: &Design) -> f64 {
        let mut weighted = Products::ZERO;
        for (row, &weight) in design.rows().zip(&self.values) {
            weighted.add_row(&row, weight);
        }
        weighted.solve().log_likelihood(design.n()) + self.sum_of_logs / 2.0
    }
}

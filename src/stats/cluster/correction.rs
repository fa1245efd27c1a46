//! One cluster's corrected scores, for each of the line's own terms.

use super::NULL_EIGENVALUE;
use super::design::{ClusterRows, Kernel};
use crate::stats::matrix::{Symmetric, dot};

/// A cluster is heavy if H has an eigenvalue above this. Unweighted, those add up to p, so fewer than 2p clusters are.
const HEAVY_LEVERAGE: f64 = 0.5;

pub struct Correction {
    /// g′e / s
    pub scores: Vec<f64>,
    /// g′Bg, the covariance of those scores under the working model.
    pub covariance: Symmetric,
    /// t = F′g, for one term after another.
    pub ties: Vec<f64>,
    pub is_heavy: bool,
}

impl Correction {
    /// From B = Σ λ v v′, so that g = Σ v (v′V) / √λ.
    pub fn of(rows: &ClusterRows, kernel: &Kernel, terms: usize) -> Self {
        let width = rows.design.len();
        let mut correction = Self {
            scores: vec![0.0; terms],
            covariance: Symmetric::zero(terms),
            ties: vec![0.0; terms * width],
            is_heavy: false,
        };
        for (leverage, direction) in hat_matrix(rows, kernel).spectrum().pairs() {
            correction.is_heavy |= leverage > HEAVY_LEVERAGE;
            let eigenvalue = 1.0 - leverage;
            if eigenvalue <= NULL_EIGENVALUE {
                continue;
            }
            let design: Vec<f64> = rows.design.iter().map(|column| dot(column, direction)).collect();
            let residual = dot(&rows.residuals, direction);
            correction.covariance.add_outer(1.0, &design[..terms]);
            for (term, tie) in correction.ties.chunks_mut(width).enumerate() {
                let g = design[term] / eigenvalue.sqrt();
                correction.scores[term] += g * residual;
                tie.iter_mut().zip(&design).for_each(|(sum, entry)| *sum += g * entry);
            }
        }
        correction
    }
}

/// H = F K F′
fn hat_matrix(rows: &ClusterRows, kernel: &Kernel) -> Symmetric {
    let count = rows.residuals.len();
    let f: Vec<Vec<f64>> = (0..count).map(|row| rows.design.iter().map(|column| column[row]).collect()).collect();
    let f_k: Vec<Vec<f64>> = f.iter().map(|row| kernel.times(row)).collect();
    let mut hat = Symmetric::zero(count);
    hat.add_entries(|j, k| dot(&f_k[j], &f[k]));
    hat
}

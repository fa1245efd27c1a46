//! The orthonormal columns that the other terms add to the line's design, which clustered errors need.
//!
//! A factor that is nested in the clusters needs none: CR2 is the same for the design within its levels (Pustejovsky
//! and Tipton 2018, theorem 2). That holds only without weights (their corrigendum of 2023).

use std::sync::Arc;

use super::decomposition::Decomposition;
use super::means::Means;
use super::{AdjustError, Adjustment, Factor, MOST_DUMMIES};
use crate::base::memory::{self, Purpose};
use crate::stats::Sample;

pub struct OtherTerms {
    decomposition: Decomposition,
    means: Arc<Means>,
    /// They stand for the absorbed factor's dummies. `None` where it is nested in the clusters.
    contrasts: Option<Vec<Contrast>>,
}

/// Helmert's contrast of a level with all those before it, of weighted mean 0 and weighted sum of squares 1.
struct Contrast {
    level: usize,
    in_level: f64,
    in_earlier_levels: f64,
}

impl Adjustment {
    pub fn other_terms(&self, clusters: &Factor) -> Result<OtherTerms, AdjustError> {
        let contrasts = if self.sample.w.is_none() && is_nested(&self.means, clusters, &self.sample) {
            None
        } else if self.means.levels_in_use() - 1 <= MOST_DUMMIES {
            Some(contrasts(&self.means))
        } else {
            return Err(AdjustError::TooManyLevelsForClusters);
        };
        Ok(OtherTerms { decomposition: self.decomposition.clone(), means: self.means.clone(), contrasts })
    }
}

/// Whether the used rows of each level all lie in one cluster.
fn is_nested(means: &Means, clusters: &Factor, sample: &Sample) -> bool {
    let mut cluster_of_level = memory::collect(std::iter::repeat_n(None, means.levels()), Purpose::Column);
    sample.used.iter().all(|row| match (means.level(row), clusters.level(row)) {
        (Some(level), Some(cluster)) => *cluster_of_level[level].get_or_insert(cluster) == cluster,
        _ => false,
    })
}

/// With w a level's weight and W that of those before it: √(W / (w (W + w))) in it, and −√(w / (W (W + w))) in them.
fn contrasts(means: &Means) -> Vec<Contrast> {
    let mut contrasts = Vec::new();
    let mut earlier = 0.0_f64;
    for level in 0..means.levels() {
        let own = means.weight_of_level(Some(level));
        if own > 0.0 && earlier > 0.0 {
            let in_level = (earlier / (earlier + own) / own).sqrt();
            contrasts.push(Contrast { level, in_level, in_earlier_levels: -in_level * (own / earlier) });
        }
        earlier += own;
    }
    contrasts
}

impl Contrast {
    fn at(&self, level: Option<usize>) -> f64 {
        match level {
            Some(level) if level == self.level => self.in_level,
            Some(level) if level < self.level => self.in_earlier_levels,
            _ => 0.0,
        }
    }
}

impl OtherTerms {
    pub fn count(&self) -> usize {
        self.decomposition.others().len() + self.contrasts.as_ref().map_or(0, Vec::len)
    }

    /// Whether the design is that within the levels, which has no intercept.
    pub fn absorbs_intercept(&self) -> bool {
        self.contrasts.is_none()
    }

    /// For some used rows, √w times R⁻ᵀz and the contrasts. They are orthogonal to the line's own terms.
    pub fn columns(&self, rows: &[usize], weights: Option<&[f64]>) -> Vec<Vec<f64>> {
        let mut columns = vec![vec![0.0; rows.len()]; self.count()];
        let mut z = vec![0.0; self.decomposition.others().len()];
        for (point, &row) in rows.iter().enumerate() {
            self.decomposition.write_deviations(row, &self.means, &mut z);
            self.decomposition.triangle.solve_transposed(&mut z);
            let level = self.means.level(row);
            let contrasts = self.contrasts.iter().flatten().map(|contrast| contrast.at(level));
            let root_weight = weights.map_or(1.0, |weights| weights[point].sqrt());
            for (column, entry) in columns.iter_mut().zip(z.iter().copied().chain(contrasts)) {
                column[point] = root_weight * entry;
            }
        }
        columns
    }
}

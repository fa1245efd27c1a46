//! The whole model's design, a cluster at a time.
//!
//! Q is the orthonormal form of the weighted design, with the line's own terms first, and V = W^(1/2) Q. Without
//! weights, F = V and K = I. With them the residuals have covariance I − V U′ − U V′ + U Ω U′, where U = W^(−1/2) Q
//! and Ω = V′V. So F has the columns of V and then those of U, and K = [0, I; I, −Ω].

use crate::base::{Cancel, Series};
use crate::stats::adjust::OtherTerms;
use crate::stats::matrix::{Symmetric, dot};
use crate::stats::triangle::Triangle;
use crate::stats::{Block, Fit, Residuals, Sample};

/// Rows whose residuals are worked out at once.
const ROWS_AT_ONCE: usize = 1024;

pub struct Design<'a> {
    pub fit: &'a Fit,
    pub sample: &'a Sample,
    pub other_terms: Option<&'a OtherTerms>,
}

/// A cluster's rows. CR2 is the same for any rotation of them, so many rows give way to the R of their QR decomposition.
pub struct ClusterRows {
    /// The columns of F.
    pub design: Vec<Vec<f64>>,
    /// e / s
    pub residuals: Vec<f64>,
}

/// K
#[derive(Clone, Debug)]
pub enum Kernel {
    Identity,
    Weighted { omega: Symmetric },
}

impl Kernel {
    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        let Self::Weighted { omega } = self else { return vector.to_vec() };
        let (of_v, of_u) = vector.split_at(vector.len() / 2);
        let lower = of_v.iter().enumerate().map(|(j, part)| part - omega.row_times(j, of_u));
        of_u.iter().copied().chain(lower).collect()
    }
}

impl Design<'_> {
    /// The number of columns of Q.
    fn terms(&self) -> usize {
        self.fit.shape.terms() + self.other_terms.map_or(0, OtherTerms::count)
    }

    /// The number of columns of F.
    pub fn width(&self) -> usize {
        if self.sample.w.is_some() { 2 * self.terms() } else { self.terms() }
    }

    /// `rows` are all those that are used.
    pub fn kernel(&self, rows: &[usize], cancel: &Cancel) -> Kernel {
        if self.sample.w.is_none() {
            return Kernel::Identity;
        }
        let mut omega = Symmetric::zero(self.terms());
        let mut scratch = Residuals::default();
        for rows in rows.chunks(ROWS_AT_ONCE) {
            cancel.check();
            let columns = self.columns(rows, &mut scratch);
            omega.add_entries(|j, k| dot(&columns[j], &columns[k]));
        }
        Kernel::Weighted { omega }
    }

    pub fn of_cluster(&self, rows: &[usize], scratch: &mut Residuals, cancel: &Cancel) -> ClusterRows {
        let width_with_residuals = self.width() + 1;
        cancel.check();
        let mut design = if rows.len() <= width_with_residuals {
            self.columns(rows, scratch)
        } else {
            let mut triangle = Triangle::zero(width_with_residuals);
            for rows in rows.chunks(ROWS_AT_ONCE) {
                cancel.check();
                triangle.add_rows(self.columns(rows, scratch));
            }
            triangle.into_columns()
        };
        let residuals = design.pop().unwrap_or_default();
        ClusterRows { design, residuals }
    }

    /// For some rows, the columns of F and then e / s.
    fn columns(&self, rows: &[usize], scratch: &mut Residuals) -> Vec<Vec<f64>> {
        let gather = |series: &Series| rows.iter().map(|&row| series.get(row)).collect::<Vec<f64>>();
        let weights = self.sample.w.as_ref().map(gather);
        scratch.fill(self.fit, &Block::new(&gather(&self.sample.x), &gather(&self.sample.y), weights.as_deref()));
        let mut q: Vec<Vec<f64>> = scratch.design().iter().map(|column| column[..rows.len()].to_vec()).collect();
        if let Some(other_terms) = self.other_terms {
            if other_terms.absorbs_intercept() {
                q[0].fill(0.0);
            }
            q.extend(other_terms.columns(rows, weights.as_deref()));
        }
        let standardized = &scratch.standardized[..rows.len()];
        let Some(weights) = weights else {
            q.push(standardized.to_vec());
            return q;
        };
        let roots: Vec<f64> = weights.iter().map(|weight| (weight * self.fit.w_scale.factor).sqrt()).collect();
        let times_root = |column: &[f64]| column.iter().zip(&roots).map(|(entry, root)| entry * root).collect();
        let over_root = |column: &[f64]| column.iter().zip(&roots).map(|(entry, root)| entry / root).collect();
        let v = q.iter().map(|column| times_root(column));
        let u = q.iter().map(|column| over_root(column));
        v.chain(u).chain([over_root(standardized)]).collect()
    }
}

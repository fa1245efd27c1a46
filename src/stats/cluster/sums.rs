//! What the variance and the degrees of freedom of any combination of the line's coefficients need from the clusters.

use rayon::prelude::*;

use super::correction::Correction;
use super::design::{Design, Kernel};
use super::membership::Membership;
use super::{Clusters, NULL_EIGENVALUE};
use crate::base::Cancel;
use crate::stats::matrix::{Symmetric, dot};
use crate::stats::{Fit, Residuals, Sample};

/// Levels that one thread takes. Fixed, so that sums do not depend on the number of threads.
const LEVELS_IN_TASK: usize = 4096;

/// Sums over the clusters. Their size depends only on the number of coefficients.
///
/// A sum of products of two entries of a matrix has a row and a column for each place in that matrix's triangle.
#[derive(Clone, Debug)]
pub struct ClusterSums {
    pub clusters: usize,
    /// Σ (g′e)(g′e)′, in units of s².
    pub meat: Symmetric,
    kernel: Kernel,
    /// The length of one term's t.
    width: usize,
    /// Σ G, where G = g′Bg.
    covariance: Symmetric,
    /// Of the entries of G, for Σ (c′Gc)².
    covariance_products: Symmetric,
    /// Of the ties of light clusters, for Σ t t′.
    tie_products: Symmetric,
    /// Of the entries of t′K t in light clusters, for Σ (t′K t)².
    own_tie_products: Symmetric,
    /// The ties of each heavy cluster. In the sums, its (t′K t)² would cancel and take the others' digits with it.
    heavy: Vec<Vec<f64>>,
}

impl ClusterSums {
    pub fn of(fit: &Fit, sample: &Sample, clusters: &Clusters) -> Self {
        let terms = fit.shape.terms();
        let levels = clusters.factor.levels;
        let membership = Membership::of(sample, &clusters.factor);
        let design = Design { fit, sample, other_terms: clusters.other_terms.as_ref() };
        let cancel = Cancel::current();
        let kernel = design.kernel(&membership.rows, &cancel);
        let zero = || Self::zero(terms, design.width(), kernel.clone());
        let task = |first_level: usize| {
            let mut sums = zero();
            let mut scratch = Residuals::default();
            for level in first_level..levels.min(first_level + LEVELS_IN_TASK) {
                let rows = membership.rows_of(level);
                if !rows.is_empty() {
                    sums.add(Correction::of(&design.of_cluster(rows, &mut scratch, &cancel), &kernel, terms));
                }
            }
            sums
        };
        let parts: Vec<Self> = (0..levels).into_par_iter().step_by(LEVELS_IN_TASK).map(task).collect();
        parts.into_iter().fold(zero(), Self::merge)
    }

    fn zero(terms: usize, width: usize, kernel: Kernel) -> Self {
        let matrix = Symmetric::zero(terms);
        let products = Symmetric::zero(matrix.triangle().len());
        Self {
            clusters: 0,
            meat: matrix.clone(),
            kernel,
            width,
            covariance: matrix,
            covariance_products: products.clone(),
            tie_products: Symmetric::zero(terms * width),
            own_tie_products: products,
            heavy: Vec::new(),
        }
    }

    fn add(&mut self, cluster: Correction) {
        self.clusters += 1;
        self.meat.add_outer(1.0, &cluster.scores);
        self.covariance.add(&cluster.covariance);
        self.covariance_products.add_outer(1.0, cluster.covariance.triangle());
        if cluster.is_heavy {
            self.heavy.push(cluster.ties);
        } else {
            let t: Vec<&[f64]> = cluster.ties.chunks(self.width).collect();
            let k_t: Vec<Vec<f64>> = t.iter().map(|t| self.kernel.times(t)).collect();
            let mut own_tie = Symmetric::zero(t.len());
            own_tie.add_entries(|j, k| dot(t[j], &k_t[k]));
            self.tie_products.add_outer(1.0, &cluster.ties);
            self.own_tie_products.add_outer(1.0, own_tie.triangle());
        }
    }

    fn merge(mut self, later: Self) -> Self {
        self.clusters += later.clusters;
        self.meat.add(&later.meat);
        self.covariance.add(&later.covariance);
        self.covariance_products.add(&later.covariance_products);
        self.tie_products.add(&later.tie_products);
        self.own_tie_products.add(&later.own_tie_products);
        self.heavy.extend(later.heavy);
        self
    }

    /// (Σ c′Gc)² / (Σ (c′Gc)² + Σ (t′K u)²), where t and u belong to two different clusters.
    ///
    /// NaN where the residuals say nothing about the combination, because single clusters fix all of it.
    pub fn satterthwaite_df(&self, combination: &[f64]) -> f64 {
        // The size of c does not matter, and dividing by its largest part keeps fourth powers in range.
        let size = combination.iter().fold(0.0, |size, part| part.abs().max(size));
        if size == 0.0 {
            // The figure is known exactly, as at the origin without an intercept, so any number will do.
            return 1.0;
        }
        let c: Vec<f64> = combination.iter().map(|part| part / size).collect();
        let expected_variance = self.covariance.quadratic_form(&c);
        if expected_variance <= NULL_EIGENVALUE {
            return f64::NAN;
        }
        let within_clusters = self.covariance_products.quadratic_form(&pair_products(&c));
        expected_variance * expected_variance / (within_clusters + self.between_clusters(&c))
    }

    /// Σ (t′K u)² over ordered pairs of different clusters. Among the light ones that is tr((K Σ t t′)²) − Σ (t′K t)².
    fn between_clusters(&self, c: &[f64]) -> f64 {
        let width = self.width;
        let mut outer_products = Symmetric::zero(width);
        outer_products.add_entries(|row, column| {
            let product =
                |(j, k): (usize, usize)| self.tie_products.get(j * width + row, k * width + column) * c[j] * c[k];
            index_pairs(c.len()).map(product).sum()
        });
        let column = |k: usize| (0..width).map(|j| outer_products.get(j, k)).collect::<Vec<f64>>();
        let with_kernel: Vec<Vec<f64>> = (0..width).map(|k| self.kernel.times(&column(k))).collect();
        let trace: f64 = index_pairs(width).map(|(j, k)| with_kernel[j][k] * with_kernel[k][j]).sum();
        let mut sum = trace - self.own_tie_products.quadratic_form(&pair_products(c));
        // Each heavy cluster is paired with all those before it.
        for ties in &self.heavy {
            let entry = |place: usize| ties.chunks(width).zip(c).map(|(tie, part)| tie[place] * part).sum();
            let t: Vec<f64> = (0..width).map(entry).collect();
            sum += 2.0 * outer_products.quadratic_form(&self.kernel.times(&t));
            outer_products.add_outer(1.0, &t);
        }
        sum
    }
}

/// Each row and column of a square matrix.
fn index_pairs(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..size).flat_map(move |j| (0..size).map(move |k| (j, k)))
}

/// The vector whose inner product with the triangle of any symmetric A is c′Ac.
fn pair_products(c: &[f64]) -> Vec<f64> {
    let mut products = Symmetric::zero(c.len());
    products.add_entries(|j, k| if j == k { c[j] * c[k] } else { 2.0 * c[j] * c[k] });
    products.triangle().to_vec()
}

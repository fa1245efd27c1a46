//! Clustered errors: Bell and McCaffrey's (2002) CR2, with Satterthwaite's degrees of freedom.
//!
//! The definitions are those of Pustejovsky and Tipton (2018) and of R's clubSandwich. With X a cluster's rows of the
//! orthonormal design and e its residuals, all that is needed is p by p:
//!
//! - G = X′X, whose eigenvalues are the cluster's leverages;
//! - M = (I − G)^(−1/2), which corrects the score X′e;
//! - T = G M, so that for a combination c of the coefficients, t = T c ties the cluster to the others.
//!
//! A direction of leverage 1 is fitted by one cluster alone, and is left out of all three, as by a pseudo-inverse.

use rayon::prelude::*;

use super::fit::Fit;
use super::matrix::{Symmetric, dot};
use super::points::Block;
use super::residuals::Residuals;
use super::sample::Sample;
use crate::base::memory::{self, Purpose};
use crate::base::{Cancel, Series};

/// An eigenvalue of I − G that is no more than this is 0, as in clubSandwich.
const NULL_EIGENVALUE: f64 = 1e-12;
/// A cluster with a leverage above this is heavy. Leverages add up to p, so fewer than 2p clusters are.
const HEAVY_LEVERAGE: f64 = 0.5;
/// Rows whose residuals are worked out at once.
const ROWS_AT_ONCE: usize = 1024;
/// Levels that one thread takes. Fixed, so that sums do not depend on the number of threads.
const LEVELS_IN_TASK: usize = 4096;

/// Sums over the clusters. Their size depends only on the number of coefficients.
///
/// A sum of products of two entries of a matrix has a row and a column for each place in that matrix's triangle.
#[derive(Clone, Debug)]
pub struct ClusterSums {
    pub(super) clusters: usize,
    /// Σ (M X′e)(M X′e)′, in units of s².
    pub(super) meat: Symmetric,
    /// Σ G
    g: Symmetric,
    /// Of the entries of G, for Σ (c′Gc)².
    g_products: Symmetric,
    /// Of the entries of T in light clusters, for Σ t t′.
    t_products: Symmetric,
    /// Of the entries of T² in light clusters, for Σ |t|⁴.
    t_squared_products: Symmetric,
    /// T for each heavy cluster. In the sums, its |t|⁴ would cancel and take the others' digits with it.
    heavy: Vec<Symmetric>,
}

impl ClusterSums {
    pub(super) fn of(fit: &Fit, sample: &Sample, codes: &Series, levels: usize) -> Self {
        let terms = fit.shape.terms();
        let membership = Membership::of(sample, codes, levels);
        let cancel = Cancel::current();
        let task = |first_level: usize| {
            let mut sums = Self::zero(terms);
            let mut scratch = Scratch::default();
            for level in first_level..levels.min(first_level + LEVELS_IN_TASK) {
                let rows = membership.rows_of(level);
                if !rows.is_empty() {
                    sums.add(Cluster::of(fit, sample, rows, &mut scratch, &cancel));
                }
            }
            sums
        };
        let parts: Vec<Self> = (0..levels).into_par_iter().step_by(LEVELS_IN_TASK).map(task).collect();
        parts.into_iter().fold(Self::zero(terms), Self::merge)
    }

    fn zero(terms: usize) -> Self {
        let matrix = Symmetric::zero(terms);
        let products = Symmetric::zero(matrix.triangle().len());
        Self {
            clusters: 0,
            meat: matrix.clone(),
            g: matrix,
            g_products: products.clone(),
            t_products: products.clone(),
            t_squared_products: products,
            heavy: Vec::new(),
        }
    }

    fn add(&mut self, cluster: Cluster) {
        let leverages = cluster.g.spectrum();
        let correction = |h: f64| if 1.0 - h > NULL_EIGENVALUE { (1.0 - h).sqrt().recip() } else { 0.0 };
        let g = leverages.map(|h| if correction(h) > 0.0 { h } else { 0.0 });
        let m = leverages.map(correction);
        let t = leverages.map(|h| h * correction(h));
        self.clusters += 1;
        self.meat.add_outer(1.0, &m.times(&cluster.score));
        self.g.add(&g);
        self.g_products.add_outer(1.0, g.triangle());
        if leverages.values.iter().any(|&h| h > HEAVY_LEVERAGE) {
            self.heavy.push(t);
        } else {
            let t_squared = leverages.map(|h| h * h / (1.0 - h));
            self.t_products.add_outer(1.0, t.triangle());
            self.t_squared_products.add_outer(1.0, t_squared.triangle());
        }
    }

    fn merge(mut self, later: Self) -> Self {
        self.clusters += later.clusters;
        self.meat.add(&later.meat);
        self.g.add(&later.g);
        self.g_products.add(&later.g_products);
        self.t_products.add(&later.t_products);
        self.t_squared_products.add(&later.t_squared_products);
        self.heavy.extend(later.heavy);
        self
    }

    /// (Σ c′Gc)² / (Σ (c′Gc)² + Σ (t′u)²), where t and u belong to two different clusters.
    ///
    /// NaN where the residuals say nothing about the combination, because single clusters fix all of it.
    pub(super) fn satterthwaite_df(&self, combination: &[f64]) -> f64 {
        // The size of c does not matter, and dividing by its largest part keeps fourth powers in range.
        let size = combination.iter().fold(0.0, |size, part| part.abs().max(size));
        if size == 0.0 {
            // The figure is known exactly, as at the origin without an intercept, so any number will do.
            return 1.0;
        }
        let c: Vec<f64> = combination.iter().map(|part| part / size).collect();
        let expected_variance = self.g.quadratic_form(&c);
        if expected_variance <= NULL_EIGENVALUE {
            return f64::NAN;
        }
        let within_clusters = self.g_products.quadratic_form(&pair_products(&c));
        expected_variance * expected_variance / (within_clusters + self.between_clusters(&c))
    }

    /// Σ (t′u)² over ordered pairs of different clusters. Among the light ones that is ‖Σ t t′‖² − Σ |t|⁴.
    fn between_clusters(&self, c: &[f64]) -> f64 {
        let indices = || (0..c.len()).flat_map(|j| (0..c.len()).map(move |k| (j, k)));
        let mut outer_products = Symmetric::zero(c.len());
        outer_products.add_entries(|row, column| {
            let product = |j, k| self.t_products.get(Symmetric::place(row, j), Symmetric::place(column, k));
            indices().map(|(j, k)| product(j, k) * c[j] * c[k]).sum()
        });
        let squared_norm: f64 = indices().map(|(j, k)| outer_products.get(j, k).powi(2)).sum();
        let mut sum = squared_norm - self.t_squared_products.quadratic_form(&pair_products(c));
        // Each heavy cluster is paired with all those before it.
        for t in self.heavy.iter().map(|matrix| matrix.times(c)) {
            sum += 2.0 * outer_products.quadratic_form(&t);
            outer_products.add_outer(1.0, &t);
        }
        sum
    }
}

/// The vector whose inner product with the triangle of any symmetric A is c′Ac.
fn pair_products(c: &[f64]) -> Vec<f64> {
    let mut products = Symmetric::zero(c.len());
    products.add_entries(|j, k| if j == k { c[j] * c[k] } else { 2.0 * c[j] * c[k] });
    products.triangle().to_vec()
}

/// The sums over one cluster's rows.
struct Cluster {
    /// X′X
    g: Symmetric,
    /// X′e / s
    score: Vec<f64>,
}

/// Working space that is reused from cluster to cluster.
#[derive(Default)]
struct Scratch {
    x: Vec<f64>,
    y: Vec<f64>,
    residuals: Residuals,
}

impl Cluster {
    fn of(fit: &Fit, sample: &Sample, rows: &[usize], scratch: &mut Scratch, cancel: &Cancel) -> Self {
        let terms = fit.shape.terms();
        let mut cluster = Self { g: Symmetric::zero(terms), score: vec![0.0; terms] };
        let Scratch { x, y, residuals } = scratch;
        for rows in rows.chunks(ROWS_AT_ONCE) {
            cancel.check();
            x.clear();
            x.extend(rows.iter().map(|&row| sample.x.get(row)));
            y.clear();
            y.extend(rows.iter().map(|&row| sample.y.get(row)));
            residuals.fill(fit, &Block::new(x, y, None).of_rows(rows, 0));
            let column = |k: usize| &residuals.design()[k][..rows.len()];
            cluster.g.add_entries(|j, k| dot(column(j), column(k)));
            for (k, score) in cluster.score.iter_mut().enumerate() {
                *score += dot(column(k), &residuals.standardized[..rows.len()]);
            }
        }
        cluster
    }
}

/// The used rows, level by level, and in file order within each.
struct Membership {
    rows: Vec<usize>,
    /// Where each level's rows start, and then where the last ones end.
    starts: Vec<usize>,
}

impl Membership {
    /// A counting sort.
    fn of(sample: &Sample, codes: &Series, levels: usize) -> Self {
        let zeros = |length: usize| memory::collect(std::iter::repeat_n(0, length), Purpose::RowList);
        let level_of = |row: usize| codes.get(row) as usize;
        let mut starts = zeros(levels + 1);
        for row in sample.used.iter() {
            starts[level_of(row)] += 1;
        }
        for level in 0..levels {
            starts[level + 1] += starts[level];
        }
        // Each level is filled from its end, which brings its mark back to its start.
        let mut rows = zeros(starts[levels]);
        for row in sample.used.before(sample.x.len()) {
            let start = &mut starts[level_of(row)];
            *start -= 1;
            rows[*start] = row;
        }
        Self { rows, starts }
    }

    fn rows_of(&self, level: usize) -> &[usize] {
        &self.rows[self.starts[level]..self.starts[level + 1]]
    }
}

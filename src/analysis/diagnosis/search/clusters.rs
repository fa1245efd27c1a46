//! Finds a column whose groups of rows share their errors, and tells whether that changes the slope's interval.

use super::curves::{Design, Row};
use super::least_squares::{Products, margin};
use super::points::Points;
use super::summaries::{Ties, greatest, least};
use crate::analysis::diagnosis::cause::Bystander;

/// With fewer, a variance between the clusters cannot be estimated.
const FEWEST_CLUSTERS: usize = 5;
/// With fewer, a column that only renames the values of x, or numbers on a short scale, are no identifiers.
const MANY_CLUSTERS: usize = 12;
/// The ratios of the variance between clusters to that within them that are tried.
const VARIANCE_RATIOS: [f64; 10] = [0.01, 0.03, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 15.0, 100.0];
/// Clusters matter when they make the interval this much wider, or this much narrower, as pairs do.
const WIDER: f64 = 1.1;
const NARROWER: f64 = 0.8;

pub struct Clusters {
    pub column: usize,
    /// The points of each cluster.
    members: Vec<Vec<usize>>,
    /// How many columns it was chosen from.
    pub candidates: usize,
}

impl Clusters {
    /// The column that explains most of the errors about a curve.
    pub fn best(points: &Points, design: &Design) -> Option<Self> {
        let found = points.evidence.bystanders.iter().filter_map(|bystander| Self::of(points, bystander));
        let scored: Vec<_> = found.map(|clusters| (clusters.log_likelihood(design), clusters)).collect();
        let candidates = scored.len();
        let (_, best) = scored.into_iter().max_by(|(a, _), (b, _)| a.total_cmp(b))?;
        Some(Self { candidates, ..best })
    }

    fn of(points: &Points, bystander: &Bystander) -> Option<Self> {
        let levels: Vec<u32> = points.cells(&bystander.levels).into_iter().collect::<Option<_>>()?;
        let numbers = bystander.numbers.as_ref().map(|numbers| points.cells(numbers));
        if numbers.as_ref().is_some_and(|numbers| numbers.iter().any(|number| number.fract() != 0.0)) {
            return None;
        }
        let mut members = vec![Vec::new(); *levels.iter().max()? as usize + 1];
        for (point, &level) in levels.iter().enumerate() {
            members[level as usize].push(point);
        }
        members.retain(|cluster| !cluster.is_empty());
        let clusters = Self { column: bystander.column, members, candidates: 1 };
        let count = clusters.members.len();
        let is_candidate = (FEWEST_CLUSTERS..=points.len() / 2).contains(&count)
            && numbers.as_ref().is_none_or(|numbers| clusters.are_identified_by(numbers))
            && !clusters.each_has_one(&points.y);
        let renames_x = || clusters.each_has_one(&points.x) && Ties::of(&points.x).distinct == count;
        let are_many_names = numbers.is_none() && count >= MANY_CLUSTERS;
        (is_candidate && (are_many_names || !renames_x())).then_some(clusters)
    }

    fn each_has_one(&self, values: &[f64]) -> bool {
        self.members.iter().all(|cluster| cluster.iter().all(|&point| values[point] == values[cluster[0]]))
    }

    /// Whole numbers may be measurements, such as ages. Identifiers keep their rows together, or have equal numbers
    /// of rows, or count up from 1.
    fn are_identified_by(&self, numbers: &[f64]) -> bool {
        let count = self.members.len();
        let stretches = numbers.chunk_by(|a, b| a == b).count();
        let largest = self.members.iter().map(Vec::len).max().unwrap_or(0);
        let are_together = stretches <= 2 * count && 2 * stretches <= numbers.len();
        let are_balanced = 4 * largest * count <= 5 * numbers.len();
        let count_up = count >= MANY_CLUSTERS && least(numbers) == 1.0 && greatest(numbers) == count as f64;
        are_together || are_balanced || count_up
    }

    /// The log-likelihood with a random intercept, at the best variance ratio λ (Laird and Ware 1982). A cluster of m
    /// rows whose sum is s takes λ/(1 + mλ) ss′ from the products, and ½ ln(1 + mλ) from the log-likelihood.
    pub fn log_likelihood(&self, design: &Design) -> f64 {
        struct OfOneSize {
            count: f64,
            sums: Products<4>,
        }
        let mut by_size = std::collections::BTreeMap::new();
        for cluster in &self.members {
            let mut sum = Row::default();
            for &point in cluster {
                sum.iter_mut().zip(design.row(point)).for_each(|(sum, value)| *sum += value);
            }
            let alike = by_size.entry(cluster.len()).or_insert(OfOneSize { count: 0.0, sums: Products::ZERO });
            alike.count += 1.0;
            alike.sums.add_row(&sum, 1.0);
        }
        let at = |ratio: f64| {
            let mut whitened = design.products;
            let mut log_determinant = 0.0;
            for (&size, alike) in &by_size {
                let inflation = 1.0 + size as f64 * ratio;
                whitened.add(&alike.sums, -ratio / inflation);
                log_determinant += alike.count * inflation.ln();
            }
            whitened.solve().log_likelihood(design.n()) - log_determinant / 2.0
        };
        VARIANCE_RATIOS.into_iter().map(at).fold(f64::NEG_INFINITY, f64::max)
    }

    /// Compares the classic interval with the clustered one, whose variance is G/(G − 1) Σ_g (Σ x e)² / Sxx²
    /// on G − 1 degrees of freedom (Liang and Zeger 1986).
    pub fn change_the_interval(&self, design: &Design) -> bool {
        let residuals = design.residuals();
        let count = self.members.len() as f64;
        let score = |cluster: &Vec<usize>| cluster.iter().map(|&point| design.x[point] * residuals[point]).sum::<f64>();
        let squared_scores: f64 = self.members.iter().map(|cluster| score(cluster).powi(2)).sum();
        let clustered = margin((count / (count - 1.0) * squared_scores).sqrt(), count - 1.0);
        let classic = margin(design.fit.sse.sqrt(), design.n() - 2.0);
        !(NARROWER..=WIDER).contains(&(clustered / classic))
    }
}

//! The whole model's QR decomposition, and what it leaves of x and y in each row.

use super::columns::{Column, Columns};
use super::means::Means;
use crate::base::Series;
use crate::stats::matrix::dot;
use crate::stats::triangle::Triangle;
use crate::stats::{Block, Points, Sample};

/// A column that keeps no more than this share of its norm is aliased. It is the tolerance of R's `lm`.
const ALIASED_SHARE: f64 = 1e-7;
/// Where y keeps no more than this share of its norm, what is left is rounding.
const ROUNDING_SHARE: f64 = 1e-14;

#[derive(Clone)]
pub struct Decomposition {
    /// The other columns that are not aliased, then x, then y.
    pub terms: Vec<Term>,
    /// R, for those columns about their levels' means.
    pub triangle: Triangle,
    pub total_weight: f64,
}

/// One column of the decomposition.
#[derive(Clone)]
pub struct Term {
    /// Its place among all the columns, aliased or not.
    pub place: usize,
    pub column: Column,
    /// Its weighted mean, in the data's units.
    pub mean: f64,
    /// √(Σ w (v − v̄)²), scaled.
    pub norm: f64,
}

impl Decomposition {
    pub fn new(sample: &Sample, columns: &Columns, means: &Means) -> Self {
        let add_block = |triangle: &mut Triangle, block: &Block| {
            let levels: Vec<_> = (0..block.len()).map(|point| means.level(block.row(point))).collect();
            let root_weights: Vec<f64> = (0..block.len()).map(|point| block.weight(point).sqrt()).collect();
            let weighted_deviations = |(place, column): (usize, &Column)| {
                let deviation = |point| column.at(block.row(point)) - means.of_level(levels[point], place);
                (0..block.len()).map(|point| root_weights[point] * deviation(point)).collect()
            };
            triangle.add_rows(columns.all.iter().enumerate().map(weighted_deviations).collect());
        };
        let triangle = sample.fold(|| Triangle::zero(columns.all.len()), add_block, Triangle::merge);

        let term = |(place, column): (usize, &Column)| Term {
            place,
            column: column.clone(),
            mean: column.restore(means.overall(place)),
            norm: (triangle.sum_of_squares(place) + means.sum_of_squares_between(place)).sqrt(),
        };
        let terms = columns.all.iter().enumerate().map(term).collect();
        Self { terms, triangle, total_weight: means.total_weight() }.without_aliased()
    }

    /// Drops each of the other columns that those before it account for, as `lm` does.
    fn without_aliased(mut self) -> Self {
        while let Some(aliased) = (0..self.x_index()).find(|&j| self.triangle.pivot(j) <= self.limit(j, ALIASED_SHARE))
        {
            self.terms.remove(aliased);
            self.triangle = self.triangle.without(aliased);
        }
        self
    }

    pub fn y_index(&self) -> usize {
        self.terms.len() - 1
    }

    pub fn x_index(&self) -> usize {
        self.y_index() - 1
    }

    pub fn others(&self) -> &[Term] {
        &self.terms[..self.x_index()]
    }

    /// Whether x is aliased with the other columns.
    pub fn determines_x(&self) -> bool {
        self.is_explained(self.x_index(), ALIASED_SHARE)
    }

    /// A share of a term's norm.
    fn limit(&self, index: usize, share: f64) -> f64 {
        share * self.terms[index].norm
    }

    /// Whether the other columns leave no more than a share of the norm of x or of y.
    fn is_explained(&self, index: usize, share: f64) -> bool {
        self.triangle.residual_norm(index, self.x_index()) <= self.limit(index, share)
    }

    /// z: a row's other columns, less the means of its level.
    pub fn write_deviations(&self, row: usize, means: &Means, into: &mut [f64]) {
        let level = means.level(row);
        for (deviation, term) in into.iter_mut().zip(self.others()) {
            *deviation = term.column.at(row) - means.of_level(level, term.place);
        }
    }

    /// A figure for every row, from the row and its z.
    fn series(&self, sample: &Sample, means: &Means, figure: impl Fn(usize, &mut [f64]) -> f64 + Sync) -> Series {
        Series::build(sample.x.len(), |rows, page| {
            let mut z = vec![0.0; self.others().len()];
            for (slot, row) in page.iter_mut().zip(rows) {
                self.write_deviations(row, means, &mut z);
                *slot = figure(row, &mut z);
            }
        })
    }

    /// v̄ + (v − its level's mean − z′b), where v is x or y, and b is from its regression on the other columns.
    pub fn added_variable(&self, index: usize, sample: &Sample, means: &Means) -> Series {
        let term = &self.terms[index];
        let b = self.triangle.regression(index, self.x_index());
        let is_rounding = self.is_explained(index, ROUNDING_SHARE);
        self.series(sample, means, |row, z| {
            let residual = term.column.at(row) - means.of_level(means.level(row), term.place) - dot(z, &b);
            if is_rounding && sample.used.contains(row) { term.mean } else { term.mean + term.column.unscale(residual) }
        })
    }

    /// w (1 / its level's weight − 1 / Σw + |R⁻ᵀz|²). The intercept's share, w / Σw, stays with the line.
    pub fn leverage(&self, sample: &Sample, means: &Means) -> Series {
        self.series(sample, means, |row, z| {
            let from_level = means.weight_of_level(means.level(row)).recip() - self.total_weight.recip();
            let weight = sample.w.as_ref().map_or(1.0, |weights| weights.get(row));
            weight * (from_level + self.triangle.variance_of_combination(z))
        })
    }
}

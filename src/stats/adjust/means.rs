//! Each column's weighted mean in each level of the absorbed factor. Without a factor, all rows are of one level.

use super::Factor;
use super::columns::Columns;
use crate::base::Cancel;
use crate::base::memory::{self, Purpose};
use crate::stats::Sample;

pub struct Means {
    factor: Option<Factor>,
    column_count: usize,
    /// Σw for each level: 0 for one that no used row has.
    weights: Vec<f64>,
    /// Scaled, with the columns of a level side by side.
    means: Vec<f64>,
}

impl Means {
    /// By West's (1979) update, mean += (v − mean) w / Σw, which is exact for a column that is constant in a level.
    ///
    /// It runs on one thread, since there may be nearly as many levels as rows.
    pub fn new(sample: &Sample, columns: &Columns) -> Self {
        let zeros = |count| memory::collect(std::iter::repeat_n(0.0, count), Purpose::Column);
        let levels = columns.absorbed.as_ref().map_or(1, |factor| factor.levels);
        let column_count = columns.all.len();
        let factor = columns.absorbed.clone();
        let mut table = Self { factor, column_count, weights: zeros(levels), means: zeros(levels * column_count) };
        let cancel = Cancel::current();
        sample.visit(0..sample.x.len(), 0, &mut |block| {
            cancel.check();
            for point in 0..block.len() {
                table.add(block.row(point), block.weight(point), columns);
            }
        });
        table
    }

    fn add(&mut self, row: usize, weight: f64, columns: &Columns) {
        let Some(level) = self.code(row) else { return };
        self.weights[level] += weight;
        let share = weight / self.weights[level];
        for (mean, column) in self.means[level * self.column_count..].iter_mut().zip(&columns.all) {
            *mean += (column.at(row) - *mean) * share;
        }
    }

    fn code(&self, row: usize) -> Option<usize> {
        self.factor.as_ref().map_or(Some(0), |factor| factor.level(row))
    }

    /// A row's level, if any used row has it.
    pub fn level(&self, row: usize) -> Option<usize> {
        self.code(row).filter(|&level| self.weights[level] > 0.0)
    }

    /// In use or not.
    pub fn levels(&self) -> usize {
        self.weights.len()
    }

    pub fn levels_in_use(&self) -> usize {
        self.weights.iter().filter(|&&weight| weight > 0.0).count()
    }

    /// The mean of the column at some place. NaN for no level.
    pub fn of_level(&self, level: Option<usize>, place: usize) -> f64 {
        level.map_or(f64::NAN, |level| self.means[level * self.column_count + place])
    }

    /// NaN for no level.
    pub fn weight_of_level(&self, level: Option<usize>) -> f64 {
        level.map_or(f64::NAN, |level| self.weights[level])
    }

    pub fn total_weight(&self) -> f64 {
        self.weights.iter().sum()
    }

    /// A column's weighted mean over all the used rows.
    pub fn overall(&self, place: usize) -> f64 {
        self.weighted_sum(place, |mean| mean) / self.total_weight()
    }

    /// Σ (a level's weight) (its mean − the overall mean)²
    pub fn sum_of_squares_between(&self, place: usize) -> f64 {
        let overall = self.overall(place);
        self.weighted_sum(place, |mean| (mean - overall).powi(2))
    }

    /// Σ (a level's weight) f(its mean)
    fn weighted_sum(&self, place: usize, f: impl Fn(f64) -> f64) -> f64 {
        let of_levels = self.means.chunks(self.column_count).zip(&self.weights);
        of_levels.map(|(means, weight)| weight * f(means[place])).sum()
    }
}

//! The one pass over the residuals that the tests share.

use fearless_simd::{Level, dispatch};

use super::halves::Place;
use super::independence::{DifferenceSums, LEAD};
use super::normality::{PowerSums, normality};
use super::test::Test;
use super::trends::Trends;
use crate::stats::fit::Fit;
use crate::stats::numeric::defined::defined;
use crate::stats::points::Block;
use crate::stats::residuals::{Digits, Residuals};
use crate::stats::sample::Sample;

/// Whether a column ever rises, and ever falls, from one row to the next.
#[derive(Clone, Copy, Default)]
pub struct Order {
    rises: bool,
    falls: bool,
}

impl Order {
    fn of(values: &[f64]) -> Self {
        Self { rises: !values.is_sorted_by(|a, b| a >= b), falls: !values.is_sorted() }
    }

    fn merge(self, other: Self) -> Self {
        Self { rises: self.rises || other.rises, falls: self.falls || other.falls }
    }

    /// In either direction.
    pub fn is_sorted(self) -> bool {
        !(self.rises && self.falls)
    }
}

/// Sums over the standardized residuals in file order.
#[derive(Default)]
pub struct ResidualSums {
    powers: PowerSums,
    differences: DifferenceSums,
    /// How many studentized residuals are defined.
    studentized: usize,
    /// How many of those lie inside ±2.
    inside_two: usize,
    pub x_order: Order,
    pub y_order: Order,
    /// `None` unless the fit is a long line that plain doubles serve.
    pub trends: Option<Trends>,
}

impl ResidualSums {
    pub fn new(fit: &Fit, sample: &Sample, median: Option<Place>) -> Self {
        let last_row = sample.last_row();
        let step = |sums: &mut Self, block: &Block, rows: &Residuals| {
            sums.add(block, rows, last_row);
            if let Some((line, median)) = fit.plain_line().zip(median) {
                sums.trends.get_or_insert_default().add(fit, line, median, block);
            }
        };
        fit.fold_residuals_with(sample, LEAD, Digits::Twelve, Self::default, step, Self::merge)
    }

    fn add(&mut self, block: &Block, rows: &Residuals, last_row: Option<usize>) {
        let own = block.lead..block.len();
        self.powers.add(&rows.standardized[own.clone()]);
        let studentized = &rows.studentized[own];
        dispatch!(Level::new(), _ => {
            self.studentized += studentized.iter().filter(|residual| !residual.is_nan()).count();
            self.inside_two += studentized.iter().filter(|residual| residual.abs() < 2.0).count();
        });
        self.differences.add(block, rows, last_row);
        self.x_order = self.x_order.merge(Order::of(block.x));
        self.y_order = self.y_order.merge(Order::of(block.y));
    }

    fn merge(self, later: Self) -> Self {
        Self {
            powers: self.powers.merge(later.powers),
            differences: self.differences.merge(later.differences),
            studentized: self.studentized + later.studentized,
            inside_two: self.inside_two + later.inside_two,
            x_order: self.x_order.merge(later.x_order),
            y_order: self.y_order.merge(later.y_order),
            trends: self.trends.into_iter().chain(later.trends).reduce(Trends::merge),
        }
    }

    /// See [`DifferenceSums::durbin_watson`].
    pub fn durbin_watson(&self, fit: &Fit) -> Option<Test> {
        self.differences.durbin_watson(fit, self.powers.second)
    }

    /// See [`normality`].
    pub fn normality(&self, fit: &Fit, sample: &Sample) -> Option<Test> {
        normality(fit, sample, self.powers.moments(fit.n))
    }

    pub fn skewness(&self, fit: &Fit) -> f64 {
        self.powers.moments(fit.n).skewness
    }

    /// The share of the studentized residuals inside ±2, which is about 95% for normal errors.
    pub fn within_two(&self) -> Option<f64> {
        defined(self.inside_two as f64 / self.studentized as f64)
    }
}

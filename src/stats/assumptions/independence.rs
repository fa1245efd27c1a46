//! Whether each residual follows the one before it: the Durbin–Watson (1950) test.
//!
//! The statistic is d = e′Ae / e′e, where A = D′D and D takes the difference from each row to the next.
//! Its mean and variance depend on Q, the orthonormal design.

use fearless_simd::{Level, dispatch};

use super::test::Test;
use crate::stats::distributions::normal_tail;
use crate::stats::fit::Fit;
use crate::stats::matrix::{GramMatrix, dot};
use crate::stats::points::Block;
use crate::stats::residuals::Residuals;

/// A second difference looks two rows back, so each block must start with so many rows of those before it.
pub const LEAD: usize = 2;
/// With less variance than this, the design alone fixes the statistic.
const LEAST_VARIANCE: f64 = 1e-14;

/// Sums over differences between neighbouring rows.
#[derive(Default)]
pub struct DifferenceSums {
    /// e′Ae = Σ (eᵢ − eᵢ₋₁)², of the standardized residuals.
    residuals: f64,
    /// Q′AQ
    design: GramMatrix,
    /// tr(Q′A²Q), the sum of the squared second differences of Q's columns.
    design_second: f64,
    scratch: Scratch,
}

/// Room for the differences of one block.
#[derive(Default)]
struct Scratch {
    first: Vec<f64>,
    second: Vec<f64>,
    of_design: Vec<Vec<f64>>,
}

impl DifferenceSums {
    /// `last_row` is the last of the whole sample.
    pub fn add(&mut self, block: &Block, rows: &Residuals, last_row: Option<usize>) {
        let ends_sample = Some(block.row(block.len() - 1)) == last_row;
        // Under the dispatch, the compiler makes the plain loops as wide as the processor's vectors.
        dispatch!(Level::new(), _ => self.add_block(block, rows, ends_sample));
    }

    #[inline(always)]
    fn add_block(&mut self, block: &Block, rows: &Residuals, ends_sample: bool) {
        let Scratch { first, second, of_design } = &mut self.scratch;
        first_differences(&rows.standardized[..block.len()], ends_sample, first);
        self.residuals += dot(&first[block.lead..], &first[block.lead..]);

        of_design.resize_with(rows.design().len(), Vec::new);
        for (column, of_column) in rows.design().iter().zip(of_design.iter_mut()) {
            first_differences(&column[..block.len()], ends_sample, of_column);
            differences(&of_column[block.lead.saturating_sub(1)..], second);
            self.design_second += dot(second, second);
            // The earlier block has counted these.
            of_column[..block.lead].fill(0.0);
        }
        self.design.add_columns(of_design);
    }

    pub fn merge(self, later: Self) -> Self {
        Self {
            residuals: self.residuals + later.residuals,
            design: self.design.merge(later.design),
            design_second: self.design_second + later.design_second,
            scratch: self.scratch,
        }
    }

    /// Two-sided, by the normal distribution with the statistic's exact mean and variance on this design.
    ///
    /// With M = I − QQ′, the mean is tr(MA) / df, and the variance is 2 (tr((MA)²) − tr(MA)² / df) / (df (df + 2)).
    /// The size is |1 − d / 2|, about the correlation of neighbours. `sum_of_squares` is e′e.
    pub fn durbin_watson(&self, fit: &Fit, sum_of_squares: f64) -> Option<Test> {
        let n = fit.n as f64;
        let df = fit.df() as f64;
        let statistic = self.residuals / sum_of_squares;
        let trace = 2.0 * (n - 1.0) - self.design.trace();
        let trace_of_square = 2.0 * (3.0 * n - 4.0) - 2.0 * self.design_second + self.design.trace_of_square();
        let variance = 2.0 * (trace_of_square - trace * trace / df) / (df * (df + 2.0));
        if variance.is_nan() || variance <= LEAST_VARIANCE {
            return None;
        }
        let z = (statistic - trace / df) / variance.sqrt();
        Test::new(statistic, 2.0 * normal_tail(z.abs()), (1.0 - statistic / 2.0).abs())
    }
}

/// Entry i becomes the difference into value i. That into the first is 0.
#[inline(always)]
fn differences(values: &[f64], into: &mut Vec<f64>) {
    into.resize(values.len(), 0.0);
    into[0] = 0.0;
    for ((difference, next), value) in into[1..].iter_mut().zip(&values[1..]).zip(values) {
        *difference = next - value;
    }
}

/// The same, with one more 0 out of the last point of the sample.
#[inline(always)]
fn first_differences(values: &[f64], ends_sample: bool, into: &mut Vec<f64>) {
    differences(values, into);
    if ends_sample {
        into.push(0.0);
    }
}

//! The covariance of the coefficients: classic, or a sandwich that allows for unequal, serial or clustered errors.
//!
//! It is kept for the coefficients of the orthonormal polynomials. There the bread of a sandwich is the identity, and
//! only the meat is left: sums of products of the scores, each a row of the design times its residual.

use super::cluster::{ClusterSums, Clusters};
use super::fit::Fit;
use super::matrix::GramMatrix;
use super::numeric::defined::defined;
use super::points::Block;
use super::residuals::Digits;
use super::residuals::Residuals;
use super::sample::{Sample, concatenate};

/// Where 1 − h is below this, the row is far: e / (1 − h) would cancel, and its term would drown the others.
const NEAR_FULL_LEVERAGE: f64 = 1e-4;
/// The highest power of 1 − h that HC4 divides a squared residual by.
const HC4_HIGHEST_POWER: f64 = 4.0;

/// Of the coefficients of the orthonormal polynomials, in units of s².
#[derive(Clone, Debug)]
pub enum Covariance {
    /// The identity.
    Classic,
    Sandwich {
        meat: GramMatrix,
        /// These rows have no part in the meat.
        far_rows: Vec<FarRow>,
    },
    Clustered(Box<ClusterSums>),
    /// A row of leverage 1 leaves HC3 and HC4 with nothing to go by, as a single cluster does CR2.
    Undefined,
}

/// A row whose part in a sandwich comes from really leaving it out.
#[derive(Clone, Debug)]
pub struct FarRow {
    fit_without: Fit,
    /// What multiplies b − b without the row.
    factor: f64,
}

impl Covariance {
    /// MacKinnon and White's (1985) HC3, which is the sum over the rows of (b − b without the row)².
    pub fn hc3(fit: &Fit, sample: &Sample) -> Self {
        Self::from_deletions(fit, sample, |_, _| 1.0)
    }

    /// Cribari-Neto's (2004) HC4, with e² / (1 − h)^δ where HC3 has e² / (1 − h)², and δ = min(4, n h / p).
    pub fn hc4(fit: &Fit, sample: &Sample) -> Self {
        let coefficients = fit.n - fit.df();
        let mean_leverage = coefficients as f64 / fit.n as f64;
        Self::from_deletions(fit, sample, |h, one_minus_h| {
            let delta = (h / mean_leverage).min(HC4_HIGHEST_POWER);
            libm::pow(one_minus_h, 1.0 - delta / 2.0)
        })
    }

    /// The sum over the rows of (f × (b − b without the row))², where `factor` gives f from h and 1 − h.
    ///
    /// For most rows that change follows from e / (1 − h). A far row is really left out.
    fn from_deletions(fit: &Fit, sample: &Sample, factor: impl Fn(f64, f64) -> f64 + Sync) -> Self {
        let step = |sums: &mut DeletionSums, block: &Block, rows: &Residuals| sums.add(block, rows, &factor);
        let sums = fit.fold_residuals(sample, DeletionSums::default, step, DeletionSums::merge);
        // Leaving a row out of an adjusted sample does not leave it out of the adjustment.
        if sample.absorbed.is_some() && !sums.far_rows.is_empty() {
            return Self::Undefined;
        }
        let mut far_rows = Vec::new();
        for SetAside { row, factor } in sums.far_rows {
            match Fit::auxiliary(&sample.without(row), fit.shape) {
                Ok(fit_without) if factor.is_finite() => far_rows.push(FarRow { fit_without, factor }),
                _ => return Self::Undefined,
            }
        }
        Self::Sandwich { meat: sums.meat, far_rows }
    }

    /// ⌊4 (n / 100)^(2/9)⌋, the rule of thumb in Newey and West (1994).
    pub fn newey_west_lag(n: usize) -> usize {
        (4.0 * (n as f64 / 100.0).powf(2.0 / 9.0)) as usize
    }

    /// Newey and West's (1987) estimate, times n / df: products of scores j rows apart count 1 − j / (lag + 1).
    ///
    /// Those weights, Bartlett's, are what squaring a moving sum of lag + 1 scores gives, so the lag costs nothing.
    pub fn newey_west(fit: &Fit, sample: &Sample) -> Self {
        let lag = Self::newey_west_lag(fit.n);
        let last_row = sample.last_row();
        let step = |meat: &mut GramMatrix, block: &Block, rows: &Residuals| {
            // The windows that hang over the end of the data count too.
            let is_last_block = Some(block.row(block.len() - 1)) == last_row;
            let windows = block.lead..block.len() + if is_last_block { lag } else { 0 };
            let residuals = &rows.standardized[..block.len()];
            let columns = rows.design().iter().map(|column| moving_sums(column, residuals, lag, windows.clone()));
            meat.add_columns(&columns.collect::<Vec<_>>());
        };
        let mut meat = fit.fold_residuals_with(sample, lag, Digits::All, GramMatrix::default, step, GramMatrix::merge);
        meat.multiply_by(fit.n as f64 / fit.df() as f64 / (lag + 1) as f64);
        Self::Sandwich { meat, far_rows: Vec::new() }
    }

    /// Bell and McCaffrey's (2002) CR2.
    pub fn clustered(fit: &Fit, sample: &Sample, clusters: &Clusters) -> Self {
        let sums = ClusterSums::of(fit, sample, clusters);
        if sums.clusters < 2 { Self::Undefined } else { Self::Clustered(Box::new(sums)) }
    }

    /// The degrees of freedom of a combination of the coefficients, where it has its own. They may be NaN.
    pub(super) fn df_of_combination(&self, combination: &[f64]) -> Option<f64> {
        let Self::Clustered(sums) = self else { return None };
        Some(sums.satterthwaite_df(combination))
    }

    /// The standard error of the coefficient of a power of x.
    pub(super) fn std_error(&self, fit: &Fit, power: usize) -> Option<f64> {
        let coefficient = fit.power_coefficient(power)?;
        let in_units_of_s = self.sd_of_combination(&coefficient.gradient[..fit.shape.terms()]);
        let from_far_rows = self.sd_from_far_rows(fit, |fit| fit.estimate(power));
        defined(coefficient.unscale(fit.residual_sd()? * in_units_of_s).hypot(from_far_rows))
    }

    /// What the far rows add, in quadrature, to the standard error of some figure of the fit, in that figure's units.
    pub(super) fn sd_from_far_rows(&self, fit: &Fit, figure: impl Fn(&Fit) -> f64) -> f64 {
        let Self::Sandwich { far_rows, .. } = self else { return 0.0 };
        far_rows.iter().map(|row| row.factor * (figure(fit) - figure(&row.fit_without))).fold(0.0, f64::hypot)
    }

    /// √(g′Vg): the standard deviation of a combination g of the coefficients, in units of s, but for any far rows.
    pub(super) fn sd_of_combination(&self, combination: &[f64]) -> f64 {
        if self.df_of_combination(combination).is_some_and(f64::is_nan) {
            return f64::NAN;
        }
        // Dividing by the largest part keeps the squares in range.
        let size = combination.iter().fold(f64::MIN_POSITIVE, |size, part| part.abs().max(size));
        let mut variance = 0.0;
        for (j, &part) in combination.iter().enumerate() {
            let row_times_combination = match self {
                Self::Classic => part,
                Self::Sandwich { meat, .. } => meat.row_times(j, combination),
                Self::Clustered(sums) => sums.meat.row_times(j, combination),
                Self::Undefined => f64::NAN,
            };
            variance += (part / size) * (row_times_combination / size);
        }
        size * variance.sqrt()
    }
}

#[derive(Default)]
struct DeletionSums {
    meat: GramMatrix,
    far_rows: Vec<SetAside>,
}

/// A far row that has yet to be left out.
struct SetAside {
    row: usize,
    factor: f64,
}

impl DeletionSums {
    fn add(&mut self, block: &Block, rows: &Residuals, factor: impl Fn(f64, f64) -> f64) {
        let is_adjusted = block.absorbed_leverage.is_some();
        let far_limit = if is_adjusted { f64::MIN_POSITIVE } else { NEAR_FULL_LEVERAGE };
        let mut adjusted_residuals = vec![0.0; block.len()];
        for (point, adjusted) in adjusted_residuals.iter_mut().enumerate() {
            let one_minus_h = rows.one_minus_leverage[point];
            let factor = factor(rows.leverage[point], one_minus_h);
            if one_minus_h >= far_limit {
                // e / (1 − h) is the row's distance from the fit without it.
                *adjusted = factor * (rows.standardized[point] / one_minus_h);
            } else if !(is_adjusted && rows.has_no_pull_on_slope(point)) {
                self.far_rows.push(SetAside { row: block.row(point), factor });
            }
        }
        let columns: Vec<_> = rows.design().iter().map(|column| scores(column, &adjusted_residuals)).collect();
        self.meat.add_columns(&columns);
    }

    fn merge(self, later: Self) -> Self {
        Self { meat: self.meat.merge(later.meat), far_rows: concatenate(self.far_rows, later.far_rows) }
    }
}

/// A column of the design, times each row's residual.
fn scores(column: &[f64], residuals: &[f64]) -> Vec<f64> {
    column.iter().zip(residuals).map(|(entry, residual)| entry * residual).collect()
}

/// For each point in `ends`, the sum of its score and the `lag` scores before it. Past the last point, scores are 0.
fn moving_sums(column: &[f64], residuals: &[f64], lag: usize, ends: std::ops::Range<usize>) -> Vec<f64> {
    let score = |point: usize| if point < residuals.len() { column[point] * residuals[point] } else { 0.0 };
    let mut window: f64 = (0..ends.start).map(score).sum();
    ends.map(|end| {
        let leaving = if end > lag { score(end - lag - 1) } else { 0.0 };
        window += score(end) - leaving;
        window
    })
    .collect()
}

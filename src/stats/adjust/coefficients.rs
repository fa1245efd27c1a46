//! The whole model's other coefficients, with classic standard errors.
//!
//! `fit` is always the straight line of the adjusted sample, which has the whole model's s and degrees of freedom.

use super::Adjustment;
use super::columns::Column;
use super::decomposition::Decomposition;
use crate::stats::distributions::t_critical;
use crate::stats::matrix::dot;
use crate::stats::{Coefficient, Fit, TDistribution, defined};

impl Adjustment {
    /// The coefficient of each numeric column, in their order: `None` for one that is aliased.
    pub fn others(&self, fit: &Fit, level: f64) -> Vec<Option<Coefficient>> {
        let whole = &self.decomposition;
        let slopes = whole.slopes();
        let coefficient = |place: usize| {
            let index = whole.others().iter().position(|term| term.place == place)?;
            let mut selector = vec![0.0; slopes.len()];
            selector[index] = 1.0;
            let scale_factor = whole.terms[index].column.scale_factor();
            let sd = whole.triangle.variance_of_combination(&mut selector).sqrt() * scale_factor;
            Some(tested(fit, level, 1, slopes[index] * scale_factor, sd))
        };
        (0..self.numeric_count).map(coefficient).collect()
    }

    /// ȳ − m′b, where m holds the means of x and the numeric columns. Its variance is σ² (1 / Σw + m′(X′WX)⁻¹m).
    ///
    /// That is the fit where all of those are 0, with the levels of any factors averaged over the rows.
    pub fn intercept(&self, fit: &Fit, level: f64) -> Coefficient {
        let whole = &self.decomposition;
        let scaled_means = whole.terms[..whole.y_index()].iter().map(|term| match term.column {
            Column::Numeric { scale, .. } => term.mean * scale.factor,
            Column::Dummy { .. } => 0.0,
        });
        let mut m: Vec<f64> = scaled_means.collect();
        let estimate = whole.terms[whole.y_index()].mean - dot(&m, &whole.slopes());
        let variance = whole.total_weight.recip() + whole.triangle.variance_of_combination(&mut m);
        tested(fit, level, 0, estimate, variance.sqrt())
    }
}

impl Decomposition {
    /// b, for the other columns and then x: in y's own units for each scaled unit of the column.
    fn slopes(&self) -> Vec<f64> {
        let y = &self.terms[self.y_index()].column;
        let scaled = self.triangle.regression(self.y_index(), self.y_index());
        scaled.into_iter().map(|slope| y.unscale(slope)).collect()
    }
}

/// An estimate b whose standard deviation is `sd` σ, tested against 0.
fn tested(fit: &Fit, level: f64, power: usize, estimate: f64, sd: f64) -> Coefficient {
    let df = fit.df() as f64;
    let std_error = fit.residual_sd().and_then(|s| defined(libm::scalbn(s, fit.residual_exponent()) * sd));
    Coefficient::tested(power, estimate, std_error, 0.0, TDistribution { df, critical: t_critical(level, df) })
}

//! Pearson's correlation, which falls out of the straight line's sums.

use serde::Serialize;

use super::distributions::{normal_critical, t_two_sided};
use super::fit::Fit;
use super::numeric::defined::defined;
use super::numeric::scale::unscaled;
use crate::base::Span;

/// Pearson's correlation and the sums behind it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Correlation {
    /// The mean of x.
    pub mean_x: f64,
    /// The mean of y.
    pub mean_y: f64,
    /// Σ(x − x̄)²
    pub sxx: Option<f64>,
    /// Σ(y − ȳ)²
    pub syy: Option<f64>,
    /// Σ(x − x̄)(y − ȳ)
    pub sxy: Option<f64>,
    /// Sxy / (n − 1)
    pub covariance: Option<f64>,
    /// The correlation.
    pub r: Option<f64>,
    /// Its t statistic.
    pub t: Option<f64>,
    /// Two-sided, against 0.
    pub p: Option<f64>,
    /// The low end of its interval, by Fisher's z.
    pub low: Option<f64>,
    /// The high end of its interval.
    pub high: Option<f64>,
}

impl Fit {
    /// r = Sxy / √(Sxx Syy), tested by the slope's t. The fit must be an unweighted straight line with an intercept.
    pub(crate) fn correlation(&self, level: f64) -> Correlation {
        // A partial correlation is distributed as a plain one of a row fewer for each absorbed term (Fisher 1924).
        let n = (self.n - self.absorbed_terms) as f64;
        // In such a fit p[1] is x − x̄, and its coefficient is Sxy / Sxx.
        let sxx = self.squared_norms[1];
        let sxy = self.coefficients[1] * sxx;
        let syy = self.sst();
        let t = self.residual_sd().map(|s| (sxy / sxx.sqrt()).value() / s);
        let interval = t.and_then(|t| fisher_interval(t, n, level));
        let x_exponent = self.basis.scale.exponent;
        let xy_exponent = x_exponent + self.y_scale.exponent;
        Correlation {
            mean_x: self.basis.mean_x(),
            mean_y: self.mean_y(),
            sxx: unscaled(sxx.value(), 2 * x_exponent),
            syy: self.sum_of_squares(syy),
            sxy: unscaled(sxy.value(), xy_exponent),
            covariance: unscaled(sxy.value() / (n - 1.0), xy_exponent),
            r: defined((sxy / (sxx * syy).sqrt()).value()),
            t,
            p: t.map(|t| t_two_sided(t, n - 2.0)),
            low: interval.map(|interval| interval.low),
            high: interval.map(|interval| interval.high),
        }
    }

    /// The weighted mean of y, in a fit with an intercept: it is the coefficient of `p[0]` = 1.
    pub(super) fn mean_y(&self) -> f64 {
        self.y_scale.undo(self.coefficients[0].value())
    }
}

/// Fisher's (1921) interval: z = atanh r is nearly normal, with variance 1 / (n − 3).
fn fisher_interval(t: f64, n: f64, level: f64) -> Option<Span> {
    if n <= 3.0 {
        return None;
    }
    // This is atanh r, in a form that keeps its digits where r is near 1.
    let z = (t / (n - 2.0).sqrt()).asinh();
    let margin = normal_critical(level) / (n - 3.0).sqrt();
    Some(Span { low: (z - margin).tanh(), high: (z + margin).tanh() })
}

//! Whether the scatter grows or shrinks with x.

use super::test::Test;
use crate::base::Mask;
use crate::base::memory::Purpose;
use crate::stats::distributions::{chi_square_tail, f_two_sided};
use crate::stats::f_test::{FDegrees, FTest};
use crate::stats::fit::Fit;
use crate::stats::numeric::defined::defined;
use crate::stats::numeric::order::order_statistic;
use crate::stats::sample::Sample;
use crate::stats::shape::Shape;

/// Squared standardized residuals that lie this close to one value differ only by rounding.
const EQUAL_SQUARES: f64 = 1e-12;

/// Koenker's (1981) form of the Breusch–Pagan (1979) test: n R² of the regression of e² on the model's powers of x,
/// which is χ² on the number of those powers. The size is the sd of the fitted e² over the mean of e².
pub fn breusch_pagan(fit: &Fit, sample: &Sample) -> Option<Test> {
    if fit.df() <= 1 {
        return None;
    }
    let squares = fit.series(sample, |rows, point| rows.standardized[point].powi(2));
    let trend = Fit::at_most(
        &Sample { y: squares, absorbed: None, ..sample.unweighted() },
        Shape { intercept: true, ..fit.shape },
    )?;
    let n = fit.n as f64;
    let statistic = if trend.y_span.radius() < EQUAL_SQUARES { 0.0 } else { n * trend.r_squared()? };
    let sd_of_fitted = (trend.anova().ssr? / n).sqrt();
    // The squares of the standardized residuals add up to df.
    let mean_square = fit.df() as f64 / n;
    Test::new(statistic, chi_square_tail(statistic, trend.shape.degree as f64), sd_of_fitted / mean_square)
}

/// The Goldfeld–Quandt (1965) test: the MSE of the upper half of x over that of the lower half, two-sided.
pub fn goldfeld_quandt(fit: &Fit, sample: &Sample) -> Option<FTest> {
    let lower_rows = lower_half(sample, fit.n);
    let upper_rows = Mask::clone(&sample.used).minus(&lower_rows);
    let lower = fit_with_residuals(&sample.only(lower_rows), fit.shape)?;
    let upper = fit_with_residuals(&sample.only(upper_rows), fit.shape)?;
    let lower_mse = lower.sse_in_units_of(fit).value() / lower.df() as f64;
    let upper_mse = upper.sse_in_units_of(fit).value() / upper.df() as f64;
    let f = upper_mse / lower_mse;
    if f.is_nan() {
        return None;
    }
    Some(FTest {
        f: defined(f),
        p: Some(f_two_sided(f, upper.df() as f64, lower.df() as f64)),
        df: FDegrees { numerator: upper.df(), denominator: lower.df() },
    })
}

/// The n / 2 rows with the least x. Of those at the median, the earlier rows go in.
fn lower_half(sample: &Sample, n: usize) -> Mask {
    let median = order_statistic(&mut sample.collect(Purpose::Median, |x, _| x), n / 2);
    let mut lower = Mask::matching(&sample.x, |x| x < median).and(&sample.used);
    let ties = Mask::matching(&sample.x, |x| x == median).and(&sample.used);
    for row in ties.iter().take(n / 2 - lower.count()) {
        lower.set(row, true);
    }
    lower
}

/// A fit that leaves at least one degree of freedom.
fn fit_with_residuals(sample: &Sample, shape: Shape) -> Option<Fit> {
    Fit::at_most(sample, shape).filter(|fit| fit.df() > 0)
}

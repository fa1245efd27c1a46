//! Whether the scatter grows or shrinks with x.

use super::halves::Place;
use super::test::Test;
use super::trends::Trends;
use crate::base::Mask;
use crate::stats::distributions::{chi_square_tail, f_two_sided};
use crate::stats::f_test::{FDegrees, FTest, SumOfSquares};
use crate::stats::fit::Fit;
use crate::stats::numeric::defined::defined;
use crate::stats::sample::Sample;
use crate::stats::shape::Shape;

/// Squared standardized residuals that lie this close to one value differ only by rounding.
const EQUAL_SQUARES: f64 = 1e-12;

/// The regression of the squared standardized residuals on x.
struct TrendOfSquares {
    r_squared: f64,
    ssr: f64,
    degree: usize,
}

impl TrendOfSquares {
    fn by_fitter(fit: &Fit, sample: &Sample) -> Option<Self> {
        let squares = fit.series(sample, |rows, point| rows.standardized[point].powi(2));
        let trend = Fit::at_most(
            &Sample { y: squares, absorbed: None, ..sample.unweighted() },
            Shape { intercept: true, ..fit.shape },
        )?;
        let r_squared = if trend.y_span.radius() < EQUAL_SQUARES { 0.0 } else { trend.r_squared()? };
        Some(Self { r_squared, ssr: trend.anova().ssr?, degree: trend.shape.degree })
    }

    fn by_sums(fit: &Fit, trends: &Trends) -> Option<Self> {
        let parts = trends.of_squares.parts()?;
        let [_, ssr] = parts.explained;
        Some(Self { r_squared: ssr / (ssr + parts.residual), ssr: ssr / fit.residual_sd()?.powi(4), degree: 1 })
    }
}

/// Koenker's (1981) form of the Breusch–Pagan (1979) test: n R² of the regression of e² on the model's powers of x,
/// which is χ² on the number of those powers. The size is the sd of the fitted e² over the mean of e².
pub fn breusch_pagan(fit: &Fit, sample: &Sample, trends: Option<&Trends>) -> Option<Test> {
    if fit.df() <= 1 {
        return None;
    }
    let by_sums = trends.and_then(|trends| TrendOfSquares::by_sums(fit, trends));
    let trend = by_sums.or_else(|| TrendOfSquares::by_fitter(fit, sample))?;
    let n = fit.n as f64;
    let statistic = n * trend.r_squared;
    let sd_of_fitted = (trend.ssr / n).sqrt();
    // The squares of the standardized residuals add up to df.
    let mean_square = fit.df() as f64 / n;
    Test::new(statistic, chi_square_tail(statistic, trend.degree as f64), sd_of_fitted / mean_square)
}

/// The SSE of each half of the rows about its own fit, in the whole fit's scaled units.
struct Halves {
    lower: SumOfSquares,
    upper: SumOfSquares,
}

impl Halves {
    fn by_fitter(fit: &Fit, sample: &Sample, median: Place) -> Option<Self> {
        let sse = |rows: Mask| {
            let half = Fit::at_most(&sample.only(rows), fit.shape).filter(|half| half.df() > 0)?;
            Some(SumOfSquares { sum: half.sse_in_units_of(fit).value(), df: half.df() })
        };
        let lower_rows = median.rows_below(sample);
        let upper_rows = Mask::clone(&sample.used).minus(&lower_rows);
        Some(Self { lower: sse(lower_rows)?, upper: sse(upper_rows)? })
    }

    fn by_sums(fit: &Fit, trends: &Trends) -> Option<Self> {
        let lower_rows = fit.n / 2;
        let terms = fit.shape.terms();
        Some(Self {
            lower: SumOfSquares { sum: trends.lower_half.parts()?.residual, df: lower_rows - terms },
            upper: SumOfSquares { sum: trends.upper_half.parts()?.residual, df: fit.n - lower_rows - terms },
        })
    }
}

/// The Goldfeld–Quandt (1965) test: the MSE of the upper half of x over that of the lower half, two-sided.
pub fn goldfeld_quandt(fit: &Fit, sample: &Sample, median: Place, trends: Option<&Trends>) -> Option<FTest> {
    let by_sums = trends.and_then(|trends| Halves::by_sums(fit, trends));
    let Halves { lower, upper } = by_sums.or_else(|| Halves::by_fitter(fit, sample, median))?;
    let f = (upper.sum / upper.df as f64) / (lower.sum / lower.df as f64);
    if f.is_nan() {
        return None;
    }
    Some(FTest {
        f: defined(f),
        p: Some(f_two_sided(f, upper.df as f64, lower.df as f64)),
        df: FDegrees { numerator: upper.df, denominator: lower.df },
    })
}

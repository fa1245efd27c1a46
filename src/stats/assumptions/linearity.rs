//! Whether the residuals bend.

use super::test::Test;
use super::trends::{Parts, Trends};
use crate::stats::f_test::{FTest, SumOfSquares};
use crate::stats::fit::Fit;
use crate::stats::sample::Sample;
use crate::stats::shape::Shape;

/// The F test of adding two more powers of x, or one. The size is the share of SSE that they remove.
///
/// For a straight line this is Ramsey's (1969) RESET.
pub fn linearity(fit: &Fit, sample: &Sample, trends: Option<&Trends>) -> Option<Test> {
    let (extra, error) = match trends.and_then(|trends| trends.cubic.parts()) {
        Some(Parts { explained: [_, _, by_square, by_cube], residual }) => {
            (SumOfSquares { sum: by_square + by_cube, df: 2 }, SumOfSquares { sum: residual, df: fit.df() - 2 })
        }
        None => {
            let full = with_more_powers(fit, sample, 2).or_else(|| with_more_powers(fit, sample, 1))?;
            let full_sse = full.sse_in_units_of(fit);
            let extra = SumOfSquares { sum: (fit.sse - full_sse).value().max(0.0), df: fit.df() - full.df() };
            (extra, SumOfSquares { sum: full_sse.value(), df: full.df() })
        }
    };
    Test::from_f(FTest::new(extra, error), extra.sum / fit.sse.value())
}

/// `None` where the points do not allow that degree, or it would leave nothing to estimate the error from.
fn with_more_powers(fit: &Fit, sample: &Sample, added: usize) -> Option<Fit> {
    if added >= fit.df() {
        return None;
    }
    Fit::auxiliary(sample, Shape { degree: fit.shape.degree + added, ..fit.shape }).ok()
}

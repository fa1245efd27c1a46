//! The sums of squares of a fit, in the data's units.

use serde::Serialize;

use super::f_test::{FTest, SumOfSquares};
use super::fit::Fit;
use super::numeric::defined::defined;
use super::numeric::double::Double;
use super::numeric::scale::unscaled;

/// The analysis of variance. A sum outside the floating-point range is `None`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Anova {
    /// The regression sum of squares.
    pub ssr: Option<f64>,
    /// The residual sum of squares.
    pub sse: Option<f64>,
    /// The total sum of squares.
    pub sst: Option<f64>,
    /// The regression mean square.
    pub msr: Option<f64>,
    /// The residual mean square.
    pub mse: Option<f64>,
    /// The test that no power of x matters.
    #[serde(flatten)]
    pub test: FTest,
}

impl Fit {
    /// The analysis of variance, with the classic F test: F = MSR / MSE.
    pub fn anova(&self) -> Anova {
        let ssr = self.ssr();
        let regression = SumOfSquares { sum: ssr.value(), df: self.shape.degree };
        let error = SumOfSquares { sum: self.sse.value(), df: self.df() };
        let test = FTest::new(regression, error);
        Anova {
            ssr: self.sum_of_squares(ssr),
            sse: self.sum_of_squares(self.sse),
            sst: self.sum_of_squares(self.sst()),
            msr: self.mean_square(ssr, regression.df),
            mse: self.mse(),
            test: if self.perfect { FTest { f: None, p: None, ..test } } else { test },
        }
    }

    /// R² = SSR / SST, of the whole model: any absorbed terms count towards both.
    pub(crate) fn r_squared(&self) -> Option<f64> {
        let ssr = if self.absorbed_terms == 0 { self.ssr() } else { self.whole_sst() - self.sse };
        defined((ssr / self.whole_sst()).value())
    }

    /// s² = SSE / df
    pub(crate) fn mse(&self) -> Option<f64> {
        self.mean_square(self.sse, self.df())
    }

    /// The sum of squared residuals about another straight line, without a pass over the rows:
    /// SSE + Σw (the gap in height at x̄)² + Sxx (the gap in slope)².
    pub(crate) fn sse_of_line(&self, height: impl Fn(f64) -> f64, slope: f64) -> Option<f64> {
        let mean_x = self.basis.mean_x();
        let height_gap = (height(mean_x) - self.predict(mean_x)) * self.y_scale.factor;
        let slope_gap = self.basis.scale.undo((slope - self.estimate(1)) * self.y_scale.factor);
        let from_height = self.squared_norms[0].times(height_gap * height_gap);
        let from_slope = self.squared_norms[1].times(slope_gap * slope_gap);
        self.sum_of_squares(self.sse + from_height + from_slope)
    }

    /// Takes a scaled sum of squares to the data's units.
    pub(super) fn sum_of_squares(&self, scaled: Double) -> Option<f64> {
        unscaled(scaled.value(), 2 * self.residual_exponent())
    }

    /// Divides before it changes units, since the mean may be in range where the sum is not.
    fn mean_square(&self, scaled: Double, df: usize) -> Option<f64> {
        unscaled(scaled.value() / df as f64, 2 * self.residual_exponent())
    }
}

//! What a fit says about the population: standard errors, tests, intervals and bands.

use std::f64::consts::TAU;

use serde::Serialize;

use super::distributions::{chi_square_interval, f_tail, normal_quantile, t_critical, t_two_sided};
use super::{Covariance, Double, Fit, Span, defined};

/// A fit, with the level of its intervals and the kind of its standard errors.
#[derive(Clone, Debug)]
pub struct Inference {
    pub(crate) fit: Fit,
    pub(crate) level: f64,
    /// The t quantile for the level. NaN where there are no degrees of freedom.
    pub(crate) critical: f64,
    covariance: Covariance,
}

/// One row of the coefficient table.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Coefficient {
    /// The power of x that it multiplies: 0 for the intercept.
    #[serde(skip)]
    pub power: usize,
    /// The least-squares value.
    pub estimate: f64,
    /// Its standard error.
    pub std_error: Option<f64>,
    /// The estimate over its standard error.
    pub t: Option<f64>,
    /// Two-sided, against 0.
    pub p: Option<f64>,
    /// The low end of its confidence interval.
    pub low: Option<f64>,
    /// The high end of its confidence interval.
    pub high: Option<f64>,
}

/// How well the model fits as a whole.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Summary {
    /// The share of the sum of squares that the model accounts for; uncentred without an intercept.
    pub r_squared: Option<f64>,
    /// R², adjusted for the number of coefficients.
    pub adj_r_squared: Option<f64>,
    /// The residual standard deviation, s.
    pub sigma: Option<f64>,
    /// The low end of σ's interval.
    pub sigma_low: Option<f64>,
    /// The high end of σ's interval.
    pub sigma_high: Option<f64>,
    /// The residual degrees of freedom.
    pub df: usize,
    /// Akaike's criterion.
    pub aic: Option<f64>,
    /// Schwarz's criterion.
    pub bic: Option<f64>,
}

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

/// An F test.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct FTest {
    /// The ratio of mean squares; `None` where it is infinite or undefined.
    pub f: Option<f64>,
    /// Its p-value.
    pub p: Option<f64>,
    /// The degrees of freedom above and below.
    #[serde(skip)]
    pub df: FDegrees,
}

/// The degrees of freedom of an F statistic.
#[derive(Clone, Copy, Debug, Default)]
pub struct FDegrees {
    /// Of the mean square that is tested.
    pub numerator: usize,
    /// Of the mean square that it is held against.
    pub denominator: usize,
}

impl FTest {
    /// From two sums of squares, each with its degrees of freedom.
    pub(super) fn new((gained, df1): (f64, usize), (left, df2): (f64, usize)) -> Self {
        let f = if df1 == 0 || df2 == 0 { f64::NAN } else { (gained / df1 as f64) / (left / df2 as f64) };
        Self {
            f: defined(f),
            p: defined(f_tail(f, df1 as f64, df2 as f64)),
            df: FDegrees { numerator: df1, denominator: df2 },
        }
    }
}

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

/// The fitted value at some x, with its intervals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Band {
    pub fit: f64,
    pub mean: Option<Span>,
    pub single: Option<Span>,
}

/// Takes a figure to the data's units, unless it would overflow or vanish on the way.
fn unscaled(scaled: f64, exponent: i32) -> Option<f64> {
    Some(libm::scalbn(scaled, exponent)).filter(|value| value.is_normal() || scaled == 0.0)
}

impl Inference {
    /// With classic standard errors, and intervals at `level`, such as 0.95.
    pub fn new(fit: Fit, level: f64) -> Self {
        Self::with(fit, level, Covariance::Classic)
    }

    pub(crate) fn with(fit: Fit, level: f64, covariance: Covariance) -> Self {
        Self { critical: t_critical(level, fit.df() as f64), fit, level, covariance }
    }

    /// The intercept first, if there is one, and then rising powers of x.
    pub fn coefficients(&self) -> Vec<Coefficient> {
        let powers = usize::from(!self.fit.shape.intercept)..=self.fit.shape.degree;
        powers.map(|power| self.coefficient(power, 0.0)).collect()
    }

    /// A coefficient, with its t test against `null`.
    pub(crate) fn coefficient(&self, power: usize, null: f64) -> Coefficient {
        let (estimate, std_error) = (self.fit.estimate(power), self.fit.std_error(power, &self.covariance));
        let t = std_error.and_then(|error| defined((estimate - null) / error));
        let end = |side: f64| std_error.and_then(|error| defined(estimate + side * self.critical * error));
        let p = t.map(|t| t_two_sided(t, self.fit.df() as f64));
        Coefficient { power, estimate, std_error, t, p, low: end(-1.0), high: end(1.0) }
    }

    /// The summary. `sum_ln_weights` enters only AIC and BIC, and is 0 for an unweighted fit.
    pub fn summary(&self, sum_ln_weights: f64) -> Summary {
        let fit = &self.fit;
        let (n, df, total) = (fit.n as f64, fit.df() as f64, fit.ssr() + fit.sse);
        let model_df = n - f64::from(u8::from(fit.shape.intercept));
        let (low, high) = chi_square_interval(self.level, df);
        let sigma_on = |df: f64| unscaled((fit.sse.value() / df).sqrt(), fit.residual_exponent());
        let deviance = n * (TAU.ln() + 1.0 - n.ln() + fit.ln_sse()) - sum_ln_weights;
        let parameters = (fit.shape.terms() + 1) as f64;
        Summary {
            r_squared: fit.r_squared(),
            adj_r_squared: defined((Double::ONE - fit.sse.times(model_df) / total.times(df)).value()),
            sigma: sigma_on(df),
            sigma_low: fit.noise().and(sigma_on(high)),
            sigma_high: fit.noise().and(sigma_on(low)),
            df: fit.df(),
            aic: defined(deviance + 2.0 * parameters),
            bic: defined(deviance + n.ln() * parameters),
        }
    }

    /// `weight` is that of a new observation at x, where it is known.
    pub(crate) fn band(&self, x: f64, weight: Option<f64>) -> Band {
        let (fit, units) = self.fit.at(x);
        let units = &units[..self.fit.shape.terms()];
        let s = self.fit.noise().unwrap_or(f64::NAN);
        let in_units_of_y = |spread: f64| self.fit.y_scale.undo(s * spread);
        let around = |std_error: f64| {
            let reach = self.critical * std_error;
            Some(Span { low: defined(fit - reach)?, high: defined(fit + reach)? })
        };
        let single = weight.filter(|&weight| weight > 0.0).and_then(|weight| {
            let own_noise = (weight * self.fit.w_scale.factor).sqrt().recip();
            around(in_units_of_y(Covariance::Classic.spread(units).hypot(own_noise)))
        });
        let from_far_rows = self.covariance.spread_from_far_rows(&self.fit, |fit| fit.predict(x));
        Band { fit, mean: around(in_units_of_y(self.covariance.spread(units)).hypot(from_far_rows)), single }
    }
}

impl Fit {
    pub(crate) fn std_error(&self, power: usize, covariance: &Covariance) -> Option<f64> {
        let from_far_rows = covariance.spread_from_far_rows(self, |fit| fit.estimate(power));
        let power = self.power(power)?;
        let spread = covariance.spread(&power.gradient[..self.shape.terms()]);
        defined(power.unscale(self.noise()? * spread).hypot(from_far_rows))
    }

    /// The coefficient of x over its classic standard error.
    pub(crate) fn slope_t(&self) -> Option<f64> {
        Some(self.estimate(1) / self.std_error(1, &Covariance::Classic)?)
    }

    pub(crate) fn r_squared(&self) -> Option<f64> {
        defined((self.ssr() / (self.ssr() + self.sse)).value())
    }

    fn sum_of_squares(&self, scaled: Double, df: usize) -> Option<f64> {
        unscaled(scaled.value() / df as f64, 2 * self.residual_exponent())
    }

    /// The sum of squared residuals about another straight line, from this one's and the gap between the two.
    pub(crate) fn sse_of_line(&self, height: impl Fn(f64) -> f64, slope: f64) -> Option<f64> {
        let centre = self.basis.scale.undo((self.basis.alpha[0] + Double::new(self.basis.centre)).value());
        let lift = (height(centre) - self.predict(centre)) * self.y_scale.factor;
        let tilt = self.basis.scale.undo((slope - self.estimate(1)) * self.y_scale.factor);
        self.sum_of_squares(self.sse + self.norms[0].times(lift * lift) + self.norms[1].times(tilt * tilt), 1)
    }

    pub(crate) fn mse(&self) -> Option<f64> {
        self.sum_of_squares(self.sse, self.df())
    }

    /// The analysis of variance, with the classic F test.
    pub fn anova(&self) -> Anova {
        let (ssr, df) = (self.ssr(), (self.shape.degree, self.df()));
        let test = FTest::new((ssr.value(), df.0), (self.sse.value(), df.1));
        Anova {
            ssr: self.sum_of_squares(ssr, 1),
            sse: self.sum_of_squares(self.sse, 1),
            sst: self.sum_of_squares(ssr + self.sse, 1),
            msr: self.sum_of_squares(ssr, df.0),
            mse: self.mse(),
            test: if self.perfect { FTest { f: None, p: None, ..test } } else { test },
        }
    }

    /// The correlation. The fit must be an unweighted straight line with an intercept.
    pub(crate) fn correlation(&self, level: f64) -> Correlation {
        let (x_scale, y_scale, n) = (self.basis.scale, self.y_scale, self.n as f64);
        let (sxx, sxy, syy) = (self.norms[1], self.coefficients[1] * self.norms[1], self.ssr() + self.sse);
        let r = defined((sxy / (sxx * syy).sqrt()).value());
        let t = self.noise().map(|noise| (sxy / sxx.sqrt()).value() / noise);
        // This is atanh(r), in a form that keeps its digits where r is near 1.
        let z = t.filter(|_| self.n > 3).map(|t| (t / (n - 2.0).sqrt()).asinh());
        let reach = -normal_quantile((1.0 - level) / 2.0) / (n - 3.0).sqrt();
        Correlation {
            mean_x: x_scale.undo((self.basis.alpha[0] + Double::new(self.basis.centre)).value()),
            mean_y: y_scale.undo(self.coefficients[0].value()),
            sxx: unscaled(sxx.value(), 2 * x_scale.exponent),
            syy: self.sum_of_squares(syy, 1),
            sxy: unscaled(sxy.value(), x_scale.exponent + y_scale.exponent),
            covariance: unscaled(sxy.value() / (n - 1.0), x_scale.exponent + y_scale.exponent),
            r,
            t,
            p: t.map(|t| t_two_sided(t, n - 2.0)),
            low: z.map(|z| (z - reach).tanh()),
            high: z.map(|z| (z + reach).tanh()),
        }
    }
}

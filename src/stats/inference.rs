//! What a fit says about the population: standard errors, tests, intervals and bands.

use std::f64::consts::TAU;

use serde::Serialize;

use super::covariance::Covariance;
use super::distributions::{chi_square_interval, t_critical, t_two_sided};
use super::fit::Fit;
use super::numeric::defined::defined;
use super::numeric::double::Double;
use super::numeric::scale::unscaled;
use crate::base::Span;

/// A fit, with the level of its intervals and the kind of its standard errors.
#[derive(Clone, Debug)]
pub struct Inference {
    pub(crate) fit: Fit,
    pub(crate) level: f64,
    /// The t quantile for the level, on the residual degrees of freedom. NaN where there are no degrees of freedom.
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

/// The fitted value at some x, with its intervals. Those are `None` where the residuals say nothing about σ.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    /// The fitted value, ŷ.
    pub fit: f64,
    /// The confidence interval for the mean of y: ŷ ± t se(ŷ).
    pub mean: Option<Span>,
    /// The prediction interval for a single new y of weight w: ŷ ± t √(se(ŷ)² + s² / w).
    pub single: Option<Span>,
}

/// The t distribution that a figure is tested on, with its quantile t* for the level.
#[derive(Clone, Copy)]
pub(crate) struct TDistribution {
    pub df: f64,
    pub critical: f64,
}

impl Summary {
    /// That of a method which has none of the other figures.
    pub(crate) fn of_df(df: usize) -> Self {
        Self {
            r_squared: None,
            adj_r_squared: None,
            sigma: None,
            sigma_low: None,
            sigma_high: None,
            df,
            aic: None,
            bic: None,
        }
    }
}

impl Coefficient {
    /// Whether a value lies outside its interval, if it has one.
    pub(crate) fn excludes(self, value: f64) -> Option<bool> {
        Some(value < self.low? || value > self.high?)
    }

    /// An estimate b, with its test against `null`, t = (b − null) / se, and its interval, b ± t* se.
    pub(crate) fn tested(power: usize, estimate: f64, std_error: Option<f64>, null: f64, on: TDistribution) -> Self {
        let t = std_error.and_then(|std_error| defined((estimate - null) / std_error));
        let margin = std_error.map(|std_error| on.critical * std_error);
        Self {
            power,
            estimate,
            std_error,
            t,
            p: t.map(|t| t_two_sided(t, on.df)),
            low: margin.and_then(|margin| defined(estimate - margin)),
            high: margin.and_then(|margin| defined(estimate + margin)),
        }
    }
}

impl Inference {
    /// With classic standard errors, and intervals at `level`, such as 0.95.
    ///
    /// At a level that is not between 0 and 1 every interval is `None`. [`Inference::try_new`] refuses such a level.
    pub fn new(fit: Fit, level: f64) -> Self {
        Self::with(fit, level, Covariance::Classic)
    }

    pub(crate) fn with(fit: Fit, level: f64, covariance: Covariance) -> Self {
        let critical = t_critical(level, fit.df() as f64);
        Self::with_critical(fit, level, covariance, critical)
    }

    /// For many fits that share their degrees of freedom, since t* takes longer to find than a small fit.
    pub(crate) fn with_critical(fit: Fit, level: f64, covariance: Covariance, critical: f64) -> Self {
        Self { critical, fit, level, covariance }
    }

    /// The fit that this is about.
    pub fn fit(&self) -> &Fit {
        &self.fit
    }

    /// The intercept first, if there is one, and then rising powers of x.
    pub fn coefficients(&self) -> Vec<Coefficient> {
        let powers = self.fit.shape.lowest_power()..=self.fit.shape.degree;
        powers.map(|power| self.coefficient(power, 0.0)).collect()
    }

    /// The coefficient of a power of x, tested against `null`.
    pub(crate) fn coefficient(&self, power: usize, null: f64) -> Coefficient {
        let own_df = self.coefficient_df(power);
        let on = TDistribution { df: own_df.unwrap_or(self.fit.df() as f64), critical: self.critical_on(own_df) };
        Coefficient::tested(power, self.fit.estimate(power), self.covariance.std_error(&self.fit, power), null, on)
    }

    /// Satterthwaite's degrees of freedom for a coefficient, if the errors are clustered.
    pub(crate) fn coefficient_df(&self, power: usize) -> Option<f64> {
        let gradient = &self.fit.power_coefficient(power)?.gradient[..self.fit.shape.terms()];
        defined(self.covariance.df_of_combination(gradient)?)
    }

    /// t*, on a figure's own degrees of freedom if it has them, and otherwise on those of the residuals.
    pub(crate) fn critical_on(&self, own_df: Option<f64>) -> f64 {
        own_df.map_or(self.critical, |df| t_critical(self.level, df))
    }

    /// R², s and the information criteria, as R's `summary`, `AIC` and `BIC` give them.
    ///
    /// ```
    /// use linefit::stats::{Fit, Inference, Shape};
    ///
    /// let x = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0];
    /// let y = [2.0, 4.5, 5.5, 8.0, 9.5, 13.0];
    /// let fit = Fit::weighted(&x, &y, &[1.0, 2.0, 1.0, 4.0, 0.5, 3.0], Shape::LINE)?;
    /// let summary = Inference::try_new(fit, 0.95)?.goodness_of_fit();
    /// assert!(summary.r_squared.is_some_and(|r_squared| (r_squared - 0.984351791129884).abs() < 1e-12));
    /// assert!(summary.aic.is_some_and(|aic| (aic - 14.6189985228703).abs() < 1e-12));
    /// # Ok::<(), linefit::stats::InputError>(())
    /// ```
    pub fn goodness_of_fit(&self) -> Summary {
        // Without that sum, AIC and BIC are undefined rather than wrong.
        self.summary(self.fit.sum_ln_weights.unwrap_or(f64::NAN))
    }

    /// As [`Inference::goodness_of_fit`], for a caller that has summed the logarithms of the weights itself.
    ///
    /// That sum enters only AIC and BIC, and is 0 for an unweighted fit.
    pub fn summary(&self, sum_ln_weights: f64) -> Summary {
        let fit = &self.fit;
        let n = fit.n as f64;
        let df = fit.df() as f64;
        let total_df = if fit.shape.intercept { n - 1.0 } else { n };
        // 1 − (SSE / df) / (SST / total df)
        let adj_r_squared = Double::ONE - fit.sse.times(total_df) / fit.whole_sst().times(df);
        // SSE / σ² is χ², so its high quantile gives the low end for σ.
        let chi_square = chi_square_interval(self.level, df);
        // −2 ln L at its maximum, for normal errors.
        let deviance = n * (TAU.ln() + 1.0 - n.ln() + fit.ln_sse()) - sum_ln_weights;
        // σ is a parameter too.
        let parameters = (fit.whole_terms() + 1) as f64;
        Summary {
            r_squared: fit.r_squared(),
            adj_r_squared: defined(adj_r_squared.value()),
            sigma: self.sigma(),
            sigma_low: self.root_of_sse_over(chi_square.high).filter(|_| !fit.perfect),
            sigma_high: self.root_of_sse_over(chi_square.low).filter(|_| !fit.perfect),
            df: fit.df(),
            aic: defined(deviance + 2.0 * parameters),
            bic: defined(deviance + n.ln() * parameters),
        }
    }

    /// s = √(SSE / df)
    pub(crate) fn sigma(&self) -> Option<f64> {
        self.root_of_sse_over(self.fit.df() as f64)
    }

    /// √(SSE / divisor), in the data's units.
    fn root_of_sse_over(&self, divisor: f64) -> Option<f64> {
        unscaled((self.fit.sse.value() / divisor).sqrt(), self.fit.residual_exponent())
    }

    /// The confidence and prediction bands at x.
    ///
    /// `weight` is that of a new observation there, which is 1 in an unweighted fit. There is no prediction interval
    /// unless it is known and positive.
    ///
    /// ```
    /// use linefit::stats::{Fit, Inference, Shape};
    ///
    /// let fit = Fit::of(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0], &[2.0, 4.5, 5.5, 8.0, 9.5, 13.0], Shape::LINE)?;
    /// let band = Inference::try_new(fit, 0.95)?.band(7.0, Some(1.0));
    /// assert!(band.mean.is_some_and(|mean| (mean.low - 12.6889049913535).abs() < 1e-12));
    /// assert!(band.single.is_some_and(|single| (single.high - 16.7466943476958).abs() < 1e-12));
    /// # Ok::<(), linefit::stats::InputError>(())
    /// ```
    pub fn band(&self, x: f64, weight: Option<f64>) -> Band {
        let fit = &self.fit;
        let evaluation = fit.evaluate(x);
        let fitted = fit.y_scale.undo(evaluation.scaled_fitted.value());
        let gradient = &evaluation.gradient[..fit.shape.terms()];
        let s = fit.residual_sd().unwrap_or(f64::NAN);

        let from_near_rows = fit.y_scale.undo(s * self.covariance.sd_of_combination(gradient));
        let from_far_rows = self.covariance.sd_from_far_rows(fit, |fit| fit.predict(x));
        let own_df = self.covariance.df_of_combination(gradient);
        let mean = self.interval(fitted, from_near_rows.hypot(from_far_rows), own_df);

        // A sandwich says nothing about the error of one new row, so this interval is always the classic one.
        let single = weight.filter(|&weight| weight > 0.0).and_then(|weight| {
            let of_new_row = (weight * fit.w_scale.factor).sqrt().recip();
            let of_fitted = Covariance::Classic.sd_of_combination(gradient);
            self.interval(fitted, fit.y_scale.undo(s * of_fitted.hypot(of_new_row)), None)
        });
        Band { fit: fitted, mean, single }
    }

    /// estimate ± t* se
    fn interval(&self, estimate: f64, std_error: f64, own_df: Option<f64>) -> Option<Span> {
        let margin = self.critical_on(own_df) * std_error;
        Some(Span { low: defined(estimate - margin)?, high: defined(estimate + margin)? })
    }
}

impl Fit {
    /// The coefficient of x over its classic standard error.
    pub(crate) fn slope_t(&self) -> Option<f64> {
        Some(self.estimate(1) / Covariance::Classic.std_error(self, 1)?)
    }
}

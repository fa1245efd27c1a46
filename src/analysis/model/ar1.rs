//! A straight line with AR(1) errors in file order, and forecasts from its last residual.

use super::method::{Band, Method};
use crate::stats::ar1::{Marginal, Posterior};
use crate::stats::influence::Extremes;
use crate::stats::robust::GivenLine;
use crate::stats::{Block, Coefficient, Fit, Residuals, Sample, Span, Summary, defined};

/// P(|Z| < 1). Half the width of this much of a distribution stands for its standard error.
const WITHIN_ONE_SD: f64 = 0.682_689_492_137_086;

pub struct Ar1 {
    posterior: Posterior,
    line: GivenLine,
    level: f64,
    df: usize,
    /// The intercept and the slope, each tested against 0.
    coefficients: [Coefficient; 2],
}

impl Ar1 {
    /// `start` is the sample's unweighted straight line with an intercept.
    /// `None` for fewer than four rows, and where it fits them perfectly.
    pub fn new(start: &Fit, sample: &Sample, level: f64) -> Option<Self> {
        let posterior = Posterior::new(start, sample)?;
        let coefficients = [summarize(0, &posterior.intercept(), level), summarize(1, &posterior.slope(), level)];
        let line = posterior.line();
        let is_finite = line.height.is_finite() && line.slope.is_finite();
        is_finite.then_some(Self { posterior, line, level, df: start.df(), coefficients })
    }

    fn interval(&self, marginal: &Marginal) -> Option<Span> {
        let Span { low, high } = marginal.interval(self.level);
        Some(Span { low: defined(low)?, high: defined(high)? })
    }
}

fn summarize(power: usize, marginal: &Marginal, level: f64) -> Coefficient {
    let estimate = marginal.median();
    let std_error = marginal.interval(WITHIN_ONE_SD).radius();
    let interval = marginal.interval(level);
    Coefficient {
        power,
        estimate,
        std_error: defined(std_error),
        t: defined(estimate / std_error),
        p: defined(marginal.two_sided_p(0.0)),
        low: defined(interval.low),
        high: defined(interval.high),
    }
}

impl Method for Ar1 {
    fn coefficient(&self, power: usize, null: f64) -> Coefficient {
        let Some(&against_zero) = self.coefficients.get(power) else {
            return Coefficient { power, estimate: 0.0, std_error: None, t: None, p: None, low: None, high: None };
        };
        if null == 0.0 {
            return against_zero;
        }
        let marginal = if power == 0 { self.posterior.intercept() } else { self.posterior.slope() };
        let t = against_zero.std_error.and_then(|std_error| defined((against_zero.estimate - null) / std_error));
        Coefficient { t, p: defined(marginal.two_sided_p(null)), ..against_zero }
    }

    fn df(&self) -> usize {
        self.df
    }

    fn slope_df(&self) -> Option<f64> {
        None
    }

    fn is_perfect(&self) -> bool {
        false
    }

    fn fitted(&self, x: f64) -> f64 {
        self.line.fitted(x)
    }

    /// The intervals are quantiles, and need not be symmetric about the fit.
    fn band(&self, x: f64, _weight: Option<f64>) -> Band {
        if !x.is_finite() {
            return Band { fit: f64::NAN, mean: None, single: None };
        }
        let prediction = self.posterior.predict(x);
        let is_forecast = self.posterior.horizon(x).is_some();
        Band {
            fit: if is_forecast { prediction.mean.median() } else { self.fitted(x) },
            mean: self.interval(&prediction.mean),
            single: self.interval(&prediction.single),
        }
    }

    fn has_clear_slope(&self) -> bool {
        self.coefficient(1, 0.0).p.is_some_and(|p| p < 1.0 - self.level)
    }

    fn r_squared(&self) -> Option<f64> {
        None
    }

    fn summary(&self, _sample: &Sample) -> Summary {
        Summary { sigma: self.line.scale, ..Summary::of_df(self.df) }
    }

    fn extremes(&self, sample: &Sample) -> Extremes {
        Extremes::about(&self.line, sample)
    }

    fn diagnose(&self, block: &Block, into: &mut Residuals) {
        self.line.diagnose(block, into);
    }

    fn autocorrelation(&self) -> Option<f64> {
        defined(self.posterior.median_rho())
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_distr::StandardNormal;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::stats::Shape;

    fn ar1(x: &[f64], y: &[f64]) -> Option<Ar1> {
        let sample = Sample::new(x, y);
        Ar1::new(&Fit::new(&sample, Shape::LINE).unwrap(), &sample, 0.95)
    }

    /// A trend of 0.2 a step, with AR(1) errors.
    fn series(n: usize, rho: f64, seed: u64) -> (Vec<f64>, Vec<f64>) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut error = 0.0;
        let row = |step: usize| {
            error = rho * error + random.sample::<f64, _>(StandardNormal);
            (step as f64, 0.2 * step as f64 + error)
        };
        (0..n).map(row).unzip()
    }

    #[track_caller]
    fn assert_near(found: Option<f64>, expected: f64, tolerance: f64) {
        assert!((found.unwrap() - expected).abs() < tolerance, "{found:?} is not {expected}");
    }

    /// Expected values are from R: `lm.fit` on the Prais-Winsten rows at 2,000 values of ρ, mixed with `pt`.
    /// The forecast has one more value, next to 1, with a quarter of the prior.
    #[test]
    fn lake_huron_agrees_with_r() {
        let rows = include_str!("../../../assets/huron.csv").lines().skip(1).map(|row| row.split_once(',').unwrap());
        let (x, y): (Vec<f64>, Vec<f64>) =
            rows.map(|(x, y)| (x.parse::<f64>().unwrap(), y.parse::<f64>().unwrap())).unzip();
        let model = ar1(&x, &y).unwrap();
        let slope = model.coefficient(1, 0.0);
        assert_near(Some(slope.estimate), -0.0187272, 1e-6);
        assert_near(slope.low, -0.0655943, 1e-6);
        assert_near(slope.high, 0.0474330, 1e-6);
        assert_near(slope.std_error, 0.0173308, 1e-6);
        assert_near(slope.p, 0.3199691, 1e-6);
        assert_near(model.coefficient(1, 0.0474330).p, 0.05, 1e-5);
        assert_near(model.autocorrelation(), 0.8532583, 1e-3);
        assert_near(Some(model.fitted(0.0)), model.coefficient(0, 0.0).estimate, 1e-9);
        let forecast = model.band(1982.0, None).single.unwrap();
        assert_near(Some(forecast.low), 575.2188572, 1e-4);
        assert_near(Some(forecast.high), 583.7854267, 1e-4);
        assert_near(model.band(1900.0, None).single.map(|single| single.high), 586.5647091, 1e-2);
    }

    #[test]
    fn forecasts_of_a_drifting_walk_widen_and_cover() {
        let is_covered = |&seed: &u64| {
            let (x, y) = series(400, 1.0, seed);
            let model = ar1(&x[..300], &y[..300]).unwrap();
            let single = |row: usize| model.band(x[row], None).single.unwrap();
            assert!(single(300).radius() < single(399).radius());
            single(399).contains(y[399])
        };
        let covered = (0..1000).filter(is_covered).count();
        assert!((900..=960).contains(&covered), "{covered} of 1,000");
    }

    /// In a long series the slope's standard error tends to σ √(12 / n³) / (1 − ρ) (Grenander 1954).
    #[test]
    fn the_grid_finds_the_narrow_peak_of_a_long_series() {
        let (x, y) = series(200_000, 0.6, 1);
        let model = ar1(&x, &y).unwrap();
        let limit = (12.0 / 200_000_f64.powi(3)).sqrt() / 0.4;
        assert_near(model.autocorrelation(), 0.6, 0.006);
        assert_near(model.coefficient(1, 0.0).std_error, limit, 0.02 * limit);
    }

    #[test]
    fn residuals_that_say_nothing_of_rho_give_none() {
        assert!(ar1(&[1.0, 2.0, 3.0], &[1.0, 3.0, 2.0]).is_none());
        assert!(ar1(&[1.0, 2.0, 3.0, 4.0], &[2.0, 4.0, 6.0, 8.0]).is_none());
    }
}

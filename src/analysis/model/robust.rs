//! The MM line, which sets stray rows aside, with the tests and intervals of `robustbase::lmrob`.

use super::method::{Band, Method};
use crate::stats::distributions::t_critical;
use crate::stats::influence::Extremes;
use crate::stats::robust::{Design, GivenLine, MmLine};
use crate::stats::{Block, Coefficient, Fit, Observation, Residuals, Sample, Span, Summary, TDistribution, defined};

pub struct Robust {
    mm: MmLine,
    line: GivenLine,
    df: usize,
    /// The t quantile for the level.
    critical: f64,
    strays: usize,
    r_squared: Option<f64>,
}

impl Robust {
    /// `start` is the sample's unweighted straight line with an intercept. `None` for fewer than three rows.
    pub fn new(start: &Fit, sample: &Sample, level: f64) -> Option<Self> {
        let mm = MmLine::of_rows(sample)?;
        let design = Design::new(start, sample);
        let scale = (mm.scale > 0.0 && !start.perfect).then_some(mm.scale);
        Some(Self {
            mm,
            line: GivenLine { design, height: mm.fitted(design.mean()), slope: mm.slope, scale },
            df: start.df(),
            critical: t_critical(level, start.df() as f64),
            strays: if start.perfect { 0 } else { mm.count_strays(sample) },
            r_squared: defined(mm.r_squared(sample)),
        })
    }

    /// estimate ± t* se
    fn interval(&self, estimate: f64, std_error: f64) -> Option<Span> {
        let margin = self.line.scale.map(|_| self.critical * std_error)?;
        Some(Span { low: defined(estimate - margin)?, high: defined(estimate + margin)? })
    }
}

impl Method for Robust {
    fn coefficient(&self, power: usize, null: f64) -> Coefficient {
        let (estimate, std_error) = match power {
            0 => (self.mm.intercept, self.mm.std_error_at(0.0)),
            1 => (self.mm.slope, self.mm.slope_std_error),
            _ => (0.0, f64::NAN),
        };
        let on = TDistribution { df: self.df as f64, critical: self.critical };
        Coefficient::tested(power, estimate, self.line.scale.and(defined(std_error)), null, on)
    }

    fn df(&self) -> usize {
        self.df
    }

    /// Of the rows that are no strays.
    fn is_perfect(&self) -> bool {
        self.line.scale.is_none()
    }

    fn fitted(&self, x: f64) -> f64 {
        self.line.fitted(x)
    }

    /// A new row that is no stray lies within ŷ ± t* √(se(ŷ)² + s²).
    fn band(&self, x: f64, _weight: Option<f64>) -> Band {
        let fit = self.fitted(x);
        let std_error = self.mm.std_error_at(x);
        Band { fit, mean: self.interval(fit, std_error), single: self.interval(fit, std_error.hypot(self.mm.scale)) }
    }

    fn has_clear_slope(&self) -> bool {
        self.interval(self.mm.slope, self.mm.slope_std_error).is_some_and(|interval| !interval.contains(0.0))
    }

    fn r_squared(&self) -> Option<f64> {
        self.r_squared
    }

    fn summary(&self, _sample: &Sample) -> Summary {
        let df = self.df as f64;
        Summary {
            r_squared: self.r_squared,
            adj_r_squared: self.r_squared.map(|r_squared| 1.0 - (1.0 - r_squared) * (df + 1.0) / df),
            sigma: Some(self.mm.scale),
            ..Summary::of_df(self.df)
        }
    }

    fn extremes(&self, sample: &Sample) -> Extremes {
        Extremes::about(&self.line, sample)
    }

    fn diagnose(&self, block: &Block, into: &mut Residuals) {
        self.line.diagnose(block, into);
    }

    fn is_stray(&self, row: Observation) -> bool {
        self.strays > 0 && self.mm.is_stray(row.x, row.y)
    }

    fn strays(&self) -> Option<usize> {
        Some(self.strays)
    }
}

/// Expected values are from `robustbase::lmrob`, and its `confint` and `predict`.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Shape;

    fn robust(sample: &Sample) -> Robust {
        Robust::new(&Fit::new(sample, Shape::LINE).unwrap(), sample, 0.95).unwrap()
    }

    #[track_caller]
    fn assert_near(found: Option<f64>, expected: f64) {
        assert!((found.unwrap() / expected - 1.0).abs() < 1e-5, "{found:?} is not {expected}");
    }

    #[test]
    fn stopping_distances_agree_with_lmrob() {
        let rows = include_str!("../../../assets/cars.csv").lines().skip(1).map(|row| row.split_once(',').unwrap());
        let (x, y): (Vec<f64>, Vec<f64>) =
            rows.map(|(x, y)| (x.parse::<f64>().unwrap(), y.parse::<f64>().unwrap())).unzip();
        let sample = Sample::new(&x, &y);
        let model = robust(&sample);
        assert_near(Some(model.coefficient(1, 0.0).estimate), 3.66598643);
        assert_near(model.coefficient(1, 0.0).std_error, 0.41571226);
        assert_near(model.coefficient(0, 0.0).low, -25.92102028);
        assert_near(model.summary(&sample).sigma, 12.5730641);
        assert_near(model.summary(&sample).adj_r_squared, 0.67462897);
        assert_near(model.band(21.0, None).mean.map(|mean| mean.low), 52.6925582);
        assert_near(model.band(21.0, None).single.map(|single| single.high), 88.2312589);

        let extremes = model.extremes(&sample);
        assert_near(Some(extremes.residual.high), 47.53132035);
        assert_eq!(extremes.influential.rows().next(), Some(48));
        let mut residuals = Residuals::default();
        model.diagnose(&Block::new(&x, &y, None), &mut residuals);
        assert_eq!(residuals.diagnostics(48).cooks_d, None);
        assert_eq!(residuals.diagnostics(48).dffits, None);
    }

    #[test]
    fn a_start_from_some_of_many_rows_ends_at_the_line_of_all() {
        let x: Vec<f64> = (0..5000).map(|row| f64::from(row) / 100.0).collect();
        let error = |row: usize| (row * 7919 % 1009) as f64 / 1009.0 + if row.is_multiple_of(5) { 30.0 } else { 0.0 };
        let y: Vec<f64> = (0..5000).map(|row| 2.0 + 0.5 * x[row] + error(row)).collect();
        let model = robust(&Sample::new(&x, &y));
        assert_near(Some(model.coefficient(0, 0.0).estimate), 2.499463449);
        assert_near(model.coefficient(1, 0.0).std_error, 0.000331939778);
        assert_eq!(model.strays(), Some(1000));
    }
}

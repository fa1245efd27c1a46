//! The straight lines that allow for errors in x as well as y: Deming's, Passing and Bablok's, and York's.

use super::method::{Band, Method};
use crate::base::memory::Purpose;
use crate::stats::distributions::{normal_critical, t_critical};
use crate::stats::influence::Extremes;
use crate::stats::measured::{ChiSquared, PassingBablok, UncertainLine, York, deming_line};
use crate::stats::robust::{Design, GivenLine, Rows};
use crate::stats::{Block, Coefficient, Fit, Residuals, Sample, Span, Summary, TDistribution, defined};

/// A scale that is no more than this share of the size of y is rounding error.
const ROUNDING: f64 = 1e-12;

pub struct ErrorsInBoth {
    estimate: Estimate,
    line: GivenLine,
    df: usize,
    is_perfect: bool,
}

enum Estimate {
    Deming { line: UncertainLine, on: TDistribution },
    PassingBablok(PassingBablok),
    York { york: York, critical: f64 },
}

impl Estimate {
    fn slope(&self) -> f64 {
        match self {
            Self::Deming { line, .. } | Self::York { york: York { line, .. }, .. } => line.slope,
            Self::PassingBablok(fit) => fit.line.slope,
        }
    }

    fn at(&self, x: f64) -> f64 {
        match self {
            Self::Deming { line, .. } | Self::York { york: York { line, .. }, .. } => line.at(x),
            Self::PassingBablok(fit) => fit.line.at(x),
        }
    }
}

/// In each of these, `start` is the sample's least-squares line.
impl ErrorsInBoth {
    /// `ratio` is y's error variance over x's.
    pub fn deming(start: &Fit, sample: &Sample, ratio: f64, level: f64) -> Option<Self> {
        let line = deming_line(start, sample, ratio)?;
        let df = start.df() as f64;
        let unit = start.y_span.radius();
        let [squares] = sample.sum(|point| [((point.y - line.at(point.x)) / unit).powi(2)]);
        let on = TDistribution { df, critical: t_critical(level, df) };
        Some(Self::new(Estimate::Deming { line, on }, unit * (squares / df).sqrt(), start, sample))
    }

    pub fn passing_bablok(start: &Fit, sample: &Sample, level: f64) -> Option<Self> {
        let x = sample.collect(Purpose::Line, |x, _| x);
        let y = sample.collect(Purpose::Line, |_, y| y);
        let fit = PassingBablok::new(&x, &y, level)?;
        // Where most rows lie on the line, as rounded readings may, only the others can give a scale.
        let is_rounding = fit.scale <= ROUNDING * start.y_span.magnitude();
        // The σ of a normal error is √(π/2) times its mean size.
        let [sizes] = sample.sum(|point| [(point.y - fit.line.at(point.x)).abs()]);
        let scale = if is_rounding { sizes / start.n as f64 * std::f64::consts::FRAC_PI_2.sqrt() } else { fit.scale };
        Some(Self::new(Estimate::PassingBablok(fit), scale, start, sample))
    }

    /// The sample's weights are those of the residuals, which therefore have a scale of 1.
    pub fn york(start: &Fit, sample: &Sample, york: York, level: f64) -> Self {
        Self::new(Estimate::York { york, critical: normal_critical(level) }, 1.0, start, sample)
    }

    fn new(estimate: Estimate, scale: f64, start: &Fit, sample: &Sample) -> Self {
        let design = Design::new(start, sample);
        let scale = defined(scale).filter(|_| !start.perfect);
        let line = GivenLine { design, height: estimate.at(design.mean()), slope: estimate.slope(), scale };
        Self { estimate, line, df: start.df(), is_perfect: start.perfect }
    }

    /// A figure of the line, with its test and interval. `std_error` gives its standard error, where there are any.
    fn tested(&self, power: usize, estimate: f64, null: f64, std_error: impl Fn(&UncertainLine) -> f64) -> Coefficient {
        match &self.estimate {
            Estimate::Deming { line, on } => {
                Coefficient::tested(power, estimate, self.line.scale.and(defined(std_error(line))), null, *on)
            }
            Estimate::York { york, critical } => {
                Coefficient::tested_on_normal(power, estimate, std_error(&york.line), null, *critical)
            }
            Estimate::PassingBablok(fit) => {
                let intervals = fit.intervals.filter(|_| !self.is_perfect && power <= 1);
                let interval = intervals.map(|of| if power == 0 { of.intercept } else { of.slope });
                let low = interval.map(|interval| interval.low);
                let high = interval.map(|interval| interval.high);
                Coefficient { power, estimate, std_error: None, t: None, p: None, low, high }
            }
        }
    }
}

impl Method for ErrorsInBoth {
    fn coefficient(&self, power: usize, null: f64) -> Coefficient {
        match power {
            0 => self.tested(power, self.estimate.at(0.0), null, |line| line.std_error_at(0.0)),
            1 => self.tested(power, self.line.slope, null, |line| line.slope_std_error),
            _ => self.tested(power, 0.0, null, |_| f64::NAN),
        }
    }

    fn df(&self) -> usize {
        self.df
    }

    fn slope_df(&self) -> Option<f64> {
        matches!(self.estimate, Estimate::Deming { .. }).then_some(self.df as f64)
    }

    fn is_perfect(&self) -> bool {
        self.is_perfect
    }

    fn fitted(&self, x: f64) -> f64 {
        self.line.fitted(x)
    }

    /// The line relates true values, so it says nothing of the y that goes with one more measured x.
    fn band(&self, x: f64, _weight: Option<f64>) -> Band {
        let fit = self.fitted(x);
        let mean = if let Estimate::PassingBablok(found) = &self.estimate {
            found.intervals.filter(|_| !self.is_perfect).map(|intervals| intervals.band(found.line, x))
        } else {
            let height = self.tested(0, fit, 0.0, |line| line.std_error_at(x));
            height.low.zip(height.high).map(|(low, high)| Span { low, high })
        };
        Band { fit, mean, single: None }
    }

    fn has_clear_slope(&self) -> bool {
        self.coefficient(1, 0.0).excludes(0.0) == Some(true)
    }

    fn r_squared(&self) -> Option<f64> {
        None
    }

    fn summary(&self, _sample: &Sample) -> Summary {
        Summary { sigma: self.line.scale.filter(|_| self.chi_squared().is_none()), ..Summary::of_df(self.df) }
    }

    fn extremes(&self, sample: &Sample) -> Extremes {
        Extremes::about(&self.line, sample)
    }

    fn diagnose(&self, block: &Block, into: &mut Residuals) {
        self.line.diagnose(block, into);
    }

    fn chi_squared(&self) -> Option<ChiSquared> {
        if let Estimate::York { york, .. } = &self.estimate { Some(york.chi_squared) } else { None }
    }
}

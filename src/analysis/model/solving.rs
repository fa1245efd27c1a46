//! Reads x off a line or a quadratic at some y, and bounds it by where a band meets that y.

use serde::Serialize;

use super::Model;
use crate::analysis::readings::Readings;
use crate::analysis::spec::FitMethod;
use crate::analysis::transform::Ends;
use crate::stats::distributions::root_between;
use crate::stats::{Span, defined};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Solution {
    pub y: f64,
    pub x: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub extrapolated: bool,
    /// Which band gave the interval.
    pub readings: Readings,
    /// There is a band, and it holds y however far x goes.
    #[serde(skip)]
    pub unbounded: bool,
}

impl Solution {
    /// A dilution that is no positive number leaves no result.
    pub fn diluted(self, factor: f64) -> Self {
        let times = |figure: Option<f64>| Some(figure? * factor).filter(|_| factor > 0.0);
        Self { x: times(self.x), low: times(self.low), high: times(self.high), ..self }
    }
}

/// A quadratic as height + rise u + bend u², where u runs from −1 to 1 over the data. That keeps its digits far from 0.
struct Parabola {
    data: Span,
    height: f64,
    rise: f64,
    bend: f64,
}

impl Parabola {
    fn turn(&self) -> f64 {
        self.data.middle() - self.data.radius() * self.rise / (2.0 * self.bend)
    }

    /// The root on the side of the turn where the data are, in the form that suffers no cancelling.
    fn reaching(&self, target: f64) -> f64 {
        let gap = target - self.height;
        let root = (self.rise * self.rise + 4.0 * self.bend * gap).sqrt();
        self.data.middle() + self.data.radius() * 2.0 * gap / (self.rise + root.copysign(self.rise))
    }
}

/// A y on the model's scale, and what it stands for.
#[derive(Clone, Copy)]
struct Target {
    y: f64,
    readings: Readings,
}

impl Model {
    fn parabola(&self) -> Option<Parabola> {
        let data = Some(self.extent.x).filter(|_| !self.spec.is_straight())?;
        let height = self.fitted(data.middle());
        let [left, right] = [data.low, data.high].map(|x| self.fitted(x) - height);
        Some(Parabola { data, height, rise: (right - left) / 2.0, bend: (right + left) / 2.0 })
    }

    /// Whether it reaches each y only once among the data.
    pub fn can_be_solved(&self) -> bool {
        self.spec.may_be_solved()
            && self.parabola().is_none_or(|parabola| parabola.rise.abs() >= 2.0 * parabola.bend.abs())
    }

    /// The x, on the model's scale, at which it reaches a y in the file's units.
    fn root(&self, y: f64) -> Option<f64> {
        let target = self.spec.y_transform.apply(y);
        // From the middle of the data, since the intercept may be far away and hold few of the digits that matter.
        let centre = self.extent.x.middle();
        let root = match self.parabola() {
            Some(parabola) => defined(parabola.reaching(target)),
            None => defined(centre + (target - self.fitted(centre)) / self.estimate(1))
                .map(|on_line| self.on_forecast(on_line, target)),
        };
        // A square also takes a y of the wrong sign to the line, which never reaches it.
        let is_reached = self.spec.y_transform.undo(target, self.range.y).is_some_and(|back| back * y >= 0.0);
        root.filter(|_| is_reached && self.can_be_solved())
    }

    /// Where it reaches y, with no interval.
    pub fn x_at(&self, y: f64) -> Option<f64> {
        self.spec.x_transform.undo(self.root(y)?, self.range.x)
    }

    /// For a y that the user has asked about.
    pub fn solve(&self, y: f64) -> Solution {
        self.solve_for(y, self.readings)
    }

    pub fn solve_for(&self, y: f64, readings: Readings) -> Solution {
        let Some(root) = self.root(y) else {
            return Solution { y, x: None, low: None, high: None, extrapolated: false, readings, unbounded: false };
        };
        let ends = self.not_in_the_past(self.ends(root, Target { y: self.spec.y_transform.apply(y), readings }), root);
        let Ends { low, high } = self.spec.x_transform.undo_ends(ends, root, self.range.x);
        let x = self.spec.x_transform.undo(root, self.range.x);
        let knows_new_readings = self.spec.weights.column().is_none() && !self.spec.has_measurement_model();
        let has_band = x.is_some() && !self.is_perfect() && (readings == Readings::Line || knows_new_readings);
        let unbounded = has_band && low.or(high).is_none();
        Solution { y, x, low, high, extrapolated: !self.extent.x.contains(root), readings, unbounded }
    }

    fn ends(&self, root: f64, target: Target) -> Ends {
        let turn = self.parabola().map(|parabola| parabola.turn());
        // Where the slope could be 0, the x values that agree with y have no bounds.
        // Nor have they past the turn of a curve.
        let is_bounded = (turn.is_some() || self.has_clear_slope()) && self.beyond_band(root, target) <= 0.0;
        let end = |side: f64| {
            let end = is_bounded.then(|| self.leaves_band(root, side, target))??;
            turn.is_none_or(|turn| !Span::between(root, end).contains(turn)).then_some(end)
        };
        Ends { low: end(-1.0), high: end(1.0) }
    }

    /// Where a forecast reaches `target`. It starts from the last residual, so that is not where the line does.
    fn on_forecast(&self, on_line: f64, target: f64) -> f64 {
        const STEPS: usize = 30;
        if self.autocorrelation().is_none() {
            return on_line;
        }
        let miss = |x: f64| target - self.band(x, None).fit;
        let root = (0..STEPS).fold(on_line, |x, _| x + miss(x) / self.estimate(1));
        if miss(root).abs() < miss(on_line).abs() { root } else { on_line }
    }

    /// The interval of a forecast stops at the rows, whose values are known.
    fn not_in_the_past(&self, ends: Ends, root: f64) -> Ends {
        let rows = self.extent.x;
        match self.autocorrelation() {
            Some(_) if root > rows.high => Ends { low: ends.low.map(|low| low.max(rows.high)), ..ends },
            Some(_) if root < rows.low => Ends { high: ends.high.map(|high| high.min(rows.low)), ..ends },
            _ => ends,
        }
    }

    fn band_for(&self, x: f64, readings: Readings) -> Option<Span> {
        let Readings::Of(count) = readings else { return self.band(x, None).mean };
        let band = self.band(x, self.weight_at(x).map(|weight| weight * count as f64));
        if count == 1 || self.spec.method == FitMethod::Ols {
            return band.single;
        }
        // Other methods take no weights. Averaging shrinks a reading's own share of the variance, and not the line's.
        let of_line = band.mean?.radius().powi(2);
        let radius = (of_line + (band.single?.radius().powi(2) - of_line) / count as f64).sqrt();
        Some(Span::between(band.fit - radius, band.fit + radius))
    }

    /// How far a target lies outside its band at x: negative inside it, and NaN where there is none.
    fn beyond_band(&self, x: f64, target: Target) -> f64 {
        self.band_for(x, target.readings).map_or(f64::NAN, |band| (band.low - target.y).max(target.y - band.high))
    }

    /// The nearest x, to the `side` of `inside` that has that sign, at which the band no longer holds the target.
    fn leaves_band(&self, mut inside: f64, side: f64, target: Target) -> Option<f64> {
        const MOST_STEPS: usize = 400;
        let mut step = side * self.extent.x.radius() / 1024.0;
        for _ in 0..MOST_STEPS {
            let excess = self.beyond_band(inside + step, target);
            if excess > 0.0 {
                return Some(root_between(inside, inside + step, |x| self.beyond_band(x, target)));
            } else if excess.is_nan() {
                // Past the edge of x's domain: creep up to it.
                step /= 2.0;
            } else {
                inside += step;
                step *= 2.0;
            }
        }
        None
    }
}

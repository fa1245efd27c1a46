//! The MM line in the data's own units: an S-estimate for the scale, and then an efficient M-estimate of the line.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::bisquare::Bisquare;
use super::reweight::{COEFFICIENTS, Estimate, ROUNDING};
use super::rows::{Frame, Point, Rows, Standardized};
use super::s_estimate::{s_estimate, searched_positions};
use super::sandwich::{Pair, Sandwich};

/// Fixed, so that the same rows always give the same line.
const SEED: u64 = 1987;
/// A stray has less than this share of the weight of a row on the line: it lies over 4.44 scales away.
const STRAY_WEIGHT: f64 = 0.01;
/// E w(Z) / E w(Z) Z² for the efficient bisquare, which makes R² consistent for normal errors.
const R_SQUARED_CORRECTION: f64 = 1.207_617;

#[derive(Clone, Copy, Debug)]
pub struct MmLine {
    pub intercept: f64,
    pub slope: f64,
    /// Estimates σ of the rows that are no strays. It is 0 where most rows lie exactly on the line.
    pub scale: f64,
    /// 0 where the scale is, and NaN where the rows that have weight do not fix a slope.
    pub slope_std_error: f64,
    frame: Frame,
    /// In the frame's units.
    estimate: Estimate,
    /// `None` where the scale is 0.
    sandwich: Option<Sandwich>,
}

impl MmLine {
    /// `None` for fewer than three points, for a single x, and for values that are not finite.
    pub fn of(x: &[f64], y: &[f64]) -> Option<Self> {
        let points: Vec<Point> = x.iter().zip(y).map(|(&x, &y)| Point { x, y }).collect();
        let is_finite = points.iter().all(|point| point.x.is_finite() && point.y.is_finite());
        let x_varies = points.iter().any(|point| point.x != points[0].x);
        if is_finite && x_varies { Self::of_rows(&points) } else { None }
    }

    /// The rows must be finite, and their x must vary.
    pub fn of_rows(rows: &impl Rows) -> Option<Self> {
        if rows.count() <= COEFFICIENTS {
            return None;
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(SEED);
        let searched = rows.pick(&searched_positions(rows.count(), &mut random));
        let frame = Frame::of(&searched);
        let searched = searched.into_iter().map(|point| frame.standardize(point)).collect();
        let rows = Standardized { rows, frame };

        let s_line = s_estimate(&rows, searched, frame, &mut random)?;
        let is_exact = s_line.scale <= s_line.least_scale(frame);
        let estimate = s_line.made_efficient(&rows, frame);
        let sandwich = (!is_exact).then(|| Sandwich::new(&rows, estimate, s_line));

        let slope_unit = frame.y.unit / frame.x.unit;
        let slope_alone = Pair { intercept: 0.0, slope: 1.0 };
        let line = Self {
            intercept: frame.y.centre + frame.y.unit * estimate.fitted(frame.x.standardize(0.0)),
            slope: slope_unit * estimate.slope,
            scale: if is_exact { 0.0 } else { frame.y.unit * estimate.scale },
            slope_std_error: sandwich.map_or(0.0, |sandwich| slope_unit * sandwich.std_error(slope_alone)),
            frame,
            estimate,
            sandwich,
        };
        (line.intercept.is_finite() && line.slope.is_finite() && line.scale.is_finite()).then_some(line)
    }

    pub fn fitted(&self, x: f64) -> f64 {
        self.frame.y.centre + self.frame.y.unit * self.estimate.fitted(self.frame.x.standardize(x))
    }

    /// The standard error of the fitted value at x.
    pub fn std_error_at(&self, x: f64) -> f64 {
        let combination = Pair { intercept: 1.0, slope: self.frame.x.standardize(x) };
        self.sandwich.map_or(0.0, |sandwich| self.frame.y.unit * sandwich.std_error(combination))
    }

    /// Whether the line gives a point next to no weight. At a scale of 0, that is any point off the line.
    pub fn is_stray(&self, x: f64, y: f64) -> bool {
        let point = self.frame.standardize(Point { x, y });
        let rounding = ROUNDING * (point.y.abs() + (self.estimate.slope * point.x).abs());
        let u = self.estimate.residual(point) / self.estimate.scale.max(rounding);
        Bisquare::EFFICIENT.weight(u) < STRAY_WEIGHT
    }

    pub fn count_strays(&self, rows: &impl Rows) -> usize {
        let [strays] = rows.sum(|point| [f64::from(self.is_stray(point.x, point.y))]);
        strays as usize
    }

    /// SSR / (SSR + 1.21 SSE), both with the robust weights (Renaud and Victoria-Feser 2010).
    pub fn r_squared(&self, rows: &impl Rows) -> f64 {
        let estimate = self.estimate;
        let [sum_w, sum_wx, sum_wxx, sse] = Standardized { rows, frame: self.frame }.sum(move |point| {
            let w = Bisquare::EFFICIENT.weight(estimate.scaled_residual(point));
            let e = estimate.residual(point);
            [w, w * point.x, w * point.x * point.x, w * e * e]
        });
        let ssr = estimate.slope.powi(2) * (sum_wxx - sum_wx * sum_wx / sum_w);
        ssr / (ssr + R_SQUARED_CORRECTION * sse)
    }
}

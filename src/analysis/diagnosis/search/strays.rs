//! Rows that lie far from the line that the others follow.

use super::curves::{Design, FEWEST_VALUES_OF_A_MEASURE, STRAIGHT};
use super::least_squares::{Products, margin};
use super::summaries::{Ties, greatest, least, median};
use crate::analysis::diagnosis::cause::Curve;
use crate::stats::robust::MmLine;

/// More rows than this share are no strays, but a part of the pattern.
const GREATEST_SHARE: f64 = 0.3;
/// Strays are far out when the middle one lies this many robust standard deviations from the line.
const FAR: f64 = 5.0;
/// A wild point lies this many of the other points' standard deviations from the curve.
const WILD: f64 = 6.0;
/// Strays matter when the interval without them is at most this share of the interval with them.
const NARROWER: f64 = 0.75;
/// A change in the standardised slope, or an interval for it, that is too small to matter.
const NEGLIGIBLE: f64 = 0.01;
/// The same after a transform, where the ends of a curve that is not quite exact look like strays.
const NEGLIGIBLE_AFTER_A_TRANSFORM: f64 = 0.05;
/// Most of a few points often line up by chance, so the log-likelihood is lowered by this over n.
const SMALL_SAMPLE_PRICE: f64 = 30.0;
const EM_STEPS: usize = 5;
/// The least standard deviation of the errors, as a share of y's, so that an exact line has a likelihood.
const LEAST_SCALE: f64 = 3e-7;

/// That line is straight, and collapses on a y with few values.
fn suits_mm_line(design: &Design) -> bool {
    let ties = Ties::of(&design.y);
    let has_few_values = ties.distinct < FEWEST_VALUES_OF_A_MEASURE || 3 * ties.commonest > design.y.len();
    design.curve != Curve::Quadratic && !has_few_values
}

/// Where no MM line can seek strays, least squares still shows one point that misses by more than all the others together.
pub fn wild_point(design: &Design) -> Option<usize> {
    if suits_mm_line(design) || design.is_exact() {
        return None;
    }
    let squares: Vec<f64> = design.residuals().iter().map(|residual| residual * residual).collect();
    let farthest = (0..squares.len()).max_by(|&a, &b| squares[a].total_cmp(&squares[b]))?;
    let of_others = design.fit.sse - squares[farthest];
    // Less the point itself, and a quadratic's three coefficients.
    let variance_of_others = of_others / (design.n() - 4.0);
    (squares[farthest] > of_others.max(WILD * WILD * variance_of_others)).then_some(farthest)
}

pub struct Strays {
    /// In rising order.
    pub points: Vec<usize>,
    line: MmLine,
}

impl Strays {
    /// The points that an MM line rejects (Yohai 1987).
    pub fn of(design: &Design) -> Option<Self> {
        if !suits_mm_line(design) || design.is_exact() {
            return None;
        }
        let line = MmLine::of(&design.x, &design.y)?;
        let mut strays = Self { points: Vec::new(), line };
        strays.points = (0..design.x.len())
            .filter(|&point| strays.line.is_stray(design.x[point], design.y[point]))
            .filter(|&point| strays.distance(design, point) > 1.0)
            .collect();
        let count = strays.points.len() as f64;
        (count > 0.0 && count <= GREATEST_SHARE * design.n()).then_some(strays)
    }

    fn residual(&self, design: &Design, point: usize) -> f64 {
        design.y[point] - self.line.intercept - self.line.slope * design.x[point]
    }

    /// In robust standard deviations.
    fn distance(&self, design: &Design, point: usize) -> f64 {
        self.residual(design, point).abs() / self.line.scale.max(LEAST_SCALE)
    }

    pub fn are_far_out(&self, design: &Design) -> bool {
        median(self.points.iter().map(|&point| self.distance(design, point)).collect()) >= FAR
    }

    /// The log-likelihood of a mixture: normal errors about the MM line, and strays spread evenly over twice the range
    /// of y (Fraley and Raftery 1998). The share of strays and the variance are fitted by EM.
    pub fn log_likelihood(&self, design: &Design) -> f64 {
        let n = design.n();
        let squares: Vec<f64> = (0..design.x.len()).map(|point| self.residual(design, point).powi(2)).collect();
        let stray_density = 0.5 / (greatest(&design.y) - least(&design.y));
        let mut share = self.points.len() as f64 / n;
        let mut variance = self.line.scale.max(LEAST_SCALE).powi(2);
        let mut densities = vec![0.0; squares.len()];
        for _ in 0..EM_STEPS {
            let peak = (1.0 - share) / (std::f64::consts::TAU * variance).sqrt();
            let mut sound_rows = 0.0;
            let mut sse = 0.0;
            for (density, square) in densities.iter_mut().zip(&squares) {
                let if_sound = peak * (-square / variance / 2.0).exp();
                *density = if_sound + share * stray_density;
                sound_rows += if_sound / *density;
                sse += if_sound / *density * square;
            }
            share = (1.0 - sound_rows / n).clamp(0.5 / n, GREATEST_SHARE);
            variance = (sse / sound_rows).max(LEAST_SCALE.powi(2));
        }
        // The other log-likelihoods leave this constant out.
        let constant = n / 2.0 * (std::f64::consts::TAU.ln() + 1.0);
        densities.iter().map(|density| density.ln()).sum::<f64>() + constant - SMALL_SAMPLE_PRICE / n
    }

    /// Whether the least-squares slope lies outside the robust interval, or its own interval is much the wider.
    pub fn change_the_answer(&self, design: &Design) -> bool {
        self.differ_from_fit_without(design, None)
    }

    /// The one stray without which least squares gives the robust answer, if there is such a one.
    pub fn lone(&self, design: &Design) -> Option<usize> {
        let by_distance = |&a: &usize, &b: &usize| self.distance(design, a).total_cmp(&self.distance(design, b));
        let farthest = self.points.iter().copied().max_by(by_distance)?;
        (self.points.len() == 1 || !self.differ_from_fit_without(design, Some(farthest))).then_some(farthest)
    }

    fn differ_from_fit_without(&self, design: &Design, left_out: Option<usize>) -> bool {
        let kept = (0..design.x.len()).filter(|&point| Some(point) != left_out);
        let df = design.n() - 2.0;
        let plain = Products::of(kept.map(|point| design.straight_row(point))).solve().slope(df);
        let robust_margin = margin(self.line.slope_std_error, df);
        let negligible = if design.curve == STRAIGHT { NEGLIGIBLE } else { NEGLIGIBLE_AFTER_A_TRANSFORM };
        let moves = (plain.estimate - self.line.slope).abs() > robust_margin.max(negligible);
        let narrows = robust_margin < NARROWER * plain.margin && plain.margin > negligible;
        moves || narrows
    }
}

//! The line for known, independent errors in both x and y (York, Evensen, Martínez and Delgado 2004).
//!
//! York's iteration can cycle, or settle on a minimum of χ² that is not the least. So his equation is solved in each
//! sector of directions that holds a minimum.

use std::f64::consts::PI;

use rayon::prelude::*;

use super::known_errors::ChiSquared;
use super::line::UncertainLine;
use crate::base::Cancel;
use crate::stats::distributions::root_between;
use crate::stats::numeric::defined::defined;
use crate::stats::robust::add;

const SECTORS: usize = 32;
const POINTS_IN_A_TASK: usize = 1 << 14;

/// A point with the standard deviations of its errors.
#[derive(Clone, Copy, Debug)]
pub struct Measured {
    pub x: f64,
    pub y: f64,
    pub x_sd: f64,
    pub y_sd: f64,
}

impl Measured {
    /// W = 1 / (σy² + b² σx²), the weight of its residual from a line of slope b.
    pub fn weight(self, slope: f64) -> f64 {
        (self.y_sd.powi(2) + (slope * self.x_sd).powi(2)).recip()
    }
}

/// Adds up some terms on all threads, in an order that does not depend on their number.
fn sums<const N: usize>(points: &[Measured], terms: impl Fn(Measured) -> [f64; N] + Sync) -> [f64; N] {
    let of_task = |points: &[Measured]| points.iter().map(|&point| terms(point)).fold([0.0; N], add);
    let by_task: Vec<[f64; N]> = points.par_chunks(POINTS_IN_A_TASK).map(of_task).collect();
    by_task.into_iter().fold([0.0; N], add)
}

/// The best line of one slope, which passes through the weighted means.
struct Trial<'a> {
    points: &'a [Measured],
    slope: f64,
    total_weight: f64,
    mean_x: f64,
    mean_y: f64,
}

impl<'a> Trial<'a> {
    fn new(points: &'a [Measured], slope: f64) -> Self {
        Cancel::current().check();
        let first = points[0];
        let [total_weight, along_x, along_y] = sums(points, |point| {
            let weight = point.weight(slope);
            [weight, weight * (point.x - first.x), weight * (point.y - first.y)]
        });
        let mean_x = first.x + along_x / total_weight;
        let mean_y = first.y + along_y / total_weight;
        Self { points, slope, total_weight, mean_x, mean_y }
    }

    fn weighted_sum(&self, term: impl Fn(Measured) -> f64 + Sync) -> f64 {
        let [sum] = sums(self.points, |point| [point.weight(self.slope) * term(point)]);
        sum
    }

    fn residual(&self, point: Measured) -> f64 {
        point.y - self.mean_y - self.slope * (point.x - self.mean_x)
    }

    /// York's β: the likeliest true x of a point, from the mean.
    fn adjusted_x(&self, point: Measured) -> f64 {
        point.x - self.mean_x + point.weight(self.slope) * self.slope * point.x_sd.powi(2) * self.residual(point)
    }

    fn chi_squared(&self) -> f64 {
        self.weighted_sum(|point| self.residual(point).powi(2))
    }

    /// Half the derivative of χ² by the slope, −Σ W β e.
    fn gradient(&self) -> f64 {
        -self.weighted_sum(|point| self.adjusted_x(point) * self.residual(point))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct York {
    pub line: UncertainLine,
    pub chi_squared: ChiSquared,
}

/// The slope of the diagonal of the points' box, about which directions are spread evenly.
fn diagonal(points: &[Measured]) -> Option<f64> {
    let first = points.first()?;
    let width = points.iter().map(|point| (point.x - first.x).abs()).fold(0.0, f64::max);
    let height = points.iter().map(|point| (point.y - first.y).abs().max(point.y_sd)).fold(0.0, f64::max);
    defined(height / width)
}

impl York {
    /// `None` where x does not vary, or no slope is best.
    pub fn new(points: &[Measured]) -> Option<Self> {
        let diagonal = diagonal(points)?;
        let trial = |angle: f64| Trial::new(points, diagonal * angle.tan());
        let gradient = |angle: f64| trial(angle).gradient();
        let edge = |sector: usize| PI * ((sector as f64 + 0.5) / SECTORS as f64 - 0.5);
        let gradients: Vec<f64> = (0..=SECTORS).map(|sector| gradient(edge(sector))).collect();
        let with_minimum = (0..SECTORS).filter(|&sector| gradients[sector] < 0.0 && gradients[sector + 1] >= 0.0);
        let minima = with_minimum.map(|sector| trial(root_between(edge(sector), edge(sector + 1), gradient)));
        let best = minima.min_by(|one, other| one.chi_squared().total_cmp(&other.chi_squared()))?;

        let shift = best.weighted_sum(|point| best.adjusted_x(point)) / best.total_weight;
        let spread = best.weighted_sum(|point| (best.adjusted_x(point) - shift).powi(2));
        let line = UncertainLine {
            pivot: best.mean_x + shift,
            height: defined(best.mean_y + best.slope * shift)?,
            slope: best.slope,
            height_std_error: best.total_weight.sqrt().recip(),
            slope_std_error: spread.sqrt().recip(),
        };
        Some(Self { line, chi_squared: ChiSquared::new(best.chi_squared(), points.len() - 2) })
    }
}

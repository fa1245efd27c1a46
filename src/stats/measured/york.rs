//! The line for known, independent errors in both x and y (York, Evensen, Martínez and Delgado 2004).
//!
//! York's iteration can cycle, or settle on a minimum of χ² that is not the least. So his equation is solved in each
//! sector of directions that holds a minimum.

use std::f64::consts::PI;

use super::known_errors::ChiSquared;
use super::line::UncertainLine;
use super::york_trial::{MeasuredBlock, MeasuredPoint, Trial};
use crate::base::Series;
use crate::stats::distributions::root_between;
use crate::stats::numeric::defined::defined;
use crate::stats::points::{Block, Points};
use crate::stats::sample::Sample;

const SECTORS: usize = 32;

/// Points with the standard deviations of their errors.
pub struct Measured<'a> {
    pub sample: &'a Sample,
    pub x_sd: &'a Series,
    pub y_sd: &'a Series,
}

#[derive(Default)]
struct Scratch {
    x_sd: Vec<f64>,
    y_sd: Vec<f64>,
}

impl Measured<'_> {
    fn fold<T: Send>(
        &self,
        start: impl Fn() -> T + Sync,
        step: impl Fn(&mut T, MeasuredBlock) + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> T {
        let with_errors = |state: &mut T, block: &Block, scratch: &mut Scratch| {
            let x_sd = block.cells(self.x_sd, &mut scratch.x_sd);
            let y_sd = block.cells(self.y_sd, &mut scratch.y_sd);
            step(state, MeasuredBlock { x: block.x, y: block.y, x_sd, y_sd });
        };
        self.sample.fold_with_scratch(0, start, with_errors, merge)
    }

    /// All in one pass.
    fn trials<const N: usize>(&self, slopes: [f64; N]) -> [Trial; N] {
        let add = |trials: &mut [Trial; N], block: MeasuredBlock| {
            *trials = trials.map(|trial| trial.merge(Trial::of(block, trial.slope)));
        };
        let merge = |early: [Trial; N], late: [Trial; N]| std::array::from_fn(|slope| early[slope].merge(late[slope]));
        self.fold(|| slopes.map(Trial::empty), add, merge)
    }

    /// Σ W (β − β̄)², of the likeliest true x of each point.
    fn spread_of_adjusted_x(&self, best: Trial) -> f64 {
        let mean = best.mean_adjusted_x();
        let square = |point: MeasuredPoint| point.weight(best.slope) * (best.adjusted_x(point) - mean).powi(2);
        let add = |sum: &mut f64, block: MeasuredBlock| {
            *sum += (0..block.x.len()).map(|index| square(block.point(index))).sum::<f64>();
        };
        self.fold(|| 0.0, add, |early, late| early + late)
    }

    /// The slope of the diagonal of the points' box, about which directions are spread evenly.
    fn diagonal(&self) -> Option<f64> {
        let extent = self.sample.extent();
        let height = extent.y.radius().max(self.y_sd.get(self.sample.last_row()?));
        defined(height / extent.x.radius())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct York {
    pub line: UncertainLine,
    pub chi_squared: ChiSquared,
}

impl York {
    /// `None` where x does not vary, or no slope is best.
    pub fn new(points: &Measured) -> Option<Self> {
        let diagonal = points.diagonal()?;
        let slope = |angle: f64| diagonal * angle.tan();
        let trial = |angle: f64| points.trials([slope(angle)])[0];
        let edge = |sector: usize| PI * ((sector as f64 + 0.5) / SECTORS as f64 - 0.5);
        let edges = points.trials::<{ SECTORS + 1 }>(std::array::from_fn(|sector| slope(edge(sector))));
        let with_minimum =
            (0..SECTORS).filter(|&sector| edges[sector].gradient() < 0.0 && edges[sector + 1].gradient() >= 0.0);
        let minimum = |sector| trial(root_between(edge(sector), edge(sector + 1), |angle| trial(angle).gradient()));
        let best = with_minimum.map(minimum).min_by(|one, other| one.chi_squared.total_cmp(&other.chi_squared))?;

        let shift = best.mean_adjusted_x();
        let line = UncertainLine {
            pivot: best.mean_x + shift,
            height: defined(best.mean_y + best.slope * shift)?,
            slope: best.slope,
            height_std_error: best.total_weight.sqrt().recip(),
            slope_std_error: points.spread_of_adjusted_x(best).sqrt().recip(),
        };
        Some(Self { line, chi_squared: ChiSquared::new(best.chi_squared, points.sample.used.count() - 2) })
    }
}

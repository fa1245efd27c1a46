//! What the rows say about the line and about later rows, with ρ averaged out, in the data's own units.

use super::gls::{Forecast, Gls, ScaledT};
use super::grid::{Cell, Grid};
use super::mixture::{Component, Mixture, TTable};
use super::sums::{LaggedSums, Row};
use crate::base::Span;
use crate::stats::fit::Fit;
use crate::stats::robust::{Design, GivenLine};
use crate::stats::sample::Sample;

/// Two coefficients, σ and ρ.
const FEWEST_ROWS: usize = 4;
/// Bands leave out the values of ρ that have less weight than this.
const LEAST_BAND_WEIGHT: f64 = 1e-9;

pub struct Posterior {
    start: Fit,
    design: Design,
    y_unit: f64,
    sums: LaggedSums,
    grid: Grid,
    forecast_cells: Vec<Cell>,
    table: TTable,
}

/// The distribution of one figure: its least-squares value, plus a mixture of t's in some unit.
pub struct Marginal<'a> {
    origin: f64,
    unit: f64,
    mixture: Mixture<'a>,
}

impl Marginal<'_> {
    pub fn median(&self) -> f64 {
        self.origin + self.unit * self.mixture.median()
    }

    pub fn interval(&self, level: f64) -> Span {
        let Span { low, high } = self.mixture.interval(level);
        Span { low: self.origin + self.unit * low, high: self.origin + self.unit * high }
    }

    pub fn two_sided_p(&self, null: f64) -> f64 {
        self.mixture.two_sided_p((null - self.origin) / self.unit)
    }
}

/// How far some x lies beyond the first or the last row, in median steps.
#[derive(Clone, Copy)]
pub struct Horizon {
    from: Row,
    steps: f64,
}

/// The distributions of the expected y at some x, and of one new y there.
pub struct Prediction<'a> {
    pub mean: Marginal<'a>,
    pub single: Marginal<'a>,
}

impl Posterior {
    /// `start` is the sample's unweighted straight line. `None` where its residuals can say nothing about ρ.
    pub fn new(start: &Fit, sample: &Sample) -> Option<Self> {
        if start.n < FEWEST_ROWS || start.perfect {
            return None;
        }
        let design = Design::new(start, sample);
        let y_unit = start.y_span.radius();
        let sums = LaggedSums::new(start, sample, design, y_unit)?;
        let grid = Grid::new(&sums)?;
        let forecast_cells = grid.with_walk(&sums);
        Some(Self {
            start: start.clone(),
            design,
            y_unit,
            sums,
            grid,
            forecast_cells,
            table: TTable::new(start.df() as f64),
        })
    }

    pub fn median_rho(&self) -> f64 {
        self.grid.median_rho()
    }

    fn marginal(&self, origin: f64, unit: f64, components: impl Iterator<Item = Component>) -> Marginal<'_> {
        Marginal { origin, unit, mixture: Mixture { table: &self.table, components: components.collect() } }
    }

    fn components(&self, figure: impl Fn(&Gls) -> ScaledT) -> impl Iterator<Item = Component> {
        self.grid.cells.iter().map(move |cell| Component { weight: cell.weight, t: figure(&cell.fit) })
    }

    pub fn intercept(&self) -> Marginal<'_> {
        let z = self.design.standardize(0.0);
        self.marginal(self.start.estimate(0), self.y_unit, self.components(|fit| fit.line_at(z)))
    }

    pub fn slope(&self) -> Marginal<'_> {
        self.marginal(self.start.estimate(1), self.y_unit / self.design.unit(), self.components(Gls::slope))
    }

    /// The line of the median intercept and the median slope, with the root mean square of its residuals on n − 2.
    pub fn line(&self) -> GivenLine {
        let turn = self.slope().mixture.median();
        let lift = self.intercept().mixture.median() - turn * self.design.standardize(0.0);
        // The constant, z and the least-squares residuals are orthogonal.
        let levels = self.sums.levels;
        let sse = levels.ee + lift * lift * levels.one_one + turn * turn * levels.zz;
        GivenLine {
            design: self.design,
            height: self.start.predict(self.design.mean()) + self.y_unit * lift,
            slope: self.start.estimate(1) + self.y_unit / self.design.unit() * turn,
            scale: Some(self.y_unit * (sse / self.start.df() as f64).sqrt()),
        }
    }

    /// `None` among the rows. An AR(1) process is the same backwards, so a file may have its newest row first.
    pub fn horizon(&self, x: f64) -> Option<Horizon> {
        let z = self.design.standardize(x);
        let after_last = Horizon { from: self.sums.last, steps: (z - self.sums.last.z) / self.sums.step };
        let before_first = Horizon { from: self.sums.first, steps: (self.sums.first.z - z) / self.sums.step };
        [after_last, before_first].into_iter().find(|horizon| horizon.steps > 0.0 && !self.start.x_span.contains(x))
    }

    /// Beyond the rows, a forecast from the residual at that end. Among them, the line with the stationary noise.
    pub fn predict(&self, x: f64) -> Prediction<'_> {
        let z = self.design.standardize(x);
        let horizon = self.horizon(x);
        let components = |&Cell { weight, fit }: &Cell| {
            let Forecast { mean, single } = match horizon {
                Some(Horizon { from, steps }) => fit.forecast(z, from, steps),
                None => Forecast { mean: fit.line_at(z), single: fit.row_at(z) },
            };
            (Component { weight, t: mean }, Component { weight, t: single })
        };
        let cells = if horizon.is_some() { &self.forecast_cells } else { &self.grid.cells };
        let cells = cells.iter().filter(|cell| cell.weight > LEAST_BAND_WEIGHT);
        let (mean, single): (Vec<_>, Vec<_>) = cells.map(components).unzip();
        let origin = self.start.predict(x);
        Prediction {
            mean: self.marginal(origin, self.y_unit, mean.into_iter()),
            single: self.marginal(origin, self.y_unit, single.into_iter()),
        }
    }
}

//! Each row's fitted value, residual and influence, worked out a block at a time and never stored.

use fearless_simd::{Level, dispatch, prelude::*};

use super::basis::Terms;
use super::double::{LANES, Lane, load};
use super::{Block, Double, Fit, Observation, Sample, defined};
use crate::base::Series;

/// A row whose leverage is this close to 1 fixes a coefficient alone, and its residual says nothing.
const FULL_LEVERAGE: f64 = 1e-24;

/// Figures for the points of one block. NaN stands for undefined.
#[derive(Default)]
pub struct Residuals {
    pub fitted: Vec<f64>,
    pub residual: Vec<f64>,
    /// The residual times the root of its weight, over s.
    pub standard: Vec<f64>,
    pub leverage: Vec<f64>,
    /// One minus the leverage, to full precision.
    pub slack: Vec<f64>,
    pub studentized: Vec<f64>,
    pub cooks_d: Vec<f64>,
    /// The share of SSE that would be left without the row.
    remainder: Vec<f64>,
    /// The columns of the orthonormal, weighted design.
    pub design: Terms<Vec<f64>>,
    df: f64,
}

/// Everything about one row.
#[derive(Clone, Copy, Debug)]
pub struct Diagnostics {
    pub fitted: f64,
    pub residual: f64,
    pub leverage: f64,
    pub studentized: Option<f64>,
    pub studentized_deleted: Option<f64>,
    pub cooks_d: Option<f64>,
    pub dffits: Option<f64>,
}

impl Residuals {
    pub fn fill(&mut self, fit: &Fit, block: &Block) {
        let Self { fitted, residual, standard, leverage, slack, studentized, cooks_d, remainder, design, df } = self;
        *df = fit.df() as f64;
        let columns = [fitted, residual, standard, leverage, slack, studentized, cooks_d, remainder];
        for column in columns.into_iter().chain(&mut design[..fit.shape.terms()]) {
            column.resize(block.len().next_multiple_of(LANES), 0.0);
        }
        dispatch!(Level::new(), simd => self.fill_lanes(simd, fit, block));
    }

    #[inline(always)]
    fn fill_lanes<S: Simd>(&mut self, simd: S, fit: &Fit, block: &Block) {
        let terms = fit.shape.terms();
        let mut inverse_lengths: Terms = Terms::default();
        (0..terms).for_each(|k| inverse_lengths[k] = Double::ONE / fit.norms[k].sqrt());
        let per_noise = fit.noise().map_or(f64::NAN, f64::recip);
        let (y_unit, per_sse) = (fit.y_scale.undo(1.0), fit.sse.value().recip());
        for start in (0..block.len()).step_by(LANES) {
            let lanes = start..start + LANES;
            let x = load(simd, &block.x[start..], block.x[start]);
            let y = load(simd, &block.y[start..], block.y[start]) * fit.y_scale.factor;
            let (w, root_w) = match block.w {
                Some(w) => {
                    let w = load(simd, &w[start..], 0.0) * fit.w_scale.factor;
                    (w, w.sqrt())
                }
                None => (x.constant(1.0), x.constant(1.0)),
            };
            let (zero, undefined) = (x.constant(0.0), x.constant(f64::NAN));
            let (mut ladder, mut fitted, mut reach) = (fit.basis.start(x), Double::new(zero), Double::new(zero));
            for (k, inverse_length) in inverse_lengths[..terms].iter().enumerate() {
                if k > 0 {
                    fit.basis.climb(&mut ladder, k - 1);
                }
                let unit = ladder.p * inverse_length.spread(x);
                fitted.accumulate(fit.coefficients[k].spread(x) * ladder.p);
                reach.accumulate(unit * unit);
                (unit.value() * root_w).store_slice(&mut self.design[k][lanes.clone()]);
            }
            let leverage = reach.times(w);
            let (exact_slack, exact_residual) = (Double::ONE.spread(x) - leverage, Double::new(y) - fitted);
            let slack = exact_slack.value();
            let decides = slack.simd_lt(FULL_LEVERAGE);
            let residual = if fit.perfect { zero } else { decides.select(zero, exact_residual.value()) };
            // For a gross outlier nearly all of this cancels.
            let left = fit.sse.spread(x) * exact_slack - (exact_residual * exact_residual).times(w);
            let standard = residual * root_w * per_noise;
            let per_slack = decides.select(undefined, x.constant(1.0) / slack);
            let studentized = standard * per_slack.sqrt();
            let cooks_d = studentized * studentized * leverage.value() * per_slack * (1.0 / terms as f64);
            (fitted.value() * y_unit).store_slice(&mut self.fitted[lanes.clone()]);
            (residual * y_unit).store_slice(&mut self.residual[lanes.clone()]);
            standard.store_slice(&mut self.standard[lanes.clone()]);
            leverage.value().store_slice(&mut self.leverage[lanes.clone()]);
            decides.select(zero, slack).store_slice(&mut self.slack[lanes.clone()]);
            studentized.store_slice(&mut self.studentized[lanes.clone()]);
            (left.value() * per_slack * per_sse).store_slice(&mut self.remainder[lanes.clone()]);
            cooks_d.store_slice(&mut self.cooks_d[lanes]);
        }
    }

    /// The studentized residual with its own row left out of s. Infinite where the other rows fit perfectly.
    pub(super) fn deleted(&self, point: usize) -> f64 {
        let remainder = if self.remainder[point] < 1e-28 { 0.0 } else { self.remainder[point] };
        if self.df > 1.0 {
            self.studentized[point] * ((self.df - 1.0) / (self.df * remainder)).sqrt()
        } else {
            f64::NAN
        }
    }

    pub fn diagnostics(&self, point: usize) -> Diagnostics {
        let deleted = self.deleted(point);
        Diagnostics {
            fitted: self.fitted[point],
            residual: self.residual[point],
            leverage: self.leverage[point],
            studentized: defined(self.studentized[point]),
            studentized_deleted: defined(deleted),
            cooks_d: defined(self.cooks_d[point]),
            dffits: defined(deleted * (self.leverage[point] / self.slack[point]).sqrt()),
        }
    }
}

impl Fit {
    /// Passes over the sample with each block's residuals at hand.
    pub(crate) fn fold_residuals<T: Send>(
        &self,
        sample: &Sample,
        start: impl Fn() -> T + Sync,
        step: impl Fn(&mut T, &Block, &Residuals) + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> T {
        self.fold_residuals_with_lead(sample, 0, start, step, merge)
    }

    /// The same, where each block starts with up to `lead` points of those before it.
    pub(crate) fn fold_residuals_with_lead<T: Send>(
        &self,
        sample: &Sample,
        lead: usize,
        start: impl Fn() -> T + Sync,
        step: impl Fn(&mut T, &Block, &Residuals) + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> T {
        let step = |(state, residuals): &mut (T, Box<Residuals>), block: &Block| {
            residuals.fill(self, block);
            step(state, block, residuals);
        };
        sample.fold_with_lead(lead, || (start(), Box::default()), step, |a, b| (merge(a.0, b.0), a.1)).0
    }

    /// One figure for each used row, and NaN for the others.
    pub(crate) fn series(&self, sample: &Sample, figure: impl Fn(&Residuals, usize) -> f64 + Sync) -> Series {
        Series::build(sample.x.len(), |rows, page| {
            let mut residuals = Residuals::default();
            page.fill(f64::NAN);
            sample.visit(rows.clone(), 0, &mut |block| {
                residuals.fill(self, block);
                (0..block.len()).for_each(|point| page[block.row(point) - rows.start] = figure(&residuals, point));
            });
        })
    }

    pub(crate) fn diagnostics_at(&self, point: Observation) -> Diagnostics {
        self.residuals_at(point).diagnostics(0)
    }

    /// The figures of a single point.
    pub(super) fn residuals_at(&self, Observation { x, y, weight: w }: Observation) -> Residuals {
        let mut residuals = Residuals::default();
        residuals.fill(self, &Block::new(&[x], &[y], Some(&[w])));
        residuals
    }

    /// What the coefficient of a power would be without one of the fitted points.
    pub(crate) fn estimate_without(&self, power: usize, point: Observation) -> Option<f64> {
        let (power, row) = (self.power(power)?, self.residuals_at(point));
        let pull: f64 = (0..self.shape.terms()).map(|k| power.gradient[k] * row.design[k][0]).sum();
        defined(power.unscale(power.scaled.value() - pull * row.standard[0] * self.noise()? / row.slack[0]))
    }
}

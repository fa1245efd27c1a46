//! Each row's fitted value, residual and influence, worked out a block at a time and never stored.
//!
//! The definitions are those of Belsley, Kuh and Welsch (1980) and of Cook (1977). Below, e is a residual, w its
//! weight, h its leverage, s the residual standard deviation, and p the number of coefficients.

use fearless_simd::{Level, dispatch, prelude::*};

use super::fit::Fit;
use super::numeric::defined::defined;
use super::numeric::double::Double;
use super::numeric::lanes::{LANES, Lane, load};
use super::points::{Block, Observation};
use super::sample::Sample;
use super::shape::Terms;
use crate::base::Series;

/// A row whose leverage is this close to 1 fixes a coefficient alone, and its residual says nothing.
const FULL_LEVERAGE: f64 = 1e-24;
/// The same where terms were absorbed, whose leverage has only the digits of a double.
const FULL_ADJUSTED_LEVERAGE: f64 = 1e-12;
/// A smaller share of a sum of squares than this is the rounding of the data.
pub(super) const ROUNDING_SHARE: f64 = 1e-28;

/// Figures for the points of one block. NaN stands for undefined.
///
/// Each list is padded to a whole number of vectors, so only its first `block.len()` values mean anything.
#[derive(Default)]
pub struct Residuals {
    /// ŷ
    pub fitted: Vec<f64>,
    /// e = y − ŷ
    pub residual: Vec<f64>,
    /// e √w / s
    pub standardized: Vec<f64>,
    /// h, the diagonal of the hat matrix.
    pub leverage: Vec<f64>,
    /// 1 − h, to full precision where h is near 1.
    pub one_minus_leverage: Vec<f64>,
    /// r = e √w / (s √(1 − h))
    pub studentized: Vec<f64>,
    /// r² h / (p (1 − h))
    pub cooks_d: Vec<f64>,
    /// The share of SSE that would be left without the row: 1 − w e² / ((1 − h) SSE).
    deleted_sse_share: Vec<f64>,
    /// The columns of Q, the orthonormal form of the weighted design. A row's squares add up to h, less any absorbed part.
    design: Terms<Vec<f64>>,
    terms: usize,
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
    /// The studentized deleted residual times √(h / (1 − h)).
    pub dffits: Option<f64>,
}

impl Residuals {
    /// The figures of a single point.
    pub(super) fn of_point(fit: &Fit, point: Observation) -> Self {
        let mut residuals = Self::default();
        residuals.fill(fit, &point.as_block());
        residuals
    }

    /// Works out the figures for a block, in the space that the last one used.
    pub fn fill(&mut self, fit: &Fit, block: &Block) {
        self.terms = fit.shape.terms();
        self.df = fit.df() as f64;
        let figures = [
            &mut self.fitted,
            &mut self.residual,
            &mut self.standardized,
            &mut self.leverage,
            &mut self.one_minus_leverage,
            &mut self.studentized,
            &mut self.cooks_d,
            &mut self.deleted_sse_share,
        ];
        for list in figures.into_iter().chain(&mut self.design[..self.terms]) {
            list.resize(block.len().next_multiple_of(LANES), 0.0);
        }
        dispatch!(Level::new(), simd => self.fill_lanes(simd, fit, block));
    }

    #[inline(always)]
    fn fill_lanes<S: Simd>(&mut self, simd: S, fit: &Fit, block: &Block) {
        let terms = fit.shape.terms();
        // Whatever divides every row is inverted once.
        let mut inverse_norms = Terms::<Double>::default();
        for (inverse, squared_norm) in inverse_norms.iter_mut().zip(&fit.squared_norms[..terms]) {
            *inverse = Double::ONE / squared_norm.sqrt();
        }
        let inverse_s = fit.residual_sd().map_or(f64::NAN, f64::recip);
        let inverse_sse = fit.sse.value().recip();
        let inverse_terms = 1.0 / fit.whole_terms() as f64;
        let absorbed_leverage = block.absorbed_leverage.filter(|_| fit.absorbed_terms > 0);
        let full_leverage = if absorbed_leverage.is_some() { FULL_ADJUSTED_LEVERAGE } else { FULL_LEVERAGE };
        let y_unit = fit.y_scale.undo(1.0);

        for start in (0..block.len()).step_by(LANES) {
            let lanes = start..start + LANES;
            let x = load(simd, &block.x[start..], block.x[start]);
            let y = load(simd, &block.y[start..], block.y[start]) * fit.y_scale.factor;
            let zero = x.constant(0.0);
            let one = x.constant(1.0);
            let mut w = one;
            let mut root_w = one;
            if let Some(weights) = block.w {
                w = load(simd, &weights[start..], 0.0) * fit.w_scale.factor;
                root_w = w.sqrt();
            }

            let mut recurrence = fit.basis.start(x);
            let mut fitted = Double::new(zero);
            let mut unweighted_leverage = Double::new(zero);
            for (k, inverse_norm) in inverse_norms[..terms].iter().enumerate() {
                if k > 0 {
                    fit.basis.advance(&mut recurrence, k - 1);
                }
                let orthonormal = recurrence.p * inverse_norm.splat(x);
                fitted.accumulate(fit.coefficients[k].splat(x) * recurrence.p);
                unweighted_leverage.accumulate(orthonormal * orthonormal);
                (orthonormal.value() * root_w).store_slice(&mut self.design[k][lanes.clone()]);
            }

            let mut h = unweighted_leverage.times(w);
            if let Some(absorbed) = absorbed_leverage {
                h.accumulate(Double::new(load(simd, &absorbed[start..], 0.0)));
            }
            let precise_one_minus_h = Double::ONE.splat(x) - h;
            let precise_e = Double::new(y) - fitted;
            // (1 − h) times the SSE without the row. For a gross outlier nearly all of this cancels.
            let deleted_sse_part = fit.sse.splat(x) * precise_one_minus_h - (precise_e * precise_e).times(w);

            let one_minus_h = precise_one_minus_h.value();
            let has_full_leverage = one_minus_h.simd_lt(full_leverage);
            let inverse_one_minus_h = has_full_leverage.select(x.constant(f64::NAN), one / one_minus_h);
            let e = if fit.perfect { zero } else { has_full_leverage.select(zero, precise_e.value()) };
            let standardized = e * root_w * inverse_s;
            let studentized = standardized * inverse_one_minus_h.sqrt();
            let cooks_d = studentized * studentized * h.value() * inverse_one_minus_h * inverse_terms;
            let deleted_sse_share = deleted_sse_part.value() * inverse_one_minus_h * inverse_sse;

            (fitted.value() * y_unit).store_slice(&mut self.fitted[lanes.clone()]);
            (e * y_unit).store_slice(&mut self.residual[lanes.clone()]);
            standardized.store_slice(&mut self.standardized[lanes.clone()]);
            h.value().store_slice(&mut self.leverage[lanes.clone()]);
            has_full_leverage.select(zero, one_minus_h).store_slice(&mut self.one_minus_leverage[lanes.clone()]);
            studentized.store_slice(&mut self.studentized[lanes.clone()]);
            deleted_sse_share.store_slice(&mut self.deleted_sse_share[lanes.clone()]);
            cooks_d.store_slice(&mut self.cooks_d[lanes]);
        }
    }

    /// The columns of the orthonormal, weighted design, one for each term.
    pub(super) fn design(&self) -> &[Vec<f64>] {
        &self.design[..self.terms]
    }

    /// Whether a point's x is at the mean, as the adjusted x of a row alone in its level is.
    pub(super) fn has_no_pull_on_slope(&self, point: usize) -> bool {
        self.design[1][point].powi(2) < FULL_ADJUSTED_LEVERAGE
    }

    /// The studentized residual with its own row left out of s: r s / s₍ᵢ₎. Infinite where the others fit perfectly.
    pub(super) fn studentized_deleted(&self, point: usize) -> f64 {
        if self.df <= 1.0 {
            return f64::NAN;
        }
        let share = self.deleted_sse_share[point];
        let share = if share < ROUNDING_SHARE { 0.0 } else { share };
        self.studentized[point] * ((self.df - 1.0) / (self.df * share)).sqrt()
    }

    pub fn diagnostics(&self, point: usize) -> Diagnostics {
        let deleted = self.studentized_deleted(point);
        Diagnostics {
            fitted: self.fitted[point],
            residual: self.residual[point],
            leverage: self.leverage[point],
            studentized: defined(self.studentized[point]),
            studentized_deleted: defined(deleted),
            cooks_d: defined(self.cooks_d[point]),
            dffits: defined(deleted * (self.leverage[point] / self.one_minus_leverage[point]).sqrt()),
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
        let fill_and_step = |state: &mut T, block: &Block, residuals: &mut Box<Residuals>| {
            residuals.fill(self, block);
            step(state, block, residuals);
        };
        sample.fold_with_scratch(lead, start, fill_and_step, merge)
    }

    /// A column with one figure for each used row, and NaN for the others.
    pub(crate) fn series(&self, sample: &Sample, figure: impl Fn(&Residuals, usize) -> f64 + Sync) -> Series {
        Series::build(sample.x.len(), |rows, page| {
            let mut residuals = Residuals::default();
            page.fill(f64::NAN);
            sample.visit(rows.clone(), 0, &mut |block| {
                residuals.fill(self, block);
                for point in 0..block.len() {
                    page[block.row(point) - rows.start] = figure(&residuals, point);
                }
            });
        })
    }

    /// Of one of the fitted points.
    #[cfg(test)]
    pub(crate) fn diagnostics_at(&self, point: Observation) -> Diagnostics {
        Residuals::of_point(self, point).diagnostics(0)
    }

    /// What the coefficient of a power would be without one of the fitted points: b − (X′WX)⁻¹ x w e / (1 − h).
    pub(crate) fn estimate_without(&self, power: usize, point: Observation) -> Option<f64> {
        let coefficient = self.power_coefficient(power)?;
        let row = Residuals::of_point(self, point);
        // How far the coefficient moves with this row's weighted y.
        let sensitivity: f64 =
            coefficient.gradient.iter().zip(row.design()).map(|(derivative, column)| derivative * column[0]).sum();
        let dfbeta = sensitivity * row.standardized[0] * self.residual_sd()? / row.one_minus_leverage[0];
        defined(coefficient.unscale(coefficient.scaled.value() - dfbeta))
    }
}

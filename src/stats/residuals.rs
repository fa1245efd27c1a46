//! Each row's fitted value, residual and influence, worked out a block at a time and never stored.
//!
//! The definitions are those of Belsley, Kuh and Welsch (1980) and of Cook (1977). Below, e is a residual, w its
//! weight, h its leverage, s the residual standard deviation, and p the number of coefficients.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use super::fit::Fit;
use super::numeric::defined::defined;
use super::numeric::double::Double;
use super::plain_line::PlainLine;
use super::points::{Block, Observation};
use super::sample::Sample;
use super::shape::Terms;
use crate::base::Series;
use crate::base::lanes::{LANES, Lane, load};

/// A row whose leverage is this close to 1 fixes a coefficient alone, and its residual says nothing.
const FULL_LEVERAGE: f64 = 1e-24;
/// The same where terms were absorbed, whose leverage has only the digits of a double.
const FULL_ADJUSTED_LEVERAGE: f64 = 1e-12;
/// A smaller share of a sum of squares than this is the rounding of the data.
pub(super) const ROUNDING_SHARE: f64 = 1e-28;

/// How exact the figures of a row must be.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Digits {
    #[default]
    All,
    /// Enough for plots and tests, and several times as quick on a long, ordinary line.
    Twelve,
}

/// What the other figures of some points follow from, in the fit's scaled units.
struct Roots<L> {
    fitted: L,
    e: L,
    h: L,
    one_minus_h: L,
    /// (1 − h) times the SSE without the row.
    deleted_sse_part: L,
}

/// Some points, with y and the weights scaled.
#[derive(Clone, Copy)]
struct Lanes<L> {
    x: L,
    y: L,
    w: L,
    root_w: L,
    absorbed_leverage: Option<L>,
}

/// Figures for the points of one block. NaN stands for undefined.
///
/// Each list is padded to a whole number of vectors, so only its first `block.len()` values mean anything.
#[derive(Default)]
pub struct Residuals {
    pub digits: Digits,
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

    /// In double-double. The design is stored from `start` on.
    #[inline(always)]
    fn exact_roots<S: Simd>(
        &mut self,
        fit: &Fit,
        inverse_norms: &[Double],
        points: Lanes<f64x8<S>>,
        start: usize,
    ) -> Roots<f64x8<S>> {
        let Lanes { x, y, w, root_w, absorbed_leverage } = points;
        let mut recurrence = fit.basis.start(x);
        let mut fitted = Double::ZERO.splat(x);
        let mut unweighted_leverage = Double::ZERO.splat(x);
        for (k, inverse_norm) in inverse_norms.iter().enumerate() {
            if k > 0 {
                fit.basis.advance(&mut recurrence, k - 1);
            }
            let orthonormal = recurrence.p * inverse_norm.splat(x);
            fitted.accumulate(fit.coefficients[k].splat(x) * recurrence.p);
            unweighted_leverage.accumulate(orthonormal * orthonormal);
            (orthonormal.value() * root_w).store_slice(&mut self.design[k][start..][..LANES]);
        }
        let mut h = unweighted_leverage.times(w);
        if let Some(absorbed) = absorbed_leverage {
            h.accumulate(Double::new(absorbed));
        }
        let one_minus_h = Double::ONE.splat(x) - h;
        let e = Double::new(y) - fitted;
        // For a gross outlier nearly all of this cancels.
        let deleted_sse_part = fit.sse.splat(x) * one_minus_h - (e * e).times(w);
        Roots {
            fitted: fitted.value(),
            e: e.value(),
            h: h.value(),
            one_minus_h: one_minus_h.value(),
            deleted_sse_part: deleted_sse_part.value(),
        }
    }

    /// The same in plain doubles.
    #[inline(always)]
    fn plain_roots<S: Simd>(
        &mut self,
        line: PlainLine,
        sse: f64,
        inverse_norms: &[Double],
        points: Lanes<f64x8<S>>,
        start: usize,
    ) -> Roots<f64x8<S>> {
        let Lanes { x, y, w, root_w, .. } = points;
        let centred = line.centred(x);
        let constant_column = root_w * inverse_norms[0].hi;
        let x_column = centred * root_w * inverse_norms[1].hi;
        constant_column.store_slice(&mut self.design[0][start..][..LANES]);
        x_column.store_slice(&mut self.design[1][start..][..LANES]);
        let e = line.residual(centred, y);
        let h = constant_column * constant_column + x_column * x_column;
        let one_minus_h = x.constant(1.0) - h;
        Roots { fitted: y - e, e, h, one_minus_h, deleted_sse_part: one_minus_h * sse - e * e * w }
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
        let plain_line = if self.digits == Digits::Twelve { fit.plain_line() } else { None };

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

            let absorbed_leverage = absorbed_leverage.map(|leverages| load(simd, &leverages[start..], 0.0));
            let points = Lanes { x, y, w, root_w, absorbed_leverage };
            let Roots { fitted, e, h, one_minus_h, deleted_sse_part } = match plain_line {
                Some(line) => self.plain_roots(line, fit.sse.value(), &inverse_norms[..terms], points, start),
                None => self.exact_roots(fit, &inverse_norms[..terms], points, start),
            };
            let has_full_leverage = one_minus_h.simd_lt(full_leverage);
            let inverse_one_minus_h = has_full_leverage.select(x.constant(f64::NAN), one / one_minus_h);
            let e = if fit.perfect { zero } else { has_full_leverage.select(zero, e) };
            let standardized = e * root_w * inverse_s;
            let studentized = standardized * inverse_one_minus_h.sqrt();
            let cooks_d = studentized * studentized * h * inverse_one_minus_h * inverse_terms;
            let deleted_sse_share = deleted_sse_part * inverse_one_minus_h * inverse_sse;

            (fitted * y_unit).store_slice(&mut self.fitted[lanes.clone()]);
            (e * y_unit).store_slice(&mut self.residual[lanes.clone()]);
            standardized.store_slice(&mut self.standardized[lanes.clone()]);
            h.store_slice(&mut self.leverage[lanes.clone()]);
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
        self.fold_residuals_with(sample, 0, Digits::All, start, step, merge)
    }

    /// The same, where each block starts with up to `lead` points of those before it.
    pub(crate) fn fold_residuals_with<T: Send>(
        &self,
        sample: &Sample,
        lead: usize,
        digits: Digits,
        start: impl Fn() -> T + Sync,
        step: impl Fn(&mut T, &Block, &Residuals) + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> T {
        let fill_and_step = |state: &mut T, block: &Block, residuals: &mut Box<Residuals>| {
            residuals.digits = digits;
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

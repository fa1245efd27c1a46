//! The inner loop of least squares: one pass over the points, which sums what the next term needs.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use super::basis::Basis;
use super::numeric::double::Double;
use super::numeric::scale::Scale;
use super::points::{Block, Points};
use crate::base::lanes::{LANES, Lane, load};

/// Weighted inner products of the latest polynomial `p`, of `t p`, and of the residual `r` so far.
#[derive(Clone, Copy, Default)]
pub struct InnerProducts<L = f64> {
    /// Σ w p²
    pub p_p: Double<L>,
    /// Σ w t p²
    pub tp_p: Double<L>,
    /// Σ w t² p²
    pub tp_tp: Double<L>,
    /// Σ w p r
    pub p_r: Double<L>,
    /// Σ w t p r
    pub tp_r: Double<L>,
    /// Σ w r²
    pub r_r: Double<L>,
}

impl InnerProducts {
    fn merge(self, other: Self) -> Self {
        Self {
            p_p: self.p_p + other.p_p,
            tp_p: self.tp_p + other.tp_p,
            tp_tp: self.tp_tp + other.tp_tp,
            p_r: self.p_r + other.p_r,
            tp_r: self.tp_r + other.tp_r,
            r_r: self.r_r + other.r_r,
        }
    }
}

impl<S: Simd> InnerProducts<f64x8<S>> {
    #[inline(always)]
    fn zero(simd: S) -> Self {
        let zero = Double::new(f64x8::splat(simd, 0.0));
        Self { p_p: zero, tp_p: zero, tp_tp: zero, p_r: zero, tp_r: zero, r_r: zero }
    }

    /// The sums over the lanes.
    #[inline(always)]
    fn total(self) -> InnerProducts {
        InnerProducts {
            p_p: self.p_p.total(),
            tp_p: self.tp_p.total(),
            tp_tp: self.tp_tp.total(),
            p_r: self.p_r.total(),
            tp_r: self.tp_r.total(),
            r_r: self.r_r.total(),
        }
    }
}

/// One pass over the data at one term.
pub struct Pass<'a> {
    pub basis: &'a Basis,
    /// Of the terms up to and including this one.
    pub coefficients: &'a [Double],
    pub y_scale: Scale,
    pub w_scale: Scale,
}

impl Pass<'_> {
    pub fn over(&self, points: &impl Points) -> InnerProducts {
        let step = |sums: &mut InnerProducts, block: &Block| *sums = sums.merge(self.over_block(block));
        points.fold(InnerProducts::default, step, InnerProducts::merge)
    }

    fn over_block(&self, block: &Block) -> InnerProducts {
        // In the only pass of a straight line `p` is 1, which spares nearly half of the products.
        if self.coefficients.len() == 1 && self.basis.origin.is_none() {
            dispatch!(Level::new(), simd => self.over_lanes::<_, true>(simd, block))
        } else {
            dispatch!(Level::new(), simd => self.over_lanes::<_, false>(simd, block))
        }
    }

    #[inline(always)]
    fn over_lanes<S: Simd, const P_IS_ONE: bool>(&self, simd: S, block: &Block) -> InnerProducts {
        let mut sums = InnerProducts::zero(simd);
        let mut done = 0;
        // Whole vectors of unweighted points are the common case, and skip three multiplications.
        if block.w.is_none() {
            for (x, y) in block.x.chunks_exact(LANES).zip(block.y.chunks_exact(LANES)) {
                self.add::<_, P_IS_ONE>(&mut sums, f64x8::from_slice(simd, x), f64x8::from_slice(simd, y), None);
            }
            done = block.len() / LANES * LANES;
        }
        for start in (done..block.len()).step_by(LANES) {
            let x = &block.x[start..];
            let y = &block.y[start..];
            let w = match block.w {
                Some(weights) => &weights[start..],
                None => &[1.0; LANES][..x.len().min(LANES)],
            };
            // Spare lanes repeat a real point, with no weight.
            let w = load(simd, w, 0.0) * self.w_scale.factor;
            self.add::<_, P_IS_ONE>(&mut sums, load(simd, x, x[0]), load(simd, y, y[0]), Some(w));
        }
        sums.total()
    }

    #[inline(always)]
    fn add<L: Lane, const P_IS_ONE: bool>(&self, sums: &mut InnerProducts<L>, x: L, y: L, w: Option<L>) {
        let mut recurrence = self.basis.start(x);
        let mut r = Double::new(y * y.constant(self.y_scale.factor))
            - times_p::<_, P_IS_ONE>(self.coefficients[0].splat(x), recurrence.p);
        for (k, coefficient) in self.coefficients[1..].iter().enumerate() {
            self.basis.advance(&mut recurrence, k);
            r = r - coefficient.splat(x) * recurrence.p;
        }
        let p = recurrence.p;
        let tp = times_p::<_, P_IS_ONE>(recurrence.t, p);
        let weighted_tp = weighted(tp, w);
        sums.p_p.accumulate(times_p::<_, P_IS_ONE>(weighted(p, w), p));
        sums.tp_p.accumulate(times_p::<_, P_IS_ONE>(weighted_tp, p));
        sums.tp_tp.accumulate(weighted_tp * tp);
        sums.p_r.accumulate(times_p::<_, P_IS_ONE>(weighted(r, w), p));
        sums.tp_r.accumulate(weighted_tp * r);
        sums.r_r.accumulate(weighted(r, w) * r);
    }
}

#[inline(always)]
fn weighted<L: Lane>(value: Double<L>, weight: Option<L>) -> Double<L> {
    match weight {
        Some(weight) => value.times(weight),
        None => value,
    }
}

#[inline(always)]
fn times_p<L: Lane, const P_IS_ONE: bool>(value: Double<L>, p: Double<L>) -> Double<L> {
    if P_IS_ONE { value } else { value * p }
}

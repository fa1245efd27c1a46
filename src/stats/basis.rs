//! Polynomials that are orthogonal on the data (Forsythe 1957). In them each coefficient is a ratio of two sums.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use super::double::{LANES, Lane, load};
use super::{Block, Double, Span};

/// An intercept, ten powers, and the two more that the test of linearity adds.
pub const MAX_TERMS: usize = 13;
pub type Terms<T = Double> = [T; MAX_TERMS];

/// A power of two that brings numbers near 1. Multiplying by it loses nothing and keeps squares in range.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// Original units are scaled units times 2 to this power. It is even, so that square roots scale exactly too.
    pub exponent: i32,
    pub factor: f64,
}

impl Scale {
    pub fn of(magnitude: f64) -> Self {
        let exponent = libm::frexp(magnitude).1.clamp(-1020, 1020) & !1;
        Self { exponent, factor: libm::scalbn(1.0, -exponent) }
    }

    pub fn undo(self, scaled: f64) -> f64 {
        scaled / self.factor
    }
}

/// With `t` the centred and scaled x: `p[k+1] = (t - alpha[k]) p[k] - beta[k] p[k-1]`.
#[derive(Clone, Debug)]
pub struct Basis {
    pub scale: Scale,
    pub centre: f64,
    /// `p[0]` is 1, or x in this scale for a curve through the origin.
    pub origin: Option<Scale>,
    pub alpha: Terms,
    pub beta: Terms,
}

/// The recurrence part of the way up, at one x or eight.
pub struct Ladder<L> {
    pub t: Double<L>,
    pub p: Double<L>,
    below: Double<L>,
}

impl Basis {
    pub fn new(x: Span, intercept: bool) -> Self {
        let scale = Scale::of(if x.radius() > 0.0 { x.radius() } else { x.magnitude() });
        let origin = (!intercept).then(|| Scale::of(x.magnitude()));
        Self { scale, centre: x.middle() * scale.factor, origin, alpha: Terms::default(), beta: Terms::default() }
    }

    #[inline(always)]
    pub fn start<L: Lane>(&self, x: L) -> Ladder<L> {
        let p = match self.origin {
            Some(scale) => x * x.constant(scale.factor),
            None => x.constant(1.0),
        };
        let t = Double::sum(x * x.constant(self.scale.factor), x.constant(-self.centre));
        Ladder { t, p: Double::new(p), below: Double::ZERO.spread(x) }
    }

    /// From `p[k]` to `p[k+1]`.
    #[inline(always)]
    pub fn climb<L: Lane>(&self, ladder: &mut Ladder<L>, k: usize) {
        let like = ladder.t.hi;
        let mut next = (ladder.t - self.alpha[k].spread(like)) * ladder.p;
        if k > 0 {
            next = next - self.beta[k].spread(like) * ladder.below;
        }
        ladder.below = std::mem::replace(&mut ladder.p, next);
    }

    /// A bound on the cosine between any two of the first polynomials, as they are computed. It should be zero, but
    /// where a few x lie far from the rest, each step of the recurrence multiplies the rounding error of the last.
    ///
    /// This is Simon's (1984) recurrence for the Lanczos process, which needs no pass over the data.
    pub fn loss_of_orthogonality(&self, norms: &[Double]) -> f64 {
        const ROUNDING: f64 = 1e-31;
        let alpha = |k: usize| self.alpha[k].value();
        let link = |k: usize| if k == 0 { 0.0 } else { (norms[k] / norms[k - 1]).value().sqrt() };
        // The cosines of p[k − 1] and of p[k] with each polynomial before them.
        let mut earlier = Terms::<f64>::default();
        let mut current = Terms::<f64>::default();
        let mut worst: f64 = 0.0;
        for k in 0..norms.len() - 1 {
            let mut next = Terms::<f64>::default();
            for j in 0..k {
                let below = if j > 0 { link(j) * current[j - 1] } else { 0.0 };
                next[j] =
                    link(j + 1) * current[j + 1] + (alpha(j) - alpha(k)) * current[j] + below - link(k) * earlier[j];
            }
            for cosine in &mut next[..=k] {
                *cosine = (*cosine + ROUNDING.copysign(*cosine)) / link(k + 1);
                worst = worst.max(cosine.abs());
            }
            earlier = std::mem::replace(&mut current, next);
        }
        worst
    }

    /// `powers[k][j]` is the coefficient in `p[k] / p[0]` of the scaled, uncentred x to the power j.
    pub fn powers(&self, terms: usize) -> Vec<Terms> {
        let mut powers = vec![Terms::default(); terms];
        powers[0][0] = Double::ONE;
        for k in 0..terms - 1 {
            let shift = self.alpha[k] + Double::new(self.centre);
            for j in 0..=k + 1 {
                let raised = if j > 0 { powers[k][j - 1] } else { Double::ZERO };
                let below = if k > 0 { self.beta[k] * powers[k - 1][j] } else { Double::ZERO };
                powers[k + 1][j] = raised - shift * powers[k][j] - below;
            }
        }
        powers
    }
}

/// One pass over the data at one term: weighted sums of products of `p`, `t p` and the residual `r` so far.
pub struct Pass<'a> {
    pub basis: &'a Basis,
    /// Of the terms up to and including this one.
    pub coefficients: &'a [Double],
    pub y_scale: Scale,
    pub w_scale: Scale,
}

/// `[p·p, tp·p, tp·tp, p·r, tp·r, r·r]`
pub type Products<L = f64> = [Double<L>; 6];

impl Pass<'_> {
    pub fn products(&self, block: &Block) -> Products {
        dispatch!(Level::new(), simd => self.products_in_lanes(simd, block))
    }

    #[inline(always)]
    fn products_in_lanes<S: Simd>(&self, simd: S, block: &Block) -> Products {
        let mut sums = [Double::new(f64x8::splat(simd, 0.0)); 6];
        let mut done = 0;
        if block.w.is_none() {
            for (x, y) in block.x.chunks_exact(LANES).zip(block.y.chunks_exact(LANES)) {
                self.add(&mut sums, f64x8::from_slice(simd, x), f64x8::from_slice(simd, y), None);
            }
            done = block.len() / LANES * LANES;
        }
        for start in (done..block.len()).step_by(LANES) {
            let (x, y) = (&block.x[start..], &block.y[start..]);
            // Spare lanes repeat a real point, with no weight.
            let w = load(simd, block.w.map_or(&[1.0; LANES][..x.len().min(LANES)], |w| &w[start..]), 0.0);
            self.add(&mut sums, load(simd, x, x[0]), load(simd, y, y[0]), Some(w * self.w_scale.factor));
        }
        let mut totals = Products::default();
        for (total, sum) in totals.iter_mut().zip(sums) {
            *total = sum.total();
        }
        totals
    }

    #[inline(always)]
    fn add<L: Lane>(&self, sums: &mut Products<L>, x: L, y: L, w: Option<L>) {
        let mut ladder = self.basis.start(x);
        let mut r = Double::new(y * y.constant(self.y_scale.factor)) - self.coefficients[0].spread(x) * ladder.p;
        for (k, coefficient) in self.coefficients[1..].iter().enumerate() {
            self.basis.climb(&mut ladder, k);
            r = r - coefficient.spread(x) * ladder.p;
        }
        let (p, tp) = (ladder.p, ladder.t * ladder.p);
        let (wp, wtp, wr) = match w {
            Some(w) => (p.times(w), tp.times(w), r.times(w)),
            None => (p, tp, r),
        };
        sums[0].accumulate(wp * p);
        sums[1].accumulate(wtp * p);
        sums[2].accumulate(wtp * tp);
        sums[3].accumulate(wp * r);
        sums[4].accumulate(wtp * r);
        sums[5].accumulate(wr * r);
    }
}

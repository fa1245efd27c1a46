//! Polynomials that are orthogonal on the data (Forsythe 1957). In them each coefficient is a ratio of two sums.

use super::numeric::double::Double;
use super::numeric::scale::Scale;
use super::shape::{Shape, Terms};
use crate::base::Span;
use crate::base::lanes::Lane;

/// With `t` the centred and scaled x: `p[k+1] = (t − alpha[k]) p[k] − beta[k] p[k−1]`.
#[derive(Clone, Debug)]
pub struct Basis {
    /// `t` is x in this scale, less `centre`.
    pub scale: Scale,
    pub centre: f64,
    /// `p[0]` is 1, or x in this scale for a curve through the origin.
    pub origin: Option<Scale>,
    /// `Σ w t p[k]² / Σ w p[k]²`
    pub alpha: Terms<Double>,
    /// `Σ w p[k]² / Σ w p[k−1]²`
    pub beta: Terms<Double>,
}

/// The three-term recurrence at some k, for one x or eight.
pub struct Recurrence<L> {
    pub t: Double<L>,
    /// `p[k]`
    pub p: Double<L>,
    /// `p[k−1]`
    previous: Double<L>,
}

impl Basis {
    /// A basis whose `alpha` and `beta` are still to be found.
    pub fn new(x: Span, shape: Shape) -> Self {
        let scale = Scale::of(if x.radius() > 0.0 { x.radius() } else { x.magnitude() });
        let origin = if shape.intercept { None } else { Some(Scale::of(x.magnitude())) };
        Self { scale, centre: x.middle() * scale.factor, origin, alpha: Terms::default(), beta: Terms::default() }
    }

    /// The weighted mean of x, in a basis with an intercept: `alpha[0]` is then the mean of `t`.
    pub fn mean_x(&self) -> f64 {
        self.scale.undo((self.alpha[0] + Double::new(self.centre)).value())
    }

    /// The recurrence at `p[0]`.
    #[inline(always)]
    pub fn start<L: Lane>(&self, x: L) -> Recurrence<L> {
        let p = match self.origin {
            Some(scale) => x * x.constant(scale.factor),
            None => x.constant(1.0),
        };
        let t = Double::sum(x * x.constant(self.scale.factor), x.constant(-self.centre));
        Recurrence { t, p: Double::new(p), previous: Double::ZERO.splat(x) }
    }

    /// From `p[k]` to `p[k+1]`.
    #[inline(always)]
    pub fn advance<L: Lane>(&self, recurrence: &mut Recurrence<L>, k: usize) {
        let like = recurrence.t.hi;
        let mut next = (recurrence.t - self.alpha[k].splat(like)) * recurrence.p;
        if k > 0 {
            next = next - self.beta[k].splat(like) * recurrence.previous;
        }
        recurrence.previous = recurrence.p;
        recurrence.p = next;
    }

    /// A bound on the cosine between any two of the first polynomials, as they are computed. It should be zero, but
    /// where a few x lie far from the rest, each step of the recurrence multiplies the rounding error of the last.
    ///
    /// This is Simon's (1984) recurrence for the Lanczos process, which needs no pass over the data.
    pub fn loss_of_orthogonality(&self, squared_norms: &[Double]) -> f64 {
        /// What one step in double-double arithmetic adds.
        const ROUNDING: f64 = 1e-31;
        // The diagonal and the off-diagonal of the Jacobi matrix.
        let diagonal = |k: usize| self.alpha[k].value();
        let off_diagonal =
            |k: usize| if k == 0 { 0.0 } else { (squared_norms[k] / squared_norms[k - 1]).value().sqrt() };
        // The cosines of p[k − 1] and of p[k] with each polynomial before them.
        let mut previous = Terms::<f64>::default();
        let mut current = Terms::<f64>::default();
        let mut worst: f64 = 0.0;
        for k in 0..squared_norms.len() - 1 {
            let mut next = Terms::<f64>::default();
            for j in 0..k {
                let above = off_diagonal(j + 1) * current[j + 1];
                let level = (diagonal(j) - diagonal(k)) * current[j];
                let below = if j > 0 { off_diagonal(j) * current[j - 1] } else { 0.0 };
                next[j] = above + level + below - off_diagonal(k) * previous[j];
            }
            for cosine in &mut next[..=k] {
                *cosine = (*cosine + ROUNDING.copysign(*cosine)) / off_diagonal(k + 1);
                worst = worst.max(cosine.abs());
            }
            previous = current;
            current = next;
        }
        worst
    }

    /// The polynomials multiplied out, by the same recurrence on their coefficients.
    ///
    /// Entry `[k][j]` is the coefficient in `p[k] / p[0]` of the scaled, uncentred x to the power j.
    pub fn expansions(&self, terms: usize) -> Vec<Terms<Double>> {
        let mut expansions = vec![Terms::default(); terms];
        expansions[0][0] = Double::ONE;
        for k in 0..terms - 1 {
            let shift = self.alpha[k] + Double::new(self.centre);
            for j in 0..=k + 1 {
                let times_x = if j > 0 { expansions[k][j - 1] } else { Double::ZERO };
                let previous = if k > 0 { self.beta[k] * expansions[k - 1][j] } else { Double::ZERO };
                expansions[k + 1][j] = times_x - shift * expansions[k][j] - previous;
            }
        }
        expansions
    }
}

//! A fitted line in plain doubles, for passes over many rows that need no more than twelve digits.

use super::fit::Fit;
use super::shape::Shape;
use crate::base::lanes::Lane;

/// With fewer rows, the time that is saved is not worth any digits.
const FEWEST_ROWS: usize = 1 << 16;
/// Where y reaches no further than so many residual standard deviations, rounding costs a residual under 10⁻¹² of one.
const WIDEST_REACH: f64 = 1e4;
/// Up to this leverage, 1 − h keeps its digits.
const HIGHEST_LEVERAGE: f64 = 0.5;
/// No scaled weight is larger.
const LARGEST_WEIGHT: f64 = 4.0;

/// In the fit's scaled units.
#[derive(Clone, Copy)]
pub struct PlainLine<'a> {
    fit: &'a Fit,
}

impl Fit {
    /// `None` where the fit has few rows, is no straight line, or needs double-double arithmetic.
    pub(super) fn plain_line(&self) -> Option<PlainLine<'_>> {
        if self.n < FEWEST_ROWS || self.shape != Shape::LINE || self.absorbed_terms > 0 {
            return None;
        }
        let line = PlainLine { fit: self };
        let leverage = |x: f64| {
            let from_x = line.centred(x).powi(2) / self.squared_norms[1].value();
            LARGEST_WEIGHT * (self.squared_norms[0].value().recip() + from_x)
        };
        let reach = self.y_span.radius() * self.y_scale.factor / self.residual_sd()?;
        let has_no_far_row = leverage(self.x_span.low).max(leverage(self.x_span.high)) <= HIGHEST_LEVERAGE;
        (reach <= WIDEST_REACH && has_no_far_row).then_some(line)
    }
}

impl PlainLine<'_> {
    /// x less its mean, which is the basis's `p[1]`. x is in the data's units.
    #[inline(always)]
    pub fn centred<L: Lane>(self, x: L) -> L {
        let basis = &self.fit.basis;
        x * x.constant(basis.scale.factor) - x.constant(basis.centre) - x.constant(basis.alpha[0].value())
    }

    /// The mean of y is taken off first, so that a large offset costs no digits.
    #[inline(always)]
    pub fn residual<L: Lane>(self, centred_x: L, scaled_y: L) -> L {
        let [mean, slope, ..] = self.fit.coefficients;
        let like = scaled_y;
        scaled_y - like.constant(mean.hi) - like.constant(mean.lo) - like.constant(slope.value()) * centred_x
    }
}

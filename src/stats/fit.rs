//! Weighted least squares for a polynomial, with or without an intercept. The straight line is degree 1.
//!
//! The model is fitted as `y = Σ c[k] p[k](x)` in orthogonal polynomials, and only then written in powers of x.
//! x, y and the weights are each scaled by a power of two first, and "scaled" below means in those units.

use std::f64::consts::LN_2;

use super::basis::Basis;
use super::error::FitError;
use super::numeric::double::Double;
use super::numeric::scale::Scale;
use super::pass::Pass;
use super::points::{Absorbed, Extent, Points};
use super::shape::{Shape, Terms};
use crate::base::Span;

/// A difference of double-doubles that keeps this share of its terms still has 16 right digits.
const SAFE_SHARE: f64 = 1e-14;
/// A vector that keeps less than this share of its squared norm, once others are taken out of it, depends on them.
pub(super) const DEPENDENT_SHARE: f64 = 1e-48;
/// Polynomials that are further from orthogonal than this may leave fewer than ten right digits.
const LARGEST_COSINE: f64 = 1e-13;
/// The relative error of numbers that were saved with 15 digits.
const DATA_ROUNDING: f64 = 2e-15;
/// What double-double arithmetic leaves of parts that cancel exactly.
const ARITHMETIC_ROUNDING: f64 = 1e-30;
/// A fit is not called perfect while SSE is above this share of SSR.
const PERFECT_SHARE: f64 = 1e-12;

/// A least-squares fit. It holds no rows, only the few numbers from which each figure follows.
#[derive(Clone, Debug)]
pub struct Fit {
    pub(crate) shape: Shape,
    pub(crate) n: usize,
    pub(crate) x_span: Span,
    pub(crate) y_span: Span,
    /// The residuals are no more than rounding error.
    pub(crate) perfect: bool,
    /// Σ ln w. It costs a logarithm a row and only the likelihood needs it, so only the public constructors sum it.
    pub(super) sum_ln_weights: Option<f64>,
    pub(super) basis: Basis,
    pub(super) y_scale: Scale,
    pub(super) w_scale: Scale,
    /// Of the orthogonal polynomials, scaled: `Σ w p[k] y / Σ w p[k]²`.
    pub(super) coefficients: Terms<Double>,
    /// `Σ w p[k]²`, scaled.
    pub(super) squared_norms: Terms<Double>,
    /// `Σ w e²`, scaled.
    pub(super) sse: Double,
    /// How many terms were taken out of x and y beforehand.
    pub(super) absorbed_terms: usize,
    /// √SST of y before they were, in the data's units.
    pub(super) unadjusted_root_sst: Option<f64>,
    /// From the lowest power of x to the highest.
    power_coefficients: Vec<PowerCoefficient>,
}

/// The coefficient of one power of x.
#[derive(Clone, Debug)]
pub(super) struct PowerCoefficient {
    pub scaled: Double,
    /// Its derivatives by the coefficients of the orthonormal polynomials.
    pub gradient: Terms<f64>,
    /// The power of two that takes it to the data's units.
    exponent: i32,
}

impl PowerCoefficient {
    /// Takes the coefficient, or its standard error, to the data's units.
    pub fn unscale(&self, scaled: f64) -> f64 {
        libm::scalbn(scaled, self.exponent)
    }

    fn estimate(&self) -> f64 {
        self.unscale(self.scaled.value())
    }

    /// Whether it neither overflows nor vanishes in the data's units.
    fn is_in_range(&self) -> bool {
        let estimate = self.estimate();
        estimate.is_finite() && (estimate != 0.0 || self.scaled.hi == 0.0)
    }
}

/// The model at one x.
pub(super) struct Evaluation {
    pub scaled_fitted: Double,
    /// The values of the orthonormal polynomials, which are the fitted value's derivatives by their coefficients.
    pub gradient: Terms<f64>,
}

impl Fit {
    /// A fit that can be reported: x varies, and every coefficient is in range.
    pub(crate) fn new(points: &impl Points, shape: Shape) -> Result<Self, FitError> {
        let fit = Self::auxiliary(points, shape)?;
        let x_varies = fit.x_span.low < fit.x_span.high;
        if !x_varies {
            return Err(if fit.n < 2 { FitError::TooFewRows } else { FitError::ConstantX });
        }
        if !fit.is_in_range() {
            return Err(FitError::OutOfRange);
        }
        Ok(fit)
    }

    /// A fit whose sums of squares are wanted, which has fewer ways to fail.
    pub(super) fn auxiliary(points: &impl Points, shape: Shape) -> Result<Self, FitError> {
        let extent = points.extent();
        let terms = shape.terms();
        let absorbed_terms = points.absorbed().map_or(0, |absorbed| absorbed.terms);
        if extent.n < terms + absorbed_terms {
            return Err(FitError::TooFewRows);
        }
        if extent.x.low == extent.x.high && terms > 1 {
            return Err(FitError::ConstantX);
        }
        if shape.degree > 1 && points.distinct_x(terms) < terms {
            return Err(FitError::TooFewDistinctX);
        }
        let mut fit = Self::unfitted(extent, shape, points.absorbed());
        fit.project(points)?;
        if shape.degree > 1 && fit.basis.loss_of_orthogonality(&fit.squared_norms[..terms]) > LARGEST_COSINE {
            return Err(FitError::TooFewDigits);
        }
        fit.conclude(extent.w.high);
        Ok(fit)
    }

    /// With its scales chosen, and all its sums still to be found.
    pub(super) fn unfitted(extent: Extent, shape: Shape, absorbed: Option<&Absorbed>) -> Self {
        Self {
            shape,
            n: extent.n,
            x_span: extent.x,
            y_span: extent.y,
            perfect: false,
            sum_ln_weights: None,
            basis: Basis::new(extent.x, shape),
            y_scale: Scale::of(extent.y.magnitude()),
            w_scale: Scale::of(extent.w.high),
            coefficients: Terms::default(),
            squared_norms: Terms::default(),
            sse: Double::ZERO,
            absorbed_terms: absorbed.map_or(0, |absorbed| absorbed.terms),
            unadjusted_root_sst: absorbed.map(|absorbed| absorbed.root_sst),
            power_coefficients: Vec::new(),
        }
    }

    /// Works out what follows from the sums.
    pub(super) fn conclude(&mut self, largest_weight: f64) {
        self.perfect = self.sse_is_rounding_error(largest_weight);
        if self.perfect {
            self.sse = Double::ZERO;
        }
        let terms = self.shape.terms();
        let expansions = self.basis.expansions(terms);
        self.power_coefficients = (0..terms).map(|j| self.collect_power(j, &expansions)).collect();
    }

    pub(super) fn is_in_range(&self) -> bool {
        self.power_coefficients.iter().all(PowerCoefficient::is_in_range)
    }

    /// The highest degree up to that of `shape` that these points allow, as R does by dropping terms.
    pub(crate) fn at_most(points: &impl Points, shape: Shape) -> Option<Self> {
        let mut degrees = (shape.lowest_power()..=shape.degree).rev();
        degrees.find_map(|degree| Self::auxiliary(points, Shape { degree, ..shape }).ok())
    }

    /// Stieltjes' procedure: each pass finds one polynomial, and projects the residuals so far on it.
    ///
    /// A pass also holds enough for the next term, so the line takes only one.
    fn project(&mut self, points: &impl Points) -> Result<(), FitError> {
        let last = self.shape.terms() - 1;
        if self.shape.intercept {
            // Starting from the middle of y keeps a large offset out of the sums of squares.
            self.coefficients[0] = Double::new(self.y_span.middle() * self.y_scale.factor);
        }
        // The squared norm of t p[k − 1], which p[k] is made from.
        let mut norm_before_projection = 0.0;
        // The last term comes twice: where SSE is a difference that cancels, a further pass sums the residuals themselves.
        for k in (0..=last).chain([last]) {
            let coefficients = &self.coefficients[..=k];
            let pass = Pass { basis: &self.basis, coefficients, y_scale: self.y_scale, w_scale: self.w_scale };
            let sums = pass.over(points);
            if !sums.p_p.value().is_normal() || sums.p_p.value() < DEPENDENT_SHARE * norm_before_projection {
                return Err(why_a_term_vanishes(points, self.shape));
            }
            norm_before_projection = sums.tp_tp.value();

            let alpha = sums.tp_p / sums.p_p;
            let beta = if k > 0 { sums.p_p / self.squared_norms[k - 1] } else { Double::ZERO };
            let correction = sums.p_r / sums.p_p;
            self.basis.alpha[k] = alpha;
            self.basis.beta[k] = beta;
            self.squared_norms[k] = sums.p_p;
            self.coefficients[k] = self.coefficients[k] + correction;
            self.sse = sums.r_r - correction * sums.p_r;

            // By the recurrence, the sums for p[k + 1] follow from those for p[k], unless they cancel.
            let next_p_p = sums.tp_tp - alpha * sums.tp_p - beta * sums.p_p;
            let gives_last_term = k + 1 == last && next_p_p.value() > SAFE_SHARE.sqrt() * norm_before_projection;
            if gives_last_term {
                let next_p_r = sums.tp_r - alpha * sums.p_r;
                self.squared_norms[last] = next_p_p;
                self.coefficients[last] = next_p_r / next_p_p;
                self.sse = self.sse - self.coefficients[last] * next_p_r;
            }
            let has_every_term = gives_last_term || k == last;
            if has_every_term && self.sse.value() >= SAFE_SHARE * sums.r_r.value() {
                break;
            }
        }
        Ok(())
    }

    /// Whether rounding the data to 15 digits could account for all of SSE.
    fn sse_is_rounding_error(&self, largest_weight: f64) -> bool {
        let sse = self.sse.value();
        if self.df() == 0 || sse <= 0.0 {
            return true;
        }
        // An adjusted y keeps the rounding of the larger numbers that it came from.
        if self.absorbed_terms > 0 && sse <= DATA_ROUNDING.powi(2) * self.whole_sst().value() {
            return true;
        }
        // Rounding in x moves y by the slope.
        let through_x = self.y_span.radius() * self.y_scale.factor * (self.x_span.magnitude() / self.x_span.radius());
        let rounding = DATA_ROUNDING * (self.y_span.magnitude() * self.y_scale.factor + through_x.max(0.0));
        let total_weight = if self.shape.intercept {
            self.squared_norms[0].value()
        } else {
            self.n as f64 * largest_weight * self.w_scale.factor
        };
        // Large whole numbers, such as times, are exact, hence the second test.
        sse <= rounding * rounding * total_weight && sse <= PERFECT_SHARE * self.ssr().value()
    }

    /// The j-th coefficient in powers of x: `Σ c[k] expansions[k][j]` over the polynomials that have that power.
    fn collect_power(&self, j: usize, expansions: &[Terms<Double>]) -> PowerCoefficient {
        let mut scaled = Double::ZERO;
        let mut size_of_parts = 0.0;
        let mut gradient = Terms::<f64>::default();
        for (k, expansion) in expansions.iter().enumerate().skip(j) {
            let part = self.coefficients[k] * expansion[j];
            scaled = scaled + part;
            size_of_parts += part.hi.abs();
            gradient[k] = expansion[j].value() / self.squared_norms[k].value().sqrt();
        }
        if scaled.value().abs() < ARITHMETIC_ROUNDING * size_of_parts {
            scaled = Double::ZERO;
        }
        // In a perfect fit, what is left after the parts cancel is the data's rounding and no coefficient.
        if self.perfect {
            let largest_power = (self.x_span.magnitude() * self.basis.scale.factor).powi(j as i32);
            let size = size_of_parts.max(self.y_span.magnitude() * self.y_scale.factor / largest_power);
            if scaled.value().abs() < f64::EPSILON / 2.0 * size {
                scaled = Double::ZERO;
            }
        }
        let origin_exponent = self.basis.origin.map_or(0, |scale| scale.exponent);
        let exponent = self.y_scale.exponent - origin_exponent - self.basis.scale.exponent * j as i32;
        PowerCoefficient { scaled, gradient, exponent }
    }

    /// The residual degrees of freedom: rows less coefficients.
    pub fn df(&self) -> usize {
        self.n - self.whole_terms()
    }

    /// The number of coefficients, with any that were absorbed.
    pub(crate) fn whole_terms(&self) -> usize {
        self.shape.terms() + self.absorbed_terms
    }

    /// The coefficient of x to a power: 0 for one that the model lacks.
    pub fn estimate(&self, power: usize) -> f64 {
        self.power_coefficient(power).map_or(0.0, PowerCoefficient::estimate)
    }

    pub(super) fn power_coefficient(&self, power: usize) -> Option<&PowerCoefficient> {
        let term = power.checked_sub(self.shape.lowest_power())?;
        self.power_coefficients.get(term)
    }

    /// The fitted value at any x.
    pub fn predict(&self, x: f64) -> f64 {
        self.y_scale.undo(self.evaluate(x).scaled_fitted.value())
    }

    /// `ŷ = Σ c[k] p[k](x)`, which keeps its digits where a sum of powers of x would cancel.
    pub(super) fn evaluate(&self, x: f64) -> Evaluation {
        let mut recurrence = self.basis.start(x);
        let mut scaled_fitted = Double::ZERO;
        let mut gradient = Terms::<f64>::default();
        for (k, derivative) in gradient[..self.shape.terms()].iter_mut().enumerate() {
            scaled_fitted = scaled_fitted + self.coefficients[k] * recurrence.p;
            *derivative = recurrence.p.value() / self.squared_norms[k].value().sqrt();
            self.basis.advance(&mut recurrence, k);
        }
        Evaluation { scaled_fitted, gradient }
    }

    /// The scaled regression sum of squares: `Σ c[k]² Σ w p[k]²` over every term but the intercept.
    pub(super) fn ssr(&self) -> Double {
        let terms = usize::from(self.shape.intercept)..self.shape.terms();
        terms.map(|k| self.coefficients[k] * self.coefficients[k] * self.squared_norms[k]).sum()
    }

    /// The scaled total sum of squares, SSR + SSE. Without an intercept it is about zero and not about the mean.
    pub(super) fn sst(&self) -> Double {
        self.ssr() + self.sse
    }

    /// The scaled total sum of squares of y as it was before any terms were absorbed.
    pub(super) fn whole_sst(&self) -> Double {
        let scaled = |root: f64| Double::new(libm::scalbn(root, -self.residual_exponent()).powi(2));
        self.unadjusted_root_sst.map_or_else(|| self.sst(), scaled)
    }

    /// The scaled residual standard deviation, s = √(SSE / df), where the residuals hold information.
    pub(super) fn residual_sd(&self) -> Option<f64> {
        if self.perfect { None } else { Some((self.sse.value() / self.df() as f64).sqrt()) }
    }

    /// The power of two that takes a scaled, weighted residual to the data's units.
    pub(super) fn residual_exponent(&self) -> i32 {
        self.y_scale.exponent + self.w_scale.exponent / 2
    }

    /// The residual sum of squares in the scaled units of another fit, so that the two can be compared.
    pub(super) fn sse_in_units_of(&self, other: &Self) -> Double {
        self.sse.times(libm::scalbn(1.0, 2 * (self.residual_exponent() - other.residual_exponent())))
    }

    /// The logarithm of the residual sum of squares, which is in range where the sum itself may not be.
    pub(crate) fn ln_sse(&self) -> f64 {
        self.sse.value().ln() + f64::from(2 * self.residual_exponent()) * LN_2
    }
}

/// Why nothing but rounding error is left of a power of x, once the lower ones are taken out.
fn why_a_term_vanishes(points: &impl Points, shape: Shape) -> FitError {
    // Through the origin, an x of 0 is one value that does not count.
    let needed = shape.degree + 1;
    if points.distinct_x(needed) == needed { FitError::TooFewDigits } else { FitError::TooFewDistinctX }
}

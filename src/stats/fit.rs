//! Weighted least squares for a polynomial, with or without an intercept. The straight line is degree 1.

use super::basis::{Basis, MAX_TERMS, Pass, Products, Scale, Terms};
use super::{Block, Double, Points, Span};

/// Which powers of x a model has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The highest power of x, at most 12.
    pub degree: usize,
    /// False for a curve through the origin.
    pub intercept: bool,
}

impl Shape {
    /// `y = a + b x`
    pub const LINE: Self = Self { degree: 1, intercept: true };

    /// The number of coefficients.
    pub fn terms(self) -> usize {
        self.degree + usize::from(self.intercept)
    }
}

/// Why some points have no fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FitError {
    /// There are fewer rows than coefficients, or only one.
    TooFewRows,
    /// Every x is the same.
    ConstantX,
    /// x has too few different values for a curve of this degree.
    TooFewDistinctX,
    /// x is spread so unevenly that rounding would leave too few right digits at this degree.
    TooFewDigits,
    /// A coefficient lies outside the floating-point range, or a value is not finite.
    OutOfRange,
}

/// A least-squares fit. It holds no rows, only the few numbers from which each figure follows.
#[derive(Clone, Debug)]
pub struct Fit {
    pub(crate) shape: Shape,
    pub(crate) n: usize,
    pub(crate) x_span: Span,
    pub(crate) y_span: Span,
    /// The residuals are no more than rounding error.
    pub(crate) perfect: bool,
    pub(super) basis: Basis,
    pub(super) y_scale: Scale,
    pub(super) w_scale: Scale,
    // The rest is in scaled units.
    pub(super) coefficients: Terms,
    pub(super) norms: Terms,
    pub(super) sse: Double,
    pub(super) powers: Vec<Power>,
}

/// The coefficient of one power of x.
#[derive(Clone, Debug)]
pub(super) struct Power {
    pub scaled: Double,
    /// Its derivatives by the coefficients of the orthonormal polynomials.
    pub gradient: Terms<f64>,
    /// The power of two that takes it to the data's units.
    pub exponent: i32,
}

impl Power {
    pub fn unscale(&self, scaled: f64) -> f64 {
        libm::scalbn(scaled, self.exponent)
    }
}

/// A difference of double-doubles that keeps this share of its terms still has 16 right digits.
const SAFE_SHARE: f64 = 1e-14;
/// Polynomials that are further from orthogonal than this may leave fewer than ten right digits.
const ORTHOGONAL: f64 = 1e-13;
/// The relative error of numbers that were saved with 15 digits.
const ROUNDING: f64 = 2e-15;

impl Fit {
    /// Fits unweighted points, given as two lists of the same length.
    pub fn of(x: &[f64], y: &[f64], shape: Shape) -> Result<Self, FitError> {
        if !x.iter().chain(y).all(|value| value.is_finite()) || !(1..=MAX_TERMS).contains(&shape.terms()) {
            return Err(FitError::OutOfRange);
        }
        let n = x.len().min(y.len());
        Self::new(&Block::new(&x[..n], &y[..n], None), shape)
    }

    /// A fit that can be reported: x varies, and every coefficient is in range.
    pub(crate) fn new(points: &impl Points, shape: Shape) -> Result<Self, FitError> {
        let fit = Self::auxiliary(points, shape)?;
        let in_range = |power: &Power| {
            let value = power.unscale(power.scaled.value());
            value.is_finite() && (value != 0.0 || power.scaled.hi == 0.0)
        };
        match fit.x_span.low < fit.x_span.high {
            false if fit.n < 2 => Err(FitError::TooFewRows),
            false => Err(FitError::ConstantX),
            true => fit.powers.iter().all(in_range).then_some(fit).ok_or(FitError::OutOfRange),
        }
    }

    /// A fit whose sums of squares are wanted, which has fewer ways to fail.
    pub(super) fn auxiliary(points: &impl Points, shape: Shape) -> Result<Self, FitError> {
        let extent = points.extent();
        if extent.n < shape.terms() {
            return Err(FitError::TooFewRows);
        } else if extent.x.low == extent.x.high && shape.terms() > 1 {
            return Err(FitError::ConstantX);
        } else if shape.degree > 1 && points.distinct_x(shape.terms()) < shape.terms() {
            return Err(FitError::TooFewDistinctX);
        }
        let mut fit = Self {
            shape,
            n: extent.n,
            x_span: extent.x,
            y_span: extent.y,
            perfect: false,
            basis: Basis::new(extent.x, shape.intercept),
            y_scale: Scale::of(extent.y.magnitude()),
            w_scale: Scale::of(extent.w.high),
            coefficients: Terms::default(),
            norms: Terms::default(),
            sse: Double::ZERO,
            powers: Vec::new(),
        };
        fit.project(points)?;
        if shape.degree > 1 && fit.basis.loss_of_orthogonality(&fit.norms[..shape.terms()]) > ORTHOGONAL {
            return Err(FitError::TooFewDigits);
        }
        fit.perfect = fit.is_rounding_error(extent.w.high);
        if fit.perfect {
            fit.sse = Double::ZERO;
        }
        fit.powers = fit.in_powers_of_x();
        Ok(fit)
    }

    /// The highest degree up to that of `shape` that these points allow, as R does by dropping terms.
    pub(crate) fn at_most(points: &impl Points, shape: Shape) -> Option<Self> {
        let degrees = (usize::from(!shape.intercept)..=shape.degree).rev();
        degrees.into_iter().find_map(|degree| Self::auxiliary(points, Shape { degree, ..shape }).ok())
    }

    /// Finds one term in each pass. A pass also holds enough for the next term, so the line takes only one.
    fn project(&mut self, points: &impl Points) -> Result<(), FitError> {
        let last = self.shape.terms() - 1;
        if self.shape.intercept {
            self.coefficients[0] = Double::new(self.y_span.middle() * self.y_scale.factor);
        }
        let mut reach = 0.0;
        for k in (0..=last).chain([last]) {
            let [pp, tpp, ttpp, pr, tpr, rr] = self.products(points, k);
            // What is left of this power, once the lower ones are taken out, is no more than rounding error.
            if !pp.value().is_normal() || pp.value() < 1e-48 * reach {
                // Through the origin, an x of 0 is one value that does not count.
                let needed = self.shape.degree + 1;
                let enough_values = points.distinct_x(needed) == needed;
                return Err(if enough_values { FitError::TooFewDigits } else { FitError::TooFewDistinctX });
            }
            reach = ttpp.value();
            let (alpha, step) = (tpp / pp, pr / pp);
            let beta = if k > 0 { pp / self.norms[k - 1] } else { Double::ZERO };
            (self.basis.alpha[k], self.basis.beta[k], self.norms[k]) = (alpha, beta, pp);
            self.coefficients[k] = self.coefficients[k] + step;
            self.sse = rr - step * pr;
            let next_norm = ttpp - alpha * tpp - beta * pp;
            let finishes = k + 1 == last && next_norm.value() > SAFE_SHARE.sqrt() * reach;
            if finishes {
                let product = tpr - alpha * pr;
                (self.coefficients[last], self.norms[last]) = (product / next_norm, next_norm);
                self.sse = self.sse - self.coefficients[last] * product;
            }
            // Where the subtraction cancelled, one more pass sums the small residuals themselves.
            if (finishes || k == last) && self.sse.value() >= SAFE_SHARE * rr.value() {
                break;
            }
        }
        Ok(())
    }

    fn products(&self, points: &impl Points, k: usize) -> Products {
        let coefficients = &self.coefficients[..=k];
        let pass = Pass { basis: &self.basis, coefficients, y_scale: self.y_scale, w_scale: self.w_scale };
        let add = |a: Products, b: Products| std::array::from_fn(|index| a[index] + b[index]);
        points.fold(Products::default, |sums, block| *sums = add(*sums, pass.products(block)), add)
    }

    fn is_rounding_error(&self, top_weight: f64) -> bool {
        // Rounding in x moves y by the slope. Large whole numbers, such as times, are exact, hence the second test.
        let through_x = self.y_span.radius() * self.y_scale.factor * (self.x_span.magnitude() / self.x_span.radius());
        let noise = ROUNDING * (self.y_span.magnitude() * self.y_scale.factor + through_x.max(0.0));
        let weight =
            if self.shape.intercept { self.norms[0].value() } else { self.n as f64 * top_weight * self.w_scale.factor };
        let sse = self.sse.value();
        self.df() == 0 || sse <= 0.0 || (sse <= noise * noise * weight && sse <= 1e-12 * self.ssr().value())
    }

    fn in_powers_of_x(&self) -> Vec<Power> {
        let terms = self.shape.terms();
        let powers = self.basis.powers(terms);
        let base = self.y_scale.exponent - self.basis.origin.map_or(0, |scale| scale.exponent);
        let power = |j: usize| {
            let parts = (j..terms).map(|k| self.coefficients[k] * powers[k][j]);
            let mut scaled: Double = parts.clone().sum();
            // In a perfect fit, what is left after the parts cancel is the data's rounding and no coefficient.
            let reach = (self.x_span.magnitude() * self.basis.scale.factor).powi(j as i32);
            let size =
                parts.map(|part| part.hi.abs()).sum::<f64>().max(self.y_span.magnitude() * self.y_scale.factor / reach);
            if self.perfect && scaled.value().abs() < f64::EPSILON / 2.0 * size {
                scaled = Double::ZERO;
            }
            let mut gradient = Terms::<f64>::default();
            (j..terms).for_each(|k| gradient[k] = powers[k][j].value() / self.norms[k].value().sqrt());
            Power { scaled, gradient, exponent: base - self.basis.scale.exponent * j as i32 }
        };
        (0..terms).map(power).collect()
    }

    /// The residual degrees of freedom.
    pub fn df(&self) -> usize {
        self.n - self.shape.terms()
    }

    /// The coefficient of x to a power: 0 for one that the model lacks.
    pub fn estimate(&self, power: usize) -> f64 {
        self.power(power).map_or(0.0, |power| power.unscale(power.scaled.value()))
    }

    pub(super) fn power(&self, power: usize) -> Option<&Power> {
        self.powers.get(power.checked_sub(usize::from(!self.shape.intercept))?)
    }

    /// The fitted value at any x.
    pub fn predict(&self, x: f64) -> f64 {
        self.at(x).0
    }

    /// The fitted value, and the values of the orthonormal polynomials.
    pub(super) fn at(&self, x: f64) -> (f64, Terms<f64>) {
        let (mut ladder, mut fitted, mut units) = (self.basis.start(x), Double::ZERO, Terms::<f64>::default());
        for (k, unit) in units[..self.shape.terms()].iter_mut().enumerate() {
            fitted = fitted + self.coefficients[k] * ladder.p;
            *unit = ladder.p.value() / self.norms[k].value().sqrt();
            self.basis.climb(&mut ladder, k);
        }
        (self.y_scale.undo(fitted.value()), units)
    }

    /// The scaled sum of squares that the powers of x account for.
    pub(super) fn ssr(&self) -> Double {
        let terms = usize::from(self.shape.intercept)..self.shape.terms();
        terms.map(|k| self.coefficients[k] * self.coefficients[k] * self.norms[k]).sum()
    }

    /// The scaled residual standard deviation, where the residuals hold information.
    pub(super) fn noise(&self) -> Option<f64> {
        (!self.perfect).then(|| (self.sse.value() / self.df() as f64).sqrt())
    }

    /// The power of two that takes a scaled, weighted residual to the data's units.
    pub(super) fn residual_exponent(&self) -> i32 {
        self.y_scale.exponent + self.w_scale.exponent / 2
    }

    /// The residual sum of squares in the scaled units of another fit, so that the two can be compared.
    pub(super) fn sse_as(&self, other: &Self) -> Double {
        self.sse.times(libm::scalbn(1.0, 2 * (self.residual_exponent() - other.residual_exponent())))
    }

    /// The logarithm of the residual sum of squares, which is in range where the sum itself may not be.
    pub(crate) fn ln_sse(&self) -> f64 {
        self.sse.value().ln() + f64::from(2 * self.residual_exponent()) * std::f64::consts::LN_2
    }
}

//! The library's way in: functions of plain slices, which check their arguments before the engine sees them.

use super::correlation::Correlation;
use super::distributions::is_level;
use super::error::{FitError, InputError};
use super::fit::Fit;
use super::inference::Inference;
use super::numeric::double::Double;
use super::points::Block;
use super::shape::{MAX_TERMS, Shape};

impl Fit {
    /// Fits unweighted points, given as two lists of the same length.
    ///
    /// Values that are not finite and too high a degree are [`FitError::OutOfRange`].
    pub fn of(x: &[f64], y: &[f64], shape: Shape) -> Result<Self, FitError> {
        match checked_fit(x, y, None, shape) {
            Ok(fit) => Ok(fit),
            Err(InputError::Fit(error)) => Err(error),
            Err(InputError::UnequalLengths) => Err(FitError::UnequalLengths),
            Err(_) => Err(FitError::OutOfRange),
        }
    }

    /// Minimises Σ w (y − ŷ)². Each weight must be positive and finite, and stands for 1 / the variance of its y.
    ///
    /// ```
    /// use linefit::stats::{Fit, InputError, Shape};
    ///
    /// let x = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0];
    /// let y = [2.0, 4.5, 5.5, 8.0, 9.5, 13.0];
    /// let fit = Fit::weighted(&x, &y, &[1.0, 2.0, 1.0, 4.0, 0.5, 3.0], Shape::LINE)?;
    /// assert!((fit.estimate(1) - 2.15423242467719).abs() < 1e-13);
    ///
    /// assert_eq!(Fit::weighted(&x, &y, &[1.0, 2.0], Shape::LINE).err(), Some(InputError::UnequalLengths));
    /// # Ok::<(), InputError>(())
    /// ```
    pub fn weighted(x: &[f64], y: &[f64], weights: &[f64], shape: Shape) -> Result<Self, InputError> {
        checked_fit(x, y, Some(weights), shape)
    }

    /// y − ŷ for each point. A fit keeps no rows, so it must be given them again, or it may be given new ones.
    ///
    /// ```
    /// use linefit::stats::{Fit, Shape};
    ///
    /// let x = [1.0, 2.0, 3.0, 4.0];
    /// let y = [2.0, 4.5, 5.5, 8.0];
    /// let residuals = Fit::of(&x, &y, Shape::LINE)?.residuals(&x, &y)?;
    /// assert_eq!(residuals, [-0.15, 0.45, -0.45, 0.15]);
    /// # Ok::<(), linefit::stats::InputError>(())
    /// ```
    pub fn residuals(&self, x: &[f64], y: &[f64]) -> Result<Vec<f64>, InputError> {
        check_points(x, y)?;
        Ok(x.iter().zip(y).map(|(&x, &y)| self.residual(x, y)).collect())
    }

    /// Subtracts before it rounds, so that a small residual of a large y keeps its digits.
    fn residual(&self, x: f64, y: f64) -> f64 {
        let scaled = Double::new(y * self.y_scale.factor) - self.evaluate(x).scaled_fitted;
        self.y_scale.undo(scaled.value())
    }
}

impl Inference {
    /// As [`Inference::new`], but a level that is not strictly between 0 and 1 is refused.
    ///
    /// ```
    /// use linefit::stats::{Fit, Inference, InputError, Shape};
    ///
    /// let fit = Fit::of(&[1.0, 2.0, 3.0, 4.0], &[2.0, 4.5, 5.5, 8.0], Shape::LINE)?;
    /// assert_eq!(Inference::try_new(fit, 95.0).err(), Some(InputError::InvalidLevel));
    /// # Ok::<(), InputError>(())
    /// ```
    pub fn try_new(fit: Fit, level: f64) -> Result<Self, InputError> {
        check_level(level)?;
        Ok(Self::new(fit, level))
    }
}

impl Correlation {
    /// Pearson's correlation of two lists, with its test and its interval at `level`, as R's `cor.test` gives them.
    ///
    /// ```
    /// use linefit::stats::Correlation;
    ///
    /// let correlation = Correlation::of(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0], &[2.0, 4.5, 5.5, 8.0, 9.5, 13.0], 0.95)?;
    /// assert!(correlation.r.is_some_and(|r| (r - 0.989390447964854).abs() < 1e-13));
    /// assert!(correlation.low.is_some_and(|low| (low - 0.902461563389849).abs() < 1e-13));
    /// # Ok::<(), linefit::stats::InputError>(())
    /// ```
    pub fn of(x: &[f64], y: &[f64], level: f64) -> Result<Self, InputError> {
        check_level(level)?;
        Ok(checked_fit(x, y, None, Shape::LINE)?.correlation(level))
    }
}

fn checked_fit(x: &[f64], y: &[f64], weights: Option<&[f64]>, shape: Shape) -> Result<Fit, InputError> {
    check_points(x, y)?;
    check_shape(shape)?;
    let mut sum_ln_weights = 0.0;
    if let Some(weights) = weights {
        check_weights(weights, x.len())?;
        sum_ln_weights = weights.iter().map(|weight| weight.ln()).sum();
    }
    let mut fit = Fit::new(&Block::new(x, y, weights), shape)?;
    fit.sum_ln_weights = Some(sum_ln_weights);
    Ok(fit)
}

fn check_points(x: &[f64], y: &[f64]) -> Result<(), InputError> {
    if x.len() != y.len() {
        return Err(InputError::UnequalLengths);
    }
    if !x.iter().chain(y).all(|value| value.is_finite()) {
        return Err(InputError::NotFinite);
    }
    Ok(())
}

fn check_weights(weights: &[f64], points: usize) -> Result<(), InputError> {
    if weights.len() != points {
        return Err(InputError::UnequalLengths);
    }
    if !weights.iter().all(|&weight| weight > 0.0 && weight.is_finite()) {
        return Err(InputError::InvalidWeight);
    }
    Ok(())
}

fn check_shape(shape: Shape) -> Result<(), InputError> {
    // The degree comes first, since counting the terms of the largest one would overflow.
    if shape.degree <= MAX_TERMS && (1..=MAX_TERMS).contains(&shape.terms()) {
        Ok(())
    } else {
        Err(InputError::InvalidShape)
    }
}

fn check_level(level: f64) -> Result<(), InputError> {
    if is_level(level) { Ok(()) } else { Err(InputError::InvalidLevel) }
}

//! The public functions, against R's `lm` and on arguments that they must refuse.

use crate::stats::{Correlation, Fit, FitError, Inference, InputError, Shape};
use crate::testing::assert_digits;

const X: [f64; 6] = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0];
const Y: [f64; 6] = [2.0, 4.5, 5.5, 8.0, 9.5, 13.0];
const WEIGHTS: [f64; 6] = [1.0, 2.0, 1.0, 4.0, 0.5, 3.0];

#[test]
fn a_weighted_fit_matches_r() {
    // m <- lm(y ~ x, weights = w); resid(m); predict(m, data.frame(x = 7), interval = ..., weights = 2); BIC(m)
    let fit = Fit::weighted(&X, &Y, &WEIGHTS, Shape::LINE).unwrap();
    assert_digits(fit.residuals(&X, &Y).unwrap()[4], -0.9569583931133423, 13);
    let inference = Inference::try_new(fit, 0.95).unwrap();
    let band = inference.band(7.0, Some(2.0));
    assert_digits(band.mean.unwrap().low, 13.435802132114086, 13);
    assert_digits(band.single.unwrap().high, 16.7458587233876, 13);
    assert_digits(inference.goodness_of_fit().bic.unwrap(), 13.994276930554502, 13);
}

#[test]
fn lists_of_unequal_length_are_refused() {
    assert_eq!(Fit::of(&X, &Y[..5], Shape::LINE).err(), Some(FitError::UnequalLengths));
    assert_eq!(Fit::weighted(&X[..5], &Y, &WEIGHTS, Shape::LINE).err(), Some(InputError::UnequalLengths));
    assert_eq!(Fit::weighted(&X, &Y, &WEIGHTS[..5], Shape::LINE).err(), Some(InputError::UnequalLengths));
    assert_eq!(Correlation::of(&X, &Y[..5], 0.95).err(), Some(InputError::UnequalLengths));
    assert_eq!(Fit::of(&X, &Y, Shape::LINE).unwrap().residuals(&X, &[]), Err(InputError::UnequalLengths));
}

#[test]
fn a_weight_must_be_positive_and_finite() {
    for weight in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let refusal = Fit::weighted(&X, &Y, &[1.0, 1.0, weight, 1.0, 1.0, 1.0], Shape::LINE).err();
        assert_eq!(refusal, Some(InputError::InvalidWeight), "weight {weight}");
    }
}

#[test]
fn a_level_outside_0_to_1_is_refused_or_gives_no_intervals() {
    let fit = Fit::of(&X, &Y, Shape::LINE).unwrap();
    for level in [0.0, 1.0, -0.5, 95.0, f64::NAN] {
        assert_eq!(Inference::try_new(fit.clone(), level).err(), Some(InputError::InvalidLevel), "level {level}");
        assert_eq!(Correlation::of(&X, &Y, level).err(), Some(InputError::InvalidLevel), "level {level}");
        let unchecked = Inference::new(fit.clone(), level);
        assert_eq!(unchecked.coefficients()[1].low, None, "level {level}");
        assert_eq!(unchecked.goodness_of_fit().sigma_low, None, "level {level}");
        assert_eq!(unchecked.band(1.0, Some(1.0)).mean, None, "level {level}");
    }
}

#[test]
fn impossible_shapes_and_empty_lists_are_refused() {
    for shape in [Shape { degree: 0, intercept: false }, Shape { degree: usize::MAX, intercept: true }] {
        assert_eq!(Fit::weighted(&X, &Y, &WEIGHTS, shape).err(), Some(InputError::InvalidShape), "{shape:?}");
    }
    assert_eq!(Correlation::of(&[], &[], 0.95).err(), Some(InputError::Fit(FitError::TooFewRows)));
}

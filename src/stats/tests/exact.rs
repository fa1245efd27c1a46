//! Least squares against exact fractions.

use num_rational::BigRational;
use num_traits::{FromPrimitive, ToPrimitive, Zero};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::common::assert_case;
use crate::stats::{Block, Covariance, Fit, FitError, Inference, Sample, Shape};

/// One coefficient, rounded only at the end.
struct Exact {
    estimate: f64,
    variance: f64,
}

/// The estimates and their variances, by Gauss–Jordan elimination on the normal equations in exact fractions.
fn exact_fit(x: &[f64], y: &[f64], w: &[f64], shape: Shape) -> Vec<Exact> {
    let exact = |value: &f64| BigRational::from_f64(*value).unwrap();
    let x: Vec<_> = x.iter().map(exact).collect();
    let y: Vec<_> = y.iter().map(exact).collect();
    let w: Vec<_> = w.iter().map(exact).collect();
    let terms = shape.terms();
    let lowest = i32::from(!shape.intercept);
    let design: Vec<Vec<BigRational>> =
        (0..terms).map(|term| x.iter().map(|x| x.pow(lowest + term as i32)).collect()).collect();
    let dot = |a: &[BigRational], b: &[BigRational]| (0..x.len()).map(|i| &w[i] * &a[i] * &b[i]).sum::<BigRational>();
    let row = |j: usize| {
        let identity = (0..terms).map(move |k| exact(&f64::from(j == k)));
        design.iter().chain([&y]).map(|column| dot(&design[j], column)).chain(identity).collect::<Vec<_>>()
    };
    let mut rows: Vec<_> = (0..terms).map(row).collect();
    for pivot in 0..terms {
        let lead: Vec<BigRational> = rows[pivot].iter().map(|entry| entry / &rows[pivot][pivot]).collect();
        for row in &mut rows {
            let factor = row[pivot].clone();
            row.iter_mut().zip(&lead).for_each(|(entry, lead)| *entry -= &factor * lead);
        }
        rows[pivot] = lead;
    }
    let explained = (0..terms).fold(BigRational::zero(), |sum, j| sum + &rows[j][terms] * dot(&design[j], &y));
    let mse = (dot(&y, &y) - explained) / exact(&((x.len() - terms) as f64));
    let coefficient = |j: usize| Exact {
        estimate: rows[j][terms].to_f64().unwrap(),
        variance: (&mse * &rows[j][terms + 1 + j]).to_f64().unwrap(),
    };
    (0..terms).map(coefficient).collect()
}

fn assert_exact(case: &str, x: &[f64], y: &[f64], w: &[f64], shape: Shape) {
    let fit = Fit::new(&Block::new(x, y, Some(w)), shape).unwrap();
    for (own, exact) in Inference::new(fit, 0.95).coefficients().iter().zip(exact_fit(x, y, w, shape)) {
        let case = format!("{case}, power {}", own.power);
        assert_case(&case, own.estimate, exact.estimate, 14);
        assert_case(&case, own.std_error.unwrap(), exact.variance.sqrt(), 13);
    }
}

#[test]
fn random_models_match_exact_arithmetic() {
    let mut random = Random::seed_from_u64(1);
    for round in 0..60 {
        let shape = Shape { degree: 1 + round % 4, intercept: round % 5 != 0 };
        let n = random.random_range(8..20);
        let offset = [0.0, 1e3, 1.8e9][round % 3] * f64::from(shape.intercept);
        let unit = 10f64.powi(random.random_range(-9..9));
        let x: Vec<f64> =
            (0..n).map(|i| (offset + f64::from(i * 16 + random.random_range(0..16)) / 16.0) * unit).collect();
        let y: Vec<f64> = (0..n).map(|i| f64::from(i) + random.random::<f64>()).collect();
        let w: Vec<f64> =
            (0..n).map(|_| if round % 2 == 0 { 1.0 } else { f64::from(random.random_range(1..1000)) }).collect();
        assert_exact(&format!("round {round}"), &x, &y, &w, shape);
    }
}

#[test]
fn hard_polynomials_keep_their_digits() {
    let noise = |i: i32| f64::from(i * i * 37 % 101 - 50);
    // A narrow range far from zero at degree 10, x spread over seven orders of magnitude, and noise that dwarfs the curve.
    let narrow: Vec<f64> = (0..24).map(|i| -9.0 + f64::from(i) / 4.0).collect();
    assert_exact(
        "narrow",
        &narrow,
        &(0..24).map(|i| 0.8 + noise(i) / 4096.0).collect::<Vec<_>>(),
        &[1.0; 24],
        Shape { degree: 10, intercept: true },
    );
    let skewed: Vec<f64> = (0..24).map(|i| 2f64.powi(i - 8)).collect();
    assert_exact(
        "skewed",
        &skewed,
        &(0..24).map(noise).collect::<Vec<_>>(),
        &[1.0; 24],
        Shape { degree: 6, intercept: true },
    );
    let whole: Vec<f64> = (0..21).map(f64::from).collect();
    let loud: Vec<f64> =
        (0..21).map(|i| (0..6).map(|power| f64::from(i).powi(power)).sum::<f64>() + 4e5 * noise(i)).collect();
    assert_exact("loud", &whole, &loud, &[1.0; 21], Shape { degree: 5, intercept: true });
}

/// Twenty x from 1, of which the fifth is replaced by a far one.
fn with_far_x(far: f64) -> Vec<f64> {
    (1..=20).map(|i| if i == 5 { far } else { f64::from(i) }).collect()
}

fn rough_line() -> Vec<f64> {
    (1..=20).map(|i| f64::from(2 * i) + f64::from(i * i * 37 % 101) / 64.0).collect()
}

#[test]
fn beside_a_far_x_a_curve_has_ten_right_digits_or_is_refused() {
    let y = rough_line();
    for (far, highest_degree) in [(100.0, 10), (1e4, 6), (999_999.0, 4), (-1e9, 3), (1e15, 2), (1e40, 1)] {
        let x = with_far_x(far);
        for degree in 1..=10 {
            let shape = Shape { degree, intercept: true };
            let fit = match Fit::of(&x, &y, shape) {
                Ok(fit) => fit,
                Err(error) => {
                    assert!(error == FitError::TooFewDigits && degree > highest_degree, "{far}, {degree}: {error:?}");
                    continue;
                }
            };
            let exact = exact_fit(&x, &y, &[1.0; 20], shape);
            for (own, exact) in Inference::new(fit, 0.95).coefficients().iter().zip(exact) {
                let case = format!("x of {far}, degree {degree}, power {}", own.power);
                assert_case(&case, own.estimate, exact.estimate, 10);
                assert_case(&case, own.std_error.unwrap(), exact.variance.sqrt(), 10);
            }
        }
    }
}

#[test]
fn hc3_beside_a_far_x_is_the_jackknife_of_exact_fits() {
    let y = rough_line();
    for (far, degree) in [(999_999.0, 1), (999_999.0, 2), (999_999.0, 3), (300.0, 2), (1e15, 1), (60.0, 1)] {
        let x = with_far_x(far);
        let shape = Shape { degree, intercept: true };
        let whole = exact_fit(&x, &y, &[1.0; 20], shape);
        let mut variances = vec![0.0; shape.terms()];
        for row in 0..20 {
            let weights: Vec<f64> = (0..20).map(|other| f64::from(other != row)).collect();
            for (power, without) in exact_fit(&x, &y, &weights, shape).iter().enumerate() {
                variances[power] += (without.estimate - whole[power].estimate).powi(2);
            }
        }
        let sample = Sample::new(&x, &y);
        let fit = Fit::new(&sample, shape).unwrap();
        let covariance = Covariance::hc3(&fit, &sample);
        for (power, variance) in variances.iter().enumerate() {
            assert_case(
                &format!("x of {far}, degree {degree}, power {power}"),
                covariance.std_error(&fit, power).unwrap(),
                variance.sqrt(),
                10,
            );
        }
    }
    let alone = Sample::new(&[8.0, 8.0, 8.0, 19.0], &[6.0, 5.0, 7.5, 12.0]);
    let fit = Fit::new(&alone, Shape::LINE).unwrap();
    assert_eq!(Covariance::hc3(&fit, &alone).std_error(&fit, 1), None);
}

#[test]
fn a_nearly_perfect_line_keeps_its_standard_errors() {
    let x: Vec<f64> = (1..=12).map(f64::from).collect();
    let y: Vec<f64> = x.iter().map(|x| 0.1 + 3.0 * x + (x * x % 5.0) * 1e-11).collect();
    assert_exact("nearly perfect", &x, &y, &[1.0; 12], Shape::LINE);
}

//! Least squares at the edges, and the identities that it must keep.

use super::common::{assert_case, noisy_sample, observations};
use crate::base::{Cancel, Mask};
use crate::stats::other_lines::StraightLine;
use crate::stats::{Covariance, Diagnostics, Fit, FitError, Inference, Observation, Sample, Shape, assumptions};
use crate::testing::assert_digits;

#[test]
fn the_ends_of_the_floating_point_range_lose_nothing() {
    // For these, by hand: slope 19/10, intercept 1/4, SSE 9/20, Sxx 5.
    let x = [1.0, 2.0, 3.0, 4.0];
    let y = [2.0, 4.5, 5.5, 8.0];
    for (x_power, y_power) in [(1020, 1019), (-1060, -1060), (-500, 500), (1000, 0)] {
        let case = format!("x times 2^{x_power}, y times 2^{y_power}");
        let fit =
            Fit::of(&x.map(|x| libm::scalbn(x, x_power)), &y.map(|y| libm::scalbn(y, y_power)), Shape::LINE).unwrap();
        assert_case(&case, libm::scalbn(fit.estimate(1), x_power - y_power), 1.9, 15);
        assert_case(&case, fit.slope_t().unwrap(), 1.9 / (0.225f64 / 5.0).sqrt(), 14);
    }
    assert_eq!(Fit::of(&x.map(|x| x * 1e-300), &y.map(|y| y * 1e300), Shape::LINE).err(), Some(FitError::OutOfRange));
}

#[test]
fn degenerate_data_is_refused_or_has_no_inference() {
    assert_eq!(Fit::of(&[1.0], &[2.0], Shape::LINE).err(), Some(FitError::TooFewRows));
    assert_eq!(
        Fit::of(&[0.1; 3], &[1.0, 2.0, 3.0], Shape { degree: 1, intercept: false }).err(),
        Some(FitError::ConstantX)
    );
    assert_eq!(
        Fit::of(&[1.0, 1.0, 2.0, 2.0], &[1.0, 2.0, 3.0, 5.0], Shape { degree: 2, intercept: true }).err(),
        Some(FitError::TooFewDistinctX)
    );
    for (x, y, (intercept, slope)) in [
        (&[1.0, 3.0][..], &[4.0, 10.0][..], (1.0, 3.0)),
        (&[1.0, 2.0, 4.0], &[0.1; 3], (0.1, 0.0)),
        (&[-0.2, 0.1, 0.2, 0.7], &[-0.6, 0.3, 0.6, 2.1], (0.0, 3.0)),
    ] {
        let all = Inference::new(Fit::of(x, y, Shape::LINE).unwrap(), 0.95).coefficients();
        assert_case(&format!("{y:?}"), all[0].estimate, intercept, 15);
        assert_case(&format!("{y:?}"), all[1].estimate, slope, 15);
        assert!(all.iter().all(|coefficient| coefficient.p.is_none() && coefficient.std_error.is_none()), "{y:?}");
    }
}

#[test]
fn a_gross_outlier_keeps_its_deleted_residual() {
    // Without the last row the fit is that of the test above, which predicts 9.75 with variance 0.225 × 2.5.
    let fit = Fit::of(&[1.0, 2.0, 3.0, 4.0, 5.0], &[2.0, 4.5, 5.5, 8.0, 99_999_999.0], Shape::LINE).unwrap();
    let deleted = fit
        .diagnostics_at(Observation { x: 5.0, y: 99_999_999.0, weight: 1.0, absorbed_leverage: 0.0 })
        .studentized_deleted;
    assert_digits(deleted.unwrap(), (99_999_999.0 - 9.75) / 0.75, 12);
    assert_digits(
        fit.estimate_without(1, Observation { x: 5.0, y: 99_999_999.0, weight: 1.0, absorbed_leverage: 0.0 }).unwrap(),
        1.9,
        7,
    );
}

#[test]
fn the_identities_hold_and_follow_a_shift_or_a_change_of_scale() {
    for seed in 0..20 {
        let case = format!("seed {seed}");
        let sample = noisy_sample(5 + 97 * seed as usize, seed);
        let fit = Fit::new(&sample, Shape::LINE).unwrap();
        let points = observations(&sample);
        let rows: Vec<Diagnostics> = points.iter().map(|&point| fit.diagnostics_at(point)).collect();
        let anova = fit.anova();
        let sum = |term: &dyn Fn(usize) -> f64| (0..fit.n).map(term).sum::<f64>();
        let assert_orthogonal = |name: &str, column: &dyn Fn(usize) -> f64| {
            let product = sum(&|i| column(i) * rows[i].residual);
            let size = sum(&|i| (column(i) * rows[i].residual).abs());
            assert!(product.abs() < 1e-12 * size, "{case}: the residuals are not orthogonal to {name}");
        };
        assert_orthogonal("1", &|_| 1.0);
        assert_orthogonal("x", &|i| points[i].x);
        assert_orthogonal("the fitted values", &|i| rows[i].fitted);
        let mean = sum(&|i| points[i].y) / fit.n as f64;
        assert_case(&case, anova.ssr.unwrap() + anova.sse.unwrap(), sum(&|i| (points[i].y - mean).powi(2)), 12);
        assert_case(&case, anova.sse.unwrap(), sum(&|i| rows[i].residual.powi(2)), 12);
        assert_case(&case, sum(&|i| rows[i].leverage), 2.0, 12);
        assert_case(&case, anova.test.f.unwrap(), fit.slope_t().unwrap().powi(2), 13);
        let moved = Sample { x: sample.x.map(|x| 3.0 * x + 1e9), y: sample.y.map(|y| 7.0 - 5.0 * y), ..sample };
        let moved = Fit::new(&moved, Shape::LINE).unwrap();
        assert_case(&case, moved.estimate(1), -5.0 / 3.0 * fit.estimate(1), 14);
        assert_case(&case, moved.r_squared().unwrap(), fit.r_squared().unwrap(), 14);
    }
}

#[test]
fn sums_over_neighbours_cross_blocks_and_gaps() {
    // Against the definitions, summed plainly, on rows that span several tasks and have gaps wider than a block.
    let all = noisy_sample(140_000, 3);
    let mut used = Mask::matching(&all.y, |y| y % 7.0 != 0.0);
    (64_000..69_000).chain(139_000..140_000).for_each(|row| used.set(row, false));
    let sample = all.only(used);
    let fit = Fit::new(&sample, Shape::LINE).unwrap();
    let points = observations(&sample);
    let line = StraightLine::of(&fit);
    let moments = fit.correlation(0.95);
    let e: Vec<f64> = points.iter().map(|point| point.y - line.at(point.x)).collect();
    let steps: f64 = e.windows(2).map(|pair| (pair[1] - pair[0]).powi(2)).sum();
    let test = assumptions::ResidualSums::new(&fit, &sample, None).durbin_watson(&fit).unwrap();
    assert_digits(test.statistic.unwrap(), steps / e.iter().map(|e| e * e).sum::<f64>(), 11);

    let scores: Vec<f64> =
        points.iter().zip(&e).map(|(point, e)| (point.x - moments.mean_x) / moments.sxx.unwrap() * e).collect();
    let lags = Covariance::newey_west_lag(fit.n);
    let product = |lag: usize| scores.iter().zip(&scores[lag..]).map(|(a, b)| a * b).sum::<f64>();
    let variance =
        product(0) + (1..=lags).map(|lag| 2.0 * (1.0 - lag as f64 / (lags + 1) as f64) * product(lag)).sum::<f64>();
    assert_digits(
        Covariance::newey_west(&fit, &sample).std_error(&fit, 1).unwrap(),
        (variance * fit.n as f64 / fit.df() as f64).sqrt(),
        10,
    );
}

#[test]
fn cancelled_work_stops_and_gives_nothing() {
    let cancel = Cancel::default();
    let sample = noisy_sample(100, 5);
    assert!(cancel.run(|| Fit::new(&sample, Shape::LINE)).is_some());
    cancel.cancel();
    assert!(cancel.run(|| Fit::new(&sample, Shape::LINE)).is_none());
}

//! The engine against R 4.2, against exact arithmetic, and against the identities that least squares must keep.

use num_rational::BigRational;
use num_traits::{FromPrimitive, ToPrimitive, Zero};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::distributions::{chi_square_interval, f_tail, normal_quantile, t_critical, t_two_sided};
use super::other_lines::StraightLine;
use super::simulation::{EXAMPLE_LINE, EXAMPLE_X, Errors, Estimator, Experiment, Truth};
use super::*;
use crate::base::{Cancel, Mask};
use crate::testing::assert_digits;

#[test]
fn t_and_chi_square_hold_from_one_to_a_hundred_million_degrees_of_freedom() {
    // df, qt(0.975), 2 * pt(-c(0.1, 2.5, 12)), qchisq(c(0.025, 0.975))
    #[rustfmt::skip]
    let from_r = [
        (1.0, 12.706204736174694, [0.9365489651388929, 0.2422378831816867, 0.05292935211917974], (0.0009820691171752562, 5.023886187314885)),
        (2.0, 4.302652729749462, [0.9294654384141401, 0.1296117202215108, 0.00687293367715846], (0.05063561596857975, 7.377758908227871)),
        (30.0, 2.042272456301238, [0.9210096117902711, 0.018115649068066706, 5.580185415199261e-13], (16.790772265566627, 46.97924224367115)),
        (1e3, 1.9623390808264076, [0.9203643690236042, 0.012578567801090797, 4.324057386774503e-31], (914.257153799259, 1089.5309127749135)),
        (1e6, 1.9599663568141066, [0.9203443454920432, 0.012419489502163233, 3.571685124765059e-33], (997230.0871432901, 1002773.701467926)),
        (1e7, 1.959964221767205, [0.9203443274505524, 0.012419346536578455, 3.55483205093466e-33], (9991236.669053895, 10008767.11955781)),
        (1e8, 1.9599640082627663, [0.920344325646403, 0.012419332240054535, 3.553150964268973e-33], (99972283.81786752, 100027719.97074424)),
    ];
    for (df, quantile, tails, (low, high)) in from_r {
        assert_digits(t_critical(0.95, df), quantile, 13);
        [0.1, 2.5, 12.0].into_iter().zip(tails).for_each(|(t, tail)| assert_digits(t_two_sided(t, df), tail, 12));
        assert_digits(chi_square_interval(0.95, df).low, low, 12);
        assert_digits(chi_square_interval(0.95, df).high, high, 12);
    }
}

#[test]
fn the_f_tail_holds_where_both_degrees_of_freedom_are_large() {
    assert_digits(f_tail(3.2, 2.0, 10.0), 0.0842909133538738, 13);
    assert_digits(f_tail(1.002, 5e6, 5e6), 0.012746979373114465, 11);
    assert_digits(f_tail(1.05, 9998.0, 1e7), 0.00024994561760280083, 11);
    assert_digits(f_tail(40.0, 2.0, 1e8), 4.248422229467153e-18, 11);
}

#[test]
fn meaningless_arguments_give_nan_and_no_panic() {
    let figures = [
        t_two_sided(f64::NAN, 5.0),
        t_two_sided(1.0, 0.0),
        t_critical(0.95, 0.0),
        f_tail(-1.0, 1.0, 1.0),
        normal_quantile(f64::NAN),
    ];
    assert!(figures.iter().all(|figure| figure.is_nan()));
    assert_eq!([t_two_sided(f64::INFINITY, 3.0), t_two_sided(1e200, 30.0), t_two_sided(0.0, 3.0)], [0.0, 0.0, 1.0]);
}

#[test]
fn shapiro_wilk_matches_r_in_each_range_of_its_approximation() {
    // shapiro.test((i * i * 7) %% 13 + sqrt(i)) for i in 1:n
    for (n, w, p) in [
        (3, 0.9999178722500034, 0.9826917848557585),
        (4, 0.9807686394789442, 0.9065133234018505),
        (11, 0.9775947124151623, 0.9513100632923686),
        (12, 0.9837345629014457, 0.9944331775834879),
        (5000, 0.9581200799732781, 1.0829854477545671e-35),
    ] {
        let own = assumptions::shapiro::shapiro_wilk(
            (1..=n).map(|i: u32| f64::from(i * i * 7 % 13) + f64::from(i).sqrt()).collect(),
        );
        assert_digits(own.w, w, 10);
        assert_digits(own.p, p, 7);
    }
}

/// The estimates and their variances, by Gauss–Jordan elimination on the normal equations in exact fractions.
fn exact_fit(x: &[f64], y: &[f64], w: &[f64], shape: Shape) -> Vec<(f64, f64)> {
    let exact = |value: &f64| BigRational::from_f64(*value).unwrap();
    let (x, y, w): (Vec<_>, Vec<_>, Vec<_>) =
        (x.iter().map(exact).collect(), y.iter().map(exact).collect(), w.iter().map(exact).collect());
    let (terms, lowest) = (shape.terms(), i32::from(!shape.intercept));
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
    (0..terms).map(|j| (rows[j][terms].to_f64().unwrap(), (&mse * &rows[j][terms + 1 + j]).to_f64().unwrap())).collect()
}

fn assert_exact(x: &[f64], y: &[f64], w: &[f64], shape: Shape) {
    let fit = Fit::new(&Block::new(x, y, Some(w)), shape).unwrap();
    for (own, (estimate, variance)) in Inference::new(fit, 0.95).coefficients().iter().zip(exact_fit(x, y, w, shape)) {
        assert_digits(own.estimate, estimate, 14);
        assert_digits(own.std_error.unwrap(), variance.sqrt(), 13);
    }
}

#[test]
fn random_models_match_exact_arithmetic() {
    let mut random = Random::seed_from_u64(1);
    for round in 0..60 {
        let shape = Shape { degree: 1 + round % 4, intercept: round % 5 != 0 };
        let (n, offset, unit) = (
            random.random_range(8..20),
            [0.0, 1e3, 1.8e9][round % 3] * f64::from(shape.intercept),
            10f64.powi(random.random_range(-9..9)),
        );
        let x: Vec<f64> =
            (0..n).map(|i| (offset + f64::from(i * 16 + random.random_range(0..16)) / 16.0) * unit).collect();
        let y: Vec<f64> = (0..n).map(|i| f64::from(i) + random.random::<f64>()).collect();
        let w: Vec<f64> =
            (0..n).map(|_| if round % 2 == 0 { 1.0 } else { f64::from(random.random_range(1..1000)) }).collect();
        assert_exact(&x, &y, &w, shape);
    }
}

#[test]
fn hard_polynomials_keep_their_digits() {
    let noise = |i: i32| f64::from(i * i * 37 % 101 - 50);
    // A narrow range far from zero at degree 10, x spread over seven orders of magnitude, and noise that dwarfs the curve.
    let narrow: Vec<f64> = (0..24).map(|i| -9.0 + f64::from(i) / 4.0).collect();
    assert_exact(
        &narrow,
        &(0..24).map(|i| 0.8 + noise(i) / 4096.0).collect::<Vec<_>>(),
        &[1.0; 24],
        Shape { degree: 10, intercept: true },
    );
    let skewed: Vec<f64> = (0..24).map(|i| 2f64.powi(i - 8)).collect();
    assert_exact(&skewed, &(0..24).map(noise).collect::<Vec<_>>(), &[1.0; 24], Shape { degree: 6, intercept: true });
    let whole: Vec<f64> = (0..21).map(f64::from).collect();
    let loud: Vec<f64> =
        (0..21).map(|i| (0..6).map(|power| f64::from(i).powi(power)).sum::<f64>() + 4e5 * noise(i)).collect();
    assert_exact(&whole, &loud, &[1.0; 21], Shape { degree: 5, intercept: true });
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
            for (own, (estimate, variance)) in Inference::new(fit, 0.95).coefficients().iter().zip(exact) {
                assert_digits(own.estimate, estimate, 10);
                assert_digits(own.std_error.unwrap(), variance.sqrt(), 10);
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
                variances[power] += (without.0 - whole[power].0).powi(2);
            }
        }
        let sample = Sample::new(&x, &y);
        let fit = Fit::new(&sample, shape).unwrap();
        let covariance = Covariance::hc3(&fit, &sample);
        for (power, variance) in variances.iter().enumerate() {
            assert_digits(covariance.std_error(&fit, power).unwrap(), variance.sqrt(), 10);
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
    assert_exact(&x, &y, &[1.0; 12], Shape::LINE);
}

#[test]
fn the_ends_of_the_floating_point_range_lose_nothing() {
    // For these, by hand: slope 19/10, intercept 1/4, SSE 9/20, Sxx 5.
    let (x, y) = ([1.0, 2.0, 3.0, 4.0], [2.0, 4.5, 5.5, 8.0]);
    for (x_power, y_power) in [(1020, 1019), (-1060, -1060), (-500, 500), (1000, 0)] {
        let fit =
            Fit::of(&x.map(|x| libm::scalbn(x, x_power)), &y.map(|y| libm::scalbn(y, y_power)), Shape::LINE).unwrap();
        assert_digits(libm::scalbn(fit.estimate(1), x_power - y_power), 1.9, 15);
        assert_digits(fit.slope_t().unwrap(), 1.9 / (0.225f64 / 5.0).sqrt(), 14);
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
    for (x, y, line) in [
        (&[1.0, 3.0][..], &[4.0, 10.0][..], (1.0, 3.0)),
        (&[1.0, 2.0, 4.0], &[0.1; 3], (0.1, 0.0)),
        (&[-0.2, 0.1, 0.2, 0.7], &[-0.6, 0.3, 0.6, 2.1], (0.0, 3.0)),
    ] {
        let all = Inference::new(Fit::of(x, y, Shape::LINE).unwrap(), 0.95).coefficients();
        assert_digits(all[0].estimate, line.0, 15);
        assert_digits(all[1].estimate, line.1, 15);
        assert!(all.iter().all(|coefficient| coefficient.p.is_none() && coefficient.std_error.is_none()));
    }
}

#[test]
fn a_gross_outlier_keeps_its_deleted_residual() {
    // Without the last row the fit is that of the test above, which predicts 9.75 with variance 0.225 × 2.5.
    let fit = Fit::of(&[1.0, 2.0, 3.0, 4.0, 5.0], &[2.0, 4.5, 5.5, 8.0, 99_999_999.0], Shape::LINE).unwrap();
    let deleted = fit.diagnostics_at(Observation { x: 5.0, y: 99_999_999.0, weight: 1.0 }).studentized_deleted;
    assert_digits(deleted.unwrap(), (99_999_999.0 - 9.75) / 0.75, 12);
    assert_digits(fit.estimate_without(1, Observation { x: 5.0, y: 99_999_999.0, weight: 1.0 }).unwrap(), 1.9, 7);
}

fn noisy_sample(n: usize, seed: u64) -> Sample {
    let mut random = Random::seed_from_u64(seed);
    let x: Vec<f64> = (0..n).map(|_| f64::from(random.random_range(0..500)) / 8.0).collect();
    Sample::new(&x, &x.iter().map(|x| (2.0 * x + 40.0 * random.random::<f64>()).round()).collect::<Vec<_>>())
}

#[test]
fn the_identities_hold_and_follow_a_shift_or_a_change_of_scale() {
    for seed in 0..20 {
        let sample = noisy_sample(5 + 97 * seed as usize, seed);
        let (fit, points) = (
            Fit::new(&sample, Shape::LINE).unwrap(),
            sample.collect(crate::base::memory::Purpose::Column, |x, y| (x, y)),
        );
        let rows: Vec<Diagnostics> =
            points.iter().map(|&(x, y)| fit.diagnostics_at(Observation { x, y, weight: 1.0 })).collect();
        let (anova, sum) = (fit.anova(), |term: &dyn Fn(usize) -> f64| (0..fit.n).map(term).sum::<f64>());
        for times in [&(|_| 1.0) as &dyn Fn(usize) -> f64, &|i| points[i].0, &|i| rows[i].fitted] {
            assert!(
                sum(&|i| times(i) * rows[i].residual).abs() < 1e-12 * sum(&|i| (times(i) * rows[i].residual).abs())
            );
        }
        let mean = sum(&|i| points[i].1) / fit.n as f64;
        assert_digits(anova.ssr.unwrap() + anova.sse.unwrap(), sum(&|i| (points[i].1 - mean).powi(2)), 12);
        assert_digits(anova.sse.unwrap(), sum(&|i| rows[i].residual.powi(2)), 12);
        assert_digits(sum(&|i| rows[i].leverage), 2.0, 12);
        assert_digits(anova.test.f.unwrap(), fit.slope_t().unwrap().powi(2), 13);
        let moved = Sample { x: sample.x.map(|x| 3.0 * x + 1e9), y: sample.y.map(|y| 7.0 - 5.0 * y), ..sample };
        let moved = Fit::new(&moved, Shape::LINE).unwrap();
        assert_digits(moved.estimate(1), -5.0 / 3.0 * fit.estimate(1), 14);
        assert_digits(moved.r_squared().unwrap(), fit.r_squared().unwrap(), 14);
    }
}

#[test]
fn sums_over_neighbours_cross_blocks_and_gaps() {
    // Against the definitions, summed plainly, on rows that span several tasks and have gaps wider than a block.
    let all = noisy_sample(140_000, 3);
    let mut used = Mask::matching(&all.y, |y| y % 7.0 != 0.0);
    (64_000..69_000).chain(139_000..140_000).for_each(|row| used.set(row, false));
    let sample = all.only(used);
    let (fit, points) =
        (Fit::new(&sample, Shape::LINE).unwrap(), sample.collect(crate::base::memory::Purpose::Column, |x, y| (x, y)));
    let (line, moments) = (StraightLine::of(&fit), fit.correlation(0.95));
    let e: Vec<f64> = points.iter().map(|&(x, y)| y - line.at(x)).collect();
    let steps: f64 = e.windows(2).map(|pair| (pair[1] - pair[0]).powi(2)).sum();
    let test = assumptions::ResidualSums::new(&fit, &sample).durbin_watson(&fit).unwrap();
    assert_digits(test.statistic.unwrap(), steps / e.iter().map(|e| e * e).sum::<f64>(), 11);

    let scores: Vec<f64> =
        points.iter().zip(&e).map(|(point, e)| (point.0 - moments.mean_x) / moments.sxx.unwrap() * e).collect();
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
fn kendall_matches_a_count_of_all_pairs() {
    let sample = noisy_sample(700, 4);
    let points = sample.collect(crate::base::memory::Purpose::Column, |x, y| (x, y));
    let sign = |a: f64, b: f64| f64::from(a.total_cmp(&b) as i8);
    let pairs = || points.iter().flat_map(|a| points.iter().map(move |b| (sign(a.0, b.0), sign(a.1, b.1))));
    let untied = pairs().map(|pair| pair.0.abs()).sum::<f64>() * pairs().map(|pair| pair.1.abs()).sum::<f64>();
    assert_digits(
        ranks::ranks(&sample).kendall.estimate.unwrap(),
        pairs().map(|pair| pair.0 * pair.1).sum::<f64>() / untied.sqrt(),
        14,
    );
}

#[test]
fn few_ranks_have_exact_p_values_and_more_never_beat_the_count_of_pairings() {
    let p_values = |y: &[f64]| {
        let x: Vec<f64> = (0..y.len()).map(|i| i as f64).collect();
        let ranks = ranks::ranks(&Sample::new(&x, y));
        [ranks.spearman.p.unwrap(), ranks.kendall.p.unwrap()]
    };
    assert_eq!(p_values(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]), [2.0 / 720.0; 2]);
    // Of the 24 orders, the two ways to place the tie at the bottom, and the two at the top.
    assert_eq!(p_values(&[1.0, 1.0, 2.0, 3.0]), [4.0 / 24.0; 2]);
    // cor.test(1:9, y, method = ..., exact = TRUE)
    let [spearman, kendall] = p_values(&[2.0, 1.0, 5.0, 3.0, 9.0, 4.0, 8.0, 6.0, 7.0]);
    assert_digits(spearman, 0.0432539682539683, 12);
    assert_digits(kendall, 0.0751763668430334, 12);
    let rising: Vec<f64> = (0..10).map(f64::from).collect();
    assert_eq!(p_values(&rising)[0], 2.0 / 3_628_800.0);
}

#[test]
fn binned_loess_follows_a_parabola_as_the_exact_one_would() {
    let x: Vec<f64> = (0..20_000).map(|i| (f64::from(i) / 5000.0).powi(3)).collect();
    let smooth = loess::Loess::new(&Sample::new(&x, &x.iter().map(|x| 5.0 + x * x).collect::<Vec<_>>()));
    assert!([0.0, 0.5, 8.0, 40.0, 63.9].iter().all(|x| (smooth.at(*x) - 5.0 - x * x).abs() < 0.02));
}

fn experiment(errors: Errors, x: Vec<f64>) -> Experiment {
    Experiment::new(Truth { line: EXAMPLE_LINE, sigma: 1.0, x, errors, level: 0.95, seed: 7 }).unwrap()
}

#[test]
fn simulated_samples_keep_the_promises_that_their_errors_allow() {
    let normal = experiment(Errors::Normal, EXAMPLE_X.to_vec());
    // Sxx is 122 and the ends are 12 apart.
    assert_digits(normal.theory(Estimator::Slope).sd, 122f64.sqrt().recip(), 14);
    assert_digits(normal.theory(Estimator::EndPointsSlope).sd, 2f64.sqrt() / 12.0, 14);
    let outcome = normal.next_batch(0, 20_000);
    for estimator in [Estimator::Slope, Estimator::Intercept, Estimator::Mse, Estimator::EndPointsSlope] {
        let tally = outcome.of(estimator);
        let promise = normal.theory(estimator);
        assert!(
            (tally.mean() - promise.mean).abs() < 0.03 * promise.sd && (tally.sd() / promise.sd - 1.0).abs() < 0.03
        );
    }
    assert!((outcome.coverage(Estimator::Slope).unwrap() - 0.95).abs() < 0.006);
    for errors in [Errors::Skewed, Errors::Heavy, Errors::Fan, Errors::Serial] {
        let outcome = experiment(errors, (1..=40).map(f64::from).collect()).next_batch(0, 4000);
        assert!((outcome.of(Estimator::Slope).mean() - 2.0).abs() < 0.003);
        assert_eq!(outcome.coverage(Estimator::Slope).unwrap() < 0.7, errors == Errors::Serial);
        assert!(errors == Errors::Serial || (outcome.of(Estimator::Mse).mean() - 1.0).abs() < 0.1);
    }
}

#[test]
fn cancelled_work_stops_and_gives_nothing() {
    let (cancel, sample) = (Cancel::default(), noisy_sample(100, 5));
    assert!(cancel.run(|| Fit::new(&sample, Shape::LINE)).is_some());
    cancel.cancel();
    assert!(cancel.run(|| Fit::new(&sample, Shape::LINE)).is_none());
}

#[test]
fn theil_sen_can_be_cancelled_on_all_pairs_and_on_random_ones() {
    for n in [100, other_lines::ALL_PAIRS_LIMIT + 1] {
        let sample = noisy_sample(n, 6);
        let cancel = Cancel::default();
        assert!(cancel.run(|| other_lines::theil_sen(&sample)).is_some(), "{n} rows");
        cancel.cancel();
        assert!(cancel.run(|| other_lines::theil_sen(&sample)).is_none(), "{n} rows");
    }
}

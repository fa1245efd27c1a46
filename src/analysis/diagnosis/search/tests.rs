//! Seeded samples whose truth is known, and data at the edges of what can be fitted.

use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::causes;
use crate::analysis::diagnosis::cause::{Bystander, Cause, Curve, Evidence};
use crate::analysis::{Transform, Weights};

const RUNS: usize = 30;
const FEWEST_RIGHT: usize = 25;
/// The place of the column that a sample adds to its unrelated one.
const ADDED_COLUMN: usize = 1;

struct Draw(Xoshiro256PlusPlus);

impl Draw {
    fn seeded() -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(1))
    }

    fn normal(&mut self) -> f64 {
        self.0.sample(StandardNormal)
    }

    fn normals(&mut self, n: usize, mean: f64, sd: f64) -> Vec<f64> {
        (0..n).map(|_| mean + sd * self.normal()).collect()
    }

    fn uniforms(&mut self, n: usize, low: f64, high: f64) -> Vec<f64> {
        (0..n).map(|_| self.0.random_range(low..high)).collect()
    }

    fn series(&mut self, n: usize, rho: f64) -> Vec<f64> {
        let mut values = vec![self.normal()];
        for step in 1..n {
            values.push(rho * values[step - 1] + self.normal());
        }
        values
    }

    /// y is a function of x and a standard normal error. One column has nothing to do with either.
    fn sample(&mut self, x: Vec<f64>, y: impl Fn(f64, f64) -> f64) -> Evidence {
        let y = x.iter().map(|&x| y(x, self.normal())).collect();
        let levels = x.iter().map(|_| Some(self.0.random_range(0..6))).collect();
        Evidence { bystanders: vec![Bystander { column: 0, numbers: None, levels }], ..evidence(x, y) }
    }

    fn line(&mut self, n: usize) -> Evidence {
        let x = self.uniforms(n, 1.0, 10.0);
        self.sample(x, |x, error| 50.0 + x + error)
    }

    /// Rows in groups of equal size, each of which moves x and y by its own amounts.
    fn grouped(&mut self, size: usize, x_shifts: &[f64], y_shifts: &[f64]) -> Evidence {
        let n = size * x_shifts.len();
        let x = self.normals(n, 20.0, 1.0);
        let mut sample = self.sample(x, |x, error| 50.0 + x + error);
        for row in 0..n {
            sample.x[row] += x_shifts[row / size];
            sample.y[row] += x_shifts[row / size] + y_shifts[row / size];
        }
        let levels = (0..n).map(|row| Some((row / size) as u32)).collect();
        sample.bystanders.push(Bystander { column: ADDED_COLUMN, numbers: None, levels });
        sample
    }
}

fn evidence(x: Vec<f64>, y: Vec<f64>) -> Evidence {
    let n = x.len();
    let rows = (0..n).collect();
    Evidence {
        x,
        y,
        rows,
        breaks: vec![],
        n,
        bystanders: vec![],
        unseen_columns: 0,
        x_is_time: false,
        may_transform_x: true,
        may_transform_y: true,
    }
}

#[track_caller]
fn assert_usually(is_right: impl Fn(&[Cause]) -> bool, sample: impl Fn(&mut Draw) -> Evidence) {
    let mut draw = Draw::seeded();
    let wrong: Vec<_> = (0..RUNS).map(|_| causes(&sample(&mut draw))).filter(|found| !is_right(found)).collect();
    assert!(RUNS - wrong.len() >= FEWEST_RIGHT, "{wrong:?}");
}

#[track_caller]
fn assert_usually_names(cause: Cause, sample: impl Fn(&mut Draw) -> Evidence) {
    assert_usually(|found| found == std::slice::from_ref(&cause), sample);
}

#[test]
fn sound_data_have_no_cause() {
    for n in [15, 200] {
        assert_usually(<[Cause]>::is_empty, |draw| draw.line(n));
    }
}

#[test]
fn many_unrelated_columns_make_no_clusters() {
    assert_usually(<[Cause]>::is_empty, |draw| {
        let mut sample = draw.line(120);
        for column in 1..200 {
            let levels = (0..120).map(|_| Some(draw.0.random_range(0..8))).collect();
            sample.bystanders.push(Bystander { column, numbers: None, levels });
        }
        sample
    });
}

#[test]
fn noise_in_proportion_to_x_gets_weights() {
    assert_usually_names(Cause::UnequalNoise { weights: Weights::InverseXSquared }, |draw| {
        let x = draw.normals(60, 0.0, 0.8).into_iter().map(f64::exp).collect();
        draw.sample(x, |x, error| 50.0 + x + 0.7 * x * error)
    });
}

#[test]
fn noise_at_both_ends_gets_no_weights() {
    assert_usually_names(Cause::UnequalNoise { weights: Weights::None }, |draw| {
        let x = draw.normals(100, 10.0, 2.0);
        draw.sample(x, |x, error| 50.0 + x + (0.5 + (x - 10.0).abs()) * error)
    });
}

#[test]
fn serial_errors_do_not_pass_for_a_bend() {
    for rho in [0.5, 0.9, 1.0] {
        let years = || (1900..2000).map(f64::from).collect();
        assert_usually_names(Cause::Serial, |draw| evidence(years(), draw.series(100, rho)));
    }
}

#[test]
fn a_log_at_uneven_times_is_a_series_too() {
    assert_usually_names(Cause::Serial, |draw| {
        let mut times = draw.uniforms(100, 20_000.0, 20_100.0);
        times.sort_by(f64::total_cmp);
        Evidence { x_is_time: true, may_transform_x: false, ..evidence(times, draw.series(100, 0.7)) }
    });
}

#[test]
fn unrelated_walks_wander() {
    assert_usually_names(Cause::Wandering, |draw| evidence(draw.series(200, 1.0), draw.series(200, 1.0)));
}

#[test]
fn rows_that_share_an_error_are_clusters() {
    assert_usually_names(Cause::Clusters { column: ADDED_COLUMN }, |draw| {
        let x_shifts = draw.uniforms(20, 0.0, 20.0);
        let y_shifts = draw.normals(20, 0.0, 1.0);
        draw.grouped(10, &x_shifts, &y_shifts)
    });
}

#[test]
fn groups_that_reverse_the_slope_are_a_third_column() {
    assert_usually_names(Cause::ThirdColumn { column: ADDED_COLUMN }, |draw| {
        draw.grouped(30, &[0.0, 3.0, 6.0], &[0.0, -6.0, -12.0])
    });
}

#[test]
fn a_total_of_x_and_y_is_no_third_column() {
    assert_usually(<[Cause]>::is_empty, |draw| {
        let mut sample = draw.line(60);
        let totals = sample.x.iter().zip(&sample.y).map(|(x, y)| x + y).collect();
        let levels = (0..60).map(Some).collect();
        sample.bystanders.push(Bystander { column: ADDED_COLUMN, numbers: Some(totals), levels });
        sample
    });
}

#[test]
fn one_typo_is_named() {
    assert_usually_names(Cause::Outlier { row: 7, has_full_leverage: false }, |draw| {
        let mut sample = draw.line(25);
        sample.y[7] *= 10.0;
        sample
    });
}

#[test]
fn rows_that_hide_each_other_are_named() {
    assert_usually_names(Cause::Outliers { rows: (0..5).collect() }, |draw| {
        let mut sample = draw.line(50);
        sample.x[..5].copy_from_slice(&draw.normals(5, 20.0, 0.5));
        sample
    });
}

#[test]
fn a_curve_in_order_of_x_gets_its_own_scale() {
    let scales = [[Transform::Log, Transform::None], [Transform::None, Transform::Log], [Transform::Log; 2]];
    for [of_x, of_y] in scales {
        let slope = if of_x == Transform::Log { 1.5 } else { 0.12 };
        assert_usually_names(Cause::Bend(Curve::Transformed { x: of_x, y: of_y }), |draw| {
            let mut x: Vec<f64> = draw.uniforms(50, 0.0, 3.4).into_iter().map(f64::exp).collect();
            x.sort_by(f64::total_cmp);
            draw.sample(x, |x, error| {
                let straight = 1.0 + slope * of_x.apply(x) + 0.25 * error;
                if of_y == Transform::Log { straight.exp() } else { straight }
            })
        });
    }
}

#[test]
fn the_end_of_a_curve_that_no_transform_quite_straightens_is_neither_strays_nor_noise() {
    // The pressure of saturated steam, from Draper and Smith (1981) by way of R's MASS.
    let celsius: Vec<f64> = [0, 10, 20, 30, 40, 50, 60, 70, 80, 85, 90, 95, 100, 105].map(f64::from).into();
    let pressure =
        vec![4.14, 8.52, 16.31, 32.18, 64.62, 98.76, 151.13, 224.74, 341.35, 423.36, 522.78, 674.32, 782.04, 920.01];
    assert!(matches!(causes(&evidence(celsius, pressure))[..], [Cause::Bend(_)]));
}

#[test]
fn a_wave_is_no_simple_curve() {
    assert_usually_names(Cause::Shape { x_may_be_categories: false }, |draw| {
        let x = draw.uniforms(100, 0.0, 15.0);
        draw.sample(x, |x, error| 10.0 + 3.0 * x.sin() + error)
    });
}

#[test]
fn a_code_for_missing_is_named_and_set_aside() {
    assert_usually_names(Cause::MissingCode { code: 999.0, is_in_x: false, rows: vec![3] }, |draw| {
        let mut sample = draw.line(40);
        sample.y[3] = 999.0;
        sample
    });
}

#[test]
fn a_code_for_missing_is_named_among_a_few_rows() {
    let few = evidence(vec![25.0, 32.0, 47.0, 999.0, 55.0], vec![118.0, 121.0, 130.0, 125.0, 138.0]);
    assert_eq!(causes(&few), [Cause::MissingCode { code: 999.0, is_in_x: true, rows: vec![3] }]);
}

#[test]
fn a_straight_calibration_with_blanks_and_a_bad_control_is_no_curve() {
    let is_straight = |found: &[Cause]| !found.iter().any(|cause| matches!(cause, Cause::Bend(_)));
    assert_usually(is_straight, |draw| {
        let x = [[0.0, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0].repeat(3), vec![3.0, 80.0, 40.0]].concat();
        let mut sample = draw.sample(x, |x, error| 60.0 + 1200.0 * x + (12.0 + 24.0 * x) * error);
        sample.y[26] *= 1.23;
        sample
    });
}

#[test]
fn the_extremes_of_a_large_file_are_strays_only_if_they_tell() {
    let mut sample = Draw::seeded().line(2040);
    sample.n = 1_000_000;
    sample.breaks = (50..2000).step_by(50).chain(2000..2040).collect();
    sample.x[2000..].fill(10.0);
    sample.y[2000..].fill(66.0);
    assert_eq!(causes(&sample), []);

    sample.y[2020] = 1e6;
    assert_eq!(causes(&sample), [Cause::Outlier { row: 2020, has_full_leverage: false }]);
}

#[test]
fn the_units_do_not_matter() {
    for unit in [1e-300, 1.0, 1e300] {
        let mut sample = Draw::seeded().line(30);
        sample.y[4] += 30.0;
        sample.x.iter_mut().chain(&mut sample.y).for_each(|value| *value *= unit);
        assert_eq!(causes(&sample), [Cause::Outlier { row: 4, has_full_leverage: false }]);
    }
}

#[test]
fn exact_and_constant_data_have_only_their_plain_causes() {
    let x: Vec<f64> = (1..=30).map(f64::from).collect();
    let of = |y: fn(f64) -> f64| causes(&evidence(x.clone(), x.iter().map(|&x| y(x)).collect()));
    assert_eq!(of(|x| 0.1 + 0.3 * x), []);
    assert_eq!(of(|_| 0.1), []);
    assert_eq!(of(|x| (x - 9.0).powi(2)), [Cause::Bend(Curve::Quadratic)]);
    assert_eq!(of(|x| x % 2.0), [Cause::BinaryY]);
    assert_eq!(of(|x| if x == 5.0 { 50.0 } else { x }), [Cause::Outlier { row: 4, has_full_leverage: false }]);

    let mut one_x = vec![8.0; 30];
    assert_eq!(causes(&evidence(one_x.clone(), x.clone())), []);
    one_x[2] = 19.0;
    assert_eq!(causes(&evidence(one_x, x)), [Cause::Outlier { row: 2, has_full_leverage: true }]);
}

#[test]
fn awkward_values_in_any_column_cause_no_panic() {
    const VALUES: [f64; 10] = [0.0, 1.0, 2.0, -1.0, 999.0, 1e-320, 1e-200, 1e200, f64::MAX, f64::MIN];
    let mut draw = Draw::seeded();
    for n in (0..60).cycle().take(300) {
        let mut column = |odd_values: &[f64]| {
            let odd_share = draw.0.random_range(0.0..1.0_f64).powi(2);
            let odd_values = &odd_values[..draw.0.random_range(1..=odd_values.len())];
            let mut values = draw.uniforms(n, 1.0, 10.0);
            for value in &mut values {
                if draw.0.random_bool(odd_share) {
                    *value = odd_values[draw.0.random_range(0..odd_values.len())];
                }
            }
            values
        };
        let mut sample = evidence(column(&VALUES), column(&VALUES));
        let numbers = Some(column(&[f64::NAN, f64::INFINITY, 0.0]));
        sample.bystanders.push(Bystander { column: 0, numbers, levels: vec![Some(0); n] });
        sample.bystanders.push(Bystander { column: 1, numbers: None, levels: vec![None; n] });
        assert!(causes(&sample).len() <= 3);
    }
}

#[test]
fn a_typing_slip_is_named_on_a_scale_of_few_values_and_on_a_parabola() {
    let with_slip = |y: fn(f64) -> f64, slip: f64| {
        let x: Vec<f64> = (1..=21).map(f64::from).collect();
        let mut y: Vec<f64> = x.iter().copied().map(y).collect();
        y[19] = slip;
        causes(&evidence(x, y))
    };
    let slip = Cause::Outlier { row: 19, has_full_leverage: false };
    assert_eq!(with_slip(|x| 1.0 + x * x % 5.0, 55.0), std::slice::from_ref(&slip));
    assert_eq!(with_slip(|x| (x - 11.0).powi(2) + (x * x).sin(), 21.0), [Cause::Bend(Curve::Quadratic), slip]);
}

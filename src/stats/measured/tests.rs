//! The selection of slopes against a list of every pair, and York's line over many blocks.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Measured, PassingBablok, York};
use crate::base::{Mask, Series};
use crate::stats::Sample;

/// The paper's slope and its 95% interval, word for word. Whole numbers make every tie exact.
fn by_the_paper(x: &[f64], y: &[f64]) -> [f64; 3] {
    let pairs = (0..x.len()).flat_map(|i| (0..i).map(move |j| (y[i] - y[j]) / (x[i] - x[j])));
    let mut slopes: Vec<f64> = pairs.filter(|&slope| !slope.is_nan() && slope != -1.0).collect();
    slopes.sort_by(f64::total_cmp);
    let shift = slopes.iter().filter(|&&slope| slope < -1.0).count();
    let ranked = |rank: usize| slopes[rank + shift - 1];
    let count = slopes.len();
    let n = x.len() as f64;
    let first = ((count as f64 - 1.959963984540054 * (n * (n - 1.0) * (2.0 * n + 5.0) / 18.0).sqrt()) / 2.0).round();
    let first = first as usize;
    [(ranked(count.div_ceil(2)) + ranked(count / 2 + 1)) / 2.0, ranked(first), ranked(count + 1 - first)]
}

#[test]
fn passing_bablok_is_the_papers_with_any_ties_in_any_unit_rising_or_falling() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1983);
    for reach in [9, 30, 300, 1_000_000].repeat(10) {
        let truth: Vec<i32> = (0..random.random_range(30..120)).map(|_| random.random_range(0..reach)).collect();
        let mut measure = |gain: i32| -> Vec<f64> {
            truth.iter().map(|value| f64::from(gain * value + random.random_range(0..reach / 3))).collect()
        };
        let x = measure(1);
        let y = measure(2);
        let expected = by_the_paper(&x, &y);
        for sign in [1.0, -1.0] {
            let x: Vec<f64> = x.iter().map(|x| x / 100.0).collect();
            let y: Vec<f64> = y.iter().map(|y| sign * y / 100.0).collect();
            let fit = PassingBablok::new(&x, &y, 0.95).unwrap();
            let interval = fit.intervals.unwrap().slope;
            let mut found = [fit.line.slope, interval.low, interval.high].map(|slope| sign * slope);
            found[1..].sort_by(f64::total_cmp);
            let agree = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-14);
            assert!(agree, "{found:?} is not {expected:?}");
        }
    }
}

#[test]
fn passing_bablok_has_no_interval_for_a_few_rows_and_no_line_where_one_value_dwarfs_the_rest() {
    let few = PassingBablok::new(&[1.0, 2.0, 3.0], &[1.0, 2.5, 3.0], 0.95).unwrap();
    assert_eq!(few.line.slope, 1.0);
    assert!(few.intervals.is_none());
    assert!(PassingBablok::new(&[1.0, 2.0, 3.0, 4.0], &[1.0, 2.5, 3.0, 9.9e37], 0.95).is_none());
}

#[test]
fn yorks_line_through_many_copies_of_pearsons_points_is_the_published_one() {
    // Each point fills many blocks, so that their means lie far apart, and a row that is not in use parts the copies.
    const COPIES: usize = 9000;
    let copied = |values: [f64; 10]| -> Vec<f64> {
        values.into_iter().flat_map(|value| std::iter::repeat_n(value, COPIES).chain([f64::NAN])).collect()
    };
    let sd = |weights: [f64; 10]| Series::from(&copied(weights.map(|weight| weight.powf(-0.5)))[..]);
    let x = copied([0.0, 0.9, 1.8, 2.6, 3.3, 4.4, 5.2, 6.1, 6.5, 7.4]);
    let y = copied([5.9, 5.4, 4.4, 4.6, 3.5, 3.7, 2.8, 2.8, 2.4, 1.5]);
    let all = Sample::new(&x, &y);
    let york = York::new(&Measured {
        sample: &all.only(Mask::matching(&all.x, f64::is_finite)),
        x_sd: &sd([1000.0, 1000.0, 500.0, 800.0, 200.0, 80.0, 60.0, 20.0, 1.8, 1.0]),
        y_sd: &sd([1.0, 1.8, 4.0, 8.0, 20.0, 20.0, 70.0, 70.0, 100.0, 500.0]),
    });
    // Those of one copy, as in `tests/measured.rs`.
    let line = york.unwrap().line;
    assert!((line.slope + 0.480533).abs() < 1e-6, "{line:?}");
    assert!((line.height - line.slope * line.pivot - 5.47991).abs() < 1e-5, "{line:?}");
    assert!((line.slope_std_error * (COPIES as f64).sqrt() - 0.057985).abs() < 1e-6, "{line:?}");
}

//! On a long line the checks take plain doubles. They must give what R and the fitter give.

use crate::stats::assumptions::{Place, ResidualSums, breusch_pagan, goldfeld_quandt, linearity};
use crate::stats::influence::Extremes;
use crate::stats::{Fit, Sample, Shape};

const ROWS: u64 = 100_001;

/// Whole numbers, so that R can make the same ones. Many rows share the median of x.
fn long_sample(offset: f64) -> Sample {
    let x = |i: u64| (i * 7919 % 1009) as f64;
    let y = |i: u64| 3.0 * x(i) + (i * i % 997) as f64 + (i % 2 * (i * 7919 % 1009) / 16) as f64;
    let rows = || 1..=ROWS;
    Sample::new(&rows().map(|i| x(i) + offset).collect::<Vec<_>>(), &rows().map(|i| y(i) + offset).collect::<Vec<_>>())
}

#[derive(PartialEq)]
enum Way {
    PlainSums,
    Fitter,
}

/// RESET's F, Breusch and Pagan's statistic, and Goldfeld and Quandt's F.
fn statistics(sample: &Sample, way: Way) -> [f64; 3] {
    let fit = Fit::new(sample, Shape::LINE).unwrap();
    let median = Place::of_median(sample, fit.n).unwrap();
    let sums = ResidualSums::new(&fit, sample, Some(median)).trends.unwrap();
    let trends = (way == Way::PlainSums).then_some(&sums);
    [
        linearity(&fit, sample, trends).unwrap().statistic.unwrap(),
        breusch_pagan(&fit, sample, trends).unwrap().statistic.unwrap(),
        goldfeld_quandt(&fit, sample, median, trends).unwrap().f.unwrap(),
    ]
}

#[track_caller]
fn assert_alike(found: &[f64], expected: &[f64], tolerance: f64) {
    let is_alike = found.iter().zip(expected).all(|(found, expected)| (found / expected - 1.0).abs() < tolerance);
    assert!(is_alike, "{found:?} is not {expected:?}");
}

#[test]
fn the_tests_and_the_largest_cooks_distance_are_those_of_r_at_any_offset() {
    for offset in [0.0, 1.7e12] {
        let sample = long_sample(offset);
        assert_alike(
            &statistics(&sample, Way::PlainSums),
            &[5.329685619679e-02, 1.572630693763e+00, 1.005383209128e+00],
            1e-8,
        );
        let extremes = Extremes::new(&Fit::new(&sample, Shape::LINE).unwrap(), &sample);
        assert_alike(&[extremes.cooks_d.high], &[6.429568643641e-05], 1e-10);
    }
}

#[test]
fn the_sums_agree_with_the_fitter_under_weights_and_with_rows_left_out() {
    let mut sample = long_sample(0.0).without(5).without(70_000);
    sample.w = Some(sample.x.map(|x| 1.0 / (50.0 + x)));
    assert_alike(&statistics(&sample, Way::PlainSums), &statistics(&sample, Way::Fitter), 1e-10);
}

#[test]
fn the_most_outlying_rows_are_those_of_a_full_sort() {
    let x: Vec<f64> = (0..400_000u64).map(|i| (i % 1009) as f64).collect();
    let y: Vec<f64> = (0..400_000u64).map(|i| (i * i % 1_000_003) as f64).collect();
    let sample = Sample::new(&x, &y);
    let fit = Fit::new(&sample, Shape::LINE).unwrap();
    let sizes = fit.series(&sample, |rows, point| rows.studentized[point].abs());
    let mut rows: Vec<usize> = (0..x.len()).collect();
    rows.sort_by(|&a, &b| sizes.get(b).total_cmp(&sizes.get(a)));
    assert_eq!(Extremes::new(&fit, &sample).outlying.rows().collect::<Vec<_>>(), rows[..100]);
}

//! Standard errors against R's sandwich and clubSandwich.

use crate::base::Series;
use crate::data::samples::SAMPLES;
use crate::stats::adjust::Factor;
use crate::stats::cluster::Clusters;
use crate::stats::{Covariance, Fit, Inference, Sample, Shape};
use crate::testing::assert_digits;

const QUADRATIC: Shape = Shape { degree: 2, intercept: true };
const THROUGH_ORIGIN: Shape = Shape { degree: 1, intercept: false };
const SEVEN_Y: [f64; 7] = [2.0, 4.5, 5.5, 8.0, 9.5, 13.0, 11.0];
const FAR_X: [f64; 7] = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 2000.0];

fn column(sample: &str, name: &str) -> Vec<f64> {
    let text = SAMPLES.iter().find(|built_in| built_in.name == sample).unwrap().text;
    let mut reader = csv::Reader::from_reader(std::io::Cursor::new(text));
    let index = reader.headers().unwrap().iter().position(|header| header == name).unwrap();
    reader.records().map(|record| record.unwrap()[index].parse().unwrap()).collect()
}

fn cars() -> Sample {
    Sample::new(&column("mtcars", "wt"), &column("mtcars", "mpg"))
}

fn hc4(sample: &Sample, shape: Shape, power: usize) -> Option<f64> {
    let fit = Fit::new(sample, shape).unwrap();
    let covariance = Covariance::hc4(&fit, sample);
    Inference::with(fit, 0.95, covariance).coefficient(power, 0.0).std_error
}

#[test]
fn hc4_is_that_of_sandwich() {
    let mammals = Sample::new(&column("mammals", "body"), &column("mammals", "brain"));
    assert_digits(hc4(&mammals, Shape::LINE, 1).unwrap(), 5.49372304120805, 12);
    let weighted = Sample { w: Some(Series::from(&column("mtcars", "hp")[..])), ..cars() };
    assert_digits(hc4(&weighted, Shape::LINE, 0).unwrap(), 3.14499552240086, 12);
    assert_digits(hc4(&weighted, QUADRATIC, 2).unwrap(), 0.509861771409041, 12);
    assert_digits(hc4(&weighted, THROUGH_ORIGIN, 1).unwrap(), 0.503968052670549, 12);
}

#[test]
fn hc4_takes_a_far_row_but_not_one_of_leverage_one() {
    assert_digits(hc4(&Sample::new(&FAR_X, &SEVEN_Y), Shape::LINE, 1).unwrap(), 21574.5716394972, 8);
    assert_eq!(hc4(&Sample::new(&[8.0, 8.0, 8.0, 19.0], &SEVEN_Y[..4]), Shape::LINE, 1), None);
}

fn clustered(sample: &Sample, shape: Shape, codes: &[f64]) -> Inference {
    let fit = Fit::new(sample, shape).unwrap();
    let levels = codes.iter().copied().fold(0.0, f64::max) as usize + 1;
    let clusters = Clusters { factor: Factor { codes: codes.into(), levels }, other_terms: None };
    let covariance = Covariance::clustered(&fit, sample, &clusters);
    Inference::with(fit, 0.95, covariance)
}

#[track_caller]
fn assert_slope(inference: &Inference, std_error: f64, df: f64, digits: i32) {
    assert_digits(inference.coefficient(1, 0.0).std_error.unwrap(), std_error, digits);
    assert_digits(inference.coefficient_df(1).unwrap(), df, digits);
}

#[test]
fn cr2_is_that_of_club_sandwich() {
    // Most of these levels are absent, and the others fall to several threads.
    let codes: Vec<f64> = column("mtcars", "carb").iter().map(|carb| carb * 2000.0).collect();
    let line = clustered(&cars(), Shape::LINE, &codes);

    assert_slope(&line, 1.01592326042285, 2.15074733294299, 11);
    assert_digits(line.coefficient(1, 0.0).p.unwrap(), 0.0293044906576973, 11);
    assert_digits(line.coefficient(0, 0.0).low.unwrap(), 23.1165671987561, 11);
    let curve = clustered(&cars(), QUADRATIC, &codes);
    assert_slope(&curve, 3.47966893803223, 1.98205980263294, 11);
    // R's interval for the intercept, with x measured from 5.
    assert_digits(curve.band(5.0, None).mean.unwrap().low, 8.64387193206234, 10);
    assert_slope(&clustered(&cars(), THROUGH_ORIGIN, &codes), 1.24101773855563, 2.59253023477516, 11);
}

#[test]
fn cr2_takes_clusters_of_high_and_of_full_leverage() {
    let codes = [0.0, 0.0, 1.0, 1.0, 2.0, 2.0, 2.0];
    let far = Sample::new(&FAR_X, &SEVEN_Y);
    assert_slope(&clustered(&far, Shape::LINE, &codes), 0.00308000641003962, 1.08193978895247, 7);
    let alone = Sample::new(&[1.0, 1.0, 1.0, 1.0, 2.0, 3.0, 5.0], &SEVEN_Y);
    assert_slope(&clustered(&alone, Shape::LINE, &codes), 0.567134160902503, 1.6, 11);
}

#[test]
fn cr2_needs_clusters_to_compare() {
    let x = [0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0];
    for codes in [[3.0; 7], x] {
        let inference = clustered(&Sample::new(&x, &SEVEN_Y), Shape::LINE, &codes);
        assert_eq!(inference.coefficient(1, 0.0).std_error, None);
        assert_eq!(inference.coefficient_df(1), None);
    }
}

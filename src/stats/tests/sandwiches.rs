//! Standard errors against R's sandwich and clubSandwich.

use crate::base::Series;
use crate::data::samples::SAMPLES;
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

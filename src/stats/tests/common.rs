//! What the tests of the engine share.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::base::memory::Purpose;
use crate::stats::{Observation, Sample};

/// As `assert_digits`, for one of several cases: a failure says which.
#[track_caller]
pub fn assert_case(case: &str, got: f64, want: f64, digits: i32) {
    let tolerance = want.abs() * 10f64.powi(-digits);
    assert!((got - want).abs() <= tolerance, "{case}: {got:e} is not {want:e} to {digits} digits");
}

/// A rising line with uniform noise, and with ties in both x and y.
pub fn noisy_sample(n: usize, seed: u64) -> Sample {
    let mut random = Random::seed_from_u64(seed);
    let x: Vec<f64> = (0..n).map(|_| f64::from(random.random_range(0..500)) / 8.0).collect();
    let y: Vec<f64> = x.iter().map(|x| (2.0 * x + 40.0 * random.random::<f64>()).round()).collect();
    Sample::new(&x, &y)
}

/// The used rows of an unweighted sample.
pub fn observations(sample: &Sample) -> Vec<Observation> {
    sample.collect(Purpose::Column, |x, y| Observation { x, y, weight: 1.0, absorbed_leverage: 0.0 })
}

//! Repeated samples against the theory.

use crate::stats::simulation::{EXAMPLE_LINE, EXAMPLE_X, Errors, Estimator, Experiment, Truth};
use crate::testing::assert_digits;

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
        let theory = normal.theory(estimator);
        assert!(
            (tally.mean() - theory.mean).abs() < 0.03 * theory.sd && (tally.sd() / theory.sd - 1.0).abs() < 0.03,
            "{estimator:?}"
        );
    }
    assert!((outcome.coverage(Estimator::Slope).unwrap() - 0.95).abs() < 0.006);
    for errors in [Errors::Skewed, Errors::Heavy, Errors::Fan, Errors::Serial] {
        let outcome = experiment(errors, (1..=40).map(f64::from).collect()).next_batch(0, 4000);
        assert!((outcome.of(Estimator::Slope).mean() - 2.0).abs() < 0.003, "{errors:?}");
        assert_eq!(outcome.coverage(Estimator::Slope).unwrap() < 0.7, errors == Errors::Serial, "{errors:?}");
        assert!(errors == Errors::Serial || (outcome.of(Estimator::Mse).mean() - 1.0).abs() < 0.1, "{errors:?}");
    }
}

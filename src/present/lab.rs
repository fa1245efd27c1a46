//! What a simulation shows, beside what the theory promises.

use super::document::Table;
use super::number::{self, brief, counted, digits_for, percent, rounded};
use crate::stats::simulation::{Errors, Estimator, Experiment, Tallies};

pub const ERRORS: [(Errors, &str); 5] = [
    (Errors::Normal, "normal"),
    (Errors::Skewed, "skewed"),
    (Errors::Heavy, "heavy"),
    (Errors::Fan, "fan"),
    (Errors::Serial, "serial"),
];

pub const ESTIMATORS: [(Estimator, &str); 4] = [
    (Estimator::Slope, "slope"),
    (Estimator::Intercept, "intercept"),
    (Estimator::Mse, "MSE"),
    (Estimator::EndPointsSlope, "end points"),
];

/// "y = 5 + 2 x + e, σ = 1, normal errors, n = 11"
pub fn truth(experiment: &Experiment) -> String {
    let truth = &experiment.truth;
    let (intercept, slope, sign) = (
        brief(truth.line.intercept, 5),
        brief(truth.line.slope.abs(), 5),
        if truth.line.slope < 0.0 { '-' } else { '+' },
    );
    let (sigma, errors) = (brief(truth.sigma, 4), ERRORS[truth.errors as usize].1);
    format!("y = {intercept} {sign} {slope} x + e, σ = {sigma}, {errors} errors, n = {}", number::count(truth.x.len()))
}

pub fn table(experiment: &Experiment, outcome: &Tallies) -> Table {
    let row = |(estimator, name): (Estimator, &str)| {
        let (tally, promise) = (outcome.of(estimator), experiment.theory(estimator));
        let digits = digits_for(promise.mean, Some(promise.sd));
        let covered = outcome.coverage(estimator).map(|share| format!("{}%", number::fixed(100.0 * share, 1)));
        [
            name.into(),
            brief(promise.mean, digits),
            rounded(tally.mean(), digits),
            rounded(tally.sd(), 3),
            rounded(promise.sd, 3),
            covered.unwrap_or_default(),
        ]
    };
    Table::new(["", "true", "mean", "sd", "theory sd", "covered"], ESTIMATORS.map(row))
}

/// Which promises have held, as far as so many samples can tell.
pub fn findings(experiment: &Experiment, outcome: &Tallies) -> Vec<String> {
    let (samples, level) = (outcome.samples as f64, experiment.truth.level);
    let Some(coverage) = outcome.coverage(Estimator::Slope).filter(|_| outcome.samples >= 200) else {
        return vec![format!(
            "After {}, it is too early to tell: each gives another line.",
            counted(outcome.samples as usize, "sample")
        )];
    };
    let holds = |estimator: Estimator| {
        let (tally, promise) = (outcome.of(estimator), experiment.theory(estimator));
        (tally.mean() - promise.mean).abs() <= 4.0 * tally.sd() / samples.sqrt()
    };
    let covers = (coverage - level).abs() <= (4.0 * (level * (1.0 - level) / samples).sqrt()).max(0.01);
    let ratio = outcome.of(Estimator::EndPointsSlope).sd() / outcome.of(Estimator::Slope).sd();
    let word = |holds: bool| if holds { "unbiased" } else { "biased" };
    vec![
        format!(
            "The slope is {}, and MSE is {}. The {} interval holds the true slope in {} of samples{}.",
            word(holds(Estimator::Slope)),
            word(holds(Estimator::Mse)),
            number::level(level),
            percent(coverage, 3),
            if covers { ", as promised" } else { ": that promise is broken" },
        ),
        format!(
            "The line through the end points is {} too, with {} times the spread{}.",
            if holds(Estimator::EndPointsSlope) { "linear and unbiased" } else { "linear" },
            number::statistic(ratio),
            if matches!(experiment.truth.errors, Errors::Fan | Errors::Serial) {
                "; Gauss-Markov does not cover such errors"
            } else {
                " (Gauss-Markov)"
            },
        ),
        format!(
            "ȳ and the slope have correlation {} over the samples; with equal, independent errors it is 0.",
            number::statistic(outcome.mean_y_with_slope())
        ),
    ]
}

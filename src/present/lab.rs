//! What a simulation shows, beside what the theory promises.

use super::document::{TextColumn, TextTable};
use super::number::{self, brief, counted, digits_for, percent, rounded};
use crate::analysis::simulation::Conclusions;
use crate::stats::simulation::{Estimator, Experiment, Tallies};

const ESTIMATORS: [Estimator; 4] = [Estimator::Slope, Estimator::Intercept, Estimator::Mse, Estimator::EndPointsSlope];

fn name(estimator: Estimator) -> &'static str {
    match estimator {
        Estimator::Slope => "slope",
        Estimator::Intercept => "intercept",
        Estimator::Mse => "MSE",
        Estimator::EndPointsSlope => "end points",
    }
}

/// "y = 5 + 2 x + e, σ = 1, normal errors, n = 11"
pub fn truth(experiment: &Experiment) -> String {
    let truth = &experiment.truth;
    format!(
        "y = {} {} {} x + e, σ = {}, {} errors, n = {}",
        brief(truth.line.intercept, 5),
        if truth.line.slope < 0.0 { '-' } else { '+' },
        brief(truth.line.slope.abs(), 5),
        brief(truth.sigma, 4),
        <&str>::from(truth.errors),
        number::count(truth.x.len())
    )
}

pub fn table(experiment: &Experiment, tallies: &Tallies) -> TextTable {
    let digits = |one: Estimator| digits_for(experiment.theory(one).mean, Some(experiment.theory(one).sd));
    let covered = |one: Estimator| tallies.coverage(one).map(|share| format!("{}%", number::fixed(100.0 * share, 1)));
    let figures = [
        TextColumn::figures("true", ESTIMATORS.map(|one| brief(experiment.theory(one).mean, digits(one)))),
        TextColumn::figures("mean", ESTIMATORS.map(|one| rounded(tallies.of(one).mean(), digits(one)))),
        TextColumn::figures("sd", ESTIMATORS.map(|one| rounded(tallies.of(one).sd(), 3))),
        TextColumn::figures("theory sd", ESTIMATORS.map(|one| rounded(experiment.theory(one).sd, 3))),
        TextColumn::figures("covered", ESTIMATORS.map(|one| covered(one).unwrap_or_default())),
    ];
    TextTable::new(TextColumn::names("", ESTIMATORS.map(name)), figures)
}

fn bias(is_unbiased: bool) -> &'static str {
    if is_unbiased { "unbiased" } else { "biased" }
}

/// Which promises have held, as far as so many samples can tell.
pub fn findings(experiment: &Experiment, tallies: &Tallies) -> Vec<String> {
    let Some(found) = Conclusions::new(experiment, tallies) else {
        let samples = counted(tallies.samples as usize, "sample");
        return vec![format!("After {samples}, it is too early to tell: each gives another line.")];
    };
    vec![
        format!(
            "The slope is {}, and MSE is {}. The {} interval holds the true slope in {} of samples{}.",
            bias(found.slope_is_unbiased),
            bias(found.mse_is_unbiased),
            number::level(experiment.truth.level),
            percent(found.coverage, 3),
            if found.covers_as_promised { ", as promised" } else { ": that promise is broken" },
        ),
        format!(
            "The line through the end points is {} too, with {} times the spread{}.",
            if found.end_points_slope_is_unbiased { "linear and unbiased" } else { "linear" },
            number::statistic(found.spread_ratio),
            if found.gauss_markov_applies { " (Gauss-Markov)" } else { "; Gauss-Markov does not cover such errors" },
        ),
        format!(
            "ȳ and the slope have correlation {} over the samples; with equal, independent errors it is 0.",
            number::statistic(tallies.mean_y_with_slope())
        ),
    ]
}

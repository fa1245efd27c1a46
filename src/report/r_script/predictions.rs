//! The part of the script that predicts from the model in `m`.

use super::syntax::{transformed, vector};
use crate::analysis::{Analysis, FitMethod, Transform, Weights};
use crate::present::names;
use crate::present::number::exact;

pub fn code(analysis: &Analysis) -> String {
    let spec = &analysis.spec;
    if spec.questions.predict.is_empty() {
        return String::new();
    }
    match spec.model.method {
        FitMethod::Ols if spec.model.is_adjusted() => at_the_others_means(analysis),
        FitMethod::Ols if !spec.model.has_error_bars() => of_least_squares(analysis),
        FitMethod::Ols | FitMethod::Deming | FitMethod::PassingBablok => {
            "\n# This script has no predictions for this method.\n".to_owned()
        }
        FitMethod::Robust => of_robust_line(analysis),
        FitMethod::Ar1 => "\n# This script has no forecasts. linefit's start from the last residual.\n".to_owned(),
    }
}

/// Leaves the values of x in `new`, in the file's own units.
fn new_rows(analysis: &Analysis) -> String {
    format!("new <- data.frame(x = {})\n", vector(analysis.spec.questions.predict.iter().map(|&x| exact(x))))
}

/// Those values on the model's scale.
fn new_x(analysis: &Analysis) -> String {
    transformed("new$x", analysis.spec.model.for_answers().x_transform)
}

/// Weights that follow y take the fitted one for a new row.
fn new_y(analysis: &Analysis, fitted: &str) -> String {
    let own = match analysis.spec.model.y_transform {
        Transform::None => fitted.to_owned(),
        Transform::Log => format!("exp({fitted})"),
        Transform::Log10 => format!("10^{fitted}"),
        Transform::Sqrt => format!("{fitted}^2"),
        Transform::Square => format!("sqrt({fitted})"),
        Transform::Inverse => format!("1 / {fitted}"),
    };
    if analysis.spec.model.weights.follows_y() { format!("  new$y <- {own}\n") } else { String::new() }
}

/// Defines `predictions`, which the groups use too, and prints those of `m`.
fn of_least_squares(analysis: &Analysis) -> String {
    let spec = &analysis.spec;
    let level = exact(spec.questions.level);
    let single = match (spec.model.weights, spec.model.weights.name(analysis.schema())) {
        (Weights::Column(_), _) => String::new(),
        (_, rule) => format!(
            "{}  print(predict(m, new, interval = \"prediction\", level = {level}{}))\n",
            new_y(analysis, "predict(m, new)"),
            rule.map(|rule| format!(", weights = with(new, {rule})")).unwrap_or_default()
        ),
    };
    format!(
        "\n# {}, on the model's scale and with classic errors\n{}\
         predictions <- function(m) {{\n  print(predict(m, new, interval = \"confidence\", level = {level}))\n{single}}}\n\
         predictions(m)\n",
        names::pooled("Predictions", analysis),
        new_rows(analysis)
    )
}

/// A factor at its mean is no row that `predict` could be given, so the rows come from the model matrix.
fn at_the_others_means(analysis: &Analysis) -> String {
    let spec = &analysis.spec;
    let level = exact(spec.questions.level);
    let means =
        if spec.model.is_weighted() { "apply(design, 2, weighted.mean, weights(m))" } else { "colMeans(design)" };
    let mut code = format!(
        "\n# Predictions with the other columns at their means, on the model's scale and with classic errors\n{}\
         design <- model.matrix(m)[, !is.na(b)]\n\
         at <- matrix({means}, nrow(new), ncol(design), byrow = TRUE)\nat[, 2] <- {}\n\
         fit <- drop(at %*% b[!is.na(b)])\nvariance <- rowSums(at %*% vcov(m, complete = FALSE) * at)\n\
         interval <- function(variance) fit + outer(qt((1 + {level}) / 2, df.residual(m)) * sqrt(variance), c(fit = 0, lwr = -1, upr = 1))\n\
         print(interval(variance))\n",
        new_rows(analysis),
        new_x(analysis)
    );
    if spec.model.weights.column().is_none() {
        let by_weight = spec.model.weights.rule().map(|rule| format!(" / with(new, {rule})")).unwrap_or_default();
        code += new_y(analysis, "fit").trim_start();
        code += &format!("print(interval(variance + sigma(m)^2{by_weight}))\n");
    }
    code
}

fn of_robust_line(analysis: &Analysis) -> String {
    format!(
        "\n# Predictions, on the model's scale\n{}at <- data.frame(x = {})\n\
         print(predict(m, at, interval = \"confidence\", level = level))\n\
         print(predict(m, at, interval = \"prediction\", level = level))\n",
        new_rows(analysis),
        new_x(analysis)
    )
}

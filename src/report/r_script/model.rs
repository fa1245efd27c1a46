//! The part of the script that fits the rows in `d`, and leaves the model in `m` and its coefficients in `b`.

use super::predictions;
use super::rows::adjusting;
use super::syntax::{transformed, vector};
use crate::analysis::{Alternative, Analysis, FitMethod, Hypothesis, StdErrors, TermOf, Transform, Weights};
use crate::present::names;
use crate::present::number::{brief, exact};
use crate::stats::Covariance;

/// A transformed variable as a formula takes it.
fn term(name: &str, transform: Transform) -> String {
    let term = transformed(name, transform);
    if matches!(transform, Transform::Inverse | Transform::Square) { format!("I({term})") } else { term }
}

/// Whether powers of x are so alike that R would lose digits, or drop a term, unless x is centred first.
fn needs_centring(analysis: &Analysis) -> bool {
    let span = analysis.model.extent.x;
    let shape = analysis.spec.model.shape;
    // The intercept is taken back from a centred x only for x alone and unclustered errors.
    let can_centre = analysis.spec.model.cluster.is_none() && !analysis.spec.model.is_adjusted();
    can_centre && shape.intercept && (span.magnitude() / span.radius()).powi(shape.degree as i32) > 1e5
}

/// Replaces the rows of `d` by their changes, on the model's scale.
pub fn differences(analysis: &Analysis) -> String {
    let spec = &analysis.spec.model;
    if !spec.differences {
        return String::new();
    }
    let numbers = analysis.selection.covariates.numbers.iter().map(|number| adjusting(number.column));
    let others: String = numbers.map(|name| format!("changes${name} <- diff(d${name})\n")).collect();
    format!(
        "# From here on, the model's numbers are the changes from row to row.\nchanges <- d[-1, ]\nchanges$x <- diff({})\nchanges$y <- diff({})\n{others}d <- changes\n",
        transformed("d$x", spec.x_transform),
        transformed("d$y", spec.y_transform)
    )
}

/// The powers of x, as the right side of a formula.
fn powers(analysis: &Analysis) -> String {
    let spec = &analysis.spec;
    let transform = spec.model.for_answers().x_transform;
    let x = if needs_centring(analysis) {
        format!("I({} - centre)", transformed("x", transform))
    } else {
        term("x", transform)
    };
    let higher = (2..=spec.model.shape.degree).map(|power| format!(" + I({x}^{power})"));
    [x.clone()].into_iter().chain(higher).collect()
}

fn lm(analysis: &Analysis, terms: &str) -> String {
    let spec = &analysis.spec;
    let origin = if spec.model.shape.intercept { "" } else { "0 + " };
    let weights = if spec.model.weights == Weights::None { "" } else { ", weights = w" };
    // At its usual tolerance lm may drop a high power.
    let tolerance = if spec.model.shape.degree > 1 { ", tol = 1e-14" } else { "" };
    let covariates = &analysis.selection.covariates;
    let columns =
        covariates.numbers.iter().map(|number| number.column).chain(covariates.texts.iter().map(|text| text.column));
    let others: String = columns.map(|column| format!(" + {}", adjusting(column))).collect();
    format!(
        "lm({} ~ {origin}{terms}{others}, data = d{weights}{tolerance})",
        term("y", spec.model.for_answers().y_transform)
    )
}

pub fn code(analysis: &Analysis) -> String {
    let mut code = String::new();
    if needs_centring(analysis) {
        let centre = exact(analysis.model.extent.x.middle());
        code += &format!("# This far from zero, lm keeps its digits only if x is centred.\ncentre <- {centre}\n");
    }
    code += &format!("m <- {}\nprint(summary(m))\n", lm(analysis, &powers(analysis)));
    code += &coefficients(analysis);
    code += &slope_test(analysis);
    code += &predictions::code(analysis);
    code + &groups(analysis)
}

fn coefficients(analysis: &Analysis) -> String {
    let kind = analysis.spec.model.std_errors;
    let level = exact(analysis.spec.questions.level);
    if analysis.spec.model.cluster.is_some() {
        return format!(
            "b <- coef(m)\nprint(b, digits = 15)\nprint(clubSandwich::conf_int(m, \"CR2\", cluster = droplevels(d$cluster), level = {level}))\n"
        );
    }
    let covariance = match kind {
        StdErrors::Hc4 => "sandwich::vcovHC(m, type = \"HC4\")".to_owned(),
        StdErrors::Classic if !needs_centring(analysis) => {
            return format!("b <- coef(m)\nprint(b, digits = 15)\nprint(confint(m, level = {level}))\n");
        }
        StdErrors::Classic => "vcov(m)".to_owned(),
        StdErrors::Hc3 => "sandwich::vcovHC(m, type = \"HC3\")".to_owned(),
        StdErrors::Hac => format!(
            "sandwich::NeweyWest(m, lag = {}, prewhite = FALSE, adjust = TRUE)",
            Covariance::newey_west_lag(analysis.model.n)
        ),
    };
    let estimates = if needs_centring(analysis) {
        format!(
            "power <- 0:{}\nback <- outer(power, power, function(j, k) choose(k, j) * (-centre)^pmax(k - j, 0))\n\
             rownames(back) <- paste0(\"x^\", power)\n\
             b <- drop(back %*% coef(m))\nse <- sqrt(diag(back %*% {covariance} %*% t(back)))\n",
            analysis.spec.model.shape.degree
        )
    } else {
        format!("b <- coef(m)\nse <- sqrt(diag({covariance}))\n")
    };
    format!(
        "\n# The coefficients, with {} standard errors\n{estimates}reach <- qt((1 + {level}) / 2, df.residual(m)) * se\n\
         print(b, digits = 15)\n\
         print(cbind(std_error = se, t = b / se, p = 2 * pt(-abs(b / se), df.residual(m)), low = b - reach, high = b + reach))\n",
        names::errors(&analysis.spec.model),
    )
}

/// `se` is there already, unless the errors are classic and x is not centred.
fn slope_test(analysis: &Analysis) -> String {
    let model = &analysis.spec.model;
    let Some(Hypothesis { null, alternative }) = analysis.spec.questions.hypothesis else { return String::new() };
    let place = 1 + usize::from(model.shape.intercept);
    let errors = if model.cluster.is_some() {
        let tests = "tests <- clubSandwich::coef_test(m, \"CR2\", cluster = droplevels(d$cluster))";
        format!("{tests}\nse <- tests$SE\ndf <- tests$df_Satt[{place}]")
    } else if model.has_classic_errors() && !needs_centring(analysis) {
        "se <- sqrt(diag(vcov(m)))\ndf <- df.residual(m)".into()
    } else {
        "df <- df.residual(m)".into()
    };
    let p = match alternative {
        Alternative::TwoSided => "2 * pt(-abs(tested), df)",
        Alternative::Greater => "pt(-tested, df)",
        Alternative::Less => "pt(tested, df)",
    };
    format!(
        "\n# The test of the slope\n{errors}\ntested <- unname((b[{place}] - ({})) / se[{place}])\nprint(c(t = tested, p = {p}))\n",
        exact(null)
    )
}

fn groups(analysis: &Analysis) -> String {
    const MOST_COMPARED: usize = 200;
    if analysis.groups().is_none_or(|groups| groups.lines.len() < 2) {
        return String::new();
    }
    let powers = powers(analysis);
    let mut code = format!(
        "\n# Groups: each line, and the tests of equal intercepts and of equal slopes\nd <- d[!is.na(d$g), ]\n\
         lines <- lapply(split(d, d$g, drop = TRUE), function(d) {})\nprint(sapply(lines, coef))\n",
        lm(analysis, &powers)
    );
    if !analysis.spec.questions.predict.is_empty() {
        code += "for (name in names(lines)) {\n  print(name)\n  predictions(lines[[name]])\n}\n";
    }
    if analysis.groups().is_some_and(|groups| groups.lines.len() > MOST_COMPARED) {
        return code + "# The tests are left out: with so many groups, lm would need a column for each.\n";
    }
    let nested = if analysis.spec.model.shape.intercept {
        vec![powers.clone(), format!("{powers} + g"), format!("({powers}) * g")]
    } else {
        vec![powers.clone(), format!("({powers}):g")]
    };
    for pair in nested.windows(2) {
        code += &format!("print(anova({}, {}))\n", lm(analysis, &pair[0]), lm(analysis, &pair[1]));
    }
    code
}

/// Stops the script unless each of R's coefficients is linefit's: for an exact method, to six digits or to a millionth of
/// its standard error, and for a method that R only approximates, to a twentieth of it.
pub fn assertion(analysis: &Analysis) -> String {
    let spec = &analysis.spec.model;
    let data = analysis.model.extent;
    let mut terms = analysis.terms();
    // R's intercept is that of the first level of a factor, and it lists aliased columns too.
    terms.retain(|term| !spec.is_adjusted() || term.of == TermOf::Power(1));
    let tolerances = terms.iter().map(|term| {
        let coefficient = term.coefficient;
        // In a perfect fit a coefficient may be 0 and have no error. Its scale is then that of the data.
        let scale = data.y.magnitude() / data.x.magnitude().powi(coefficient.power as i32);
        let std_error = coefficient.std_error.unwrap_or(scale);
        brief(
            if !matches!(spec.method, FitMethod::Robust | FitMethod::Ar1) {
                1e-6 * coefficient.estimate.abs().max(std_error)
            } else {
                std_error / 20.0
            },
            2,
        )
    });
    format!(
        "# These are linefit's coefficients. The script stops here unless R's agree with them.\n\
         from_linefit <- {}\nstopifnot(abs({} - from_linefit) <= {})\n",
        vector(terms.iter().map(|term| exact(term.coefficient.estimate))),
        if spec.is_adjusted() { "b[2]" } else { "b" },
        vector(tolerances)
    )
}

//! A script in base R that gives the same coefficients from the same file.

use super::r_reader::{Reader, comment, string};
use crate::analysis::{Analysis, RowSet, StdErrors, Transform, Weights};
use crate::present::number::exact;
use crate::present::{command, names};
use crate::stats::{Covariance, Span};

fn transformed(name: &str, transform: Transform) -> String {
    match transform {
        Transform::None => name.into(),
        Transform::Inverse => format!("1 / {name}"),
        Transform::Square => format!("{name}^2"),
        _ => format!("{}({name})", transform.name()),
    }
}

/// As a formula takes it.
fn term(name: &str, transform: Transform) -> String {
    let term = transformed(name, transform);
    if matches!(transform, Transform::Inverse | Transform::Square) { format!("I({term})") } else { term }
}

fn among(rows: &RowSet) -> String {
    let run = |run: &std::ops::Range<usize>| {
        if run.len() == 1 { run.end.to_string() } else { format!("{}:{}", run.start + 1, run.end) }
    };
    // R reads a script in lines of limited length.
    let lines: Vec<String> =
        rows.runs().chunks(12).map(|runs| runs.iter().map(run).collect::<Vec<_>>().join(", ")).collect();
    format!("d$row %in% c({})", lines.join(",\n  "))
}

/// Code that leaves in `keep` which rows the fit uses.
fn selection(analysis: &Analysis, reader: &mut Reader) -> String {
    let (spec, table) = (&analysis.spec, &*analysis.table);
    if reader.obstacle.is_some() {
        return "keep <- rows$status == \"used\"\n".into();
    }
    let mut conditions = Vec::new();
    let excluded = spec.exclude.union(&RowSet::of(table.totals.iter().copied()));
    conditions.extend((!excluded.is_empty()).then(|| format!("!({})", among(&excluded))));
    let within = |name: &str, span: Span| format!("d${name} >= {} & d${name} <= {}", exact(span.low), exact(span.high));
    conditions
        .extend(spec.boxes.iter().map(|region| format!("!({} & {})", within("x", region.x), within("y", region.y))));
    let mut code = String::new();
    for filter in &spec.filters {
        let numeric = filter
            .threshold(table)
            .ok()
            .flatten()
            .and_then(|threshold| Some((threshold, table.column(filter.column).ok()?)));
        let (cells, value) = match numeric {
            Some((threshold, column)) => (reader.values(filter.column, &column), exact(threshold)),
            None => {
                code = "invisible(Sys.setlocale(\"LC_COLLATE\", \"C\"))\n".into();
                (format!("trimws({})", Reader::text(filter.column)), string(&filter.value))
            }
        };
        conditions.push(format!("{cells} {} {value}", filter.comparison.sign()));
    }
    let mut usable = ["x", "y"]
        .into_iter()
        .zip([spec.x_transform, spec.y_transform])
        .map(|(name, transform)| match transform {
            Transform::None => format!("is.finite(d${name})"),
            _ => format!(
                "is.finite(d${name}) & is.finite(suppressWarnings({}))",
                transformed(&format!("d${name}"), transform)
            ),
        })
        .collect::<Vec<_>>();
    usable.extend((spec.weights != Weights::None).then(|| "is.finite(d$w) & d$w > 0".into()));
    code += &format!("keep <- {}\n", usable.join(" & "));
    if !conditions.is_empty() {
        let restored = if spec.include.is_empty() { String::new() } else { format!(" | {}", among(&spec.include)) };
        code += &format!("wanted <- {}\nkeep <- keep & (wanted %in% TRUE{restored})\n", conditions.join(" &\n  "));
    }
    code
}

/// Whether powers of x are so alike that R would lose digits, or drop a term, unless x is centred first.
fn needs_centring(analysis: &Analysis) -> bool {
    let (span, shape) = (analysis.fit().x_span, analysis.spec.shape);
    shape.intercept && (span.magnitude() / span.radius()).powi(shape.degree as i32) > 1e5
}

/// The coefficient table. `back` is code that turns a centred model's coefficients into those of the powers of x.
fn coefficients(analysis: &Analysis, back: Option<String>) -> String {
    let (kind, level) = (analysis.spec.std_errors, exact(analysis.spec.level));
    let covariance = match kind {
        StdErrors::Classic if back.is_none() => {
            return format!("print(coef(m), digits = 15)\nprint(confint(m, level = {level}))\n");
        }
        StdErrors::Classic => "vcov(m)".to_owned(),
        StdErrors::Hc3 => "sandwich::vcovHC(m, type = \"HC3\")".to_owned(),
        StdErrors::Hac => format!(
            "sandwich::NeweyWest(m, lag = {}, prewhite = FALSE, adjust = TRUE)",
            Covariance::newey_west_lag(analysis.fit().n)
        ),
    };
    let estimates = match back {
        Some(back) => {
            format!("{back}b <- drop(back %*% coef(m))\nse <- sqrt(diag(back %*% {covariance} %*% t(back)))\n")
        }
        None => format!("b <- coef(m)\nse <- sqrt(diag({covariance}))\n"),
    };
    format!(
        "\n# The coefficients, with {} standard errors\n{estimates}reach <- qt((1 + {level}) / 2, df.residual(m)) * se\nprint(b, digits = 15)\n\
         print(cbind(std_error = se, t = b / se, p = 2 * pt(-abs(b / se), df.residual(m)), low = b - reach, high = b + reach))\n",
        names::std_errors(kind),
    )
}

/// The model, and what is printed of it.
fn model(analysis: &Analysis) -> String {
    let (spec, level, centred) = (&analysis.spec, exact(analysis.spec.level), needs_centring(analysis));
    let x = if centred {
        format!("I({} - centre)", transformed("x", spec.x_transform))
    } else {
        term("x", spec.x_transform)
    };
    let powers = [x.clone()]
        .into_iter()
        .chain((2..=spec.shape.degree).map(|power| format!("I({x}^{power})")))
        .collect::<Vec<_>>()
        .join(" + ");
    let (y, origin) = (term("y", spec.y_transform), if spec.shape.intercept { "" } else { "0 + " });
    let weights = if spec.weights == Weights::None { "" } else { ", weights = w" };
    // At its usual tolerance lm may drop a high power.
    let tolerance = if spec.shape.degree > 2 { ", tol = 1e-14" } else { "" };
    let lm = |terms: &str| format!("lm({y} ~ {origin}{terms}, data = d{weights}{tolerance})");
    let centre = centred.then(|| {
        format!(
            "# This far from zero, lm keeps its digits only if x is centred.\ncentre <- {}\n",
            exact(analysis.fit().x_span.middle())
        )
    });
    let back = centred.then(|| {
        format!(
            "power <- 0:{}\nback <- outer(power, power, function(j, k) choose(k, j) * (-centre)^pmax(k - j, 0))\n\
             rownames(back) <- paste0(\"x^\", power)\n",
            spec.shape.degree
        )
    });
    let mut code = format!(
        "{}m <- {}\nprint(summary(m))\n{}",
        centre.unwrap_or_default(),
        lm(&powers),
        coefficients(analysis, back)
    );
    if !spec.predict.is_empty() {
        let places: Vec<String> = spec.predict.iter().map(|&x| exact(x)).collect();
        code += &format!(
            "\n# Predictions, on the model's scale and with classic errors\nnew <- data.frame(x = c({}))\n",
            places.join(", ")
        );
        code += &format!("print(predict(m, new, interval = \"confidence\", level = {level}))\n");
        let weight =
            spec.weights.name(analysis.layout()).map_or(String::new(), |rule| format!(", weights = with(new, {rule})"));
        code.extend(
            spec.weights
                .column()
                .is_none()
                .then(|| format!("print(predict(m, new, interval = \"prediction\", level = {level}{weight}))\n")),
        );
    }
    if analysis.groups().is_some_and(|groups| groups.lines.len() > 1) {
        let models = match spec.shape.intercept {
            true => vec![lm(&powers), lm(&format!("{powers} + g")), lm(&format!("({powers}) * g"))],
            false => vec![lm(&powers), lm(&format!("({powers}):g"))],
        };
        code += "\n# Groups: each line, and the tests of equal intercepts and of equal slopes\nd <- d[!d$g %in% c(\"\", \"NA\", \"N/A\", \"#N/A\", \"NaN\", \"null\", \"NULL\"), ]\n";
        code += &format!("print(sapply(split(d, d$g), function(d) coef({})))\n", lm(&powers));
        code.extend(models.windows(2).map(|pair| format!("print(anova({}, {}))\n", pair[0], pair[1])));
    }
    code
}

pub fn render(analysis: &Analysis) -> String {
    let (spec, layout, mut reader) = (&analysis.spec, analysis.layout(), Reader::new(analysis));
    let mut columns = "d <- data.frame(row = seq_len(nrow(cells)))\n".to_owned();
    let numeric = [spec.x, spec.y].into_iter().chain(spec.weights.column()).zip(analysis.selection.columns());
    for (name, (index, column)) in ["x", "y", "w"].into_iter().zip(numeric) {
        columns += &format!("d${name} <- {}  {}", reader.values(index, column), comment(layout.name(index)));
    }
    columns.extend(
        spec.weights
            .name(layout)
            .filter(|_| spec.weights.column().is_none())
            .map(|rule| format!("d$w <- with(d, {rule})\n")),
    );
    columns.extend(
        spec.group.map(|index| format!("d$g <- trimws({})  {}", Reader::text(index), comment(layout.name(index)))),
    );
    let selection = selection(analysis, &mut reader);
    let made_by = command::subcommand("fit", analysis, &["--format", "r"]);
    let (equation, helpers, cells, model) =
        (comment(&names::equation(analysis)), reader.helpers(), reader.cells(), model(analysis));
    format!(
        "{equation}# Made by: {made_by}\n\n{helpers}{cells}\n{columns}{selection}d <- d[keep, ]\nstopifnot(nrow(d) == {})\n\n{model}",
        analysis.fit().n
    )
}

//! The part of the script that leaves the used rows in `d`: `row`, `x`, `y`, and any weight `w` and group `g`.
//!
//! R reads the user's file only where `read.csv` is sure to find what linefit found. Otherwise linefit's own values are
//! written into the script or, if they are many, fetched with `linefit rows`.

use std::ops::Range;
use std::path::Path;

use super::syntax::{bytes, comment, string, transformed, vector};
use crate::analysis::{Analysis, Filter, RowSet, Transform, Weights, threshold};
use crate::base::Series;
use crate::data::{Categories, NO_GROUP, Test, Unit};
use crate::present::number::exact;
use crate::report::rows::{Extras, column_count};
use crate::request::command;
use crate::stats::Span;

/// Up to this many used rows are written into the script.
const MOST_WRITTEN: usize = 5000;

pub fn code(analysis: &Analysis) -> String {
    let rows = match plain_file(analysis) {
        Some(path) => from_plain_file(analysis, path),
        None if analysis.model.n <= MOST_WRITTEN || !rows_give_all_values(analysis) => written_out(analysis),
        None => from_linefit(analysis),
    };
    format!("{}{rows}stopifnot(nrow(d) == {})\n", legend(analysis), analysis.selection.own_points.used.count())
}

/// Whether `linefit rows --show values` has every value that the fit needs.
fn rows_give_all_values(analysis: &Analysis) -> bool {
    let model = &analysis.spec.model;
    model.has_own_points() && model.cluster.is_none() && !model.has_error_bars()
}

/// The columns of standard deviations, by their names in `d`.
fn error_columns(analysis: &Analysis) -> impl Iterator<Item = (&'static str, usize)> {
    let errors = analysis.spec.model.errors;
    [("sx", errors.x), ("sy", errors.y)].into_iter().filter_map(|(name, column)| Some((name, column?)))
}

/// The name in `d` of a column that is adjusted for.
pub fn adjusting(column: usize) -> String {
    format!("z{}", column + 1)
}

/// The columns of text that the fit reads, besides that of its groups.
struct Factor<'a> {
    name: String,
    column: usize,
    cells: &'a Categories,
}

fn factors(analysis: &Analysis) -> Vec<Factor<'_>> {
    let covariates = &analysis.selection.covariates;
    let texts = covariates.texts.iter().map(|text| Factor {
        name: adjusting(text.column),
        column: text.column,
        cells: &text.cells,
    });
    let clusters = analysis.spec.model.cluster.zip(covariates.clusters.as_deref());
    texts.chain(clusters.map(|(column, cells)| Factor { name: "cluster".into(), column, cells })).collect()
}

/// Comments that say which column each letter stands for.
fn legend(analysis: &Analysis) -> String {
    let spec = &analysis.spec;
    let numeric = analysis.numeric_columns();
    let named = |letter: &str, column: usize| {
        let counted = numeric.get(&column).and_then(|cells| match cells.unit {
            Unit::Number | Unit::Unix { .. } => cells.measure.symbol.as_deref(),
            Unit::Date => Some("days since 1970-01-01"),
            Unit::Time => Some("days since midnight"),
        });
        let counted = counted.map(|unit| format!(", in {unit}")).unwrap_or_default();
        comment(&format!("{letter} is {}{counted}", analysis.table.name(column)))
    };
    let mut legend = named("x", spec.model.x) + &named("y", spec.model.y);
    legend.extend(spec.model.weights.column().map(|column| named("w", column)));
    legend.extend(error_columns(analysis).map(|(name, column)| named(name, column)));
    legend.extend(spec.model.group.map(|column| named("g", column)));
    legend.extend(spec.model.cluster.map(|column| named("cluster", column)));
    legend.extend(spec.model.adjust.iter().map(|&column| named(&adjusting(column), column)));
    legend
}

/// The file's path, if it is plain CSV and every cell that the analysis uses is a bare number or simple text.
fn plain_file(analysis: &Analysis) -> Option<&Path> {
    let table = &analysis.table;
    let spec = &analysis.spec;
    let path = table.plain_csv_path().filter(|_| spec.model.bucket.is_none())?;
    let has_plain_numbers = |column: usize| {
        let is_bare = |input: usize| table.has_bare_numbers(input, &*table.column_without(input, &spec.rows.missing)?);
        table.schema().inputs(column).into_iter().all(|input| is_bare(input).unwrap_or(false))
    };
    let has_plain_text = |column: usize| table.has_simple_text(column).unwrap_or(false);
    let is_plain_filter = |test: &Test| match threshold(test, table, &spec.rows.missing) {
        Ok(Some(_)) => has_plain_numbers(test.column),
        // R's order of text depends on the locale, so only equality is left to it.
        _ => test.comparison.is_about_equality() && has_plain_text(test.column),
    };
    let is_plain = analysis.numeric_columns().into_keys().all(has_plain_numbers)
        && spec.model.group.is_none_or(has_plain_text)
        && factors(analysis).iter().all(|factor| has_plain_text(factor.column))
        && spec.rows.tests().all(is_plain_filter);
    is_plain.then_some(path)
}

fn text_of(column: usize) -> String {
    format!("cells[[{}]]", column + 1)
}

fn numbers_of(column: usize, analysis: &Analysis) -> String {
    if let Some(formula) = analysis.schema().formula(column) {
        let values = formula.text(&|input| numbers_of(input, analysis));
        return format!("(function(v) replace(v, !is.finite(v), NA))(suppressWarnings({values}))");
    }
    let numbers = format!("as.numeric({})", text_of(column));
    let parsed = analysis.table.column_without(column, &analysis.spec.rows.missing);
    let codes: Vec<String> = parsed.iter().flat_map(|parsed| &parsed.codes).map(|code| exact(code.value)).collect();
    if codes.is_empty() { numbers } else { format!("replace({numbers}, {numbers} %in% {}, NA)", vector(codes)) }
}

fn from_plain_file(analysis: &Analysis, path: &Path) -> String {
    let spec = &analysis.spec;
    // R would expand a leading tilde, and gives some bare names meanings of their own.
    let path = bytes(Path::new(".").join(path).as_os_str().as_encoded_bytes());
    let mut code = format!(
        "cells <- read.csv({path}, colClasses = \"character\", na.strings = character(), check.names = FALSE, row.names = NULL)\n\
         d <- data.frame(row = seq_len(nrow(cells)), x = {}, y = {})\n",
        numbers_of(spec.model.x, analysis),
        numbers_of(spec.model.y, analysis)
    );
    code += &match spec.model.weights.column() {
        Some(column) => format!("d$w <- {}\n", numbers_of(column, analysis)),
        None => weights_by_rule(analysis),
    };
    code.extend(
        error_columns(analysis).map(|(name, column)| format!("d${name} <- {}\n", numbers_of(column, analysis))),
    );
    if let Some(column) = spec.model.group {
        code += &format!("d$g <- factor({}, exclude = {})\n", text_of(column), vector(NO_GROUP.map(string)));
    }
    for number in &analysis.selection.covariates.numbers {
        code += &format!("d${} <- {}\n", adjusting(number.column), numbers_of(number.column, analysis));
    }
    for Factor { name, column, .. } in factors(analysis) {
        code += &format!("d${name} <- factor({}, exclude = {})\n", text_of(column), vector(NO_GROUP.map(string)));
    }
    code += &format!("keep <- {}\n", usable(analysis).join(" & "));
    let conditions = wanted(analysis);
    if !conditions.is_empty() {
        let restored =
            if spec.rows.include.is_empty() { String::new() } else { format!(" | {}", among(&spec.rows.include)) };
        code += &format!("wanted <- {}\nkeep <- keep & (wanted %in% TRUE{restored})\n", conditions.join(" &\n  "));
    }
    code + "d <- d[keep, ]\n"
}

fn weights_by_rule(analysis: &Analysis) -> String {
    analysis.spec.model.weights.rule().map(|rule| format!("d$w <- with(d, {rule})\n")).unwrap_or_default()
}

/// The conditions under which a row can be fitted at all.
fn usable(analysis: &Analysis) -> Vec<String> {
    let spec = &analysis.spec;
    let mut conditions = Vec::new();
    for (name, transform) in [("d$x", spec.model.x_transform), ("d$y", spec.model.y_transform)] {
        conditions.push(format!("is.finite({name})"));
        if transform != Transform::None {
            conditions.push(format!("is.finite(suppressWarnings({}))", transformed(name, transform)));
        }
    }
    conditions.extend((spec.model.weights != Weights::None).then(|| "is.finite(d$w) & d$w > 0".into()));

    for number in &analysis.selection.covariates.numbers {
        conditions.push(format!("is.finite(d${})", adjusting(number.column)));
    }
    conditions.extend(spec.rows.last.map(|last| format!("d$row > nrow(d) - {last}")));
    conditions.extend(spec.model.errors.x.map(|_| "is.finite(d$sx) & d$sx >= 0".into()));
    conditions.extend(spec.model.errors.y.map(|_| "is.finite(d$sy) & d$sy > 0".into()));
    conditions.extend(factors(analysis).iter().map(|factor| format!("!is.na(d${})", factor.name)));

    conditions
}

/// The conditions under which the user wants a row fitted.
fn wanted(analysis: &Analysis) -> Vec<String> {
    let spec = &analysis.spec;
    let mut conditions = Vec::new();
    let excluded = spec.rows.exclude.union(&RowSet::of(analysis.table.totals.iter().copied()));
    conditions.extend((!excluded.is_empty()).then(|| format!("!({})", among(&excluded))));
    let within = |name: &str, span: Span| format!("d${name} >= {} & d${name} <= {}", exact(span.low), exact(span.high));
    for region in &spec.rows.boxes {
        conditions.push(format!("!({} & {})", within("x", region.x), within("y", region.y)));
    }
    conditions.extend(spec.rows.conditions().map(|filter| condition(filter, analysis)));
    conditions
}

fn condition(filter: &Filter, analysis: &Analysis) -> String {
    let joined = |parts: Vec<String>, sign: &str| format!("({})", parts.join(sign));
    let each = |parts: &[Filter]| parts.iter().map(|part| condition(part, analysis)).collect();
    match filter {
        Filter::One(test) => comparison(test, analysis),
        Filter::Among(tests) => joined(tests.iter().map(|test| comparison(test, analysis)).collect(), " | "),
        Filter::Not(inner) => format!("(!({}))", condition(inner, analysis)),
        Filter::All(parts) => joined(each(parts), " & "),
        Filter::Any(parts) => joined(each(parts), " | "),
    }
}

fn comparison(test: &Test, analysis: &Analysis) -> String {
    let sign = test.comparison.sign();
    match threshold(test, &analysis.table, &analysis.spec.rows.missing) {
        Ok(Some(threshold)) => format!("{} {sign} {}", numbers_of(test.column, analysis), exact(threshold.value)),
        _ => format!("{} {sign} {}", text_of(test.column), string(&test.value)),
    }
}

fn among(rows: &RowSet) -> String {
    let run = |run: &Range<usize>| match run.len() {
        1 => run.end.to_string(),
        _ => format!("{}:{}", run.start + 1, run.end),
    };
    format!("d$row %in% {}", vector(rows.runs().iter().map(run)))
}

/// Code that turns the groups' numbers, from 1, into `d$g`.
fn groups(analysis: &Analysis, numbers: &str) -> String {
    let Some(categories) = &analysis.categories else { return String::new() };
    let names = vector(categories.names.iter().map(|name| string(name)));
    format!("d$g <- factor({names}[as.integer({numbers})])\n")
}

fn written_out(analysis: &Analysis) -> String {
    let selection = &analysis.selection;
    let sample = &selection.own_points;
    let values = |series: &Series| vector(sample.used.iter().map(|row| exact(series.get(row))));
    let mut code = format!("d <- data.frame(row = {})\n", vector(sample.used.iter().map(|row| (row + 1).to_string())));
    code += &format!("d$x <- {}\nd$y <- {}\n", values(&selection.x.values), values(&selection.y.values));
    for number in &selection.covariates.numbers {
        code += &format!("d${} <- {}\n", adjusting(number.column), values(&number.cells.values));
    }
    let numeric = analysis.numeric_columns();
    code.extend(
        error_columns(analysis).map(|(name, column)| format!("d${name} <- {}\n", values(&numeric[&column].values))),
    );
    for Factor { name, cells, .. } in factors(analysis) {
        code += &format!("d${name} <- factor({})\n", values(&cells.codes));
    }
    code += &match sample.w.as_ref().filter(|_| analysis.spec.model.weights.column().is_some()) {
        Some(weights) => format!("d$w <- {}\n", values(weights)),
        None => weights_by_rule(analysis),
    };
    let number = |row: usize| analysis.group_code(row).map_or("NA".into(), |code| (code + 1).to_string());
    code + &groups(analysis, &vector(sample.used.iter().map(number)))
}

fn from_linefit(analysis: &Analysis) -> String {
    let source = analysis.table.source();
    let mut code = if source.is_piped() {
        let save = command::subcommand("rows", analysis, &["--show", "values", "-o", "linefit-rows.csv"]);
        format!(
            "# The data came through a pipe. Send them to this command first:\n#   {save}\nsaved <- \"linefit-rows.csv\"\n"
        )
    } else {
        let arguments = command::arguments(source, &analysis.spec);
        format!(
            "# The file is not plain CSV, so linefit reads it, and must be on the PATH.\n\
             arguments <- tempfile()\nsaved <- tempfile()\nwriteLines({}, arguments, useBytes = TRUE)\n\
             stopifnot(system2(\"linefit\", c(\"rows\", shQuote(paste0(\"@\", arguments)), \"--show\", \"values\"), stdout = saved) == 0)\n",
            vector(arguments.iter().map(|argument| bytes(argument.as_bytes())))
        )
    };
    let unread = column_count(analysis, Extras::default()) - 2;
    code += &format!(
        "rows <- read.csv(saved, check.names = FALSE, colClasses = c(\"integer\", \"character\", rep(\"NULL\", {unread}), rep(\"numeric\", 4)))\n\
         rows <- rows[rows$status == \"used\", ]\n\
         d <- data.frame(row = rows$row, x = rows$x_value, y = rows$y_value)\n"
    );
    code.extend((analysis.spec.model.weights != Weights::None).then_some("d$w <- rows$weight_value\n"));
    code + &groups(analysis, "rows$group_number")
}

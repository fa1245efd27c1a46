//! JSON, with unrounded numbers and `null` for whatever is undefined.

use serde_json::{Value, json};

use super::{Report, Section};
use crate::analysis::choice::{Chosen, Ranking};
use crate::analysis::{Analysis, Check};
use crate::data::{CellFormat, Column, Form, Schema};
use crate::present::text::is_unsafe;
use crate::present::{command, lab, names, sentences, tables, verdicts};
use crate::stats::assumptions::SHAPIRO_LIMIT;
use crate::stats::simulation::{Estimator, Experiment, Tallies};

/// Characters that a terminal would act on are escaped, which changes no value.
fn text(value: &Value) -> String {
    let escape = |character: char| match character != '\n' && is_unsafe(character) {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.to_string(),
    };
    format!("{value:#}\n").chars().map(escape).collect()
}

/// One object with the keys of both.
fn merged(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

pub(super) fn fit(report: &Report) -> String {
    let analysis = &*report.analysis;
    let (spec, schema) = (&analysis.spec, analysis.schema());
    let note = |code: &str, message: String| json!({"code": code, "message": message});
    let notes = analysis.notes().into_iter().map(|found| note(found.code(), sentences::note(analysis, found)));
    let notes = notes.chain(report.choice().map(|message| note("x_chosen", message)));
    let notes = notes.chain(tables::group_warnings(analysis).into_iter().map(|(code, message)| note(code, message)));
    let mut all = json!({
        "x": schema.name(spec.x),
        "y": schema.name(spec.y),
        "n": analysis.fit().n,
        "left_out": analysis.selection.left_out,
        "notes": notes.collect::<Vec<_>>(),
        "model": {
            "x_transform": spec.x_transform.name(),
            "y_transform": spec.y_transform.name(),
            "degree": spec.shape.degree,
            "intercept": spec.shape.intercept,
            "weights": spec.weights.name(schema),
            "se": spec.std_errors.name(),
            "level": spec.level,
            "compared": if let Chosen::ByCorrelation(compared) = report.chosen { Some(compared) } else { None },
        },
        "reading": reading(analysis),
        "command": command::subcommand("fit", analysis, &[]),
    });
    for &section in &report.sections {
        all[Section::ALL[section as usize].1] = self::section(analysis, section);
    }
    text(&all)
}

fn reading(analysis: &Analysis) -> Value {
    let table = &analysis.table;
    let provenance = table.provenance();
    let (delimiter, sheet) = match provenance.form {
        Form::Delimited(separator) => (Some(separator.name()), None),
        Form::Sheet { name, .. } => (None, Some(name)),
    };
    let format = |column: &Column| match column.format {
        CellFormat::Number(decimal) => decimal.name(),
        CellFormat::Date(_) if !column.format_mattered => "date",
        CellFormat::Date(order) => order.name(),
    };
    json!({
        "summary": sentences::reading(table, Some(analysis)),
        "rows": table.rows(),
        "delimiter": delimiter,
        "header_line": provenance.header_lines.map(|lines| *lines.start()),
        "skipped_lines": provenance.skipped.total(),
        "encoding": provenance.encoding.map_or("UTF-8", |encoding| encoding.name()),
        "sheet": sheet,
        "x_format": format(&analysis.selection.x),
        "y_format": format(&analysis.selection.y),
    })
}

/// The answers of the line through all the used rows, each of which says whether it is pooled over groups.
fn pooled_answers(analysis: &Analysis, answers: Vec<impl serde::Serialize>) -> Value {
    let label = json!({"pooled": analysis.spec.group.is_some()});
    answers.iter().map(|answer| merged(json!(answer), label.clone())).collect()
}

fn section(analysis: &Analysis, section: Section) -> Value {
    match section {
        Section::Coefficients => {
            let all = analysis.model.inference.coefficients().into_iter();
            all.map(|coefficient| merged(json!({"term": names::term(analysis, coefficient.power)}), json!(coefficient))).collect()
        }
        Section::Summary => json!(analysis.summary()),
        Section::Anova => json!(analysis.fit().anova()),
        Section::Correlation => json!(analysis.correlation()),
        Section::Ranks => json!(analysis.ranks()),
        Section::SlopeTest => json!(analysis.slope_test().map(|(slope, test)| json!({"null": slope, "t": test.t, "p": test.p}))),
        Section::Predictions => pooled_answers(analysis, analysis.predictions(&analysis.model)),
Section::Solutions => pooled_answers(analysis, analysis.solutions(&analysis.model)),
        Section::Alternatives => json!(analysis.alternatives()),
        Section::Working => json!(analysis.working()),
        Section::Groups => json!(analysis.groups().map(|groups| {
            let lines = groups.lines.iter().map(|line| {
                let estimate = |power: usize| line.model.as_ref().map(|model| model.fit().estimate(power));
                let powers = usize::from(!analysis.spec.shape.intercept)..=analysis.spec.shape.degree;
                let (intercept, all) = (estimate(0).filter(|_| analysis.spec.shape.intercept), powers.map(estimate).collect::<Vec<_>>());
                let predictions = line.model.as_ref().map(|model| analysis.predictions(model));
                let solutions = line.model.as_ref().map(|model| analysis.solutions(model));
                json!({
                    "name": line.name,
                    "n": line.n,
                    "intercept": intercept,
                    "slope": estimate(1),
                    "estimates": all,
                    "predictions": predictions,
                    "solutions": solutions,
                })
            });
            json!({"lines": lines.collect::<Vec<_>>(), "equal_slopes": groups.equal_slopes, "equal_intercepts": groups.equal_intercepts})
        })),
        Section::Checks => {
            let lack_of_fit = ("lack_of_fit", json!(analysis.checks().lack_of_fit.map(|lack| lack.test)));
            Check::ALL.into_iter().map(|one| (one.key(), check(analysis, one))).chain([lack_of_fit]).collect()
        }
    }
}

fn check(analysis: &Analysis, check: Check) -> Value {
    let checks = analysis.checks();
    let test = checks.test(check);
    let figures = json!({"statistic": test.and_then(|test| test.statistic), "p": test.map(|test| test.p), "size": test.map(|test| test.size)});
    let figures = match check {
        Check::Linearity | Check::Independence => figures,
        Check::EqualVariance => {
            let stretches = checks.stretches.map(|test| json!({"f": test.statistic, "p": test.p, "size": test.size}));
            merged(figures, json!({"halves": checks.halves.unwrap_or_default(), "stretches": stretches}))
        }
        Check::Normality => {
            let name = if analysis.fit().n <= SHAPIRO_LIMIT { "shapiro-wilk" } else { "jarque-bera" };
            merged(figures, json!({"test": name, "within_two": checks.within_two}))
        }
        Check::Influence => {
            let (row, cooks_d) = checks.most_influential.map(|(row, cooks_d)| (row + 1, cooks_d)).unzip();
            json!({"row": row, "cooks_d": cooks_d, "outlier_p": checks.outlier_p})
        }
    };
    let (verdict, message) = (checks.finding(check).verdict.name(), verdicts::message(analysis, check));
    merged(json!({"verdict": verdict, "message": message, "advice": verdicts::advice(analysis, check, None)}), figures)
}

pub fn rank(ranking: &Ranking, schema: &Schema) -> String {
    text(
        &ranking
            .columns
            .iter()
            .map(|ranked| json!({"x": schema.name(ranked.column), "n": ranked.n, "r": ranked.r, "p": ranked.p}))
            .collect(),
    )
}

pub fn simulation(experiment: &Experiment, outcome: &Tallies) -> String {
    let truth = &experiment.truth;
    let of = |estimator: Estimator| {
        let (tally, promise) = (outcome.of(estimator), experiment.theory(estimator));
        let figures = json!({"true": promise.mean, "mean": tally.mean(), "sd": tally.sd(), "theory_sd": promise.sd});
        merged(figures, json!(outcome.coverage(estimator).map(|coverage| json!({"coverage": coverage}))))
    };
    text(&json!({
        "samples": outcome.samples,
        "n": truth.x.len(),
        "seed": truth.seed,
        "errors": lab::ERRORS[truth.errors as usize].1,
        "level": truth.level,
        "slope": of(Estimator::Slope),
        "intercept": of(Estimator::Intercept),
        "mse": of(Estimator::Mse),
        "end_points_slope": of(Estimator::EndPointsSlope),
    }))
}

//! JSON, with unrounded numbers and `null` for whatever is undefined.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::calibration;
use super::contents::{Report, Section};
use super::groups::Figures;
use crate::analysis::choice::Chosen;
use crate::analysis::diagnosis::{Mended, Named};
use crate::analysis::ranking::{Ranked, Ranking};
use crate::analysis::{Analysis, Check, Note};
use crate::data::{CellFormat, Column, Form, Schema};
use crate::present::text::is_unsafe;
use crate::present::verdicts::{self, Means};
use crate::present::{names, notes, sentences};
use crate::request::command;
use crate::stats::FTest;
use crate::stats::simulation::{Estimator, Experiment, Tallies};

/// Characters that a terminal would act on are escaped, which changes no value.
pub(super) fn text(value: &(impl Serialize + ?Sized)) -> String {
    // Writing fails only for a map whose keys are not text, and there is none.
    let written = serde_json::to_string_pretty(value).unwrap_or_default() + "\n";
    let mut text = String::with_capacity(written.len());
    for character in written.chars() {
        if character != '\n' && is_unsafe(character) {
            text += &format!("\\u{:04x}", u32::from(character));
        } else {
            text.push(character);
        }
    }
    text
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
    let opening = json!({
        "x": analysis.x_name(),
        "y": analysis.y_name(),
        "n": analysis.model.n,
        "left_out": analysis.selection.left_out,
        "notes": all_notes(report),
        "model": model(report),
        "reading": reading(analysis),
        "command": command::subcommand("fit", analysis, &[]),
    });
    text(&Whole { opening, sections: Sections(report) })
}

#[derive(Serialize)]
struct Whole<'a> {
    #[serde(flatten)]
    opening: Value,
    #[serde(flatten)]
    sections: Sections<'a>,
}

struct Sections<'a>(&'a Report);

impl Serialize for Sections<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(report) = self;
        serializer.collect_map(report.sections.iter().map(|&shown| (shown.name(), section(report, shown))))
    }
}

/// A section. The groups stay typed, since a million of them would take gigabytes as a [`Value`].
#[derive(Serialize)]
#[serde(untagged)]
enum Contents<'a> {
    Plain(Value),
    Groups { lines: Vec<Figures<'a>>, equal_slopes: FTest, equal_intercepts: FTest },
}

fn solutions(analysis: &Analysis) -> Value {
    let mut all = pooled_answers(analysis, analysis.solutions(&analysis.model));
    for (place, sooner) in analysis.solutions_lately(analysis.whole_line()).into_iter().enumerate() {
        all[place]["lately"] = json!(sooner);
    }
    all
}

fn all_notes(report: &Report) -> Vec<Value> {
    let analysis = &*report.analysis;
    let worded = |note: Note| json!({"code": note.code(), "message": notes::sentence(analysis, note)});
    let mut all: Vec<Value> = analysis.notes().into_iter().map(worded).collect();
    all.extend(report.choice().map(|message| json!({"code": "x_chosen", "message": message})));
    all.extend(analysis.group_notes().into_iter().map(worded));
    all
}

fn model(report: &Report) -> Value {
    let spec = &report.analysis.spec;
    let compared = if let Chosen::ByCorrelation { compared, .. } = report.chosen { Some(compared) } else { None };
    json!({
        "x_transform": spec.model.x_transform.name(),
        "y_transform": spec.model.y_transform.name(),
        "degree": spec.model.shape.degree,
        "intercept": spec.model.shape.intercept,
        "weights": spec.model.weights.name(report.analysis.schema()),
        "se": spec.model.std_errors.name(),
        "method": spec.model.method.name(),
    "ratio": spec.model.ratio,
    "x_error": spec.model.errors.x.map(|column| report.analysis.table.name(column)),
    "y_error": spec.model.errors.y.map(|column| report.analysis.table.name(column)),
        "adjust": spec.model.adjust.iter().map(|&column| report.analysis.table.name(column)).collect::<Value>(),
        "cluster": spec.model.cluster.map(|column| report.analysis.table.name(column)),
        "differences": spec.model.differences,
        "bucket": spec.model.bucket.map(crate::analysis::Bucket::name),
        "level": spec.questions.level,
        "compared": compared,
    })
}

fn format_name(column: &Column) -> &'static str {
    match column.format {
        CellFormat::Number(decimal) => decimal.name(),
        CellFormat::Date(_) if !column.format_mattered => "date",
        CellFormat::Date(order) => order.name(),
    }
}

fn reading(analysis: &Analysis) -> Value {
    let table = &analysis.table;
    let provenance = table.provenance();
    let (delimiter, sheet) = match provenance.form {
        Form::Delimited(separator) => (Some(separator.name()), None),
        Form::Sheet { name, .. } => (None, Some(name)),
        _ => (None, None),
    };
    json!({
        "summary": sentences::reading(table, Some(analysis)),
        "rows": table.rows(),
        "delimiter": delimiter,
        "header_line": provenance.header_lines.map(|lines| *lines.start()),
        "skipped_lines": provenance.skipped.total(),
        "encoding": provenance.encoding.map_or("UTF-8", |encoding| encoding.name()),
        "sheet": sheet,
        "x_format": format_name(&analysis.selection.x),
        "y_format": format_name(&analysis.selection.y),
        "x_unit": analysis.selection.x.measure.symbol,
        "y_unit": analysis.selection.y.measure.symbol,
    })
}

fn section(report: &Report, section: Section) -> Contents<'_> {
    let analysis = &*report.analysis;
    Contents::Plain(match section {
        Section::Diagnosis => diagnosis(analysis),
        Section::Calibration => calibration::json_of(analysis, None),
        Section::Coefficients => coefficients(analysis),
        Section::Summary => json!(analysis.summary()),
        Section::ChiSquared => json!(analysis.model.chi_squared()),
        Section::Agreement => json!(analysis.agreement()),
        Section::Anova => json!(analysis.model.anova()),
        Section::Correlation => json!(analysis.correlation()),
        Section::Ranks => json!(analysis.ranks()),
        Section::SlopeTest => json!(analysis.slope_test()),
        Section::Predictions => pooled_answers(analysis, analysis.predictions(&analysis.model)),
        Section::Solutions => solutions(analysis),
        Section::OtherLines => json!(analysis.other_lines()),
        Section::Working => json!(analysis.working()),
        Section::Groups => return groups(report),
        Section::Checks => checks(analysis),
    })
}

fn diagnosis(analysis: &Analysis) -> Value {
    let found = analysis.diagnosis();
    let cause = |named: &Named| {
        json!({
            "cause": named.cause.code(),
            "message": crate::present::diagnosis::message(analysis, found, &named.cause),
            "column": named.cause.column().map(|column| analysis.table.name(column)),
            "rows": named.cause.rows().iter().map(|row| row + 1).collect::<Value>(),
            "flags": command::remedy_flags(analysis, named.remedy),
        })
    };
    let mended = found.mended.as_ref().map(|Mended { slope, .. }| {
        json!({
            "flags": command::remedy_flags(analysis, found.remedies()),
            "estimate": slope.estimate,
            "low": slope.low,
            "high": slope.high,
        })
    });
    json!({"causes": found.causes.iter().map(cause).collect::<Value>(), "mended": mended})
}

fn coefficients(analysis: &Analysis) -> Value {
    let terms = analysis.terms().into_iter();
    terms.map(|term| merged(json!({"term": names::of_term(analysis, term.of)}), json!(term.coefficient))).collect()
}

/// The answers of the line through all the used rows, each of which says whether it is pooled over groups.
fn pooled_answers(analysis: &Analysis, answers: Vec<impl Serialize>) -> Value {
    let label = json!({"pooled": analysis.spec.model.group.is_some()});
    answers.iter().map(|answer| merged(json!(answer), label.clone())).collect()
}

fn groups(report: &Report) -> Contents<'_> {
    let analysis = &*report.analysis;
    let Some(groups) = analysis.groups() else { return Contents::Plain(Value::Null) };
    let mut lines = Figures::of_all(analysis);
    if report.sections.contains(&Section::Calibration) {
        lines.iter_mut().for_each(|line| line.add_calibration(analysis));
    }
    Contents::Groups { lines, equal_slopes: groups.equal_slopes, equal_intercepts: groups.equal_intercepts }
}

fn checks(analysis: &Analysis) -> Value {
    let mut all: Value = Check::ALL.into_iter().map(|one| (one.key(), check(analysis, one))).collect();
    all["lack_of_fit"] = json!(analysis.checks().evidence.lack_of_fit.map(|lack| lack.test));
    all
}

fn check(analysis: &Analysis, check: Check) -> Value {
    let evidence = &analysis.checks().evidence;
    let test = evidence.test(check);
    let of_test = json!({
        "statistic": test.and_then(|test| test.statistic),
        "p": test.map(|test| test.p),
        "size": test.map(|test| test.size),
    });
    let figures = match check {
        Check::Linearity | Check::Independence => of_test,
        Check::EqualVariance => {
            let stretches =
                evidence.brown_forsythe.map(|test| json!({"f": test.statistic, "p": test.p, "size": test.size}));
            merged(of_test, json!({"halves": evidence.goldfeld_quandt.unwrap_or_default(), "stretches": stretches}))
        }
        Check::Normality => {
            merged(of_test, json!({"test": <&str>::from(evidence.normality_test), "within_two": evidence.within_two}))
        }
        Check::Influence => json!({
            "row": evidence.most_influential.map(|top| top.row + 1),
            "cooks_d": evidence.most_influential.and_then(|top| top.cooks_d),
            "outlier_p": evidence.outlier_p,
        }),
    };
    let words = json!({
        "verdict": analysis.checks().finding(check).verdict.name(),
        "message": verdicts::message(analysis, check),
        "advice": verdicts::advice(analysis, check, Means::Flags),
    });
    merged(words, figures)
}

pub fn rank(ranking: &Ranking, schema: &Schema) -> String {
    let entry = |ranked: &Ranked| {
        json!({
            "x": schema.name(ranked.column),
            "n": ranked.n,
            "r": ranked.r,
            "p": ranked.p,
            "strength": ranked.strength.map(|strength| strength.share),
            "curve": ranked.is_curve(),
        })
    };
    text(&ranking.columns.iter().map(entry).collect::<Value>())
}

fn estimator(experiment: &Experiment, tallies: &Tallies, estimator: Estimator) -> Value {
    let tally = tallies.of(estimator);
    let theory = experiment.theory(estimator);
    let mut figures = json!({"true": theory.mean, "mean": tally.mean(), "sd": tally.sd(), "theory_sd": theory.sd});
    if let Some(coverage) = tallies.coverage(estimator) {
        figures["coverage"] = json!(coverage);
    }
    figures
}

pub fn simulation(experiment: &Experiment, tallies: &Tallies) -> String {
    let truth = &experiment.truth;
    text(&json!({
        "samples": tallies.samples,
        "n": truth.x.len(),
        "seed": truth.seed,
        "errors": <&str>::from(truth.errors),
        "level": truth.level,
        "slope": estimator(experiment, tallies, Estimator::Slope),
        "intercept": estimator(experiment, tallies, Estimator::Intercept),
        "mse": estimator(experiment, tallies, Estimator::Mse),
        "end_points_slope": estimator(experiment, tallies, Estimator::EndPointsSlope),
    }))
}

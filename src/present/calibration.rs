//! A calibration as tables, for reports and for the explorer.

use super::answers::Answer;
use super::document::{Element, TextColumn, TextTable};
use super::ink::Ink;
use super::number::{UNDEFINED, brief, count, counted, exact, figure, fixed, rounded};
use super::verdicts::Means;
use super::{diagnosis, names, notes};
use crate::analysis::calibration::limits::Limits;
use crate::analysis::calibration::readback::{AT_LOWEST, Level, Readback, Readbacks};
use crate::analysis::calibration::suggestions::Amplification;
use crate::analysis::calibration::unknowns::{Reach, Unknown};
use crate::analysis::calibration::{Analyte, Calibration, MOST_ROWS, NoCalibration};
use crate::analysis::{Analysis, Weights};

/// Some elements, and the row of the file that each row of their table stands for.
pub struct Part {
    pub elements: Vec<Element>,
    pub rows: Vec<usize>,
}

impl From<Vec<Element>> for Part {
    fn from(elements: Vec<Element>) -> Self {
        Self { elements, rows: Vec::new() }
    }
}

pub fn weights_name(weights: Weights) -> &'static str {
    weights.rule().unwrap_or("none")
}

fn percentage(value: Option<f64>) -> String {
    value.map_or(String::new(), |value| format!("{}%", fixed(value, 1)))
}

pub fn why_none(reason: NoCalibration) -> String {
    match reason {
        NoCalibration::TooManyRows => format!("A calibration is made for files of up to {} rows.", count(MOST_ROWS)),
        NoCalibration::NotReadings => "A calibration needs each row's own reading, and amounts as x.".into(),
        NoCalibration::CannotBeSolved => {
            "A calibration needs a straight line, or a quadratic that does not turn among the standards.".into()
        }
    }
}

/// A file of unknowns carries no warnings, so it is not written while its figures would mislead.
pub fn why_no_unknowns(analysis: &Analysis, means: Means) -> Option<String> {
    let suggested = match analysis.calibration() {
        Ok(calibration) => &calibration.suggestions,
        Err(reason) => return Some(why_none(reason)),
    };
    let unapplied = |column: usize, key: &str, flag: &str| {
        let name = analysis.table.name(column);
        match means {
            Means::Keys => format!("{name} is not applied; press C, then {key}"),
            Means::Flags => format!("the unknowns depend on the column {name}; give it to {flag}"),
        }
    };
    let of_analytes = suggested.analyte.map(|column| unapplied(column, "g", "--group"));
    of_analytes.or_else(|| suggested.dilution.map(|column| unapplied(column, "d", "--dilution")))
}

/// What the user should settle before trusting the figures, the most pressing first.
fn doubts(analysis: &Analysis, calibration: &Calibration, means: Means) -> Vec<String> {
    let way = |key: &str, flag: String| if matches!(means, Means::Keys) { key.to_owned() } else { flag };
    let suggested = &calibration.suggestions;
    let mut doubts = Vec::new();
    if let Some(name) = suggested.analyte.map(|column| analysis.table.name(column)) {
        doubts.push(format!("Each {name} needs a line of its own; {} gives it one.", way("g", "--group".into())));
    }
    if let Some(condition) = suggested.standards.as_ref().map(|filter| filter.text(analysis.schema())) {
        doubts.push(format!("The line has controls in it; {} keeps only {condition}.", way("s", "--standards".into())));
    }
    if let Some(name) = suggested.dilution.map(|column| analysis.table.name(column)) {
        doubts.push(format!("The column {name} is not applied; {} applies it.", way("d", "--dilution".into())));
    }
    let has_failure =
        calibration.analytes.iter().flat_map(|analyte| &analyte.standards.rows).any(|standard| standard.fails);
    if !has_failure || !doubts.is_empty() {
        return doubts;
    }
    if suggested.is_curved {
        let remedy = diagnosis::actions(analysis, analysis.diagnosis());
        doubts.push(format!("The standards do not follow a line; {} {remedy}.", way("F", "--mend".into())));
    } else if let Some(best) = calibration.best_weights().filter(|&best| best != analysis.spec.model.weights) {
        let flag = best.rule().map_or("leaving --weights out".into(), |rule| format!("--weights {rule}"));
        doubts.push(format!(
            "Some standards fail. Weights of {} read them back best; {} takes those.",
            weights_name(best),
            way("w", flag)
        ));
    }
    doubts
}

fn unknowns(analysis: &Analysis, all: &[Unknown]) -> Part {
    let answers: Vec<Answer> = all.iter().map(|unknown| Answer::of_solution(analysis, unknown.solution)).collect();
    let name = |unknown: &Unknown| {
        if unknown.name.is_empty() { format!("row {}", unknown.rows[0] + 1) } else { unknown.name.clone() }
    };
    let remark = |unknown: &Unknown| match unknown.reach {
        _ if unknown.is_discordant => "readings disagree",
        Reach::Below => "below the standards",
        Reach::Within => "",
        Reach::Above => "above the standards",
    };
    let table = TextTable::new(
        TextColumn::names("sample", all.iter().map(name)),
        [
            TextColumn::figures("n", all.iter().map(|unknown| unknown.rows.len().to_string())),
            TextColumn::figures(analysis.y_name(), all.iter().map(|unknown| figure(unknown.solution.y))),
            TextColumn::figures(analysis.x_name(), answers.iter().map(|answer| &answer.found)),
            TextColumn::figures(
                format!("{} interval", names::level(analysis)),
                answers.iter().map(|answer| &answer.range),
            ),
            TextColumn::names("", all.iter().map(remark)),
        ],
    );
    let diluted =
        analysis.spec.rows.dilution.map(|column| format!(", and is multiplied by {}", analysis.table.name(column)));
    let method = format!("Each interval is for the mean of the sample's n readings{}.", diluted.unwrap_or_default());
    Part {
        elements: vec![Element::heading("Unknowns"), Element::Table(table), Element::aside(method)],
        rows: all.iter().map(|unknown| unknown.rows[0]).collect(),
    }
}

/// A row of the table of standards or controls.
struct Entry<'a> {
    readback: &'a Readback,
    remark: &'static str,
    /// Its level's figures stand beside the last of its rows.
    level: Option<&'a Level>,
}

fn entries<'a>(readbacks: &'a Readbacks, excluded: &'a [Readback]) -> Vec<Entry<'a>> {
    let entry =
        |readback: &'a Readback| Entry {
            readback, remark: if readback.fails { "✗ outside" } else { "" }, level: None
        };
    let mut entries: Vec<Entry> = readbacks.rows.iter().map(entry).collect();
    entries.extend(excluded.iter().map(|readback| Entry { readback, remark: "excluded", level: None }));
    entries.sort_by(|one, other| {
        one.readback.x.total_cmp(&other.readback.x).then(one.readback.row.cmp(&other.readback.row))
    });
    for level in readbacks.levels.iter().filter(|level| level.n > 1) {
        let after = entries.partition_point(|entry| entry.readback.x <= level.x);
        entries[after - 1].level = Some(level);
    }
    entries
}

fn readbacks(title: &str, analysis: &Analysis, entries: &[Entry]) -> Part {
    let column =
        |heading: &str, cell: &dyn Fn(&Entry) -> String| TextColumn::figures(heading, entries.iter().map(cell));
    let mut columns = vec![
        column(analysis.x_name(), &|entry| brief(entry.readback.x, 6)),
        column("found", &|entry| figure(entry.readback.found)),
        column("accuracy", &|entry| percentage(entry.readback.accuracy)),
    ];
    if entries.iter().any(|entry| entry.level.is_some()) {
        columns.push(column("mean", &|entry| entry.level.map_or(String::new(), |level| figure(level.mean))));
        columns.push(column("CV", &|entry| percentage(entry.level.and_then(|level| level.cv))));
    }
    columns.push(TextColumn::names("", entries.iter().map(|entry| entry.remark)));
    let names = entries.iter().map(|entry| format!("{} {}", entry.readback.row + 1, entry.readback.name));
    let table = TextTable::new(TextColumn::names("row", names), columns);
    Part {
        elements: vec![Element::heading(title), Element::Table(table)],
        rows: entries.iter().map(|entry| entry.readback.row).collect(),
    }
}

/// How many of the standards and controls pass.
fn verdict(analysis: &Analysis, analyte: &Analyte) -> Element {
    let passing = |readbacks: &Readbacks, noun: &str| {
        let judged = readbacks.rows.iter().filter(|row| row.x != 0.0);
        let total = judged.clone().count();
        (total > 0).then(|| format!("{} of {}", count(judged.filter(|row| !row.fails).count()), counted(total, noun)))
    };
    let counts: Vec<String> = [passing(&analyte.standards, "standard"), passing(&analyte.controls, "control")]
        .into_iter()
        .flatten()
        .collect();
    let tolerance = analysis.spec.questions.tolerance;
    let has_failure = analyte.standards.rows.iter().chain(&analyte.controls.rows).any(|row| row.fails);
    let text = format!(
        "Within ±{}% (±{}% at the lowest standard): {}.",
        exact(tolerance),
        brief(tolerance * AT_LOWEST, 3),
        counts.join(" and ")
    );
    Element::Text(text, if has_failure { Ink::Doubt } else { Ink::Good })
}

fn weightings(analysis: &Analysis, analyte: &Analyte) -> Vec<Element> {
    let all = &analyte.weightings;
    let least = all.iter().filter_map(|one| one.sum_abs_error).fold(f64::INFINITY, f64::min);
    let remarks =
        all.iter().map(|one| match (one.weights == analysis.spec.model.weights, one.sum_abs_error == Some(least)) {
            (true, true) => "in use, and best",
            (true, false) => "in use",
            (false, true) => "best",
            (false, false) => "",
        });
    let sums = all.iter().map(|one| one.sum_abs_error.map_or(UNDEFINED.into(), |sum| fixed(sum, 1)));
    let table = TextTable::new(
        TextColumn::names("weights", all.iter().map(|one| weights_name(one.weights))),
        [TextColumn::figures("sum of |% error|", sums), TextColumn::names("", remarks)],
    );
    vec![Element::heading("Weightings"), Element::Table(table)]
}

fn limits(analysis: &Analysis, limits: Limits) -> Vec<Element> {
    let din = format!("DIN 32645, one-sided {}", names::level(analysis));
    let table = TextTable::new(
        TextColumn::names("limit", ["detection (LOD)", "quantitation (LOQ)", "decision", "detection"]),
        [
            TextColumn::figures(
                analysis.x_name(),
                [limits.lod, limits.loq, limits.decision, limits.detection].map(|limit| rounded(limit, 3)),
            ),
            TextColumn::names("method", ["3.3 s/b, ICH Q2", "10 s/b, ICH Q2", &din, "twice that, DIN 32645"]),
        ],
    );
    let weighted = limits
        .at_lowest_standard
        .then(|| Element::aside("With weights, s is that of a reading at the lowest standard."));
    [Element::heading("Limits"), Element::Table(table)].into_iter().chain(weighted).collect()
}

fn of_analyte(analysis: &Analysis, analyte: &Analyte) -> Vec<Part> {
    let title = analyte.name.as_ref().map_or("Calibration".into(), |name| format!("Calibration of {name}"));
    let mut opening = vec![Element::heading(title), verdict(analysis, analyte)];
    let amplification =
        analysis.amplification(analyte.slope).filter(|found| matches!(found, Amplification::Efficiency(_)));
    opening.extend(amplification.map(|found| Element::text(notes::amplification(analysis, found, Means::Flags))));
    let mut parts = vec![opening.into()];
    parts.extend((!analyte.unknowns.is_empty()).then(|| unknowns(analysis, &analyte.unknowns)));
    parts.push(readbacks("Standards", analysis, &entries(&analyte.standards, &analyte.excluded.rows)));
    parts.extend(
        (!analyte.controls.rows.is_empty()).then(|| readbacks("Controls", analysis, &entries(&analyte.controls, &[]))),
    );
    parts.extend((!analyte.weightings.is_empty()).then(|| weightings(analysis, analyte).into()));
    parts.extend(analyte.limits.map(|found| limits(analysis, found).into()));
    parts
}

pub fn parts(analysis: &Analysis, means: Means) -> Vec<Part> {
    let calibration = match analysis.calibration() {
        Ok(calibration) => calibration,
        Err(reason) => return vec![vec![Element::heading("Calibration"), Element::text(why_none(reason))].into()],
    };
    let doubts = doubts(analysis, calibration, means).into_iter().map(|doubt| Element::Text(doubt, Ink::Doubt));
    // Figures from one line through several analytes are those of none.
    if calibration.suggestions.analyte.is_some() {
        return vec![Vec::from_iter([Element::heading("Calibration")].into_iter().chain(doubts)).into()];
    }
    let mut parts: Vec<Part> = calibration.analytes.iter().flat_map(|analyte| of_analyte(analysis, analyte)).collect();
    if let Some(first) = parts.first_mut() {
        first.elements.splice(1..1, doubts);
    }
    parts
}

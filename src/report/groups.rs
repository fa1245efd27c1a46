//! Every group's line, as CSV, JSON or text.

use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

use super::format::Format;
use super::rows::{write_cell, write_figures};
use super::{calibration, json, text};
use crate::analysis::{Analysis, GroupLine, Prediction, Solution};
use crate::data::Unit;
use crate::present::document::lay_out;
use crate::present::number::to_the_second;
use crate::present::{Style, groups};
use crate::stats::FitError;

const COLUMNS: &str = "name,n,intercept,slope,std_error,low,high,p,r_squared,sigma";
const OF_A_PREDICTION: [&str; 5] =
    ["predict_at", "predicted", "predicted_low", "predicted_high", "predicted_extrapolated"];
const OF_A_SOLUTION: [&str; 5] = ["solve_for", "solved", "solved_low", "solved_high", "solved_extrapolated"];
/// The groups that one thread writes at a time.
const BATCH: usize = 256;
/// A group's figures stay on one line of text, up to this width.
const WIDEST_TEXT: usize = 400;

/// What is written of a group.
#[derive(Serialize)]
pub(super) struct Figures<'a> {
    name: &'a str,
    n: usize,
    intercept: Option<f64>,
    slope: Option<f64>,
    std_error: Option<f64>,
    low: Option<f64>,
    high: Option<f64>,
    p: Option<f64>,
    r_squared: Option<f64>,
    sigma: Option<f64>,
    estimates: Vec<Option<f64>>,
    predictions: Option<Vec<Prediction>>,
    solutions: Option<Vec<Solution>>,
    no_line: Option<&'static str>,
    /// Where its latest rows have left its line: for each solution theirs, if that is sooner.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    solutions_lately: Vec<Option<Solution>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    calibration: Option<Box<Value>>,
}

fn code_of(error: FitError) -> &'static str {
    match error {
        FitError::TooFewRows => "too_few_rows",
        FitError::ConstantX => "constant_x",
        FitError::TooFewDistinctX => "too_few_distinct_x",
        FitError::TooFewDigits | FitError::OutOfRange | FitError::UnequalLengths => "too_few_digits",
    }
}

impl<'a> Figures<'a> {
    fn new(analysis: &Analysis, line: &'a GroupLine) -> Self {
        let spec = &analysis.spec.model;
        let model = line.model.as_ref().ok();
        let slope = model.map(|model| model.slope());
        let estimate = |power: usize| model.map(|model| model.estimate(power));
        Self {
            name: &line.name,
            n: line.n,
            intercept: estimate(0).filter(|_| spec.shape.intercept),
            slope: slope.map(|slope| slope.estimate),
            std_error: slope.and_then(|slope| slope.std_error),
            low: slope.and_then(|slope| slope.low),
            high: slope.and_then(|slope| slope.high),
            p: slope.and_then(|slope| slope.p),
            r_squared: model.and_then(|model| model.r_squared()),
            sigma: line.sigma,
            estimates: spec.powers().map(estimate).collect(),
            predictions: model.map(|model| analysis.predictions(model)),
            solutions: model.map(|model| analysis.solutions(model)),
            no_line: line.model.as_ref().err().copied().map(code_of),
            solutions_lately: line.answering().map(|line| analysis.solutions_lately(line)).unwrap_or_default(),
            calibration: None,
        }
    }

    pub(super) fn add_calibration(&mut self, analysis: &Analysis) {
        self.calibration = Some(Box::new(calibration::json_of(analysis, Some(self.name))));
    }

    pub(super) fn of_all(analysis: &'a Analysis) -> Vec<Self> {
        analysis.group_lines().par_iter().map(|line| Self::new(analysis, line)).collect()
    }

    fn write_csv(&self, analysis: &Analysis, out: &mut Vec<u8>) {
        let spec = &analysis.spec;
        write_cell(self.name, out);
        out.push(b',');
        out.extend_from_slice(itoa::Buffer::new().format(self.n).as_bytes());
        write_figures(
            [self.intercept, self.slope, self.std_error, self.low, self.high, self.p, self.r_squared, self.sigma],
            out,
        );
        for (_, &estimate) in spec.model.powers().zip(&self.estimates).filter(|&(power, _)| power > 1) {
            write_figures([estimate], out);
        }
        for (place, &x) in spec.questions.predict.iter().enumerate() {
            let found = self.predictions.as_ref().map(|all| all[place]);
            write_answer(x, found.map(|at| [at.fit, at.low, at.high]), found.map(|at| at.extrapolated), out);
        }
        for (place, &y) in spec.questions.solve.iter().enumerate() {
            let found = self.solutions.as_ref().map(|all| all[place]).filter(|at| at.x.is_some());
            write_answer(y, found.map(|at| [at.x, at.low, at.high]), found.map(|at| at.extrapolated), out);
        }
        out.push(b',');
        out.extend_from_slice(self.no_line.unwrap_or_default().as_bytes());
        for place in 0..dated_solutions(analysis) {
            let by_whole = self.solutions.as_ref().map(|all| all[place]);
            let by_latest = self.solutions_lately.get(place).copied().flatten();
            for x in [by_whole, by_latest].map(|solution| solution?.x) {
                out.push(b',');
                write_cell(&x.map(|x| to_the_second(x, analysis.x_unit())).unwrap_or_default(), out);
            }
        }
        out.push(b'\n');
    }
}

/// How many solutions are written as dates too, since nobody can read a count of days.
fn dated_solutions(analysis: &Analysis) -> usize {
    if analysis.x_unit() == Unit::Number { 0 } else { analysis.spec.questions.solve.len() }
}

fn write_answer(asked: f64, found: Option<[Option<f64>; 3]>, extrapolated: Option<bool>, out: &mut Vec<u8>) {
    write_figures([Some(asked)], out);
    write_figures(found.unwrap_or_default(), out);
    out.push(b',');
    out.extend(extrapolated.map(|is| is.to_string()).unwrap_or_default().bytes());
}

/// The first answer's names are bare, and those of the later ones end in their numbers.
fn answer_names<const N: usize>(names: [&str; N], answers: usize) -> impl Iterator<Item = String> {
    (1..=answers).flat_map(move |number| {
        names.map(|name| if number == 1 { name.to_owned() } else { format!("{name}_{number}") })
    })
}

fn csv(analysis: &Analysis) -> Vec<u8> {
    let spec = &analysis.spec;
    let mut header = vec![COLUMNS.to_owned()];
    header.extend((2..=spec.model.shape.degree).map(|power| format!("power_{power}")));
    header.extend(answer_names(OF_A_PREDICTION, spec.questions.predict.len()));
    header.extend(answer_names(OF_A_SOLUTION, spec.questions.solve.len()));
    header.push("no_line".into());
    header.extend(answer_names(["solved_date", "solved_lately"], dated_solutions(analysis)));
    let write_batch = |batch: &[GroupLine]| {
        let mut out = Vec::new();
        batch.iter().for_each(|line| Figures::new(analysis, line).write_csv(analysis, &mut out));
        out
    };
    let mut parts = vec![(header.join(",") + "\n").into_bytes()];
    parts.par_extend(analysis.group_lines().par_chunks(BATCH).map(write_batch));
    parts.concat()
}

/// In one of [`Format::GROUPS`].
pub fn render(analysis: &Analysis, format: Format, style: Style) -> Vec<u8> {
    match format {
        Format::Json => json::text(&Figures::of_all(analysis)).into_bytes(),
        Format::Text => {
            let elements = groups::all(analysis, analysis.group_lines());
            text::write(&lay_out(&elements, WIDEST_TEXT, style.charset), style).into_bytes()
        }
        _ => csv(analysis),
    }
}

//! Predictions and solutions, rounded and set out as tables.

use super::document::{Element, TextColumn, TextTable};
use super::number::{Interval, UNDEFINED, given, roughly};
use super::{groups, names};
use crate::analysis::{Analysis, AnsweringLine, GroupLine, Outlook, Prediction, Readings, Side, Solution};

/// A prediction or a solution, in the units of its columns.
pub struct Answer {
    /// The x, or the y, that was asked about.
    pub asked: String,
    pub found: String,
    /// For one new observation, or for the x that was found.
    pub range: String,
    /// For the mean, which only a prediction has.
    pub mean_range: Option<String>,
    pub extrapolated: bool,
    pub is_at_latest_pace: bool,
}

/// Marks a solution that comes from the latest rows.
pub const AT_LATEST_PACE: &str = "(latest pace)";

pub fn already(side: Side) -> &'static str {
    match side {
        Side::Below => "already below",
        Side::Above => "already above",
    }
}

/// What that mark means, if any of some lines has it.
pub fn about_latest_pace<'a>(
    analysis: &Analysis,
    mut lines: impl Iterator<Item = AnsweringLine<'a>>,
) -> Option<Element> {
    let is_marked = |line: AnsweringLine| analysis.spec.questions.solve.iter().any(|&y| line.sooner(y).is_some());
    let words = "The latest pace is that of the last rows, which have left the whole line and get there sooner.";
    lines.any(is_marked).then(|| Element::aside(words))
}

impl Answer {
    pub fn of_prediction(analysis: &Analysis, at: Prediction) -> Self {
        let unit = analysis.y_unit();
        let mean = Interval::new(at.fit, at.mean_low, at.mean_high, unit);
        Self {
            asked: given(at.x, analysis.x_unit()),
            range: Interval::new(at.fit, at.low, at.high, unit).range(),
            mean_range: Some(mean.range()),
            found: mean.estimate,
            extrapolated: at.extrapolated,
            is_at_latest_pace: false,
        }
    }

    /// When a line reaches y.
    pub fn of_reaching(analysis: &Analysis, line: AnsweringLine, y: f64) -> Self {
        let answer = Self::of_solution(analysis, line.solving(y).solve(y));
        if let Outlook::Already(side) = analysis.outlook(line, y) {
            Self { found: already(side).into(), range: UNDEFINED.into(), extrapolated: false, ..answer }
        } else {
            Self { is_at_latest_pace: line.sooner(y).is_some(), ..answer }
        }
    }

    /// What was found, with that mark where it applies.
    pub fn marked(&self) -> String {
        if self.is_at_latest_pace { format!("{} {AT_LATEST_PACE}", self.found) } else { self.found.clone() }
    }

    pub fn of_solution(analysis: &Analysis, at: Solution) -> Self {
        let interval = Interval::new(at.x, at.low, at.high, analysis.x_unit());
        Self {
            asked: given(at.y, analysis.y_unit()),
            range: if at.unbounded { "unbounded".into() } else { interval.range() },
            mean_range: None,
            found: if at.unbounded { roughly(at.x, analysis.x_unit()) } else { interval.estimate },
            extrapolated: at.extrapolated,
            is_at_latest_pace: false,
        }
    }
}

/// The answers of each group's line and then of the pooled one, or without groups those of the one line.
struct Answers<'a> {
    analysis: &'a Analysis,
    /// One for each answer, where there are groups.
    groups: Vec<&'a str>,
    answers: Vec<Answer>,
}

impl<'a> Answers<'a> {
    fn new(analysis: &'a Analysis, answers_of: impl Fn(AnsweringLine) -> Vec<Answer>) -> Self {
        let mut lines: Vec<_> = groups::listed(analysis).into_iter().filter_map(GroupLine::answering).collect();
        lines.push(AnsweringLine { group: analysis.spec.model.group.map(|_| "(pooled)"), ..analysis.whole_line() });
        let mut all = Self { analysis, groups: Vec::new(), answers: Vec::new() };
        for line in lines {
            for answer in answers_of(line) {
                all.groups.extend(line.group);
                all.answers.push(answer);
            }
        }
        all
    }

    fn column(&self, heading: impl Into<String>, cell: impl Fn(&Answer) -> &str) -> TextColumn {
        TextColumn::figures(heading, self.answers.iter().map(cell))
    }

    /// `asked` names the column that the user's values are of, and `results` follow it.
    fn section(&self, title: &str, asked: &str, results: Vec<TextColumn>) -> Vec<Element> {
        if self.answers.is_empty() {
            return Vec::new();
        }
        let starred = self
            .answers
            .iter()
            .map(|answer| format!("{}{}", answer.asked, if answer.extrapolated { " *" } else { "" }));
        let table = match self.analysis.group_name() {
            Some(group) => TextTable::new(
                TextColumn::names(group, self.groups.iter().copied()),
                [TextColumn::figures(asked, starred)].into_iter().chain(results),
            ),
            None => TextTable::new(TextColumn::names(asked, starred), results),
        };
        let mut elements = vec![Element::heading(title), Element::Table(table)];
        if self.answers.iter().any(|answer| answer.extrapolated) {
            elements.push(Element::aside("* outside the data: an extrapolation"));
        }
        if self.analysis.groups().is_some_and(|all| all.lines.len() > groups::MOST_LISTED) {
            elements.push(Element::aside(groups::which_are_listed(self.analysis)));
        }
        elements
    }
}

pub fn predictions(analysis: &Analysis) -> Vec<Element> {
    let answers = Answers::new(analysis, |line| {
        analysis.predictions(line.model).into_iter().map(|at| Answer::of_prediction(analysis, at)).collect()
    });
    let level = names::level(analysis);
    let results = vec![
        answers.column(names::asked_y(analysis), |answer| &answer.found),
        answers.column(format!("{}, {level}", names::centre(analysis)), |answer| {
            answer.mean_range.as_deref().unwrap_or_default()
        }),
        answers.column(format!("one new observation, {level}"), |answer| &answer.range),
    ];
    answers.section("Predictions", &names::asked_x(analysis), results)
}

/// Which band a solved interval comes from.
pub fn band(readings: Readings) -> String {
    match readings {
        Readings::ONE => "for one reading".into(),
        Readings::Of(count) => format!("for {count} readings"),
        Readings::Line => "for the mean".into(),
    }
}

pub fn solutions(analysis: &Analysis) -> Vec<Element> {
    let answers = Answers::new(analysis, |line| {
        analysis.spec.questions.solve.iter().map(|&y| Answer::of_reaching(analysis, line, y)).collect()
    });
    let results = vec![
        TextColumn::figures(names::asked_x(analysis), answers.answers.iter().map(Answer::marked)),
        answers.column(
            format!("{} interval, {}", names::level(analysis), band(analysis.spec.questions.readings)),
            |answer| &answer.range,
        ),
    ];
    let title = format!("Solved for {}", names::asked_x(analysis));
    let mut elements = answers.section(&title, &names::asked_y(analysis), results);
    let lines = groups::listed(analysis).into_iter().filter_map(GroupLine::answering);
    elements.extend(about_latest_pace(analysis, lines.chain([analysis.whole_line()])));
    elements
}

//! The lines of the groups, as tables and sentences.

use super::answers::{Answer, about_latest_pace, already};
use super::document::{Element, TextColumn, TextTable};
use super::ink::Ink;
use super::number::{Interval, count, counted, figure, given, p_equals, share, together};
use super::tables::f_test;
use super::verdicts::Means;
use super::{names, notes, period};
use crate::analysis::{Analysis, AnsweringLine, GroupColumn, GroupLine, GroupSorting, Groups, Model, Outlook, TermOf};
use crate::data::Unit;
use crate::stats::FitError;

/// A report lists no more groups than this.
pub const MOST_LISTED: usize = 50;

/// The first groups or, of too many that are solved for some y, those that reach it first.
pub fn listed(analysis: &Analysis) -> Vec<&GroupLine> {
    let lines = analysis.group_lines();
    let places = match analysis.spec.questions.solve.first().filter(|_| lines.len() > MOST_LISTED) {
        Some(&y) => analysis.groups_in_order(GroupSorting::by(GroupColumn::Solution(y)), ""),
        None => (0..lines.len()).collect(),
    };
    places.into_iter().take(MOST_LISTED).map(|place| &lines[place]).collect()
}

/// Which groups those are.
pub fn which_are_listed(analysis: &Analysis) -> String {
    match analysis.spec.questions.solve.first() {
        Some(&y) => format!("These are the {MOST_LISTED} groups that reach {} first.", given(y, analysis.y_unit())),
        None => format!("These are the first {MOST_LISTED}."),
    }
}

/// A row of a table: a group, or all of them pooled.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    name: &'a str,
    n: usize,
    line: Option<AnsweringLine<'a>>,
}

impl<'a> Row<'a> {
    pub fn of(line: &'a GroupLine) -> Self {
        Self { name: &line.name, n: line.n, line: line.answering() }
    }

    pub fn pooled(analysis: &'a Analysis) -> Self {
        Self { name: "(pooled)", n: analysis.model.n, line: Some(analysis.whole_line()) }
    }
}

pub fn heading(analysis: &Analysis, column: GroupColumn) -> String {
    match column {
        GroupColumn::Name => analysis.group_name().unwrap_or_default().into(),
        GroupColumn::N => "n".into(),
        GroupColumn::Term(1) if analysis.spec.model.is_straight() => format!("slope{}", period::per(analysis)),
        GroupColumn::Term(power) => names::of_shown_term(analysis, TermOf::Power(power)),
        GroupColumn::Interval => format!("{} interval", names::level(analysis)),
        GroupColumn::RSquared => "R²".into(),
        GroupColumn::Prediction(x) => format!("at {}", given(x, analysis.x_unit())),
        GroupColumn::Solution(y) => format!("reaches {}", given(y, analysis.y_unit())),
    }
}

/// The coefficient of a power of x, as it is shown.
fn shown(analysis: &Analysis, estimate: f64, power: usize) -> f64 {
    estimate * period::slope(analysis, 1.0).powi(power as i32)
}

fn slope_range(analysis: &Analysis, model: &Model) -> String {
    let slope = period::coefficient(analysis, model.slope());
    Interval::new(Some(slope.estimate), slope.low, slope.high, Unit::Number).range()
}

fn cells(analysis: &Analysis, column: GroupColumn, rows: &[Row]) -> Vec<String> {
    let of_lines = |cell: &dyn Fn(AnsweringLine) -> String| {
        rows.iter().map(|row| row.line.map_or_else(|| figure(None), cell)).collect()
    };
    let of_models = |cell: &dyn Fn(&Model) -> String| of_lines(&|line| cell(line.model));
    match column {
        GroupColumn::Name => rows.iter().map(|row| row.name.to_owned()).collect(),
        GroupColumn::N => rows.iter().map(|row| count(row.n)).collect(),
        GroupColumn::Term(power) => {
            together(rows.iter().map(|row| row.line.map(|line| shown(analysis, line.model.estimate(power), power))))
        }
        GroupColumn::Interval => of_models(&|model| slope_range(analysis, model)),
        GroupColumn::RSquared => of_models(&|model| share(model.r_squared())),
        GroupColumn::Prediction(x) => of_models(&|model| Answer::of_prediction(analysis, model.predict(x)).found),
        GroupColumn::Solution(y) => of_lines(&|line| {
            let found = Answer::of_reaching(analysis, line, y).marked();
            if analysis.outlook(line, y) == Outlook::Short { format!("({found})") } else { found }
        }),
    }
}

/// The names, and then the other columns. `heading_of` words their headings.
pub fn table(
    analysis: &Analysis,
    rows: &[Row],
    columns: &[GroupColumn],
    heading_of: impl Fn(GroupColumn) -> String,
) -> TextTable {
    let names = TextColumn::names(heading_of(GroupColumn::Name), cells(analysis, GroupColumn::Name, rows));
    let figures = columns.iter().filter(|&&column| column != GroupColumn::Name);
    TextTable::new(names, figures.map(|&column| TextColumn::figures(heading_of(column), cells(analysis, column, rows))))
}

pub fn why_no_line(analysis: &Analysis, error: FitError) -> String {
    let x = names::x(analysis);
    match error {
        FitError::TooFewRows => "it has too few rows".into(),
        FitError::ConstantX => format!("{x} is the same in all its rows"),
        FitError::TooFewDistinctX => format!("it has too few different values of {x}"),
        other => other.to_string(),
    }
}

fn latest_pace(analysis: &Analysis, name: &str, latest: &Model, y: f64) -> String {
    let answer = Answer::of_solution(analysis, latest.solve(y));
    format!(
        "{name} has left its line. At the pace of its last {} it reaches {} at {} ({}: {})",
        counted(latest.n, "row"),
        answer.asked,
        answer.found,
        names::level(analysis),
        answer.range
    )
}

/// Where the solution of a group's whole line is not the answer.
fn unusual_solution(analysis: &Analysis, line: AnsweringLine, y: f64) -> Option<String> {
    let name = line.group?;
    let asked = given(y, analysis.y_unit());
    match analysis.outlook(line, y) {
        Outlook::Already(side) => Some(format!("{name} is {} {asked} at its last rows.", already(side))),
        Outlook::Short => {
            Some(format!("{name} is short of {asked} at its last rows, though its line met that earlier."))
        }
        Outlook::AsSolved => Some(latest_pace(analysis, name, line.sooner(y)?, y)),
    }
}

/// The fullest way to say what a table's cell leaves out: why a group has no line, or the interval of its answer.
pub fn detail(analysis: &Analysis, line: &GroupLine, column: GroupColumn) -> String {
    let name = &line.name;
    let level = names::level(analysis);
    let x = names::asked_x(analysis);
    let y = names::asked_y(analysis);
    if let GroupColumn::Solution(asked) = column
        && let Some(words) = line.answering().and_then(|line| unusual_solution(analysis, line, asked))
    {
        return words;
    }
    match (&line.model, column) {
        (Err(error), _) => format!("{name} has no line: {}.", why_no_line(analysis, *error)),
        (Ok(model), GroupColumn::Solution(asked)) => {
            let answer = Answer::of_solution(analysis, model.solve(asked));
            format!("{name}: {y} {} at {x} {} ({level}: {})", answer.asked, answer.found, answer.range)
        }
        (Ok(model), GroupColumn::Prediction(asked)) => {
            let answer = Answer::of_prediction(analysis, model.predict(asked));
            format!("{name}: {y} {} at {x} {} ({level} for one new: {})", answer.found, answer.asked, answer.range)
        }
        (Ok(model), _) if analysis.spec.model.is_straight() => {
            format!(
                "{name}: slope {}{} ({level}: {}), from {}",
                figure(period::slope(analysis, model.estimate(1))),
                period::per(analysis),
                slope_range(analysis, model),
                counted(line.n, "row")
            )
        }
        (Ok(_), _) => format!("{name}: {}", counted(line.n, "row")),
    }
}

/// For a narrow screen, where a cell's dates and their interval do not fit on one line.
pub fn interval_of_solution(analysis: &Analysis, line: &GroupLine, column: GroupColumn) -> Option<String> {
    let GroupColumn::Solution(asked) = column else { return None };
    let answering = line.answering().filter(|line| analysis.outlook(*line, asked) == Outlook::AsSolved)?;
    let answer = Answer::of_reaching(analysis, answering, asked);
    Some(match answering.sooner(asked) {
        Some(latest) => {
            format!("{} has left its line, so this is the pace of its last {}.", line.name, counted(latest.n, "row"))
        }
        None => format!("{} reaches {} ({}: {})", line.name, answer.asked, names::level(analysis), answer.range),
    })
}

fn way_to_all(means: Means) -> &'static str {
    match means {
        Means::Keys => "B lists them all.",
        Means::Flags => "The command linefit groups lists them all.",
    }
}

/// "from 0.69 to 0.90", where the groups have straight lines.
fn range_of_slopes(analysis: &Analysis, groups: &Groups) -> Option<String> {
    let [low, high] = [groups.slopes.low, groups.slopes.high].map(|slope| figure(period::slope(analysis, slope)));
    (!groups.slopes.is_empty() && analysis.spec.model.is_straight())
        .then(|| format!("from {low} to {high}{}", period::per(analysis)))
}

/// What stands for groups that are too many to show.
pub fn in_brief(analysis: &Analysis, groups: &Groups, means: Means) -> String {
    let number = counted(groups.lines.len(), "group");
    match range_of_slopes(analysis, groups) {
        Some(range) => format!("The slopes of {number} run {range}. {}", way_to_all(means)),
        None => format!("There are {number}. {}", way_to_all(means)),
    }
}

/// What a report on several groups' lines starts with.
pub fn finding(analysis: &Analysis) -> Option<String> {
    let sentences: Vec<String> = next_to_reach(analysis).into_iter().chain(slopes_compared(analysis)).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// Where the user asks when the groups reach some y.
fn next_to_reach(analysis: &Analysis) -> Option<String> {
    let &y = analysis.spec.questions.solve.first().filter(|_| analysis.x_unit() != Unit::Number)?;
    let lines = analysis.group_lines();
    let in_order = analysis.groups_in_order(GroupSorting::by(GroupColumn::Solution(y)), "");
    let answering = in_order.into_iter().filter_map(|place| lines[place].answering());
    let next = answering.clone().find(|&line| analysis.heads_for(line, y))?;
    let answer = Answer::of_reaching(analysis, next, y);
    let mut words = format!("The next to reach {} is {}, at {}.", answer.asked, next.group?, answer.marked());
    let earlier = answering.take_while(|line| line.group != next.group).count();
    if earlier > 0 {
        words += &format!(" That passes over {}, already there or less sure.", counted(earlier, "group"));
    }
    Some(words)
}

fn slopes_compared(analysis: &Analysis) -> Option<String> {
    let groups = analysis.groups()?;
    let range = range_of_slopes(analysis, groups)?;
    let p = groups.equal_slopes.p?;
    let verdict = if p < 1.0 - analysis.spec.questions.level {
        "They differ by more than chance would explain"
    } else {
        "Their differences could be chance"
    };
    let fitted = counted(groups.lines.len() - groups.unfitted.len(), "group");
    Some(format!("The slopes of the {fitted} run {range}. {verdict} ({}).", p_equals(Some(p))))
}

pub fn tests(groups: &Groups) -> Vec<Element> {
    let named = [("Equal slopes", groups.equal_slopes), ("Equal intercepts", groups.equal_intercepts)];
    let defined = named.into_iter().filter(|(_, test)| test.p.is_some());
    defined.map(|(name, test)| Element::text(format!("{name}: {}", f_test(test)))).collect()
}

/// The section of a report.
pub fn section(analysis: &Analysis, means: Means) -> Vec<Element> {
    let Some(groups) = analysis.groups() else { return Vec::new() };
    let rows: Vec<Row> = listed(analysis).into_iter().map(Row::of).collect();
    let mut columns = vec![GroupColumn::N];
    columns.extend(analysis.spec.model.powers().map(GroupColumn::Term));
    columns.extend(analysis.spec.model.is_straight().then_some(GroupColumn::Interval));
    columns.push(GroupColumn::RSquared);
    let lines = table(analysis, &rows, &columns, |column| heading(analysis, column));
    let mut elements = vec![Element::heading("Groups"), Element::Table(lines)];
    if rows.len() < groups.lines.len() {
        elements.push(Element::text(format!("{} {}", which_are_listed(analysis), in_brief(analysis, groups, means))));
    }
    elements.extend(tests(groups));
    elements.extend(
        analysis.group_notes().into_iter().map(|note| Element::Text(notes::sentence(analysis, note), Ink::Doubt)),
    );
    elements
}

/// Every group with all its figures, and why any has none.
pub fn all(analysis: &Analysis, lines: &[GroupLine]) -> Vec<Element> {
    let rows: Vec<Row> = lines.iter().map(Row::of).collect();
    let whole = table(analysis, &rows, &GroupColumn::all(&analysis.spec), |column| heading(analysis, column));

    let mut elements = vec![Element::heading(names::subject(analysis)), Element::Table(whole)];
    if !analysis.spec.questions.solve.is_empty() {
        elements.push(Element::aside(
            "A solution in brackets lies in the past, and the group's last rows are short of the value.",
        ));
    }
    elements.extend(about_latest_pace(analysis, lines.iter().filter_map(GroupLine::answering)));
    let unfitted = lines.iter().filter(|line| line.model.is_err());
    elements.extend(unfitted.map(|line| Element::Text(detail(analysis, line, GroupColumn::Name), Ink::Doubt)));
    elements
}

//! Predictions and solutions, each in a few short lines.

use crate::analysis::Analysis;
use crate::present::answers::{AT_LATEST_PACE, Answer, band};
use crate::present::{Charset, Ink, Line, names};
use crate::tui::keys::hint;

pub fn named(name: &str, value: String) -> Line {
    Line::new(format!("{name} "), Ink::Faint).with(value, Ink::Plain)
}

pub struct BriefAnswer<'a> {
    pub group: Option<&'a str>,
    /// It answers the last prediction that was asked for, or the last solution.
    pub is_latest: bool,
    pub lines: Vec<Line>,
}

fn in_brief(analysis: &Analysis, group: Option<&str>, answer: Answer, room: usize, charset: Charset) -> Vec<Line> {
    let short = |name: &str| charset.shorten(name, room / 3);
    let level = names::level(analysis);
    let is_prediction = answer.mean_range.is_some();
    let asked = if is_prediction { names::asked_x(analysis) } else { names::asked_y(analysis) };
    let found = if is_prediction { names::asked_y(analysis) } else { names::asked_x(analysis) };
    let ranges = match answer.mean_range {
        Some(mean_range) => vec![
            named(&format!("{level} for {}", names::centre(analysis)), mean_range),
            named(&format!("{level} for one new"), answer.range),
        ],
        None => vec![named(&format!("{level} {}", band(analysis.spec.questions.readings)), answer.range)],
    };
    let group = group.map(|group| format!("{}: ", short(group))).unwrap_or_default();
    let lead = format!("{group}{} {} → {} {}", short(&asked), answer.asked, short(&found), answer.found);
    let warning = answer.extrapolated.then(|| Line::new("extrapolated", Ink::Doubt));
    let pace = answer.is_at_latest_pace.then(|| Line::new(AT_LATEST_PACE, Ink::Doubt));
    let mut parts: Vec<Line> = [Line::new(lead, Ink::Strong)].into_iter().chain(pace).chain(warning).collect();
    for range in ranges {
        // A range of dates may need a whole line, so it is parted from its name.
        if range.width(charset) > room {
            parts.extend(range.runs.iter().map(|run| Line::new(run.text.trim_end(), run.ink)));
        } else {
            parts.push(range);
        }
    }
    if analysis.groups().is_some_and(|groups| !groups.are_few()) {
        parts.push(hint("B", "ranks every group's"));
    }
    Line::flow(parts, 2, room, charset)
}

/// The predictions and then the solutions, each in the order in which they were asked for.
/// Of many groups, only that of the row `cursor` answers.
pub fn all(analysis: &Analysis, cursor: usize, room: usize, charset: Charset) -> Vec<BriefAnswer<'_>> {
    let questions = &analysis.spec.questions;
    let lines = analysis.answering_lines(|groups| groups.in_view(analysis.group_code(cursor)));
    let mut all = Vec::new();
    let mut add = |group, is_latest, answer| {
        all.push(BriefAnswer { group, is_latest, lines: in_brief(analysis, group, answer, room, charset) })
    };
    for (number, &x) in (1..).zip(&questions.predict) {
        for line in &lines {
            add(line.group, number == questions.predict.len(), Answer::of_prediction(analysis, line.model.predict(x)));
        }
    }
    for (number, &y) in (1..).zip(&questions.solve) {
        for line in &lines {
            add(line.group, number == questions.solve.len(), Answer::of_reaching(analysis, *line, y));
        }
    }
    all
}

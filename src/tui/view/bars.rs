//! The lines above and below the panes: the header, the status line and the footer.

use ratatui::layout::{Margin, Rect};

use super::Surface;
use crate::analysis::{Analysis, Status};
use crate::data::Unit;
use crate::present::number::{self, count, counted, figure, statistic};
use crate::present::tables::Answer;
use crate::present::{Charset, Ink, Line, names, sentences};
use crate::tui::keys::{Action, Scope, bindings};
use crate::tui::lab::Knob;
use crate::tui::layout::Pane;
use crate::tui::session::{Brush, Session};
use crate::tui::state::{Overlay, Question, State};

/// The first of some ways to say a thing that fits.
fn first_fitting(ways: Vec<Line>, room: usize, charset: Charset) -> Line {
    let last = ways.last().map(|way| way.shortened(room, charset)).unwrap_or_default();
    ways.into_iter().find(|way| way.width(charset) <= room).unwrap_or(last)
}

pub fn meter(share: f64) -> Line {
    let filled = (share.clamp(0.0, 1.0) * 10.0) as usize;
    Line::new("█".repeat(filled), Ink::Accent).with("░".repeat(10 - filled), Ink::Faint)
}

/// How many rows are used and which are not, from the fullest way to say it to the shortest.
fn row_counts(state: &State, session: Option<&Session>) -> Vec<Line> {
    if let Some(progress) = state.progress {
        let bar = progress.total.map(|total| meter(progress.bytes as f64 / total as f64)).unwrap_or_default();
        let word = Line::new(
            if session.is_some_and(|session| !session.table.is_complete()) { "partial " } else { "reading " },
            Ink::Doubt,
        )
        .join(bar);
        return vec![word.clone().with(format!(" {}", sentences::progress(progress)), Ink::Plain), word];
    }
    let Some(session) = session else { return Vec::new() };
    let (rows, updating) =
        (counted(session.table.rows(), "row"), !state.is_small() && !session.is_answered(&state.shown_spec(session)));
    let start = Line::new(if updating { "updating  " } else { "" }, Ink::Doubt);
    let Some(analysis) = session
        .analysis
        .as_ref()
        .filter(|analysis| analysis.table.is_complete() && analysis.selection.left_out.total() > 0)
    else {
        return vec![start.with(rows, Ink::Plain)];
    };
    let used = start.clone().with(format!("{} of {rows}; ", count(analysis.model.n)), Ink::Plain);
    let reasons = |runs: usize| sentences::left_out(analysis, runs).join("; ");
    let total = format!("{} left out", count(analysis.selection.left_out.total()));
    let ways = [
        (&used, reasons(8)),
        (&used, reasons(3)),
        (&start, reasons(3)),
        (&start, reasons(1)),
        (&start, reasons(0)),
        (&start, total),
    ];
    ways.map(|(start, reasons)| start.clone().with(reasons, Ink::Doubt)).into()
}

pub fn header(surface: &mut Surface, state: &State, area: Rect) {
    let (area, charset, session) = (area.inner(Margin::new(1, 0)), surface.charset(), state.session.as_ref());
    let room = usize::from(area.width);
    let name = state.opening.as_ref().map_or("linefit".into(), |opening| opening.input.origin.name());
    let name = Line::new(charset.shorten(&name, (room / 4).max(12)), Ink::Strong);
    let mut ways = vec![name.clone()];
    if matches!(state.overlay, Overlay::Lab(_)) {
        ways.insert(0, Line::new("Sampling lab", Ink::Strong));
    } else if let Some(analysis) = session.and_then(|session| session.analysis.as_ref()) {
        let (equation, options) = (Line::from(names::equation(analysis)), names::model_options(analysis));
        let full =
            equation.clone().with(options.iter().map(|option| format!(", {option}")).collect::<String>(), Ink::Accent);
        ways.splice(..0, [name.with("   ", Ink::Plain).join(full.clone()), full, equation]);
    }
    let counts = row_counts(state, session);
    // The name may go, and then the equation, but never the word that rows are left out.
    let kept = ways.get(1).map_or(0, |equation| equation.width(charset) + 2).min(room * 5 / 8);
    let counts = first_fitting(counts, room - kept, charset);
    surface.line(area, &first_fitting(ways, room.saturating_sub(counts.width(charset) + 2), charset));
    surface.line_at_right(area, &counts);
}

fn selected_row(session: &Session, analysis: &Analysis, charset: Charset) -> Vec<Line> {
    let row = session.cursor;
    let group = analysis.line_of(row).and_then(|line| line.group);
    let named = |room: usize| {
        let label = session.label(row).filter(|&label| room > 0 && Some(label) != group);
        let label = label.map(|label| format!(" {}", charset.shorten(label, room))).unwrap_or_default();
        let group = group.map(|group| format!(" in {}", charset.shorten(group, room.max(12)))).unwrap_or_default();
        Line::new(format!("Row {}{label}{group}:", row + 1), Ink::Strong)
    };
    let outside = |extrapolated: bool| if extrapolated { "extrapolated" } else { "read off the line" };
    let Some(figures) = analysis.diagnostics(row) else {
        let (spec, x) = (&analysis.spec, analysis.schema().name(analysis.spec.model.x));
        let why = match (analysis.status(row), analysis.prediction_for(row), analysis.solution_for(row)) {
            (.., Some(at)) => {
                let Answer { found, range, .. } = Answer::of_solution(analysis, at);
                format!("has no {x}; {}, {found} ({range})", outside(at.extrapolated))
            }
            (_, Some(at), _) => {
                let Answer { found, range, .. } = Answer::of_prediction(analysis, at);
                format!("has no {}; {}, {found} ({range})", analysis.y_name(), outside(at.extrapolated))
            }
            (Some(Status::Excluded), ..) if analysis.table.totals.contains(&row) => {
                "left out, since it sums up the others; e restores it".into()
            }
            (Some(Status::Used), ..) => "is only in the pooled line, since no group's line is its own".into(),
            (Some(status @ (Status::Excluded | Status::Filtered | Status::Control)), ..) => {
                format!("{}; e restores it, u undoes", status.name())
            }
            (Some(Status::Domain), ..) => {
                let crate::stats::Observation { x, y, .. } = analysis.sample().observation(row);
                match (x.is_finite(), y.is_finite(), spec.model.weights.name(analysis.schema())) {
                    (true, true, Some(weights)) => format!("left out: its weight, {weights}, is not a positive number"),
                    (false, ..) => format!("left out: {} is undefined", names::x(analysis)),
                    _ => format!("left out: {} is undefined", names::y(analysis)),
                }
            }
            (Some(status), ..) => format!("left out: a cell is {}", status.name()),
            (None, ..) => "not in the partial fit yet".into(),
        };
        return [40, 0].map(|room| named(room).with(format!(" {why}"), Ink::Plain)).into();
    };
    let small = |value: Option<f64>| {
        value.map_or(number::UNDEFINED.into(), |value| {
            if value.abs() < 0.01 { number::brief(value, 2) } else { statistic(value) }
        })
    };
    let without = analysis.slope_without(row).filter(|_| analysis.spec.model.shape.degree == 1);
    let without =
        without.map(|slope| number::rounded(slope, number::digits_for(slope, analysis.model.slope().std_error)));
    let values = [
        Some(figure(figures.residual)),
        Some(statistic(figures.studentized)),
        Some(small(Some(figures.leverage))),
        Some(small(figures.cooks_d)),
        without,
    ];
    let way = |room: usize, terms: [&str; 5]| {
        let said = terms
            .iter()
            .zip(&values)
            .filter_map(|(term, value)| Some((term, value.as_ref().filter(|_| !term.is_empty())?)));
        said.fold(named(room), |line, (term, value)| {
            line.with(format!("  {term} "), Ink::Faint).with(value, Ink::Plain)
        })
    };
    let (long, short) = (
        ["residual", "studentized", "leverage", "Cook", "slope without it"],
        ["resid", "stud", "lev", "Cook", "slope without"],
    );
    vec![
        way(40, long),
        way(24, short),
        way(18, ["", "stud", "lev", "Cook", "slope without"]),
        way(24, ["", "stud", "", "Cook", "slope without"]),
        way(0, short),
        way(0, ["", "stud", "", "Cook", "without"]),
        way(0, ["resid", "", "", "", ""]),
    ]
}

/// A prompt's words, and an example of an answer.
fn question(session: &Session, asks: Question) -> (String, String) {
    let (x, y) = (session.table.name(session.spec.model.x), session.table.name(session.spec.model.y));
    let range = |pick: fn(&Analysis) -> (crate::stats::Span, Unit)| {
        session.analysis.as_ref().map(|analysis| {
            format!("data: {}; Enter alone clears", sentences::range(pick(analysis).0, pick(analysis).1))
        })
    };
    let (words, hint) = match asks {
        Question::Search => ("Search for".into(), None),
        Question::Filter if !session.spec.rows.filters.is_empty() => {
            let active = sentences::filters(&session.spec.rows.filters, session.table.schema());
            (format!("Keep rows where {active} and"), Some("Enter alone clears the filters".into()))
        }
        Question::Filter => ("Keep rows where".into(), Some(format!("one comparison, such as {x} > 4"))),
        Question::Standards => {
            ("The standards are the rows where".into(), Some("such as type == standard; Enter alone clears".into()))
        }
        Question::Row => ("Go to row".into(), None),
        Question::Predict => {
            (format!("Predict {y} at {x} ="), range(|analysis| (analysis.model.range.x, analysis.selection.x.unit)))
        }
        Question::Solve => {
            (format!("Find {x} where {y} ="), range(|analysis| (analysis.model.range.y, analysis.selection.y.unit)))
        }
        Question::Level => ("Level of the intervals".into(), Some("such as 0.99 or 90%".into())),
        Question::NullSlope => ("Test whether the slope is".into(), Some("Enter alone clears the test".into())),
        Question::Path(_) => ("Save as".into(), None),
    };
    (words, hint.map(|hint| format!("   ({hint})")).unwrap_or_default())
}

pub fn status(surface: &mut Surface, state: &State, area: Rect) {
    let (area, charset) = (area.inner(Margin::new(1, 0)), surface.charset());
    let ways = match (&state.overlay, &state.message, &state.session) {
        (Overlay::Prompt(prompt), _, Some(session)) => {
            let (words, hint) = question(session, prompt.asks);
            return surface.field(area, &words, &prompt.field, &hint);
        }
        (_, Some((message, ink)), _) => vec![Line::new(message, *ink)],
        _ if !state.exports.is_empty() && state.leaving => {
            vec![Line::new("Saving, and then quitting… Esc stays; q gives up the export.", Ink::Doubt)]
        }
        _ if !state.exports.is_empty() => vec![Line::new("Saving…", Ink::Faint)],
        (.., Some(Session { lost: Some(reason), .. })) => {
            vec![Line::new(format!("{} F5 reloads.", sentences::capitalised(reason)), Ink::Bad)]
        }
        _ if !state.held.is_empty() && !state.is_small() => vec![Line::new("Waiting for the fit…", Ink::Faint)],
        (Overlay::Hand(hand), _, Some(session)) => {
            session.analysis.iter().flat_map(|analysis| super::plots::hand_score(hand, analysis)).collect()
        }
        (Overlay::Lab(lab), ..) => super::lab::status(lab),
        (Overlay::None | Overlay::Working { .. }, _, Some(session)) => match (session.marked(), session.brush) {
            (Some(places), _) => vec![format!("{} marked; move to mark more", counted(places.len(), "row")).into()],
            (_, Some(Brush::Box(..))) => vec!["Arrows move the box's corner, and H J K L the whole box".into()],
            _ => session.analysis.as_ref().map(|analysis| selected_row(session, analysis, charset)).unwrap_or_default(),
        },
        _ => Vec::new(),
    };
    surface.line(area, &first_fitting(ways, area.width.into(), charset));
}

/// The first key and the short name of each of some actions.
pub fn hints(scopes: &[Scope], actions: &[Action]) -> Vec<Line> {
    let hint = |action: &Action| {
        let binding = bindings(scopes).find(|binding| binding.action == *action)?;
        Some(Line::new(binding.keys.split(' ').next()?, Ink::Accent).with(format!(" {}", binding.hint), Ink::Plain))
    };
    actions.iter().filter_map(hint).collect()
}

pub fn footer(surface: &mut Surface, state: &State, area: Rect) {
    use Action::*;
    let (area, session) = (area.inner(Margin::new(1, 0)), state.session.as_ref());
    let arrows = |keys: &str, hint: &str| Line::new(keys, Ink::Accent).with(format!(" {hint}"), Ink::Plain);
    let turn = |knob: Knob| Turn(knob, 1);
    let (lead, actions, last): (Vec<Line>, &[Action], &[Action]) = match (&state.overlay, session) {
        (Overlay::Prompt(_), _) if state.message.is_some() => {
            (state.message.iter().map(|(message, ink)| Line::new(message, *ink)).collect(), &[], &[])
        }
        (Overlay::Prompt(_), _) => (vec![], &[Accept], &[Back]),
        (Overlay::Menu(_), Some(_)) => (vec![arrows("↑↓", "choose")], &[Accept], &[Back]),
        (Overlay::Menu(_), None) => (vec![arrows("↑↓", "choose")], &[Accept], &[Quit]),
        (Overlay::Help { .. }, _) => (vec![arrows("↑↓", "scroll")], &[], &[Back, Quit]),
        (Overlay::Checks(_), _) => (vec![arrows("↑↓", "choose")], &[Accept, Fix, Transforms, Model], &[Back]),
        (Overlay::Working { .. }, _) => {
            (vec![arrows("↑↓", "scroll"), arrows("←→", "row")], &[NextPane(1), ByHand, Lab], &[Back])
        }
        (Overlay::Hand(_), _) => {
            (vec![arrows("↑↓", "move"), arrows("←→", "tilt")], &[Magnify(0.5), Magnify(2.0), Accept], &[Back])
        }
        (Overlay::Lab(_), _) => (
            vec![],
            &[
                Draw(1),
                Draw(1000),
                turn(Knob::Errors),
                turn(Knob::Size),
                turn(Knob::Sigma),
                turn(Knob::Spread),
                Draw(1_000_000),
                turn(Knob::Seed),
                Help,
            ],
            &[Back],
        ),
        (Overlay::None, None) => (vec![], &[], &[Quit]),
        (Overlay::None, Some(Session { brush: Some(_), .. })) => (vec![], &[Exclude, KeepOnly], &[Back]),
        (Overlay::None, Some(session)) => {
            let actions: &[Action] = match session.focus {
                Pane::Data => &[
                    Influential,
                    Exclude,
                    Transforms,
                    Export,
                    NextPane(1),
                    StepView(1),
                    Undo,
                    Sort,
                    Filter,
                    Search,
                    Mark,
                    Working,
                ],
                Pane::Fit => &[
                    Bands,
                    OtherLines,
                    Magnify(0.5),
                    Mark,
                    Exclude,
                    ZoomPane,
                    OriginalScale,
                    ByHand,
                    ResetFrame,
                    NextPane(1),
                ],
                Pane::Coefficients => &[ZoomPane, Working, Solve, Copy, Export, Transforms, Lab, NextPane(1)],
                Pane::Residuals => {
                    &[StepView(1), Influential, Exclude, Transforms, ZoomPane, Mark, Magnify(0.5), Undo, NextPane(1)]
                }
            };
            (vec![], actions, &[Palette, Help, Quit])
        }
    };
    let last = surface.fitting(&hints(state.scopes(), last), area.width.into());
    let room = usize::from(area.width).saturating_sub(last.width(surface.charset()) + 2);
    surface.line(area, &surface.fitting(&[lead, hints(state.scopes(), actions)].concat(), room));
    surface.line_at_right(area, &last);
}

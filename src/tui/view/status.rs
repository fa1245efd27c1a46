//! The status line: a message, or else what there is to say of the row under the cursor.

use ratatui::layout::Rect;

use super::ways::first_fitting;
use crate::analysis::{Analysis, Status};
use crate::present::answers::Answer;
use crate::present::number::{self, counted, figure, statistic};
use crate::present::{Charset, Ink, Line, names, sentences};
use crate::stats::Diagnostics;
use crate::tui::session::{Attention, Brush, Session};
use crate::tui::state::State;
use crate::tui::surface::Surface;

/// One way to give a row's figures: the room for its label, and the name of each figure that is given.
#[derive(Clone, Copy)]
struct Wording {
    label_room: usize,
    residual: Option<&'static str>,
    studentized: Option<&'static str>,
    leverage: Option<&'static str>,
    cooks_d: Option<&'static str>,
    slope_without: Option<&'static str>,
}

const FULL: Wording = Wording {
    label_room: 40,
    residual: Some("residual"),
    studentized: Some("studentized"),
    leverage: Some("leverage"),
    cooks_d: Some("Cook"),
    slope_without: Some("slope without it"),
};
const SHORT: Wording = Wording {
    label_room: 24,
    residual: Some("resid"),
    studentized: Some("stud"),
    leverage: Some("lev"),
    slope_without: Some("slope without"),
    ..FULL
};
const WORDINGS: [Wording; 7] = [
    FULL,
    SHORT,
    Wording { label_room: 18, residual: None, ..SHORT },
    Wording { residual: None, leverage: None, ..SHORT },
    Wording { label_room: 0, ..SHORT },
    Wording { label_room: 0, residual: None, leverage: None, slope_without: Some("without"), ..SHORT },
    Wording { label_room: 0, studentized: None, leverage: None, cooks_d: None, slope_without: None, ..SHORT },
];

fn small_figure(value: Option<f64>) -> String {
    match value {
        Some(value) if value.abs() < 0.01 => number::brief(value, 2),
        _ => statistic(value),
    }
}

fn lacking(column: &str, answer: Answer) -> String {
    let how = if answer.extrapolated { "extrapolated" } else { "read off the line" };
    format!("has no {column}; {how}, it is {} ({})", answer.found, answer.range)
}

struct CursorRow<'a> {
    session: &'a Session,
    analysis: &'a Analysis,
    charset: Charset,
}

impl CursorRow<'_> {
    fn name(&self, label_room: usize) -> Line {
        let row = self.session.cursor;
        let group = self.analysis.line_of(row).and_then(|line| line.group);
        let mut name = format!("Row {}", row + 1);
        if let Some(label) = self.session.label(row).filter(|&label| label_room > 0 && Some(label) != group) {
            name += &format!(" {}", self.charset.shorten(label, label_room));
        }
        if let Some(group) = group {
            name += &format!(" in {}", self.charset.shorten(group, label_room.max(12)));
        }
        Line::new(name + ":", Ink::Strong)
    }

    fn why_undefined(&self) -> String {
        let analysis = self.analysis;
        let observation = analysis.sample().observation(self.session.cursor);
        match analysis.spec.model.weights.name(analysis.schema()) {
            _ if !observation.x.is_finite() => format!("{} is undefined", names::x(analysis)),
            Some(weights) if observation.y.is_finite() => format!("its weight, {weights}, is not a positive number"),
            None if observation.y.is_finite() && analysis.spec.model.has_error_bars() => {
                "its error bar is not a positive number".into()
            }
            _ => format!("{} is undefined", names::y(analysis)),
        }
    }

    fn why_it_has_no_figures(&self) -> String {
        let analysis = self.analysis;
        let row = self.session.cursor;
        if let Some(solution) = analysis.solution_for(row).filter(|_| analysis.reads_x_off_well()) {
            return lacking(analysis.x_name(), Answer::of_solution(analysis, solution));
        }
        if let Some(prediction) = analysis.prediction_for(row) {
            return lacking(analysis.y_name(), Answer::of_prediction(analysis, prediction));
        }
        let Some(status) = analysis.status(row) else { return "not in the fit yet".into() };
        match status {
            Status::Excluded if analysis.table.is_total(row) => {
                "left out, since it sums up the others; e restores it".into()
            }
            Status::Excluded | Status::Filtered | Status::Control => {
                format!("{}; e restores it, u undoes", status.name())
            }
            Status::Used => "no group's line holds it, so it counts only in the pooled line".into(),
            Status::Averaged => "in the mean that the first row of its stretch stands for".into(),
            Status::Earlier => "left out, since only the last rows are used".into(),
            Status::Domain => format!("left out: {}", self.why_undefined()),
            Status::Missing | Status::Unreadable => format!("left out: a cell is {}", status.name()),
        }
    }

    fn slope_without(&self) -> Option<String> {
        let analysis = self.analysis;
        let slope = analysis.slope_without(self.session.cursor).filter(|_| analysis.spec.model.is_straight())?;
        let digits = number::digits_for(slope, analysis.model.slope().std_error);
        Some(number::rounded(crate::present::period::slope(analysis, slope), digits))
    }

    fn figures(&self, diagnostics: Diagnostics, slope_without: Option<String>, wording: Wording) -> Line {
        let figures = [
            wording.residual.zip(Some(figure(diagnostics.residual))),
            wording.studentized.zip(Some(statistic(diagnostics.studentized))),
            wording.leverage.zip(Some(small_figure(Some(diagnostics.leverage)))),
            wording.cooks_d.zip(Some(small_figure(diagnostics.cooks_d))),
            wording.slope_without.zip(slope_without),
        ];
        let mut line = self.name(wording.label_room);
        for (name, value) in figures.into_iter().flatten() {
            line = line.with(format!("  {name} "), Ink::Faint).with(value, Ink::Plain);
        }
        line
    }

    fn ways(&self) -> Vec<Line> {
        let Some(diagnostics) = self.analysis.diagnostics(self.session.cursor) else {
            let why = format!(" {}", self.why_it_has_no_figures());
            return [FULL.label_room, 0].map(|label_room| self.name(label_room).with(&why, Ink::Plain)).into();
        };
        let slope_without = self.slope_without();
        WORDINGS.map(|wording| self.figures(diagnostics, slope_without.clone(), wording)).into()
    }
}

/// What matters more than the panes or the overlay.
fn news(state: &State) -> Option<Line> {
    let workspace = &state.workspace;
    let lost = state.session().and_then(|session| session.sheet.lost.as_ref());
    Some(if let Some(message) = &workspace.message {
        message.clone()
    } else if !workspace.exports.is_empty() && workspace.is_leaving {
        Line::new("Saving, and then quitting… Esc stays; q gives up the export.", Ink::Doubt)
    } else if !workspace.exports.is_empty() {
        Line::new("Saving…", Ink::Faint)
    } else if let Some(reason) = lost {
        Line::new(format!("{} F5 reloads.", sentences::capitalised(reason)), Ink::Bad)
    } else if let Some(Attention::Stopped(error)) =
        state.session().filter(|_| state.overlay.is_none()).map(|session| &session.growth.attention)
    {
        Line::new(format!("Stopped: {error}."), Ink::Bad)
    } else if !state.held.is_empty() && !state.is_quick() {
        Line::new("Waiting for the fit…", Ink::Faint)
    } else {
        return None;
    })
}

fn of_panes(session: &Session, charset: Charset) -> Vec<Line> {
    if let Some(places) = session.marked() {
        vec![format!("{} marked; move to mark more", counted(places.len(), "row")).into()]
    } else if let Some(Brush::Box { .. }) = session.marking.brush {
        vec!["Arrows move the box's corner, and H J K L the whole box".into()]
    } else {
        session.shown_analysis().map(|analysis| CursorRow { session, analysis, charset }.ways()).unwrap_or_default()
    }
}

pub fn draw(surface: &mut Surface, state: &State, area: Rect) {
    let charset = surface.charset();
    let ways = news(state)
        .map(|news| vec![news])
        .or_else(|| state.overlay.as_ref()?.status(state.session()))
        .or_else(|| Some(of_panes(state.session()?, charset)));
    surface.line(area, &first_fitting(&ways.unwrap_or_default(), area.width.into(), charset));
}

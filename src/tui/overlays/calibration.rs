//! The calibration: its unknowns, standards, controls, weightings and limits, on one page beside the fit.

use ratatui::layout::Rect;

use super::overlay::{Context, Footer, Next, Overlay};
use crate::analysis::calibration::Calibration;
use crate::analysis::{Part, Spec};
use crate::present::document::lay_out;
use crate::present::text::pad_right;
use crate::present::verdicts::Means;
use crate::present::{Charset, Element, Ink, Line, calibration};
use crate::tui::jobs::Job;
use crate::tui::keys::{Action, KeyGroup, Motion, Opener, Reach, RowAction, SpecAction, hint, key};
use crate::tui::layout::Placement;
use crate::tui::pane::PlotPane;
use crate::tui::panes::absence;
use crate::tui::session::Session;
use crate::tui::surface::{Surface, page_area, scrolled_by};
use crate::tui::workspace::Workspace;

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Exclude,
    BestWeights,
    Standards,
    Dilution,
    Analytes,
    Tolerance,
    Mend,
}

pub const KEYS: KeyGroup<Key> = KeyGroup {
    heading: "In the calibration",
    bindings: &[
        key("e", Key::Exclude, "exclude", "Exclude or restore the standard or the control"),
        key("w", Key::BestWeights, "best weights", "Take the weights that read the standards back best"),
        key("s", Key::Standards, "standards", "Say which rows are the standards"),
        key("d", Key::Dilution, "dilution", "Multiply the unknowns by a column"),
        key("g", Key::Analytes, "analytes", "A line for each analyte"),
        key("%", Key::Tolerance, "tolerance", "How far a standard may be off"),
        key("F", Key::Mend, "mend", "Apply the diagnosis's remedy"),
    ],
};

const TITLE: &str = "Calibration";

/// A line of the page, and the row of the file that it is about.
struct PageLine {
    line: Line,
    row: Option<usize>,
}

#[derive(Default)]
pub struct CalibrationPage {
    /// The line under the cursor.
    selected: usize,
}

fn page(session: &Session, area: Rect, charset: Charset) -> Vec<PageLine> {
    let room = page_area(area).width.into();
    let plain = |line: Line| PageLine { line, row: None };
    let Some(analysis) = session.shown_analysis().filter(|analysis| analysis.has(Part::Calibration)) else {
        return lay_out(&absence(session), room, charset).into_iter().map(plain).collect();
    };
    let mut lines = Vec::new();
    for part in calibration::parts(analysis, Means::Keys) {
        lines.extend((!lines.is_empty()).then(|| plain(Line::default())));
        for element in part.elements.into_iter().filter(|element| *element != Element::heading(TITLE)) {
            let is_table = matches!(element, Element::Table(_));
            // A table's headings come first, and again above any columns that had to move below.
            let rows = [None].into_iter().chain(part.rows.iter().map(|&row| Some(row).filter(|_| is_table))).cycle();
            lines.extend(
                lay_out(&[element], room, charset).into_iter().zip(rows).map(|(line, row)| PageLine { line, row }),
            );
        }
    }
    lines
}

impl CalibrationPage {
    fn lines(context: &Context) -> Vec<PageLine> {
        let Some((session, area)) = context.workspace.session.as_ref().zip(context.areas.overlay) else {
            return Vec::new();
        };
        page(session, area, context.workspace.style.charset)
    }

    fn exclude(&self, context: &mut Context) {
        let row = Self::lines(context).get(self.selected).and_then(|line| line.row);
        let areas = &context.areas;
        context.workspace.in_session(|session| {
            session.cursor = row.ok_or("Move to a standard or a control first.")?;
            session.act_on_rows(RowAction::Exclude, areas)
        });
    }
}

/// What a key does at once, where the sheet itself shows what is meant.
fn suggested(key: Key, calibration: &Calibration, spec: &Spec) -> Option<Spec> {
    let suggestions = &calibration.suggestions;
    let mut next = spec.clone();
    match key {
        Key::BestWeights => next.model.weights = calibration.best_weights()?,
        Key::Standards => next.rows.standards.push(suggestions.standards.clone()?),
        Key::Dilution => next.rows.dilution = Some(suggestions.dilution?),
        Key::Analytes => next.model.group = Some(suggestions.analyte?),
        Key::Exclude | Key::Tolerance | Key::Mend => return None,
    }
    Some(next)
}

impl Overlay for CalibrationPage {
    fn placement(&self) -> Placement {
        Placement::PageBeside(PlotPane::Fit)
    }

    fn reach(&self) -> Reach {
        Reach::Panes
    }

    fn opener(&self) -> Option<Action> {
        Some(Action::Open(Opener::Calibration))
    }

    fn press(&mut self, key: &str, context: &mut Context) -> Option<Next> {
        let key = KEYS.action(key)?;
        let session = context.workspace.session.as_mut()?;
        let calibration = session.analysis_with(Part::Calibration).and_then(|analysis| analysis.calibration().ok());
        if let Some(spec) = calibration.and_then(|calibration| suggested(key, calibration, &session.spec)) {
            session.commit(spec);
            return Some(Next::Stay);
        }
        let question = match key {
            Key::Exclude => {
                self.exclude(context);
                return Some(Next::Stay);
            }
            Key::Mend => {
                context.workspace.in_session(|session| session.change_spec(SpecAction::Mend));
                return Some(Next::Stay);
            }
            Key::BestWeights => Opener::Model,
            Key::Standards => Opener::Standards,
            Key::Dilution => Opener::PickDilution,
            Key::Analytes => Opener::PickGroup,
            Key::Tolerance => Opener::Tolerance,
        };
        Some(Next::Perform(Action::Open(question)))
    }

    fn is_ready_for(&self, _: &str, session: Option<&Session>) -> Option<bool> {
        session.map(|session| session.has_settled(Part::Calibration))
    }

    fn go(&mut self, motion: Motion, context: &mut Context) {
        let lines = Self::lines(context);
        let Some(steps) = motion.lines(context.areas.table_rows()) else { return };
        self.selected = scrolled_by(self.selected, steps, lines.len().saturating_sub(1));
        if let Some(session) = &mut context.workspace.session
            && let Some(row) = lines.get(self.selected).and_then(|line| line.row)
        {
            session.cursor = row;
        }
    }

    fn job(&self, workspace: &Workspace) -> Option<Job> {
        let session = workspace.session.as_ref()?;
        session.preparation(session.analysis()?, Part::Calibration)
    }

    fn draw(&self, surface: &mut Surface, session: Option<&Session>, area: Rect) {
        let Some(session) = session else { return };
        let text = page_area(area);
        let mut lines: Vec<Line> = page(session, area, surface.charset()).into_iter().map(|line| line.line).collect();
        if let Some(line) = lines.get_mut(self.selected).filter(|_| self.selected > 0) {
            *line = Line::new(pad_right(&line.text(), text.width.into()), Ink::Selected);
        }
        surface.page(area, TITLE, &lines, self.selected.saturating_sub(usize::from(text.height) * 2 / 3));
    }

    fn status(&self, _: Option<&Session>) -> Option<Vec<Line>> {
        None
    }

    fn footer(&self, _: &Workspace) -> Footer {
        let export = Reach::Panes.hints(&[Action::Open(Opener::Export)]);
        let first = KEYS.hints(&[Key::Exclude, Key::BestWeights, Key::Dilution]);
        let rest = KEYS.hints(&[Key::Standards, Key::Analytes, Key::Tolerance]);
        Footer::with_back([first, export, rest, vec![hint("↑↓", "move")]].concat())
    }
}

//! The list of checks: each verdict with its figures, what it does to the results, and what to try.

use ratatui::layout::Rect;

use super::overlay::{Context, Footer, Next, Overlay};
use crate::analysis::{Analysis, Check, Part, Reason};
use crate::plot::{View, ViewOptions};
use crate::present::document::lay_out;
use crate::present::verdicts::{self, Means};
use crate::present::{Charset, Element, Ink, Line, diagnosis};
use crate::tui::keys::{Action, KeyGroup, Motion, Opener, Reach, SpecAction, hint, key};
use crate::tui::layout::Placement;
use crate::tui::pane::{Pane, PlotPane};
use crate::tui::panes::absence;
use crate::tui::session::{Reply, Session};
use crate::tui::surface::{Surface, page_area, scrolled_by};
use crate::tui::workspace::Workspace;

const INDENT: &str = "   ";

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    ShowEvidence,
    Mend,
}

pub const KEYS: KeyGroup<Key> = KeyGroup {
    heading: "In the checks",
    bindings: &[
        key("Enter", Key::ShowEvidence, "show me", "Go to the view or the row that shows it"),
        key("F f", Key::Mend, "mend", "Apply the diagnosis's remedy"),
    ],
};

pub struct Checks {
    selected: Check,
}

impl Checks {
    pub fn new(session: &Session) -> Self {
        let worst = session.analysis_with(Part::Checks).and_then(|analysis| analysis.checks().worst());
        Self { selected: worst.unwrap_or(Check::Linearity) }
    }

    fn show_evidence(&self, session: &mut Session) -> Reply {
        let Some(analysis) = session.analysis_with(Part::Checks).cloned() else { return Ok(None) };
        let checks = analysis.checks();
        session.residuals.options = ViewOptions::new(View::showing(self.selected));
        session.focus.pane = Pane::Residuals;
        if self.selected != Check::Influence && checks.finding(self.selected).reason != Reason::EchoOfRow {
            return Ok(Some(verdicts::message(&analysis, self.selected)));
        }
        session.cursor = checks.culprit.unwrap_or(session.cursor);
        // At leverage 1 a row has no residual to plot, so it is shown in the scatter.
        if checks.finding(Check::Influence).reason == Reason::FullLeverage {
            session.focus.pane = Pane::Fit;
        }
        Ok(None)
    }
}

impl Overlay for Checks {
    fn placement(&self) -> Placement {
        Placement::PageBeside(PlotPane::Residuals)
    }

    fn reach(&self) -> Reach {
        Reach::Panes
    }

    fn opener(&self) -> Option<Action> {
        Some(Action::Open(Opener::Checks))
    }

    fn press(&mut self, key: &str, context: &mut Context) -> Option<Next> {
        Some(match KEYS.action(key)? {
            Key::Mend => Next::Perform(Action::Spec(SpecAction::Mend)),
            Key::ShowEvidence => {
                context.workspace.in_session(|session| self.show_evidence(session));
                Next::Close
            }
        })
    }

    fn is_ready_for(&self, key: &str, session: Option<&Session>) -> Option<bool> {
        KEYS.action(key)
            .and(session)
            .map(|session| session.has_settled(Part::Checks) && session.has_settled(Part::Diagnosis))
    }

    fn go(&mut self, motion: Motion, context: &mut Context) {
        if let Some(lines) = motion.lines(context.areas.table_rows()) {
            self.selected = Check::ALL[scrolled_by(self.selected as usize, lines, Check::ALL.len() - 1)];
        }
    }

    fn view_options(&self, _: ViewOptions) -> ViewOptions {
        ViewOptions::new(View::showing(self.selected))
    }

    fn draw(&self, surface: &mut Surface, session: Option<&Session>, area: Rect) {
        let Some(session) = session else { return };
        let charset = surface.charset();
        let room = page_area(area).width.into();
        let height = page_area(area).height.into();
        let Some(analysis) = session.analysis_with(Part::Checks) else {
            return surface.page(area, "Checks", &lay_out(&absence(session), room, charset), 0);
        };
        let page = Page { analysis, selected: self.selected, room, charset };
        // Where there is no room to explain them all, only the selected one is explained.
        let fitting = [Depth::Full, Depth::Figures]
            .into_iter()
            .map(|depth| page.entries(depth))
            .find(|entries| length(entries) <= height);
        let entries = fitting.unwrap_or_else(|| page.entries(Depth::Brief));
        let has_room_for_gaps = length(&entries) + entries.len() - 1 <= height;
        let gap = vec![Line::default(); usize::from(has_room_for_gaps)];
        let selected = entries.len() - Check::ALL.len() + self.selected as usize;
        let start = length(&entries[..selected]);
        let end = start + entries[selected].len();
        let is_least_squares = analysis.spec.model.is_least_squares();
        surface.page(
            area,
            if is_least_squares { "Checks: can the fit be trusted?" } else { "Checks of the least-squares line" },
            &entries.join(&gap[..]),
            end.saturating_sub(height).min(start),
        );
    }

    fn footer(&self, _: &Workspace) -> Footer {
        let own = KEYS.hints(&[Key::ShowEvidence, Key::Mend]);
        let shared = Reach::Panes.hints(&[Action::Open(Opener::Transforms), Action::Open(Opener::Model)]);
        Footer::with_back([vec![hint("↑↓", "choose")], own, shared].concat())
    }
}

/// How much is said of a check.
#[derive(Clone, Copy, PartialEq)]
enum Depth {
    /// The finding, with its test beside the heading.
    Brief,
    Figures,
    /// Also what a fault does, and what to try.
    Full,
}

fn length(entries: &[Vec<Line>]) -> usize {
    entries.iter().map(Vec::len).sum()
}

struct Page<'a> {
    analysis: &'a Analysis,
    selected: Check,
    room: usize,
    charset: Charset,
}

impl Page<'_> {
    fn figures(&self, check: Check) -> impl Iterator<Item = Line> {
        verdicts::figures(self.analysis, check).into_iter().map(|figures| Line::new(figures, Ink::Faint))
    }

    fn heading(&self, check: Check, depth: Depth) -> Line {
        let verdict = self.analysis.finding(check).verdict;
        let mark = verdicts::mark(verdict);
        let is_selected = check == self.selected;
        let heading = Line::new(if is_selected { "▸" } else { " " }, Ink::Accent)
            .with(&mark.text, mark.ink)
            .with(" ", Ink::Plain)
            .with(verdicts::name(check), if is_selected { Ink::Selected } else { Ink::Strong })
            .with(format!(": {}", verdict.name()), mark.ink);
        let test = self.figures(check).next().filter(|_| depth == Depth::Brief);
        Line::flow([heading].into_iter().chain(test), 3, self.room, self.charset).into_iter().next().unwrap_or_default()
    }

    fn entry(&self, check: Check, depth: Depth) -> Vec<Line> {
        let room = self.room.saturating_sub(INDENT.len());
        let mut body = vec![Element::text(verdicts::message(self.analysis, check))];
        if depth != Depth::Brief {
            body.extend(
                Line::flow(self.figures(check), 3, room, self.charset).iter().map(|row| Element::aside(row.text())),
            );
        }
        if depth == Depth::Full {
            body.push(Element::text(verdicts::effect(check)));
            body.extend(
                verdicts::advice(self.analysis, check, Means::Keys).map(|advice| Element::Text(advice, Ink::Doubt)),
            );
        }
        let body = lay_out(&body, room, self.charset).into_iter().map(|line| Line::from(INDENT).join(line));
        [self.heading(check, depth)].into_iter().chain(body).collect()
    }

    fn diagnosis(&self) -> Option<Vec<Line>> {
        let found = self.analysis.known_diagnosis()?;
        let warning = diagnosis::warning(self.analysis, found).map(|warning| Element::Text(warning, Ink::Doubt));
        let words = warning.or(diagnosis::all_clear(self.analysis, found).map(Element::text))?;
        Some(lay_out(&[words], self.room, self.charset))
    }

    /// Any diagnosis, and then the selected check in full and the others to some depth.
    fn entries(&self, others: Depth) -> Vec<Vec<Line>> {
        let checks =
            Check::ALL.map(|check| self.entry(check, if check == self.selected { Depth::Full } else { others }));
        self.diagnosis().into_iter().chain(checks).collect()
    }
}

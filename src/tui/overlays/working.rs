//! The working: the textbook's formulas with the data's figures in them, beside a plot of what they mean.

use ratatui::layout::Rect;

use super::overlay::{Context, Footer, Next, Overlay, Pointer};
use super::prompt::Prompt;
use super::question::Question;
use crate::analysis::Part;
use crate::draw::Annotations;
use crate::plot::{Plot, Role, ViewOptions, teaching};
use crate::present::document::lay_out;
use crate::present::names::LegendEntry;
use crate::present::{Charset, Line, working};
use crate::tui::jobs::Job;
use crate::tui::keys::{Action, KeyGroup, Motion, Opener, Reach, hint, key};
use crate::tui::layout::Placement;
use crate::tui::pane::PlotPane;
use crate::tui::panes::{self, Decoration, absence, cursor_mark};
use crate::tui::session::Session;
use crate::tui::surface::{Surface, page_area, scrolled_by};
use crate::tui::workspace::Workspace;

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    PageOrPlot,
    TestSlope,
    Level,
    Predict,
}

pub const KEYS: KeyGroup<Key> = KeyGroup {
    heading: "In the working",
    bindings: &[
        key("t", Key::TestSlope, "test", "Test the slope against a value, on one side or both"),
        key("%", Key::Level, "level", "Set the level, which is 1 - α"),
        key("p", Key::Predict, "predict", "Work out the two intervals at some x"),
        key("Tab Shift-Tab", Key::PageOrPlot, "plot", "The page or the plot, where both do not fit"),
    ],
};

#[derive(Default)]
pub struct Working {
    scroll: usize,
    /// The page starts at the step that has this title, until it is scrolled.
    starts_at: Option<&'static str>,
    /// Where both do not fit, the plot shows and not the page.
    prefers_plot: bool,
}

fn lines(session: &Session, area: Rect, charset: Charset) -> Vec<Line> {
    let elements = match session.analysis_with(Part::Working) {
        Some(analysis) => working::page(analysis, Some(session.cursor)),
        None => absence(session),
    };
    lay_out(&elements, page_area(area).width.into(), charset)
}

impl Working {
    fn at_step(title: &'static str) -> Box<dyn Overlay> {
        Box::new(Self { starts_at: Some(title), ..Self::default() })
    }

    fn first_line(&self, lines: &[Line]) -> usize {
        let heading = self.starts_at.and_then(|title| lines.iter().position(|line| line.text().ends_with(title)));
        heading.unwrap_or(self.scroll)
    }
}

impl Overlay for Working {
    fn placement(&self) -> Placement {
        if self.prefers_plot { Placement::PlotBesidePage(PlotPane::Fit) } else { Placement::PageBeside(PlotPane::Fit) }
    }

    fn reach(&self) -> Reach {
        Reach::Panes
    }

    fn opener(&self) -> Option<Action> {
        Some(Action::Open(Opener::Working))
    }

    fn press(&mut self, key: &str, context: &mut Context) -> Option<Next> {
        let is_straight = context.workspace.session.as_ref()?.spec.model.is_straight();
        Some(match KEYS.action(key)? {
            Key::PageOrPlot => {
                self.prefers_plot = context.areas.pane(PlotPane::Fit).is_none();
                Next::Stay
            }
            Key::TestSlope if !is_straight => Next::Perform(Action::Open(Opener::TestSlope)),
            Key::TestSlope => Next::Open(Prompt::before(Question::NullSlope, |_| Self::at_step(working::SLOPE_TEST))),
            Key::Level => Next::Open(Prompt::before(Question::Level, |_| Self::at_step(working::SLOPE_TEST))),
            Key::Predict => Next::Open(Prompt::before(Question::Predict, |_| Self::at_step(working::INTERVALS))),
        })
    }

    fn go(&mut self, motion: Motion, context: &mut Context) {
        let charset = context.workspace.style.charset;
        let Some(session) = &mut context.workspace.session else { return };
        if let Some((area, steps)) = context.areas.overlay.zip(motion.lines(context.areas.table_rows())) {
            let lines = lines(session, area, charset);
            let hidden = lines.len().saturating_sub(page_area(area).height.into());
            self.scroll = scrolled_by(self.first_line(&lines).min(hidden), steps, hidden);
            self.starts_at = None;
        } else if let Motion::Step(direction) = motion {
            session.move_in_plot(PlotPane::Fit, direction);
        }
    }

    fn point(&mut self, pointer: Pointer, context: &mut Context) -> Next {
        if let (Pointer::Click(at), Some(session)) = (pointer, &mut context.workspace.session) {
            panes::click(session, &context.areas, at);
        }
        Next::Stay
    }

    fn job(&self, workspace: &Workspace) -> Option<Job> {
        let session = workspace.session.as_ref()?;
        session.preparation(session.analysis()?, Part::Working)
    }

    fn view_options(&self, own: ViewOptions) -> ViewOptions {
        ViewOptions { bands: false, ..ViewOptions::new(own.view) }
    }

    fn decorate(&self, plot: &Plot, session: &Session) -> Option<Decoration> {
        plot.analysis.has(Part::Working).then(|| Decoration {
            annotations: Annotations {
                curves: teaching::working_curves(plot, session.cursor),
                marks: cursor_mark(session, plot).into_iter().chain(teaching::quadrant_marks(plot)).collect(),
                hides_curves: false,
            },
            legend: vec![
                LegendEntry::new(Role::Explained, "ŷ - ȳ"),
                LegendEntry::new(Role::Unexplained, "y - ŷ"),
                LegendEntry::new(Role::Limit, "means"),
                LegendEntry::new(Role::Fit, "fit"),
            ],
        })
    }

    fn draw(&self, surface: &mut Surface, session: Option<&Session>, area: Rect) {
        if let Some(session) = session {
            let lines = lines(session, area, surface.charset());
            surface.page(area, "The working", &lines, self.first_line(&lines));
        }
    }

    fn status(&self, _: Option<&Session>) -> Option<Vec<Line>> {
        None
    }

    fn footer(&self, _: &Workspace) -> Footer {
        Footer::with_back(
            [
                vec![hint("↑↓", "scroll")],
                KEYS.hints(&[Key::TestSlope, Key::Level, Key::Predict]),
                Reach::Panes.hints(&[Action::Open(Opener::Export)]),
                KEYS.hints(&[Key::PageOrPlot]),
                vec![hint("←→", "row")],
                Reach::Panes.hints(&[Action::Open(Opener::ByHand), Action::Open(Opener::Lab)]),
            ]
            .concat(),
        )
    }
}

//! Least squares by hand: the student moves a line of their own, and sees its sum of squares.

use ratatui::layout::Rect;

use super::overlay::{Context, Footer, Next, Overlay, Pointer};
use crate::analysis::Analysis;
use crate::draw::Annotations;
use crate::plot::teaching::HandLine;
use crate::plot::{Plot, Role, ViewOptions};
use crate::present::names::LegendEntry;
use crate::present::number::{self, figure};
use crate::present::{Ink, Line};
use crate::tui::keys::{Action, KeyGroup, Motion, Opener, Reach, hint, key};
use crate::tui::layout::Placement;
use crate::tui::pane::PlotPane;
use crate::tui::panes::Decoration;
use crate::tui::session::Session;
use crate::tui::surface::Surface;
use crate::tui::workspace::Workspace;

/// As shares of the plot's height.
const FIRST_STEP: f64 = 0.04;
const FINEST_STEP: f64 = 1e-5;
const COARSEST_STEP: f64 = 0.25;

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    ShowBest,
    Finer,
    Coarser,
}

pub const KEYS: KeyGroup<Key> = KeyGroup {
    heading: "With your own line",
    bindings: &[
        key("Enter", Key::ShowBest, "show the best", "Show or hide the least-squares line"),
        key("-", Key::Finer, "finer", "Finer steps"),
        key("+ =", Key::Coarser, "coarser", "Coarser steps"),
    ],
};

pub struct Hand {
    line: HandLine,
    /// How far a key moves it, as a share of the plot's height.
    step: f64,
    shows_best: bool,
}

impl Hand {
    pub fn new(analysis: &Analysis) -> Self {
        Self { line: HandLine::level(&analysis.model), step: FIRST_STEP, shows_best: false }
    }

    /// The student's sum of squares beside the least one.
    fn sums_of_squares(&self, analysis: &Analysis) -> Line {
        let own = self.line.sse(analysis);
        let least = analysis.model.anova().and_then(|anova| anova.sse);
        let excess = match own.zip(least) {
            Some((own, least)) if least > 0.0 => format!("  ({} more)", number::percent(own / least - 1.0, 3)),
            _ => String::new(),
        };
        Line::new("Your sum of squares ", Ink::Faint)
            .with(figure(own), Ink::Strong)
            .with("  the least ", Ink::Faint)
            .with(figure(least), Ink::Strong)
            .with(excess, Ink::Plain)
    }
}

impl Overlay for Hand {
    fn placement(&self) -> Placement {
        Placement::OnPlot(PlotPane::Fit)
    }

    fn reach(&self) -> Reach {
        Reach::Panes
    }

    fn opener(&self) -> Option<Action> {
        Some(Action::Open(Opener::ByHand))
    }

    fn press(&mut self, key: &str, _: &mut Context) -> Option<Next> {
        match KEYS.action(key)? {
            Key::ShowBest => self.shows_best = !self.shows_best,
            Key::Finer => self.step = (self.step / 2.0).max(FINEST_STEP),
            Key::Coarser => self.step = (self.step * 2.0).min(COARSEST_STEP),
        }
        Some(Next::Stay)
    }

    /// Up and down lift the line, and left and right tilt it that way.
    fn go(&mut self, motion: Motion, context: &mut Context) {
        let plot = context.workspace.session.as_ref().and_then(|session| session.plot(PlotPane::Fit));
        if let (Motion::Step(direction), Some(plot)) = (motion, plot) {
            let step = self.step * 2.0 * plot.figure.frame.y.radius();
            let lift = direction.unit().y;
            let tilt = direction.unit().x;
            self.line.left += (lift + tilt) * step;
            self.line.right += (lift - tilt) * step;
        }
    }

    fn point(&mut self, pointer: Pointer, context: &mut Context) -> Next {
        let (Pointer::Click(at) | Pointer::Drag(at)) = pointer;
        let session = context.workspace.session.as_ref();
        if let Some(point) = session.and_then(|session| session.point_at(PlotPane::Fit, &context.areas, at)) {
            self.line.pull(point);
        }
        Next::Stay
    }

    fn view_options(&self, own: ViewOptions) -> ViewOptions {
        ViewOptions { bands: false, ..ViewOptions::new(own.view) }
    }

    fn decorate(&self, plot: &Plot, _: &Session) -> Option<Decoration> {
        let mut legend =
            vec![LegendEntry::new(Role::Hand, "your line"), LegendEntry::new(Role::Unexplained, "its residuals")];
        legend.extend(self.shows_best.then(|| LegendEntry::new(Role::Fit, "least squares")));
        let annotations =
            Annotations { curves: self.line.curves(plot), marks: Vec::new(), hides_curves: !self.shows_best };
        Some(Decoration { annotations, legend })
    }

    /// All that it shows is on the plot.
    fn draw(&self, _: &mut Surface, _: Option<&Session>, _: Rect) {}

    fn status(&self, session: Option<&Session>) -> Option<Vec<Line>> {
        let sums = self.sums_of_squares(session?.shown_analysis()?);
        let slope = figure(self.line.slope());
        Some(vec![
            sums.clone().with(format!("  intercept {}, slope {slope}", figure(self.line.at(0.0))), Ink::Faint),
            sums.clone().with(format!("  slope {slope}"), Ink::Faint),
            sums,
        ])
    }

    fn footer(&self, _: &Workspace) -> Footer {
        let arrows = vec![hint("↑↓", "move"), hint("←→", "tilt")];
        Footer::with_back([arrows, KEYS.hints(&[Key::Finer, Key::Coarser, Key::ShowBest])].concat())
    }
}

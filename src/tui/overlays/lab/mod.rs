//! The sampling lab: samples are drawn from a known line, and the estimates pile up.

mod state;
mod view;

use ratatui::layout::Rect;

pub use state::{KEYS, Lab};
use state::{Key, Knob};

use super::overlay::{Context, Footer, Next, Overlay};
use crate::present::Line;
use crate::tui::jobs::{Batch, Job, OverlayNews};
use crate::tui::keys::Way::Forward;
use crate::tui::keys::{Action, ProgramAction, Reach};
use crate::tui::layout::Placement;
use crate::tui::session::Session;
use crate::tui::surface::Surface;
use crate::tui::workspace::Workspace;

impl Overlay for Lab {
    fn placement(&self) -> Placement {
        Placement::WholeBody
    }

    fn reach(&self) -> Reach {
        Reach::Moving
    }

    fn press(&mut self, key: &str, context: &mut Context) -> Option<Next> {
        match KEYS.action(key)? {
            Key::Draw(samples) => self.ask_for(samples),
            Key::OtherPlots => self.is_on_second_page = !self.is_on_second_page,
            Key::Turn(knob) => {
                let fit = context.workspace.session.as_ref().and_then(Session::shown_analysis);
                if let Err(reason) = self.turn(knob, fit) {
                    context.workspace.warn(reason);
                }
            }
        }
        Some(Next::Stay)
    }

    /// Esc first stops the drawing.
    fn back(&mut self, _: &mut Context) -> Next {
        if !self.is_drawing() {
            return Next::Close;
        }
        self.wanted = self.drawn().max(1);
        Next::Stay
    }

    fn job(&self, _: &Workspace) -> Option<Job> {
        let Some(experiment) = self.samples.experiment.clone() else { return Some(Job::Design(self.design.clone())) };
        (self.drawn() < self.wanted)
            .then(|| Job::Sample(Batch { experiment, drawn: self.drawn(), wanted: self.wanted }))
    }

    fn is_busy(&self) -> bool {
        self.is_drawing()
    }

    fn hear(&mut self, news: OverlayNews, context: &mut Context) -> Next {
        let samples = &mut self.samples;
        match news {
            OverlayNews::Designed(None) => {
                context.workspace.warn("Such a design cannot be sampled.");
                return Next::Close;
            }
            OverlayNews::Designed(experiment) => samples.experiment = experiment,
            OverlayNews::Sampled(batch) => {
                samples.tallies = std::mem::take(&mut samples.tallies).merge(batch.tallies);
                samples.latest = batch.latest;
                samples.scatter = Some(batch.scatter);
            }
            OverlayNews::Ranked
            | OverlayNews::GroupsOrdered(_)
            | OverlayNews::Folder(_)
            | OverlayNews::Copied(_)
            | OverlayNews::Preview(_) => {}
        }
        Next::Stay
    }

    fn draw(&self, surface: &mut Surface, _: Option<&Session>, area: Rect) {
        view::draw(surface, self, area);
    }

    fn title(&self) -> Option<&'static str> {
        Some("Sampling lab")
    }

    fn status(&self, _: Option<&Session>) -> Option<Vec<Line>> {
        Some(vec![view::status(self)])
    }

    fn footer(&self, _: &Workspace) -> Footer {
        let own = KEYS.hints(&[
            Key::Draw(1),
            Key::Draw(1000),
            Key::Turn(Knob::Errors),
            Key::Turn(Knob::Rows(Forward)),
            Key::Turn(Knob::Sigma(Forward)),
            Key::Turn(Knob::Spread(Forward)),
            Key::Draw(1_000_000),
            Key::Turn(Knob::Seed),
        ]);
        Footer::with_back([own, Reach::Moving.hints(&[Action::Program(ProgramAction::Help)])].concat())
    }
}

//! The lab on screen: a sample and its line, the estimates piling up, and the table of promises.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::state::{KEYS, Key, Knob, Lab, Samples};
use crate::draw::Annotations;
use crate::draw::cells::{Axes, YScale};
use crate::plot::{self, Figure, Role};
use crate::present::document::lay_out;
use crate::present::names::{AxisNames, LegendEntry};
use crate::present::number::{self, count, counted};
use crate::present::{Element, Ink, Line, lab};
use crate::stats::simulation::{Estimator, Experiment};
use crate::tui::layout::{inside, size};
use crate::tui::surface::{Border, Surface, meter, text_area};

/// From this height, both rows of plots show.
const ALL_PLOTS: u16 = 32;

#[derive(Clone, Copy)]
enum Panel {
    Sample,
    Histogram(Estimator),
    Intervals,
}

const FIRST_PAGE: [Panel; 3] =
    [Panel::Sample, Panel::Histogram(Estimator::Slope), Panel::Histogram(Estimator::EndPointsSlope)];
const SECOND_PAGE: [Panel; 3] =
    [Panel::Intervals, Panel::Histogram(Estimator::Intercept), Panel::Histogram(Estimator::Mse)];

pub fn status(lab: &Lab) -> Line {
    if !lab.is_drawing() {
        return Line::new("n, s and x double the rows, σ and x's spread; N, S and X halve them", Ink::Faint);
    }
    let words = format!(" {} of {}; Esc stops", count(lab.drawn() as usize), counted(lab.wanted as usize, "sample"));
    meter(lab.drawn() as f64 / lab.wanted as f64).with(words, Ink::Plain)
}

impl Panel {
    fn title(self, samples: &Samples, experiment: &Experiment) -> String {
        match self {
            Self::Sample => format!("Sample {}", count(samples.tallies.samples as usize)),
            Self::Histogram(Estimator::Slope) => "Least-squares slopes".into(),
            Self::Histogram(Estimator::Intercept) => "Intercepts".into(),
            Self::Histogram(Estimator::Mse) => "MSE".into(),
            Self::Histogram(Estimator::EndPointsSlope) => "End-point slopes".into(),
            Self::Intervals => format!("{} slope intervals", number::level(experiment.truth.level)),
        }
    }

    fn legend(self, samples: &Samples) -> Vec<LegendEntry> {
        match self {
            Self::Sample => vec![
                LegendEntry::new(Role::Truth, "true"),
                LegendEntry::new(Role::Fit, "fitted"),
                LegendEntry::new(Role::EndPoints, "end points"),
                LegendEntry::new(Role::Earlier, "earlier"),
            ],
            Self::Histogram(Estimator::Mse) => vec![LegendEntry::new(Role::Fit, "theory: scaled χ²")],
            Self::Histogram(_) => vec![LegendEntry::new(Role::Fit, "theory: normal")],
            Self::Intervals => {
                vec![LegendEntry::new(Role::Miss, format!("{} missed", count(samples.tallies.slope_misses() as usize)))]
            }
        }
    }

    fn figure(self, samples: &Samples, experiment: &Experiment, height: usize) -> Option<Figure> {
        match self {
            Self::Sample => samples.scatter.clone(),
            Self::Histogram(estimator) => Some(plot::lab::histogram(experiment, &samples.tallies, estimator)),
            Self::Intervals => Some(plot::lab::intervals(experiment, &samples.latest, height)),
        }
    }

    fn draw(self, surface: &mut Surface, samples: &Samples, experiment: &Experiment, area: Rect) {
        let captions = surface.legend(&self.legend(samples));
        surface.border(area, &Border { captions, ..Border::titled(&self.title(samples, experiment)) });
        let rows = Axes::rows_for_points(inside(area).height.into(), YScale::Hidden);
        let Some(figure) = self.figure(samples, experiment, rows) else { return };
        let y_scale = if matches!(self, Self::Sample) { YScale::Shown } else { YScale::Hidden };
        let axes = Axes::new(&figure, size(inside(area)), y_scale);
        surface.plot(inside(area), &figure, Annotations::default(), axes, &AxisNames::new("x", "y"));
    }
}

fn draw_table(surface: &mut Surface, lab: &Lab, experiment: &Experiment, keys: &[Key], area: Rect) {
    let source = if lab.design.source.is_some() { "Your fit as the truth" } else { "Truth" };
    let title = format!("{source}: {}", lab::truth(experiment));
    surface.border(area, &Border { captions: KEYS.hints(keys), ..Border::focused(&title) });
    let text = text_area(area);
    let mut lines = lab::table(experiment, &lab.samples.tallies).lines(text.width.into(), surface.charset());
    for finding in lab::findings(experiment, &lab.samples.tallies) {
        let more = lay_out(&[Element::text(finding)], text.width.into(), surface.charset());
        if lines.len() + more.len() <= text.height.into() {
            lines.extend(more);
        }
    }
    surface.lines(text, &lines);
}

pub fn draw(surface: &mut Surface, lab: &Lab, area: Rect) {
    let Some(experiment) = &lab.samples.experiment else {
        return surface.page(area, "Sampling lab", &[Line::new("Working…", Ink::Faint)], 0);
    };
    let mut draw_page = |panels: [Panel; 3], row: Rect| {
        let cells: [Rect; 3] = row.layout(&Layout::horizontal([Fill(5), Fill(4), Fill(4)]));
        for (panel, cell) in panels.into_iter().zip(cells) {
            panel.draw(surface, &lab.samples, experiment, cell);
        }
    };
    if area.height >= ALL_PLOTS {
        let [upper, lower, table] =
            area.layout(&Layout::vertical([Length((area.height - 11) / 2), Fill(1), Length(11)]));
        draw_page(FIRST_PAGE, upper);
        draw_page(SECOND_PAGE, lower);
        draw_table(surface, lab, experiment, &[Key::Turn(Knob::Source)], table);
    } else {
        let [plots, table] = area.layout(&Layout::vertical([Fill(1), Length((area.height / 2).min(10))]));
        draw_page(if lab.is_on_second_page { SECOND_PAGE } else { FIRST_PAGE }, plots);
        draw_table(surface, lab, experiment, &[Key::Turn(Knob::Source), Key::OtherPlots], table);
    }
}

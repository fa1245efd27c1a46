//! The sampling lab: a sample and its line, the estimates piling up, and the table of promises.

use ratatui::layout::{Constraint, Layout, Rect};

use super::bars::{hints, meter};
use super::surface::text_area;
use super::{Border, Surface};
use crate::draw::Annotations;
use crate::draw::cells::{Axes, YScale, legend, paint};
use crate::plot::{self, Figure, Role};
use crate::present::document::lay_out;
use crate::present::names::{AxisNames, LegendEntry};
use crate::present::number::{self, count, counted};
use crate::present::{Element, Ink, Line, lab};
use crate::stats::simulation::{Estimator, Experiment};
use crate::tui::keys::{Action, Scope};
use crate::tui::lab::{Knob, Lab};
use crate::tui::layout::{inside, size, split_down};

#[derive(Clone, Copy)]
enum Panel {
    Sample,
    Histogram(Estimator),
    Intervals,
}

const PANELS: [[Panel; 3]; 2] = [
    [Panel::Sample, Panel::Histogram(Estimator::Slope), Panel::Histogram(Estimator::EndPointsSlope)],
    [Panel::Intervals, Panel::Histogram(Estimator::Intercept), Panel::Histogram(Estimator::Mse)],
];

pub fn status(lab: &Lab) -> Vec<Line> {
    let (drawn, wanted) = (lab.outcome.samples as usize, lab.target as usize);
    vec![match lab.is_drawing() {
        true => meter(drawn as f64 / wanted as f64)
            .with(format!(" {} of {}; Esc stops", count(drawn), counted(wanted, "sample")), Ink::Plain),
        false => Line::new("n, s and x double the rows, σ and x's spread; N, S and X halve them", Ink::Faint),
    }]
}

fn panel(surface: &mut Surface, lab: &Lab, experiment: &Experiment, panel: Panel, area: Rect) {
    let (inner, charset) = (inside(area), surface.charset());
    let key = |entries: &[LegendEntry]| legend(entries, charset);
    let (title, figure, captions): (String, Option<Figure>, _) = match panel {
        Panel::Sample => {
            let entries = [
                LegendEntry::new(Role::Truth, "true"),
                LegendEntry::new(Role::Fit, "fitted"),
                LegendEntry::new(Role::EndPoints, "end points"),
                LegendEntry::new(Role::Earlier, "earlier"),
            ];
            (format!("Sample {}", count(lab.outcome.samples as usize)), lab.scatter.clone(), key(&entries))
        }
        Panel::Histogram(estimator) => {
            let title = ["Least-squares slopes", "Intercepts", "MSE", "End-point slopes"][estimator as usize];
            let theory = if estimator == Estimator::Mse { "theory: scaled χ²" } else { "theory: normal" };
            (
                title.into(),
                Some(plot::lab::histogram(experiment, &lab.outcome, estimator)),
                key(&[LegendEntry::new(Role::Fit, theory)]),
            )
        }
        Panel::Intervals => {
            let figure = plot::lab::intervals(experiment, &lab.draws, usize::from(inner.height).saturating_sub(2));
            let misses = format!("{} missed", count(lab.outcome.slope_misses() as usize));
            (
                format!("{} slope intervals", number::level(experiment.truth.level)),
                Some(figure),
                key(&[LegendEntry::new(Role::Miss, &misses)]),
            )
        }
    };
    surface.border(area, &Border { captions, ..Border::titled(&title) });
    if let Some(figure) = figure {
        let y_scale = if matches!(panel, Panel::Sample) { YScale::Shown } else { YScale::Hidden };
        let axes = Axes::new(&figure, size(inner), y_scale);
        surface.lines(inner, &paint(&figure, &Annotations::default(), &axes, &AxisNames::new("x", "y"), charset));
    }
}

pub fn draw(surface: &mut Surface, lab: &Lab, area: Rect) {
    let Some(experiment) = &lab.experiment else {
        return surface.page(area, "Sampling lab", &[Line::new("Working…", Ink::Faint)], 0);
    };
    let both = area.height >= 32;
    let (plots, below) = split_down(area, area.height - (area.height / 2).min(if both { 11 } else { 10 }));
    let (upper, lower) = split_down(plots, if both { plots.height / 2 } else { plots.height });
    let rows = if both {
        vec![(PANELS[0], upper), (PANELS[1], lower)]
    } else {
        vec![(PANELS[usize::from(lab.second_page)], upper)]
    };
    for (panels, row) in rows {
        let cells: [Rect; 3] =
            Layout::horizontal([Constraint::Fill(5), Constraint::Fill(4), Constraint::Fill(4)]).areas(row);
        panels.into_iter().zip(cells).for_each(|(one, cell)| panel(surface, lab, experiment, one, cell));
    }
    let source = if lab.settings.source.is_some() { "Your fit as the truth" } else { "Truth" };
    let captions =
        hints(&[Scope::Lab], &[Action::Turn(Knob::Source, 1), Action::NextPane(1)][..if both { 1 } else { 2 }]);
    surface.border(
        below,
        &Border { focused: true, captions, ..Border::titled(&format!("{source}: {}", lab::truth(experiment))) },
    );
    let (text, charset) = (text_area(below), surface.charset());
    let mut lines = lab::table(experiment, &lab.outcome).lines(text.width.into(), charset);
    for finding in lab::findings(experiment, &lab.outcome) {
        let more = lay_out(&[Element::text(finding)], text.width.into(), charset);
        lines.extend(if lines.len() + more.len() <= text.height.into() { more } else { Vec::new() });
    }
    surface.lines(text, &lines);
}

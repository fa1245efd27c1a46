//! The figures of the sampling lab.

use statrs::distribution::{ChiSquared, Continuous, Normal};

use super::cloud::{Cloud, Density, Dot, MAX_DOTS};
use super::figure::{Bar, Curve, Figure, Role};
use super::geometry::{Point, Size, padded};
use crate::analysis::Region;
use crate::stats::Span;
use crate::stats::other_lines::StraightLine;
use crate::stats::simulation::{BINS, Draw, Estimator, Experiment, Tallies};

/// How many earlier samples' lines lie behind the last.
const EARLIER_LINES: usize = 12;
/// The grid on which a large sample is counted.
const GRID: Size = Size { width: 200, height: 120 };

/// The true line, and the last of some samples with its lines. `y` is that last sample.
pub fn scatter(experiment: &Experiment, draws: &[Draw], y: &[f64]) -> Figure {
    let truth = &experiment.truth;
    let ends = experiment.ends;
    let x = Span::between(truth.x[ends.least], truth.x[ends.greatest]);
    let heights = Span::between(truth.line.at(x.low), truth.line.at(x.high));
    // The frame holds still from one sample to the next, so that the eye can follow the lines.
    let likely = Span::between(heights.low - 3.0 * truth.sigma, heights.high + 3.0 * truth.sigma);
    let mut figure = Figure::blank(Region { x: padded(x), y: padded(likely) });
    let across = |role: Role, left: f64, right: f64| {
        Curve::segment(role, Point { x: x.low, y: left }, Point { x: x.high, y: right })
    };
    let line = |role: Role, line: StraightLine| across(role, line.at(x.low), line.at(x.high));

    figure.curves.extend(draws.iter().rev().skip(1).take(EARLIER_LINES).map(|draw| line(Role::Earlier, draw.line())));
    figure.curves.push(line(Role::Truth, truth.line));
    if let Some(last) = draws.last().filter(|_| y.len() == truth.x.len()) {
        figure.curves.push(across(Role::EndPoints, y[ends.least], y[ends.greatest]));
        figure.curves.push(line(Role::Fit, last.line()));
    }
    figure.cloud = if y.len() <= MAX_DOTS {
        let dot = |row: usize| Dot { at: Point { x: truth.x[row], y: y[row] }, row, group: None };
        Cloud::Dots((0..y.len()).map(dot).collect())
    } else {
        let mut density = Density::new(GRID);
        density.add(figure.frame, &truth.x, y, |row| row);
        Cloud::Density(density)
    };
    figure
}

/// The density that the classic theory promises: normal, or for MSE that of σ² χ²(df) / df.
fn promised_density(experiment: &Experiment, estimator: Estimator, value: f64) -> Option<f64> {
    let theory = experiment.theory(estimator);
    if estimator != Estimator::Mse {
        return Some(Normal::new(theory.mean, theory.sd).ok()?.pdf(value));
    }
    let df = experiment.truth.x.len() as f64 - 2.0;
    Some(ChiSquared::new(df).ok()?.ln_pdf(value * df / theory.mean).exp() * df / theory.mean)
}

/// An estimator's values so far, under the curve that the classic theory promises.
pub fn histogram(experiment: &Experiment, tallies: &Tallies, estimator: Estimator) -> Figure {
    let span = experiment.theory(estimator).span;
    let edge = |bin: usize| span.at(bin as f64 / BINS as f64);
    let bar = |(bin, count): (usize, u64)| Bar { x: Span::between(edge(bin), edge(bin + 1)), height: count as f64 };
    let bars = tallies.histogram(estimator).into_iter().enumerate().map(bar).collect();
    let area = tallies.samples.max(1) as f64 * 2.0 * span.radius() / BINS as f64;

    // The two slopes share their heights too, so that the wider one is visibly the flatter.
    let sets_height = if estimator == Estimator::EndPointsSlope { Estimator::Slope } else { estimator };
    let tallest_bar = [estimator, sets_height].into_iter().flat_map(|one| tallies.histogram(one)).max().unwrap_or(0);
    let above_the_curve = area * 0.45 / experiment.theory(sets_height).sd;
    let frame = Region {
        x: if span.radius() > 0.0 { span } else { padded(span) },
        y: Span::between(0.0, 1.08 * above_the_curve.max(tallest_bar as f64)),
    };
    let curve = Curve::of(Role::Fit, frame.x, |value| Some(area * promised_density(experiment, estimator, value)?));
    Figure { bars, curves: vec![curve], ..Figure::blank(frame) }
}

/// The slope's intervals from the last `count` samples, the newest on top, against the true slope.
pub fn intervals(experiment: &Experiment, draws: &[Draw], count: usize) -> Figure {
    let slope = experiment.theory(Estimator::Slope);
    let x = padded(Span::between(slope.mean - 6.0 * slope.sd, slope.mean + 6.0 * slope.sd));
    let mut figure = Figure::blank(Region { x, y: Span::between(0.0, count.max(1) as f64) });
    figure.curves.push(Curve::upright(Role::Truth, slope.mean, figure.frame.y));
    for (age, draw) in draws.iter().rev().take(count).enumerate() {
        let interval = draw.slope_interval();
        let role = if interval.contains(slope.mean) { Role::Reference } else { Role::Miss };
        figure.curves.push(Curve::level(role, interval, (count - age) as f64 - 0.5));
    }
    figure
}

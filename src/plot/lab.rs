//! The figures of the sampling lab.

use statrs::distribution::{ChiSquared, Continuous, Normal};

use super::figure::padded;
use super::{Bar, Cloud, Curve, Density, Dot, Figure, Role};
use crate::analysis::Region;
use crate::stats::Span;
use crate::stats::simulation::{BINS, Draw, Estimator, Experiment, Tallies};

/// The true line, and the last of some samples with its lines. The earlier ones' lines lie behind.
/// A large sample is counted on a grid of the given size.
pub fn scatter(experiment: &Experiment, draws: &[Draw], y: &[f64], size: (usize, usize)) -> Figure {
    let (truth, first, last) = (&experiment.truth, experiment.ends.least, experiment.ends.greatest);
    let x = Span::between(truth.x[first], truth.x[last]);
    let heights = Span::between(truth.line.at(x.low), truth.line.at(x.high));
    // The frame holds still from one sample to the next, so that the eye can follow the lines.
    let frame = Region {
        x: padded(x),
        y: padded(heights.with(heights.low - 3.0 * truth.sigma).with(heights.high + 3.0 * truth.sigma)),
    };
    let line = |role: Role, line: crate::stats::other_lines::StraightLine| {
        Curve::segment(role, (x.low, line.at(x.low)), (x.high, line.at(x.high)))
    };
    let mut figure = Figure::blank(frame);
    figure.curves.extend(draws.iter().rev().skip(1).take(12).map(|draw| line(Role::Earlier, draw.line())));
    figure.curves.push(line(Role::Truth, truth.line));
    if let Some(draw) = draws.last().filter(|_| y.len() == truth.x.len()) {
        figure.curves.push(Curve::segment(Role::EndPoints, (x.low, y[first]), (x.high, y[last])));
        figure.curves.push(line(Role::Fit, draw.line()));
    }
    figure.cloud = if y.len() <= super::placer::MAX_DOTS {
        Cloud::Dots(truth.x.iter().zip(y).enumerate().map(|(row, (&x, &y))| Dot { x, y, row, group: None }).collect())
    } else {
        let mut grid = Density::new(size);
        grid.add(frame, (&truth.x, y), |row| row);
        Cloud::Density(grid)
    };
    figure
}

/// An estimator's values so far, under the curve that the classic theory promises.
pub fn histogram(experiment: &Experiment, outcome: &Tallies, estimator: Estimator) -> Figure {
    let (promise, df) = (experiment.theory(estimator), experiment.truth.x.len() as f64 - 2.0);
    let area = outcome.samples.max(1) as f64 * 2.0 * promise.span.radius() / BINS as f64;
    let density = |value: f64| match estimator {
        Estimator::Mse => Some(ChiSquared::new(df).ok()?.ln_pdf(value * df / promise.mean).exp() * df / promise.mean),
        _ => Some(Normal::new(promise.mean, promise.sd).ok()?.pdf(value)),
    };
    let edge = |bin: usize| promise.span.at(bin as f64 / BINS as f64);
    let counts = outcome.histogram(estimator).into_iter().enumerate();
    let bars: Vec<Bar> =
        counts.map(|(bin, count)| Bar { x: Span::between(edge(bin), edge(bin + 1)), height: count as f64 }).collect();
    // The two slopes share their heights too, so that the wider one is visibly the flatter.
    let rival = if estimator == Estimator::EndPointsSlope { Estimator::Slope } else { estimator };
    let tallest = [estimator, rival].iter().flat_map(|&one| outcome.histogram(one)).max().unwrap_or(0);
    let top = (area * 0.45 / experiment.theory(rival).sd).max(tallest as f64);
    let frame = Region {
        x: Some(promise.span).filter(|span| span.radius() > 0.0).unwrap_or(padded(promise.span)),
        y: Span::between(0.0, 1.08 * top),
    };
    let curve = Curve::of(Role::Fit, frame.x, |value| Some(area * density(value)?));
    Figure { bars, curves: vec![curve], ..Figure::blank(frame) }
}

/// The slope's intervals from the last `count` samples, the newest on top, against the true slope.
pub fn intervals(experiment: &Experiment, draws: &[Draw], count: usize) -> Figure {
    let promise = experiment.theory(Estimator::Slope);
    let x = padded(Span::between(promise.mean - 6.0 * promise.sd, promise.mean + 6.0 * promise.sd));
    let mut figure = Figure::blank(Region { x, y: Span::between(0.0, count.max(1) as f64) });
    figure.curves.push(Curve::upright(Role::Truth, promise.mean, figure.frame.y));
    for (age, draw) in draws.iter().rev().take(count).enumerate() {
        let interval = draw.slope_interval();
        let role = if interval.contains(promise.mean) { Role::Reference } else { Role::Miss };
        figure.curves.push(Curve::level(role, interval, (count - age) as f64 - 0.5));
    }
    figure
}

//! The scatter of one pair of an overview, from its sampled rows.

use super::cloud::{Cloud, Dot};
use super::figure::{Curve, Figure, Role};
use super::geometry::{Point, padded};
use super::scale::Scale;
use crate::analysis::Region;
use crate::analysis::pairs::Profile;
use crate::stats::pairs::trend;

/// The sampled rows that both columns have.
pub fn points(x: &Profile, y: &Profile) -> Vec<Point> {
    x.sample.iter().zip(&y.sample).map(|(&x, &y)| Point { x, y }).filter(|point| point.is_finite()).collect()
}

/// `None` where a column has no values.
pub fn frame(x: &Profile, y: &Profile) -> Option<Region> {
    Some(Region { x: padded(x.span?), y: padded(y.span?) })
}

/// With the line or the curve that its strength speaks of.
pub fn scatter(x: &Profile, y: &Profile) -> Option<Figure> {
    let dots = points(x, y).into_iter().enumerate().map(|(row, at)| Dot { at, row, group: None });
    let corners = trend(&x.scaled, &y.scaled).into_iter().map(|corner| Point { x: corner.x, y: corner.y });
    Some(Figure {
        x_scale: Scale::even(x.unit),
        y_scale: Scale::even(y.unit),
        cloud: Cloud::Dots(dots.collect()),
        curves: vec![Curve { role: Role::Fit, points: corners.collect() }],
        ..Figure::blank(frame(x, y)?)
    })
}

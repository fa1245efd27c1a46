//! What is drawn over the scatter to show the working, and to let a student try a line of their own.

use super::cloud::Cloud;
use super::figure::{Curve, Mark, MarkKind, Role};
use super::geometry::Point;
use super::of_analysis::Plot;
use crate::analysis::{Analysis, Model};
use crate::stats::Span;

/// The lines through the two means, and the two parts of one row's distance from the mean.
pub fn working_curves(plot: &Plot, row: usize) -> Vec<Curve> {
    let analysis = &plot.analysis;
    let frame = plot.figure.frame;
    let Some(means) = analysis.correlation() else { return Vec::new() };
    let mut curves =
        vec![Curve::level(Role::Limit, frame.x, means.mean_y), Curve::upright(Role::Limit, means.mean_x, frame.y)];
    if let Some(point) = plot.locate(row).filter(|_| analysis.sample().used.contains(row)) {
        let fitted = analysis.model.diagnostics(analysis.sample(), row).fitted;
        // A little to one side, since the two parts overlap where they pull opposite ways.
        let beside = frame.x.at(frame.x.share(point.x) - 0.025);
        curves.push(Curve::upright(Role::Explained, beside, Span::between(means.mean_y, fitted)));
        curves.push(Curve::upright(Role::Unexplained, point.x, Span::between(fitted, point.y)));
    }
    curves
}

/// In each corner, the number of rows in its quadrant and the sign that they add to Sxy.
pub fn quadrant_marks(plot: &Plot) -> Vec<Mark> {
    const NEAR: f64 = 0.01;
    const FAR: f64 = 0.99;
    if plot.analysis.correlation().is_none() {
        return Vec::new();
    }
    let rows = plot.analysis.working().quadrants;
    let mark = |corner: Point, name: &str, count: usize| Mark {
        kind: MarkKind::Text,
        at: corner.in_units_of(plot.figure.frame),
        text: format!("{name}: {count}"),
    };
    vec![
        mark(Point { x: FAR, y: FAR }, "I (+)", rows.upper_right),
        mark(Point { x: NEAR, y: FAR }, "II (-)", rows.upper_left),
        mark(Point { x: NEAR, y: NEAR }, "III (+)", rows.lower_left),
        mark(Point { x: FAR, y: NEAR }, "IV (-)", rows.lower_right),
    ]
}

/// A straight line that the student moves, by its heights at the two ends of x.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandLine {
    x: Span,
    pub left: f64,
    pub right: f64,
}

/// Above this many rows, the residuals' segments would hide the points.
const MAX_SEGMENTS: usize = 150;

impl HandLine {
    /// Level, half way up the data.
    pub fn level(model: &Model) -> Self {
        let middle = model.extent.y.middle();
        Self { x: model.extent.x, left: middle, right: middle }
    }

    pub fn at(&self, x: f64) -> f64 {
        self.left + (self.right - self.left) * self.x.share(x)
    }

    /// Draws the line through a point: near its middle by lifting it, and elsewhere by turning it about its far end.
    pub fn pull(&mut self, to: Point) {
        let gap = to.y - self.at(to.x);
        match self.x.share(to.x) {
            along @ ..0.35 => self.left += gap / (1.0 - along),
            along @ 0.65.. => self.right += gap / along,
            _ => {
                self.left += gap;
                self.right += gap;
            }
        }
    }

    pub fn slope(&self) -> f64 {
        (self.right - self.left) / (self.x.high - self.x.low)
    }

    /// Its sum of squared residuals, where the analysis is of a straight line with an intercept.
    pub fn sse(&self, analysis: &Analysis) -> Option<f64> {
        analysis.sse_about(|x| self.at(x), self.slope())
    }

    /// The line, and a segment from it to each point.
    pub fn curves(&self, plot: &Plot) -> Vec<Curve> {
        let mut curves = Vec::new();
        if let Cloud::Dots(dots) = &plot.figure.cloud
            && dots.len() <= MAX_SEGMENTS
        {
            let residual = |at: Point| Curve::upright(Role::Unexplained, at.x, Span::between(at.y, self.at(at.x)));
            curves.extend(dots.iter().map(|dot| residual(dot.at)));
        }
        curves.push(Curve::of(Role::Hand, plot.figure.frame.x, |x| Some(self.at(x))));
        curves
    }
}

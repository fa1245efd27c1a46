//! What is drawn over the scatter to show the working, and to let a student try a line of their own.

use super::{Cloud, Curve, Mark, MarkKind, Plot, Role};
use crate::analysis::Analysis;
use crate::stats::{Fit, Span};

/// The lines through the two means, each quadrant's count, and the parts of one row's distance from the mean.
pub fn working(plot: &Plot, row: usize) -> (Vec<Curve>, Vec<Mark>) {
    let (analysis, frame) = (&plot.analysis, plot.figure.frame);
    let Some(moments) = analysis.correlation() else { return Default::default() };
    let mut curves =
        vec![Curve::level(Role::Limit, frame.x, moments.mean_y), Curve::upright(Role::Limit, moments.mean_x, frame.y)];
    let corners = [(0.99, 0.99), (0.01, 0.99), (0.01, 0.01), (0.99, 0.01)]
        .into_iter()
        .zip(["I (+)", "II (-)", "III (+)", "IV (-)"]);
    let count = |(((x, y), name), count)| Mark {
        kind: MarkKind::Text,
        at: (frame.x.at(x), frame.y.at(y)),
        text: format!("{name}: {count}"),
    };
    if let Some((x, y)) = plot.locate(row).filter(|_| analysis.sample().used.contains(row)) {
        let figures = analysis.fit().diagnostics_at(analysis.sample().observation(row));
        // A little to one side, since the two parts overlap where they pull opposite ways.
        let beside = frame.x.at(frame.x.share(x) - 0.025);
        curves.push(Curve::upright(Role::Explained, beside, Span::between(moments.mean_y, figures.fitted)));
        curves.push(Curve::upright(Role::Unexplained, x, Span::between(figures.fitted, y)));
    }
    (curves, corners.zip(analysis.working().quadrants).map(count).collect())
}

/// A straight line that the student moves, by its heights at the two ends of x.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandLine {
    pub x: Span,
    pub heights: (f64, f64),
}

/// Above this many rows, the residuals' segments would hide the points.
const MAX_SEGMENTS: usize = 150;

impl HandLine {
    /// Level, half way up the data.
    pub fn level(fit: &Fit) -> Self {
        Self { x: fit.x_span, heights: (fit.y_span.middle(), fit.y_span.middle()) }
    }

    pub fn at(&self, x: f64) -> f64 {
        self.heights.0 + (self.heights.1 - self.heights.0) * self.x.share(x)
    }

    /// Draws the line through a point: near its middle by lifting it, and elsewhere by turning it about its far end.
    pub fn pull(&mut self, x: f64, y: f64) {
        let (gap, share, (left, right)) = (y - self.at(x), self.x.share(x), self.heights);
        self.heights = match share {
            ..0.35 => (left + gap / (1.0 - share), right),
            0.65.. => (left, right + gap / share),
            _ => (left + gap, right + gap),
        };
    }

    pub fn slope(&self) -> f64 {
        (self.heights.1 - self.heights.0) / (self.x.high - self.x.low)
    }

    /// Its sum of squared residuals, where the analysis is of a straight line with an intercept.
    pub fn sse(&self, analysis: &Analysis) -> Option<f64> {
        analysis.fit().sse_of_line(|x| self.at(x), self.slope())
    }

    /// The line, and a segment from it to each point.
    pub fn curves(&self, plot: &Plot) -> Vec<Curve> {
        let dots = match &plot.figure.cloud {
            Cloud::Dots(dots) if dots.len() <= MAX_SEGMENTS => &dots[..],
            _ => &[],
        };
        let segments =
            dots.iter().map(|dot| Curve::upright(Role::Unexplained, dot.x, Span::between(dot.y, self.at(dot.x))));
        segments.chain([Curve::of(Role::Hand, plot.figure.frame.x, |x| Some(self.at(x)))]).collect()
    }
}

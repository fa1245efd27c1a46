//! The views of the residuals: their frames, and the lines that the residuals are held against.

use statrs::distribution::{Continuous, Normal};

use super::difference_view;
use super::figure::{Bar, Curve, Figure, Mark, MarkKind, Role};
use super::geometry::{Point, padded};
use super::projection::{Projection, normal_score};
use super::view::View;
use crate::analysis::{Analysis, Region};
use crate::stats::Span;

/// The mean of √|z| for a normal z.
const MEAN_ROOT_OF_SIZE: f64 = 0.822_179;
/// Cook's distances that call for a look, and for concern.
const COOKS_LIMITS: [f64; 2] = [0.5, 1.0];

fn from_zero(high: f64) -> Span {
    Span { low: 0.0, high: if high > 0.0 && high.is_finite() { high * 1.08 } else { 1.0 } }
}

/// The frame that holds every row. `bars` are those of the histogram.
pub fn frame(analysis: &Analysis, view: View, used: &Projection, bars: &[Bar]) -> Region {
    let extremes = analysis.extremes();
    let n = analysis.model.n;
    // The limits at ±2 are always in view.
    let studentized = extremes.studentized.join(Span::between(-2.2, 2.2));
    let rows = padded(Span::between(1.0, analysis.table.rows() as f64));
    match view {
        View::Fit | View::Residuals => Region { x: padded(analysis.model.extent.x), y: padded(studentized) },
        View::Fitted => Region { x: padded(extremes.fitted), y: padded(extremes.residual.with(0.0)) },
        View::Qq => {
            Region { x: padded(Span::between(normal_score(1.0, n), normal_score(n as f64, n))), y: padded(studentized) }
        }
        View::Histogram => {
            // The normal curve peaks at 0.4 times the area of the bars.
            let peak = bars.first().map_or(0.0, |bar| (0.8 * bar.x.radius()).min(1.0) * n as f64);
            Region {
                x: padded(bars.iter().fold(studentized, |span, bar| span.join(bar.x))),
                y: from_zero(bars.iter().fold(peak, |top, bar| top.max(bar.height))),
            }
        }
        View::Scale => Region { x: padded(extremes.fitted), y: from_zero(studentized.magnitude().sqrt()) },
        View::Difference => difference_view::frame(analysis, used),
        View::Order => Region { x: rows, y: padded(studentized) },
        View::Leverage => Region { x: from_zero(extremes.leverage.high), y: padded(studentized) },
        View::Cooks => Region { x: rows, y: from_zero(extremes.cooks_d.high) },
    }
}

pub fn draw_on(figure: &mut Figure, analysis: &Analysis, view: View) {
    let across = figure.frame.x;
    let level = |role: Role, y: f64| Curve::level(role, across, y);
    figure.curves = match view {
        View::Fit | View::Fitted | View::Leverage => vec![level(Role::Reference, 0.0)],
        View::Residuals | View::Order => {
            vec![level(Role::Reference, 0.0), level(Role::Limit, 2.0), level(Role::Limit, -2.0)]
        }
        View::Difference => difference_view::curves(analysis, across),
        View::Qq => vec![Curve::of(Role::Reference, across, Some)],
        View::Histogram => {
            let area = analysis.model.n as f64 * figure.bars.first().map_or(0.0, |bar| bar.x.high - bar.x.low);
            vec![Curve::of(Role::Fit, across, |t| Some(area * Normal::standard().pdf(t)))]
        }
        View::Scale => vec![level(Role::Reference, MEAN_ROOT_OF_SIZE)],
        View::Cooks => COOKS_LIMITS.map(|distance| level(Role::Limit, distance)).into(),
    };
    if view == View::Leverage {
        draw_cooks_contours(figure, analysis.model.n - analysis.model.df());
    }
}

/// Cook's distance is D where the studentized residual is ±√(D p (1 − h) / h), for p coefficients and leverage h.
fn draw_cooks_contours(figure: &mut Figure, coefficients: usize) {
    let label_x = figure.frame.x.at(0.97).min(0.97);
    for distance in COOKS_LIMITS {
        for side in [1.0, -1.0] {
            let contour = |h: f64| (h > 0.0).then(|| side * (distance * coefficients as f64 * (1.0 - h) / h).sqrt());
            figure.curves.push(Curve::of(Role::Limit, figure.frame.x, contour));
            if let Some(y) = contour(label_x) {
                figure.marks.push(Mark {
                    kind: MarkKind::Text,
                    at: Point { x: label_x, y },
                    text: distance.to_string(),
                });
            }
        }
    }
}

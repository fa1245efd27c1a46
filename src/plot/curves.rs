//! The lines of each view: the fit with its bands and rivals, and what residuals are held against.

use statrs::distribution::{Continuous, Normal};

use super::{Bar, Curve, Mark, MarkKind, Request, Role, View};
use crate::analysis::{Analysis, Region, Transform};
use crate::stats::{Fit, Span};

/// Between the model's scale and the one that is drawn.
pub struct Scale<'a> {
    pub analysis: &'a Analysis,
    pub original: bool,
}

impl Scale<'_> {
    /// A point in the file's units, as it is drawn.
    pub fn drawn(&self, x: f64, y: f64) -> (f64, f64) {
        let spec = &self.analysis.spec;
        if self.original { (x, y) } else { (spec.x_transform.apply(x), spec.y_transform.apply(y)) }
    }

    /// A curve that is given on the model's scale, over a span of the model's x.
    fn curve(&self, role: Role, span: Span, frame: Region, y: impl Fn(f64) -> Option<f64>) -> Curve {
        let (analysis, spec) = (self.analysis, &self.analysis.spec);
        let (forth, back) =
            if self.original { (spec.x_transform, spec.y_transform) } else { (Transform::None, Transform::None) };
        let ends = [span.low, span.high].map(|end| forth.undo(end, analysis.model.range.x));
        // A square or an inverse may fold the data over, so then the curve runs across all of it.
        let span = match ends {
            [Some(low), Some(high)]
                if !matches!(forth, Transform::Square | Transform::Inverse)
                    || !analysis.model.range.x.contains(0.0) =>
            {
                Span::between(low, high)
            }
            _ => analysis.model.range.x,
        };
        let shown = Span { low: span.low.max(frame.x.low), high: span.high.min(frame.x.high) };
        Curve::of(role, shown, |x| back.undo(y(forth.apply(x)).filter(|_| !shown.is_empty())?, analysis.model.range.y))
    }

    /// Each prediction and solution, as it is drawn, with the ends of its interval.
    pub fn asked(&self) -> Vec<[(f64, f64); 3]> {
        let or_nan = |value: Option<f64>| value.unwrap_or(f64::NAN);
        let mut asked = Vec::new();
        for line in self.analysis.answering_lines() {
            for at in self.analysis.predictions(line.model) {
                asked.push([at.fit, at.low, at.high].map(|y| self.drawn(at.x, or_nan(y))));
            }
            for at in self.analysis.solutions(line.model) {
                asked.push([at.x, at.low, at.high].map(|x| self.drawn(or_nan(x), at.y)));
            }
        }
        asked.retain(|points| points[0].0.is_finite() && points[0].1.is_finite());
        asked
    }
}

pub fn of_fit(scale: &Scale, request: &Request, frame: Region) -> (Vec<Curve>, Vec<Mark>) {
    let analysis = scale.analysis;
    let (fit, asked, mut curves) = (analysis.fit(), scale.asked(), Vec::new());
    let model_x = |drawn: f64| if scale.original { analysis.spec.x_transform.apply(drawn) } else { drawn };
    let span = asked.iter().fold(fit.x_span, |span, points| span.with(model_x(points[0].0)));
    let span = if analysis.spec.shape.intercept { span } else { span.with(0.0) };
    let line = |role: Role, fit: &Fit, span: Span| scale.curve(role, span, frame, |x| Some(fit.predict(x)));
    if request.bands {
        for (role, high) in
            [(Role::SingleBand, false), (Role::SingleBand, true), (Role::MeanBand, false), (Role::MeanBand, true)]
        {
            curves.push(scale.curve(role, span, frame, |x| {
                let band = analysis.model.inference.band(x, analysis.model.weight_at(x));
                if role == Role::MeanBand { band.mean } else { band.single }
                    .map(|ends| if high { ends.high } else { ends.low })
            }));
        }
    }
    curves.extend(analysis.ghost().map(|ghost| line(Role::Ghost, ghost, ghost.x_span)));
    for group in analysis.groups().iter().flat_map(|groups| &groups.lines) {
        curves.extend(group.model.as_ref().map(|model| line(Role::Group(group.code), model.fit(), model.fit().x_span)));
    }
    if request.rivals {
        let others = analysis.alternatives();
        for (role, rival) in [(Role::Deming, others.deming), (Role::TheilSen, others.theil_sen)] {
            curves.extend(rival.map(|rival| scale.curve(role, fit.x_span, frame, |x| Some(rival.at(x)))));
        }
        curves.push(scale.curve(Role::Loess, fit.x_span, frame, |x| Some(analysis.loess().at(x))));
    }
    curves.push(line(Role::Fit, fit, span));
    curves.retain(|curve| curve.points.iter().any(|point| point.1.is_finite()));
    curves
        .extend(asked.iter().map(|&[centre, low, high]| Curve { role: Role::Guide, points: vec![low, centre, high] }));
    (curves, asked.iter().map(|points| Mark { kind: MarkKind::Asked, at: points[0], text: String::new() }).collect())
}

pub fn of_residuals(view: View, fit: &Fit, frame: Region, bars: &[Bar]) -> (Vec<Curve>, Vec<Mark>) {
    let level = |role: Role, y: f64| Curve::level(role, frame.x, y);
    let mut marks = Vec::new();
    let curves = match view {
        View::Fit | View::Fitted => vec![level(Role::Reference, 0.0)],
        View::Residuals | View::Order => {
            vec![level(Role::Reference, 0.0), level(Role::Limit, 2.0), level(Role::Limit, -2.0)]
        }
        View::Qq => vec![Curve::of(Role::Reference, frame.x, Some)],
        View::Histogram => {
            let area = fit.n as f64 * bars.first().map_or(0.0, |bar| bar.x.high - bar.x.low);
            vec![Curve::of(Role::Fit, frame.x, |t| Some(area * Normal::standard().pdf(t)))]
        }
        // The mean of √|z| for a normal z.
        View::Scale => vec![level(Role::Reference, 0.822_179)],
        View::Cooks => vec![level(Role::Limit, 0.5), level(Role::Limit, 1.0)],
        View::Leverage => {
            let mut curves = vec![level(Role::Reference, 0.0)];
            for (distance, side) in [(0.5, 1.0), (0.5, -1.0), (1.0, 1.0), (1.0, -1.0)] {
                let contour =
                    |h: f64| (h > 0.0).then(|| side * (distance * fit.shape.terms() as f64 * (1.0 - h) / h).sqrt());
                let edge = frame.x.at(0.97).min(0.97);
                marks.extend(contour(edge).map(|y| Mark {
                    kind: MarkKind::Text,
                    at: (edge, y),
                    text: distance.to_string(),
                }));
                curves.push(Curve::of(Role::Limit, frame.x, contour));
            }
            curves
        }
    };
    (curves, marks)
}

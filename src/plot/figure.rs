//! What is to be drawn, in the data's units.

use super::Cloud;
use crate::analysis::Region;
use crate::data::Unit;
use crate::stats::Span;

/// What a curve stands for. Each device picks its look from this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Fit,
    MeanBand,
    SingleBand,
    /// The fit with the excluded rows put back.
    Ghost,
    Loess,
    TheilSen,
    Deming,
    Group(usize),
    /// What healthy points follow: zero, the diagonal, a density.
    Reference,
    /// What they should stay inside: ±2, a contour of Cook's distance.
    Limit,
    /// Leads the eye from an axis to a point.
    Guide,
    /// The student's own line.
    Hand,
    Explained,
    Unexplained,
    Truth,
    /// An earlier sample's line.
    Earlier,
    EndPoints,
    /// An interval that misses the truth.
    Miss,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub role: Role,
    /// A point that is not finite breaks the curve.
    pub points: Vec<(f64, f64)>,
}

/// Enough for a smooth curve on any device.
const STEPS: usize = 120;

impl Curve {
    pub fn segment(role: Role, from: (f64, f64), to: (f64, f64)) -> Self {
        Self { role, points: vec![from, to] }
    }

    pub fn level(role: Role, x: Span, y: f64) -> Self {
        Self::segment(role, (x.low, y), (x.high, y))
    }

    pub fn upright(role: Role, x: f64, y: Span) -> Self {
        Self::segment(role, (x, y.low), (x, y.high))
    }

    pub fn outline(role: Role, Region { x, y }: Region) -> Self {
        // A hair inside, so that the outline falls in the cells that it encloses.
        let ([left, right], [bottom, top]) = ([x.at(1e-6), x.at(1.0 - 1e-6)], [y.at(1e-6), y.at(1.0 - 1e-6)]);
        Self { role, points: vec![(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)] }
    }

    pub fn of(role: Role, x: Span, y: impl Fn(f64) -> Option<f64>) -> Self {
        // The ends are taken as they are, since a domain may stop exactly there.
        let inner = (1..STEPS).map(|step| x.at(step as f64 / STEPS as f64));
        let places = [x.low].into_iter().chain(inner).chain([x.high]);
        Self { role, points: places.map(|x| (x, y(x).unwrap_or(f64::NAN))).collect() }
    }

    /// The straight pieces that lie inside a frame, as shares of its width and height (Liang–Barsky clipping).
    pub fn pieces(&self, frame: Region) -> impl Iterator<Item = [(f64, f64); 2]> {
        self.points.windows(2).filter_map(move |pair| {
            let [from, to] = [pair[0], pair[1]].map(|(x, y)| (frame.x.share(x), frame.y.share(y)));
            let (mut inside, step) = (Span::between(0.0, 1.0), (to.0 - from.0, to.1 - from.1));
            for (start, step) in [(from.0, step.0), (from.1, step.1)] {
                if !step.is_finite() || step == 0.0 && !(-1e-9..=1.0 + 1e-9).contains(&start) {
                    return None;
                } else if step != 0.0 {
                    let crossing = Span::between(-start / step, (1.0 - start) / step);
                    inside = Span { low: inside.low.max(crossing.low), high: inside.high.min(crossing.high) };
                }
            }
            let at =
                |share: f64| ((from.0 + share * step.0).clamp(0.0, 1.0), (from.1 + share * step.1).clamp(0.0, 1.0));
            (!inside.is_empty()).then(|| [at(inside.low), at(inside.high)])
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    pub x: Span,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    /// Words beside a point that is drawn anyway.
    Label,
    /// Words alone.
    Text,
    /// A prediction or a solution.
    Asked,
    Cursor,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub kind: MarkKind,
    pub at: (f64, f64),
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub frame: Region,
    pub units: (Unit, Unit),
    /// The rows in the fit.
    pub cloud: Cloud,
    /// The rows that the user has left out.
    pub aside: Cloud,
    /// The first few of those that lie outside the frame, where a grid has no cell for them.
    pub beyond: Cloud,
    /// Each point stands on a stem from zero.
    pub stems: bool,
    /// The points lie along a curve, whose exact course matters more than how they pile up.
    pub traces: bool,
    pub bars: Vec<Bar>,
    pub curves: Vec<Curve>,
    pub marks: Vec<Mark>,
}

impl Figure {
    pub fn blank(frame: Region) -> Self {
        let ((cloud, aside, beyond), units) = (Default::default(), (Unit::Number, Unit::Number));
        Self {
            frame,
            units,
            cloud,
            aside,
            beyond,
            stems: false,
            traces: false,
            bars: Vec::new(),
            curves: Vec::new(),
            marks: Vec::new(),
        }
    }
}

/// A span with a margin, and with some width even if its values are all the same.
pub fn padded(span: Span) -> Span {
    if span.is_empty() || !span.radius().is_finite() {
        return Span::between(-1.0, 1.0);
    }
    let flat = if span.low == 0.0 { 1.0 } else { span.magnitude() / 10.0 };
    let margin =
        if span.radius() > 0.0 { (span.radius() * 0.08).max(span.magnitude() * 1e-15) } else { flat }.max(1e-307);
    Span { low: (span.low - margin).max(f64::MIN), high: (span.high + margin).min(f64::MAX) }
}

//! What is to be drawn, in the data's units.

use super::cloud::Cloud;
use super::geometry::{Point, Segment};
use super::scale::Scale;
use crate::analysis::Region;
use crate::stats::Span;

/// What a curve stands for. Each device picks its look from this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Fit,
    MeanBand,
    SingleBand,
    /// The fit with the excluded rows put back.
    AllRows,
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
    /// y = x, on which two methods would agree.
    Identity,
    /// One standard deviation to each side of a point.
    ErrorBar,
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

impl Role {
    /// Which of a figure's lines its bands lie around. Among groups only a lit one has bands, and no other is then drawn.
    pub fn banded(roles: impl IntoIterator<Item = Self>) -> Self {
        roles.into_iter().find(|role| matches!(role, Self::Group(_))).unwrap_or(Self::Fit)
    }

    /// Whether it is only there to hold other things against, so that a label may cover it.
    pub fn is_backdrop(self) -> bool {
        matches!(
            self,
            Self::MeanBand | Self::SingleBand | Self::Reference | Self::Limit | Self::Earlier | Self::ErrorBar
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub role: Role,
    /// A point that is not finite breaks the curve.
    pub points: Vec<Point>,
}

/// Enough for a smooth curve on any device.
const STEPS: usize = 120;

impl Curve {
    pub fn segment(role: Role, from: Point, to: Point) -> Self {
        Self { role, points: vec![from, to] }
    }

    pub fn level(role: Role, x: Span, y: f64) -> Self {
        Self::segment(role, Point { x: x.low, y }, Point { x: x.high, y })
    }

    pub fn upright(role: Role, x: f64, y: Span) -> Self {
        Self::segment(role, Point { x, y: y.low }, Point { x, y: y.high })
    }

    pub fn outline(role: Role, region: Region) -> Self {
        // A hair inside, so that the outline falls in the cells that it encloses.
        const NEAR: f64 = 1e-6;
        const FAR: f64 = 1.0 - NEAR;
        let corners = [(NEAR, NEAR), (FAR, NEAR), (FAR, FAR), (NEAR, FAR), (NEAR, NEAR)];
        Self { role, points: corners.map(|(x, y)| Point { x, y }.in_units_of(region)).into() }
    }

    /// The graph of a function over a span of x.
    pub fn of(role: Role, x: Span, y: impl Fn(f64) -> Option<f64>) -> Self {
        // The ends are taken as they are, since a domain may stop exactly there.
        let inner = (1..STEPS).map(|step| x.at(step as f64 / STEPS as f64));
        let places = [x.low].into_iter().chain(inner).chain([x.high]);
        Self { role, points: places.map(|x| Point { x, y: y(x).unwrap_or(f64::NAN) }).collect() }
    }

    /// The straight pieces that lie inside a frame, as shares of it.
    pub fn pieces(&self, frame: Region) -> impl Iterator<Item = Segment> {
        let piece = move |ends: &[Point]| Segment { from: ends[0].shares_of(frame), to: ends[1].shares_of(frame) };
        self.points.windows(2).map(piece).filter_map(Segment::clipped)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    pub x: Span,
    pub height: f64,
}

/// From the least to the most pressing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkKind {
    /// Words beside a point that is drawn anyway.
    Label,
    /// Words alone.
    Text,
    /// A prediction or a solution.
    Asked,
    /// The cursor, on a row that is left out.
    HollowCursor,
    Cursor,
}

impl MarkKind {
    pub fn is_cursor(self) -> bool {
        matches!(self, Self::Cursor | Self::HollowCursor)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub kind: MarkKind,
    pub at: Point,
    pub text: String,
}

/// How the rows of a figure are to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointStyle {
    Scatter,
    /// Each point stands on a stem from zero.
    Stems,
    /// The points lie along a curve, whose exact course matters more than how they pile up.
    Trace,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub frame: Region,
    pub x_scale: Scale,
    pub y_scale: Scale,
    pub style: PointStyle,
    /// The rows in the fit.
    pub cloud: Cloud,
    /// Those of a lit group, which are then not in `cloud`.
    pub lit: Cloud,
    /// The rows that the user has left out.
    pub aside: Cloud,
    /// The first few of those that lie outside the frame, where a grid has no cell for them.
    pub beyond: Cloud,
    /// Where there are any, they stand for the rows of the cloud.
    pub bars: Vec<Bar>,
    pub curves: Vec<Curve>,
    pub marks: Vec<Mark>,
}

impl Figure {
    pub fn blank(frame: Region) -> Self {
        Self {
            frame,
            x_scale: Scale::PLAIN,
            y_scale: Scale::PLAIN,
            style: PointStyle::Scatter,
            cloud: Cloud::default(),
            lit: Cloud::default(),
            aside: Cloud::default(),
            beyond: Cloud::default(),
            bars: Vec::new(),
            curves: Vec::new(),
            marks: Vec::new(),
        }
    }
}

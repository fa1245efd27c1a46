//! Places and sizes in the plane.

use crate::analysis::Region;
use crate::stats::Span;

/// In the data's units, or as shares of a frame's width and height from its bottom left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// In whole cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub from: Point,
    pub to: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Point {
    /// The middle of a frame, as shares of it.
    pub const MIDDLE: Self = Self { x: 0.5, y: 0.5 };

    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// From the data's units to shares of a frame.
    pub fn shares_of(self, frame: Region) -> Self {
        Self { x: frame.x.share(self.x), y: frame.y.share(self.y) }
    }

    /// From shares of a frame to the data's units.
    pub fn in_units_of(self, frame: Region) -> Self {
        Self { x: frame.x.at(self.x), y: frame.y.at(self.y) }
    }

    /// Whether these shares lie in their frame.
    pub fn is_in_frame(self) -> bool {
        (0.0..=1.0).contains(&self.x) && (0.0..=1.0).contains(&self.y)
    }

    /// The nearest shares that lie in their frame.
    pub fn clamped_to_frame(self) -> Self {
        Self { x: self.x.clamp(0.0, 1.0), y: self.y.clamp(0.0, 1.0) }
    }
}

impl Size {
    pub fn area(self) -> usize {
        self.width * self.height
    }
}

impl Segment {
    pub fn run(self) -> f64 {
        self.to.x - self.from.x
    }

    pub fn rise(self) -> f64 {
        self.to.y - self.from.y
    }

    /// The point that lies this share of the way along.
    pub fn at(self, share: f64) -> Point {
        Point { x: self.from.x + share * self.run(), y: self.from.y + share * self.rise() }
    }

    /// Its y at some x, if it gets there and is not upright.
    pub fn height_at(self, x: f64) -> Option<f64> {
        let share = (x - self.from.x) / self.run();
        (0.0..=1.0).contains(&share).then(|| self.at(share).y)
    }

    /// The part of a segment, given as shares, that lies in the frame (Liang and Barsky 1984).
    pub fn clipped(self) -> Option<Self> {
        let across = stretch_in_frame(self.from.x, self.run())?;
        let up = stretch_in_frame(self.from.y, self.rise())?;
        let first = across.low.max(up.low).max(0.0);
        let last = across.high.min(up.high).min(1.0);
        (first <= last).then(|| Self { from: self.at(first).clamped_to_frame(), to: self.at(last).clamped_to_frame() })
    }
}

/// The values of t for which `start + t × step` lies between 0 and 1.
fn stretch_in_frame(start: f64, step: f64) -> Option<Span> {
    // A level line along the frame's edge must not be lost to rounding.
    const HAIR: f64 = 1e-9;
    if step == 0.0 {
        (-HAIR..=1.0 + HAIR).contains(&start).then(|| Span::between(0.0, 1.0))
    } else {
        step.is_finite().then(|| Span::between(-start / step, (1.0 - start) / step))
    }
}

impl Direction {
    /// One step this way.
    pub fn unit(self) -> Point {
        match self {
            Self::Left => Point { x: -1.0, y: 0.0 },
            Self::Right => Point { x: 1.0, y: 0.0 },
            Self::Up => Point { x: 0.0, y: 1.0 },
            Self::Down => Point { x: 0.0, y: -1.0 },
        }
    }
}

/// A span with a margin, and with some width even if its values are all the same.
pub(super) fn padded(span: Span) -> Span {
    if span.is_empty() || !span.radius().is_finite() {
        return Span::between(-1.0, 1.0);
    }
    let margin = if span.radius() > 0.0 {
        // No smaller than the gap between neighbouring doubles.
        (span.radius() * 0.08).max(span.magnitude() * 1e-15)
    } else if span.low == 0.0 {
        1.0
    } else {
        span.magnitude() / 10.0
    };
    let margin = margin.max(1e-307);
    Span { low: (span.low - margin).max(f64::MIN), high: (span.high + margin).min(f64::MAX) }
}

//! The share of y's variance that a line or a smooth curve in x accounts for.

use super::scaled::Scaled;
use super::spline::{Spline, Summed};
use crate::stats::distributions::f_tail;

const PIECES: [usize; 4] = [2, 4, 8, 16];
const FEWEST_ROWS_IN_A_PIECE: f64 = 5.0;
/// Strict, since a table has many pairs.
const CURVE_P: f64 = 0.001;
/// A curve does much better if it gains so much of the variance,
const LARGE_GAIN: f64 = 0.1;
/// or if it gains this much and that is most of what the line leaves.
const LEAST_GAIN: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    Rises,
    Falls,
    /// A curve does much better than a line.
    Curves,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength {
    /// From 0 to 1.
    pub share: f64,
    pub course: Course,
}

/// A corner of a trend, in the columns' own units.
pub struct Corner {
    pub x: f64,
    pub y: f64,
}

struct Best {
    strength: Strength,
    /// A line, unless the course is a curve.
    spline: Spline,
}

/// The curve that Schwarz's criterion picks, if it beats the line by more than chance would.
fn credible_curve(summed: &Summed, line: &Spline) -> Option<Spline> {
    let n = summed.n;
    let criterion = |spline: &Spline| n * (spline.sse / summed.total).max(1e-12).ln() + spline.parameters * n.ln();
    let affordable = PIECES.into_iter().filter(|&pieces| n >= FEWEST_ROWS_IN_A_PIECE * pieces as f64);
    let curve = affordable.map(|pieces| summed.fit(pieces)).min_by(|a, b| criterion(a).total_cmp(&criterion(b)))?;
    let added = curve.parameters - line.parameters;
    let left = n - curve.parameters;
    let f = ((line.sse - curve.sse) / added) / (curve.sse.max(1e-12 * summed.total) / left);
    (added > 0.0 && f > 1.0 && f_tail(f, added, left) < CURVE_P).then_some(curve)
}

fn best(x: &Scaled, y: &Scaled) -> Option<Best> {
    let summed = Summed::new(x, y);
    if summed.n < 3.0 || !summed.varies() {
        return None;
    }
    let line = Some(summed.fit(1)).filter(|line| line.parameters == 2.0)?;
    let adjusted = (1.0 - line.sse / summed.total * (summed.n - 1.0) / (summed.n - 2.0)).max(0.0);
    let course = if line.heights[1] < line.heights[0] { Course::Falls } else { Course::Rises };
    let Some(curve) = credible_curve(&summed, &line) else {
        return Some(Best { strength: Strength { share: adjusted, course }, spline: line });
    };
    // A curve can bend to meet a single row, so it is judged by rows that it has not seen.
    let share = adjusted.max(1.0 - summed.press(&curve) / summed.total);
    Some(if share - adjusted >= ((1.0 - adjusted) / 2.0).clamp(LEAST_GAIN, LARGE_GAIN) {
        Best { strength: Strength { share, course: Course::Curves }, spline: curve }
    } else {
        Best { strength: Strength { share, course }, spline: line }
    })
}

impl Strength {
    /// The line's adjusted R², or a curve's cross-validated R² where that is higher. Strays count in neither.
    pub fn of(x: &Scaled, y: &Scaled) -> Self {
        best(x, y).map_or(Self { share: 0.0, course: Course::Rises }, |best| best.strength)
    }

    pub fn is_curve(self) -> bool {
        self.course == Course::Curves
    }

    pub fn is_well_above(self, other: Self) -> bool {
        self.share >= other.share + LARGE_GAIN
    }
}

/// The line or the curve that the strength speaks of.
pub fn trend(x: &Scaled, y: &Scaled) -> Vec<Corner> {
    let Some(Best { spline, .. }) = best(x, y) else { return Vec::new() };
    let corner = |(&knot, height): (&f64, f64)| Corner { x: x.span.at(knot), y: y.span.at(height) };
    spline.knots.iter().zip(spline.heights).map(corner).collect()
}

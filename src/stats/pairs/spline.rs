//! Least squares on a broken line with knots at quantiles of x.
//!
//! Each knot has a hat function, so the normal equations are tridiagonal, and those of every coarser line follow from
//! the same sums (de Boor, *A Practical Guide to Splines*, chapter 3).

use super::scaled::{STRETCHES, Scaled};

/// With one to spare, for a last piece of no width.
type ByKnot = [f64; STRETCHES + 2];

/// Sums over the rows of one stretch, with u the distance of x from its start.
#[derive(Clone, Copy, Default)]
struct Stretch {
    n: f64,
    u: f64,
    uu: f64,
    y: f64,
    uy: f64,
    yy: f64,
}

/// A row that both columns have.
struct Row {
    stretch: usize,
    x: f64,
    y: f64,
}

/// Two columns, summed in the stretches of x.
pub struct Summed<'a> {
    x: &'a Scaled,
    y: &'a Scaled,
    stretches: [Stretch; STRETCHES],
    pub n: f64,
    squares: f64,
    /// The sum of squares of y about its mean.
    pub total: f64,
}

fn rows<'a>(x: &'a Scaled, y: &'a Scaled) -> impl Iterator<Item = Row> + 'a {
    let all = x.shares.iter().zip(&y.shares).zip(&x.stretches);
    all.map(|((&x, &y), &stretch)| Row { stretch: stretch.into(), x, y }).filter(|row| !(row.x + row.y).is_nan())
}

/// A fitted line of some pieces. Its normal equations are factored as L D Lᵀ.
pub struct Spline {
    pub knots: Vec<f64>,
    pub heights: ByKnot,
    /// The knot at the start of the piece that holds each stretch.
    piece_of: [usize; STRETCHES],
    /// 1 / D, or 0 for a knot whose height the rows do not settle.
    inverse_pivots: ByKnot,
    /// Below the diagonal of L.
    multipliers: ByKnot,
    pub parameters: f64,
    pub sse: f64,
}

#[derive(Default)]
struct Equations {
    diagonal: ByKnot,
    beside: ByKnot,
    right: ByKnot,
}

impl Equations {
    /// Adds a stretch that starts at `offset` in a piece. With t the share of the piece, its hats are 1 − t and t.
    fn add(&mut self, knot: usize, sums: Stretch, offset: f64, width: f64) {
        let per_width = if width > 0.0 { width.recip() } else { 0.0 };
        let t = (sums.u + sums.n * offset) * per_width;
        let tt = (sums.uu + 2.0 * offset * sums.u + sums.n * offset * offset) * per_width * per_width;
        let ty = (sums.uy + offset * sums.y) * per_width;
        self.diagonal[knot] += sums.n - 2.0 * t + tt;
        self.diagonal[knot + 1] += tt;
        self.beside[knot] += t - tt;
        self.right[knot] += sums.y - ty;
        self.right[knot + 1] += ty;
    }
}

impl<'a> Summed<'a> {
    pub fn new(x: &'a Scaled, y: &'a Scaled) -> Self {
        let mut stretches = [Stretch::default(); STRETCHES];
        for row in rows(x, y) {
            let u = row.x - x.knots[row.stretch];
            let sums = &mut stretches[row.stretch];
            sums.n += 1.0;
            sums.u += u;
            sums.uu += u * u;
            sums.y += row.y;
            sums.uy += u * row.y;
            sums.yy += row.y * row.y;
        }
        let n: f64 = stretches.iter().map(|sums| sums.n).sum();
        let sum: f64 = stretches.iter().map(|sums| sums.y).sum();
        let squares: f64 = stretches.iter().map(|sums| sums.yy).sum();
        Self { x, y, stretches, n, squares, total: squares - sum * sum / n }
    }

    /// Whether y differs by more than rounding.
    pub fn varies(&self) -> bool {
        self.total > 1e-10 * self.squares
    }

    /// `pieces` divides [`STRETCHES`]. Where x has ties, knots fall together and there are fewer.
    pub fn fit(&self, pieces: usize) -> Spline {
        let bounds = &self.x.knots;
        let step = STRETCHES / pieces;
        let mut equations = Equations::default();
        let mut knots = vec![bounds[0]];
        let mut piece_of = [0; STRETCHES];
        for first in (0..STRETCHES).step_by(step) {
            let width = bounds[first + step] - bounds[first];
            for stretch in first..first + step {
                piece_of[stretch] = knots.len() - 1;
                equations.add(knots.len() - 1, self.stretches[stretch], bounds[stretch] - bounds[first], width);
            }
            if width > 0.0 {
                knots.push(bounds[first + step]);
            }
        }
        Spline::solve(equations, knots, piece_of, self.squares)
    }

    /// The sum of squared errors where each row is predicted from the others: Σ (e / (1 − h))².
    pub fn press(&self, spline: &Spline) -> f64 {
        let Spline { knots, heights, multipliers, .. } = spline;
        // The diagonal of the inverse, by Takahashi's recurrence.
        let mut inverse = ByKnot::default();
        for knot in (0..knots.len()).rev() {
            inverse[knot] = spline.inverse_pivots[knot] + multipliers[knot].powi(2) * inverse[knot + 1];
        }
        let mut press = 0.0;
        for row in rows(self.x, self.y) {
            let knot = spline.piece_of[row.stretch];
            let t = knots.get(knot + 1).map_or(0.0, |next| (row.x - knots[knot]) / (next - knots[knot]));
            let s = 1.0 - t;
            let leverage = s * s * inverse[knot] + (t - 2.0 * s * multipliers[knot]) * t * inverse[knot + 1];
            if leverage > 1.0 - 1e-8 {
                return f64::INFINITY;
            }
            press += ((row.y - s * heights[knot] - t * heights[knot + 1]) / (1.0 - leverage)).powi(2);
        }
        press
    }
}

impl Spline {
    fn solve(equations: Equations, knots: Vec<f64>, piece_of: [usize; STRETCHES], squares: f64) -> Self {
        let Equations { mut diagonal, beside, mut right } = equations;
        let [mut inverse_pivots, mut multipliers, mut heights] = [ByKnot::default(); 3];
        let mut parameters = 0.0;
        let mut sse = squares;
        for knot in 0..knots.len() {
            // A pivot counts rows, so one this small is rounding.
            if diagonal[knot] > 1e-9 {
                inverse_pivots[knot] = diagonal[knot].recip();
                multipliers[knot] = beside[knot] * inverse_pivots[knot];
                diagonal[knot + 1] -= multipliers[knot] * beside[knot];
                right[knot + 1] -= multipliers[knot] * right[knot];
                sse -= right[knot].powi(2) * inverse_pivots[knot];
                parameters += 1.0;
            }
        }
        for knot in (0..knots.len()).rev() {
            heights[knot] = right[knot] * inverse_pivots[knot] - multipliers[knot] * heights[knot + 1];
        }
        Self { knots, heights, piece_of, inverse_pivots, multipliers, parameters, sse: sse.max(0.0) }
    }
}

//! The histogram of the studentized residuals.

use super::cloud::{Cloud, Dot};
use super::figure::Bar;
use super::geometry::Point;
use super::projection::{Coordinates, Projection};
use super::ticks::round_step;
use crate::analysis::Analysis;
use crate::stats::{Block, Span};

#[derive(Default)]
pub struct Histogram {
    pub bars: Vec<Bar>,
    /// One row from each bar, for the cursor to land on.
    pub rows: Cloud,
}

#[derive(Clone, Copy, Default)]
struct Bin {
    count: usize,
    first_row: Option<usize>,
}

impl Bin {
    fn merge(self, later: Self) -> Self {
        Self { count: self.count + later.count, first_row: self.first_row.or(later.first_row) }
    }
}

/// A round width that gives about 2.5 ∛n bars, as in Rice's rule.
fn bar_width(residuals: Span, n: usize) -> f64 {
    let wanted = (2.5 * (n as f64).cbrt()).clamp(6.0, 48.0);
    // Rounding up to 1, 2 or 5 widens a bar by about this much.
    const ROUNDING: f64 = 1.4;
    round_step((2.0 * residuals.radius()).max(2.0) / wanted / ROUNDING)
}

impl Histogram {
    pub fn new(analysis: &Analysis, projection: &Projection) -> Self {
        let residuals = analysis.extremes().studentized;
        if residuals.is_empty() {
            return Self::default();
        }
        let width = bar_width(residuals, analysis.model.n);
        let first = (residuals.low / width).floor();
        let count = ((residuals.high / width).floor() - first) as usize + 1;
        let add = |bins: &mut Vec<Bin>, block: &Block, points: Coordinates| {
            for (index, t) in points.x.iter().enumerate().filter(|(_, t)| !t.is_nan()) {
                let bin = &mut bins[((t / width - first) as usize).min(count - 1)];
                bin.count += 1;
                bin.first_row.get_or_insert_with(|| block.row(index));
            }
        };
        let merge = |early: Vec<Bin>, late: Vec<Bin>| early.into_iter().zip(late).map(|(a, b)| a.merge(b)).collect();
        let bins = projection.fold(analysis, || vec![Bin::default(); count], add, merge);

        let mut bars = Vec::new();
        let mut rows = Vec::new();
        for (index, bin) in bins.into_iter().enumerate() {
            let x = Span { low: (first + index as f64) * width, high: (first + index as f64 + 1.0) * width };
            bars.push(Bar { x, height: bin.count as f64 });
            rows.extend(bin.first_row.map(|row| Dot { at: Point { x: x.middle(), y: 0.0 }, row, group: None }));
        }
        Self { bars, rows: Cloud::Dots(rows) }
    }
}

//! A table's used rows, as the robust line asks for them.

use super::rows::{Point, Rows, add};
use crate::stats::points::{Block, Points};
use crate::stats::sample::Sample;

impl Rows for Sample {
    fn count(&self) -> usize {
        self.used.count()
    }

    fn pick(&self, positions: &[usize]) -> Vec<Point> {
        let mut rows = self.used.iter().enumerate();
        let picked = positions.iter().filter_map(|&wanted| rows.find(|&(position, _)| position == wanted));
        picked.map(|(_, row)| Point { x: self.x.get(row), y: self.y.get(row) }).collect()
    }

    fn sum<const N: usize>(&self, terms: impl Fn(Point) -> [f64; N] + Sync) -> [f64; N] {
        let add_block = |sums: &mut [f64; N], block: &Block| {
            let points = block.x.iter().zip(block.y).map(|(&x, &y)| Point { x, y });
            *sums = add(*sums, points.map(&terms).fold([0.0; N], add));
        };
        self.fold(|| [0.0; N], add_block, add)
    }
}

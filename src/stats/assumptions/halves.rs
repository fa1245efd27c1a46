//! Parts the rows at the median of x.

use crate::base::Mask;
use crate::base::memory::{self, Purpose};
use crate::stats::numeric::order::order_statistic;
use crate::stats::numeric::span::Span;
use crate::stats::points::{Block, Points};
use crate::stats::sample::Sample;

/// The median is first looked for among so many rows.
const SAMPLED: usize = 20_000;
/// The true one lies within so many places of theirs, but for a chance of one in a million.
const MARGIN: usize = 350;
const EVERYWHERE: Span = Span { low: f64::NEG_INFINITY, high: f64::INFINITY };

/// A row's place in the order of x. Of rows with one x, the earlier come first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Place {
    x: f64,
    row: usize,
}

/// The rows whose x lies in some span, and how many lie below it.
#[derive(Default)]
struct Bracket {
    below: usize,
    within: Vec<Place>,
}

impl Bracket {
    fn of(sample: &Sample, span: Span) -> Self {
        let add = |bracket: &mut Self, block: &Block| {
            bracket.below += block.x.iter().filter(|&&x| x < span.low).count();
            memory::reserve(&mut bracket.within, block.len(), Purpose::Median);
            for (point, &x) in block.x.iter().enumerate() {
                // Either test alone would go each way by chance, and so make a slow branch.
                if (x - span.low).min(span.high - x) >= 0.0 {
                    bracket.within.push(Place { x, row: block.row(point) });
                }
            }
        };
        let merge = |mut early: Self, late: Self| {
            early.below += late.below;
            memory::reserve(&mut early.within, late.within.len(), Purpose::Median);
            early.within.extend(late.within);
            early
        };
        sample.fold(Self::default, add, merge)
    }

    fn at_rank(mut self, rank: usize) -> Option<Place> {
        let rank = rank.checked_sub(self.below).filter(|&rank| rank < self.within.len())?;
        let order = |one: &Place, other: &Place| one.partial_cmp(other).unwrap_or(std::cmp::Ordering::Equal);
        Some(*self.within.select_nth_unstable_by(rank, order).1)
    }
}

fn likely_span_of_median(sample: &Sample) -> Span {
    let mut some = sample.only(sample.used.thinned(SAMPLED)).collect(Purpose::Median, |x, _| x);
    let middle = some.len() / 2;
    Span { low: order_statistic(&mut some, middle - MARGIN), high: order_statistic(&mut some, middle + MARGIN) }
}

impl Place {
    /// That of the first row after the n / 2 with the least x.
    pub fn of_median(sample: &Sample, n: usize) -> Option<Self> {
        let likely = (n > SAMPLED).then(|| likely_span_of_median(sample));
        likely.into_iter().chain([EVERYWHERE]).find_map(|span| Bracket::of(sample, span).at_rank(n / 2))
    }

    #[inline(always)]
    pub fn lies_above(self, block: &Block, point: usize) -> bool {
        let x = block.x[point];
        if x == self.x { block.row(point) < self.row } else { x < self.x }
    }

    pub fn rows_below(self, sample: &Sample) -> Mask {
        let earlier_ties =
            Mask::none(sample.x.len()).or(&Mask::all(self.row)).and(&Mask::matching(&sample.x, |x| x == self.x));
        Mask::matching(&sample.x, |x| x < self.x).or(&earlier_ties).and(&sample.used)
    }
}

//! Parts the rows at the median of x.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::base::lanes::{LANES, load};
use crate::base::memory::{self, Purpose};
use crate::base::{Mask, Span};
use crate::stats::numeric::order::order_statistic;
use crate::stats::points::Points;
use crate::stats::sample::Sample;

/// The median is first looked for among so many rows.
const SAMPLED: usize = 20_000;
/// The true one lies within so many places of theirs, but for a chance of one in a million.
const MARGIN: usize = 350;
const EVERYWHERE: Span = Span { low: f64::NEG_INFINITY, high: f64::INFINITY };

/// A row's place in the order of x. Of rows with one x, the earlier come first.
#[derive(Clone, Copy)]
pub struct Place {
    pub(super) x: f64,
    pub(super) row: usize,
}

/// How the values of x lie about a span. Those on its ends are only counted, since most of a column may tie there.
#[derive(Default)]
struct Bracket {
    below_low: usize,
    up_to_low: usize,
    inside: Vec<f64>,
    up_to_high: usize,
}

/// A value of x, and how many rows lie below it.
struct Ranked {
    x: f64,
    rows_below: usize,
}

impl Bracket {
    fn add(&mut self, values: &[f64], span: Span) {
        memory::reserve(&mut self.inside, values.len(), Purpose::Median);
        dispatch!(Level::new(), simd => self.add_lanes(simd, values, span));
    }

    #[inline(always)]
    fn add_lanes<S: Simd>(&mut self, simd: S, values: &[f64], span: Span) {
        for values in values.chunks(LANES) {
            let x = load(simd, values, f64::NAN);
            let up_to_low = x.simd_le(span.low).to_bitmask();
            self.below_low += x.simd_lt(span.low).to_bitmask().count_ones() as usize;
            self.up_to_low += up_to_low.count_ones() as usize;
            self.up_to_high += x.simd_le(span.high).to_bitmask().count_ones() as usize;
            let mut inside = x.simd_lt(span.high).to_bitmask() & !up_to_low;
            while inside != 0 {
                self.inside.push(values[inside.trailing_zeros() as usize]);
                inside &= inside - 1;
            }
        }
    }

    fn merge(mut self, later: Self) -> Self {
        self.below_low += later.below_low;
        self.up_to_low += later.up_to_low;
        self.up_to_high += later.up_to_high;
        memory::reserve(&mut self.inside, later.inside.len(), Purpose::Median);
        self.inside.extend(later.inside);
        self
    }

    /// The value with so many before it, if it lies in the span.
    fn find(sample: &Sample, span: Span, rank: usize) -> Option<Ranked> {
        let mut bracket = sample.fold(Self::default, |bracket, block| bracket.add(block.x, span), Self::merge);
        let below_high = bracket.up_to_low + bracket.inside.len();
        if !(bracket.below_low..bracket.up_to_high).contains(&rank) {
            None
        } else if rank < bracket.up_to_low {
            Some(Ranked { x: span.low, rows_below: bracket.below_low })
        } else if rank < below_high {
            let x = order_statistic(&mut bracket.inside, rank - bracket.up_to_low);
            let lesser = bracket.inside.iter().filter(|&&other| other < x).count();
            Some(Ranked { x, rows_below: bracket.up_to_low + lesser })
        } else {
            Some(Ranked { x: span.high, rows_below: below_high })
        }
    }
}

fn likely_span_of_median(sample: &Sample) -> Span {
    let mut some = sample.only(sample.used.thinned(SAMPLED)).collect(Purpose::Median, |x, _| x);
    let middle = some.len() / 2;
    Span { low: order_statistic(&mut some, middle - MARGIN), high: order_statistic(&mut some, middle + MARGIN) }
}

impl Place {
    /// One that has just the n / 2 rows with the least x before it.
    pub fn of_median(sample: &Sample, n: usize) -> Option<Self> {
        let likely = (n > SAMPLED).then(|| likely_span_of_median(sample));
        let median = likely.into_iter().chain([EVERYWHERE]).find_map(|span| Bracket::find(sample, span, n / 2))?;
        let row = match n / 2 - median.rows_below {
            // No tie goes to the lower half, so there is no need to look for the first.
            0 => 0,
            earlier_ties => Mask::matching(&sample.x, |x| x == median.x)
                .and(&sample.used)
                .at_places([earlier_ties].into_iter())
                .pop()?,
        };
        Some(Self { x: median.x, row })
    }

    pub fn rows_below(self, sample: &Sample) -> Mask {
        let earlier_ties =
            Mask::none(sample.x.len()).or(&Mask::all(self.row)).and(&Mask::matching(&sample.x, |x| x == self.x));
        Mask::matching(&sample.x, |x| x < self.x).or(&earlier_ties).and(&sample.used)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lower_half_is_that_of_a_stable_sort_however_many_rows_tie() {
        for (n, values) in [(7, 3), (50_001, 1), (50_001, 2), (50_001, 3), (50_000, 90), (50_001, 1_000_003)] {
            let x: Vec<f64> = (0..n).map(|row: usize| (row * 7919 % values) as f64).collect();
            let mut rows: Vec<usize> = (0..n).collect();
            rows.sort_by(|&a, &b| x[a].total_cmp(&x[b]));
            rows.truncate(n / 2);
            rows.sort_unstable();
            let sample = Sample::new(&x, &x);
            assert!(Place::of_median(&sample, n).unwrap().rows_below(&sample).iter().eq(rows), "{values} values");
        }
    }
}

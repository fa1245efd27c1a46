//! A sample of one column, made ready to meet many others.

use crate::stats::Span;

/// The most straight pieces that a curve may have.
pub const STRETCHES: usize = 16;
/// Among fewer values, none can be told to be a stray.
const FEWEST_TO_JUDGE: usize = 8;

pub struct Scaled {
    /// Of the values that are not strays.
    pub(super) span: Span,
    /// Each value as a share of that span. NaN for a stray, and where there is no value.
    pub(super) shares: Vec<f64>,
    /// Evenly spaced quantiles of the shares, which bound the stretches.
    pub(super) knots: [f64; STRETCHES + 1],
    /// The stretch that each share lies in.
    pub(super) stretches: Vec<u8>,
}

/// A stray lies further from the bulk than the bulk is wide. The bulk is all but a hundredth at each end, and at least
/// one value; in a column that nearly always holds the same, it is all but that one.
fn without_strays(sorted: &[f64]) -> &[f64] {
    if sorted.len() < FEWEST_TO_JUDGE {
        return sorted;
    }
    let all_but = |ends: usize| Span::between(sorted[ends], sorted[sorted.len() - 1 - ends]);
    let bulk = Some(all_but(1 + sorted.len() / 100)).filter(|bulk| bulk.low < bulk.high).unwrap_or(all_but(1));
    let width = bulk.high - bulk.low;
    let first = sorted.partition_point(|&value| value < bulk.low - width);
    &sorted[first..sorted.partition_point(|&value| value <= bulk.high + width)]
}

impl Scaled {
    pub fn new(values: &[f64]) -> Self {
        let mut sorted: Vec<f64> = values.iter().copied().filter(|value| value.is_finite()).collect();
        sorted.sort_unstable_by(f64::total_cmp);
        let kept = without_strays(&sorted);
        let span = Span::of(kept);
        let share =
            |value: f64| if span.low < span.high && span.contains(value) { span.share(value) } else { f64::NAN };
        let quantile = |knot: usize| kept.get(knot * kept.len().saturating_sub(1) / STRETCHES).copied();
        let knots: [f64; STRETCHES + 1] = std::array::from_fn(|knot| quantile(knot).map_or(f64::NAN, share));
        let shares: Vec<f64> = values.iter().copied().map(share).collect();
        let stretch = |&share: &f64| knots[1..STRETCHES].partition_point(|&knot| knot < share) as u8;
        Self { span, stretches: shares.iter().map(stretch).collect(), shares, knots }
    }
}

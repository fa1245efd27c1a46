//! Ranks pairs of transforms by the likelihood of the untransformed y, which puts them all on one scale.

use super::selection::Selection;
use super::{Refusal, Spec, Transform};
use crate::base::Mask;
use crate::data::{Table, Unit};
use crate::stats::{Block, Fit, Points, Sample, Span};

const TRIED: [Transform; 5] = [Transform::None, Transform::Log, Transform::Sqrt, Transform::Inverse, Transform::Square];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    pub x: Transform,
    pub y: Transform,
    /// The log-likelihood over that of no transform, on the same rows.
    pub gain: f64,
    /// Rows outside its domain.
    pub lost: usize,
}

impl Candidate {
    /// The gain less a price for each transform, so that a simpler pair wins unless another is clearly better.
    /// The price grows with n, since in a large file a gain that nobody could see is significant.
    fn merit(&self, n: usize) -> f64 {
        let price = |transform: Transform| match transform {
            Transform::None => 0.0,
            Transform::Log | Transform::Log10 => 1.0,
            Transform::Sqrt => 1.05,
            Transform::Inverse | Transform::Square => 1.25,
        };
        let total = price(self.x) + price(self.y);
        self.gain - (n as f64 / 200.0).max(2.5) * (total + if total > 0.0 { 0.5 } else { 0.0 })
    }
}

/// Best first. Pairs that lose rows come last, compared on the rows that all pairs keep, so none wins by losing any.
pub fn rank(table: &Table, spec: &Spec) -> Result<Vec<Candidate>, Refusal> {
    let untransformed = Spec { x_transform: Transform::None, y_transform: Transform::None, ..spec.clone() };
    let selection = Selection::new(table, &untransformed)?;
    let all = &selection.sample;
    let extent = all.extent();
    let tried = |unit: Unit| if unit == Unit::Number { &TRIED[..] } else { &TRIED[..1] };
    // With y on both sides of zero, an inverse or a square has no way back.
    let one_to_one =
        |y: &&Transform| !matches!(y, Transform::Inverse | Transform::Square) || extent.y.low * extent.y.high >= 0.0;
    let positive = |series, unit| Mask::matching(series, move |value| value > 0.0 || unit != Unit::Number);
    let common = all.only(positive(&all.x, selection.x.unit).and(&positive(&all.y, selection.y.unit)).and(&all.used));
    let arenas = [all, &common].map(|sample| (sample.used.clone(), sum_ln_size(sample)));
    let mut baselines = [None; 2];
    let mut candidates = Vec::new();
    for &y in tried(selection.y.unit).iter().filter(one_to_one) {
        let model_y = y.of(&all.y);
        let keeps_y = Mask::matching(&model_y, f64::is_finite).and(&all.used);
        for &x in tried(selection.x.unit) {
            let sample = Sample { x: x.of(&all.x), y: model_y.clone(), ..all.clone() };
            let lost = extent.n - Mask::matching(&sample.x, f64::is_finite).and(&keeps_y).count();
            let likelihood = |arena: usize| {
                let fit = Fit::new(&Sample { used: arenas[arena].0.clone(), ..sample.clone() }, spec.shape).ok()?;
                let (n, (constant, power)) = (fit.n as f64, y.ln_slope());
                // Perfect fits tie, and the simplest then wins.
                (fit.df() > 0).then(|| (n * (constant - fit.ln_sse() / 2.0) + power * arenas[arena].1).min(1e13))
            };
            let arena = usize::from(lost > 0);
            let own = likelihood(arena);
            if (x, y) == (Transform::None, Transform::None) {
                baselines = [own, (common.used.count() < extent.n).then(|| likelihood(1)).flatten().or(own)];
            }
            let gain = own.zip(baselines[arena]).map(|(own, baseline)| own - baseline);
            let gain = gain.or(((x, y) == (Transform::None, Transform::None)).then_some(0.0));
            candidates.extend(gain.filter(|_| 2 * lost <= extent.n).map(|gain| Candidate { x, y, gain, lost }));
        }
    }
    candidates.sort_by(|a, b| (a.lost > 0).cmp(&(b.lost > 0)).then(b.merit(extent.n).total_cmp(&a.merit(extent.n))));
    Ok(candidates)
}

/// Σ ln |y|, for the Jacobian. A zero stands for the values too small to record, so it counts as a quarter of the least.
fn sum_ln_size(sample: &Sample) -> f64 {
    let step = |(sum, zeros, sizes): &mut (f64, f64, Span), block: &Block| {
        for size in block.y.iter().map(|y| y.abs()) {
            if size == 0.0 { *zeros += 1.0 } else { (*sum, *sizes) = (*sum + size.ln(), sizes.with(size)) }
        }
    };
    let (sum, zeros, sizes) = sample.fold(Default::default, step, |a, b| (a.0 + b.0, a.1 + b.1, a.2.join(b.2)));
    sum + if zeros > 0.0 && !sizes.is_empty() { zeros * (sizes.low / 4.0).ln() } else { 0.0 }
}

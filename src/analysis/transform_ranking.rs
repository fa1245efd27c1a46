//! Ranks pairs of transforms by the likelihood of the untransformed y, which puts them all on one scale (Box and Cox 1964).

use std::sync::Arc;

use super::refusal::Refusal;
use super::selection::Selection;
use super::spec::Spec;
use super::transform::Transform;
use crate::base::{Mask, Series};
use crate::data::{Table, Unit};
use crate::stats::{Block, Fit, Points, Sample, Shape, Span};

const TRIED: [Transform; 5] = [Transform::None, Transform::Log, Transform::Sqrt, Transform::Inverse, Transform::Square];
/// The log-likelihood of a perfect fit. All such fits tie, and the simplest then wins.
const PERFECT: f64 = 1e13;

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
        let units = self.x.complexity() + self.y.complexity();
        let for_leaving_the_plain_scale = if units > 0.0 { 0.5 } else { 0.0 };
        self.gain - (n as f64 / 200.0).max(2.5) * (units + for_leaving_the_plain_scale)
    }
}

/// Some rows on which pairs of transforms are compared.
struct Comparison {
    rows: Arc<Mask>,
    shape: Shape,
    /// Σ ln |y|, for the Jacobian.
    sum_ln_y: f64,
    /// The log-likelihood with no transform.
    baseline: Option<f64>,
}

impl Comparison {
    fn on(untransformed: &Sample, shape: Shape) -> Self {
        let mut comparison =
            Self { rows: untransformed.used.clone(), shape, sum_ln_y: sum_ln_size(untransformed), baseline: None };
        comparison.baseline = comparison.log_likelihood(untransformed, Transform::None);
        comparison
    }

    /// −(n/2) ln SSE + Σ ln |g′(y)|, for a sample whose y has been transformed by g.
    fn log_likelihood(&self, sample: &Sample, g: Transform) -> Option<f64> {
        let fit = Fit::new(&Sample { used: self.rows.clone(), ..sample.clone() }, self.shape).ok()?;
        let derivative = g.log_derivative();
        let likelihood = fit.n as f64 * (derivative.constant - fit.ln_sse() / 2.0) + derivative.power * self.sum_ln_y;
        (fit.df() > 0).then_some(likelihood.min(PERFECT))
    }

    fn gain(&self, sample: &Sample, g: Transform) -> Option<f64> {
        Some(self.log_likelihood(sample, g)? - self.baseline?)
    }
}

/// Dates have no true zero, so they are never transformed.
fn tried_for(unit: Unit) -> &'static [Transform] {
    if unit == Unit::Number { &TRIED } else { &[Transform::None] }
}

fn rows_that_any_transform_takes(series: &Series, unit: Unit) -> Mask {
    Mask::matching(series, |value| value > 0.0 || unit != Unit::Number)
}

/// Best first. Pairs that lose rows come last, compared on the rows that all pairs keep, so none wins by losing any.
pub fn rank(table: &Table, spec: &Spec) -> Result<Vec<Candidate>, Refusal> {
    let untransformed = spec.changed(|plain| {
        plain.model.x_transform = Transform::None;
        plain.model.y_transform = Transform::None;
    });
    let selection = Selection::new(table, &untransformed)?;
    let all = &selection.sample;
    let extent = all.extent();
    let on_all_rows = Comparison::on(all, spec.model.shape);
    let common_rows = rows_that_any_transform_takes(&all.x, selection.x.unit)
        .and(&rows_that_any_transform_takes(&all.y, selection.y.unit))
        .and(&all.used);
    let on_common_rows =
        (common_rows.count() < extent.n).then(|| Comparison::on(&all.only(common_rows), spec.model.shape));
    // With y on both sides of zero, an inverse or a square has no way back.
    let y_changes_sign = extent.y.low * extent.y.high < 0.0;

    let mut candidates = vec![Candidate { x: Transform::None, y: Transform::None, gain: 0.0, lost: 0 }];
    for &y in tried_for(selection.y.unit).iter().filter(|y| !(y_changes_sign && y.folds(extent.y))) {
        let model_y = y.of(&all.y);
        let keeps_y = Mask::matching(&model_y, f64::is_finite).and(&all.used);
        for &x in tried_for(selection.x.unit).iter().filter(|&&x| x != Transform::None || y != Transform::None) {
            let sample = Sample { x: x.of(&all.x), y: model_y.clone(), ..all.clone() };
            let lost = extent.n - Mask::matching(&sample.x, f64::is_finite).and(&keeps_y).count();
            let comparison = if lost == 0 { Some(&on_all_rows) } else { on_common_rows.as_ref() };
            if let Some(gain) = comparison.filter(|_| 2 * lost <= extent.n).and_then(|rows| rows.gain(&sample, y)) {
                candidates.push(Candidate { x, y, gain, lost });
            }
        }
    }
    candidates.sort_by(|a, b| (a.lost > 0).cmp(&(b.lost > 0)).then(b.merit(extent.n).total_cmp(&a.merit(extent.n))));
    Ok(candidates)
}

/// Σ ln |y|. A zero stands for the values too small to record, so it counts as a quarter of the least other size.
fn sum_ln_size(sample: &Sample) -> f64 {
    #[derive(Default)]
    struct Sums {
        logs: f64,
        zeros: f64,
        sizes: Span,
    }
    let add = |sums: &mut Sums, block: &Block| {
        for size in block.y.iter().map(|y| y.abs()) {
            if size == 0.0 {
                sums.zeros += 1.0;
            } else {
                sums.logs += size.ln();
                sums.sizes = sums.sizes.with(size);
            }
        }
    };
    let merge =
        |a: Sums, b: Sums| Sums { logs: a.logs + b.logs, zeros: a.zeros + b.zeros, sizes: a.sizes.join(b.sizes) };
    let Sums { logs, zeros, sizes } = sample.fold(Sums::default, add, merge);
    if zeros > 0.0 && !sizes.is_empty() { logs + zeros * (sizes.low / 4.0).ln() } else { logs }
}

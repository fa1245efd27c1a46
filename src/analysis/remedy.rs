//! What to try about a check that fails.

use super::checks::{Check, Finding, Reason};
use super::results::Analysis;
use super::row_set::RowSet;
use super::spec::{Spec, StdErrors, Weights};
use crate::data::Unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    Transform,
    Weights,
    Errors(StdErrors),
    Exclude(usize),
}

impl StdErrors {
    /// Whether these errors are meant for a failure of this check.
    pub fn allow_for(self, check: Check) -> bool {
        matches!((self, check), (Self::Hc3 | Self::Hac, Check::EqualVariance) | (Self::Hac, Check::Independence))
    }
}

impl Remedy {
    /// For a check that is in doubt or violated, unless the remedy is in use already.
    pub fn of(analysis: &Analysis, check: Check) -> Option<Self> {
        let checks = analysis.checks();
        let model = &analysis.spec.model;
        let range = analysis.model.range;
        let Finding { verdict, reason } = checks.finding(check);
        let has_plain_positive_y = range.y.low > 0.0 && !model.is_transformed();
        // Where x spans orders of magnitude, the largest rows are no mistakes: the scale is.
        let spans_orders = has_plain_positive_y && range.x.low > 0.0 && range.x.high > 100.0 * range.x.low;
        let is_about_a_row = check == Check::Influence || reason == Reason::EchoOfRow;

        let remedy = if matches!(reason, Reason::GrowingNoise | Reason::EchoOfNoise) {
            if spans_orders && checks.violates(Check::Normality) { Self::Transform } else { Self::Weights }
        } else if is_about_a_row && checks.finding(Check::Influence).reason == Reason::FullLeverage {
            // Without that row there would be no fit at all.
            return None;
        } else if is_about_a_row && (!spans_orders || reason == Reason::OutlierAlone) {
            Self::Exclude(checks.culprit?)
        } else if check == Check::Independence {
            Self::Errors(StdErrors::Hac)
        } else if check == Check::EqualVariance && !(has_plain_positive_y && analysis.selection.y.unit == Unit::Number)
        {
            Self::Errors(StdErrors::Hc3)
        } else {
            Self::Transform
        };
        let is_in_use = matches!(remedy, Self::Errors(_)) && model.std_errors.allow_for(check);
        (verdict.is_adverse() && !is_in_use).then_some(remedy)
    }

    /// The spec with the remedy applied. A transform has first to be chosen.
    pub fn apply(self, spec: &Spec) -> Option<Spec> {
        match self {
            Self::Transform => None,
            Self::Weights => Some(spec.changed(|next| next.model.weights = Weights::InverseXSquared)),
            Self::Errors(kind) => Some(spec.changed(|next| next.model.std_errors = kind)),
            Self::Exclude(row) => Some(spec.excluding(&RowSet::of([row]))),
        }
    }
}

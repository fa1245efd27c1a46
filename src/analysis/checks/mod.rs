//! The verdicts on a fit, in which a violation that only echoes another is lowered to a doubt.

mod evidence;
mod verdict;

use super::selection::Selection;
use super::spec::ModelSpec;
use super::weights::Weights;
use crate::base::Mask;
use crate::data::Unit;
use crate::stats::influence::Extremes;
use crate::stats::{Fit, Sample, Span};
pub use evidence::{Evidence, NormalityTest};
use evidence::{FaceValue, RowOrder};
use verdict::Findings;
pub use verdict::{Check, Finding, Reason, Verdict};

#[derive(Clone, Debug)]
pub struct Checks {
    pub evidence: Evidence,
    findings: Findings,
    /// The row that the verdict on influence is about, and its label.
    pub culprit: Option<usize>,
    pub culprit_label: String,
    /// Without that row, some violation would go, and no bend would be left.
    rests_on_row: bool,
}

/// The findings of the same shape on other rows or weights.
fn refit(fit: &Fit, sample: &Sample, order: RowOrder) -> Option<Findings> {
    let fit = Fit::new(sample, fit.shape).ok()?;
    Some(FaceValue::new(&fit, sample, &Extremes::new(&fit, sample), order).findings)
}

/// The findings under weights of 1/x², if those even the noise out and leave no row in charge.
fn under_weights(fit: &Fit, selection: &Selection, order: RowOrder) -> Option<Findings> {
    let weights = selection.x.values.map(|x| 1.0 / (x * x));
    let used = Mask::matching(&weights, f64::is_finite).and(&selection.sample.used);
    let findings = refit(fit, &Sample { w: Some(weights), ..selection.sample.only(used) }, order)?;
    (!findings.violates(Check::EqualVariance) && !findings.violates(Check::Influence)).then_some(findings)
}

impl Checks {
    /// `x_range` is that of the used rows, in the file's own units.
    pub(super) fn new(fit: &Fit, extremes: &Extremes, selection: &Selection, spec: &ModelSpec, x_range: Span) -> Self {
        let order = if selection.x.unit == Unit::Number { RowOrder::Unknown } else { RowOrder::InTime };
        let FaceValue { evidence, findings, culprit } = FaceValue::new(fit, &selection.sample, extremes, order);
        let mut checks = Self { evidence, findings, culprit, culprit_label: String::new(), rests_on_row: false };

        // Above 1e150, x² would overflow.
        let x_gives_weights = order == RowOrder::Unknown && x_range.low >= 0.0 && x_range.high < 1e150;
        let tries_weights =
            checks.violates(Check::EqualVariance) && x_gives_weights && spec.weights != Weights::InverseXSquared;
        let weighted = if tries_weights { under_weights(fit, selection, order) } else { None };
        // Blanks at x = 0 cannot be weighted, so with them the weights are offered but explain no other check away.
        if weighted.is_some() && x_range.low > 0.0 {
            checks.lower_echoes(Check::EqualVariance, weighted, Reason::EchoOfNoise);
        } else if let Some(row) = checks.suspect_row() {
            checks.weigh_without_row(refit(fit, &selection.sample.without(row), order));
        }
        if weighted.is_some() && checks.violates(Check::EqualVariance) {
            checks.findings.equal_variance.reason = Reason::GrowingNoise;
        }
        if checks.violates(Check::Linearity) && checks.violates(Check::Independence) {
            checks.findings.independence.reason = Reason::Entangled;
            if checks.findings.linearity.reason != Reason::LackOfFit {
                checks.findings.linearity.reason = Reason::Entangled;
            }
        }
        checks
    }

    /// A row that stands out, where another check is violated too.
    fn suspect_row(&self) -> Option<usize> {
        let upsets_another = Check::ALL.into_iter().any(|check| check != Check::Influence && self.violates(check));
        self.culprit.filter(|_| upsets_another && self.findings.influence.verdict != Verdict::Ok)
    }

    fn weigh_without_row(&mut self, without: Option<Findings>) {
        if let Some(without) = without {
            let one_goes = Check::ALL.into_iter().any(|check| self.violates(check) && !without.violates(check));
            self.rests_on_row = one_goes && !without.violates(Check::Linearity);
        }
        if self.violates(Check::Influence) {
            self.lower_echoes(Check::Influence, without, Reason::EchoOfRow);
        }
    }

    /// Lowers to doubtful each other violation that goes once the cause is mended.
    fn lower_echoes(&mut self, cause: Check, mended: Option<Findings>, reason: Reason) {
        for check in Check::ALL {
            if check != cause && self.violates(check) && !mended.is_some_and(|mended| mended.violates(check)) {
                self.findings[check] = Finding::new(Verdict::Doubtful, reason);
            }
        }
    }

    pub fn finding(&self, check: Check) -> Finding {
        self.findings[check]
    }

    pub fn violates(&self, check: Check) -> bool {
        self.findings.violates(check)
    }

    /// The check to look at first: a violation before a doubt, and a likely cause before what it can cause.
    pub fn worst(&self) -> Option<Check> {
        const CAUSES_FIRST: [Check; 5] =
            [Check::Influence, Check::Independence, Check::Linearity, Check::EqualVariance, Check::Normality];
        if self.findings.equal_variance.reason == Reason::GrowingNoise {
            return Some(Check::EqualVariance);
        } else if self.rests_on_row {
            return Some(Check::Influence);
        }
        let first = |verdict: Verdict| CAUSES_FIRST.into_iter().find(|&check| self.finding(check).verdict == verdict);
        first(Verdict::Violated).or(first(Verdict::Doubtful))
    }
}

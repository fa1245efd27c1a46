//! An analysis and its diagnosis: making it, showing it, and applying it.

use super::checks::{Check, Finding, Reason, Verdict};
use super::diagnosis::{Cause, Diagnosis, Suspects};
use super::refusal::Refusal;
use super::results::Analysis;
use super::spec::Spec;
use crate::data::Kind;
use crate::stats::influence::outlier_p;

/// However large the table, the diagnosis looks at the rows whose Cook's distance is above this,
const DECISIVE_COOKS_D: f64 = 0.1;
/// and at those whose studentized residual is beyond this, which no normal error reaches.
const WILD_RESIDUAL: f64 = 10.0;

/// Under weights, a row whose Bonferroni p is below this is a cause.
const WILD_P: f64 = 1e-4;

impl Analysis {
    /// A row that the weights show to lie apart, such as a low standard that is a third off. Without them it looks close.
    fn outlier_under_weights(&self) -> Option<usize> {
        let is_wild = |&row: &usize| outlier_p(&self.least_squares, self.sample(), row).is_some_and(|p| p < WILD_P);
        self.extremes().outlying.rows().next().filter(|_| self.spec.model.is_weighted()).filter(is_wild)
    }

    /// The rows that a sample of a large table must not miss.
    fn extreme_rows(&self) -> Vec<usize> {
        let is_extreme = |&row: &usize| {
            let figures = self.model.diagnostics(self.sample(), row);
            figures.cooks_d > Some(DECISIVE_COOKS_D) || figures.studentized.is_none_or(|t| t.abs() > WILD_RESIDUAL)
        };
        self.extremes().influential.rows().chain(self.extremes().outlying.rows()).filter(is_extreme).collect()
    }

    pub fn diagnosis(&self) -> &Diagnosis {
        let suspects = || Suspects { decisive: self.extreme_rows(), under_weights: self.outlier_under_weights() };
        let slope_under = |spec: &Spec| Some(Self::new(self.table.clone(), spec.clone()).ok()?.model.slope());
        self.diagnosis.get_or_init(|| {
            Diagnosis::new(&self.table, &self.spec, &self.selection, self.model.slope(), suspects, slope_under)
        })
    }

    /// The diagnosis, if it can be had without waiting.
    pub fn known_diagnosis(&self) -> Option<&Diagnosis> {
        self.diagnosis.get()
    }

    /// The same, if it has named a cause that is not yet mended.
    pub fn open_diagnosis(&self) -> Option<&Diagnosis> {
        self.known_diagnosis().filter(|found| found.is_open())
    }

    /// A check's finding, which is at least a doubt once the diagnosis has named the very fault that it looks for.
    pub fn finding(&self, check: Check) -> Finding {
        let own = self.checks().finding(check);
        let open = self.open_diagnosis();
        let is_named =
            open.is_some_and(|found| found.causes.iter().any(|named| named.cause.own_check() == Some(check)));
        if is_named && own.verdict == Verdict::Ok {
            return Finding { verdict: Verdict::Doubtful, reason: Reason::Diagnosed };
        }
        own
    }

    /// The same line beside one for each group, where the diagnosis has found groups that reverse it.
    pub fn in_groups_that_reverse_it(&self) -> Option<Self> {
        let is_of_text = |column: &usize| self.schema().columns[*column].kind == Kind::Text;
        let third_column = self.known_diagnosis()?.causes.iter().find_map(|named| match named.cause {
            Cause::ThirdColumn { column } => Some(column),
            _ => None,
        });
        let group = third_column.filter(is_of_text)?;
        Self::new(self.table.clone(), self.spec.changed(|grouped| grouped.model.group = Some(group)))
            .ok()
            // More would all be drawn in one colour, which shows nothing.
            .filter(|grouped| grouped.groups().is_some_and(|groups| groups.are_few()))
    }

    /// A column of text whose groups the diagnosis has found to differ.
    pub fn telling_groups(&self) -> Option<usize> {
        let mut columns = self.known_diagnosis()?.causes.iter().filter_map(|named| named.cause.column());
        columns.find(|&column| self.schema().columns[column].kind == Kind::Text)
    }

    /// The analysis under the diagnosis's remedies, or this one if it has none.
    pub fn mended(self) -> Result<Self, Refusal> {
        let Some(spec) = self.diagnosis().mending() else { return Ok(self) };
        let mut mended = Self::new(self.table.clone(), spec.clone())?;
        mended.inherit(&self);
        Ok(mended)
    }
}

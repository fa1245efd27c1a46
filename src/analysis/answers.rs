//! Which line answers for each row and each question. With groups, that is never another group's line.

use std::ops::Range;

use super::group_fitter::GroupLine;
use super::groups::Groups;
use super::latest_pace::Latest;
use super::model::{Model, Prediction, Solution};
use super::readings::Readings;
use super::results::Analysis;
use crate::base::Mask;
use crate::data::CellState;
use crate::stats::{Diagnostics, Residuals};

/// A line that answers the user's predictions and solutions.
#[derive(Clone, Copy)]
pub struct AnsweringLine<'a> {
    /// `None` for the line of all the used rows.
    pub group: Option<&'a str>,
    pub model: &'a Model,
    pub latest: Option<&'a Latest>,
}

impl<'a> AnsweringLine<'a> {
    fn latest_line(self) -> Option<&'a Model> {
        self.latest?.line.as_deref()
    }

    /// The line of the latest rows, if those have left the whole line and will reach y sooner.
    pub fn sooner(self, y: f64) -> Option<&'a Model> {
        let ahead = |model: &Model| model.solve(y).x.filter(|&x| x >= model.range.x.high);
        let latest = self.latest_line()?;
        let by_latest = ahead(latest)?;
        ahead(self.model).is_none_or(|by_whole| by_latest < by_whole).then_some(latest)
    }

    /// The line that tells when y is reached.
    pub fn solving(self, y: f64) -> &'a Model {
        self.sooner(y).unwrap_or(self.model)
    }
}

impl GroupLine {
    pub fn answering(&self) -> Option<AnsweringLine<'_>> {
        Some(AnsweringLine { group: Some(&self.name), model: self.model.as_ref().ok()?, latest: self.latest.as_ref() })
    }
}

impl Analysis {
    /// The line of all the used rows.
    pub fn whole_line(&self) -> AnsweringLine<'_> {
        AnsweringLine { group: None, model: &self.model, latest: self.latest() }
    }

    /// Each of the picked groups that has a line or, without groups, the one line.
    pub fn answering_lines(&self, pick: impl FnOnce(&Groups) -> &[GroupLine]) -> Vec<AnsweringLine<'_>> {
        let Some(groups) = self.groups() else { return vec![self.whole_line()] };
        pick(groups).iter().filter_map(GroupLine::answering).collect()
    }

    /// The place of a row's group among the values of the column of groups.
    pub fn group_code(&self, row: usize) -> Option<usize> {
        self.categories.as_ref()?.code(row)
    }

    /// The line that a row belongs to. With groups, a row has none unless its own group has one.
    pub fn line_of(&self, row: usize) -> Option<AnsweringLine<'_>> {
        let Some(groups) = self.groups() else { return Some(self.whole_line()) };
        groups.with_code(self.group_code(row)?)?.answering()
    }

    pub fn predictions(&self, model: &Model) -> Vec<Prediction> {
        self.spec.questions.predict.iter().map(|&x| model.predict(x)).collect()
    }

    pub fn solutions(&self, model: &Model) -> Vec<Solution> {
        self.spec.questions.solve.iter().map(|&y| model.solve(y)).collect()
    }

    /// Empty unless the latest rows have left the line. Otherwise each solution by those rows, where it is sooner.
    pub fn solutions_lately(&self, line: AnsweringLine) -> Vec<Option<Solution>> {
        let asked = self.spec.questions.solve.iter().filter(|_| line.latest_line().is_some());
        asked.map(|&y| Some(line.sooner(y)?.solve(y))).collect()
    }

    /// The line to read an unknown off, unless a filter drops the row or it is one of totals.
    fn line_for_unknown(&self, row: usize) -> Option<&Model> {
        Some(self.line_of(row).filter(|_| self.is_wanted(row))?.model)
    }

    fn is_wanted(&self, row: usize) -> bool {
        self.spec.model.has_own_points()
            && row < self.table.rows()
            && !self.selection.dropped.contains(row)
            && !self.table.is_total(row)
    }

    /// Whether a row has y and no x, and passes the filters.
    pub(super) fn is_unknown(&self, row: usize) -> bool {
        self.is_wanted(row)
            && self.selection.x.state(row) == CellState::Missing
            && self.selection.y.value(row).is_some()
    }

    /// What an unknown's x is multiplied by. An empty cell means that it was not diluted.
    pub(super) fn dilution(&self, row: usize) -> f64 {
        match &self.selection.dilution {
            Some(column) if column.state(row) != CellState::Missing => column.values.get(row),
            _ => 1.0,
        }
    }

    /// For a row that has x and no y.
    pub fn prediction_for(&self, row: usize) -> Option<Prediction> {
        let model = self.line_for_unknown(row)?;
        let x = self.selection.x.value(row)?;
        (self.selection.y.state(row) == CellState::Missing).then(|| model.predict(x))
    }

    /// For a row that has y and no x: an unknown that a calibration is to read off.
    pub fn solution_for(&self, row: usize) -> Option<Solution> {
        let model = self.line_for_unknown(row).filter(|model| self.is_unknown(row) && model.can_be_solved())?;
        Some(model.solve_for(self.selection.y.values.get(row), Readings::ONE).diluted(self.dilution(row)))
    }

    /// Whether there are rows with y and no x, and the filters drop every one of them.
    pub fn filters_drop_all_unknowns(&self) -> bool {
        if self.spec.rows.filters.is_empty() || self.selection.x.missing == 0 {
            return false;
        }
        let has_y = Mask::matching(&self.selection.y.values, f64::is_finite);
        let unknowns = self.selection.x.missing_rows().and(&has_y);
        unknowns.count() > 0 && unknowns.minus(&self.selection.dropped).count() == 0
    }

    /// Of a used row, about its own line.
    pub fn diagnostics(&self, row: usize) -> Option<Diagnostics> {
        self.diagnostics_of(row..row + 1).pop()?
    }

    /// The same for each of some rows, which is much faster than one at a time.
    pub fn diagnostics_of(&self, rows: Range<usize>) -> Vec<Option<Diagnostics>> {
        let sample = self.sample();
        let mut used: Vec<usize> = rows.clone().filter(|&row| sample.used.contains(row)).collect();
        used.sort_by_key(|&row| self.group_code(row));
        let mut all = vec![None; rows.len()];
        let mut residuals = Residuals::default();
        for members in used.chunk_by(|&a, &b| self.group_code(a) == self.group_code(b)) {
            let Some(line) = self.line_of(members[0]) else { continue };
            for (&row, mut diagnostics) in
                members.iter().zip(line.model.diagnostics_of(sample, members, &mut residuals))
            {
                if self.spec.model.is_adjusted() {
                    // The whole model's fit, which is not the height of the line that is drawn.
                    diagnostics.fitted = self.selection.response.get(row) - diagnostics.residual;
                }
                all[row - rows.start] = Some(diagnostics);
            }
        }
        all
    }

    /// What the coefficient of x in a used row's own line would be without that row.
    pub fn slope_without(&self, row: usize) -> Option<f64> {
        let line = self.line_of(row).filter(|_| self.sample().used.contains(row))?;
        line.model.slope_without(self.sample().observation(row))
    }
}

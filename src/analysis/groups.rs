//! A line for each group, and whether they tell another story than the pooled line.

use super::model::Model;
use super::selection::Selection;
use super::spec::Spec;
use crate::data::Categories;
use crate::stats::groups::compare;
use crate::stats::{FTest, Fit};

pub struct GroupLine {
    pub name: String,
    /// Its place among the column's values, which picks its mark.
    pub code: usize,
    pub n: usize,
    /// `None` where the group has too few different x values.
    pub model: Option<Model>,
    first_row: usize,
    /// The fit that the tests compare, which may be of a lower degree than the model.
    compared: Option<Fit>,
}

pub struct Groups {
    /// In order of first appearance among the used rows.
    pub lines: Vec<GroupLine>,
    pub equal_slopes: FTest,
    pub equal_intercepts: FTest,
    /// Used rows whose group is missing.
    pub ungrouped: usize,
    /// Every group slopes against the pooled line: Simpson's paradox.
    pub reversed: bool,
}

impl GroupLine {
    /// `None` where none of the group's rows is used.
    fn new(code: usize, categories: &Categories, selection: &Selection, spec: &Spec) -> Option<Self> {
        let sample = selection.sample.only(categories.rows_with(code).and(&selection.sample.used));
        let first_row = sample.used.iter().next()?;
        let compared = Fit::at_most(&sample, spec.model.shape);
        let whole_shape = compared.as_ref().filter(|fit| fit.shape == spec.model.shape);
        Some(Self {
            name: categories.names[code].clone(),
            code,
            n: sample.used.count(),
            model: whole_shape.and_then(|fit| Model::new(fit, &sample, selection, spec)),
            first_row,
            compared,
        })
    }
}

impl Groups {
    /// `pooled` is the least-squares fit to all the used rows.
    pub(super) fn new(categories: &Categories, pooled: &Fit, selection: &Selection, spec: &Spec) -> Self {
        let codes = 0..categories.names.len();
        let mut lines: Vec<GroupLine> =
            codes.filter_map(|code| GroupLine::new(code, categories, selection, spec)).collect();
        lines.sort_by_key(|line| line.first_row);
        let ungrouped = pooled.n - lines.iter().map(|line| line.n).sum::<usize>();

        let of_grouped_rows = if ungrouped == 0 {
            Some(pooled.clone())
        } else {
            let grouped = selection.sample.only(categories.rows_with_any().and(&selection.sample.used));
            Fit::new(&grouped, spec.model.shape).ok()
        };
        let separate: Option<Vec<&Fit>> = lines.iter().map(|line| line.compared.as_ref()).collect();
        let tests = match (of_grouped_rows, separate) {
            (Some(pooled), Some(separate)) if separate.len() > 1 => Some(compare(&pooled, &separate)),
            _ => None,
        };

        let slopes: Vec<f64> = lines.iter().filter_map(|line| Some(line.model.as_ref()?.estimate(1))).collect();
        let all_oppose = slopes.iter().all(|slope| slope * pooled.estimate(1) < 0.0);
        Self {
            equal_slopes: tests.as_ref().map(|tests| tests.equal_slopes).unwrap_or_default(),
            equal_intercepts: tests.as_ref().map(|tests| tests.equal_intercepts).unwrap_or_default(),
            ungrouped,
            reversed: spec.model.is_straight() && slopes.len() > 1 && all_oppose,
            lines,
        }
    }

    pub fn with_code(&self, code: usize) -> Option<&GroupLine> {
        self.lines.iter().find(|line| line.code == code)
    }
}

//! A line for each group, and whether they tell another story than the pooled line.

use std::collections::BTreeMap;

use super::{Analysis, Model};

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
}

/// A group's line, and the fit that the tests compare, which may be of a lower degree.
struct Member {
    line: GroupLine,
    fit: Option<Fit>,
}

pub struct Groups {
    /// In order of first appearance.
    pub lines: Vec<GroupLine>,
    pub equal_slopes: FTest,
    pub equal_intercepts: FTest,
    /// Used rows whose group is missing.
    pub ungrouped: usize,
    /// Every group slopes against the pooled line: Simpson's paradox.
    pub reversed: bool,
}

impl Groups {
    pub fn with_code(&self, code: usize) -> Option<&GroupLine> {
        self.lines.iter().find(|line| line.code == code)
    }

    pub(super) fn new(analysis: &Analysis, categories: &Categories) -> Self {
        let (sample, shape) = (analysis.sample(), analysis.spec.shape);
        let member = |code: usize| {
            let rows = categories.rows_with(code).and(&sample.used);
            let first = rows.iter().next()?;
            let own = sample.only(rows);
            let fit = Fit::at_most(&own, shape);
            let whole_shape = fit.clone().filter(|fit| fit.shape == shape);
            let model = whole_shape.map(|fit| Model::new(fit, &own, &analysis.selection, &analysis.spec));
            Some((
                first,
                Member {
                    line: GroupLine { name: categories.names[code].clone(), code, n: own.used.count(), model },
                    fit,
                },
            ))
        };
        let in_order: BTreeMap<usize, _> = (0..categories.names.len()).filter_map(member).collect();
        let fits: Vec<_> = in_order.into_values().collect();
        let ungrouped = analysis.fit().n - fits.iter().map(|group| group.line.n).sum::<usize>();
        let grouped = || sample.only(categories.rows_with_any().and(&sample.used));
        let pooled = if ungrouped == 0 { Some(analysis.fit().clone()) } else { Fit::new(&grouped(), shape).ok() };
        let all_fitted: Option<Vec<&Fit>> = fits.iter().map(|group| group.fit.as_ref()).collect();
        let comparison =
            pooled.filter(|_| fits.len() > 1).zip(all_fitted).map(|(pooled, fits)| compare(&pooled, &fits));
        let (equal_slopes, equal_intercepts) =
            comparison.map(|tests| (tests.equal_slopes, tests.equal_intercepts)).unwrap_or_default();
        let lines: Vec<GroupLine> = fits.into_iter().map(|group| group.line).collect();
        let slopes = || lines.iter().filter_map(|line| Some(line.model.as_ref()?.fit().estimate(1)));
        let reversed =
            shape.degree == 1 && slopes().count() > 1 && slopes().all(|slope| slope * analysis.fit().estimate(1) < 0.0);
        Self { lines, equal_slopes, equal_intercepts, ungrouped, reversed }
    }
}

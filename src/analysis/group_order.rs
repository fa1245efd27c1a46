//! The figures that groups are listed with, and the groups in the order of any of them.

use rayon::prelude::*;

use super::group_fitter::GroupLine;
use super::model::Model;
use super::results::Analysis;
use super::spec::Spec;
use crate::base::Cancel;
use crate::data::{Unit, fold};
use crate::stats::sort_key;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GroupColumn {
    Name,
    N,
    /// The coefficient of a power of x.
    Term(usize),
    /// Of the slope. It sorts by its low end.
    Interval,
    RSquared,
    /// At this x.
    Prediction(f64),
    /// For this y.
    Solution(f64),
}

impl GroupColumn {
    pub fn all(spec: &Spec) -> Vec<Self> {
        let mut columns = vec![Self::Name, Self::N];
        columns.extend((1..=spec.model.shape.degree).map(Self::Term));
        columns.extend(spec.model.is_straight().then_some(Self::Interval));
        columns.push(Self::RSquared);
        let predictions = spec.questions.predict.iter().map(|&x| Self::Prediction(x));
        for answer in predictions.chain(spec.questions.solve.iter().map(|&y| Self::Solution(y))) {
            if !columns.contains(&answer) {
                columns.push(answer);
            }
        }
        columns
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroupSorting {
    pub column: GroupColumn,
    pub descending: bool,
}

impl GroupSorting {
    /// Names from A, solutions from the soonest, and other figures from the largest.
    pub fn by(column: GroupColumn) -> Self {
        Self { column, descending: !matches!(column, GroupColumn::Name | GroupColumn::Solution(_)) }
    }
}

fn is_below(model: &Model, x: f64, y: f64) -> Option<bool> {
    model.predict(x).fit.map(|fit| fit < y)
}

impl Analysis {
    /// Whether a group's line meets y only before its rows start, and moves away from it ever since. A disk that
    /// empties was once full by its line, and yet is not the first to fill. A line that starts out past y, as seen from
    /// the middle of the pooled line, has got there already.
    pub fn leads_away_from(&self, model: &Model, y: f64) -> bool {
        let start = model.range.x.low;
        model.solve(y).x.is_some_and(|x| x < start) && is_below(model, start, y) == self.pooled_is_below(y)
    }

    /// Whether a line over time is past y from its first row to its last, as seen from the middle of the pooled line.
    pub fn is_always_past(&self, model: &Model, y: f64) -> bool {
        let is_past = |x: f64| is_below(model, x, y).is_some_and(|is| Some(is) != self.pooled_is_below(y));
        self.x_unit() != Unit::Number && is_past(model.range.x.low) && is_past(model.range.x.high)
    }

    /// Whether a line slopes beyond doubt, and gets to y after its rows start.
    pub fn heads_for(&self, model: &Model, y: f64) -> bool {
        (model.has_clear_slope() || model.is_perfect()) && self.time_to_sort_by(model, y).is_some()
    }

    fn pooled_is_below(&self, y: f64) -> Option<bool> {
        is_below(&self.model, self.model.range.x.middle(), y)
    }

    /// When a group reaches y, if it does.
    fn time_to_sort_by(&self, model: &Model, y: f64) -> Option<f64> {
        if self.is_always_past(model, y) {
            return Some(model.range.x.low);
        }
        model.solve(y).x.filter(|_| !self.leads_away_from(model, y))
    }

    /// Empty where there are no groups.
    pub fn group_lines(&self) -> &[GroupLine] {
        self.groups().map(|groups| groups.lines.as_slice()).unwrap_or_default()
    }

    fn figure_to_sort_by(&self, line: &GroupLine, column: GroupColumn) -> Option<f64> {
        let model = line.model.as_ref().ok();
        match column {
            GroupColumn::Name => line.name.parse().ok(),
            GroupColumn::N => Some(line.n as f64),
            GroupColumn::Term(power) => Some(model?.estimate(power)),
            GroupColumn::Interval => model?.slope().low,
            GroupColumn::RSquared => model?.r_squared(),
            GroupColumn::Prediction(x) => model?.predict(x).fit,
            GroupColumn::Solution(y) => self.time_to_sort_by(line.answering()?.solving(y), y),
        }
    }

    /// The places of the groups whose names hold some text, in order. Those that lack the figure come last.
    pub fn groups_in_order(&self, sorting: GroupSorting, search: &str) -> Vec<usize> {
        #[derive(PartialEq, Eq, PartialOrd, Ord)]
        struct Entry {
            lacks_figure: bool,
            figure: u64,
            name: String,
            place: usize,
        }
        let lines = self.group_lines();
        let wanted = fold(search);
        let cancel = Cancel::current();
        let entry = |place: usize| {
            cancel.check();
            let name = Some(fold(&lines[place].name)).filter(|name| name.contains(&wanted))?;
            let figure = self.figure_to_sort_by(&lines[place], sorting.column);
            let signed = figure
                .map(|figure| if sorting.descending && sorting.column != GroupColumn::Name { -figure } else { figure });
            Some(Entry { lacks_figure: figure.is_none(), figure: signed.map_or(0, sort_key), name, place })
        };
        let mut entries: Vec<Entry> = (0..lines.len()).into_par_iter().filter_map(entry).collect();
        entries.par_sort_unstable();
        if sorting.descending && sorting.column == GroupColumn::Name {
            entries.reverse();
        }
        entries.into_iter().map(|entry| entry.place).collect()
    }
}

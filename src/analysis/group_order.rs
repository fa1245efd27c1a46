//! The figures that groups are listed with, and the groups in the order of any of them.

use rayon::prelude::*;

use super::group_fitter::GroupLine;
use super::results::Analysis;
use super::spec::Spec;
use crate::base::Cancel;
use crate::data::fold;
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

impl Analysis {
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
            GroupColumn::Solution(y) => self.time_of_reaching(line.answering()?, y),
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

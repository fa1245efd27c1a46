//! Which rows a fit uses, and why each of the others is left out.

use std::sync::Arc;

use serde::Serialize;

use super::{Filter, Refusal, RowSet, Spec, Transform, UnknownValue, Weights};
use crate::base::{Mask, Series};
use crate::data::{CellState, Column, Table};
use crate::stats::Sample;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Used,
    Missing,
    Unreadable,
    /// Outside a transform's domain, or with a weight that is not positive.
    Domain,
    Excluded,
    Filtered,
    /// Not one of the standards that make the line.
    Control,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["used", "missing", "unreadable", "domain", "excluded", "filtered", "control"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct LeftOut {
    pub missing: usize,
    pub unreadable: usize,
    pub domain: usize,
    pub excluded: usize,
    pub filtered: usize,
    pub control: usize,
}

impl LeftOut {
    /// The reasons that apply, with their counts.
    pub fn reasons(&self) -> impl Iterator<Item = (Status, usize)> {
        let statuses =
            [Status::Missing, Status::Unreadable, Status::Domain, Status::Excluded, Status::Filtered, Status::Control];
        statuses
            .into_iter()
            .zip([self.missing, self.unreadable, self.domain, self.excluded, self.filtered, self.control])
            .filter(|reason| reason.1 > 0)
    }

    pub fn total(&self) -> usize {
        self.reasons().map(|reason| reason.1).sum()
    }
}

/// How many runs of left-out rows are kept to be named.
const RUNS_NAMED: usize = 40;

pub struct Selection {
    pub x: Arc<Column>,
    pub y: Arc<Column>,
    weights: Option<Arc<Column>>,
    /// On the model's scale.
    pub sample: Sample,
    /// Rows that could be used, but that the user has excluded or filtered. Totals are not among them.
    pub aside: Arc<Mask>,
    excluded: Mask,
    filtered: Mask,
    controls: Mask,
    /// Every row that fails a filter, whatever else it lacks.
    pub(super) dropped: Mask,
    pub unknown_values: Vec<UnknownValue>,
    pub left_out: LeftOut,
    /// For each reason that applies, its first rows.
    pub first_rows: Vec<(Status, RowSet)>,
}

/// The rows that a spec leaves out whatever their x and y.
pub(super) struct SetAside {
    /// By number, or as totals.
    pub excluded: Mask,
    pub filtered: Mask,
    pub controls: Mask,
    pub unknown_values: Vec<UnknownValue>,
}

pub(super) fn set_aside(table: &Table, spec: &Spec) -> Result<SetAside, Refusal> {
    let rows = table.rows();
    let last_named = spec.exclude.end().max(spec.include.end());
    if table.is_complete() && last_named > rows {
        return Err(Refusal::Request(format!("there is no row {last_named}; the last is row {rows}")));
    }
    let included = spec.include.mask(rows);
    let mut unknown_values = Vec::new();
    let mut failing = |filters: &[Filter]| {
        let mut passing = Mask::all(rows);
        for filter in filters {
            let passes = filter.passing(table)?;
            unknown_values.extend(filter.unknown_value(table, &passes)?);
            passing = passing.and(&passes);
        }
        Ok::<_, Refusal>(Mask::all(rows).minus(&passing).minus(&included))
    };
    let filtered = failing(&spec.filters)?;
    let controls = failing(&spec.standards)?;
    let excluded = spec.exclude.union(&RowSet::of(table.totals.iter().copied())).mask(rows).minus(&included);
    Ok(SetAside { excluded, filtered, controls, unknown_values })
}

fn first_runs(rows: &Mask) -> RowSet {
    let (mut runs, mut next) = (0, usize::MAX);
    RowSet::of(rows.iter().take_while(|&row| {
        runs += usize::from(std::mem::replace(&mut next, row + 1) != row);
        runs <= RUNS_NAMED
    }))
}

impl Selection {
    pub fn new(table: &Table, spec: &Spec) -> Result<Self, Refusal> {
        table.keep(&spec.numeric_columns(table.schema()))?;
        let (x, y, rows) = (table.column(spec.x)?, table.column(spec.y)?, table.rows());
        let weights = spec.weights.column().map(|column| table.column(column)).transpose()?;
        let w = match spec.weights {
            Weights::None | Weights::Column(_) => weights.as_ref().map(|column| column.values.clone()),
            rule => Some(x.values.map(|x| rule.at(x).unwrap_or(f64::NAN))),
        };
        let (model_x, model_y) = (spec.x_transform.of(&x.values), spec.y_transform.of(&y.values));

        let (mut unreadable, mut missing, mut domain) = (Mask::none(rows), Mask::none(rows), Mask::none(rows));
        for column in [&x, &y].into_iter().chain(&weights) {
            unreadable = unreadable.or(&column.unreadable_rows());
            missing = missing.or(&column.missing_rows());
        }
        for (series, _) in [(&model_x, spec.x_transform), (&model_y, spec.y_transform)]
            .into_iter()
            .filter(|pair| pair.1 != Transform::None)
        {
            domain = domain.or(&Mask::matching(series, |value| !value.is_finite()));
        }
        if let Some(w) = &w {
            domain = domain.or(&Mask::matching(w, |weight| !(weight > 0.0 && weight.is_finite())));
        }
        let SetAside { mut excluded, filtered: dropped, controls, unknown_values } = set_aside(table, spec)?;
        for region in &spec.boxes {
            let inside =
                |series: &Series, span: crate::stats::Span| Mask::matching(series, |value| span.contains(value));
            excluded = excluded
                .or(&inside(&x.values, region.x).and(&inside(&y.values, region.y)).minus(&spec.include.mask(rows)));
        }

        // Each row counts once, under the first reason that applies.
        let (mut used, mut first_rows) = (Mask::all(rows), Vec::new());
        let mut leave_out = |status: Status, rows: Mask| {
            let rows = rows.and(&used);
            used = std::mem::take(&mut used).minus(&rows);
            first_rows.extend(Some((status, first_runs(&rows))).filter(|first| !first.1.is_empty()));
            rows
        };
        let unreadable = leave_out(Status::Unreadable, unreadable).count();
        let missing = leave_out(Status::Missing, missing).count();
        let domain = leave_out(Status::Domain, domain).count();
        let excluded = leave_out(Status::Excluded, excluded);
        let filtered = leave_out(Status::Filtered, dropped.clone());
        let controls = leave_out(Status::Control, controls);
        let left_out = LeftOut {
            missing,
            unreadable,
            domain,
            excluded: excluded.count(),
            filtered: filtered.count(),
            control: controls.count(),
        };
        let mut aside = excluded.clone().or(&filtered).or(&controls);
        table.totals.iter().for_each(|&row| aside.set(row, false));
        let sample = Sample { x: model_x, y: model_y, w, used: Arc::new(used) };
        Ok(Self {
            x,
            y,
            weights,
            sample,
            aside: Arc::new(aside),
            excluded,
            filtered,
            controls,
            dropped,
            unknown_values,
            left_out,
            first_rows,
        })
    }

    /// x, y and any column of weights.
    pub fn columns(&self) -> impl Iterator<Item = &Arc<Column>> {
        [&self.x, &self.y].into_iter().chain(&self.weights)
    }

    pub fn status(&self, row: usize) -> Status {
        let any_cell = |state: CellState| self.columns().any(|column| column.state(row) == state);
        match () {
            () if self.sample.used.contains(row) => Status::Used,
            () if self.excluded.contains(row) => Status::Excluded,
            () if self.filtered.contains(row) => Status::Filtered,
            () if self.controls.contains(row) => Status::Control,
            () if any_cell(CellState::Unreadable) => Status::Unreadable,
            () if any_cell(CellState::Missing) => Status::Missing,
            () => Status::Domain,
        }
    }

    /// The used rows before any transform.
    pub fn original(&self) -> Sample {
        Sample { x: self.x.values.clone(), y: self.y.values.clone(), ..self.sample.clone() }
    }
}

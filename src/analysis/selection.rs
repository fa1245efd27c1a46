//! Which rows a fit uses, and why each of the others is left out.

use std::sync::Arc;

use super::bucket::{Averages, Log};
use super::covariates::Covariates;
use super::differences::{adjusting_changes, differences};
use super::error_bars::ErrorBars;
use super::filter::Examiner;
use super::refusal::{Mistake, Refusal, UnknownValue};
use super::row_set::RowSet;
use super::spec::{ModelSpec, Region, RowSpec, Spec};
use super::status::{LeftOut, Status};
use super::transform::Transform;
use super::weights::Weights;
use crate::base::{Mask, Series};
use crate::data::{CellState, Column, Table};
use crate::stats::adjust::Adjustment;
use crate::stats::cluster::Clusters;
use crate::stats::{Points, Sample};

/// How many runs of left-out rows are kept to be named.
const RUNS_NAMED: usize = 40;

pub struct Selection {
    pub x: Arc<Column>,
    pub y: Arc<Column>,
    pub weights: Option<Arc<Column>>,
    pub dilution: Option<Arc<Column>>,
    /// Some row has y and no x, as the unknowns of a calibration have.
    pub has_unknowns: bool,
    pub covariates: Covariates,
    pub error_bars: ErrorBars,
    /// The points that are fitted: on the model's scale, and then differenced and adjusted.
    pub sample: Sample,
    /// The rows that those come from, each with its own x and y on the model's scale.
    pub own_points: Sample,
    /// What the whole model explains: y on the model's scale, or its changes.
    pub response: Series,
    pub adjustment: Option<Adjustment>,
    pub clusters: Option<Clusters>,
    /// Rows that could be used, but that the user has excluded, filtered or kept as controls. Totals are not among them.
    pub aside: Arc<Mask>,
    pub left_out: LeftOut,
    pub unknown_values: Vec<UnknownValue>,
    /// Every row that fails a filter, whatever else it lacks.
    pub(super) dropped: Mask,
    /// Rows that lack a value in a column of text that the model reads.
    without_text: Mask,
    /// Rows that could be used, by the reason for which they are not.
    excluded: Mask,
    filtered: Mask,
    controls: Mask,
    averaged: Mask,
    examples: Vec<Examples>,
}

/// The first rows that are left out for one reason.
struct Examples {
    status: Status,
    rows: RowSet,
}

/// The rows that the user leaves out, whatever their x and y.
pub(super) struct SetAside {
    /// By number, or as totals.
    pub excluded: Mask,
    /// Those before the last rows too.
    pub filtered: Mask,
    pub controls: Mask,
    pub unknown_values: Vec<UnknownValue>,
}

impl SetAside {
    pub fn new(table: &Table, spec: &RowSpec) -> Result<Self, Refusal> {
        let rows = table.rows();
        let last_named = spec.exclude.end().max(spec.include.end());
        if table.is_complete() && last_named > rows {
            return Err(Mistake::NoSuchRow { row: last_named, last: rows }.into());
        }
        let included = spec.include.mask(rows);
        let totals = RowSet::of(table.totals.iter().copied());
        let mut examiner = Examiner { table, missing: &spec.missing, unknown_values: Vec::new() };
        Ok(Self {
            excluded: spec.exclude.union(&totals).mask(rows).minus(&included),
            filtered: examiner.rows_failing(&spec.filters)?.minus(&included).or(&Mask::all(spec.start_of_window(rows))),
            controls: examiner.rows_failing(&spec.standards)?.minus(&included),
            unknown_values: examiner.unknown_values,
        })
    }
}

/// The rows that a transform cannot take, or whose weight is not a positive number.
fn outside_domain(sample: &Sample, spec: &ModelSpec) -> Mask {
    let mut outside = Mask::none(sample.x.len());
    for (series, transform) in [(&sample.x, spec.x_transform), (&sample.y, spec.y_transform)] {
        if transform != Transform::None {
            outside = outside.or(&Mask::matching(series, |value| !value.is_finite()));
        }
    }
    if let Some(weights) = &sample.w {
        outside = outside.or(&Mask::matching(weights, |weight| !(weight > 0.0 && weight.is_finite())));
    }
    outside
}

/// The cells of x and y or, where the model asks for that, their means over each stretch of time.
fn read_axes(table: &Table, spec: &Spec, set_aside: &SetAside) -> Result<Averages, Refusal> {
    let model = &spec.model;
    let x = table.column_without(model.x, &spec.rows.missing)?;
    let y = table.column_without(model.y, &spec.rows.missing)?;
    let Some(bucket) = model.bucket else { return Ok(Averages { x, y, others: Mask::none(table.rows()) }) };
    let per_day =
        x.shown_unit.per_day().ok_or_else(|| Mistake::BucketWithoutTime { column: table.name(model.x).to_owned() })?;
    let groups = model.group.map(|column| table.categories(column)).transpose()?;
    let unusable = x.rows_without_value().or(&y.rows_without_value()).or(&set_aside.filtered).or(&set_aside.controls);
    let log = Log { x: &x, y: &y, rows: &Mask::all(table.rows()).minus(&unusable), excluded: &set_aside.excluded };
    Ok(log.averaged(bucket, per_day, |row| groups.as_ref()?.code(row)))
}

/// Each row's weight, from a column of them or by a rule.
fn weight_of_rows(weights: Weights, column: Option<&Column>, x: &Column, y: &Column) -> Option<Series> {
    match weights {
        Weights::None | Weights::Column(_) => column.map(|column| column.values.clone()),
        rule => {
            // A rule reads only one of x and y, so the same value can stand for both.
            let followed = if rule.follows_y() { y } else { x };
            Some(followed.values.map(|value| rule.at(value, value).unwrap_or(f64::NAN)))
        }
    }
}

fn numeric_columns<'a>(
    axes: [&'a Arc<Column>; 2],
    weights: Option<&'a Arc<Column>>,
    error_bars: &'a ErrorBars,
    covariates: &'a Covariates,
) -> impl Iterator<Item = &'a Arc<Column>> {
    let adjusting = covariates.numbers.iter().map(|number| &number.cells);
    axes.into_iter().chain(weights).chain(error_bars.columns()).chain(adjusting)
}

fn rows_inside(region: &Region, x: &Column, y: &Column) -> Mask {
    Mask::matching(&x.values, |x| region.x.contains(x)).and(&Mask::matching(&y.values, |y| region.y.contains(y)))
}

fn first_runs(rows: &Mask) -> RowSet {
    let mut runs = 0;
    let mut previous = None;
    RowSet::of(rows.iter().take_while(|&row| {
        runs += usize::from(previous.is_none_or(|previous| previous + 1 != row));
        previous = Some(row);
        runs <= RUNS_NAMED
    }))
}

/// Takes rows out of use one reason after another, so that each counts once, under the first that applies.
struct Sieve {
    used: Mask,
    examples: Vec<Examples>,
}

impl Sieve {
    /// Gives those of the rows that were still in use.
    fn leave_out(&mut self, status: Status, rows: Mask) -> Mask {
        let rows = rows.and(&self.used);
        if rows.count() == 0 {
            return rows;
        }
        self.used = std::mem::take(&mut self.used).minus(&rows);
        self.examples.push(Examples { status, rows: first_runs(&rows) });
        rows
    }
}

impl Selection {
    pub fn new(table: &Table, spec: &Spec) -> Result<Self, Refusal> {
        let rows = table.rows();
        let model = &spec.model;
        table.keep(&spec.numeric_columns(table.schema()), &spec.rows.missing)?;
        let read = |column: usize| table.column_without(column, &spec.rows.missing);
        let set_aside = SetAside::new(table, &spec.rows)?;
        let Averages { x, y, others: averaged } = read_axes(table, spec, &set_aside)?;
        let SetAside { mut excluded, filtered: dropped, controls, unknown_values } = set_aside;
        let weights = model.weights.column().map(read).transpose()?;
        let covariates = Covariates::read(table, spec)?;
        let mut sample = Sample {
            absorbed: None,
            x: model.x_transform.of(&x.values),
            y: model.y_transform.of(&y.values),
            w: weight_of_rows(model.weights, weights.as_deref(), &x, &y),
            used: Arc::default(),
        };

        let mut error_bars = ErrorBars::read(table, spec, &x, &y)?;
        sample.w = error_bars.weights().or(sample.w);

        let mut unreadable = Mask::none(rows);
        let without_text = covariates.rows_without_text(rows);
        let mut missing = without_text.clone();
        let mut domain = error_bars.unusable_in_x().iter().fold(outside_domain(&sample, model), Mask::or);
        for column in numeric_columns([&x, &y], weights.as_ref(), &error_bars, &covariates) {
            unreadable = unreadable.or(&column.unreadable_rows());
            missing = missing.or(&column.missing_rows());
            domain = column.undefined_rows().into_iter().fold(domain, Mask::or);
        }
        let is_unknown = |row: usize| x.state(row) == CellState::Missing && !y.values.get(row).is_nan();
        let has_unknowns = x.missing > 0 && missing.iter().any(is_unknown);
        for region in &spec.rows.boxes {
            excluded = excluded.or(&rows_inside(region, &x, &y).minus(&spec.rows.include.mask(rows)));
        }

        let mut sieve = Sieve { used: Mask::all(rows), examples: Vec::new() };
        let start_of_window = spec.rows.start_of_window(rows);
        sieve.leave_out(Status::Earlier, Mask::none(rows).or(&Mask::all(start_of_window)));
        let unreadable = sieve.leave_out(Status::Unreadable, unreadable);
        let missing = sieve.leave_out(Status::Missing, missing);
        let averaged = sieve.leave_out(Status::Averaged, averaged);
        let domain = sieve.leave_out(Status::Domain, domain);
        let excluded = sieve.leave_out(Status::Excluded, excluded);
        let filtered = sieve.leave_out(Status::Filtered, dropped.clone());
        let controls = sieve.leave_out(Status::Control, controls);

        sample.used = Arc::new(sieve.used);
        sample.w = error_bars.weights_with_x(&sample).or(sample.w);
        let own_points = sample.clone();
        if model.differences {
            sample = differences(&own_points);
        }
        let response = sample.y.clone();
        let prepare = |values: &Series| {
            if model.differences { adjusting_changes(values, &own_points, &sample) } else { values.clone() }
        };
        let adjustment = model.is_adjusted().then(|| covariates.adjust(&sample, prepare)).transpose()?;
        if let Some(adjustment) = &adjustment {
            sample = adjustment.sample.clone();
        }
        let clusters = covariates.clusters(adjustment.as_ref())?;

        let without_change = if model.differences { own_points.used.count() - sample.used.count() } else { 0 };
        let left_out = LeftOut {
            missing: missing.count(),
            unreadable: unreadable.count(),
            domain: domain.count() + without_change,
            excluded: excluded.count(),
            filtered: filtered.count(),
            control: controls.count(),
            averaged: averaged.count(),
            earlier: start_of_window,
        };
        // A row that is set aside has no change to be drawn at.
        let mut aside = if model.differences { Mask::none(rows) } else { excluded.clone().or(&filtered).or(&controls) };
        for &row in &table.totals {
            aside.set(row, false);
        }
        let aside = Arc::new(aside);
        let examples = sieve.examples;

        Ok(Self {
            dilution: spec.rows.dilution.map(read).transpose()?,
            has_unknowns,
            x,
            y,
            weights,
            covariates,
            error_bars,
            sample,
            own_points,
            response,
            adjustment,
            clusters,
            without_text,
            aside,
            left_out,
            unknown_values,
            dropped,
            excluded,
            filtered,
            controls,
            averaged,
            examples,
        })
    }

    /// All that the model reads as numbers.
    pub fn columns(&self) -> impl Iterator<Item = &Arc<Column>> {
        numeric_columns([&self.x, &self.y], self.weights.as_ref(), &self.error_bars, &self.covariates)
    }

    pub fn status(&self, row: usize) -> Status {
        let has_cell = |state: CellState| self.columns().any(|column| column.state(row) == state);
        if self.sample.used.contains(row) {
            Status::Used
        } else if row < self.left_out.earlier {
            Status::Earlier
        } else if self.excluded.contains(row) {
            Status::Excluded
        } else if self.filtered.contains(row) {
            Status::Filtered
        } else if self.controls.contains(row) {
            Status::Control
        } else if self.averaged.contains(row) {
            Status::Averaged
        } else if has_cell(CellState::Unreadable) {
            Status::Unreadable
        } else if has_cell(CellState::Missing) || self.without_text.contains(row) {
            Status::Missing
        } else {
            Status::Domain
        }
    }

    /// The first few runs of the rows that are left out for a reason.
    pub fn first_rows(&self, status: Status) -> Option<&RowSet> {
        self.examples.iter().find(|examples| examples.status == status).map(|examples| &examples.rows)
    }

    /// The points, taken back through the transforms.
    pub fn original(&self, model: &ModelSpec) -> Sample {
        if model.has_own_points() {
            return Sample { x: self.x.values.clone(), y: self.y.values.clone(), ..self.sample.clone() };
        } else if !model.is_transformed() {
            return self.sample.clone();
        }
        let own = Sample { x: self.x.values.clone(), y: self.y.values.clone(), ..self.own_points.clone() }.extent();
        Sample {
            x: self.sample.x.map(|x| model.x_transform.undo(x, own.x).unwrap_or(f64::NAN)),
            y: self.sample.y.map(|y| model.y_transform.undo(y, own.y).unwrap_or(f64::NAN)),
            absorbed: None,
            ..self.sample.clone()
        }
    }
}

//! The fitted model, and each further result as something to compute on first use.

use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::calibration::{Calibration, NoCalibration};
use super::checks::Checks;
use super::diagnosis::Diagnosis;
use super::groups::Groups;
use super::hypothesis::{Hypothesis, Test};
use super::latest_pace::{self, Latest};
use super::model::Model;
use super::refusal::{Obstacle, Refusal};
use super::selection::Selection;
use super::spec::Spec;
use super::status::Status;
use super::working::Working;
use crate::base::Mask;
use crate::data::{Categories, Schema, Table};
use crate::stats::influence::Extremes;
use crate::stats::loess::Loess;
use crate::stats::measured::Agreement;
use crate::stats::other_lines::{ALL_PAIRS_LIMIT, StraightLine, deming, theil_sen};
use crate::stats::ranks::{Ranks, ranks};
use crate::stats::{Correlation, Fit, FitError, Sample, Shape, Summary};

pub struct Analysis {
    pub table: Arc<Table>,
    pub spec: Spec,
    pub selection: Selection,
    /// Of all the used rows. With groups, this is the pooled line.
    pub model: Model,
    pub categories: Option<Arc<Categories>>,
    /// What the checks, the working and the tests between groups are about, whatever the model's method.
    pub(super) least_squares: Fit,
    tables: Tables,
    of_the_line: OfTheLine,
    pub(super) diagnosis: OnceLock<Diagnosis>,
    pub(super) agreement: OnceLock<Agreement>,
}

/// Results that every report and pane needs.
#[derive(Default)]
struct Tables {
    summary: OnceLock<Summary>,
    /// The unweighted straight line on the model's scale, which Pearson's r and Deming's line come from.
    plain_line: OnceLock<Option<Fit>>,
    all_rows: OnceLock<Option<Arc<Model>>>,
    latest: OnceLock<Option<Latest>>,
    groups: OnceLock<Option<Groups>>,
    calibration: OnceLock<Result<Calibration, NoCalibration>>,
}

/// Results that stay the same under other standard errors and other questions.
#[derive(Clone, Default)]
struct OfTheLine {
    extremes: OnceLock<Extremes>,
    checks: OnceLock<Checks>,
    ranks: OnceLock<Ranks>,
    other_lines: OnceLock<OtherLines>,
    loess: OnceLock<Loess>,
    working: OnceLock<Working>,
}

/// Results that take a pass over the rows, so that the explorer must have them made in the background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The summary, the correlation, the groups and the line through all the rows.
    Tables,
    Extremes,
    Checks,
    Diagnosis,
    Ranks,
    OtherLines,
    Working,
    Calibration,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct OtherLines {
    pub theil_sen: Option<StraightLine>,
    pub deming: Option<StraightLine>,
    /// Theil–Sen's slope comes from random pairs.
    pub sampled: bool,
    /// The fit has weights, which these lines do not take.
    pub ignores_weights: bool,
}

fn obstacle(error: FitError, table: &Table, spec: &Spec, selection: &Selection) -> Obstacle {
    if let Some(unknown) = selection.unknown_values.first() {
        return Obstacle::UnknownValue(unknown.clone());
    }
    Obstacle::NoFit {
        error,
        x: table.name(spec.model.x).to_owned(),
        shape: spec.model.shape,
        rows: selection.sample.used.count(),
        left_out: selection.left_out,
    }
}

impl Analysis {
    pub fn new(table: Arc<Table>, spec: Spec) -> Result<Self, Refusal> {
        spec.check(table.schema())?;
        let selection = Selection::new(&table, &spec)?;
        let least_squares = Fit::new(&selection.sample, spec.model.shape)
            .map_err(|error| obstacle(error, &table, &spec, &selection))?;
        Ok(Self {
            model: Model::new(&least_squares, &selection.sample, &selection, &spec)
                .ok_or(Obstacle::MethodFails(spec.model.method))?,
            categories: spec.model.group.map(|column| table.categories(column)).transpose()?,
            table,
            spec,
            selection,
            least_squares,
            tables: Tables::default(),
            of_the_line: OfTheLine::default(),
            diagnosis: OnceLock::new(),
            agreement: OnceLock::new(),
        })
    }

    /// Takes over what an earlier analysis of the same table has found, as far as it still holds.
    pub fn inherit(&mut self, earlier: &Self) {
        if !Arc::ptr_eq(&self.table, &earlier.table) {
            return;
        }
        if let Some(carried) =
            earlier.known_diagnosis().and_then(|diagnosis| diagnosis.carried_to(&self.spec, &earlier.spec))
        {
            self.diagnosis = carried.into();
        }
        if self.has_same_rows_in_all(earlier) {
            self.tables.all_rows = earlier.tables.all_rows.clone();
        }
        if self.spec.has_same_line(&earlier.spec) {
            self.of_the_line = earlier.of_the_line.clone();
            // The working shows the quantile of the level.
            if self.spec.questions.level != earlier.spec.questions.level {
                self.of_the_line.working.take();
            }
        }
    }

    /// Whether the two differ at most in which rows they set aside, so that the line through all the rows is the same.
    fn has_same_rows_in_all(&self, other: &Self) -> bool {
        let model = &self.spec.model;
        // The means of a bucket, and York's weights, depend on the rows in use.
        let has_same_points = *model == other.spec.model
            && self.spec.rows.missing == other.spec.rows.missing
            && model.bucket.is_none()
            && model.errors.x.is_none();
        has_same_points && self.rows_with_those_aside() == other.rows_with_those_aside()
    }

    /// Whether the rows that are set aside are controls alone, which were never meant to be in the line.
    pub fn has_only_controls_aside(&self) -> bool {
        let left_out = self.selection.left_out;
        left_out.control > 0 && left_out.excluded + left_out.filtered == 0
    }

    /// `None` where no row is set aside, but for controls.
    fn rows_with_those_aside(&self) -> Option<Mask> {
        let aside = &self.selection.aside;
        (aside.count() > 0 && !self.has_only_controls_aside()).then(|| Mask::clone(&self.sample().used).or(aside))
    }

    pub fn prepare(&self, part: Part) {
        match part {
            Part::Tables => {
                self.summary();
                self.plain_line();
                self.all_rows();
                self.latest();
                self.groups();
                if self.spec.model.compares_methods() {
                    self.agreement();
                }
            }
            Part::Extremes => _ = self.extremes(),
            Part::Checks => _ = self.checks(),
            Part::Diagnosis => _ = self.diagnosis(),
            Part::Ranks => _ = self.ranks(),
            Part::OtherLines => _ = self.other_lines(),
            Part::Working => _ = self.working(),
            Part::Calibration => _ = self.calibration(),
        }
    }

    /// Whether a part can be had without waiting.
    pub fn has(&self, part: Part) -> bool {
        let Tables { summary, plain_line, all_rows, latest, groups, calibration } = &self.tables;
        match part {
            Part::Tables => {
                summary.get().and(plain_line.get()).and(all_rows.get()).and(latest.get()).and(groups.get()).is_some()
            }
            Part::Extremes => self.of_the_line.extremes.get().is_some(),
            Part::Checks => self.of_the_line.checks.get().is_some(),
            Part::Diagnosis => self.diagnosis.get().is_some(),
            Part::Ranks => self.of_the_line.ranks.get().is_some(),
            Part::OtherLines => self.of_the_line.other_lines.get().is_some(),
            Part::Working => self.of_the_line.working.get().is_some(),
            Part::Calibration => calibration.get().is_some(),
        }
    }

    pub fn schema(&self) -> &Schema {
        self.table.schema()
    }

    /// The name of the column of x, whatever its transform.
    pub fn x_name(&self) -> &str {
        self.table.name(self.spec.model.x)
    }

    pub fn y_name(&self) -> &str {
        self.table.name(self.spec.model.y)
    }

    pub fn group_name(&self) -> Option<&str> {
        self.spec.model.group.map(|column| self.table.name(column))
    }

    /// The used rows, on the model's scale.
    pub fn sample(&self) -> &Sample {
        &self.selection.sample
    }

    /// The height of the least-squares line, whatever the model's method.
    pub fn least_squares_at(&self, x: f64) -> f64 {
        self.least_squares.predict(x)
    }

    /// Of the user's own hypothesis.
    pub fn slope_test(&self) -> Option<Test> {
        Some(self.test_of_slope(self.spec.questions.hypothesis?))
    }

    pub fn test_of_slope(&self, hypothesis: Hypothesis) -> Test {
        hypothesis.test(self.model.coefficient(1, hypothesis.null))
    }

    pub fn calibration(&self) -> Result<&Calibration, NoCalibration> {
        self.tables.calibration.get_or_init(|| Calibration::new(self)).as_ref().map_err(|&reason| reason)
    }

    /// Whether the file or the user has shown that it is one.
    pub fn is_calibration(&self) -> bool {
        let rows = &self.spec.rows;
        self.selection.has_unknowns || !rows.standards.is_empty() || rows.dilution.is_some()
    }

    pub fn summary(&self) -> &Summary {
        self.tables.summary.get_or_init(|| self.model.summary(self.sample()))
    }

    fn plain_line(&self) -> Option<&Fit> {
        let fit = || match self.spec.model.is_plain_line() {
            true => Some(self.least_squares.clone()),
            // The points were adjusted with the weights, so they have no unweighted line.
            false if self.spec.model.is_adjusted() => None,
            false => Fit::new(&self.sample().unweighted(), Shape::LINE).ok(),
        };
        self.tables.plain_line.get_or_init(fit).as_ref()
    }

    pub fn correlation(&self) -> Option<Correlation> {
        self.plain_line().map(|line| line.correlation(self.spec.questions.level))
    }

    /// The model with the rows that the user has set aside put back, where there are any.
    pub fn all_rows(&self) -> Option<&Model> {
        self.tables.all_rows.get_or_init(|| self.fit_all_rows().map(Arc::new)).as_deref()
    }

    fn fit_all_rows(&self) -> Option<Model> {
        if self.spec.model.is_adjusted() {
            return None;
        }
        let sample = self.sample().only(self.rows_with_those_aside()?);
        let fit = Fit::new(&sample, self.spec.model.shape).ok()?;
        // Only its line is shown, so it is spared the pass that other errors take.
        let spec = self.spec.changed(|plain| {
            plain.model.std_errors = Default::default();
            plain.model.cluster = None;
        });
        Model::new(&fit, &sample, &self.selection, &spec)
    }

    /// With groups, each has its own instead.
    pub(super) fn latest(&self) -> Option<&Latest> {
        if self.categories.is_some() || !latest_pace::is_asked_for(&self.selection, &self.spec) {
            return None;
        }
        let find = || latest_pace::find(self.sample(), &self.model, self.summary().sigma?, &self.spec);
        self.tables.latest.get_or_init(find).as_ref()
    }

    pub fn groups(&self) -> Option<&Groups> {
        let fit = || Some(Groups::new(self.categories.as_ref()?, &self.least_squares, &self.selection, &self.spec));
        self.tables.groups.get_or_init(fit).as_ref()
    }

    pub fn extremes(&self) -> &Extremes {
        self.of_the_line.extremes.get_or_init(|| self.model.extremes(self.sample()))
    }

    pub fn checks(&self) -> &Checks {
        self.of_the_line.checks.get_or_init(|| {
            let is_least_squares = self.spec.model.is_least_squares();
            let of_least_squares = (!is_least_squares).then(|| Extremes::new(&self.least_squares, self.sample()));
            let mut checks = Checks::new(
                &self.least_squares,
                of_least_squares.as_ref().unwrap_or_else(|| self.extremes()),
                &self.selection,
                &self.spec.model,
                self.model.range.x,
            );
            checks.culprit_label = self.labels(checks.culprit.as_slice()).pop().unwrap_or_default();
            checks
        })
    }

    pub fn ranks(&self) -> &Ranks {
        self.of_the_line.ranks.get_or_init(|| ranks(self.sample()))
    }

    pub fn other_lines(&self) -> &OtherLines {
        self.of_the_line.other_lines.get_or_init(|| OtherLines {
            theil_sen: theil_sen(self.sample()),
            deming: self.plain_line().and_then(deming),
            sampled: self.model.n > ALL_PAIRS_LIMIT,
            ignores_weights: self.spec.model.is_weighted(),
        })
    }

    pub fn loess(&self) -> &Loess {
        self.of_the_line.loess.get_or_init(|| Loess::new(self.sample()))
    }

    pub fn working(&self) -> &Working {
        let add_up = || Working::new(&self.least_squares, self.sample(), self.correlation(), self.spec.questions.level);
        self.of_the_line.working.get_or_init(add_up)
    }

    /// The sum of squared residuals about any other straight line, where the model is one with an intercept.
    pub fn sse_about(&self, height: impl Fn(f64) -> f64, slope: f64) -> Option<f64> {
        self.least_squares.sse_of_line(height, slope)
    }

    /// `None` for a row that was not yet read when this analysis was made.
    pub fn status(&self, row: usize) -> Option<Status> {
        (row < self.table.rows()).then(|| self.selection.status(row))
    }

    /// The names of some rows, from the label column. A row with none has an empty name.
    pub fn labels(&self, rows: &[usize]) -> Vec<String> {
        let Some(column) = self.spec.rows.label_column(self.schema()) else { return vec![String::new(); rows.len()] };
        let cells = self.table.cells(rows, &[column]).unwrap_or_else(|_| vec![Vec::new(); rows.len()]);
        cells.into_iter().map(|mut only| only.pop().unwrap_or_default()).collect()
    }
}

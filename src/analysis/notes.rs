//! What a reader of the results must know besides the figures.

use std::collections::BTreeMap;

use super::calibration::suggestions::Amplification;
use super::error_bars::{errors_named_for, looks_like_errors};
use super::results::Analysis;
use super::spec::StdErrors;
use super::status::Status;
use super::transform::Transform;
use crate::data::{Column, Form, TableChoice, Unit};

/// One of the columns that a fit reads as numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    X,
    Y,
    Weights,
    XErrors,
    YErrors,
}

/// Its code in JSON is its name.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Note {
    /// The file holds tables that are not read, and the user has not chosen among them.
    OtherTables,
    /// The table lay on its side.
    Turned,
    UnreadableCells(Variable),
    /// The column, by its place in the schema.
    MissingCode(usize),
    /// Some rows that sum up others are left out.
    TotalRow,
    /// By its place among the selection's unknown values.
    UnknownValue(usize),
    /// As many rows as coefficients.
    NoInference,
    /// With groups, the figures that are not a group's own are of all the groups together.
    Pooled,
    ConstantY,
    PerfectFit,
    InterceptExtrapolated,
    /// y is the threshold cycle of a PCR.
    Amplification(Amplification),
    /// The x asked for.
    PredictionExtrapolated(f64),
    /// The y asked for.
    #[strum(serialize = "prediction_extrapolated")]
    SolutionExtrapolated(f64),
    /// Predictions under a transform of y are medians.
    Medians,
    /// A column of weights does not say what a new observation weighs.
    NoWeightForNewPoint,
    UncentredRSquared,
    RobustErrors,
    /// The line and its answers hold the other columns at their means.
    Adjusted,
    /// The line and its answers are about changes.
    Differences,
    /// So many rows are given next to no weight.
    RobustLine(usize),
    /// The errors' autocorrelation.
    SerialErrors(f64),
    /// What the intervals of Deming's or Passing and Bablok's line, or of a fit to error bars, rest on.
    MeasurementModel,
    /// The column of weights is named like standard deviations, which weigh the wrong way round.
    WeightsLookLikeErrors,
    /// This column is named like standard deviations of y, and the fit takes no account of it.
    UnusedErrorBars(usize),
    /// HC3 is undefined where a row has leverage 1.
    RobustUndefined,
    /// Newey–West intervals run narrow in short series.
    ShortSeries,
    /// Every group slopes against the pooled line.
    SimpsonsParadox,
    /// Some group has too few different x for a line of its own.
    SmallGroup,
    OneGroup,
    /// So many used rows have no group.
    MissingGroup(usize),
}

impl Note {
    pub fn code(self) -> &'static str {
        self.into()
    }
}

/// The notes whose conditions hold.
fn those_that_apply<const N: usize>(candidates: [(Note, bool); N]) -> impl Iterator<Item = Note> {
    candidates.into_iter().filter_map(|(note, applies)| applies.then_some(note))
}

impl Analysis {
    /// How values of x are written. A Unix time that is transformed or differenced is only a number.
    pub fn x_unit(&self) -> Unit {
        self.unit_of(&self.selection.x, self.spec.model.x_transform)
    }

    pub fn y_unit(&self) -> Unit {
        self.unit_of(&self.selection.y, self.spec.model.y_transform)
    }

    fn unit_of(&self, column: &Column, transform: Transform) -> Unit {
        if transform == Transform::None && !self.spec.model.differences { column.shown_unit } else { column.unit }
    }

    /// A variable's name and values, if the fit has it.
    pub fn column_of(&self, variable: Variable) -> Option<(&str, &Column)> {
        Some(match variable {
            Variable::X => (self.x_name(), &self.selection.x),
            Variable::Y => (self.y_name(), &self.selection.y),
            Variable::XErrors => {
                (self.table.name(self.spec.model.errors.x?), &self.selection.error_bars.x.as_ref()?.cells)
            }
            Variable::YErrors => {
                (self.table.name(self.spec.model.errors.y?), &self.selection.error_bars.y.as_ref()?.cells)
            }
            Variable::Weights => (self.table.name(self.spec.model.weights.column()?), self.selection.weights.as_ref()?),
        })
    }

    /// All that the fit reads as numbers, by their places in the schema.
    pub fn numeric_columns(&self) -> BTreeMap<usize, &Column> {
        let model = &self.spec.model;
        let adjusting = self.selection.covariates.numbers.iter().map(|number| number.column);
        let places =
            [model.x, model.y].into_iter().chain(model.weights.column()).chain(model.errors.columns()).chain(adjusting);
        places.zip(self.selection.columns().map(|cells| &**cells)).collect()
    }

    /// The most pressing first. Those on groups are in [`Analysis::group_notes`].
    pub fn notes(&self) -> Vec<Note> {
        [self.notes_on_data(), self.notes_on_model(), self.notes_on_answers()].concat()
    }

    pub fn totals_left_out(&self) -> impl Iterator<Item = usize> {
        self.table.totals.iter().copied().filter(|&row| self.selection.status(row) != Status::Used)
    }

    fn notes_on_data(&self) -> Vec<Note> {
        let has_unreadable =
            |&variable: &Variable| self.column_of(variable).is_some_and(|(_, cells)| cells.unreadable > 0);
        let unreadable = [Variable::X, Variable::Y, Variable::Weights, Variable::XErrors, Variable::YErrors]
            .into_iter()
            .filter(has_unreadable);
        let unknown_values = 0..self.selection.unknown_values.len();
        let source = self.table.source();
        let has_other_tables = source.catalog().is_some_and(|catalog| catalog.others().next().is_some());
        let is_chosen = matches!(source.options().table, Some(TableChoice::Number(_)));
        let is_turned = self.table.provenance().form == Form::Sideways;
        let mut notes: Vec<Note> =
            those_that_apply([(Note::OtherTables, has_other_tables && !is_chosen), (Note::Turned, is_turned)])
                .collect();
        notes.extend(unreadable.map(Note::UnreadableCells));
        let coded = self.numeric_columns().into_iter().filter(|(_, cells)| !cells.codes.is_empty());
        notes.extend(coded.map(|(column, _)| Note::MissingCode(column)));
        notes.extend(self.totals_left_out().next().map(|_| Note::TotalRow));
        notes.extend(unknown_values.map(Note::UnknownValue));
        notes
    }

    /// A column of y's errors, which a plain fit takes no account of.
    fn unused_error_bars(&self) -> Option<usize> {
        let spec = &self.spec.model;
        if !spec.is_simple_least_squares() || spec.is_weighted() {
            return None;
        }
        errors_named_for(self.schema(), spec.y).filter(|&column| column != spec.x)
    }

    fn notes_on_model(&self) -> Vec<Note> {
        let spec = &self.spec.model;
        let model = &self.model;
        let is_sandwich = !spec.has_classic_errors();
        let weights_look_like_errors =
            spec.weights.column().is_some_and(|column| looks_like_errors(self.schema(), column, spec.y));
        let is_intercept_beyond_data = spec.shape.intercept && !model.extent.x.contains(0.0);
        those_that_apply([
            (Note::WeightsLookLikeErrors, weights_look_like_errors),
            (Note::NoInference, model.df() == 0 && !spec.has_error_bars()),
            (Note::Pooled, spec.group.is_some()),
            (Note::ConstantY, model.extent.y.low == model.extent.y.high),
            (Note::PerfectFit, model.is_perfect() && model.df() > 0 && !spec.has_error_bars()),
            (Note::InterceptExtrapolated, is_intercept_beyond_data && !spec.compares_methods()),
            (Note::UncentredRSquared, !spec.shape.intercept && !spec.has_error_bars()),
            (Note::MeasurementModel, spec.has_measurement_model()),
            (Note::RobustUndefined, is_sandwich && !model.is_perfect() && model.slope().std_error.is_none()),
            (Note::RobustErrors, is_sandwich),
            (Note::Adjusted, spec.is_adjusted()),
            (Note::Differences, spec.differences),
            (Note::ShortSeries, spec.std_errors == StdErrors::Hac),
        ])
        .chain(self.amplification(model.estimate(1)).filter(|_| spec.group.is_none()).map(Note::Amplification))
        .chain(self.unused_error_bars().map(Note::UnusedErrorBars))
        .chain(model.strays().map(Note::RobustLine))
        .chain(model.autocorrelation().map(Note::SerialErrors))
        .collect()
    }

    fn notes_on_answers(&self) -> Vec<Note> {
        let spec = &self.spec.model;
        let predictions = self.predictions(&self.model);
        let solutions = self.solutions(&self.model);
        let asks = !predictions.is_empty() || !solutions.is_empty();
        let mut notes: Vec<Note> = those_that_apply([
            (Note::Medians, !predictions.is_empty() && spec.for_answers().y_transform != Transform::None),
            (Note::NoWeightForNewPoint, asks && spec.weights.column().is_some()),
        ])
        .collect();
        notes.extend(predictions.iter().filter(|at| at.extrapolated).map(|at| Note::PredictionExtrapolated(at.x)));
        notes.extend(solutions.iter().filter(|at| at.extrapolated).map(|at| Note::SolutionExtrapolated(at.y)));
        notes
    }

    /// What the groups show that the pooled line does not.
    pub fn group_notes(&self) -> Vec<Note> {
        let Some(groups) = self.groups() else { return Vec::new() };
        those_that_apply([
            (Note::SimpsonsParadox, groups.reversed),
            (Note::SmallGroup, !groups.unfitted.is_empty()),
            (Note::OneGroup, groups.lines.len() < 2),
            (Note::MissingGroup(groups.ungrouped), groups.ungrouped > 0),
        ])
        .collect()
    }
}

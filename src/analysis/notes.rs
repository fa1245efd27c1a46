//! What a reader of the results must know besides the figures.

use super::{Analysis, Status, StdErrors, Transform};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    /// The column, by its place.
    UnreadableCells(usize),
    /// The row, from 0.
    TotalRow(usize),
    /// By its place among the selection's unknown values.
    UnknownValue(usize),
    /// With groups, the figures that are not a group's own are of all the groups together.
    Pooled,
    /// As many rows as coefficients.
    NoInference,
    ConstantY,
    PerfectFit,
    InterceptExtrapolated,
    /// The x asked for.
    PredictionExtrapolated(f64),
    /// The y asked for.
    SolutionExtrapolated(f64),
    /// Predictions under a transform of y are medians.
    Medians,
    /// A column of weights does not say what a new observation weighs.
    NoWeightForNewPoint,
    UncentredRSquared,
    RobustErrors,
    /// HC3 is undefined where a row has leverage 1.
    RobustUndefined,
    /// Newey–West intervals run narrow in short series.
    ShortSeries,
}

impl Note {
    pub fn code(self) -> &'static str {
        match self {
            Self::UnreadableCells(_) => "unreadable_cells",
            Self::TotalRow(_) => "total_row",
            Self::UnknownValue(_) => "unknown_value",
            Self::Pooled => "pooled",
            Self::NoInference => "no_inference",
            Self::ConstantY => "constant_y",
            Self::PerfectFit => "perfect_fit",
            Self::InterceptExtrapolated => "intercept_extrapolated",
            Self::PredictionExtrapolated(_) | Self::SolutionExtrapolated(_) => "prediction_extrapolated",
            Self::Medians => "medians",
            Self::NoWeightForNewPoint => "no_weight_for_new_point",
            Self::UncentredRSquared => "uncentred_r_squared",
            Self::RobustErrors => "robust_errors",
            Self::RobustUndefined => "robust_undefined",
            Self::ShortSeries => "short_series",
        }
    }
}

impl Analysis {
    /// The most pressing first.
    pub fn notes(&self) -> Vec<Note> {
        let (spec, fit, selection) = (&self.spec, self.fit(), &self.selection);
        let columns = [spec.x, spec.y].into_iter().chain(spec.weights.column()).zip(selection.columns());
        let mut notes: Vec<Note> =
            columns.filter(|column| column.1.unreadable > 0).map(|column| Note::UnreadableCells(column.0)).collect();
        notes.extend(
            self.table
                .totals
                .iter()
                .filter(|&&row| selection.status(row) != Status::Used)
                .map(|&row| Note::TotalRow(row)),
        );
        notes.extend((0..selection.unknown_values.len()).map(Note::UnknownValue));
        let (robust, asks) =
            (spec.std_errors != StdErrors::Classic, !spec.predict.is_empty() || !spec.solve.is_empty());
        let general = [
            (fit.df() == 0, Note::NoInference),
            (spec.group.is_some(), Note::Pooled),
            (fit.y_span.low == fit.y_span.high, Note::ConstantY),
            (fit.perfect && fit.df() > 0, Note::PerfectFit),
            (spec.shape.intercept && !fit.x_span.contains(0.0), Note::InterceptExtrapolated),
            (!spec.shape.intercept, Note::UncentredRSquared),
            (robust && !fit.perfect && self.slope().std_error.is_none(), Note::RobustUndefined),
            (robust, Note::RobustErrors),
            (spec.std_errors == StdErrors::Hac, Note::ShortSeries),
            (!spec.predict.is_empty() && spec.y_transform != Transform::None, Note::Medians),
            (asks && spec.weights.column().is_some(), Note::NoWeightForNewPoint),
        ];
        notes.extend(general.into_iter().filter(|note| note.0).map(|note| note.1));
        notes.extend(
            self.predictions(&self.model)
                .iter()
                .filter(|at| at.extrapolated)
                .map(|at| Note::PredictionExtrapolated(at.x)),
        );
        notes.extend(
            self.solutions(&self.model).iter().filter(|at| at.extrapolated).map(|at| Note::SolutionExtrapolated(at.y)),
        );
        notes
    }
}

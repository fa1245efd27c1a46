//! The usual weightings side by side, by the sum of the standards' absolute errors in percent (Almeida et al. 2002).

use super::readback::accuracy;
use super::{Calibration, Sheet};
use crate::analysis::results::Analysis;
use crate::analysis::spec::FitMethod;
use crate::analysis::status::Status;
use crate::analysis::weights::Weights;

const USUAL: [Weights; 5] =
    [Weights::None, Weights::InverseX, Weights::InverseXSquared, Weights::InverseY, Weights::InverseYSquared];

pub struct Weighting {
    pub weights: Weights,
    /// `None` where some standard can have no such weight, or cannot be read back.
    pub sum_abs_error: Option<f64>,
}

/// The analysis under each of the usual weightings.
pub(super) struct Refits {
    analyses: Vec<Option<Analysis>>,
}

impl Refits {
    pub fn new(analysis: &Analysis) -> Self {
        let refit = |weights: &Weights| {
            Analysis::new(analysis.table.clone(), analysis.spec.changed(|next| next.model.weights = *weights)).ok()
        };
        let takes_weights = analysis.spec.model.method == FitMethod::Ols && !analysis.spec.model.has_error_bars();
        Self { analyses: USUAL.iter().filter(|_| takes_weights).map(refit).collect() }
    }
}

impl Sheet<'_> {
    pub(super) fn weightings(&self, refits: &Refits) -> Vec<Weighting> {
        let weighting = |(weights, refit): (Weights, &Option<Analysis>)| Weighting {
            weights,
            sum_abs_error: refit.as_ref().and_then(|refit| self.sum_abs_error(refit)),
        };
        USUAL.into_iter().zip(&refits.analyses).map(weighting).collect()
    }

    fn sum_abs_error(&self, refit: &Analysis) -> Option<f64> {
        let selection = &self.analysis.selection;
        let error = |row: usize| {
            let line = refit.line_of(row).filter(|_| refit.sample().used.contains(row))?;
            Some((accuracy(line.model.x_at(selection.y.values.get(row)), selection.x.values.get(row))? - 100.0).abs())
        };
        self.rows_with(Status::Used).filter(|&row| selection.x.values.get(row) != 0.0).map(error).sum()
    }
}

impl Calibration {
    /// The weights with the least errors over all the analytes.
    pub fn best_weights(&self) -> Option<Weights> {
        let total = |place: usize| -> Option<f64> {
            self.analytes.iter().map(|analyte| analyte.weightings.get(place)?.sum_abs_error).sum()
        };
        let totals = USUAL.into_iter().enumerate().filter_map(|(place, weights)| Some((weights, total(place)?)));
        totals.min_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(weights, _)| weights)
    }
}

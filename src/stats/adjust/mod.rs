//! A straight line adjusted for other columns, by the theorem of Frisch and Waugh (1933) and Lovell (1963).
//!
//! The line through the residuals of y and of x on the other columns has the slope and the residuals of the whole
//! model. The factor with most levels is taken out by its means, and the rest by a QR decomposition.

mod coefficients;
mod columns;
mod decomposition;
mod means;
mod other_terms;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::points::Absorbed;
use super::sample::Sample;
use super::shape::Shape;
use crate::base::Series;
use columns::Columns;
use decomposition::Decomposition;
use means::Means;
pub use other_terms::OtherTerms;

/// The most dummies that the factors may need, the one with most levels aside.
pub const MOST_DUMMIES: usize = 40;

/// A column of categories.
#[derive(Clone)]
pub struct Factor {
    /// Each row's level, as a whole number below `levels`, or NaN.
    pub codes: Series,
    pub levels: usize,
}

/// Why a line cannot be adjusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AdjustError {
    #[error("the categories have too many levels")]
    TooManyLevels,
    #[error("the categories have too many levels for clustered errors")]
    TooManyLevelsForClusters,
    #[error("the other columns leave nothing of x")]
    DeterminesX,
    #[error("there are fewer rows than coefficients")]
    TooFewRows,
}

/// What is left of x and y once the other columns are taken out.
#[derive(Clone)]
pub struct Adjustment {
    /// The added-variable sample: the residuals of x and y on the other columns, with their means put back.
    pub sample: Sample,
    /// How many numeric columns were given.
    numeric_count: usize,
    decomposition: Decomposition,
    means: Arc<Means>,
}

/// Takes the other columns out of x and y. Every used row must have a value in each of them.
pub fn adjust(sample: &Sample, numeric: &[Series], factors: &[Factor]) -> Result<Adjustment, AdjustError> {
    let columns = Columns::new(sample, numeric, factors)?;
    let means = Means::new(sample, &columns);
    let decomposition = Decomposition::new(sample, &columns, &means);

    let absorbed_terms = means.levels_in_use() - 1 + decomposition.others().len();
    if sample.used.count() < absorbed_terms + Shape::LINE.terms() {
        return Err(AdjustError::TooFewRows);
    }
    if decomposition.determines_x() {
        return Err(AdjustError::DeterminesX);
    }

    let y = &decomposition.terms[decomposition.y_index()];
    let absorbed = Absorbed {
        terms: absorbed_terms,
        leverage: decomposition.leverage(sample, &means),
        root_sst: y.column.unscale(y.norm),
    };
    let sample = Sample {
        x: decomposition.added_variable(decomposition.x_index(), sample, &means),
        y: decomposition.added_variable(decomposition.y_index(), sample, &means),
        absorbed: Some(absorbed),
        ..sample.clone()
    };
    Ok(Adjustment { sample, numeric_count: numeric.len(), decomposition, means: Arc::new(means) })
}

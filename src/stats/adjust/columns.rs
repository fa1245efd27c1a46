//! The columns of the whole model, as numbers of a convenient size.

use super::{AdjustError, Factor, MOST_DUMMIES};
use crate::base::Series;
use crate::base::memory::{self, Purpose};
use crate::stats::numeric::scale::Scale;
use crate::stats::{Points, Sample};
use std::sync::Arc;

/// The design and the response, but for the intercept.
pub struct Columns {
    /// The numeric columns in their order, then the dummies, then x, then y.
    pub all: Vec<Column>,
    /// The factor with most levels, which needs no dummies.
    pub absorbed: Option<Factor>,
}

#[derive(Clone)]
pub enum Column {
    /// Scaled by a power of two, and measured from one of its own values so that a large offset costs no digits.
    Numeric { values: Series, scale: Scale, scaled_origin: f64 },
    /// 1 in the rows of one level, and 0 in those of the factor's other levels in use.
    Dummy { factor: Arc<UsedFactor>, level: usize },
}

/// A factor, and which of its levels occur among the used rows.
pub struct UsedFactor {
    factor: Factor,
    is_in_use: Vec<bool>,
}

impl Factor {
    /// `None` where the row has no value.
    pub(super) fn level(&self, row: usize) -> Option<usize> {
        let code = self.codes.get(row);
        (0.0..self.levels as f64).contains(&code).then_some(code as usize)
    }
}

impl UsedFactor {
    fn new(factor: &Factor, sample: &Sample) -> Self {
        let mut is_in_use = memory::collect(std::iter::repeat_n(false, factor.levels), Purpose::Column);
        for level in sample.used.iter().filter_map(|row| factor.level(row)) {
            is_in_use[level] = true;
        }
        Self { factor: factor.clone(), is_in_use }
    }

    fn levels_in_use(&self) -> impl Iterator<Item = usize> {
        (0..self.factor.levels).filter(|&level| self.is_in_use[level])
    }
}

impl Columns {
    pub fn new(sample: &Sample, numeric: &[Series], factors: &[Factor]) -> Result<Self, AdjustError> {
        let origin_row = sample.last_row().ok_or(AdjustError::TooFewRows)?;
        let mut factors: Vec<_> = factors.iter().map(|factor| Arc::new(UsedFactor::new(factor, sample))).collect();
        factors.sort_by_cached_key(|factor| factor.levels_in_use().count());
        let absorbed = factors.pop().map(|largest| largest.factor.clone());

        let dummies: Vec<Column> = factors.iter().flat_map(Column::dummies).take(MOST_DUMMIES + 1).collect();
        if dummies.len() > MOST_DUMMIES {
            return Err(AdjustError::TooManyLevels);
        }
        let column = |values| Column::numeric(values, sample, origin_row);
        let all = numeric.iter().map(column).chain(dummies).chain([&sample.x, &sample.y].map(column)).collect();
        Ok(Self { all, absorbed })
    }
}

impl Column {
    fn numeric(values: &Series, sample: &Sample, origin_row: usize) -> Self {
        let span = Sample { x: values.clone(), ..sample.clone() }.extent().x;
        let scale = Scale::of(span.magnitude());
        Self::Numeric { values: values.clone(), scale, scaled_origin: values.get(origin_row) * scale.factor }
    }

    /// One for each level in use but the first.
    fn dummies(factor: &Arc<UsedFactor>) -> impl Iterator<Item = Self> {
        factor.levels_in_use().skip(1).map(|level| Self::Dummy { factor: factor.clone(), level })
    }

    /// A row's scaled value. NaN where it has none, or a level that no used row has.
    pub fn at(&self, row: usize) -> f64 {
        match self {
            Self::Numeric { values, scale, scaled_origin } => values.get(row) * scale.factor - scaled_origin,
            Self::Dummy { factor: used, level } => match used.factor.level(row) {
                Some(own) if used.is_in_use[own] => f64::from(own == *level),
                _ => f64::NAN,
            },
        }
    }

    /// What takes a difference from the data's units to scaled ones.
    pub fn scale_factor(&self) -> f64 {
        match self {
            Self::Numeric { scale, .. } => scale.factor,
            Self::Dummy { .. } => 1.0,
        }
    }

    /// Takes a difference of scaled values to the data's units.
    pub fn unscale(&self, difference: f64) -> f64 {
        difference / self.scale_factor()
    }

    /// Takes a scaled value to the data's units.
    pub fn restore(&self, scaled: f64) -> f64 {
        match self {
            Self::Numeric { scale, scaled_origin, .. } => scale.undo(scaled + scaled_origin),
            Self::Dummy { .. } => scaled,
        }
    }
}

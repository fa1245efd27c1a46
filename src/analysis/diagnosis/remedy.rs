//! What mends each cause, and which of the checks a cause accounts for.

use super::cause::{Cause, Curve};
use crate::analysis::checks::Check;
use crate::analysis::row_set::RowSet;
use crate::analysis::spec::{FitMethod, ModelSpec, Spec, StdErrors};
use crate::analysis::transform::Transform;
use crate::analysis::weights::Weights;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    Missing(f64),
    Exclude(usize),
    Adjust(usize),
    Curve(Curve),
    Method(FitMethod),
    Differences,
    Cluster(usize),
    Weights(Weights),
    Hc4,
}

impl Remedy {
    pub fn apply(self, spec: &Spec) -> Spec {
        let mut next = spec.clone();
        match self {
            Self::Missing(code) => next.rows.missing.numbers.push(code),
            Self::Exclude(row) => return spec.excluding(&RowSet::of([row])),
            Self::Adjust(column) => next.model.adjust.push(column),
            Self::Curve(Curve::Quadratic) => next.model.shape.degree = 2,
            Self::Curve(Curve::Transformed { x, y }) => {
                next.model.x_transform = x;
                next.model.y_transform = y;
            }
            Self::Method(method) => next.model.method = method,
            Self::Differences => next.model.differences = true,
            Self::Cluster(column) => next.model.cluster = Some(column),
            Self::Weights(weights) => next.model.weights = weights,
            Self::Hc4 => next.model.std_errors = StdErrors::Hc4,
        }
        next
    }

    /// The errors get one remedy, except that differences may take HC4 too.
    pub(super) fn has_room_in(self, model: &ModelSpec) -> bool {
        let has_plain_errors = model.has_classic_errors() && model.method == FitMethod::Ols && !model.is_weighted();
        match self {
            Self::Missing(_) | Self::Exclude(_) | Self::Adjust(_) | Self::Curve(_) => true,
            Self::Hc4 => has_plain_errors,
            Self::Method(_) | Self::Differences | Self::Cluster(_) | Self::Weights(_) => {
                has_plain_errors && !model.differences
            }
        }
    }
}

impl Cause {
    /// Its name in JSON.
    pub fn code(&self) -> &'static str {
        self.into()
    }

    /// From the best to the least.
    pub fn remedies(&self) -> Vec<Remedy> {
        match *self {
            Self::MissingCode { code, .. } => vec![Remedy::Missing(code)],
            Self::ThirdColumn { column } => vec![Remedy::Adjust(column)],
            Self::Bend(curve) => vec![Remedy::Curve(curve)],
            Self::Shape { .. } | Self::Outlier { has_full_leverage: true, .. } => Vec::new(),
            Self::Outlier { row, .. } => vec![Remedy::Exclude(row)],
            Self::Outliers { .. } => vec![Remedy::Method(FitMethod::Robust)],
            Self::Clusters { column } => vec![Remedy::Cluster(column)],
            Self::Wandering => vec![Remedy::Differences],
            Self::Serial => vec![Remedy::Method(FitMethod::Ar1)],
            Self::BinaryY | Self::UnequalNoise { weights: Weights::None } => vec![Remedy::Hc4],
            Self::UnequalNoise { weights } => vec![Remedy::Weights(weights), Remedy::Hc4],
        }
    }

    /// Whether the user has already chosen a way to allow for it.
    pub(super) fn is_allowed_for(&self, model: &ModelSpec) -> bool {
        match self {
            Self::BinaryY | Self::UnequalNoise { .. } => model.is_weighted() || !model.has_classic_errors(),
            Self::Outlier { .. } | Self::Outliers { .. } => model.method == FitMethod::Robust,
            Self::Clusters { .. } => model.cluster.is_some(),
            Self::Serial | Self::Wandering => model.method == FitMethod::Ar1,
            Self::MissingCode { .. } | Self::ThirdColumn { .. } | Self::Bend(_) | Self::Shape { .. } => false,
        }
    }

    /// The check that looks for this very fault.
    pub fn own_check(&self) -> Option<Check> {
        match self {
            Self::Bend(_) | Self::Shape { .. } => Some(Check::Linearity),
            Self::UnequalNoise { .. } => Some(Check::EqualVariance),
            Self::Clusters { .. } | Self::Serial | Self::Wandering => Some(Check::Independence),
            Self::Outlier { .. } | Self::Outliers { .. } => Some(Check::Influence),
            Self::MissingCode { .. } | Self::BinaryY | Self::ThirdColumn { .. } => None,
        }
    }

    /// Whether it can make a check fail.
    pub fn can_upset(&self, check: Check) -> bool {
        match self {
            Self::Clusters { .. } => check == Check::Independence,
            Self::Serial | Self::Wandering => {
                matches!(check, Check::Independence | Check::Linearity | Check::Normality)
            }
            Self::BinaryY | Self::UnequalNoise { .. } => {
                matches!(check, Check::EqualVariance | Check::Normality | Check::Influence)
            }
            Self::MissingCode { .. }
            | Self::ThirdColumn { .. }
            | Self::Bend(_)
            | Self::Shape { .. }
            | Self::Outlier { .. }
            | Self::Outliers { .. } => true,
        }
    }

    pub(super) fn transforms_y(&self) -> bool {
        matches!(self, Self::Bend(Curve::Transformed { y, .. }) if *y != Transform::None)
    }

    pub fn column(&self) -> Option<usize> {
        match *self {
            Self::ThirdColumn { column } | Self::Clusters { column } => Some(column),
            _ => None,
        }
    }

    /// Those that it names, from 0.
    pub fn rows(&self) -> &[usize] {
        match self {
            Self::MissingCode { rows, .. } | Self::Outliers { rows } => rows,
            Self::Outlier { row, .. } => std::slice::from_ref(row),
            _ => &[],
        }
    }
}

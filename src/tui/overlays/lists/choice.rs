//! What an item of the spec's lists stands for, and how taking it changes the spec.

use crate::analysis::{Bucket, ErrorColumns, FitMethod, Spec, StdErrors, Transform, Weights};
use crate::stats::Shape;
use crate::tui::keys::Opener;

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    X(usize),
    Y(usize),
    Transforms {
        x: Transform,
        y: Transform,
    },
    Shape(Shape),
    Weights(Weights),
    Errors(StdErrors),
    Group(Option<usize>),
    Label(usize),
    Dilution(Option<usize>),
    Method(FitMethod),
    ErrorBars(ErrorColumns),
    /// It changes the view, and not the model.
    BlandAltman,
    /// Allow for a column, or no longer.
    ToggleAdjusting(usize),
    Cluster(Option<usize>),
    ToggleDifferences,
    Bucket(Option<Bucket>),
    /// It takes a further question.
    Ask(Opener),
}

impl Choice {
    pub fn applied(self, spec: &Spec) -> Spec {
        let model = &spec.model;
        match self {
            // Taking the other axis's column swaps the two.
            Self::X(x) => spec.with_columns(x, if x == model.y { model.x } else { model.y }),
            Self::Y(y) => spec.with_columns(if y == model.x { model.y } else { model.x }, y),
            Self::Transforms { x, y } => spec.changed(|next| {
                next.model.x_transform = x;
                next.model.y_transform = y;
            }),
            Self::Shape(shape) => spec.with_shape(shape),
            Self::Weights(weights) => spec.changed(|next| {
                next.model.weights = weights;
                next.model.errors = ErrorColumns::default();
            }),
            Self::ErrorBars(errors) if errors == model.errors => spec.clone(),
            Self::ErrorBars(errors) => spec.with_classic_errors().changed(|next| {
                next.model.weights = Weights::None;
                next.model.errors = errors;
            }),
            Self::Errors(kind) => spec.with_classic_errors().changed(|next| next.model.std_errors = kind),
            Self::Method(method) if method == model.method && !model.has_error_bars() => spec.clone(),
            Self::Method(method) => spec.with_classic_errors().changed(|next| next.model.method = method),
            Self::Cluster(None) => spec.changed(|next| next.model.cluster = None),
            Self::Cluster(column) => spec.with_classic_errors().changed(|next| next.model.cluster = column),
            Self::ToggleAdjusting(column) if model.adjust.contains(&column) => {
                spec.changed(|next| next.model.adjust.retain(|&other| other != column))
            }
            Self::ToggleAdjusting(column) => spec.changed(|next| next.model.adjust.push(column)),
            Self::ToggleDifferences => spec.with_differences(!model.differences),
            Self::Bucket(bucket) => spec.changed(|next| next.model.bucket = bucket),
            Self::Group(group) => spec.changed(|next| next.model.group = group),
            Self::Label(label) => spec.changed(|next| next.rows.label = Some(label)),
            Self::Dilution(column) => spec.changed(|next| next.rows.dilution = column),
            Self::Ask(_) | Self::BlandAltman => spec.clone(),
        }
    }
}

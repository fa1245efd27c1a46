//! Which options of a spec do not go together, or do not go with its columns.

use super::refusal::{Clash, Mistake};
use super::spec::{FitMethod, ModelSpec, Spec, StdErrors};
use super::transform::Transform;
use crate::data::{Kind, Schema};

impl Spec {
    /// Refuses a combination that has no meaning.
    pub(super) fn check(&self, schema: &Schema) -> Result<(), Mistake> {
        let model = &self.model;
        let holds_dates = |column: usize| schema.columns[column].kind == Kind::Date;
        let name = |column: usize| schema.name(column).to_owned();
        let adjusting_axis = model.adjust.iter().copied().find(|&column| column == model.x || column == model.y);
        let adjusting_numbers =
            model.adjust.iter().filter(|&&column| schema.columns[column].kind != Kind::Text).count();
        let differenced_dates = [model.x, model.y].into_iter().find(|&column| model.differences && holds_dates(column));
        if model.x == model.y {
            Err(Mistake::SameColumn { column: name(model.x) })
        } else if let Some((one, other)) = model.clash() {
            Err(Mistake::Clash(one, other))
        } else if let Some(column) = adjusting_axis {
            Err(Mistake::AdjustingForAxis { column: name(column) })
        } else if model.ratio.is_some() && model.method != FitMethod::Deming {
            Err(Mistake::RatioWithoutDeming)
        } else if model.errors.x.is_some() && !model.has_error_bars() {
            Err(Mistake::ErrorsInXAlone)
        } else if model.method == FitMethod::PassingBablok && self.questions.hypothesis.is_some() {
            Err(Mistake::SlopeTestWithoutErrors)
        } else if adjusting_numbers > ModelSpec::MAX_ADJUSTING_NUMBERS {
            Err(Mistake::TooManyAdjusting)
        } else if let Some(column) = differenced_dates {
            Err(Mistake::DifferencesOfDates { column: name(column) })
        } else if !model.may_be_solved() && !self.questions.solve.is_empty() {
            Err(Mistake::SolvingOnCurve)
        } else if !model.is_straight() && self.questions.hypothesis.is_some() {
            Err(Mistake::SlopeTestOnCurve)
        } else if holds_dates(model.x) && (model.x_transform != Transform::None || model.weights.follows_x()) {
            Err(Mistake::DatesAsX { column: name(model.x) })
        } else if holds_dates(model.y) && (model.y_transform != Transform::None || model.weights.follows_y()) {
            Err(Mistake::DatesAsY { column: name(model.y) })
        } else {
            Ok(())
        }
    }
}

impl ModelSpec {
    /// The first two options that cannot be had together.
    pub(super) fn clash(&self) -> Option<(Clash, Clash)> {
        use Clash::*;
        let has = |option: Clash| match option {
            Method => self.method != FitMethod::Ols,
            Adjust => self.is_adjusted(),
            Cluster => self.cluster.is_some(),
            Differences => self.differences,
            Bucket => self.bucket.is_some(),
            Curve => !self.is_straight(),
            Origin => !self.shape.intercept,
            Weights => self.weights != super::weights::Weights::None,
            ErrorsInY => self.has_error_bars(),
            ErrorsInX => self.errors.x.is_some(),
            Errors => self.std_errors != StdErrors::Classic,
            Groups => self.group.is_some(),
        };
        let rules: [(Clash, &[Clash]); 7] = [
            (ErrorsInY, &[Method, Weights, Errors, Cluster, Adjust, Differences, Bucket, Groups]),
            (ErrorsInX, &[Curve, Origin]),
            (Bucket, &[Weights, Adjust, Cluster]),
            (Method, &[Errors, Cluster, Curve, Origin, Weights, Adjust, Groups]),
            (Cluster, &[Errors, Groups]),
            (Adjust, &[Curve, Origin, Groups]),
            // A change from one cluster's last row to the next one's first would mean nothing.
            (Differences, &[Weights, Groups, Cluster]),
        ];
        let mut pairs = rules.into_iter().flat_map(|(one, others)| others.iter().map(move |&other| (one, other)));
        pairs.find(|&(one, other)| has(one) && has(other))
    }
}

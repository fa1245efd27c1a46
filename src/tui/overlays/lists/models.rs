//! The list of models: shapes, weights, errors and methods, and the way to the lists that pick their columns.

use strum::VariantArray;

use super::choice::Choice;
use super::menu::Listing;
use super::picker::item;
use crate::analysis::diagnosis::{Curve, Remedy};
use crate::analysis::{Bucket, FitMethod, ModelSpec, StdErrors, Weights};
use crate::present::number;
use crate::stats::Shape;
use crate::tui::keys::Opener;
use crate::tui::session::Session;

/// Higher degrees wait at the end of the list.
const USUAL_DEGREE: usize = 3;

/// The first of the diagnosis's remedies that this list has.
fn remedy(session: &Session) -> Option<Choice> {
    let diagnosis = session.analysis()?.open_diagnosis()?;
    diagnosis.remedies().find_map(|remedy| match remedy {
        Remedy::Weights(weights) => Some(Choice::Weights(weights)),
        Remedy::Hc4 => Some(Choice::Errors(StdErrors::Hc4)),
        Remedy::Method(method) => Some(Choice::Method(method)),
        Remedy::Differences => Some(Choice::ToggleDifferences),
        Remedy::Curve(Curve::Quadratic) => Some(Choice::Shape(Shape { degree: 2, intercept: true })),
        Remedy::Missing(_) | Remedy::Exclude(_) | Remedy::Adjust(_) | Remedy::Curve(_) | Remedy::Cluster(_) => None,
    })
}

pub fn listing(session: &Session) -> Listing<Choice> {
    let spec = &session.spec;
    let shape = spec.model.shape;
    let option = |label: &str, about: &str, choice: Choice| {
        item(label, if choice.applied(spec) == *spec { "in use" } else { about }, choice)
    };
    let of_degree = |degree: usize| {
        let label = if degree == 1 { "straight line".to_owned() } else { format!("curve of degree {degree}") };
        option(&label, "", Choice::Shape(Shape { degree, ..shape }))
    };
    let origin = if shape.intercept { "through the origin" } else { "with an intercept" };
    let differences = if spec.model.differences { "levels, not changes" } else { "changes from row to row" };
    let options = [
        option(origin, "", Choice::Shape(Shape { intercept: !shape.intercept, ..shape })),
        option("no weights", "", Choice::Weights(Weights::None)),
        option("weights 1/x", "variance grows", Choice::Weights(Weights::InverseX)),
        option("weights 1/x^2", "sd grows with x", Choice::Weights(Weights::InverseXSquared)),
        option("weights 1/y", "", Choice::Weights(Weights::InverseY)),
        option("weights 1/y^2", "", Choice::Weights(Weights::InverseYSquared)),
        item("weights from a column…", "", Choice::Ask(Opener::PickWeights)),
        option("classic errors", "", Choice::Errors(StdErrors::Classic)),
        option("HC3 errors", "unequal variance", Choice::Errors(StdErrors::Hc3)),
        option("HC4 errors", "and far x", Choice::Errors(StdErrors::Hc4)),
        option("Newey-West errors", "serial errors", Choice::Errors(StdErrors::Hac)),
        item("clustered errors…", "rows are alike", Choice::Ask(Opener::PickCluster)),
        option("least squares", "", Choice::Method(FitMethod::Ols)),
        option("robust line", "stray rows", Choice::Method(FitMethod::Robust)),
        option("AR(1) errors", "a trend in time", Choice::Method(FitMethod::Ar1)),
        option(differences, "", Choice::ToggleDifferences),
        item("allow for a column…", "", Choice::Ask(Opener::PickAdjusting)),
        item("groups: a line for each…", "", Choice::Ask(Opener::PickGroup)),
        item("level of intervals…", number::level(spec.questions.level), Choice::Ask(Opener::Level)),
        item("test the slope…", "", Choice::Ask(Opener::TestSlope)),
        item("readings behind a solved y…", spec.questions.readings.to_string(), Choice::Ask(Opener::Readings)),
        option("Deming line", "compare two methods", Choice::Method(FitMethod::Deming)),
        item("Deming with a ratio…", "unequal errors", Choice::Ask(Opener::Ratio)),
        option("Passing-Bablok line", "compare, with strays", Choice::Method(FitMethod::PassingBablok)),
        item("Bland-Altman plot", "do x and y agree?", Choice::BlandAltman),
        item("error bars in y…", "", Choice::Ask(Opener::PickYErrors)),
        item("error bars in x (York)…", "", Choice::Ask(Opener::PickXErrors)),
    ];
    let items = (1..=USUAL_DEGREE)
        .map(of_degree)
        .chain(options)
        .chain(buckets(session).into_iter().map(|bucket| match bucket {
            Some(stretch) => option(&format!("the mean of each {}", stretch.name()), "", Choice::Bucket(bucket)),
            None => option("each row, not means", "", Choice::Bucket(None)),
        }))
        .chain((USUAL_DEGREE + 1..=ModelSpec::MAX_DEGREE).map(of_degree));
    Listing { selected: remedy(session).or(Some(Choice::Shape(shape))), ..Listing::new("Model", items) }
}

/// They are offered only where x is time.
fn buckets(session: &Session) -> Vec<Option<Bucket>> {
    let is_time = session.shown_analysis().is_some_and(|analysis| analysis.x_unit().per_day().is_some());
    let stretches = Bucket::VARIANTS.iter().copied().map(Some).chain([None]);
    stretches.filter(|_| is_time || session.spec.model.bucket.is_some()).collect()
}

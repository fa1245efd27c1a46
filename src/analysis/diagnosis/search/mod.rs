//! Finds the causes that best account for the points. `docs/diagnosis.md` describes the method.

mod clusters;
mod curves;
mod error_causes;
mod explanation;
mod least_squares;
mod missing_code;
mod noise;
mod points;
mod series;
mod shape;
mod strays;
mod summaries;
mod third_column;

#[cfg(test)]
mod tests;

use super::cause::{Cause, Curve, Evidence};
use crate::analysis::Weights;
use crate::base::Cancel;
use curves::{Design, STRAIGHT};
use explanation::{Comparison, Errors, Explanation, Structure};
use points::Points;
use strays::Strays;
use summaries::{Ties, median};

/// With fewer rows, no explanation can be told from chance.
pub const FEWEST_ROWS: usize = 8;
/// A code for "missing" shows by its value, and so needs fewer.
const FEWEST_ROWS_FOR_A_CODE: usize = 5;
const MOST_CAUSES: usize = 3;
/// As a share of the rows.
const MOST_BLANKS: f64 = 0.2;
/// A transform that beats the line with strays by this much log-likelihood has brought the strays into line.
const DECISIVE_GAIN: f64 = 6.0;

/// At most three causes, and none for sound data. Of those in the errors, the first is the one to remedy.
pub fn causes(evidence: &Evidence) -> Vec<Cause> {
    let mut causes = Vec::new();
    let mut points = Points::all(evidence);
    if points.len() < FEWEST_ROWS_FOR_A_CODE {
        return causes;
    }
    for is_in_x in [true, false] {
        if let Some(code) = missing_code::find(if is_in_x { &points.x } else { &points.y }) {
            let rows = code.points.iter().map(|&point| points.row(point)).collect();
            causes.push(Cause::MissingCode { code: code.value, is_in_x, rows });
            points = points.without(&code.points);
        }
    }
    let points = points.without_harmless_extremes();
    if points.len() >= FEWEST_ROWS {
        let mut found = explain(&points).unwrap_or_default();
        // A transform of y evens noise out too, so where blanks rule weights out it can pass for a bend.
        let may_be_noise =
            |cause: &Cause| matches!(cause, Cause::UnequalNoise { weights: Weights::None }) || cause.transforms_y();
        if found.iter().any(may_be_noise)
            && let Some(weighted) = weights_without_blanks(&points)
        {
            found = vec![weighted];
        }
        causes.extend(found);
    }
    causes.truncate(MOST_CAUSES);
    causes
}

/// A calibration's blanks, at x = 0, can have no weight. Its standards may still call for weights, which its unknowns need.
fn weights_without_blanks(points: &Points) -> Option<Cause> {
    let blanks: Vec<usize> = (0..points.len()).filter(|&point| points.x[point] == 0.0).collect();
    if blanks.is_empty() || blanks.len() as f64 > MOST_BLANKS * points.len() as f64 {
        return None;
    }
    match &explain(&points.without(&blanks))?[..] {
        [noise @ Cause::UnequalNoise { weights }] if *weights != Weights::None => Some(noise.clone()),
        _ => None,
    }
}

/// `None` if x or y is constant.
fn explain(points: &Points) -> Option<Vec<Cause>> {
    if let Some(point) = point_with_full_leverage(&points.x) {
        return Some(vec![Cause::Outlier { row: points.row(point), has_full_leverage: true }]);
    }
    let comparison = Comparison::of(points)?.with_strays();
    let best = comparison.best();
    let plain = comparison.with_curve(STRAIGHT)?;
    let dependence = error_causes::dependence(points, &comparison.structure, best);
    Cancel::current().check();

    // Among series that drift, some other series always reverses the slope.
    let is_series = matches!(dependence, Some(Cause::Wandering | Cause::Serial));
    let reversal = if is_series { None } else { reversal(points, plain, best) };
    if Ties::of(&points.y).distinct == 2 {
        return Some(reversal.or(dependence).into_iter().chain([Cause::BinaryY]).collect());
    }
    if let Some(reversal) = reversal {
        return Some(vec![reversal]);
    }
    // The plain scale comes first, since a bend that rests on strays is no bend.
    if let Some(causes) = by_strays(points, plain, best) {
        return Some(causes);
    }
    let curved = Some(best).filter(|best| best.design.curve != STRAIGHT);
    if let Some(causes) = by_wild_point(points, plain).or_else(|| by_wild_point(points, curved?)) {
        return Some(causes);
    }
    Cancel::current().check();
    if shape::is_beyond_simple_curves(points, &best.design, best.best().log_likelihood) {
        return Some(vec![Cause::Shape { x_may_be_categories: shape::may_be_categories(&points.x) }]);
    }
    if let Some(causes) = curved.and_then(|curved| by_strays(points, curved, best)) {
        return Some(causes);
    }
    // The differences of two series are fitted with a straight line.
    let is_moot = dependence == Some(Cause::Wandering) && best.design.curve == Curve::Quadratic;
    let bend = bend(best).filter(|_| !is_moot);
    Some(bend.into_iter().chain(in_the_errors(points, &comparison.structure, best)).collect())
}

/// The one point whose x differs, where all the others have the same.
fn point_with_full_leverage(x: &[f64]) -> Option<usize> {
    let usual = median(x.to_vec());
    let mut others = (0..x.len()).filter(|&point| x[point] != usual);
    others.next().filter(|_| others.next().is_none())
}

fn bend(explanation: &Explanation) -> Option<Cause> {
    let curve = explanation.design.curve;
    (curve != STRAIGHT).then_some(Cause::Bend(curve))
}

/// A third column that reverses the slope on the plain scale and on the best one, so that no bend is behind it.
fn reversal(points: &Points, plain: &Explanation, best: &Explanation) -> Option<Cause> {
    let bystander = third_column::find(points, &plain.design)?;
    third_column::gain_if_reversing(points, &best.design, bystander)?;
    Some(Cause::ThirdColumn { column: bystander.column })
}

/// Dependence and unequal noise. Dependence can pass for unequal noise, so beside it the noise must explain more.
fn in_the_errors(points: &Points, structure: &Structure, explanation: &Explanation) -> Vec<Cause> {
    let dependence = error_causes::dependence(points, structure, explanation);
    let noise_is_best = matches!(explanation.best().errors, Errors::SmoothVariance | Errors::Weighted(_));
    let noise = error_causes::unequal_noise(explanation).filter(|_| dependence.is_none() || noise_is_best);
    dependence.into_iter().chain(noise).collect()
}

/// The causes, if stray rows about this explanation's curve are among them.
fn by_strays(points: &Points, explanation: &Explanation, best: &Explanation) -> Option<Vec<Cause>> {
    let strays = explanation.strays.as_ref().filter(|strays| strays.change_the_answer(&explanation.design))?;
    let are_best = best.design.curve == STRAIGHT && best.best().errors == Errors::WithStrays;
    (are_best || are_all_that_is_wrong(points, explanation, strays, best))
        .then(|| name_strays(points, explanation, strays))
}

/// The causes, if one point lies wild of this explanation's curve, and the others follow that curve.
fn by_wild_point(points: &Points, explanation: &Explanation) -> Option<Vec<Cause>> {
    let wild = strays::wild_point(&explanation.design)?;
    let of_rest = Comparison::of(&points.without(&[wild]))?;
    (of_rest.best().design.curve == explanation.design.curve).then(|| name_lone_stray(points, explanation, wild))
}

/// Whether the strays lie far out, and the other points show neither a bend nor anything amiss in their errors.
fn are_all_that_is_wrong(points: &Points, explanation: &Explanation, strays: &Strays, best: &Explanation) -> bool {
    let curve = explanation.design.curve;
    let are_brought_into_line =
        best.design.curve != Curve::Quadratic && best.merit() - explanation.merit() > DECISIVE_GAIN;
    if are_brought_into_line || !strays.are_far_out(&explanation.design) {
        return false;
    }
    let rest = points.without(&strays.points);
    Comparison::of(&rest).is_some_and(|comparison| {
        let best = comparison.best();
        best.design.curve == curve && in_the_errors(&rest, &comparison.structure, best).is_empty()
    })
}

/// Several strays need the robust line.
fn name_strays(points: &Points, explanation: &Explanation, strays: &Strays) -> Vec<Cause> {
    if let Some(lone) = strays.lone(&explanation.design) {
        return name_lone_stray(points, explanation, lone);
    }
    let rows = strays.points.iter().map(|&point| points.row(point)).collect();
    bend(explanation).into_iter().chain([Cause::Outliers { rows }]).collect()
}

/// One row is simply left out, so the errors of the others may still be remedied.
fn name_lone_stray(points: &Points, explanation: &Explanation, lone: usize) -> Vec<Cause> {
    let mut causes: Vec<Cause> = bend(explanation).into_iter().collect();
    causes.push(Cause::Outlier { row: points.row(lone), has_full_leverage: false });
    let rest = points.without(&[lone]);
    if let Some(design) = Design::of(&rest, explanation.design.curve) {
        let structure = Structure::of(&rest, &design);
        causes.extend(in_the_errors(&rest, &structure, &Explanation::of(&rest, &structure, design)));
    }
    causes
}

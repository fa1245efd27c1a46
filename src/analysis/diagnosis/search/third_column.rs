//! Finds a column that reverses the slope once it is allowed for (Simpson 1951).

use super::curves::Design;
use super::least_squares::{Products, Solution};
use super::points::Points;
use super::summaries::Standardised;
use crate::analysis::diagnosis::cause::Bystander;

const MOST_GROUPS: usize = 12;
/// A column with more empty cells would change the rows as much as the model.
const LEAST_SHARE_FILLED: f64 = 0.8;
/// With less of its variance left, x is all but the same thing as the column.
const LEAST_SHARE_OF_X_KEPT: f64 = 0.05;
/// With less of y's variance left, the column is likely to be a total or a ratio of x and y.
const LEAST_SHARE_OF_Y_LEFT: f64 = 0.01;
/// The log-likelihood that the column must gain, in all and for each row. It is one of many that were tried.
const LEAST_GAIN: f64 = 8.0;
const LEAST_GAIN_PER_ROW: f64 = 0.15;

/// The fit of y on x once both are freed of a third column (Frisch and Waugh 1933).
struct Adjusted {
    /// The points at which the column has a value.
    filled: Vec<usize>,
    fit: Solution<4>,
    /// How many coefficients the column takes.
    terms: usize,
}

/// The column that gains most, of those that reverse the slope.
pub fn find<'a>(points: &Points<'a>, design: &Design) -> Option<&'a Bystander> {
    let bystanders = points.evidence.bystanders.iter();
    let reversing = bystanders.filter_map(|bystander| Some((bystander, gain_if_reversing(points, design, bystander)?)));
    reversing.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(bystander, _)| bystander)
}

/// The gain in log-likelihood less one for each term (Akaike 1974), if the slope clearly changes its sign.
pub fn gain_if_reversing(points: &Points, design: &Design, bystander: &Bystander) -> Option<f64> {
    let adjusted = match &bystander.numbers {
        Some(numbers) => for_numbers(design, &points.cells(numbers))?,
        None => for_groups(design, &points.cells(&bystander.levels))?,
    };
    let n = adjusted.filled.len() as f64;
    let plain = Products::of(adjusted.filled.iter().map(|&point| design.straight_row(point))).solve();
    let gain = adjusted.fit.log_likelihood(n) - plain.log_likelihood(n) - adjusted.terms as f64;
    let is_telling = n >= LEAST_SHARE_FILLED * points.len() as f64
        && gain > LEAST_GAIN.max(LEAST_GAIN_PER_ROW * n)
        && adjusted.fit.sxx > LEAST_SHARE_OF_X_KEPT * plain.sxx;
    if !is_telling {
        return None;
    }
    let before = plain.slope(n - 2.0);
    let after = adjusted.fit.slope(n - 2.0 - adjusted.terms as f64);
    let reverses = before.estimate * after.estimate < 0.0
        && after.estimate.abs() > after.margin
        && (after.estimate - before.estimate).abs() > after.margin + before.margin;
    let is_derived = bystander.numbers.as_ref().is_some_and(|numbers| is_derived(points, &points.cells(numbers)));
    (reverses && !is_derived).then_some(gain)
}

fn for_numbers(design: &Design, numbers: &[f64]) -> Option<Adjusted> {
    let filled: Vec<usize> = (0..numbers.len()).filter(|&point| numbers[point].is_finite()).collect();
    let z = Standardised::of(filled.iter().map(|&point| numbers[point]))?;
    let rows = filled.iter().zip(z.values).map(|(&point, z)| [1.0, z, design.x[point], design.y[point]]);
    Some(Adjusted { fit: Products::of(rows).solve(), filled, terms: 1 })
}

fn for_groups(design: &Design, levels: &[Option<u32>]) -> Option<Adjusted> {
    #[derive(Clone, Copy, Default)]
    struct Sums {
        count: f64,
        x: f64,
        y: f64,
    }
    let mut groups = [Sums::default(); MOST_GROUPS];
    let mut filled = Vec::new();
    for (point, level) in levels.iter().enumerate() {
        let Some(level) = level else { continue };
        let group = groups.get_mut(*level as usize)?;
        group.count += 1.0;
        group.x += design.x[point];
        group.y += design.y[point];
        filled.push(point);
    }
    let centred = levels.iter().enumerate().filter_map(|(point, level)| {
        let group = groups[(*level)? as usize];
        Some([0.0, 0.0, design.x[point] - group.x / group.count, design.y[point] - group.y / group.count])
    });
    let terms = groups.iter().filter(|group| group.count > 0.0).count().checked_sub(1)?;
    Some(Adjusted { fit: Products::of(centred).solve(), filled, terms })
}

/// Whether the column and x all but determine y, as a sum does, or as a product does in logarithms.
fn is_derived(points: &Points, numbers: &[f64]) -> bool {
    [std::convert::identity, f64::ln].into_iter().any(|scale: fn(f64) -> f64| {
        let usable: Vec<usize> = (0..points.len())
            .filter(|&point| {
                [points.x[point], points.y[point], numbers[point]].map(scale).iter().all(|v| v.is_finite())
            })
            .collect();
        let standardise = |values: &[f64]| Standardised::of(usable.iter().map(|&point| scale(values[point])));
        let (Some(x), Some(y), Some(z)) = (standardise(&points.x), standardise(&points.y), standardise(numbers)) else {
            return false;
        };
        let fit = Products::of((0..usable.len()).map(|i| [1.0, z.values[i], x.values[i], y.values[i]])).solve();
        2 * usable.len() > points.len() && fit.sse < LEAST_SHARE_OF_Y_LEFT * usable.len() as f64
    })
}

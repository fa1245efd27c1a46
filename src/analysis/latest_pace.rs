//! Finds the groups whose latest rows have left their line, as a disk does that has only lately begun to fill.

use foldhash::HashMap;

use super::group_fitter::{Fitter, GroupLine};
use super::model::Model;
use super::selection::Selection;
use super::spec::Spec;
use crate::base::{Mask, Span};
use crate::data::Categories;

/// The latest stretches that are tried, as shares of all the time.
const STRETCHES: [f64; 5] = [1.0 / 64.0, 1.0 / 32.0, 1.0 / 16.0, 1.0 / 8.0, 1.0 / 4.0];
const FEWEST_ROWS: usize = 8;
/// A stretch is straight while its rows scatter at most so many times as much as those of any shorter one.
const MOST_SCATTER: f64 = 1.5;
/// In residual standard deviations. A daily cycle strays 1.4 from its line, and a sawtooth 1.7.
const LEAST_DEPARTURE: f64 = 2.5;

/// The longest straight stretch at the end of one group.
struct Straight {
    line: GroupLine,
    least_sigma: f64,
}

fn latest_straight_stretches(
    categories: &Categories,
    selection: &Selection,
    spec: &Spec,
    time: Span,
) -> HashMap<usize, Straight> {
    let sample = &selection.sample;
    let mut by_code: HashMap<usize, Straight> = HashMap::default();
    for share in STRETCHES {
        let start = time.at(1.0 - share);
        let latest = sample.only(Mask::matching(&sample.x, |x| x >= start).and(&sample.used));
        let fitter = Fitter::new(categories, selection, &latest, spec);
        let mut fitted = fitter.fit_all();
        fitted.retain(|group| group.n >= FEWEST_ROWS && group.failure.is_none());
        for line in fitter.lines(fitted) {
            let sigma = line.sigma.unwrap_or(0.0);
            let least_sigma = by_code.get(&line.code).map_or(sigma, |shorter| shorter.least_sigma.min(sigma));
            if sigma <= MOST_SCATTER * least_sigma {
                by_code.insert(line.code, Straight { line, least_sigma });
            }
        }
    }
    by_code
}

/// Whether the latest line slopes, and ends far from the line of all the group's rows even by its own interval.
fn has_left(whole: &GroupLine, latest: &Model) -> Option<bool> {
    let end = latest.extent.x.high;
    let expected = whole.model.as_ref().ok()?.fitted(end);
    let band = latest.band(end, None);
    let nearest = band.mean.map_or(band.fit, |mean| mean.nearest(expected));
    let slopes = latest.has_clear_slope() || latest.is_perfect();
    Some(slopes && (nearest - expected).abs() > LEAST_DEPARTURE * whole.sigma?)
}

/// Gives such groups the line of their latest rows, where the user asks when a straight line over time reaches some y.
pub(super) fn find(lines: &mut [GroupLine], categories: &Categories, selection: &Selection, spec: &Spec, time: Span) {
    let model = &spec.model;
    let is_over_time = selection.x.shown_unit.per_day().is_some() && model.has_own_points();
    if spec.questions.solve.is_empty() || !is_over_time || !model.is_plain_line() || model.is_transformed() {
        return;
    }
    let mut stretches = latest_straight_stretches(categories, selection, spec, time);
    for whole in lines {
        let latest = stretches.remove(&whole.code).and_then(|stretch| stretch.line.model.ok());
        whole.latest = latest.filter(|latest| has_left(whole, latest) == Some(true)).map(Box::new);
    }
}

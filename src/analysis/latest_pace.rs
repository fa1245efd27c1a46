//! Finds where the latest rows have left the line of all, as a disk's do when it has only lately begun to fill.

use super::model::Model;
use super::selection::Selection;
use super::spec::{Region, Spec};
use crate::base::Mask;
use crate::stats::{Block, Fit, Inference, Points, Sample, Shape};

/// The longest of the latest stretches that are tried, as a share of all the time. Each other is half of the last.
const LONGEST_STRETCH: f64 = 0.25;
const STRETCHES: i32 = 10;
const FEWEST_ROWS: usize = 5;
/// A longer stretch has the same pace if its slope is within so many standard errors of each shorter one's.
const SAME_PACE: f64 = 4.0;
/// A stretch has a pace of its own if its slope is so many standard errors from 0.
const CLEAR_PACE: f64 = 6.0;
/// A departure from the whole line must be so many times the greatest before it, since a nightly backup is none.
const BEYOND_EARLIER: f64 = 1.5;
/// Or the longest stretch must scatter so many times less than all the rows, as it does after a clean-up.
const STRAIGHTER: f64 = 5.0;
/// At its pace, such a stretch may cover the range of y so many times in all the time. More shows regular clean-ups.
const MOST_CYCLES: f64 = 2.0;
/// A series has levelled off if the longest stretch keeps less than this share of the whole line's slope.
const LEVELLED_OFF: f64 = 0.25;

/// What the last rows of a series say.
pub struct Latest {
    /// Of y, at its last row.
    pub level: f64,
    /// One that has turned round counts too.
    pub has_levelled_off: bool,
    /// Their own line, if they have left the line of all.
    pub line: Option<Box<Model>>,
}

/// Whether the user asks when a plain line over time reaches some y.
pub(super) fn is_asked_for(selection: &Selection, spec: &Spec) -> bool {
    let model = &spec.model;
    let is_plain = model.is_plain_line() && model.has_own_points() && !model.is_transformed();
    is_plain && selection.x.shown_unit.per_day().is_some() && !spec.questions.solve.is_empty()
}

fn scatter(fit: &Fit) -> f64 {
    fit.mse().map_or(0.0, f64::sqrt)
}

/// Infinite for a perfect line that slopes.
fn slope_t(fit: &Fit) -> f64 {
    fit.slope_t().unwrap_or(fit.estimate(1) * f64::INFINITY).abs()
}

fn has_pace(stretch: &Fit) -> bool {
    slope_t(stretch) > CLEAR_PACE
}

/// Lepski's (1991) rule: the longest whose slope agrees with that of every shorter one. They come shortest first.
fn longest_at_one_pace(stretches: &[Fit]) -> Option<&Fit> {
    let agrees = |shorter: &Fit, longer: &Fit| {
        let std_error = shorter.slope_t().map_or(0.0, |t| (shorter.estimate(1) / t).abs());
        (longer.estimate(1) - shorter.estimate(1)).abs() <= SAME_PACE * std_error
    };
    let is_alike = |&place: &usize| stretches[..place].iter().all(|shorter| agrees(shorter, &stretches[place]));
    (0..stretches.len()).take_while(is_alike).last().map(|place| &stretches[place])
}

/// The rows of one series, and their line.
struct Log<'a> {
    sample: &'a Sample,
    whole: &'a Model,
    /// The residual standard deviation of the whole line.
    sigma: f64,
}

impl Log<'_> {
    /// The rows in the last share of the time.
    fn latest(&self, share: f64) -> Mask {
        let start = self.whole.extent.x.at(1.0 - share);
        Mask::matching(&self.sample.x, |x| x >= start).and(&self.sample.used)
    }

    /// Shortest first.
    fn stretches(&self) -> Vec<Fit> {
        let rows = (0..STRETCHES).map(|halvings| self.latest(LONGEST_STRETCH * 0.5_f64.powi(halvings)));
        let long_enough = rows.take_while(|rows| rows.count() >= FEWEST_ROWS);
        let mut fits: Vec<Fit> =
            long_enough.filter_map(|rows| Fit::new(&self.sample.only(rows), Shape::LINE).ok()).collect();
        fits.reverse();
        fits
    }

    /// Whether a stretch ends far further from the whole line than any row was on that side before the longest stretch.
    fn breaks_away(&self, stretch: &Fit) -> bool {
        let end = self.whole.extent.x.high;
        let height = self.whole.fitted(end);
        let departure = stretch.predict(end) - height;
        let slope = self.whole.estimate(1);
        let widen = |greatest: &mut f64, block: &Block| {
            for (&x, &y) in block.x.iter().zip(block.y) {
                *greatest = greatest.max(departure.signum() * (y - height - slope * (x - end)));
            }
        };
        let earlier = self.sample.only(Mask::clone(&self.sample.used).minus(&self.latest(LONGEST_STRETCH)));
        departure.abs() > BEYOND_EARLIER * earlier.fold(|| 0.0, widen, f64::max)
    }

    fn follows_clean_up(&self, stretch: &Fit) -> bool {
        let Region { x: time, y: values } = self.whole.extent;
        let cycles = stretch.estimate(1).abs() * time.radius() / values.radius();
        STRAIGHTER * scatter(stretch) < self.sigma && cycles <= MOST_CYCLES
    }
}

/// `whole` is the line of all the rows, with a residual standard deviation of `sigma`. `None` for too few rows.
pub(super) fn find(sample: &Sample, whole: &Model, sigma: f64, spec: &Spec) -> Option<Latest> {
    let log = Log { sample, whole, sigma };
    let stretches = log.stretches();
    let runaway = longest_at_one_pace(&stretches).filter(|stretch| has_pace(stretch) && log.breaks_away(stretch));
    let own = runaway.or(stretches.last().filter(|stretch| has_pace(stretch) && log.follows_clean_up(stretch)));
    let line_of = |fit: &Fit| {
        let range = Region { x: fit.x_span, y: fit.y_span };
        Box::new(Model::of_part(Inference::new(fit.clone(), spec.questions.level), range, spec))
    };
    Some(Latest {
        level: stretches.first()?.predict(whole.extent.x.high),
        has_levelled_off: stretches.last()?.estimate(1) / whole.estimate(1) < LEVELLED_OFF,
        line: own.map(line_of),
    })
}

//! Round places along an axis: 1, 2 or 5 times a power of ten, or whole units of the calendar.

use jiff::civil::Date;

use crate::data::Unit;
use crate::data::date::days_of;
use crate::stats::Span;

// Times are counted in days.
const SECOND: f64 = 1.0 / 86_400.0;
const MONTH: f64 = 30.44;
const YEAR: f64 = 365.25;
const STEPS_IN_SECONDS: [f64; 17] =
    [1., 2., 5., 10., 15., 30., 60., 120., 300., 600., 900., 1800., 3600., 7200., 10_800., 21_600., 43_200.];
const STEPS_IN_DAYS: [f64; 4] = [1.0, 2.0, 7.0, 14.0];
const STEPS_IN_MONTHS: [i32; 4] = [1, 2, 3, 6];
/// Further from 1970 than this, the calendar has no dates.
const LAST_DAY: f64 = 2e6;
/// A bound on the work, far above what any axis has room for.
const MOST_TICKS: i32 = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Ticks {
    pub places: Vec<f64>,
    /// About how far apart they are, which says how exactly they must be labelled.
    pub step: f64,
}

/// The least round number that is at least this.
pub fn round_step(least: f64) -> f64 {
    let power = libm::exp10(least.log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power);
    steps.find(|&step| step >= least * (1.0 - 1e-9)).unwrap_or(10.0 * power)
}

fn multiples(span: Span, step: f64) -> Ticks {
    let first = (span.low / step - 1e-9).ceil();
    // Adding zero turns −0 into 0.
    let places = (0..MOST_TICKS).map(|index| (first + f64::from(index)) * step + 0.0);
    let mut places: Vec<f64> = places.take_while(|&place| place <= span.high).collect();
    places.dedup();
    Ticks { places, step }
}

/// `month` counts from January of the year 0.
fn start_of_month(month: i32) -> Option<f64> {
    let year = month.div_euclid(12).try_into().ok()?;
    Date::new(year, month.rem_euclid(12) as i8 + 1, 1).ok().map(days_of)
}

fn starts_of_months(span: Span, least_step: f64) -> Ticks {
    let within_a_year = STEPS_IN_MONTHS.into_iter().find(|&months| f64::from(months) * MONTH >= least_step);
    let months = within_a_year.unwrap_or_else(|| 12 * round_step((least_step / YEAR).max(1.0)) as i32);
    // Two years early, since months of an average length drift from the calendar.
    let first = ((span.low / MONTH) as i32 + 1970 * 12 - 24).div_euclid(months);
    let places = (first..first + MOST_TICKS).filter_map(|index| start_of_month(index * months));
    Ticks { places: places.filter(|&place| span.contains(place)).collect(), step: f64::from(months) * MONTH }
}

/// At most about `room` ticks.
pub fn ticks(span: Span, unit: Unit, room: usize) -> Ticks {
    let least_step = span.radius() / room.max(1) as f64 * 2.0;
    let mut even_steps = STEPS_IN_SECONDS.into_iter().map(|seconds| seconds * SECOND).chain(STEPS_IN_DAYS);
    if unit == Unit::Number || span.magnitude() > LAST_DAY {
        multiples(span, round_step(least_step))
    } else if least_step < SECOND / 2.0 {
        multiples(span, round_step(least_step / SECOND) * SECOND)
    } else if let Some(step) = even_steps.find(|&step| step >= least_step) {
        multiples(span, step)
    } else {
        starts_of_months(span, least_step)
    }
}

//! Round places along an axis: 1, 2 or 5 times a power of ten, or whole units of the calendar.

use jiff::civil::Date;

use crate::data::Unit;
use crate::data::date::days_of;
use crate::stats::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Ticks {
    pub places: Vec<f64>,
    /// About how far apart they are, which says how exactly they must be labelled.
    pub step: f64,
}

/// The least round number that is at least this.
pub fn round_step(least: f64) -> f64 {
    let power = libm::exp10(least.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|&step| step >= least * (1.0 - 1e-9))
        .unwrap_or(10.0 * power)
}

fn multiples(span: Span, step: f64) -> Ticks {
    let first = (span.low / step - 1e-9).ceil();
    let mut places: Vec<f64> =
        (0..200).map(|index| (first + f64::from(index)) * step + 0.0).take_while(|&place| place <= span.high).collect();
    places.dedup();
    Ticks { places, step }
}

/// At most about `room` ticks.
pub fn ticks(span: Span, unit: Unit, room: usize) -> Ticks {
    const SECOND: f64 = 1.0 / 86_400.0;
    const CLOCK: [f64; 17] =
        [1., 2., 5., 10., 15., 30., 60., 120., 300., 600., 900., 1800., 3600., 7200., 10_800., 21_600., 43_200.];
    const MONTH: f64 = 30.44;
    let least = span.radius() / room.max(1) as f64 * 2.0;
    if unit == Unit::Number || span.magnitude() > 2e6 {
        return multiples(span, round_step(least));
    } else if least < SECOND / 2.0 {
        return multiples(span, round_step(least / SECOND) * SECOND);
    } else if let Some(step) =
        CLOCK.map(|seconds| seconds * SECOND).into_iter().chain([1.0, 2.0, 7.0, 14.0]).find(|&step| step >= least)
    {
        return multiples(span, step);
    }
    let months = [1, 2, 3, 6].into_iter().find(|&months| f64::from(months) * MONTH >= least);
    let months = months.unwrap_or_else(|| 12 * round_step((least / 365.25).max(1.0)) as i32);
    let first = ((span.low / MONTH) as i32 + 1970 * 12 - 24).div_euclid(months);
    let start_of = |month: i32| {
        Date::new(month.div_euclid(12).try_into().ok()?, month.rem_euclid(12) as i8 + 1, 1).ok().map(days_of)
    };
    let places = (first..first + 200)
        .filter_map(|index| start_of(index * months))
        .filter(|&place| span.contains(place))
        .collect();
    Ticks { places, step: f64::from(months) * MONTH }
}

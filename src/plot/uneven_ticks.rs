//! Round values along a transformed axis, where even steps would crowd at one end.

use super::scale::Scale;
use super::ticks::round_step;
use crate::analysis::Transform;
use crate::stats::Span;

/// Where one end of an axis is stretched no more than so many times the other, even steps read best.
const NEARLY_EVEN: f64 = 2.5;
/// The same for a log axis, in powers of ten.
const FEW_DECADES: f64 = 0.65;
/// Over more powers of ten than this, the powers alone are enough.
const MANY_DECADES: f64 = 3.5;
/// First digits, the roundest first.
const ROUND_DIGITS: [f64; 12] = [1.0, 5.0, 2.0, 3.0, 4.0, 6.0, 8.0, 1.5, 2.5, 7.0, 1.2, 9.0];
/// So many powers of ten below its largest value, a root's or an inverse's axis has no more room for ticks.
const DECADES_TRIED: i32 = 6;

/// The values that some places stand for. A frame's margin may reach past the end of the transform's range.
pub fn values_in(places: Span, scale: Scale) -> Option<Span> {
    let range = match scale.transform {
        Transform::None => places,
        Transform::Log | Transform::Log10 => Span { low: scale.place(1e-307), high: scale.place(1e308) },
        Transform::Sqrt | Transform::Square => Span { low: 0.0, high: f64::MAX },
        Transform::Inverse if scale.data.high > 0.0 => Span { low: places.high.abs() / 1e3, high: f64::MAX },
        Transform::Inverse => Span { low: f64::MIN, high: -places.low.abs() / 1e3 },
    };
    let low = places.low.max(range.low);
    let high = places.high.min(range.high);
    (low < high).then_some(Span::between(scale.value(low)?, scale.value(high)?))
}

/// The double nearest to digits × 10^power, so that it prints short.
fn decimal(digits: f64, power: i32) -> f64 {
    format!("{digits}e{power}").parse().unwrap_or(f64::NAN)
}

fn logarithmic(values: Span, decades: f64, room: usize) -> Vec<f64> {
    let room_in_a_decade = room as f64 / decades;
    let digits: &[f64] = match room_in_a_decade {
        _ if decades > MANY_DECADES => &[1.0],
        3.0.. => &[1.0, 2.0, 5.0],
        2.0.. => &[1.0, 3.0],
        _ => &[1.0],
    };
    let least_step = room_in_a_decade.recip().ceil();
    let step = if least_step <= 5.0 { least_step } else { round_step(least_step) } as i32;
    let powers = values.low.log10().floor() as i32..=values.high.log10().ceil() as i32;
    let mut ticks = Vec::new();
    for power in powers.filter(|power| power % step == 0) {
        ticks.extend(digits.iter().map(|&digits| decimal(digits, power)));
    }
    ticks.retain(|&value| values.contains(value));
    ticks
}

/// Takes the roundest values first, each if it leaves room beside those that are taken.
fn roundest(places: Span, values: Span, scale: Scale, room: usize) -> Vec<f64> {
    let sign = values.middle().signum();
    let top = values.magnitude().log10().floor() as i32;
    let mut candidates = vec![0.0];
    for digits in ROUND_DIGITS {
        candidates.extend((top - DECADES_TRIED..=top).rev().map(|power| sign * decimal(digits, power)));
    }
    let share = |value: f64| places.share(scale.place(value));
    let mut ticks: Vec<f64> = Vec::new();
    for value in candidates.into_iter().filter(|&value| values.contains(value)) {
        if ticks.iter().all(|&taken| (share(taken) - share(value)).abs() * room as f64 >= 1.0) {
            ticks.push(value);
        }
    }
    ticks
}

fn is_nearly_even(values: Span, scale: Scale) -> bool {
    let length = |from: f64, to: f64| (scale.place(values.at(to)) - scale.place(values.at(from))).abs();
    let ends = Span::between(length(0.01, 0.2), length(0.8, 0.99));
    ends.high <= NEARLY_EVEN * ends.low
}

/// At most about `room` round values, or `None` where even steps will do.
pub fn uneven_ticks(places: Span, values: Span, scale: Scale, room: usize) -> Option<Vec<f64>> {
    if scale.is_logarithmic() {
        let decades = values.high.log10() - values.low.log10();
        match decades {
            ..FEW_DECADES => None,
            ..1.0 => Some(roundest(places, values, scale, room)),
            _ => Some(logarithmic(values, decades, room)),
        }
    } else {
        (!is_nearly_even(values, scale)).then(|| roundest(places, values, scale, room))
    }
}

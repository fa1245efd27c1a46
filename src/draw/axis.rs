//! Ticks that stay apart along an axis, and their labels.

use crate::data::Unit;
use crate::plot::Scale;
use crate::plot::ticks::{Ticks, ticks};
use crate::plot::uneven_ticks::{uneven_ticks, values_in};
use crate::present::number::{self, fixed};
use crate::stats::Span;

const MINUTE: f64 = 0.000_69;
/// An axis shorter than this leaves the year out of its dates.
const NARROW: f64 = 50.0;
/// A plain label may be this long before one with an exponent is preferred.
const LONGEST_PLAIN: usize = 7;

#[derive(Clone, Debug, PartialEq)]
pub struct Tick {
    /// Of the way along the axis.
    pub share: f64,
    pub label: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Axis {
    pub ticks: Vec<Tick>,
}

/// How a date or a time of day is written, so that neighbouring ticks differ.
fn calendar_pattern(step: f64, span: Span, unit: Unit, length: f64) -> &'static str {
    match (unit, step) {
        (Unit::Date, 360.0..) => "%Y",
        (Unit::Date, 28.0..) => "%Y-%m",
        (Unit::Date, 1.0..) if length < NARROW => "%b %-d",
        (Unit::Date, 1.0..) => "%Y-%m-%d",
        (Unit::Date, _) if span.radius() > 0.5 => "%m-%d %H:%M",
        (_, MINUTE..) => "%H:%M",
        _ => "%H:%M:%S%.f",
    }
}

fn power_of_ten(value: f64) -> f64 {
    (value.abs().log10() + 1e-9).floor()
}

fn number_labels(ticks: &Ticks) -> Vec<String> {
    let last_digit = power_of_ten(ticks.step);
    let plain: Vec<String> = ticks.places.iter().map(|&place| fixed(place, (-last_digit).max(0.0) as usize)).collect();
    let with_exponent = |&place: &f64| match place {
        0.0 => "0".to_owned(),
        _ => format!("{place:.*e}", (power_of_ten(place) - last_digit).clamp(0.0, 16.0) as usize).replace(".0e", "e"),
    };
    let compact: Vec<String> = ticks.places.iter().map(with_exponent).collect();
    let longest = |labels: &[String]| labels.iter().map(String::len).max().unwrap_or(0);
    if longest(&plain) > LONGEST_PLAIN && longest(&compact) < longest(&plain) { compact } else { plain }
}

/// Each with no more digits than its own, as 0.1, 1 and 10.
fn uneven_labels(values: &[f64]) -> Vec<String> {
    let plain: Vec<String> = values.iter().map(f64::to_string).collect();
    if plain.iter().all(|label| label.len() <= LONGEST_PLAIN) {
        return plain;
    }
    values.iter().map(|&value| if value == 0.0 { "0".to_owned() } else { format!("{value:e}") }).collect()
}

fn labels(ticks: &Ticks, span: Span, unit: Unit, length: f64) -> Vec<String> {
    let is_within_a_day = span.low > -0.1 && span.high < 1.1;
    match unit {
        Unit::Number => number_labels(ticks),
        Unit::Time if !is_within_a_day => {
            ticks.places.iter().map(|&place| number::value(place, unit, 3, ticks.step)).collect()
        }
        Unit::Date | Unit::Time | Unit::Unix { .. } => {
            let pattern = calendar_pattern(ticks.step, span, unit, length);
            let dated = ticks.places.iter().map(|&place| Some(number::date_time(place)?.strftime(pattern).to_string()));
            dated.collect::<Option<_>>().unwrap_or_else(|| number_labels(ticks))
        }
    }
}

impl Axis {
    /// The most ticks that stay apart along `length`, where a label takes up what `needs` says.
    pub fn new(span: Span, scale: Scale, length: f64, needs: impl Fn(&str) -> f64) -> Self {
        let with_room = |room: usize| {
            if scale.is_uneven() { Self::uneven(span, scale, room) } else { Self::even(span, scale.unit, length, room) }
        };
        let most = (length / needs("0")).clamp(2.0, 10.0) as usize;
        let candidates = (1..=most + 2).rev().map(with_room);
        let clear: Vec<Self> =
            candidates.filter(|axis| axis.ticks.len() >= 2 && axis.is_clear(length, &needs)).collect();
        let is_neat = |axis: &&Self| !scale.is_uneven() && axis.ticks.len() >= 3 && axis.is_on_whole_cells(length);
        let best = clear.iter().find(is_neat).or(clear.first());
        // A scale needs two ticks, even if they are crowded.
        best.cloned().or_else(|| (2..12).map(with_room).find(|axis| axis.ticks.len() >= 2)).unwrap_or_default()
    }

    /// Round values in the file's own units, at the places that a transform gives them.
    fn uneven(span: Span, scale: Scale, room: usize) -> Self {
        let Some(values) = values_in(span, scale) else { return Self::default() };
        let tick = |(value, label): (&f64, String)| Tick { share: span.share(scale.place(*value)), label };
        let mut placed: Vec<Tick> = match uneven_ticks(span, values, scale, room) {
            Some(round) => round.iter().zip(uneven_labels(&round)).map(tick).collect(),
            None => {
                let even = ticks(values, Unit::Number, room);
                even.places.iter().zip(number_labels(&even)).map(tick).collect()
            }
        };
        placed.sort_by(|a, b| a.share.total_cmp(&b.share));
        Self { ticks: placed }
    }

    fn even(span: Span, unit: Unit, length: f64, room: usize) -> Self {
        if let (Unit::Unix { .. }, Some(per_day)) = (unit, unit.per_day()) {
            return Self::even(Span { low: span.low / per_day, high: span.high / per_day }, Unit::Date, length, room);
        }
        let ticks = ticks(span, unit, room);
        let labelled = ticks.places.iter().zip(labels(&ticks, span, unit, length));
        Self { ticks: labelled.map(|(&place, label)| Tick { share: span.share(place), label }).collect() }
    }

    fn is_clear(&self, length: f64, needs: impl Fn(&str) -> f64) -> bool {
        let mut neighbours = self.ticks.iter().zip(&self.ticks[1..]);
        neighbours
            .all(|(tick, next)| (next.share - tick.share) * length >= (needs(&tick.label) + needs(&next.label)) / 2.0)
    }

    fn is_on_whole_cells(&self, length: f64) -> bool {
        let gap = (self.ticks[1].share - self.ticks[0].share) * length;
        (gap - gap.round()).abs() < 1e-3
    }

    pub fn longest_label(&self) -> Option<usize> {
        self.ticks.iter().map(|tick| tick.label.len()).max()
    }
}

//! What the slope means, in one sentence that reads well with any name. It claims association, never cause.

use std::f64::consts::LOG10_E;

use super::names::{self, NamedUnit};
use super::number::{brief, p_equals, percent};
use super::period::Period;
use crate::analysis::{Analysis, Transform};
use crate::data::Column;

/// Under a logarithm, how far the model's scale moves when the natural logarithm moves by 1.
fn per_natural_log(transform: Transform) -> Option<f64> {
    match transform {
        Transform::Log => Some(1.0),
        Transform::Log10 => Some(LOG10_E),
        _ => None,
    }
}

/// "4.4 mm in length". The unit is that of the cells, or one that the name ends in.
fn amount_in(amount: f64, name: &str, column: &Column, transform: Transform) -> String {
    let amount = brief(amount, 4);
    match (names::unit(column, transform), names::unit_in_name(name).filter(|_| transform == Transform::None)) {
        (None, Some(NamedUnit { name, unit })) => format!("{amount} {unit} in {name}"),
        (Some(unit), _) => format!("{amount} {unit} in {name}"),
        (None, None) => format!("{amount} in {}", names::transformed(name, transform)),
    }
}

/// A step in x that a reader can picture.
struct Step {
    /// On the model's scale.
    size: f64,
    words: String,
}

fn step_in_x(analysis: &Analysis) -> Step {
    let transform = analysis.spec.model.x_transform;
    if let Some(scale) = per_natural_log(transform) {
        Step { size: scale * 1.01f64.ln(), words: format!("A rise of 1% in {}", analysis.x_name()) }
    } else if let Some(period) = Period::of(analysis) {
        Step { size: period.length, words: format!("Each {}", period.name) }
    } else {
        Step {
            size: 1.0,
            words: format!("A rise of {}", amount_in(1.0, analysis.x_name(), &analysis.selection.x, transform)),
        }
    }
}

/// A change on the model's scale of y, in the terms that suit its size.
fn change_in_y(analysis: &Analysis, change: f64) -> String {
    let y = analysis.y_name();
    let transform = analysis.spec.model.y_transform;
    let way = if change > 0.0 { "rise" } else { "fall" };
    if let Some(log_ratio) = per_natural_log(transform).map(|scale| change / scale) {
        let growth = log_ratio.exp_m1();
        if (-0.9..2.0).contains(&growth) {
            return format!("a {way} of {} in {y}", percent(growth.abs(), if growth.abs() < 0.01 { 2 } else { 3 }));
        } else if change.abs() < 200.0 {
            return format!("{y} being multiplied by {}", brief(log_ratio.exp(), 3));
        }
    }
    match analysis.y_unit().per_day() {
        Some(per_day) => format!(
            "{y} being {} days {}",
            brief(change.abs() / per_day, 4),
            if change > 0.0 { "later" } else { "earlier" }
        ),
        None => format!("a {way} of {}", amount_in(change.abs(), y, &analysis.selection.y, transform)),
    }
}

fn of_slope(analysis: &Analysis) -> String {
    if let Some(bias) = super::measured::bias(analysis) {
        return bias;
    }
    let slope = analysis.model.slope();
    if slope.estimate == 0.0 {
        return format!("The line is level: {} does not move with {}.", analysis.y_name(), analysis.x_name());
    }
    let doubt = if analysis.model.is_significant(slope) == Some(false) { ", but that could be chance" } else { "" };
    let spec = &analysis.spec.model;
    if spec.differences {
        let x = names::transformed(analysis.x_name(), spec.x_transform);
        let y = names::transformed(analysis.y_name(), spec.y_transform);
        return format!(
            "From row to row, a rise of 1 in {x} goes with a change of {} in {y}{doubt}.",
            brief(slope.estimate, 4)
        );
    }
    let step = step_in_x(analysis);
    format!("{} goes with {}{doubt}.", step.words, change_in_y(analysis, step.size * slope.estimate))
}

fn of_last_power(analysis: &Analysis) -> String {
    let last = analysis.model.coefficient(analysis.spec.model.shape.degree, 0.0);
    let term = names::term(analysis, last.power);
    match analysis.model.is_significant(last) {
        Some(true) => format!("The last power, {term}, earns its place ({}).", p_equals(last.p)),
        Some(false) => format!("The last power, {term}, adds little ({}): try a lower degree.", p_equals(last.p)),
        None => "The curve passes through every point.".into(),
    }
}

/// What the slope means, or what a curve's last power adds.
pub fn meaning(analysis: &Analysis) -> String {
    let meaning = if analysis.spec.model.is_straight() { of_slope(analysis) } else { of_last_power(analysis) };
    match analysis.group_name() {
        Some(group) => format!("Pooled over {group}: {meaning}"),
        None if analysis.spec.model.is_adjusted() => {
            format!("Allowing for {}: {meaning}", names::adjusting_columns(analysis))
        }
        None => meaning,
    }
}

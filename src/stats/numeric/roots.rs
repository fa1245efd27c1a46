//! Zeros of functions of one variable.

/// Far more than the Illinois method needs to reach the last digit.
const MOST_ITERATIONS: usize = 200;

/// The positive zero of a rising function, or NaN if it has none in range.
///
/// It is bracketed by stepping out from a guess, by a relative step that doubles each time.
pub fn positive_root(guess: f64, mut step: f64, rising: impl Fn(f64) -> f64) -> f64 {
    let root_is_above = rising(guess) < 0.0;
    let mut near = guess;
    loop {
        let far = if root_is_above { near * (1.0 + step) } else { near / (1.0 + step) };
        if !far.is_normal() {
            return f64::NAN;
        }
        let root_is_above_far = rising(far) < 0.0;
        if root_is_above_far != root_is_above {
            return root_between(near, far, rising);
        }
        near = far;
        step *= 2.0;
    }
}

/// The zero of a function that changes sign between two points, by the Illinois form of false position
/// (Dowell and Jarratt 1971).
pub fn root_between(mut old: f64, mut new: f64, function: impl Fn(f64) -> f64) -> f64 {
    let mut at_old = function(old);
    let mut at_new = function(new);
    for _ in 0..MOST_ITERATIONS {
        if at_new == 0.0 || (new - old).abs() <= f64::EPSILON * new.abs() {
            break;
        }
        let secant_share = at_new / (at_new - at_old);
        // An infinite value leaves no secant, so the bracket is halved.
        let share = if secant_share > 0.0 && secant_share <= 1.0 { secant_share } else { 0.5 };
        let next = new + (old - new) * share;
        if next == new {
            break;
        }
        let at_next = function(next);
        if (at_next < 0.0) == (at_new < 0.0) {
            // The old end stays once more. Halving its value keeps it from staying for ever.
            at_old /= 2.0;
        } else {
            old = new;
            at_old = at_new;
        }
        new = next;
        at_new = at_next;
    }
    new
}

//! Finds a value such as a lone 999 that may stand for "missing", though it was not plain enough to be read so.

use super::summaries::{greatest, least};
use crate::data::is_nines;

/// The codes that surveys and instruments commonly use, besides those of nines.
const OTHER_CODES: [f64; 4] = [-1.0, -9.0, -999.25, -32768.0];
/// Smaller nines, such as 9.9, are too often true values.
const LEAST_NINES: f64 = 99.0;
/// How far a code must lie from all other values, as a share of their range, when it occurs once.
const GAP_IF_LONE: f64 = 1.0;
/// The same when it is repeated, which a true extreme seldom is.
const GAP_IF_REPEATED: f64 = 0.3;

pub struct Code {
    pub value: f64,
    pub points: Vec<usize>,
}

fn is_customary(value: f64) -> bool {
    is_nines(value) && value.abs() >= LEAST_NINES || OTHER_CODES.contains(&value)
}

/// A customary code that is the greatest or least value, and lies well apart from the others.
pub fn find(values: &[f64]) -> Option<Code> {
    [greatest(values), least(values)].into_iter().filter(|&end| is_customary(end)).find_map(|value| {
        let points: Vec<usize> = (0..values.len()).filter(|&point| values[point] == value).collect();
        let others: Vec<f64> = values.iter().copied().filter(|&other| other != value).collect();
        let low = least(&others);
        let high = greatest(&others);
        let gap = (value - high).max(low - value);
        let needed = if points.len() > 1 { GAP_IF_REPEATED } else { GAP_IF_LONE };
        // −1 is an ordinary value on a scale such as −1, 0, 1, and among other values of its size.
        let is_ordinary = value == -1.0 && gap <= 2.0;
        let stands_apart = high > low && gap > needed * (high - low);
        (stands_apart && !is_ordinary && points.len() < others.len()).then_some(Code { value, points })
    })
}

//! Finds a value such as 999 that stands for "missing".

use super::summaries::{greatest, least};

/// The codes that surveys and instruments commonly use.
const CODES: [f64; 22] = [
    99.0, 999.0, 9999.0, 99999.0, 999999.0, 9999999.0, 99.9, 99.99, 999.9, 999.99, 9999.9, -1.0, -9.0, -99.0, -999.0,
    -9999.0, -99999.0, -99.9, -99.99, -999.9, -999.25, -32768.0,
];
/// How far a code must lie from all other values, as a share of their range, when it occurs once.
const GAP_IF_LONE: f64 = 1.0;
/// The same when it is repeated, which a true extreme seldom is.
const GAP_IF_REPEATED: f64 = 0.3;

pub struct Code {
    pub value: f64,
    pub points: Vec<usize>,
}

/// A customary code that is the greatest or least value, and lies well apart from the others.
pub fn find(values: &[f64]) -> Option<Code> {
    [greatest(values), least(values)].into_iter().filter(|end| CODES.contains(end)).find_map(|value| {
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

//! The changes from each used row to the next, in which two drifting series no longer look related.

use std::sync::Arc;

use crate::base::{Mask, Series};
use crate::stats::{Points, Sample};

/// Changes that differ by no more than this share of their size are equal. It is the tolerance of R's `lm`.
const EQUAL_SHARE: f64 = 1e-7;

/// NaN in the first used row and in those that are not used.
fn changes(values: &Series, used: &Mask) -> Series {
    Series::build(values.len(), |rows, changes| {
        changes.fill(f64::NAN);
        let mut before = used.before(rows.start).next().map_or(f64::NAN, |row| values.get(row));
        for row in used.members(rows.clone()) {
            changes[row - rows.start] = values.get(row) - before;
            before = values.get(row);
        }
    })
}

/// A row holds its change from the used row before it, so the first has none.
pub fn differences(sample: &Sample) -> Sample {
    let x = changes(&sample.x, &sample.used);
    let y = changes(&sample.y, &sample.used);
    let used = Mask::matching(&x, f64::is_finite).and(&Mask::matching(&y, f64::is_finite));
    Sample { x, y, used: Arc::new(used), ..sample.clone() }
}

/// The changes of a column that is adjusted for, where `differenced` is the [`differences`] of `levels`.
///
/// Even steps, such as 0.1, differ by their rounding, which must not be taken for something to adjust for.
pub fn adjusting_changes(values: &Series, levels: &Sample, differenced: &Sample) -> Series {
    let steps = changes(values, &levels.used);
    let span = Sample { x: steps.clone(), ..differenced.clone() }.extent().x;
    if span.radius() <= EQUAL_SHARE * span.magnitude() { steps.map(|_| span.middle()) } else { steps }
}

//! Measures all pairs for the explorer, handing over what it has as it goes.

use std::time::{Duration, Instant};

use super::results::Query;
use crate::analysis::Refusal;
use crate::analysis::pairs::{Overview, candidates, survey};

const FIRST_SHOWING: Duration = Duration::from_millis(60);

pub fn run(query: &Query, show: impl Fn(Overview)) -> Result<Overview, Refusal> {
    let started = Instant::now();
    let mut next_showing = FIRST_SHOWING;
    survey(&query.table, &query.spec.rows, &candidates(query.table.schema()), |survey| {
        if started.elapsed() >= next_showing {
            show(survey.so_far());
            // Ever more seldom, since each showing sorts all the pairs so far.
            next_showing = started.elapsed().mul_f32(1.2) + FIRST_SHOWING;
        }
    })
}

//! Waits for the input to change, and brings a fit up to date with the rows that have come.

use std::time::{Duration, Instant};

use super::results::Query;
use super::shared::Shared;
use crate::analysis::{Analysis, Part, Refusal};
use crate::base::Cancel;
use crate::data::{Change, ReadError, Table};

const LOOK_WHILE_FOLLOWING: Duration = Duration::from_millis(200);
const LOOK_OTHERWISE: Duration = Duration::from_secs(1);
/// After a refit comes a rest so many times as long as its threads worked, so that following takes a small share of a core.
/// It allows for the plots, which are drawn afterwards.
const REST_FOR_WORK: u32 = 20;
/// Fewer rows than this are worked on by one thread.
const ROWS_FOR_A_THREAD: usize = 1 << 16;

#[derive(Clone, PartialEq)]
pub struct Watch {
    /// The longest so far.
    pub table: Shared<Table>,
    pub takes_in_rows: bool,
    /// It ends by then, even with no news.
    pub until: Option<Instant>,
}

pub enum Sighting {
    Nothing,
    Rows(Shared<Table>),
    /// One that is no mere addition of rows, or that is not being followed.
    Change(Change),
    Failed(ReadError),
}

pub struct Watched {
    pub sighting: Sighting,
    pub at: Instant,
}

impl Watch {
    fn new_rows(&self) -> Option<Sighting> {
        match self.table.grown() {
            Ok(grown) => (grown.rows() > self.table.rows()).then(|| Sighting::Rows(Shared::new(grown))),
            Err(ReadError::Changed) => Some(Sighting::Change(Change::CutShort)),
            Err(error) => Some(Sighting::Failed(error)),
        }
    }

    fn sighting(&self) -> Sighting {
        let source = self.table.source();
        let Some(watched) = source.watched() else { return Sighting::Nothing };
        let pause = if self.takes_in_rows { LOOK_WHILE_FOLLOWING } else { LOOK_OTHERWISE };
        let mut last_read = None;
        while self.until.is_none_or(|until| Instant::now() < until) {
            let change = watched.change_after(pause, source.origin());
            Cancel::current().check();
            match change {
                None => {}
                Some(Change::Grown) if self.takes_in_rows => {
                    let stamp = Some(watched.stamp());
                    if std::mem::replace(&mut last_read, stamp) != stamp
                        && let Some(sighting) = self.new_rows()
                    {
                        return sighting;
                    }
                }
                // Of a pipe whose rows cannot be taken in, only the end is news.
                Some(Change::Grown) if watched.is_pipe() => {}
                Some(change) => return Sighting::Change(change),
            }
        }
        Sighting::Nothing
    }

    pub(super) fn run(self) -> Watched {
        let sighting = self.sighting();
        Watched { sighting, at: Instant::now() }
    }
}

pub struct Refitted {
    pub query: Query,
    pub analysis: Result<Shared<Analysis>, Refusal>,
    /// The next refit waits until then.
    pub rests_until: Instant,
}

/// With its checks and its diagnosis, so that the panes change once and do not flicker.
pub(super) fn refit(query: Query) -> Refitted {
    let started = Instant::now();
    let analysis = query.analyse(None);
    if let Ok(analysis) = &analysis {
        [Part::Extremes, Part::Checks, Part::Diagnosis].into_iter().for_each(|part| analysis.prepare(part));
    }
    let threads = query.table.rows().div_ceil(ROWS_FOR_A_THREAD).min(rayon::current_num_threads()) as u32;
    Refitted { query, analysis, rests_until: Instant::now() + started.elapsed() * threads * REST_FOR_WORK }
}

//! What is known of changes to the input, and of the rows that have yet to be fitted.

use std::time::Instant;

use crate::data::{Change, ReadError, Table};
use crate::tui::jobs::Shared;

/// What is done about changes to the input.
#[derive(Default)]
pub enum Attention {
    /// A live input is followed, and of any other the first change is noticed.
    #[default]
    Watching,
    Paused,
    /// The input is not followed, and is no longer what was read.
    Outdated(Change),
    Stopped(ReadError),
}

#[derive(Default)]
pub struct Growth {
    pub attention: Attention,
    /// It has failed, or has been given up.
    pub is_pipe_over: bool,
    /// With more rows than the session's own.
    pub(super) newest: Option<Shared<Table>>,
    /// The table that is being fitted in the background, which stays the same however many rows come meanwhile.
    pub refitting: Option<Shared<Table>>,
    pub rests_until: Option<Instant>,
}

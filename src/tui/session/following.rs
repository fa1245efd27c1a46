//! Rows that arrive while the table is open. They show in the table at once, and in the fit when its turn comes.

use std::time::Instant;

use super::growth::Attention;
use super::model::{Results, Session};
use crate::data::Table;
use crate::tui::jobs::{Job, Shared, Watch};

impl Session {
    /// The table whose rows the Data pane shows.
    pub fn newest_table(&self) -> &Shared<Table> {
        self.growth.newest.as_ref().unwrap_or(&self.table)
    }

    pub fn is_following(&self) -> bool {
        matches!(self.growth.attention, Attention::Watching) && self.table.source().can_be_followed()
    }

    pub fn watch(&self) -> Option<Job> {
        let growth = &self.growth;
        let watched = self.table.source().watched()?;
        let awaits_news = match growth.attention {
            Attention::Watching => true,
            // What looked like damage may be a note or another table, which the whole of the pipe will show.
            Attention::Stopped(_) => watched.is_pipe() && !growth.is_pipe_over,
            Attention::Paused | Attention::Outdated(_) => false,
        };
        if !awaits_news {
            return None;
        }
        let until = growth.rests_until.filter(|_| growth.newest.is_some() && growth.refitting.is_none());
        Some(Job::Watch(Watch { table: self.newest_table().clone(), takes_in_rows: self.is_following(), until }))
    }

    /// A cursor on the last row stays on the last row.
    pub fn keep_cursor_at_end_of(&mut self, longer: &Table) {
        if self.cursor + 1 == self.newest_table().rows() && self.sheet.sorting.is_none() && self.marking.brush.is_none()
        {
            self.cursor = longer.rows() - 1;
        }
    }

    pub fn take_in(&mut self, longer: Shared<Table>) {
        self.keep_cursor_at_end_of(&longer);
        self.growth.newest = Some(longer);
    }

    pub fn refit_if_rested(&mut self, now: Instant) {
        let growth = &mut self.growth;
        if growth.refitting.is_none() && growth.rests_until.is_none_or(|until| now >= until) {
            growth.refitting = growth.newest.clone();
        }
    }

    /// Makes a longer table the one that is analysed.
    pub fn move_on_to(&mut self, table: Shared<Table>) {
        self.growth.newest.take_if(|newest| *newest == table);
        self.growth.refitting = None;
        self.table = table;
        self.forget_rankings();
    }

    /// Whatever is asked anew is asked of all the rows.
    pub fn catch_up(&mut self) {
        if let Some(newest) = self.growth.newest.clone() {
            self.move_on_to(newest);
        }
    }

    /// They are kept by their spec, and so would outlive their rows.
    pub fn forget_rankings(&mut self) {
        let Results { columns, overview, transforms, .. } = &mut self.results;
        *columns = Default::default();
        *overview = Default::default();
        *transforms = Default::default();
    }
}

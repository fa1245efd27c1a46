//! Acts on what becomes of the input: more rows, another file under its name, or the end of a pipe.

use super::outcomes;
use crate::data::{Change, ReadOptions};
use crate::tui::jobs::{Reason, Refitted, RowCheck, Sighting, Watched};
use crate::tui::session::Attention;
use crate::tui::state::State;
use crate::tui::workspace::Workspace;

pub const CANNOT_FOLLOW: &str = "Only one table of plain UTF-8 text, or JSON lines, can be followed; F5 reloads.";

/// Starts following, pauses it, or takes it up again.
pub fn toggle(workspace: &mut Workspace) {
    let Some(session) = &mut workspace.session else { return };
    let source = session.table.source();
    if workspace.progress.is_some() {
        workspace.warn("The file is still being read.");
    } else if session.is_following() {
        session.growth.attention = Attention::Paused;
        session.catch_up();
        workspace.say("Paused; W follows again.");
    } else if matches!(session.growth.attention, Attention::Paused) {
        session.growth.attention = Attention::Watching;
    } else if source.is_piped() || source.watched().is_none() {
        workspace.warn("No more rows can come, so there is nothing to follow.");
    } else {
        // Its last line may have been unfinished when it was read.
        let options = ReadOptions { follow: true, ..source.options().clone() };
        workspace.read_again(options, workspace.row_check(), Reason::GoesOn);
    }
}

fn changed(workspace: &mut Workspace, change: Change) {
    let Some(session) = &mut workspace.session else { return };
    let options = session.table.source().options().clone();
    match change {
        Change::PipeFailed(error) => {
            session.growth.attention = Attention::Stopped(error);
            session.growth.is_pipe_over = true;
        }
        // Read whole, it gives what a file would: its last line, its totals, and the best pair of all its rows.
        Change::PipeEnded => {
            let is_untouched = session.spec == session.history.first && session.history.undo.is_empty();
            workspace.read_again(options, RowCheck::Needless, Reason::GoesOn);
            workspace.opening.iter_mut().filter(|_| is_untouched).for_each(|opening| opening.carried = None);
        }
        _ if session.is_following() => workspace.read_again(options, workspace.row_check(), Reason::Replaced(change)),
        _ => {
            let news = match change {
                Change::Grown => "The file has grown; F5 reloads it, and W follows it.",
                _ => "The file has changed; F5 reloads it.",
            };
            session.growth.attention = Attention::Outdated(change);
            workspace.warn(news);
        }
    }
}

pub fn watched(workspace: &mut Workspace, Watched { sighting, at }: Watched) {
    let Some(session) = &mut workspace.session else { return };
    match sighting {
        Sighting::Nothing => {}
        Sighting::Rows(longer) => session.take_in(longer),
        Sighting::Change(change) => return changed(workspace, change),
        Sighting::Failed(error) => {
            session.growth.attention = Attention::Stopped(error);
            session.catch_up();
            workspace.message = None;
        }
    }
    session.refit_if_rested(at);
}

pub fn refitted(state: &mut State, Refitted { query, analysis, rests_until }: Refitted) {
    let Some(session) = &mut state.workspace.session else { return };
    session.growth.rests_until = Some(rests_until);
    session.move_on_to(query.table.clone());

    outcomes::answered(state, query, analysis);
}

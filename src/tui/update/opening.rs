//! Takes in a file as it opens, or says why it did not.

use super::following::CANNOT_FOLLOW;
use crate::analysis::choice::Chosen;
use crate::analysis::order::{SortKey, Sorting};
use crate::analysis::{Refusal, Spec};
use crate::data::{Change, Form, ReadError, Table};
use crate::plot::ViewOptions;
use crate::present::number::{count, counted};
use crate::present::sentences::{self, capitalised};
use crate::tui::jobs::{Complaint, Opened, Reason, Shared};
use crate::tui::overlays;
use crate::tui::session::{Attention, Growth, Session};
use crate::tui::state::State;

/// On a lower screen the bands would crowd the points, so there they wait for `b`.
const LEAST_HEIGHT_FOR_BANDS: u16 = 30;

pub fn ask_how_to_read(state: &mut State, error: Option<ReadError>) {
    if let Some(opening) = &state.workspace.opening {
        state.overlay = Some(overlays::ways_to_read(error, opening.options.clone(), state.session()));
        state.held.clear();
    }
}

/// More rows of the same input. What the user has changed meanwhile stays.
fn grown(mut session: Session, table: Shared<Table>, spec: Spec, chosen: Chosen) -> Session {
    let before = session.table.clone();
    // Each reading numbers its formulas afresh.
    let moved = |spec: &Spec| spec.moved(|column| table.schema().place_of(column, before.schema()));
    let history = &mut session.history;
    history.undo = history.undo.iter().filter_map(moved).collect();
    history.redo = history.redo.iter().filter_map(moved).collect();
    let was_untouched = session.spec == history.first;
    history.first = moved(&history.first).filter(|_| !was_untouched).unwrap_or(spec.clone());
    if history.undo.is_empty() {
        session.chosen = chosen;
    }
    session.spec = moved(&session.spec).filter(|_| !history.undo.is_empty()).unwrap_or(spec);
    if before.is_complete() {
        session.keep_cursor_at_end_of(&table);
        session.forget_rankings();
        session.sheet.records.rows.clear();
        session.sheet.sorted.take_if(|_| table.rows() < before.rows());
    }
    Session { table, growth: Growth::default(), ..session }
}

/// A new reading of the file, seen the way the old one was.
fn take_over_view(new: &mut Session, old: Session) {
    if old.history.first != old.spec {
        new.history.first = old.history.first;
    }
    new.fit.options = ViewOptions { zoom: None, ..old.fit.options };
    new.residuals.options = ViewOptions { zoom: None, ..old.residuals.options };
    new.figure = old.figure;
    new.focus = old.focus;
    new.cursor = old.cursor;
    new.sheet.top = old.sheet.top;
    new.sheet.sorting = old.sheet.sorting.and_then(|sorting| match sorting.key {
        SortKey::Column(column) => {
            let key = SortKey::Column(new.table.schema().place_of(column, old.table.schema())?);
            Some(Sorting { key, ..sorting })
        }
        _ => Some(sorting),
    });
}

fn other_sheets(table: &Table) -> Option<String> {
    match table.provenance().form {
        Form::Sheet { name, of: sheets @ 2.. } if table.source().options().sheet.is_none() => {
            Some(format!("This is sheet \"{name}\" of {sheets}; O picks another."))
        }
        _ => None,
    }
}

fn complain(state: &mut State, complaint: Complaint) {
    let clause = match complaint {
        Complaint::Refused(Refusal::Read(error)) if error.setting().is_some() => {
            return ask_how_to_read(state, Some(error));
        }
        Complaint::Refused(refusal) => refusal.to_string(),
        Complaint::OtherColumns => "the columns are not the same, so this is a new fit".into(),
        Complaint::MovedRows(rows) => {
            format!(
                "{} moved or changed, so what you chose there is dropped",
                sentences::row_list(&rows, rows.count(), 4)
            )
        }
    };
    state.workspace.warn(capitalised(&clause));
}

pub fn opened(state: &mut State, Opened { table, spec, chosen, rejected, complaint }: Opened) {
    let workspace = &mut state.workspace;
    let carried = workspace.opening.as_mut().filter(|_| table.is_complete()).and_then(|opening| opening.carried.take());
    let choice = sentences::choice_in_explorer(chosen, &spec.model, table.schema());
    let reason = workspace.opening.as_ref().map_or(Reason::Asked, |opening| opening.reason.clone());
    let is_same_reading = |old: &Session| {
        let is_loading = !old.table.is_complete() && carried.is_none();
        let goes_on = reason == Reason::GoesOn && complaint.is_none();
        (is_loading || goes_on) && old.table.schema().width() == table.schema().width()
    };
    let is_typed = workspace.editing.is_some();
    let mut view = workspace.launch.view;
    view.bands &= workspace.screen.height >= LEAST_HEIGHT_FOR_BANDS;
    workspace.session = Some(match workspace.session.take() {
        None => Session { figure: workspace.launch.figure.clone(), ..Session::new(table.clone(), spec, chosen, view) },
        Some(old) if is_same_reading(&old) => grown(old, table.clone(), spec, chosen),
        Some(old) => {
            let mut new = Session::new(table.clone(), spec, chosen, view);
            take_over_view(&mut new, old);
            state.overlay.take_if(|_| !is_typed);
            new
        }
    });
    if !table.is_complete() {
        return;
    }
    workspace.progress = None;
    let has_complaint = complaint.is_some();
    if let Some(complaint) = complaint {
        complain(state, complaint);
    } else if !rejected.is_empty() {
        workspace.warn(sentences::rejected(&rejected));
    } else {
        let rows_then_and_now = carried.filter(|_| !is_typed && reason == Reason::Asked).map(|carried| {
            format!("Read again: {}, and {} before.", counted(table.rows(), "row"), count(carried.table.rows()))
        });
        workspace.reply(Ok(choice.or(other_sheets(&table)).or(rows_then_and_now)));
    }
    let source = table.source();
    if source.options().follow && !source.is_piped() && !source.can_be_followed() {
        state.workspace.warn(CANNOT_FOLLOW);
    } else if let Reason::Replaced(change) = reason {
        let how = if change == Change::Rotated { "rotated" } else { "cut short or rewritten" };
        let more = state.workspace.message.take().filter(|_| has_complaint).map(|line| format!(" {}", line.text()));
        state.workspace.warn(format!("The file was {how}, and has been read afresh.{}", more.unwrap_or_default()));
    }
}

pub fn not_opened(state: &mut State, refusal: Refusal) {
    let workspace = &mut state.workspace;
    let name = workspace.opening.as_ref().map(|opening| opening.input.origin.name()).unwrap_or_default();
    let failure = format!("{name}: {refusal}");
    // Rows from a reading that failed are no ground for a fit.
    workspace.session.take_if(|session| !session.table.is_complete());
    workspace.progress = None;
    workspace.failure = Some(failure.clone());
    // The same change would only be noticed again.
    if let Some(session) = &mut workspace.session {
        session.growth.is_pipe_over = true;
        session.growth.attention = match &refusal {
            Refusal::Read(error) if session.table.source().is_live() => Attention::Stopped(error.clone()),
            _ => Attention::Outdated(Change::Rewritten),
        };
    }
    state.overlay = None;
    match refusal {
        Refusal::Read(error) if error.setting().is_some() => return ask_how_to_read(state, Some(error)),
        Refusal::Data(_) => ask_how_to_read(state, None),
        _ if workspace.session.is_some() => {}
        _ => state.overlay = overlays::abandon_file(workspace),
    }
    state.workspace.warn(failure);
}

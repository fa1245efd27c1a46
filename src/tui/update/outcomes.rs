//! Takes in what the jobs have found.

use super::{actions, following, opening};
use crate::analysis::{Analysis, Note, Part, Refusal};
use crate::base::memory::OutOfMemory;
use crate::present::{notes, sentences};
use crate::report::Format;
use crate::tui::jobs::{
    Exported, Job, OpeningNews, Outcome, OverlayNews, Preview, Query, SessionNews, Shared, Subject,
};
use crate::tui::keys::SpecAction;
use crate::tui::overlays;
use crate::tui::pane::PlotPane;
use crate::tui::session::{Attention, Refused, Reply, Session};
use crate::tui::state::State;
use crate::tui::workspace::SavedArguments;

pub fn take(state: &mut State, outcome: Outcome) {
    match outcome {
        Outcome::Nothing => mend_if_asked(state),
        Outcome::Opening(OpeningNews::Progress(progress)) => state.workspace.progress = Some(progress),
        Outcome::Opening(OpeningNews::Opened(opened)) => opening::opened(state, *opened),
        Outcome::NotOpened(refusal) => opening::not_opened(state, refusal),
        Outcome::Opening(OpeningNews::Waiting) => state.workspace.awaits_rows = true,
        Outcome::Analysed(query, analysis) => answered(state, query, analysis),
        Outcome::Watched(watched) => following::watched(&mut state.workspace, watched),
        Outcome::Refitted(refitted) => following::refitted(state, refitted),
        Outcome::Exported(result) => exported(state, result),
        Outcome::ForSession(news) => tell_session(state, news),
        Outcome::ForOverlay(news) => tell_overlay(state, news),
        Outcome::Starved(job, error) => give_up(state, job, error),
    }
}

fn mend_if_asked(state: &mut State) {
    // The first rows of a pipe are no ground for a remedy.
    let is_ready = |session: &Session| {
        let source = session.table.source();
        session.has_settled(Part::Diagnosis) && !(source.is_piped() && source.is_live())
    };
    if state.workspace.launch.mend && state.session().is_some_and(is_ready) {
        state.workspace.launch.mend = false;
        state.workspace.in_session(|session| session.change_spec(SpecAction::Mend));
    }
}

fn tell_overlay(state: &mut State, news: OverlayNews) {
    if let Some(next) = actions::in_overlay(state, |overlay, context| overlay.hear(news, context)) {
        actions::follow(state, next);
    }
}

fn tell_session(state: &mut State, news: SessionNews) {
    let is_ranking = matches!(news, SessionNews::ColumnsRanked(..) | SessionNews::TransformsRanked(..));
    state.workspace.in_session(|session| take_into(session, news));
    if is_ranking {
        tell_overlay(state, OverlayNews::Ranked);
    }
}

fn take_into(session: &mut Session, news: SessionNews) -> Reply {
    match news {
        SessionNews::Records(records) => session.sheet.records.replace(records),
        SessionNews::Lost(error) => session.sheet.lost = Some(error.to_string()),
        SessionNews::Drawn(drawn) => {
            let slot = session.slot_mut(drawn.drawing.pane);
            slot.drawn = Some(drawn);
        }
        SessionNews::ColumnsRanked(query, ranking) => session.results.columns.keep(query.spec, ranking),
        SessionNews::Surveyed(query, overview) => session.results.overview.keep(query.spec, overview),
        SessionNews::TransformsRanked(query, ranking) => session.results.transforms.keep(query.spec, ranking),
        SessionNews::Sorted(sorted) => {
            // A new sort starts at its top. The same sort after a refit leaves the cursor where it is.
            if session.sheet.sorted.as_ref().is_none_or(|before| before.task.sorting != sorted.task.sorting) {
                session.cursor = sorted.order.row_at(0);
                session.marking.brush = None;
            }
            session.sheet.sorted = Some(sorted);
        }
        SessionNews::Searched(searched) => {
            let is_new = session.sheet.searched.replace(searched).is_none();
            if is_new {
                return session.go_to_first_match();
            }
        }
        SessionNews::Boxed(boxed, rows) => {
            session.marking.boxed = None;
            return session.settle_box(&boxed, &rows);
        }
    }
    Ok(None)
}

fn exported(state: &mut State, result: Exported) {
    let workspace = &mut state.workspace;
    let finished = workspace.exports.pop_front();
    match result {
        Exported::Written { path, warning } => {
            match warning {
                Some(warning) => workspace.warn(format!("Saved {}, but {warning}.", path.display())),
                None => workspace.say(format!("Saved {}.", path.display())),
            }
            match finished.map(|export| (export.subject, export.product.format())) {
                Some((Subject::Fit(analysis), Format::Arguments)) => {
                    workspace.saved_arguments = Some(SavedArguments { spec: analysis.spec.clone(), path });
                }
                Some((Subject::Draft(draft), _)) => {
                    draft.saved_as.get_or_init(|| path.clone());
                    workspace.editing.iter_mut().for_each(|editing| editing.last_path = Some(path.clone()));
                }
                _ => {}
            }
        }
        Exported::InTheWay(export) => state.overlay = Some(overlays::offer_to_replace(*export)),
        Exported::Failed(reason) => {
            workspace.is_leaving = false;
            workspace.warn(reason);
        }
    }
}

/// Withdraws whatever asked for a job that did not fit in memory, so that it is not run again, and says why.
fn give_up(state: &mut State, job: Job, error: OutOfMemory) {
    let refusal = Refusal::Memory(error);
    match (job, &mut state.workspace.session) {
        (Job::Open(_), _) => return opening::not_opened(state, refusal),
        (Job::Analyse { query, .. }, _) => return refused(state, query, refusal),
        (Job::Draw(drawing), Some(session)) if drawing.options.other_lines => session.fit.options.other_lines = false,
        (Job::Draw(drawing), _) => {
            let query = Query { table: Shared(drawing.analysis.table.clone()), spec: drawing.analysis.spec.clone() };
            return refused(state, query, refusal);
        }
        (Job::RankColumns(query), _) => tell_session(state, SessionNews::ColumnsRanked(query, Err(refusal))),
        (Job::Survey(query), _) => tell_session(state, SessionNews::Surveyed(query, Err(refusal))),
        (Job::RankTransforms(query), _) => tell_session(state, SessionNews::TransformsRanked(query, Err(refusal))),
        (Job::Export(_), _) => exported(state, Exported::Failed(error.to_string())),
        (Job::Preview(_, options), _) => {
            tell_overlay(state, OverlayNews::Preview(Preview { options, rows: Err(refusal) }))
        }
        (Job::ListFolder | Job::CopyTable(_) | Job::OrderGroups(_) | Job::Design(_) | Job::Sample(_), _) => {
            state.overlay = None
        }
        (_, None) => {}
        (Job::Prepare(_, part), Some(session)) => session.results.starved.push(part),
        (Job::Sort(_), Some(Session { sheet, .. })) => {
            sheet.sorting = sheet.sorted.as_ref().map(|sorted| sorted.task.sorting)
        }
        (Job::Watch(_) | Job::Refit(_), Some(session)) => {
            session.growth.attention = Attention::Paused;
            session.growth.refitting = None;
        }
        (Job::Search(_), Some(session)) => session.sheet.search = None,
        (Job::FindBoxed(_), Some(session)) => session.marking.boxed = None,
        (Job::Records { .. }, Some(session)) => session.sheet.lost = Some(error.to_string()),
    }
    state.workspace.warn(sentences::capitalised(&error.to_string()));
}

/// Whether a query is of the spec in force and of all the rows, and so no mere preview.
fn is_in_force(query: &Query, session: &Session) -> bool {
    query.spec == session.spec && query.table.is_complete()
}

/// A note that the user must not miss, and that the analysis before did not have.
fn pressing_news(analysis: &Analysis, before: Option<&Analysis>) -> Option<Note> {
    let known = before.filter(|before| before.table.is_complete()).map(Analysis::notes).unwrap_or_default();
    let is_pressing = |note: &Note| {
        matches!(
            note,
            Note::UnreadableCells(_)
                | Note::MissingCode(_)
                | Note::OtherTables
                | Note::Turned
                | Note::TotalRow
                | Note::UnknownValue(_)
        )
    };
    analysis.notes().into_iter().find(|note| is_pressing(note) && !known.contains(note))
}

pub fn answered(state: &mut State, query: Query, analysis: Result<Shared<Analysis>, Refusal>) {
    match analysis {
        Ok(analysis) => analysed(state, &query, analysis),
        Err(refusal) => refused(state, query, refusal),
    }
}

fn analysed(state: &mut State, query: &Query, analysis: Shared<Analysis>) {
    let areas = state.areas();
    let Some(session) = &mut state.workspace.session else { return };
    // A plot that is out of sight would keep the old columns in memory.
    for pane in PlotPane::BOTH.into_iter().filter(|&pane| areas.plot(pane).is_none()) {
        session.slot_mut(pane).drawn = None;
    }
    let before = session.results.analysis.replace(analysis.clone());
    session.results.refused = None;
    session.results.starved.clear();
    if is_in_force(query, session)
        && state.workspace.message.is_none()
        && let Some(note) = pressing_news(&analysis, before.as_deref())
    {
        state.workspace.warn(notes::in_explorer(&analysis, note));
    } else if before.is_none()
        && state.workspace.message.is_none()
        && state.workspace.editing.is_none()
        && !state.workspace.launch.kept.is_empty()
    {
        state.workspace.say("Data that you typed and did not save has been kept; Ctrl-o offers it.");
    }
}

fn refused(state: &mut State, query: Query, refusal: Refusal) {
    let Some(session) = &mut state.workspace.session else { return };
    let may_ask = is_in_force(&query, session) && state.overlay.is_none();
    session.results.analysis = None;
    session.results.refused = Some(Refused { query, refusal: refusal.clone() });
    session.fit.drawn = None;
    session.residuals.drawn = None;
    session.marking.brush = None;
    if let Refusal::Read(error) = refusal
        && error.setting().is_some()
        && may_ask
    {
        opening::ask_how_to_read(state, Some(error));
    }
}

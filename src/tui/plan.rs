//! Which job each lane should run: always the most urgent thing that the screen lacks.

use super::jobs::{Drawing, Job, Jobs, Query, SearchTask, Shared, SortTask};
use super::layout::{Areas, Placement, size};
use super::pane::{Pane, PlotPane};
use super::session::Session;
use super::state::State;
use crate::analysis::order::SortKey;
use crate::analysis::{Analysis, Part};
use crate::plot::ViewOptions;

pub fn jobs(state: &State) -> Jobs {
    let workspace = &state.workspace;
    let areas = state.areas();
    let reading = workspace.opening.as_ref().filter(|_| workspace.progress.is_some());
    let overlay = state.overlay.as_ref().and_then(|overlay| overlay.job(workspace));
    let analysis = state.session().and_then(|session| {
        // What can wait leaves the processors to the overlay, which is what the user looks at.
        urgent_work(state, session, &areas).or_else(|| further_work(state, session).filter(|_| overlay.is_none()))
    });
    Jobs {
        reading: reading.map(|opening| Job::Open(Box::new(opening.clone()))),
        records: state.session().and_then(|session| records(session, &areas)),
        analysis,
        overlay,
        export: workspace.exports.front().cloned().map(Job::Export),
        watch: state.session().filter(|_| reading.is_none()).and_then(Session::watch),
    }
}

/// Whole pages around the screen, so that scrolling seldom has to wait and seldom changes the job.
fn records(session: &Session, areas: &Areas) -> Option<Job> {
    let sheet = &session.sheet;
    let table = session.newest_table();
    let page = areas.table_rows();
    let first = (sheet.top / page).saturating_sub(1) * page;
    let rows: Vec<usize> = (first..table.rows().min(first + 4 * page)).map(|place| sheet.row_at(place)).collect();
    let is_lacking = sheet.lost.is_none() && rows.iter().any(|row| !sheet.records.rows.contains_key(row));
    is_lacking.then(|| Job::Records { table: table.clone(), rows })
}

/// The fit and its plots.
fn urgent_work(state: &State, session: &Session, areas: &Areas) -> Option<Job> {
    if let Some(boxed) = &session.marking.boxed {
        return Some(Job::FindBoxed(boxed.clone()));
    }
    let spec = state.shown_spec(session);
    if !session.is_answered(&spec) {
        return Some(Job::Analyse { query: session.query(&spec), earlier: session.shown_analysis().cloned() });
    }
    let analysis = session.analysis_of(&spec)?;
    session
        .preparation(analysis, Part::Extremes)
        .or_else(|| PlotPane::BOTH.into_iter().find_map(|pane| drawing(state, session, areas, analysis, pane)))
}

fn drawing(
    state: &State,
    session: &Session,
    areas: &Areas,
    analysis: &Shared<Analysis>,
    pane: PlotPane,
) -> Option<Job> {
    let slot = session.slot(pane);
    let own = ViewOptions {
        shows_cause: pane == PlotPane::Fit && analysis.open_diagnosis().is_some(),
        // Many groups cannot each have a colour, so the cursor's own stands for them.
        lit_group: analysis
            .group_code(session.cursor)
            .filter(|_| analysis.groups().is_some_and(|groups| !groups.are_few())),
        ..session.view_options(pane)
    };
    let drawing = Drawing {
        pane,
        analysis: analysis.clone(),
        options: state.overlay.as_ref().map_or(own, |overlay| overlay.view_options(own)),
        size: size(areas.plot(pane)?),
        charset: state.workspace.style.charset,
    };
    slot.drawn.as_ref().is_none_or(|drawn| drawn.drawing != drawing).then_some(Job::Draw(drawing))
}

fn further_work(state: &State, session: &Session) -> Option<Job> {
    let analysis = session.analysis_of(&state.shown_spec(session));
    let prepare_if = |is_wanted: bool, part: Part| session.preparation(analysis.filter(|_| is_wanted)?, part);
    let is_complete = session.table.is_complete();
    let shows_other_lines = session.fit.options.other_lines;
    let shows_all_figures = session.focus.is_zoomed && session.focus.pane == Pane::Coefficients;
    ordering(session, analysis)
        .or_else(|| prepare_if(is_complete, Part::Checks))
        .or_else(|| prepare_if(is_complete && analysis?.spec == session.spec, Part::Diagnosis))
        .or_else(|| prepare_if(shows_other_lines, Part::OtherLines))
        .or_else(|| prepare_if(is_complete && (shows_other_lines || shows_all_figures), Part::Ranks))
        .or_else(|| refit(state, session))
}

/// Not while a list previews other models, or while a box is being marked on a plot that would move under it.
fn refit(state: &State, session: &Session) -> Option<Job> {
    let is_previewing = state.placement() == Some(Placement::OverData);
    let table = session.growth.refitting.clone().filter(|_| !is_previewing && session.marking.brush.is_none())?;
    Some(Job::Refit(Query { table, spec: session.spec.clone() }))
}

/// A sort, and then a search, whose matches are kept in the sorted order.
fn ordering(session: &Session, analysis: Option<&Shared<Analysis>>) -> Option<Job> {
    let sheet = &session.sheet;
    if !session.table.is_complete() || sheet.lost.is_some() {
        return None;
    }
    if let Some(sorting) = sheet.sorting {
        let analysis = analysis.filter(|_| !matches!(sorting.key, SortKey::Column(_))).cloned();
        let task = SortTask { table: session.table.clone(), analysis, sorting };
        if sheet.sorted.as_ref().is_none_or(|sorted| sorted.task != task) {
            return Some(Job::Sort(task));
        }
    }
    let order = sheet.sorted.as_ref().map(|sorted| sorted.order.clone());
    let task = SearchTask { table: session.table.clone(), order, text: sheet.search.clone()? };
    sheet.searched.as_ref().is_none_or(|searched| searched.task != task).then_some(Job::Search(task))
}

//! Which job each lane should run: always the most urgent thing that the screen lacks.

use super::jobs::{Drawing, Job, LANES, SearchTask, Shared, SortTask};
use super::layout::{Areas, Pane, size};
use super::menu::{Choice, MenuKind};
use super::session::{For, Session};
use super::state::{Overlay, State};
use crate::analysis::order::SortKey;
use crate::analysis::{Analysis, Part, Spec};

pub fn jobs(state: &State) -> [Option<Job>; LANES] {
    let areas = Areas::of(state);
    let text = state.session.as_ref().and_then(|session| records(session, &areas));
    let work = lab(state).or_else(|| state.session.as_ref().and_then(|session| work(state, session, &areas)));
    [reading(state), text, work, state.exports.front().cloned().map(Job::Export)]
}

fn reading(state: &State) -> Option<Job> {
    let menu = if let Overlay::Menu(menu) = &state.overlay { Some(menu) } else { None };
    match (&state.opening, menu.map(|menu| (&menu.kind, menu.choice()))) {
        (Some(opening), _) if state.progress.is_some() => Some(Job::Open(Box::new(opening.clone()))),
        (_, Some((MenuKind::Start(None), _))) => Some(Job::ListFolder),
        (Some(opening), Some((MenuKind::Reading { preview, .. }, Some(Choice::Read(options))))) => preview
            .as_ref()
            .is_none_or(|known| known.0 != *options)
            .then(|| Job::Preview(opening.input.clone(), options.clone())),
        _ => None,
    }
}

/// Whole pages around the screen, so that scrolling seldom has to wait and seldom changes the job.
fn records(session: &Session, areas: &Areas) -> Option<Job> {
    let page = areas.table_rows();
    let first = (session.top / page).saturating_sub(1) * page;
    let rows: Vec<usize> =
        (first..session.table.rows().min(first + 4 * page)).map(|place| session.row_at(place)).collect();
    let lacking = session.lost.is_none() && rows.iter().any(|row| !session.records.rows.contains_key(row));
    lacking.then(|| Job::Records(session.table.clone(), rows))
}

fn lab(state: &State) -> Option<Job> {
    let Overlay::Lab(lab) = &state.overlay else { return None };
    match &lab.experiment {
        None => Some(Job::Design(lab.settings.clone())),
        Some(experiment) => {
            (lab.outcome.samples < lab.target).then(|| Job::Sample(experiment.clone(), lab.outcome.samples, lab.target))
        }
    }
}

pub fn is_for<T>(result: &For<T>, spec: &Spec) -> bool {
    result.as_ref().is_some_and(|result| result.0 == *spec)
}

fn work(state: &State, session: &Session, areas: &Areas) -> Option<Job> {
    let (table, spec) = (&session.table, state.shown_spec(session));
    if let Some(boxed) = &session.boxed {
        return Some(Job::FindBoxed(boxed.clone()));
    } else if !session.is_answered(&spec) {
        return Some(Job::Analyse(table.clone(), spec, session.analysis.clone()));
    }
    let analysis = session.analysis_of(&spec);
    let listing = match &state.overlay {
        Overlay::Menu(menu) if table.is_complete() => match menu.kind {
            MenuKind::X if !is_for(&session.ranking, &session.spec) => {
                Some(Job::Rank(table.clone(), session.spec.clone()))
            }
            MenuKind::Transforms if !is_for(&session.suggestions, &session.spec) => {
                Some(Job::Suggest(table.clone(), session.spec.clone()))
            }
            _ => None,
        },
        _ => None,
    };
    let prepare = |part: Part, wanted: bool| {
        let wanted = wanted && !session.starved.contains(&part);
        analysis.filter(|analysis| wanted && !analysis.has(part)).map(|analysis| Job::Prepare(analysis.clone(), part))
    };
    let other_lines = session.requests[0].other_lines;
    prepare(Part::Extremes, true)
        .or_else(|| Pane::PLOTS.into_iter().find_map(|pane| drawing(state, session, areas, analysis?, pane)))
        .or(listing)
        .or_else(|| ordering(session, analysis))
        .or_else(|| prepare(Part::Working, matches!(state.overlay, Overlay::Working { .. })))
        .or_else(|| prepare(Part::Checks, table.is_complete()))
        .or_else(|| {
            // In a small file it is cheap to see whether a transform would help before offering one.
            let offers = state.is_small()
                && spec == session.spec
                && analysis?.has(Part::Checks)
                && analysis?.checks().worst().is_some()
                && !is_for(&session.suggestions, &spec);
            offers.then(|| Job::Suggest(table.clone(), spec.clone()))
        })
        .or_else(|| prepare(Part::OtherLines, other_lines))
        .or_else(|| {
            prepare(
                Part::Ranks,
                table.is_complete() && (other_lines || session.zoomed && session.focus == Pane::Coefficients),
            )
        })
}

fn drawing(state: &State, session: &Session, areas: &Areas, analysis: &Shared<Analysis>, pane: Pane) -> Option<Job> {
    let (request, charset) = (state.request(session, pane), state.style.charset);
    let drawing =
        Drawing { slot: pane.slot(), analysis: analysis.clone(), request, size: size(areas.plot(pane)?), charset };
    session.plots[pane.slot()].as_ref().is_none_or(|drawn| drawn.drawing != drawing).then_some(Job::Draw(drawing))
}

/// A sort, and then a search, whose matches are kept in the sorted order.
fn ordering(session: &Session, analysis: Option<&Shared<Analysis>>) -> Option<Job> {
    let table = Some(session.table.clone()).filter(|table| table.is_complete() && session.lost.is_none())?;
    let sort = session.sorting.map(|sorting| SortTask {
        table: table.clone(),
        analysis: analysis.filter(|_| !matches!(sorting.key, SortKey::Column(_))).cloned(),
        sorting,
    });
    let sort = sort.filter(|task| session.sorted.as_ref().is_none_or(|sorted| sorted.task != *task)).map(Job::Sort);
    let order = session.sorted.as_ref().map(|sorted| sorted.order.clone());
    let search = session.search.clone().map(|text| SearchTask { table, order, text });
    sort.or(search
        .filter(|task| session.searched.as_ref().is_none_or(|searched| searched.task != *task))
        .map(Job::Search))
}

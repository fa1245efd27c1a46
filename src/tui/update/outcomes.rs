//! Takes in what the jobs have found.

use super::actions::next_match;
use super::{answers, rows};
use crate::analysis::order::{SortKey, Sorting};
use crate::analysis::{Analysis, Note, Refusal, Spec};
use crate::base::memory::OutOfMemory;
use crate::data::{Form, ReadError, Table};
use crate::plot::ViewOptions;
use crate::present::number::{count, counted};
use crate::present::{Ink, sentences};
use crate::report::Format;
use crate::tui::Effects;
use crate::tui::jobs::{Complaint, Exported, Job, Opened, Outcome, Shared};
use crate::tui::layout::{Areas, Pane};
use crate::tui::menu::{Menu, MenuKind};
use crate::tui::session::Session;
use crate::tui::state::{Overlay, SavedArguments, State};

pub fn take(state: &mut State, outcome: Outcome, effects: &mut Effects) {
    let reorders = matches!(outcome, Outcome::Folder(_) | Outcome::Ranked(..) | Outcome::Suggested(..));
    let mut reply = Ok(None);
    match (outcome, &mut state.overlay, &mut state.session) {
        (Outcome::Progress(progress), ..) => state.progress = Some(progress),
        (Outcome::Starved(job, error), ..) => give_up(state, job, error, effects),
        (Outcome::Opened(opened), ..) => open(state, *opened),
        (Outcome::NotOpened(refusal), ..) => not_opened(state, refusal, effects),
        (Outcome::Analysed(table, spec, analysis), ..) => analysed(state, table, spec, analysis),
        (Outcome::Folder(files), Overlay::Menu(menu), _) => menu.kind = MenuKind::Start(Some(files)),
        (Outcome::Preview(options, rows), Overlay::Menu(menu), _) => {
            if let MenuKind::Reading { preview, .. } = &mut menu.kind {
                *preview = Some(Box::new((options, rows)));
            }
        }
        (Outcome::Designed(Some(experiment)), Overlay::Lab(lab), _) => lab.experiment = Some(experiment),
        (Outcome::Designed(None), overlay, _) => {
            (*overlay, reply) = (Overlay::None, Err("Such a design cannot be sampled.".into()))
        }
        (Outcome::Sampled(batch, draws, scatter), Overlay::Lab(lab), _) => {
            (lab.outcome, lab.draws, lab.scatter) =
                (std::mem::take(&mut lab.outcome).merge(*batch), draws, Some(*scatter));
        }
        (Outcome::Exported(exported), overlay, session) => {
            let finished = state.exports.pop_front();
            match exported {
                Exported::Written(path) => {
                    reply = Ok(Some(format!("Saved {}.", path.display())));
                    if let Some(export) = finished.filter(|export| export.product.format() == Format::Arguments) {
                        state.saved_arguments = Some(SavedArguments { spec: export.analysis.spec.clone(), path });
                    }
                }
                Exported::InTheWay(export) => {
                    *overlay = Overlay::Menu(Menu::new(MenuKind::Replace(export), session.as_ref()))
                }
                Exported::Failed(reason) => {
                    state.leaving = false;
                    reply = Err(reason);
                }
            }
        }
        (Outcome::Records(records), _, Some(session)) => session.records.replace(records),
        (Outcome::Lost(error), _, Some(session)) => session.lost = Some(error.to_string()),
        (Outcome::Drawn(drawn), _, Some(session)) => {
            let slot = drawn.drawing.slot;
            session.plots[slot] = Some(drawn);
        }
        (Outcome::Ranked(spec, ranking), _, Some(session)) => session.ranking = Some((spec, ranking)),
        (Outcome::Suggested(spec, ranked), _, Some(session)) => session.suggestions = Some((spec, ranked)),
        (Outcome::Sorted(sorted), _, Some(session)) => {
            // A new sort starts at its top. The same sort after a refit leaves the cursor where it is.
            if session.sorted.as_ref().is_none_or(|before| before.task.sorting != sorted.task.sorting) {
                (session.cursor, session.brush) = (sorted.order.row_at(0), None);
            }
            session.sorted = Some(sorted);
        }
        (Outcome::Searched(searched), _, Some(session)) => {
            let is_new = session.searched.replace(searched).is_none();
            if is_new {
                reply = next_match(session, 0);
            }
        }
        (Outcome::Boxed(boxed, found), _, Some(session)) => {
            session.boxed = None;
            reply = rows::take_box(session, &boxed, &found);
        }
        _ => {}
    }
    state.reply(reply);
    if let (Overlay::Menu(menu), true) = (&mut state.overlay, reorders) {
        menu.refill(state.session.as_ref());
    }
}

/// Withdraws whatever asked for a job that did not fit in memory, so that it is not run again, and says why.
fn give_up(state: &mut State, job: Job, error: OutOfMemory, effects: &mut Effects) {
    let refusal = Refusal::Memory(error);
    match (job, &mut state.session) {
        (Job::Open(_), _) => return not_opened(state, refusal, effects),
        (Job::Analyse(table, spec, _), _) => return analysed(state, table, spec, Err(refusal)),
        (Job::Prepare(_, part), Some(session)) => session.starved.push(part),
        (Job::Draw(drawing), Some(session)) if drawing.request.other_lines => session.requests[0].other_lines = false,
        (Job::Draw(drawing), _) => {
            let table = Shared(drawing.analysis.table.clone());
            return analysed(state, table, drawing.analysis.spec.clone(), Err(refusal));
        }
        (Job::Rank(_, spec), _) => take(state, Outcome::Ranked(spec, Err(refusal)), effects),
        (Job::Suggest(_, spec), _) => take(state, Outcome::Suggested(spec, Err(refusal)), effects),
        (Job::Sort(_), Some(session)) => session.sorting = session.sorted.as_ref().map(|sorted| sorted.task.sorting),
        (Job::Search(_), Some(session)) => session.search = None,
        (Job::FindBoxed(_), Some(session)) => session.boxed = None,
        (Job::Records(..), Some(session)) => session.lost = Some(error.to_string()),
        (Job::Export(_), _) => take(state, Outcome::Exported(Exported::Failed(error.to_string())), effects),
        (Job::Preview(_, options), _) => {
            take(state, Outcome::Preview(options, Err(ReadError::Io(error.to_string()))), effects)
        }
        _ => state.overlay = Overlay::None,
    }
    state.warn(sentences::capitalised(&error.to_string()));
}

/// Asks how to read the file.
fn ask(state: &mut State, refusal: Option<ReadError>) {
    if let Some(opening) = &state.opening {
        let kind = MenuKind::Reading { refusal, options: opening.options.clone(), preview: None };
        state.overlay = Overlay::Menu(Menu::new(kind, state.session.as_ref()));
        state.held.clear();
    }
}

fn open(state: &mut State, Opened { table, spec, chosen, rejected, complaint }: Opened) {
    let (whole, carried) = (
        table.is_complete(),
        state.opening.as_mut().filter(|_| table.is_complete()).and_then(|opening| opening.carried.take()),
    );
    let rows = table.rows();
    let sheet = match table.provenance().form {
        Form::Sheet { name, of: of @ 2.. } if table.source().options().sheet.is_none() => {
            Some(format!("This is sheet \"{name}\" of {of}; O picks another."))
        }
        _ => None,
    };
    let choice = sentences::choice(chosen, table.name(spec.model.x), table.name(spec.model.y));
    state.session = Some(match state.session.take() {
        // More rows of the same reading. What the user has changed meanwhile stays.
        Some(mut session)
            if !session.table.is_complete()
                && carried.is_none()
                && session.table.schema().width() == table.schema().width() =>
        {
            if session.undo.is_empty() {
                (session.spec, session.chosen) = (spec.clone(), chosen);
            }
            Session { table, first_spec: spec, ..session }
        }
        Some(old) => {
            let first_spec = if old.first_spec == old.spec { spec.clone() } else { old.first_spec };
            let requests = old.requests.map(|request| ViewOptions { zoom: None, ..request });
            let sorting = old.sorting.and_then(|sorting| match sorting.key {
                SortKey::Column(column) => {
                    let key = SortKey::Column(table.schema().position_of(old.table.name(column))?);
                    Some(Sorting { key, ..sorting })
                }
                _ => Some(sorting),
            });
            state.overlay = Overlay::None;
            Session {
                first_spec,
                requests,
                sorting,
                focus: old.focus,
                zoomed: old.zoomed,
                cursor: old.cursor,
                top: old.top,
                ..Session::new(table, spec, chosen, state.launch.view)
            }
        }
        None => {
            // In a plot of a few rows the bands would crowd the points, so there they wait for `b`.
            let bands = state.launch.view.bands && state.size.height >= 30;
            Session::new(table, spec, chosen, ViewOptions { bands, ..state.launch.view })
        }
    });
    if whole {
        state.progress = None;
        match complaint {
            Some(Complaint::Refused(Refusal::Read(error))) if error.setting().is_some() => ask(state, Some(error)),
            Some(Complaint::Refused(refusal)) => state.warn(sentences::capitalised(&refusal.to_string())),
            Some(Complaint::OtherColumns) => state.warn("The columns are not the same, so this is a new fit."),
            Some(Complaint::MovedRows(moved)) => {
                let rows = sentences::row_list(&moved, moved.count(), 4);
                state.warn(sentences::capitalised(&format!(
                    "{rows} moved or changed, so what you chose there is dropped"
                )))
            }
            None if !rejected.is_empty() => state.warn(sentences::rejected(&rejected)),
            None => state.reply(Ok(choice.or(sheet).or(carried.map(|carried| {
                format!("Read again: {}, and {} before.", counted(rows, "row"), count(carried.table.rows()))
            })))),
        }
    }
}

fn not_opened(state: &mut State, refusal: Refusal, effects: &mut Effects) {
    let name = state.opening.as_ref().map(|opening| opening.input.origin.name()).unwrap_or_default();
    let failure = format!("{name}: {refusal}");
    // Rows from a reading that failed are no ground for a fit.
    state.session.take_if(|session| !session.table.is_complete());
    (state.progress, state.failure, state.overlay) = (None, Some(failure.clone()), Overlay::None);
    match refusal {
        Refusal::Read(error) if error.setting().is_some() => return ask(state, Some(error)),
        Refusal::Data(_) => ask(state, None),
        _ if state.session.is_some() => {}
        _ if state.launch.origin.is_some() => effects.quit = true,
        _ => answers::back_to_start(state),
    }
    state.warn(failure);
}

fn analysed(state: &mut State, table: Shared<Table>, spec: Spec, analysis: Result<Shared<Analysis>, Refusal>) {
    let areas = Areas::of(state);
    let Some(session) = &mut state.session else { return };
    let (in_force, before) = (spec == session.spec && table.is_complete(), session.analysis.take());
    match analysis {
        Ok(analysis) => {
            // A plot that is out of sight would keep the old columns in memory.
            Pane::PLOTS
                .iter()
                .filter(|&&pane| areas.plot(pane).is_none())
                .for_each(|pane| session.plots[pane.slot()] = None);
            let known = before.filter(|before| before.table.is_complete()).map_or(Vec::new(), |before| before.notes());
            let pressing = |note: &Note| {
                matches!(note, Note::UnreadableCells(_) | Note::TotalRow(_) | Note::UnknownValue(_))
                    && !known.contains(note)
            };
            let news = analysis
                .notes()
                .into_iter()
                .find(pressing)
                .filter(|_| in_force)
                .map(|note| crate::present::notes::sentence(&analysis, note));
            (session.analysis, session.refusal) = (Some(analysis), None);
            session.starved.clear();
            state.message = state.message.take().or(news.map(|news| (news, Ink::Doubt)));
        }
        Err(refusal) => {
            (session.plots, session.brush, session.refusal) =
                ([None, None], None, Some((table, spec, refusal.clone())));
            match refusal {
                Refusal::Read(error)
                    if in_force && error.setting().is_some() && matches!(state.overlay, Overlay::None) =>
                {
                    ask(state, Some(error))
                }
                _ => {}
            }
        }
    }
}

//! The top line: the file's name, the equation, and how many rows are used.

use ratatui::layout::Rect;

use super::ways::first_fitting;
use crate::analysis::Analysis;
use crate::data::{Change, Progress};
use crate::present::number::{count, counted};
use crate::present::{Ink, Line, names, sentences};
use crate::tui::session::{Attention, Session};
use crate::tui::state::State;
use crate::tui::surface::{Surface, meter};

fn reading(progress: Progress, shows_some_rows: bool) -> Vec<Line> {
    let bar = progress.total.map(|total| meter(progress.bytes as f64 / total as f64)).unwrap_or_default();
    let brief = Line::new(if shows_some_rows { "partial " } else { "reading " }, Ink::Doubt).join(bar);
    vec![brief.clone().with(format!(" {}", sentences::progress(progress)), Ink::Plain), brief]
}

fn rows_left_out(analysis: &Analysis, start: Line) -> Vec<Line> {
    let used = format!("{} of {}; ", count(analysis.model.n), counted(analysis.table.rows(), "row"));
    let with_used = start.clone().with(used, Ink::Plain);
    let with_reasons = |start: &Line, most_runs: usize| {
        start.clone().with(sentences::left_out(analysis, most_runs).join("; "), Ink::Doubt)
    };
    vec![
        with_reasons(&with_used, 8),
        with_reasons(&with_used, 3),
        with_reasons(&start, 3),
        with_reasons(&start, 1),
        with_reasons(&start, 0),
        start.with(format!("{} left out", count(analysis.selection.left_out.total())), Ink::Doubt),
    ]
}

/// Whether the rows are keeping up with the input.
fn attention(session: &Session) -> Line {
    match session.growth.attention {
        Attention::Watching if session.is_following() => Line::new("following  ", Ink::Good),
        Attention::Watching if session.table.source().is_piped() && session.table.source().is_live() => {
            Line::new("partial  ", Ink::Doubt)
        }
        Attention::Watching => Line::default(),
        Attention::Paused => Line::new("paused  ", Ink::Doubt),
        Attention::Outdated(Change::Grown) => Line::new("file has grown  ", Ink::Doubt),
        Attention::Outdated(_) => Line::new("file has changed  ", Ink::Doubt),
        Attention::Stopped(_) => Line::new("stopped  ", Ink::Bad),
    }
}

fn row_counts(state: &State) -> Vec<Line> {
    if state.workspace.progress.is_some() && state.workspace.awaits_rows {
        return vec![Line::new("waiting for rows", Ink::Doubt)];
    } else if let Some(progress) = state.workspace.progress {
        return reading(progress, state.session().is_some_and(|session| !session.table.is_complete()));
    }
    let Some(session) = state.session() else { return Vec::new() };
    if state.workspace.editing.as_ref().is_some_and(|editing| editing.draft.is_blank()) {
        return Vec::new();
    }
    let is_updating = !state.is_quick() && !session.is_answered(&state.shown_spec(session));
    let start = attention(session).with(if is_updating { "updating  " } else { "" }, Ink::Doubt);
    let rows = session.newest_table().rows();
    match session.shown_analysis() {
        Some(analysis) if analysis.table.is_complete() && analysis.selection.left_out.total() > 0 => {
            rows_left_out(analysis, start)
        }
        // A short lag would only flicker.
        _ if rows > session.table.rows() && !state.is_quick() => {
            let all = start.with(counted(rows, "row"), Ink::Plain);
            vec![all.clone().with(format!(", {} not yet fitted", count(rows - session.table.rows())), Ink::Faint), all]
        }
        _ => vec![start.with(counted(rows, "row"), Ink::Plain)],
    }
}

fn titles(state: &State, name: Line) -> Vec<Line> {
    if let Some(title) = state.overlay.as_ref().and_then(|overlay| overlay.title()) {
        return vec![Line::new(title, Ink::Strong), name];
    }
    let Some(analysis) = state.session().and_then(|session| session.shown_analysis()) else { return vec![name] };
    let equation = Line::from(names::equation(analysis));
    let options: String = names::model_options(analysis).iter().map(|option| format!(", {option}")).collect();
    let with_options = equation.clone().with(options, Ink::Accent);
    vec![name.clone().with("   ", Ink::Plain).join(with_options.clone()), with_options, equation, name]
}

pub fn draw(surface: &mut Surface, state: &State, area: Rect) {
    let charset = surface.charset();
    let room = usize::from(area.width);
    let name = state.workspace.opening.as_ref().map_or("linefit".into(), |opening| opening.input.origin.name());
    let titles = titles(state, Line::new(charset.shorten(&name, (room / 4).max(12)), Ink::Strong));
    // The name may go, and then the equation, but never the word that rows are left out.
    let kept_for_equation = titles.get(1).map_or(0, |equation| equation.width(charset) + 2).min(room * 5 / 8);
    let counts = first_fitting(&row_counts(state), room - kept_for_equation, charset);
    surface.line(area, &first_fitting(&titles, room.saturating_sub(counts.width(charset) + 2), charset));
    surface.line_at_right(area, &counts);
}

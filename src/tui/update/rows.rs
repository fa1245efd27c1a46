//! Finding, marking, excluding and restoring rows.

use super::movement;
use crate::analysis::{Comparison, Filter, Part, Region, RowSet, RowSpec, Status, Transform};
use crate::data::Unit;
use crate::plot::{Point, View};
use crate::present::number::{self, counted, given};
use crate::stats::Span;
use crate::tui::jobs::Boxed;
use crate::tui::keys::Action;
use crate::tui::layout::{Areas, Pane};
use crate::tui::session::{Brush, Session};
use crate::tui::state::Reply;

/// A box with more runs of rows than this is kept as a box, which makes a far shorter command.
const MOST_RUNS: usize = 30;

/// `None` where the action is not about rows.
pub fn act(session: &mut Session, action: Action, areas: &Areas) -> Option<Reply> {
    Some(match (action, session.brush) {
        (Action::Influential, _) => influential(session),
        (Action::Mark, brush) => {
            let point = || {
                let (plot, axes) = (session.plot(session.focus)?, movement::axes(session, areas, session.focus)?);
                let place =
                    plot.locate(session.cursor).map_or(Point::MIDDLE, |point| point.shares_of(plot.figure.frame));
                Some(Brush::Box(session.focus, [axes.snapped(place); 2]))
            };
            let new = if Pane::PLOTS.contains(&session.focus) { point() } else { Some(Brush::Range(session.cursor)) };
            session.brush = new.filter(|_| brush.is_none());
            Ok(None)
        }
        (Action::Exclude | Action::KeepOnly, Some(Brush::Box(pane, [fixed, moving]))) => {
            let (plot, axes) = (session.plot(pane)?.clone(), movement::axes(session, areas, pane)?);
            let region = axes.region(plot.figure.frame, fixed, moving);
            (session.boxed, session.brush) = (Some(Boxed { plot, region, keep: action == Action::KeepOnly }), None);
            Ok(None)
        }
        (Action::Exclude | Action::KeepOnly, _) => {
            let places = session.marked();
            let rows = match places.clone() {
                Some(places) if session.sorted.is_some() => RowSet::of(places.map(|place| session.row_at(place))),
                places => RowSet::of_runs([places.unwrap_or(session.cursor..session.cursor + 1)]),
            };
            match action {
                Action::Exclude => toggle(session, &rows),
                _ if places.is_none() => Err("Mark the rows to keep with v first.".into()),
                _ => exclude(session, &rows.complement(session.table.rows())),
            }
        }
        (Action::RestoreAll, _) => {
            session.commit(session.spec.changed(|next| {
                next.rows = RowSpec { include: next.rows.include.clone(), label: next.rows.label, ..RowSpec::default() }
            }));
            Ok(None)
        }
        _ => return None,
    })
}

fn influential(session: &mut Session) -> Reply {
    let analysis = session.analysis_with(Part::Extremes).ok_or("That needs a fit.")?;
    let rows: Vec<usize> = analysis.extremes().influential.rows().collect();
    let next = session
        .visited
        .filter(|&place| rows.get(place) == Some(&session.cursor))
        .map_or(0, |place| (place + 1) % rows.len());
    (session.cursor, session.visited) = (*rows.get(next).ok_or("In a perfect fit no row has any pull.")?, Some(next));
    Ok(None)
}

fn exclude(session: &mut Session, rows: &RowSet) -> Reply {
    session.commit(session.spec.excluding(rows));
    session.brush = None;
    Ok((rows.count() != 1).then(|| format!("Excluded {}; u undoes it.", counted(rows.count(), "row"))))
}

/// Excludes some rows, or restores them if the row where the marking began is left out.
fn toggle(session: &mut Session, rows: &RowSet) -> Reply {
    let (spec, first) =
        (&session.spec, if let Some(Brush::Range(anchor)) = session.brush { anchor } else { session.cursor });
    let status = session.analysis_of(spec).and_then(|analysis| analysis.status(first));
    if let Some(status @ (Status::Missing | Status::Unreadable | Status::Domain)) =
        status.filter(|_| session.brush.is_none())
    {
        return Err(format!("Row {} is left out already: {}.", first + 1, status.name()));
    } else if !matches!(status, Some(Status::Excluded | Status::Filtered | Status::Control))
        && (!spec.rows.exclude.contains(first) || spec.rows.include.contains(first))
    {
        return exclude(session, rows);
    }
    // What a box, a filter or the file's own totals leave out takes more than striking it from the list.
    let otherwise_out = if spec.rows.boxes.is_empty() && spec.rows.filters.is_empty() && spec.rows.standards.is_empty()
    {
        RowSet::of(session.table.totals.iter().copied().filter(|&row| rows.contains(row)))
    } else {
        rows.clone()
    };
    session.commit(spec.changed(|next| {
        next.rows.exclude = spec.rows.exclude.minus(rows);
        next.rows.include = spec.rows.include.union(&otherwise_out);
    }));
    Ok(None)
}

/// A box of the scatter in the file's own units, rounded to what the eye could have meant.
fn in_own_units(boxed: &Boxed) -> Option<Region> {
    let (analysis, request) = (&boxed.plot.analysis, boxed.plot.options);
    let back = |span: Span, transform: Transform, data: Span, unit: Unit| {
        let transform = if request.original_scale { Transform::None } else { transform };
        let ends = transform.undo_ends(span.into(), span.middle(), data);
        let span = Span::between(ends.low.filter(|_| !transform.folds(data))?, ends.high?);
        let tidy = |end: f64| match unit {
            Unit::Number => {
                number::rounded(end, number::digits_for(end, Some(span.radius() / 100.0))).parse().unwrap_or(end)
            }
            _ if span.radius() > 0.01 => (end * 86_400.0).round() / 86_400.0,
            _ => end,
        };
        Some(Span::between(tidy(span.low), tidy(span.high)))
    };
    let (spec, selection) = (&analysis.spec, &analysis.selection);
    let x = back(boxed.region.x, spec.model.x_transform, analysis.model.range.x, selection.x.unit)
        .filter(|_| request.view == View::Fit)?;
    Some(Region { x, y: back(boxed.region.y, spec.model.y_transform, analysis.model.range.y, selection.y.unit)? })
}

/// Acts on a box, now that its rows are known.
pub fn take_box(session: &mut Session, boxed: &Boxed, rows: &RowSet) -> Reply {
    let (mut spec, analysis) = (session.spec.clone(), &boxed.plot.analysis);
    let same_columns = (spec.model.x, spec.model.y) == (analysis.spec.model.x, analysis.spec.model.y);
    match in_own_units(boxed)
        .filter(|_| same_columns && (rows.runs().len() > MOST_RUNS || !analysis.table.is_complete()))
    {
        _ if rows.is_empty() => return Err("The box holds no rows that are in the fit.".into()),
        None if boxed.keep => return exclude(session, &rows.complement(session.table.rows())),
        None => return exclude(session, rows),
        Some(region) if boxed.keep => {
            for (column, span, unit) in [
                (spec.model.x, region.x, analysis.selection.x.unit),
                (spec.model.y, region.y, analysis.selection.y.unit),
            ] {
                let bounds = [(Comparison::AtLeast, span.low), (Comparison::AtMost, span.high)];
                spec.rows.filters.extend(bounds.map(|(comparison, end)| Filter {
                    column,
                    comparison,
                    value: given(end, unit),
                }));
            }
        }
        Some(region) => spec.rows.boxes.push(region),
    }
    session.commit(spec);
    Ok(Some(format!("{} the box; u undoes it.", if boxed.keep { "Kept only" } else { "Excluded" })))
}

//! Finding, marking, excluding and restoring rows.

use super::model::{Brush, Reply, Session};
use crate::analysis::{Comparison, Filter, Part, Region, RowSet, RowSpec, Status};
use crate::data::Unit;
use crate::plot::{Point, Scale, View};
use crate::present::number::{self, counted, given};
use crate::stats::Span;
use crate::tui::jobs::{Boxed, Fate};
use crate::tui::keys::{RowAction, Way};
use crate::tui::layout::Areas;

/// A box with more runs of rows than this is kept as a box, which makes a far shorter command.
const MOST_RUNS: usize = 30;
const SECONDS_A_DAY: f64 = 86_400.0;

impl Session {
    pub fn act_on_rows(&mut self, action: RowAction, areas: &Areas) -> Reply {
        match action {
            RowAction::Influential => return self.visit_influential_row(),
            RowAction::Mark if self.marking.brush.is_some() => self.marking.brush = None,
            RowAction::Mark => self.marking.brush = self.brush_at_cursor(areas),
            RowAction::Exclude => return self.settle_marked(Fate::Exclude, areas),
            RowAction::KeepOnly => return self.settle_marked(Fate::KeepOnly, areas),
            RowAction::RestoreAll => self.commit(self.spec.changed(|next| {
                next.rows = RowSpec {
                    include: next.rows.include.clone(),
                    missing: next.rows.missing.clone(),
                    label: next.rows.label,
                    ..RowSpec::default()
                }
            })),
            RowAction::NextMatch(_) if self.sheet.search.is_none() => {
                return Err("Nothing has been searched for; / searches.".into());
            }
            RowAction::NextMatch(way) => return self.go_to_match(way),
        }
        Ok(None)
    }

    /// Rows count from 1 here, as they do on screen.
    pub fn go_to_row(&mut self, number: Option<usize>) -> Reply {
        let rows = self.newest_table().rows();
        let number = number.filter(|number| (1..=rows).contains(number));
        self.cursor = number.ok_or(format!("The rows go from 1 to {}.", number::count(rows)))? - 1;
        Ok(None)
    }

    fn go_to_match(&mut self, way: Way) -> Reply {
        let Some(searched) = &self.sheet.searched else { return Ok(None) };
        let place = self.sheet.next_match(self.sheet.place_of(self.cursor), way, self.table.rows());
        self.cursor = self.sheet.row_at(place.ok_or_else(|| format!("No row holds \"{}\".", searched.task.text))?);
        Ok(None)
    }

    /// The first from the cursor on.
    pub fn go_to_first_match(&mut self) -> Reply {
        if !self.sheet.is_match(self.sheet.place_of(self.cursor)) {
            self.go_to_match(Way::Forward)?;
        }
        Ok(self.sheet.searched.as_ref().map(|searched| {
            format!("\"{}\" is in {}; n and N go through them.", searched.task.text, counted(searched.count, "row"))
        }))
    }

    fn visit_influential_row(&mut self) -> Reply {
        let analysis = self.analysis_with(Part::Extremes).ok_or("That needs a fit.")?;
        let rows: Vec<usize> = analysis.extremes().influential.rows().collect();
        let still_visited = self.marking.visited.filter(|&rank| rows.get(rank) == Some(&self.cursor));
        let rank = still_visited.map_or(0, |rank| (rank + 1) % rows.len());
        self.cursor = *rows.get(rank).ok_or("In a perfect fit no row has any pull.")?;
        self.marking.visited = Some(rank);
        Ok(None)
    }

    fn brush_at_cursor(&self, areas: &Areas) -> Option<Brush> {
        let Some(pane) = self.focus.pane.as_plot() else { return Some(Brush::Range { anchor: self.cursor }) };
        let plot = self.plot(pane)?;
        let place = plot.locate(self.cursor).map_or(Point::MIDDLE, |point| point.shares_of(plot.figure.frame));
        let corner = self.axes(pane, areas)?.snapped(place);
        Some(Brush::Box { pane, fixed: corner, moving: corner })
    }

    /// With nothing marked, it is the cursor's row.
    fn settle_marked(&mut self, fate: Fate, areas: &Areas) -> Reply {
        if let Some(Brush::Box { pane, fixed, moving }) = self.marking.brush {
            if let Some((plot, axes)) = self.plot(pane).cloned().zip(self.axes(pane, areas)) {
                let region = axes.region(plot.figure.frame, fixed, moving);
                self.marking.boxed = Some(Boxed { plot, region, fate });
                self.marking.brush = None;
            }
            return Ok(None);
        }
        let rows = match self.marked() {
            Some(places) if self.sheet.sorted.is_some() => RowSet::of(places.map(|place| self.sheet.row_at(place))),
            Some(places) => RowSet::of_runs([places]),
            None if fate == Fate::KeepOnly => return Err("Mark the rows to keep with v first.".into()),
            None => RowSet::of([self.cursor]),
        };
        match fate {
            Fate::Exclude => self.toggle(&rows),
            Fate::KeepOnly => self.exclude(&rows.complement(self.newest_table().rows())),
        }
    }

    fn exclude(&mut self, rows: &RowSet) -> Reply {
        self.commit(self.spec.excluding(rows));
        self.marking.brush = None;
        Ok((rows.count() != 1).then(|| format!("Excluded {}; u undoes it.", counted(rows.count(), "row"))))
    }

    /// Excludes some rows, or restores them if the row where the marking began is left out.
    fn toggle(&mut self, rows: &RowSet) -> Reply {
        let first = if let Some(Brush::Range { anchor }) = self.marking.brush { anchor } else { self.cursor };
        let is_listed = self.spec.rows.exclude.contains(first) && !self.spec.rows.include.contains(first);
        match self.analysis().and_then(|analysis| analysis.status(first)) {
            Some(status @ (Status::Missing | Status::Unreadable | Status::Domain | Status::Earlier))
                if self.marking.brush.is_none() =>
            {
                Err(format!("Row {} is left out already: {}.", first + 1, status.name()))
            }
            Some(Status::Excluded | Status::Filtered | Status::Control) => self.restore(rows),
            _ if is_listed => self.restore(rows),
            _ => self.exclude(rows),
        }
    }

    fn restore(&mut self, rows: &RowSet) -> Reply {
        // What a box, a filter or the file's own totals leave out takes more than striking it from the list.
        let has_rules = !self.spec.rows.boxes.is_empty() || self.spec.rows.tests().next().is_some();
        let totals = self.table.totals.iter().copied().filter(|&row| rows.contains(row));
        let otherwise_out = if has_rules { rows.clone() } else { RowSet::of(totals) };
        self.commit(self.spec.changed(|next| {
            next.rows.exclude = next.rows.exclude.minus(rows);
            next.rows.include = next.rows.include.union(&otherwise_out);
        }));
        Ok(None)
    }

    /// Acts on a box, now that its rows are known.
    pub fn settle_box(&mut self, boxed: &Boxed, rows: &RowSet) -> Reply {
        if rows.is_empty() {
            return Err("The box holds no rows that are in the fit.".into());
        }
        let analysis = &boxed.plot.analysis;
        let drawn = &analysis.spec.model;
        let same_columns = drawn.x == self.spec.model.x && drawn.y == self.spec.model.y;
        let list_will_not_do = rows.runs().len() > MOST_RUNS || !analysis.table.is_complete();
        match (in_own_units(boxed).filter(|_| same_columns && list_will_not_do), boxed.fate) {
            (None, Fate::Exclude) => self.exclude(rows),
            (None, Fate::KeepOnly) => self.exclude(&rows.complement(self.table.rows())),
            (Some(region), Fate::Exclude) => {
                self.commit(self.spec.changed(|next| next.rows.boxes.push(region)));
                Ok(Some("Excluded the box; u undoes it.".into()))
            }
            (Some(region), Fate::KeepOnly) => {
                self.commit(self.spec.changed(|next| {
                    next.rows.filters.extend(within(drawn.x, region.x, analysis.selection.x.unit));
                    next.rows.filters.extend(within(drawn.y, region.y, analysis.selection.y.unit));
                }));
                Ok(Some("Kept only the box; u undoes it.".into()))
            }
        }
    }
}

fn within(column: usize, span: Span, unit: Unit) -> [Filter; 2] {
    [
        Filter::comparing(column, Comparison::AtLeast, given(span.low, unit)),
        Filter::comparing(column, Comparison::AtMost, given(span.high, unit)),
    ]
}

/// Rounded to what the eye could have meant.
fn tidied(span: Span, unit: Unit) -> Span {
    let tidy = |end: f64| match unit {
        Unit::Number | Unit::Unix { .. } => {
            number::rounded(end, number::digits_for(end, Some(span.radius() / 100.0))).parse().unwrap_or(end)
        }
        Unit::Date | Unit::Time if span.radius() > 0.01 => (end * SECONDS_A_DAY).round() / SECONDS_A_DAY,
        Unit::Date | Unit::Time => end,
    };
    Span::between(tidy(span.low), tidy(span.high))
}

/// A box of the scatter in the file's own units, where it has one.
fn in_own_units(boxed: &Boxed) -> Option<Region> {
    let analysis = &boxed.plot.analysis;
    let options = boxed.plot.options;
    if options.view != View::Fit || !analysis.spec.model.has_own_points() {
        return None;
    }
    let undo = |span: Span, Scale { transform, data, .. }: Scale| {
        let ends = transform.undo_ends(span.into(), span.middle(), data);
        (!transform.folds(data)).then_some(Span::between(ends.low?, ends.high?))
    };
    let x = undo(boxed.region.x, boxed.plot.figure.x_scale)?;
    let y = undo(boxed.region.y, boxed.plot.figure.y_scale)?;
    Some(Region { x: tidied(x, analysis.selection.x.unit), y: tidied(y, analysis.selection.y.unit) })
}

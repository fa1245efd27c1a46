//! Moving the cursor, the focus, and a plot's frame.

use ratatui::layout::Position;

use super::model::{Brush, Reply, Session};
use crate::analysis::Region;
use crate::data::Unit;
use crate::draw::cells::{Axes, YScale};
use crate::plot::{Direction, Point, Size, ViewOptions};
use crate::present::text;
use crate::stats::Span;
use crate::tui::keys::PaneAction;
use crate::tui::layout::{Areas, Panes, size};
use crate::tui::pane::{Pane, PlotPane};

/// Which corners of a marked box move.
#[derive(Clone, Copy, PartialEq)]
pub enum Corners {
    One,
    Both,
}

#[derive(Clone, Copy)]
enum Variable {
    X,
    Y,
}

/// Whether doubles can still tell the places in a span apart.
fn is_sound(span: Span) -> bool {
    span.radius() > (span.magnitude() * 1e-13).max(1e-300) && span.magnitude() < 1e306
}

/// Scaled about a place, or about its middle if that place is outside it.
fn scaled(span: Span, factor: f64, about: Option<f64>) -> Span {
    let fixed = about.filter(|&place| span.contains(place)).unwrap_or(span.middle());
    Span { low: fixed + (span.low - fixed) * factor, high: fixed + (span.high - fixed) * factor }
}

fn shifted(span: Span, quarters: f64) -> Span {
    let shift = quarters * span.radius() / 2.0;
    Span { low: span.low + shift, high: span.high + shift }
}

impl Session {
    /// Scrolls the table so that the cursor is in it: by a line after a step, and to the middle after a jump.
    pub fn follow_cursor(&mut self, page: usize) {
        let rows = self.newest_table().rows();
        self.cursor = self.cursor.min(rows - 1);
        let place = self.sheet.place_of(self.cursor);
        let nearest = self.sheet.top.clamp((place + 1).saturating_sub(page), place);
        let top = if nearest.abs_diff(self.sheet.top) > 1 { place.saturating_sub(page / 2) } else { nearest };
        self.sheet.top = top.min(rows.saturating_sub(page));
    }

    pub fn move_in_table(&mut self, places: isize) {
        let last = self.newest_table().rows() - 1;
        self.cursor = self.sheet.row_at(self.sheet.place_of(self.cursor).saturating_add_signed(places).min(last));
        if places.unsigned_abs() > 1 {
            self.sheet.top = self.sheet.top.saturating_add_signed(places).min(last);
        }
    }

    pub fn move_in_plot(&mut self, pane: PlotPane, direction: Direction) {
        if let Some(row) = self.plot(pane).and_then(|plot| plot.next(self.cursor, direction)) {
            self.cursor = row;
        }
    }

    pub fn focus_on(&mut self, pane: Pane) {
        self.focus.pane = pane;
        self.marking.brush = None;
    }

    /// The width is judged from the first rows alone, so that the panes hold still while the table scrolls.
    pub fn panes(&self) -> Panes {
        /// For the border, the row numbers, the fitted values and the residuals.
        const OWN_COLUMNS: usize = 30;
        /// For a gap, and the `x` or `y` before a name.
        const MARGIN: usize = 4;
        let columns = self.table.schema().columns.iter().take(OWN_COLUMNS);
        let widths = columns.map(|column| text::width(&column.name).max(text::width(&column.example)) + MARGIN);
        Panes { focus: self.focus, table_width: (OWN_COLUMNS + widths.sum::<usize>()).try_into().unwrap_or(u16::MAX) }
    }

    /// The axes of a plot as it is on screen.
    pub fn axes(&self, pane: PlotPane, areas: &Areas) -> Option<Axes> {
        Some(Axes::new(&self.plot(pane)?.figure, size(areas.plot(pane)?), YScale::Shown))
    }

    /// The place under the pointer, as shares of a plot's frame.
    pub fn shares_at(&self, pane: PlotPane, areas: &Areas, at: Position) -> Option<Point> {
        let axes = self.axes(pane, areas)?;
        let area = areas.plot(pane)?;
        Some(axes.snapped(axes.shares(at.x.saturating_sub(area.x).into(), at.y.saturating_sub(area.y).into())))
    }

    /// The same in the data's units.
    pub fn point_at(&self, pane: PlotPane, areas: &Areas, at: Position) -> Option<Point> {
        Some(self.shares_at(pane, areas, at)?.in_units_of(self.plot(pane)?.figure.frame))
    }

    /// Moves a marked box by a cell, and tells whether there is one.
    fn move_corners(&mut self, corners: Corners, direction: Direction, areas: &Areas) -> bool {
        let Some(Brush::Box { pane, fixed, moving }) = self.marking.brush else { return false };
        let cells = self.axes(pane, areas).map_or(Size { width: 40, height: 10 }, |axes| axes.area);
        let step = direction.unit();
        let moved = |corner: Point| {
            Point { x: corner.x + step.x / cells.width as f64, y: corner.y + step.y / cells.height as f64 }
                .clamped_to_frame()
        };
        let fixed = if corners == Corners::Both { moved(fixed) } else { fixed };
        self.marking.brush = Some(Brush::Box { pane, fixed, moving: moved(moving) });
        true
    }

    /// An arrow in a plot moves the corner of a marked box, or else the cursor.
    pub fn step_in_plot(&mut self, pane: PlotPane, direction: Direction, areas: &Areas) {
        if !self.move_corners(Corners::One, direction, areas) {
            self.move_in_plot(pane, direction);
        }
    }

    fn reframe(&mut self, pane: PlotPane, change: impl FnOnce(Region) -> Region) {
        let now = self.slot(pane).options.zoom.or(self.plot(pane).map(|plot| plot.figure.frame));
        if let Some(frame) = now.map(change).filter(|frame| is_sound(frame.x) && is_sound(frame.y)) {
            self.slot_mut(pane).options.zoom = Some(frame);
            self.marking.brush = None;
        }
    }

    /// Zooms about a point in the data's units.
    pub fn magnify(&mut self, pane: PlotPane, factor: f64, about: Option<Point>) {
        self.reframe(pane, |frame| Region {
            x: scaled(frame.x, factor, about.map(|point| point.x)),
            y: scaled(frame.y, factor, about.map(|point| point.y)),
        });
    }

    /// Esc drops a mark, or else whatever narrows the view.
    pub fn go_back(&mut self) {
        if self.marking.brush.take().is_none() {
            self.focus.is_zoomed = false;
            self.scroll = 0;
            self.sheet.search_for(None);
        }
    }

    /// A log axis may always be turned off, and on unless its column holds dates or times.
    fn toggle_log(&mut self, variable: Variable) -> Reply {
        let selection = self.results.analysis.as_ref().map(|analysis| &analysis.selection);
        let (is_on, unit) = match variable {
            Variable::X => (&mut self.figure.log_x, selection.map(|selection| selection.x.shown_unit)),
            Variable::Y => (&mut self.figure.log_y, selection.map(|selection| selection.y.shown_unit)),
        };
        if !*is_on && unit.is_some_and(|unit| unit != Unit::Number) {
            return Err("Dates and times have no log axis.".into());
        }
        *is_on = !*is_on;
        self.forget_frames();
        Ok(None)
    }

    /// A zoom or a marked box means something else on another scale.
    fn forget_frames(&mut self) {
        self.fit.options.zoom = None;
        self.residuals.options.zoom = None;
        self.marking.brush.take_if(|brush| matches!(brush, Brush::Box { .. }));
    }

    pub fn change_panes(&mut self, action: PaneAction, areas: &Areas) -> Reply {
        let plot = self.focus.pane.as_plot().unwrap_or(PlotPane::Fit);
        let fit = &mut self.fit.options;
        match action {
            PaneAction::Focus(pane) => self.focus_on(pane),
            PaneAction::NextPane(way) => {
                self.focus_on(Pane::ALL[way.around(self.focus.pane as usize, Pane::ALL.len())])
            }
            PaneAction::ZoomPane => {
                self.focus.is_zoomed = !self.focus.is_zoomed;
                self.scroll = 0;
            }
            PaneAction::StepView(way) => {
                self.residuals.options =
                    ViewOptions::new(self.residuals.options.view.step(way.sign(), &self.spec.model));
                self.focus_on(if self.focus.is_zoomed { Pane::Residuals } else { self.focus.pane });
            }
            PaneAction::Bands => fit.bands = !fit.bands,
            PaneAction::OtherLines => fit.other_lines = !fit.other_lines,
            PaneAction::OriginalScale if !self.spec.model.is_transformed() => {
                return Err("Nothing is transformed; t lists the transforms.".into());
            }
            PaneAction::OriginalScale => {
                fit.original_scale = !fit.original_scale;
                fit.zoom = None;
            }
            PaneAction::LogX => return self.toggle_log(Variable::X),
            PaneAction::LogY => return self.toggle_log(Variable::Y),
            PaneAction::Magnify(factor) => {
                self.magnify(plot, factor, self.plot(plot).and_then(|plot| plot.locate(self.cursor)))
            }
            PaneAction::ResetFrame => self.slot_mut(plot).options.zoom = None,
            PaneAction::Pan(direction) => {
                if !self.move_corners(Corners::Both, direction, areas) {
                    let step = direction.unit();
                    self.reframe(plot, |frame| Region { x: shifted(frame.x, step.x), y: shifted(frame.y, step.y) });
                }
            }
        }
        Ok(None)
    }
}

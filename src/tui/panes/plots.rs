//! The Fit pane and the Residuals pane.

use ratatui::layout::Rect;

use super::frame::{Frame, absence};
use crate::draw::Annotations;
use crate::draw::cells::{Axes, YScale};
use crate::plot::{Curve, Mark, MarkKind, Plot, Role, View, row_name};
use crate::present::document::lay_out;
use crate::present::names::{self, LegendEntry};
use crate::present::{Charset, Ink, Line};
use crate::tui::keys::{Action, PaneAction, Reach, Way};
use crate::tui::layout::{inside, size};
use crate::tui::pane::PlotPane;
use crate::tui::session::{Brush, Session};
use crate::tui::surface::{Border, Surface, text_area};

/// Between the captions of a border.
const GAP: usize = 2;
/// A long name in the legend is cut to make room for the others, but to no less than this.
const SHORTEST_ENTRY: usize = 11;

/// What is drawn over a plot, and the key to it all.
pub struct Decoration {
    pub annotations: Annotations,
    pub legend: Vec<LegendEntry>,
}

pub fn cursor_mark(session: &Session, plot: &Plot) -> Option<Mark> {
    let row = session.cursor;
    let kind = if plot.analysis.sample().used.contains(row) { MarkKind::Cursor } else { MarkKind::HollowCursor };
    let text = row_name(&session.spec.rows, session.table.schema(), row, session.label(row).unwrap_or_default());
    Some(Mark { kind, at: plot.locate(row)?, text })
}

/// The cursor, and any box that is being marked.
fn usual_decoration(session: &Session, plot: &Plot, pane: PlotPane, axes: &Axes) -> Decoration {
    let mut annotations = Annotations { marks: Vec::from_iter(cursor_mark(session, plot)), ..Annotations::default() };
    if let Some(Brush::Box { pane: marked, fixed, moving }) = session.marking.brush
        && marked == pane
    {
        annotations.curves.push(Curve::outline(Role::Guide, axes.region(plot.figure.frame, fixed, moving)));
    }
    Decoration { annotations, legend: names::legend(plot) }
}

fn width_with_gaps(items: &[Line], charset: Charset) -> usize {
    items.iter().map(|item| item.width(charset) + GAP).sum()
}

/// Where a legend's leading groups do not all fit, it ends with how many more there are.
fn fitted_legend(entries: &[LegendEntry], room: usize, surface: &Surface) -> Vec<Line> {
    let groups = entries.iter().filter(|entry| matches!(entry.role, Role::Group(_))).count();
    let longest = (room / groups.max(1)).saturating_sub(GAP).max(SHORTEST_ENTRY);
    let items: Vec<Line> =
        surface.legend(entries).iter().map(|item| item.shortened(longest, surface.charset())).collect();
    let fits = |items: &[Line]| width_with_gaps(items, surface.charset()) <= room + GAP;
    if fits(&items[..groups]) {
        return items;
    }
    let cut = |shown: usize| [&items[..shown], &[Line::new(format!("+{}", groups - shown), Ink::Faint)]].concat();
    (0..groups).rev().map(cut).find(|items| fits(items)).unwrap_or_default()
}

fn captions(plot: &Plot, entries: &[LegendEntry], room: usize, surface: &Surface) -> Vec<Line> {
    let mut captions = Vec::new();
    if !plot.analysis.table.is_complete() {
        captions.push(Line::new("partial", Ink::Doubt));
    }
    captions.extend(names::left_off(plot).map(|rows| Line::new(rows, Ink::Doubt)));
    if plot.options.zoom.is_some() {
        captions.push(Line::new("zoomed; 0 resets", Ink::Doubt));
    }
    if plot.options.view != View::Fit {
        captions.push(Line::new(names::reading_tip(&plot.analysis, plot.options.view), Ink::Faint));
        return captions;
    }
    if let Some(name) = names::rows_aside(plot) {
        captions.push(Line::new("○", Ink::Faint).with(format!(" {name}"), Ink::Plain));
    }
    let room = room.saturating_sub(width_with_gaps(&captions, surface.charset()));
    captions.extend(fitted_legend(entries, room, surface));
    captions
}

fn hints(plot: &Plot, pane: PlotPane) -> Vec<Line> {
    use PaneAction::{Bands, OriginalScale, OtherLines, StepView};
    Reach::Panes.hints(match pane {
        // Among groups, only one that is lit has bands.
        PlotPane::Fit if plot.analysis.categories.is_some() && plot.options.lit_group.is_none() => {
            &[Action::Panes(OtherLines)]
        }
        PlotPane::Fit if plot.analysis.spec.model.is_transformed() => {
            &[Action::Panes(OriginalScale), Action::Panes(Bands)]
        }
        PlotPane::Fit => &[Action::Panes(Bands), Action::Panes(OtherLines)],
        PlotPane::Residuals => &[Action::Panes(StepView(Way::Forward))],
    })
}

pub fn draw(
    surface: &mut Surface,
    frame: &Frame,
    pane: PlotPane,
    area: Rect,
    decorate: impl Fn(&Plot) -> Option<Decoration>,
) {
    let session = frame.session;
    let Some(plot) = session.plot(pane) else {
        surface.border(area, &frame.border(pane.into(), None));
        if pane == PlotPane::Fit || session.focus.is_zoomed {
            let text = text_area(area);
            surface.lines(text, &lay_out(&absence(session), text.width.into(), surface.charset()));
        }
        return;
    };
    let axes = Axes::new(&plot.figure, size(inside(area)), YScale::Shown);
    let decoration = decorate(plot).unwrap_or_else(|| usual_decoration(session, plot, pane, &axes));
    let titled = |title: String| frame.border(pane.into(), Some(title));
    let room = usize::from(area.width).saturating_sub(4);
    let in_full = Some(titled(names::title(plot))).filter(|border| border.title.width(surface.charset()) <= room);
    let border = Border {
        captions: captions(plot, &decoration.legend, room, surface),
        hints: if frame.overlay.is_none() { hints(plot, pane) } else { Vec::new() },
        ..in_full.unwrap_or_else(|| titled(names::brief_title(plot)))
    };
    surface.border(area, &border);
    surface.plot(inside(area), &plot.figure, decoration.annotations, axes, &names::axes(plot));
}

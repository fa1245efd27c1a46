//! Where each pane lies. The views draw there, the mouse is read there, and plots are binned for those sizes.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};

use super::pane::{Pane, PlotPane};
use crate::plot::Size;

/// Below this, one pane shows at a time.
const FOUR_PANES: ratatui::layout::Size = ratatui::layout::Size::new(80, 24);
/// From this width, a page has its plot beside it.
const SIDE_BY_SIDE: u16 = 118;

/// Where an overlay wants to be. One that does not fit takes the whole body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placement {
    WholeBody,
    StatusLine,
    /// A box in the middle, for a list of so many items.
    Dialog {
        items: usize,
    },
    /// In place of the table, so that the other panes can show what it would do.
    OverData,
    /// A page, with a plot beside it where there is room.
    PageBeside(PlotPane),
    /// The same, but where there is no room the page gives way.
    PlotBesidePage(PlotPane),
    /// A table with both plots beside it or, where there is no room for that, with the fit under it.
    TableWithPlots,
    /// It draws on a plot, and has no box of its own.
    OnPlot(PlotPane),
}

/// Which pane takes the keys, and whether it fills the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Focus {
    pub pane: Pane,
    pub is_zoomed: bool,
}

/// What the panes ask of the layout.
#[derive(Clone, Copy)]
pub struct Panes {
    pub focus: Focus,
    /// About how wide all the table's columns are.
    pub table_width: u16,
}

#[derive(Default)]
pub struct Areas {
    pub header: Rect,
    pub body: Rect,
    pub status: Rect,
    pub footer: Rect,
    /// In the order of [`Pane::ALL`], with their borders.
    panes: [Option<Rect>; 4],
    /// Of the open overlay, where it has a place of its own.
    pub overlay: Option<Rect>,
}

pub fn inside(area: Rect) -> Rect {
    area.inner(Margin::new(1, 1))
}

/// Without a cell at each side.
pub fn indented(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

pub fn size(area: Rect) -> Size {
    Size { width: area.width.into(), height: area.height.into() }
}

fn four_panes(body: Rect, table_width: u16) -> [Option<Rect>; 4] {
    // The plots get whatever a narrow table does not need, as long as the figures under it have their room.
    let for_figures = (body.width / 8 * 3).clamp(40, 66);
    let left_width = table_width.min((body.width / 20 * 9).min(84)).max(for_figures);
    let [left, right] = body.layout(&Layout::horizontal([Length(left_width), Fill(1)]));
    // The figures need their lines, and the table and the plots can use any number.
    let [data, coefficients] = left.layout(&Layout::vertical([Fill(1), Length((body.height / 2).clamp(13, 22))]));
    let fit_height = (body.height / 2 + body.height / 16).max(11);
    let [fit, residuals] = right.layout(&Layout::vertical([Length(fit_height), Fill(1)]));
    [data, fit, coefficients, residuals].map(Some)
}

fn dialog(body: Rect, items: usize) -> Rect {
    let width = body.width.min(66);
    let height = body.height.min((items + 3).min(20) as u16);
    Rect::new(body.x + (body.width - width) / 2, body.y + (body.height - height) / 3, width, height)
}

impl Areas {
    /// Without a session there are no panes.
    pub fn new(screen: Rect, panes: Option<Panes>, placement: Option<Placement>) -> Self {
        let rows = Layout::vertical([Length(u16::from(screen.height > 4)), Fill(1), Length(1), Length(1)]);
        let [header, body, status, footer] = screen.layout(&rows);
        let mut areas = Self { header, body, status, footer, ..Self::default() };
        let Some(Panes { focus, table_width }) = panes else { return Self { overlay: Some(body), ..areas } };
        let is_roomy = screen.width >= FOUR_PANES.width && screen.height >= FOUR_PANES.height;
        let usual_panes = if is_roomy && !focus.is_zoomed {
            four_panes(body, table_width)
        } else {
            Pane::ALL.map(|pane| (pane == focus.pane).then_some(body))
        };
        match placement {
            None => areas.panes = usual_panes,
            Some(Placement::StatusLine) => {
                areas.panes = usual_panes;
                areas.overlay = Some(status);
            }
            Some(Placement::Dialog { items }) if is_roomy => {
                areas.panes = usual_panes;
                areas.overlay = Some(dialog(body, items));
            }
            Some(Placement::OverData) if is_roomy => {
                areas.panes = four_panes(body, u16::MAX);
                areas.overlay = areas.panes[Pane::Data as usize].take();
            }
            Some(Placement::PageBeside(plot) | Placement::PlotBesidePage(plot)) if body.width >= SIDE_BY_SIDE => {
                let [page, rest] = body.layout(&Layout::horizontal([Length((body.width / 5 * 3).min(84)), Fill(1)]));
                areas.overlay = Some(page);
                areas.panes[Pane::from(plot) as usize] =
                    Some(Rect { height: rest.height.min(rest.width / 2 + 4), ..rest });
            }
            Some(Placement::TableWithPlots) if body.width >= SIDE_BY_SIDE => {
                let [table, plots] = body.layout(&Layout::horizontal([Length((body.width / 5 * 3).min(80)), Fill(1)]));
                let [fit, residuals] = plots.layout(&Layout::vertical([Fill(3), Fill(2)]));
                areas.overlay = Some(table);
                areas.panes = [None, Some(fit), None, Some(residuals)];
            }
            Some(Placement::TableWithPlots) if is_roomy => {
                let [table, fit] = body.layout(&Layout::vertical([Length(body.height / 2), Fill(1)]));
                areas.overlay = Some(table);
                areas.panes = [None, Some(fit), None, None];
            }
            Some(Placement::PlotBesidePage(plot) | Placement::OnPlot(plot)) => {
                areas.panes[Pane::from(plot) as usize] = Some(body)
            }
            Some(
                Placement::WholeBody
                | Placement::Dialog { .. }
                | Placement::OverData
                | Placement::PageBeside(_)
                | Placement::TableWithPlots,
            ) => areas.overlay = Some(body),
        }
        areas
    }

    pub fn pane(&self, pane: impl Into<Pane>) -> Option<Rect> {
        self.panes[pane.into() as usize]
    }

    pub fn pane_at(&self, at: Position) -> Option<Pane> {
        Pane::ALL.into_iter().find(|&pane| self.pane(pane).is_some_and(|area| area.contains(at)))
    }

    /// Where a plot is drawn, inside its border.
    pub fn plot(&self, pane: PlotPane) -> Option<Rect> {
        self.pane(pane).map(inside).filter(|area| !area.is_empty())
    }

    /// How many rows the table shows, or would show.
    pub fn table_rows(&self) -> usize {
        let in_its_place = self.overlay.filter(|&overlay| overlay != self.status);
        let area = self.pane(Pane::Data).or(in_its_place).unwrap_or(self.body);
        usize::from(inside(area).height).saturating_sub(1).max(1)
    }
}

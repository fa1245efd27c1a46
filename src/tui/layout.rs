//! Where each pane lies. The views draw there, the mouse is read there, and plots are binned for those sizes.

use ratatui::layout::{Margin, Rect};

use super::state::{Overlay, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Data,
    Fit,
    Coefficients,
    Residuals,
}

impl Pane {
    pub const ALL: [Self; 4] = [Self::Data, Self::Fit, Self::Coefficients, Self::Residuals];
    pub const PLOTS: [Self; 2] = [Self::Fit, Self::Residuals];

    pub fn name(self) -> &'static str {
        ["Data", "Fit", "Coefficients", "Residuals"][self as usize]
    }

    /// Which of the two plots its plot keys act on.
    pub fn slot(self) -> usize {
        usize::from(self == Self::Residuals)
    }
}

/// Below this, one pane shows at a time.
const FOUR_PANES: (u16, u16) = (80, 24);
/// From this width, a page has its plot beside it.
const SIDE_BY_SIDE: u16 = 118;

#[derive(Default)]
pub struct Areas {
    pub header: Rect,
    pub body: Rect,
    pub status: Rect,
    pub footer: Rect,
    /// In the order of [`Pane::ALL`], with their borders.
    panes: [Option<Rect>; 4],
    /// Of the open overlay, where it has a box of its own.
    pub overlay: Option<Rect>,
}

pub fn inside(area: Rect) -> Rect {
    area.inner(Margin::new(1, 1))
}

pub fn size(area: Rect) -> crate::plot::Size {
    crate::plot::Size { width: area.width.into(), height: area.height.into() }
}

pub fn split_across(area: Rect, left: u16) -> (Rect, Rect) {
    let left = left.min(area.width);
    (Rect { width: left, ..area }, Rect { x: area.x + left, width: area.width - left, ..area })
}

pub fn split_down(area: Rect, top: u16) -> (Rect, Rect) {
    let top = top.min(area.height);
    (Rect { height: top, ..area }, Rect { y: area.y + top, height: area.height - top, ..area })
}

fn four_panes(body: Rect) -> [Option<Rect>; 4] {
    let (left, right) = split_across(body, (body.width / 20 * 9).clamp(40, 84));
    // The figures need their lines, and the table and the plots can use any number.
    let (data, coefficients) = split_down(left, left.height - (left.height / 2).clamp(13, 22));
    let (fit, residuals) = split_down(right, (right.height / 2 + right.height / 16).max(11));
    [data, fit, coefficients, residuals].map(Some)
}

impl Areas {
    pub fn of(state: &State) -> Self {
        let (header, rest) = split_down(state.size, u16::from(state.size.height > 4));
        let (body, rest) = split_down(rest, rest.height.saturating_sub(2));
        let (status, footer) = split_down(rest, 1);
        let mut areas = Self { header, body, status, footer, ..Self::default() };
        let roomy = state.size.width >= FOUR_PANES.0 && state.size.height >= FOUR_PANES.1;
        let (page, beside) =
            split_across(body, if body.width >= SIDE_BY_SIDE { (body.width / 5 * 3).min(84) } else { body.width });
        let beside = Some(Rect { height: beside.height.min(beside.width / 2 + 4), ..beside })
            .filter(|beside| !beside.is_empty());
        match (&state.overlay, &state.session) {
            (Overlay::Menu(menu), Some(_)) if roomy && menu.kind.previews() => {
                areas.panes = four_panes(body);
                areas.overlay = areas.panes[Pane::Data as usize].take();
            }
            (Overlay::Checks(_), _) => (areas.overlay, areas.panes[Pane::Residuals as usize]) = (Some(page), beside),
            (Overlay::Working { plot_alone: true, .. }, _) if beside.is_none() => {
                areas.panes[Pane::Fit as usize] = Some(body)
            }
            (Overlay::Working { .. }, _) => (areas.overlay, areas.panes[Pane::Fit as usize]) = (Some(page), beside),
            (Overlay::Hand(_), _) => areas.panes[Pane::Fit as usize] = Some(body),
            (Overlay::Menu(menu), Some(_)) if roomy && !menu.kind.fills_screen() => {
                areas.panes = Self::panes(state, body, roomy);
                let (width, height) = (body.width.min(66), body.height.min(menu.all.len() as u16 + 3).min(20));
                areas.overlay = Some(Rect::new(
                    body.x + (body.width - width) / 2,
                    body.y + (body.height - height) / 3,
                    width,
                    height,
                ));
            }
            (Overlay::None | Overlay::Prompt(_), Some(_)) => areas.panes = Self::panes(state, body, roomy),
            _ => areas.overlay = Some(body),
        }
        areas
    }

    fn panes(state: &State, body: Rect, roomy: bool) -> [Option<Rect>; 4] {
        let alone = state.session.as_ref().filter(|session| session.zoomed || !roomy);
        alone.map_or_else(|| four_panes(body), |session| Pane::ALL.map(|pane| (pane == session.focus).then_some(body)))
    }

    pub fn pane(&self, pane: Pane) -> Option<Rect> {
        self.panes[pane as usize]
    }

    /// Where a plot is drawn, inside its border.
    pub fn plot(&self, pane: Pane) -> Option<Rect> {
        self.pane(pane).map(inside).filter(|area| !area.is_empty())
    }

    /// How many rows the table shows, or would show.
    pub fn table_rows(&self) -> usize {
        usize::from(inside(self.pane(Pane::Data).or(self.overlay).unwrap_or(self.body)).height).saturating_sub(1).max(1)
    }
}

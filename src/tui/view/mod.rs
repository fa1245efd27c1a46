//! Drawing. A view only borrows the state, and costs the same at any size of file.

mod bars;
mod checks;
mod coefficients;
mod data;
mod help;
mod lab;
mod menu;
mod plots;
mod surface;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

pub use data::columns as table_columns;
pub use menu::list_area as menu_list;
use surface::{Border, Surface};

use super::layout::{Areas, Pane, inside};
use super::session::Session;
use super::state::{Overlay, State};
use crate::analysis::Part;
use crate::present::document::lay_out;
use crate::present::{Element, Ink, Line, sentences, working};

/// Draws a frame, and gives the place of the text cursor if there is one.
pub fn draw(state: &State, buffer: &mut Buffer) -> Option<Position> {
    let (areas, mut surface) = (Areas::of(state), Surface::new(buffer, state.style));
    bars::header(&mut surface, state, areas.header);
    for (session, pane) in state.session.iter().flat_map(|session| Pane::ALL.map(|pane| (session, pane))) {
        match (pane, areas.pane(pane)) {
            (_, None) => {}
            (Pane::Data, Some(area)) => data::draw(&mut surface, state, session, area),
            (Pane::Coefficients, Some(area)) => coefficients::draw(&mut surface, state, session, area),
            (_, Some(area)) => plots::draw(&mut surface, state, session, pane, area),
        }
    }
    match (&state.overlay, areas.overlay, &state.session) {
        (Overlay::Menu(open), Some(area), _) => menu::draw(&mut surface, open, area),
        (Overlay::Lab(open), Some(area), _) => lab::draw(&mut surface, open, area),
        (&Overlay::Checks(selected), Some(area), Some(session)) => checks::draw(&mut surface, session, selected, area),
        (&Overlay::Help { scroll, .. }, Some(area), _) => surface.page(area, "Help", &page(state, area), scroll),
        (&Overlay::Working { scroll, .. }, Some(area), _) => {
            surface.page(area, "The working", &page(state, area), scroll)
        }
        _ => {}
    }
    bars::status(&mut surface, state, areas.status);
    bars::footer(&mut surface, state, areas.footer);
    surface.cursor
}

/// The lines of the help or of the working.
fn page(state: &State, area: Rect) -> Vec<Line> {
    let (room, charset) = (usize::from(inside(area).width).saturating_sub(2), state.style.charset);
    match (&state.overlay, &state.session) {
        (Overlay::Working { .. }, Some(session)) => match session.analysis_with(Part::Working) {
            Some(analysis) => lay_out(&working::page(analysis, Some(session.cursor)), room, charset),
            None => lay_out(&absence(session), room, charset),
        },
        _ => help::lines(room, charset),
    }
}

/// How far the open page, or else the focused Coefficients pane, can scroll.
pub fn last_scroll(state: &State, areas: &Areas) -> usize {
    let focused = state
        .session
        .as_ref()
        .filter(|session| session.focus == Pane::Coefficients)
        .zip(areas.pane(Pane::Coefficients));
    let (lines, area) = match (&state.overlay, areas.overlay, focused) {
        (Overlay::Help { .. } | Overlay::Working { .. }, Some(area), _) => (page(state, area), area),
        (Overlay::None, _, Some((session, area))) => (coefficients::lines(state, session, area), area),
        _ => return 0,
    };
    lines.len().saturating_sub(inside(area).height.into())
}

/// What stands in for results that are refused, or not yet in.
fn absence(session: &Session) -> Vec<Element> {
    match &session.refusal {
        Some((.., refusal)) => vec![
            Element::Text(sentences::capitalised(&refusal.to_string()), Ink::Doubt),
            Element::aside(if session.undo.is_empty() {
                "x and y pick other columns."
            } else {
                "x and y pick other columns; u undoes."
            }),
        ],
        None => vec![Element::aside("Working…")],
    }
}

/// A pane's border, with its number and name.
fn pane_border(state: &State, session: &Session, pane: Pane, subject: Option<String>) -> Border {
    let focused = session.focus == pane && matches!(state.overlay, Overlay::None | Overlay::Prompt(_));
    let name =
        Line::new(format!("{} {}", pane as usize + 1, pane.name()), if focused { Ink::Selected } else { Ink::Strong });
    Border {
        title: name.with(subject.map(|subject| format!(": {subject}")).unwrap_or_default(), Ink::Plain),
        focused,
        ..Border::default()
    }
}

//! Drawing. A view only borrows the state, and costs the same at any size of file.

mod footer;
mod header;
mod status;
mod ways;

use ratatui::buffer::Buffer;

use super::layout::{Placement, indented};
use super::panes::{self, Frame};
use super::state::State;
use super::surface::{Extras, Surface};

pub fn draw(state: &State, buffer: &mut Buffer) -> Extras {
    let areas = state.areas();
    let mut surface = Surface::new(buffer, state.workspace.style, state.workspace.pixels);
    header::draw(&mut surface, state, indented(areas.header));
    if let Some(session) = state.session() {
        let frame = Frame { session, areas: &areas, overlay: state.placement() };
        panes::draw(&mut surface, &frame, |plot| state.overlay.as_ref()?.decorate(plot, session));
    }
    if let Some((overlay, area)) = state.overlay.as_ref().zip(areas.overlay) {
        overlay.draw(&mut surface, state.session(), area);
    }
    if state.placement() != Some(Placement::StatusLine) {
        status::draw(&mut surface, state, indented(areas.status));
    }
    footer::draw(&mut surface, state, indented(areas.footer));
    surface.extras
}

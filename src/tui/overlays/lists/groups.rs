//! The list that asks what the table of groups is to be by.

use super::columns::{First, columns};
use super::menu::{List, Listing};
use crate::tui::keys::{Action, Opener};
use crate::tui::overlays::overlay::Next;
use crate::tui::session::Session;
use crate::tui::workspace::Workspace;

pub struct GroupColumns;

impl List for GroupColumns {
    type Choice = usize;

    fn listing(&self, session: Option<&Session>) -> Option<Listing<usize>> {
        let session = session?;
        let schema = session.table.schema();
        let model = &session.spec.model;
        let mut items = columns(schema, First::Text, |column| column);
        items.retain(|item| item.choice != model.x && item.choice != model.y);
        let selected = session.shown_analysis().and_then(|analysis| analysis.telling_groups());
        Some(Listing { selected, ..Listing::new("A line for each", items) })
    }

    fn choose(&self, column: usize, workspace: &mut Workspace) -> Next {
        let Some(session) = &mut workspace.session else { return Next::Close };
        session.commit(session.spec.changed(|next| next.model.group = Some(column)));
        Next::Perform(Action::Open(Opener::Groups))
    }
}

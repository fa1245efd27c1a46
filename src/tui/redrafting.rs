//! How each version of typed data becomes the table of the panes.

use std::sync::Arc;

use super::editing::Editing;
use super::jobs::{Carried, Opening, RowCheck};
use super::workspace::Workspace;
use crate::data::{Draft, Input, Origin, ReadOptions};

const MOST_UNDONE: usize = 1000;

impl Workspace {
    /// Typed data that would be lost.
    pub fn unsaved(&self) -> Option<&Arc<Draft>> {
        let editing = self.editing.as_ref()?;
        // A copy of a file that is as it began holds nothing new.
        let is_as_copied = editing.draft.copy_of.is_some() && !editing.can_undo();
        Some(&editing.draft).filter(|draft| !draft.is_blank() && draft.saved_as.get().is_none() && !is_as_copied)
    }

    /// Puts a new version in force, as a step that can be undone.
    pub fn change_draft(&mut self, before: &Arc<Draft>, after: Draft) {
        let editing = self.editing.get_or_insert_with(|| Editing::of(before.clone()));
        if editing.undo.len() == MOST_UNDONE {
            editing.undo.remove(0);
        }
        editing.undo.push(before.clone());
        editing.redo.clear();
        self.read_draft(after);
    }

    pub fn undo_edit(&mut self) {
        let Some(editing) = &mut self.editing else { return };
        let Some(earlier) = editing.undo.pop() else { return self.warn("There is nothing to undo.") };
        editing.redo.push(editing.draft.clone());
        // Its file may have been written over since.
        self.read_draft(earlier.unsaved());
    }

    pub fn redo_edit(&mut self) {
        let Some(editing) = &mut self.editing else { return };
        let Some(later) = editing.redo.pop() else { return self.warn("There is nothing to redo.") };
        editing.undo.push(editing.draft.clone());
        self.read_draft(later.unsaved());
    }

    fn read_draft(&mut self, draft: Draft) {
        let draft = Arc::new(draft);
        let mut opening = Opening::new(Input::new(Origin::Typed(draft.clone())), &self.launch);
        if let Some(source) = self.session.as_ref().map(|session| session.table.source()) {
            // In the copy of a file, numbers have been made plain.
            let decimal = source.options().decimal.filter(|_| matches!(source.origin(), Origin::Typed(_)));
            opening.options =
                ReadOptions { decimal, date_order: source.options().date_order, ..ReadOptions::default() };
        }
        // Until there has been a fit or a choice, x and y are chosen afresh, since the columns are still taking shape.
        let settled = self
            .session
            .as_ref()
            .filter(|session| session.shown_analysis().is_some() || session.spec != session.history.first);
        opening.carried = settled.map(|session| Carried {
            spec: session.spec.clone(),
            table: session.table.clone(),
            row_check: if draft.height() == session.table.rows() { RowCheck::Needless } else { self.row_check() },
        });
        self.editing.get_or_insert_default().draft = draft;
        self.start_reading(opening);
    }
}

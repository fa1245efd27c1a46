//! The sheet, in which data is typed, pasted and changed while the panes follow.

mod pasting;
mod view;

use std::sync::Arc;

use ratatui::layout::Rect;
use tui_input::{Input, InputRequest};

use super::lists::path_prompt;
use super::overlay::{Context, Footer, Next, Overlay, Pointer};
use super::typing;
use crate::data::{Draft, MAX_DRAFT_CELLS, Origin, ReadError, number};
use crate::plot::Direction::{self, Down, Left, Right, Up};
use crate::present::{Line, sentences};
use crate::tui::jobs::{Job, OverlayNews, Product};
use crate::tui::keys::{Action, KeyGroup, Motion, Reach, Way, key};
use crate::tui::layout::Placement;
use crate::tui::session::Session;
use crate::tui::surface::Surface;
use crate::tui::workspace::Workspace;

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Next(Way),
    Step(Direction),
    Page(Way),
    InsertRow,
    DeleteRow,
    AddColumn,
    Undo,
    Redo,
    Save,
}

pub const KEYS: KeyGroup<Key> = KeyGroup {
    heading: "In the sheet",
    bindings: &[
        key("Enter Tab", Key::Next(Way::Forward), "next", "Take what is typed, and go to the next cell"),
        key("Shift-Tab", Key::Next(Way::Backward), "", "The cell before"),
        key("↑", Key::Step(Up), "", "Up; above the first row are the names"),
        key("↓", Key::Step(Down), "", "Down"),
        key("←", Key::Step(Left), "", "Left"),
        key("→", Key::Step(Right), "", "Right"),
        key("PgUp", Key::Page(Way::Backward), "", "Page up"),
        key("PgDn", Key::Page(Way::Forward), "", "Page down"),
        key("Ctrl-n", Key::InsertRow, "insert row", "Insert a row"),
        key("Ctrl-d", Key::DeleteRow, "delete row", "Delete the row"),
        key("Ctrl-t", Key::AddColumn, "add column", "Add a column"),
        key("Ctrl-z", Key::Undo, "undo", "Undo"),
        key("Ctrl-y", Key::Redo, "redo", "Redo"),
        key("Ctrl-s", Key::Save, "save", "Save the data as CSV"),
    ],
};

#[derive(Clone, Copy, Default, PartialEq)]
struct Place {
    /// `None` among the names. One past the last row is where a new one is typed.
    row: Option<usize>,
    column: usize,
}

#[derive(Clone, Default)]
pub struct Sheet {
    draft: Arc<Draft>,
    /// The open file is still being copied.
    awaits_copy: bool,
    place: Place,
    /// The first row that shows.
    top: usize,
    /// What is being typed in the cell, and is not yet part of the draft.
    field: Option<Input>,
}

impl Sheet {
    /// At its first empty row.
    pub fn of(draft: Arc<Draft>) -> Self {
        let mut sheet = Self { draft, ..Self::default() };
        sheet.place.row = Some(sheet.last_row());
        sheet
    }

    /// On the open table, which is first copied unless it was typed.
    pub fn over(session: &Session) -> Result<Self, &'static str> {
        let table = &session.table;
        let column = if session.spec.model.y < table.schema().width() { session.spec.model.y } else { 0 };
        let place = Place { row: Some(session.cursor), column };
        match table.origin() {
            Origin::Typed(draft) if draft.copy_of.is_none() => Ok(Self::of(draft.clone())),
            Origin::Typed(draft) => Ok(Self { draft: draft.clone(), place, ..Self::default() }),
            _ if table.is_complete() && table.fits_in_a_draft() => {
                Ok(Self { awaits_copy: true, place, ..Self::default() })
            }
            _ => Err("This table is too large to edit; e excludes a row, and Ctrl-o starts an empty sheet."),
        }
    }

    /// The cursor may go one past the last row that holds anything.
    fn last_row(&self) -> usize {
        self.draft.height() - usize::from(self.draft.is_blank_row(self.draft.height() - 1))
    }

    fn text_at(&self, Place { row, column }: Place) -> &str {
        row.map_or(&self.draft.names[column], |row| self.draft.cell(row, column))
    }

    fn change(&mut self, workspace: &mut Workspace, change: impl FnOnce(&mut Draft)) {
        let mut changed = self.draft.unsaved();
        change(&mut changed);
        if changed.height() * changed.width() > MAX_DRAFT_CELLS {
            return workspace.warn(sentences::capitalised(&ReadError::TooLargeToEdit.to_string()));
        }
        workspace.change_draft(&self.draft, changed);
        self.catch_up(workspace);
    }

    /// Takes the workspace's draft, which an edit, an undo or a redo may have replaced.
    fn catch_up(&mut self, workspace: &Workspace) {
        if let Some(editing) = &workspace.editing {
            self.draft = editing.draft.clone();
        }
    }

    /// Tells whether what was typed became the names of the columns.
    fn take_field(&mut self, workspace: &mut Workspace) -> bool {
        self.spread_row(workspace);
        let Some(field) = self.field.take() else { return false };
        let text = field.value().trim();
        let Place { row, column } = self.place;
        let mut became_names = false;
        if text != self.text_at(self.place) {
            self.change(workspace, |draft| match row {
                None => draft.names[column] = text.to_owned(),
                Some(row) => {
                    draft.set(row, column, text);
                    became_names = draft.take_words_for_names();
                }
            });
        }
        became_names
    }

    /// A whole row that is typed into its first cell, as `3 70`, goes a value to each column.
    fn spread_row(&mut self, workspace: &mut Workspace) {
        let (Some(field), Place { row: Some(row), column: 0 }) = (&self.field, self.place) else { return };
        let values: Vec<String> = field.value().split_whitespace().map(str::to_owned).collect();
        let is_row = values.len() == self.draft.width() && values.iter().all(|value| number::read(value).is_some());
        // In 1 400 the space may part thousands.
        if is_row && number::read(field.value().trim()).is_none() {
            self.field = None;
            self.place.column = values.len() - 1;
            self.change(workspace, |draft| {
                values.iter().enumerate().for_each(|(column, value)| draft.set(row, column, value))
            });
        }
    }

    fn go_down(&mut self, rows: isize) {
        let line = self.place.row.map_or(0, |row| row + 1).saturating_add_signed(rows);
        self.place.row = line.checked_sub(1);
    }

    fn go_to_next(&mut self, way: Way) {
        let column = way.around(self.place.column, self.draft.width());
        let has_wrapped = if way == Way::Forward { column == 0 } else { self.place.column == 0 };
        self.place.column = column;
        if has_wrapped {
            self.go_down(way.sign());
        }
    }

    fn keep_cursor_inside(&mut self) {
        self.place.row = self.place.row.map(|row| row.min(self.last_row()));
        self.place.column = self.place.column.min(self.draft.width() - 1);
    }

    /// Keeps the cursor in sight, and the panes' cursor on its row.
    fn settle(&mut self, context: &mut Context) {
        self.keep_cursor_inside();
        self.top = self.first_row(context.areas.table_rows());
        if let Some((session, row)) = context.workspace.session.as_mut().zip(self.place.row) {
            session.cursor = row;
        }
    }

    /// ← and → move within what is being typed, as far as it goes.
    fn moves_in_field(&mut self, key: Key) -> bool {
        let request = match key {
            Key::Step(Left) => InputRequest::GoToPrevChar,
            Key::Step(Right) => InputRequest::GoToNextChar,
            _ => return false,
        };
        self.field.as_mut().is_some_and(|field| field.handle(request).is_some())
    }

    fn act(&mut self, key: Key, context: &mut Context) -> Next {
        let workspace = &mut *context.workspace;
        let row = self.place.row.unwrap_or(0);
        match key {
            Key::Next(way) => self.go_to_next(way),
            Key::Step(Up) => self.go_down(-1),
            Key::Step(Down) => self.go_down(1),
            Key::Step(Left) => self.place.column = self.place.column.saturating_sub(1),
            Key::Step(Right) => self.place.column += 1,
            Key::Page(way) => self.go_down(way.sign() * context.areas.table_rows() as isize),
            Key::InsertRow => self.change(workspace, |draft| draft.insert_row(row)),
            Key::DeleteRow if self.place.row.is_none_or(|row| row >= self.draft.height()) => {}
            Key::DeleteRow => self.change(workspace, |draft| draft.remove_row(row)),
            Key::AddColumn => {
                self.place = Place { row: None, column: self.draft.width() };
                self.change(workspace, |draft| draft.make_room(1, draft.width() + 1));
            }
            Key::Undo => workspace.undo_edit(),
            Key::Redo => workspace.redo_edit(),
            Key::Save if workspace.editing.is_none() || self.draft.is_blank() => {
                workspace.warn("Nothing has been typed yet.")
            }
            Key::Save => {
                self.keep_cursor_inside();
                let prompt = path_prompt(Product::Data, workspace).map(|prompt| prompt.over(Box::new(self.clone())));
                return prompt.map_or(Next::Stay, |prompt| Next::Open(Box::new(prompt)));
            }
        }
        self.catch_up(workspace);
        Next::Stay
    }
}

impl Overlay for Sheet {
    fn placement(&self) -> Placement {
        Placement::OverData
    }

    fn reach(&self) -> Reach {
        Reach::Typing
    }

    fn press(&mut self, key: &str, context: &mut Context) -> Option<Next> {
        let key = KEYS.action(key)?;
        if self.moves_in_field(key) {
            return Some(Next::Stay);
        }
        let became_names = self.take_field(context.workspace);
        let next = if became_names {
            // The row that was typed is empty again, so the cursor goes back to its start.
            self.place = Place { row: Some(0), column: 0 };
            Next::Stay
        } else {
            self.act(key, context)
        };
        self.settle(context);
        Some(next)
    }

    fn is_ready_for(&self, _: &str, _: Option<&Session>) -> Option<bool> {
        Some(!self.awaits_copy)
    }

    fn go(&mut self, motion: Motion, context: &mut Context) {
        if let Some(rows) = motion.lines(context.areas.table_rows()).filter(|_| !self.awaits_copy) {
            self.take_field(context.workspace);
            self.go_down(rows);
            self.settle(context);
        }
    }

    fn finish_typing(&mut self, context: &mut Context) {
        self.take_field(context.workspace);
    }

    fn back(&mut self, context: &mut Context) -> Next {
        self.take_field(context.workspace);
        Next::Close
    }

    fn point(&mut self, pointer: Pointer, context: &mut Context) -> Next {
        if let (Pointer::Click(at), Some(area)) = (pointer, context.areas.overlay)
            && let Some(place) = self.place_at(at, area).filter(|_| !self.awaits_copy)
        {
            self.take_field(context.workspace);
            self.place = place;
            self.settle(context);
        }
        Next::Stay
    }

    /// A letter or Delete starts the cell afresh, and any other key starts from what it holds.
    fn edit(&mut self, requests: &[InputRequest]) {
        let Some(first) = requests.first() else { return };
        let starts_afresh = matches!(first, InputRequest::InsertChar(_) | InputRequest::DeleteNextChar);
        let text = if starts_afresh { "" } else { self.text_at(self.place) }.to_owned();
        typing::edit(self.field.get_or_insert_with(|| Input::new(text)), requests);
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> Option<Next> {
        let next = self.take_paste(text, context.workspace);
        self.settle(context);
        next
    }

    fn job(&self, workspace: &Workspace) -> Option<Job> {
        let session = workspace.session.as_ref().filter(|_| self.awaits_copy)?;
        Some(Job::CopyTable(session.query(&session.spec)))
    }

    fn hear(&mut self, news: OverlayNews, context: &mut Context) -> Next {
        match news {
            OverlayNews::Copied(Ok(draft)) => {
                self.draft = Arc::new(draft);
                self.awaits_copy = false;
                self.settle(context);
            }
            OverlayNews::Copied(Err(error)) => {
                context.workspace.warn(sentences::capitalised(&error.to_string()));
                return Next::Close;
            }
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, surface: &mut Surface, session: Option<&Session>, area: Rect) {
        self.render(surface, session, area);
    }

    fn status(&self, session: Option<&Session>) -> Option<Vec<Line>> {
        let words = match self.place.row {
            None => "Type a name for this column.",
            Some(_) if session.and_then(Session::shown_analysis).is_none() => {
                "Type a value and press Enter, or paste a table. ↑ names the columns."
            }
            Some(row) if row >= self.draft.height() => {
                "Type another row, or press Esc for the checks, the working and a report."
            }
            Some(_) => return None,
        };
        Some(vec![words.into()])
    }

    fn footer(&self, _: &Workspace) -> Footer {
        use Key::*;
        let hints = KEYS.hints(&[Next(Way::Forward), Undo, DeleteRow, Save, InsertRow, AddColumn, Redo]);
        Footer { hints, ways_out: &[Action::Back] }
    }
}

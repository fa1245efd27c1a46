//! The start screen, and the way to another file: an empty sheet, this folder's files, and the samples.

use std::path::PathBuf;
use std::sync::Arc;

use super::export::ask_for_path;
use super::menu::{Introduction, List, Listing, Look, Menu};
use super::picker::{Item, item};
use crate::data::samples::SAMPLES;
use crate::data::{Draft, Origin};
use crate::present::Element;
use crate::present::number::counted;
use crate::tui::jobs::{Job, OverlayNews, Product, with_home};
use crate::tui::overlays::overlay::{Context, Next, Overlay};
use crate::tui::overlays::sheet::Sheet;
use crate::tui::rescue::Kept;
use crate::tui::session::Session;
use crate::tui::workspace::Workspace;

struct Start {
    /// Once they are known.
    files: Option<Vec<PathBuf>>,
    kept: Vec<Kept>,
}

#[derive(Clone, PartialEq)]
enum Beginning {
    Open(Origin),
    Type,
    TakeUp(Kept),
}

pub fn start_screen(workspace: &Workspace) -> Box<dyn Overlay> {
    Menu::open(Start { files: None, kept: workspace.launch.kept.clone() }, None)
}

/// Gives up a file that did not open: back to the start screen if the user came from there, and otherwise out.
pub fn abandon_file(workspace: &mut Workspace) -> Option<Box<dyn Overlay>> {
    if workspace.launch.origin.is_some() {
        workspace.effects.quit = true;
        return None;
    }
    workspace.opening = None;
    workspace.failure = None;
    Some(start_screen(workspace))
}

fn empty_sheet() -> Item<Beginning> {
    item("Type or paste data", "an empty sheet", Beginning::Type)
}

fn start_typing(draft: Arc<Draft>, workspace: &mut Workspace) -> Sheet {
    workspace.open(Origin::Typed(draft.clone()));
    Sheet::of(draft)
}

impl List for Start {
    type Choice = Beginning;
    const LOOK: Look = Look::Page;

    fn listing(&self, _: Option<&Session>) -> Option<Listing<Beginning>> {
        let mut items = Vec::new();
        for kept in &self.kept {
            let names = kept.draft.names.join(", ");
            let about = format!("{} of {names}, not saved last time", counted(kept.draft.height(), "row"));
            items.push(item("Your typed data", about, Beginning::TakeUp(kept.clone())));
        }
        items.push(empty_sheet());
        for path in self.files.iter().flatten() {
            items.push(item(path.to_string_lossy(), "in this folder", Beginning::Open(Origin::Path(path.clone()))));
        }
        for sample in &SAMPLES {
            let about = format!("sample: {}", sample.about);
            items.push(item(sample.name, about, Beginning::Open(Origin::BuiltIn(sample))));
        }
        Some(Listing { is_waiting: self.files.is_none(), ..Listing::new("Open a file or a sample", items) })
    }

    fn typed_item(&self, text: &str) -> Option<Item<Beginning>> {
        // The key that opens the sheet over the panes works here too.
        if text == "I" {
            return Some(empty_sheet());
        }
        let path = with_home(text.as_ref());
        text.contains(std::path::is_separator)
            .then(|| item(text, "open this path", Beginning::Open(Origin::Path(path))))
    }

    fn choose(&self, beginning: Beginning, workspace: &mut Workspace) -> Next {
        match beginning {
            Beginning::Open(origin) => {
                workspace.open(origin);
                Next::Close
            }
            Beginning::Type => Next::Open(Box::new(start_typing(Arc::default(), workspace))),
            Beginning::TakeUp(kept) => {
                workspace.launch.kept.retain(|other| *other != kept);
                workspace.taken_up.push(kept.path);
                Next::Open(Box::new(start_typing(kept.draft, workspace)))
            }
        }
    }

    /// Several lines, or pairs, are data and no file's name.
    fn paste(&self, text: &str, context: &mut Context) -> Option<Next> {
        let text = text.trim();
        if !text.contains(char::is_control) && !text.starts_with('(') {
            return None;
        }
        let mut sheet = start_typing(Arc::default(), context.workspace);
        match sheet.paste(text, context) {
            question @ Some(Next::Open(_)) => question,
            _ => Some(Next::Open(Box::new(sheet))),
        }
    }

    fn back(&self, workspace: &mut Workspace) -> Next {
        workspace.effects.quit = workspace.session.is_none();
        Next::Close
    }

    fn job(&self, _: Option<&Beginning>, _: &Workspace) -> Option<Job> {
        self.files.is_none().then_some(Job::ListFolder)
    }

    fn hear(&mut self, news: OverlayNews) {
        if let OverlayNews::Folder(files) = news {
            self.files = Some(files);
        }
    }

    fn introduction(&self) -> Option<Introduction> {
        Some(Introduction {
            words: Element::text("How does y go with x, can that line be trusted, and what if not?"),
            lines: 2,
        })
    }
}

/// What the user is about to do, which would lose typed data.
#[derive(Clone, Copy, PartialEq)]
pub enum Leaving {
    ToQuit,
    ForAnotherFile,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unsaved {
    Save,
    GiveUp,
}

impl List for Leaving {
    type Choice = Unsaved;

    fn listing(&self, _: Option<&Session>) -> Option<Listing<Unsaved>> {
        let give_up = if *self == Self::ToQuit { "Quit without saving" } else { "Go on without saving" };
        let answers = [item("Save it as CSV", "", Unsaved::Save), item(give_up, "", Unsaved::GiveUp)];
        Some(Listing::new("What you typed is not saved", answers))
    }

    fn choose(&self, answer: Unsaved, workspace: &mut Workspace) -> Next {
        match (answer, self) {
            (Unsaved::Save, _) => ask_for_path(Product::Data, workspace),
            (Unsaved::GiveUp, Self::ForAnotherFile) => Next::Open(start_screen(workspace)),
            (Unsaved::GiveUp, Self::ToQuit) => {
                workspace.editing = None;
                Next::Close
            }
        }
    }
}

//! The start screen: this folder's files, and the samples.

use std::path::PathBuf;

use super::menu::{Introduction, List, Listing, Look, Menu};
use super::picker::item;
use crate::data::Origin;
use crate::data::samples::SAMPLES;
use crate::present::Element;
use crate::tui::jobs::{Job, OverlayNews};
use crate::tui::overlays::overlay::{Next, Overlay};
use crate::tui::session::Session;
use crate::tui::workspace::Workspace;

struct Start {
    /// Once they are known.
    files: Option<Vec<PathBuf>>,
}

pub fn start_screen() -> Box<dyn Overlay> {
    Menu::open(Start { files: None }, None)
}

/// Gives up a file that did not open: back to the start screen if the user came from there, and otherwise out.
pub fn abandon_file(workspace: &mut Workspace) -> Option<Box<dyn Overlay>> {
    if workspace.launch.origin.is_some() {
        workspace.effects.quit = true;
        return None;
    }
    workspace.opening = None;
    workspace.failure = None;
    Some(start_screen())
}

impl List for Start {
    type Choice = Origin;
    const LOOK: Look = Look::Page;

    fn listing(&self, _: Option<&Session>) -> Option<Listing<Origin>> {
        let files = self
            .files
            .iter()
            .flatten()
            .map(|path| item(path.to_string_lossy(), "in this folder", Origin::Path(path.clone())));
        let samples = SAMPLES
            .iter()
            .map(|sample| item(sample.name, format!("sample: {}", sample.about), Origin::BuiltIn(sample)));
        Some(Listing {
            is_waiting: self.files.is_none(),
            ..Listing::new("Open a file or a sample", files.chain(samples))
        })
    }

    fn choose(&self, origin: Origin, workspace: &mut Workspace) -> Next {
        workspace.open(origin);
        Next::Close
    }

    fn back(&self, workspace: &mut Workspace) -> Next {
        workspace.effects.quit = true;
        Next::Stay
    }

    fn job(&self, _: Option<&Origin>, _: &Workspace) -> Option<Job> {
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

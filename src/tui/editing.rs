//! Data that is typed, pasted or changed, with its earlier versions.

use std::path::PathBuf;
use std::sync::Arc;

use crate::data::Draft;

#[derive(Default)]
pub struct Editing {
    pub draft: Arc<Draft>,
    pub(super) undo: Vec<Arc<Draft>>,
    pub(super) redo: Vec<Arc<Draft>>,
    /// Where it, or an earlier version, was last saved.
    pub last_path: Option<PathBuf>,
}

impl Editing {
    pub fn of(draft: Arc<Draft>) -> Self {
        Self { draft, ..Self::default() }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }
}

//! Keeps typed data in a file if the explorer ends before it is saved, and finds such files at the next start.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use etcetera::BaseStrategy;

use crate::data::Draft;
use crate::report;

/// Data that an earlier run could not ask about.
#[derive(Clone, PartialEq)]
pub struct Kept {
    pub path: PathBuf,
    pub draft: Arc<Draft>,
}

/// What is to be done on the way out. A signal may end the process on any thread, so this is not in the state.
#[derive(Default)]
pub struct Will {
    pub unsaved: Option<Arc<Draft>>,
    /// Kept files whose data has been taken up again, and so is saved, given up or kept anew.
    pub taken_up: Vec<PathBuf>,
}

static WILL: Mutex<Will> = Mutex::new(Will { unsaved: None, taken_up: Vec::new() });

fn will() -> MutexGuard<'static, Will> {
    WILL.lock().unwrap_or_else(PoisonError::into_inner)
}

fn folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("linefit"))
}

/// The newest first.
pub fn kept() -> Vec<Kept> {
    let entries = folder().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort_by_key(|path| std::cmp::Reverse(path.metadata().and_then(|metadata| metadata.modified()).ok()));
    let read = |path: PathBuf| Some(Kept { draft: Arc::new(Draft::from_csv(&std::fs::read(&path).ok()?).ok()?), path });
    paths.into_iter().filter_map(read).collect()
}

pub fn prepare(new: Will) {
    *will() = new;
}

/// The file can be read by its owner alone.
fn keep(draft: &Draft) -> std::io::Result<PathBuf> {
    let folder = folder().ok_or(std::io::ErrorKind::NotFound)?;
    std::fs::create_dir_all(&folder)?;
    let mut file = tempfile::Builder::new().prefix("typed-").suffix(".csv").tempfile_in(folder)?;
    report::draft::write(draft, &mut file)?;
    Ok(file.keep()?.1)
}

/// Gives what to tell the user, if there was data to keep.
pub fn carry_out() -> Option<String> {
    // The lock is held to the end, so that another way out waits for the file.
    let mut will = will();
    let Will { unsaved, taken_up } = std::mem::take(&mut *will);
    let kept = unsaved.map(|draft| keep(&draft));
    if let Some(Err(error)) = kept {
        return Some(format!("the typed data could not be kept: {error}"));
    }
    for path in taken_up {
        // At worst it is offered once more.
        let _ = std::fs::remove_file(path);
    }
    kept?.ok().map(|path| format!("the typed data is kept in {}, and the next start offers it", path.display()))
}

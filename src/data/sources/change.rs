//! Notices what becomes of an input after it was opened.

use std::cmp::Ordering;
use std::fs::File;
use std::path::Path;
use std::time::{Duration, SystemTime};

use same_file::Handle;

use crate::data::error::ReadError;
use crate::data::sources::input::Origin;
use crate::data::sources::store::Store;

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Grown,
    CutShort,
    /// It has been written to, and has the same length.
    Rewritten,
    /// Another file has taken its name.
    Rotated,
    PipeEnded,
    PipeFailed(ReadError),
}

/// What tells that some bytes have been written to.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

/// The bytes of an input as they came, and how they stood when it was opened.
#[derive(Clone)]
pub struct Watched {
    store: Store,
    opened: Stamp,
}

/// While nothing has the name, the writer may still be adding to the old file.
fn has_lost_its_name(file: &File, path: &Path) -> bool {
    let own = file.try_clone().and_then(Handle::from_file);
    path.is_file() && own.is_ok_and(|own| Handle::from_path(path).is_ok_and(|named| named != own))
}

impl Watched {
    /// `None` for bytes that cannot change.
    pub(super) fn new(store: Store, is_piped: bool) -> Option<Self> {
        let can_change = match store {
            Store::Open(_) => true,
            // The file of a pipe that has ended is only a copy.
            Store::File { .. } => !is_piped,
            Store::Memory(_) => false,
        };
        can_change.then(|| Self { opened: Stamp { length: store.len(), modified: store.modified() }, store })
    }

    pub fn is_pipe(&self) -> bool {
        matches!(self.store, Store::Open(_))
    }

    pub fn stamp(&self) -> Stamp {
        Stamp { length: self.store.len_now(), modified: self.store.modified() }
    }

    /// Waits, though no longer than a pipe stays open, and says how the input then differs from the one that was opened.
    pub fn change_after(&self, pause: Duration, origin: &Origin) -> Option<Change> {
        match &self.store {
            Store::Open(spool) => {
                return Some(match spool.outcome_within(pause) {
                    None => Change::Grown,
                    Some(Ok(_)) => Change::PipeEnded,
                    Some(Err(error)) => Change::PipeFailed(error),
                });
            }
            Store::File { file, .. } => {
                std::thread::sleep(pause);
                if origin.path().is_some_and(|path| has_lost_its_name(file, path)) {
                    return Some(Change::Rotated);
                }
            }
            Store::Memory(_) => {}
        }
        let now = self.stamp();
        match now.length.cmp(&self.opened.length) {
            Ordering::Greater => Some(Change::Grown),
            Ordering::Less => Some(Change::CutShort),
            Ordering::Equal => (now != self.opened).then_some(Change::Rewritten),
        }
    }
}

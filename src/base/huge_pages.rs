//! Gets the memory of a column in huge pages, for as long as those are the quick way.
//!
//! A virtual machine hands its free huge pages back to its host, which is slow to return them: 2.8 ms each, against
//! 0.3 ms otherwise. It keeps its small pages, which take 0.75 ms for as much memory.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use memmap2::{Advice, MmapMut};

const SLOW: Duration = Duration::from_micros(1500);
/// One or two may be slow only because the thread was interrupted.
const SLOW_ONES_BORNE: usize = 3;

static SLOW_ONES: AtomicUsize = AtomicUsize::new(0);

/// Has the system back a map of one huge page's size. It is all advice, without which the map only fills more slowly.
pub fn back(map: &MmapMut) {
    let are_quick = SLOW_ONES.load(Relaxed) < SLOW_ONES_BORNE;
    let _ = map.advise(if are_quick { Advice::HugePage } else { Advice::NoHugePage });
    let started = Instant::now();
    let _ = map.advise(Advice::PopulateWrite);
    if started.elapsed() > SLOW {
        SLOW_ONES.fetch_add(1, Relaxed);
    }
}

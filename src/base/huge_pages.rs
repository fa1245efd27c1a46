//! Gets the memory of a column in huge pages, until one is slow to come.
//!
//! A virtual machine hands its free huge pages back to its host, which then takes 3 to 10 ms to return each, against
//! 0.3 ms otherwise. It keeps its small pages, which take 0.75 ms for as much memory.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use memmap2::{Advice, MmapMut};

const SLOW: Duration = Duration::from_micros(1500);

static ARE_SLOW: AtomicBool = AtomicBool::new(false);

/// Has the system back a map of one huge page's size. It is all advice, without which the map only fills more slowly.
pub fn back(map: &MmapMut) {
    let _ = map.advise(if ARE_SLOW.load(Relaxed) { Advice::NoHugePage } else { Advice::HugePage });
    let started = Instant::now();
    let _ = map.advise(Advice::PopulateWrite);
    ARE_SLOW.fetch_or(started.elapsed() > SLOW, Relaxed);
}

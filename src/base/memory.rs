//! Allocating the things that grow with the data, so that running out of memory is a message and not an abort.
//!
//! A failure unwinds to [`catching`], as a cancelled job does, so that no result in between needs a case for it.

use std::panic::{self, AssertUnwindSafe};

use memmap2::MmapMut;

/// Small allocations cannot fail gently. So a large one is refused unless this much is left for them.
const HEADROOM: usize = 48 << 20;
/// An allocation below this size counts as small.
const SMALL: usize = 1 << 20;

/// What some memory is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Column,
    RowList,
    Median,
    Ranks,
    TheilSen,
    Line,
    Sorting,
    Simulation,
    Workbook,
    Groups,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough memory for {}", match .0 {
    Purpose::Column => "a column, which takes 8 bytes a row",
    Purpose::RowList => "the list of those rows",
    Purpose::Median => "the checks, which look for the median of x",
    Purpose::Ranks => "the ranks, which take 16 bytes a row",
    Purpose::TheilSen => "the Theil-Sen line",
    Purpose::Line => "that line, which takes several copies of x and y",
    Purpose::Sorting => "sorting, which takes 20 bytes a row",
    Purpose::Groups => "the lines of the groups, which take 3 kB each",
    Purpose::Simulation => "samples of that size",
    Purpose::Workbook => "the workbook; save the sheet as CSV",
})]
pub struct OutOfMemory(pub Purpose);

/// Runs some work, and says what did not fit if that stopped it.
pub fn catching<T>(work: impl FnOnce() -> T) -> Result<T, OutOfMemory> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| match payload.downcast::<OutOfMemory>() {
        Ok(error) => *error,
        Err(other) => panic::resume_unwind(other),
    })
}

fn fail(purpose: Purpose) -> ! {
    panic::resume_unwind(Box::new(OutOfMemory(purpose)))
}

/// Makes sure that so many bytes could be had, with the headroom beside them. Nothing is touched, so it costs little.
pub fn require(bytes: usize, purpose: Purpose) {
    if bytes >= SMALL && MmapMut::map_anon(bytes.saturating_add(HEADROOM)).is_err() {
        fail(purpose);
    }
}

/// Zeroed bytes straight from the system.
pub fn mapped(bytes: usize, purpose: Purpose) -> MmapMut {
    require(bytes, purpose);
    MmapMut::map_anon(bytes).unwrap_or_else(|_| fail(purpose))
}

/// Makes room for more items, and grows by doubling as `push` would.
pub fn reserve<T>(list: &mut Vec<T>, more: usize, purpose: Purpose) {
    let needed = list.len().saturating_add(more);
    if needed > list.capacity() {
        require(needed.max(2 * list.capacity()).saturating_mul(size_of::<T>()), purpose);
        list.try_reserve(more).unwrap_or_else(|_| fail(purpose));
    }
}

pub fn with_capacity<T>(items: usize, purpose: Purpose) -> Vec<T> {
    let mut list = Vec::new();
    reserve(&mut list, items, purpose);
    list
}

pub fn collect<T>(items: impl ExactSizeIterator<Item = T>, purpose: Purpose) -> Vec<T> {
    let mut list = with_capacity(items.len(), purpose);
    list.extend(items);
    list
}

/// Reading frees blocks as fast as it makes them, and glibc hands that memory back and faults it in again. It keeps twice as
/// much as the largest allocation that it has seen freed, so it is shown one.
pub fn keep_freed_blocks() {
    const SHOWN: usize = 16 << 20;
    let mut untouched = Vec::<u8>::new();
    let _ = untouched.try_reserve_exact(SHOWN);
    std::hint::black_box(untouched);
}

//! Work that is done on all threads and handed in strictly in order, with little of it waiting at any time.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::base::Cancel;

struct Queue<T, E> {
    started: usize,
    handed_in: usize,
    waiting: BTreeMap<usize, T>,
    /// One thread is handing results in, so the others go straight back to work.
    busy: bool,
    stopped: bool,
    failure: Option<E>,
}

/// A poisoned lock is no obstacle, since work unwinds only when it is given up, and nothing half changed is used after that.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Stops the other threads when one unwinds, as they would otherwise wait for its result for ever.
struct StopOnPanic<'a, T, E>(&'a Mutex<Queue<T, E>>, &'a Condvar);

impl<T, E> Drop for StopOnPanic<'_, T, E> {
    fn drop(&mut self) {
        lock(self.0).stopped |= std::thread::panicking();
        self.1.notify_all();
    }
}

/// Runs `work` on `0..count`, each thread with scratch space of its own, until `hand_in` fails.
pub fn in_order<S: Default, T: Send, E: Send>(
    count: usize,
    work: impl Fn(usize, &mut S) -> T + Sync,
    hand_in: impl FnMut(usize, T, &mut S) -> Result<(), E> + Send,
) -> Result<(), E> {
    let threads = if count > 1 { rayon::current_num_threads().min(count) } else { 1 };
    let queue =
        Queue { started: 0, handed_in: 0, waiting: BTreeMap::new(), busy: false, stopped: false, failure: None };
    let (shared, moved, hand_in, cancel) = (Mutex::new(queue), Condvar::new(), Mutex::new(hand_in), Cancel::current());
    let run = || {
        let (_guard, mut scratch) = (StopOnPanic(&shared, &moved), S::default());
        loop {
            let too_far_ahead =
                |queue: &mut Queue<T, E>| !queue.stopped && queue.started >= queue.handed_in + 4 * threads;
            let mut queue = moved.wait_while(lock(&shared), too_far_ahead).unwrap_or_else(PoisonError::into_inner);
            if queue.stopped || queue.started == count || cancel.is_cancelled() {
                return;
            }
            let index = queue.started;
            queue.started += 1;
            drop(queue);
            let result = work(index, &mut scratch);
            queue = lock(&shared);
            queue.waiting.insert(index, result);
            while !queue.busy && !queue.stopped {
                let next = queue.handed_in;
                let Some(result) = queue.waiting.remove(&next) else { break };
                queue.busy = true;
                drop(queue);
                let failure = lock(&hand_in)(next, result, &mut scratch).err();
                queue = lock(&shared);
                (queue.busy, queue.handed_in, queue.stopped, queue.failure) =
                    (false, next + 1, failure.is_some(), failure);
                moved.notify_all();
            }
        }
    };
    std::thread::scope(|scope| {
        // A thread that cannot be started only makes the work slower.
        let helpers: Vec<_> = (1..threads).flat_map(|_| std::thread::Builder::new().spawn_scoped(scope, run)).collect();
        run();
        for helper in helpers {
            // Whatever stopped a helper, such as a lack of memory, stops this thread too.
            helper.join().unwrap_or_else(|reason| std::panic::resume_unwind(reason));
        }
    });
    cancel.check();
    lock(&shared).failure.take().map_or(Ok(()), Err)
}

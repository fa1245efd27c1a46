//! Work that is done on all threads and handed in strictly in order, with little of it waiting at any time.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::base::Cancel;

/// How many tasks for each thread may be started and not yet handed in. It bounds the memory that results take.
const TASKS_AHEAD: usize = 4;
/// So many more may be, so that the others work on while the thread that hands in waits for the system to find memory.
const SPARE_TASKS: usize = 24;

/// A poisoned lock is no obstacle, since work unwinds only when it is given up, and nothing half changed is used
/// after that.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How far the tasks have come.
struct Queue<T, E> {
    started: usize,
    handed_in: usize,
    /// Results that wait for an earlier one, by task.
    waiting: BTreeMap<usize, T>,
    /// One thread is handing results in, so the others go straight back to work.
    busy: bool,
    stopped: bool,
    failure: Option<E>,
}

/// What the threads share.
struct Pipeline<T, E> {
    queue: Mutex<Queue<T, E>>,
    /// Signalled when a result has been handed in, or a thread has ended.
    moved: Condvar,
    tasks: usize,
    threads: usize,
    cancel: Cancel,
}

impl<T, E> Pipeline<T, E> {
    fn new(tasks: usize) -> Self {
        let threads = if tasks > 1 { rayon::current_num_threads().min(tasks) } else { 1 };
        let queue =
            Queue { started: 0, handed_in: 0, waiting: BTreeMap::new(), busy: false, stopped: false, failure: None };
        Self { queue: Mutex::new(queue), moved: Condvar::new(), tasks, threads, cancel: Cancel::current() }
    }

    fn is_too_far_ahead(&self, queue: &Queue<T, E>) -> bool {
        !queue.stopped && queue.started >= queue.handed_in + TASKS_AHEAD * self.threads + SPARE_TASKS
    }

    /// Waits until another task may start, and takes it. `None` means that this thread is done.
    fn take_task(&self) -> Option<usize> {
        let waited = self.moved.wait_while(lock(&self.queue), |queue| self.is_too_far_ahead(queue));
        let mut queue = waited.unwrap_or_else(PoisonError::into_inner);
        if queue.stopped || queue.started == self.tasks || self.cancel.is_cancelled() {
            return None;
        }
        let task = queue.started;
        queue.started += 1;
        Some(task)
    }

    /// Leaves a result, and hands in all whose turn has come, unless another thread is already doing so.
    fn finish_task(&self, task: usize, result: T, mut hand_in: impl FnMut(usize, T) -> Result<(), E>) {
        let mut queue = lock(&self.queue);
        queue.waiting.insert(task, result);
        while !queue.busy && !queue.stopped {
            let next = queue.handed_in;
            let Some(result) = queue.waiting.remove(&next) else { break };
            queue.busy = true;
            drop(queue);
            let failure = hand_in(next, result).err();
            queue = lock(&self.queue);
            queue.busy = false;
            queue.handed_in = next + 1;
            queue.stopped |= failure.is_some();
            queue.failure = failure;
            self.moved.notify_all();
        }
    }
}

/// Stops the other threads when one unwinds, as they would otherwise wait for its result for ever.
struct StopOnPanic<'a, T, E> {
    pipeline: &'a Pipeline<T, E>,
}

impl<T, E> Drop for StopOnPanic<'_, T, E> {
    fn drop(&mut self) {
        lock(&self.pipeline.queue).stopped |= std::thread::panicking();
        self.pipeline.moved.notify_all();
    }
}

/// Runs `work` on `0..tasks`, each thread with scratch space of its own, until `hand_in` fails.
pub fn in_order<S: Default, T: Send, E: Send>(
    tasks: usize,
    work: impl Fn(usize, &mut S) -> T + Sync,
    hand_in: impl FnMut(usize, T, &mut S) -> Result<(), E> + Send,
) -> Result<(), E> {
    let pipeline = Pipeline::new(tasks);
    let hand_in = Mutex::new(hand_in);
    let run = || {
        let _guard = StopOnPanic { pipeline: &pipeline };
        let mut scratch = S::default();
        while let Some(task) = pipeline.take_task() {
            let result = work(task, &mut scratch);
            pipeline.finish_task(task, result, |task, result| lock(&hand_in)(task, result, &mut scratch));
        }
    };
    std::thread::scope(|scope| {
        // A thread that cannot be started only makes the work slower.
        let others: Vec<_> =
            (1..pipeline.threads).flat_map(|_| std::thread::Builder::new().spawn_scoped(scope, run)).collect();
        run();
        for thread in others {
            // Whatever stopped another thread, such as a lack of memory, stops this one too.
            thread.join().unwrap_or_else(|reason| std::panic::resume_unwind(reason));
        }
    });
    pipeline.cancel.check();
    lock(&pipeline.queue).failure.take().map_or(Ok(()), Err)
}

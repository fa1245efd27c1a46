//! Stopping work that nobody waits for any more.
//!
//! A cancelled pass unwinds to [`Cancel::run`], so that no result needs an "or cancelled" case and no
//! half-made result can be cached.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A token that a job shares with whoever may stop it.
#[derive(Clone, Default, Debug)]
pub struct Cancel {
    cancelled: Arc<AtomicBool>,
}

/// What a cancelled job unwinds with.
struct Cancelled;

thread_local! {
    static CURRENT: RefCell<Cancel> = RefCell::default();
}

impl Cancel {
    /// The token of the job on this thread. A parallel pass takes it once and shares it with its tasks.
    pub fn current() -> Self {
        CURRENT.with_borrow(Self::clone)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Leaves the job here if it has been cancelled.
    pub fn check(&self) {
        if self.is_cancelled() {
            panic::resume_unwind(Box::new(Cancelled));
        }
    }

    /// Runs a job under this token, and gives `None` if it was cancelled.
    pub fn run<T>(&self, job: impl FnOnce() -> T) -> Option<T> {
        let outer = CURRENT.replace(self.clone());
        let outcome = panic::catch_unwind(AssertUnwindSafe(job));
        CURRENT.set(outer);
        match outcome {
            Ok(value) => Some(value),
            Err(payload) if payload.is::<Cancelled>() => None,
            Err(payload) => panic::resume_unwind(payload),
        }
    }
}

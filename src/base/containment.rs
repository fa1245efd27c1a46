//! Calling a library that panics on some damaged input, so that the panic is a failure like any other.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// `None` if the call panics. Whatever it was changing must then be dropped.
pub fn contained<T>(call: impl FnOnce() -> T) -> Option<T> {
    let before = IS_CONTAINED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(call));
    IS_CONTAINED.set(before);
    outcome.ok()
}

/// Keeps contained panics from the hook that is now set, which would print them or end the program.
pub fn hide_from_hook() {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !IS_CONTAINED.get() {
            hook(panic);
        }
    }));
}

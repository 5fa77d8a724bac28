//! Turns a panic in another crate's decoder into an error, since only a damaged file causes one.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::error::{Error, Result};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn guarded<T>(fault: &str, decode: impl FnOnce() -> Result<T>) -> Result<T> {
    let outer = IS_GUARDED.replace(true);
    let outcome = catch_unwind(AssertUnwindSafe(decode));
    IS_GUARDED.set(outer);
    outcome.unwrap_or_else(|_| Err(Error::input(fault)))
}

/// For a panic hook: whether a panic on this thread will be reported as an error instead.
pub fn is_panic_caught() -> bool {
    IS_GUARDED.get()
}

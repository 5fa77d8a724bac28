//! Finds out beforehand whether there is memory enough, since running out aborts with no clean-up.
//!
//! The plan asks for all that it can foresee. Readers ask before it, and Life asks again as a pattern
//! on the open plane grows.

use std::fmt::Display;

use crate::error::{Error, Result};

/// Allocates and frees `bytes` as a test. It reserves nothing.
pub(crate) fn ensure(bytes: u64, purpose: impl Display, fix: &str) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    let granted = usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    std::hint::black_box(trial);
    if granted {
        return Ok(());
    }
    let megabytes = bytes.div_ceil(1_000_000);
    Err(Error::run(format!(
        "{purpose} needs about {megabytes} MB more, which is past this process's memory limit; {fix}"
    )))
}

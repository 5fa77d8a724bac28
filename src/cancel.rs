//! Stopping a run from another thread.

use std::fmt::Debug;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::error::{Error, ErrorKind, Result};

/// Something that a cancellation must tidy away at once, from whichever thread it comes.
pub(crate) trait CleanUp: Debug + Send + Sync {
    fn clean_up(&self);
}

/// Stops runs from another thread. Its clones stop the same runs.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    runs: Mutex<Vec<Weak<dyn CleanUp>>>,
}

impl Cancel {
    /// Makes the runs fail with [`ErrorKind::Cancelled`] at their next step.
    ///
    /// By the time this returns their temporary files are gone and their ffmpegs have ended, so
    /// the process may exit without waiting for them. A run that was already putting its outputs
    /// in place finishes that first.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::SeqCst);
        let runs = self.0.runs.lock().unwrap_or_else(PoisonError::into_inner);
        // The latest first, so that a process is gone before the folder that it writes in.
        runs.iter().rev().filter_map(Weak::upgrade).for_each(|run| run.clean_up());
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.0.cancelled.load(Ordering::SeqCst) {
            return Err(Error::new(ErrorKind::Cancelled, "interrupted"));
        }
        Ok(())
    }

    /// Has `run` cleaned up if this is cancelled while it exists. It fails if it is too late.
    pub(crate) fn register(&self, run: Weak<dyn CleanUp>) -> Result<()> {
        let mut runs = self.0.runs.lock().unwrap_or_else(PoisonError::into_inner);
        runs.retain(|run| run.strong_count() > 0);
        runs.push(run);
        self.check()
    }
}

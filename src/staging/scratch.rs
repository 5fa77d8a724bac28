//! All that a run must not leave behind: temporary folders, and folders that it made.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use crate::cancel::{Cancel, CleanUp};
use crate::error::Result;

/// Cleared when the run ends, or sooner from another thread by a cancellation.
#[derive(Debug, Default)]
pub(crate) struct Scratch(Mutex<Leftovers>);

#[derive(Debug, Default)]
pub(crate) struct Leftovers {
    pub temporary_folders: Vec<PathBuf>,
    /// Outermost first. Each is removed only if it is empty.
    pub made_folders: Vec<PathBuf>,
    is_cleared: bool,
}

impl Scratch {
    pub fn new(cancel: &Cancel) -> Result<Arc<Self>> {
        let scratch = Arc::new(Self::default());
        cancel.register(Arc::<Self>::downgrade(&scratch)).map(|()| scratch)
    }

    /// Holds off clearing while something is made, so that nothing can be made after it.
    pub fn lock(&self) -> io::Result<MutexGuard<'_, Leftovers>> {
        let leftovers = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if leftovers.is_cleared { Err(io::ErrorKind::Interrupted.into()) } else { Ok(leftovers) }
    }
}

impl CleanUp for Scratch {
    /// If another thread is clearing it, this waits for that.
    fn clean_up(&self) {
        let Ok(mut leftovers) = self.lock() else { return };
        leftovers.is_cleared = true;
        // There is nobody left to tell if these fail, and the run's own error matters more.
        leftovers.temporary_folders.iter().for_each(|folder| drop(fs::remove_dir_all(folder)));
        leftovers.made_folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

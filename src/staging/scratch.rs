//! All that a run must not leave behind: temporary folders, folders it made, and child processes.

use std::path::PathBuf;
use std::process::{Child, ExitStatus};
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
    pub processes: Vec<Process>,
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
        leftovers.processes.iter().for_each(Process::kill);
        // There is nobody left to tell if these fail, and the run's own error matters more.
        leftovers.temporary_folders.iter().for_each(|folder| drop(fs::remove_dir_all(folder)));
        leftovers.made_folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

/// A child that leads a process group of its own.
#[derive(Clone, Debug)]
pub(crate) struct Process(Arc<Mutex<Child>>);

impl Process {
    pub fn new(child: Child) -> Self {
        Self(Arc::new(Mutex::new(child)))
    }

    /// None while it runs.
    pub fn status(&self) -> Option<ExitStatus> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).try_wait().ok().flatten()
    }

    /// Kills the whole group, since `ffmpeg` may be a script round the real one.
    pub fn kill(&self) {
        let mut child = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if matches!(child.try_wait(), Ok(None)) {
            #[cfg(unix)]
            let _ = rustix::process::kill_process_group(
                rustix::process::Pid::from_child(&child),
                rustix::process::Signal::KILL,
            );
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

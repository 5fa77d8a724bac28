//! Makes runs take turns at putting frames in one folder, so that two sequences never mix.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use crate::cancel::Cancel;

/// The lock lasts as long as the file is open. It is None where the file system has no locks.
pub(super) fn lock_folder(folder: &Path, cancel: &Cancel) -> io::Result<Option<File>> {
    const STEP: Duration = Duration::from_millis(10);
    const STEPS: usize = 6000;
    let Ok(file) = open(folder) else { return Ok(None) };
    for _ in (0..STEPS).take_while(|_| cancel.check().is_ok()) {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(_)) => return Ok(None),
            Err(TryLockError::WouldBlock) => std::thread::sleep(STEP),
        }
    }
    Err(io::Error::other(
        "another program has kept the folder locked for a minute; use another folder",
    ))
}

#[cfg(unix)]
fn open(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Windows cannot lock a folder, so a temporary file stands for it.
#[cfg(not(unix))]
fn open(folder: &Path) -> io::Result<File> {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(folder.canonicalize()?);
    File::create(std::env::temp_dir().join(format!("simfrost-{hash:x}.lock")))
}

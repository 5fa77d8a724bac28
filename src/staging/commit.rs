//! Changes to files that are undone unless all of them succeed, and that two runs make in turn.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::cancel::Cancel;

/// How to undo each change so far.
#[derive(Default)]
pub(super) struct Commit(Vec<Undo>);

enum Undo {
    Remove(PathBuf),
    MoveBack { backup: PathBuf, target: PathBuf },
    CopyBack { backup: PathBuf, target: PathBuf },
}

impl Commit {
    /// Moves `new` to `target`, which keeps its permissions if it exists.
    pub fn replace(&mut self, new: &Path, target: &Path) -> io::Result<()> {
        let Ok(old) = fs::metadata(target) else {
            fs::rename(new, target)?;
            self.0.push(Undo::Remove(target.into()));
            return Ok(());
        };
        if !old.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        // Some file systems have no permissions, and there is then nothing to keep.
        let _ = fs::set_permissions(new, old.permissions());
        // A second link keeps the name in place throughout. Not every file system has them.
        let backup = new.with_extension("old");
        if fs::hard_link(target, &backup).is_ok() {
            if fs::rename(new, target).is_ok() {
                self.0.push(Undo::MoveBack { backup, target: target.into() });
                return Ok(());
            }
        } else if self.remove(target, &backup).is_ok() {
            return fs::rename(new, target);
        }
        self.overwrite(new, target)
    }

    /// For a file that cannot be renamed over, such as one that is mounted into a container.
    fn overwrite(&mut self, new: &Path, target: &Path) -> io::Result<()> {
        let backup = new.with_extension("copy");
        fs::copy(target, &backup)?;
        sync(&backup)?;
        self.0.push(Undo::CopyBack { backup, target: target.into() });
        copy_into(new, target)
    }

    pub fn remove(&mut self, target: &Path, backup: &Path) -> io::Result<()> {
        fs::rename(target, backup)?;
        self.0.push(Undo::MoveBack { backup: backup.into(), target: target.into() });
        Ok(())
    }

    pub fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for Commit {
    fn drop(&mut self) {
        for undo in self.0.iter().rev() {
            let _ = match undo {
                Undo::Remove(target) => fs::remove_file(target),
                Undo::MoveBack { backup, target } => fs::rename(backup, target),
                Undo::CopyBack { backup, target } => copy_into(backup, target),
            };
        }
    }
}

fn copy_into(source: &Path, target: &Path) -> io::Result<()> {
    let mut target = File::options().write(true).truncate(true).open(target)?;
    io::copy(&mut File::open(source)?, &mut target)?;
    target.sync_all()
}

pub(super) fn sync(path: &Path) -> io::Result<()> {
    File::options().write(true).open(path)?.sync_all()
}

/// It keeps two sequences from mixing in a folder. The lock lasts as long as the file is open. It is None where the file system has no locks.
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

#[cfg(test)]
mod tests {
    use std::fs;

    use super::Commit;

    #[test]
    fn a_commit_that_fails_halfway_undoes_every_kind_of_change() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let old_files = ["replaced", "overwritten", "removed"];
        for name in old_files.into_iter().chain(["0", "1", "2", "3"]) {
            fs::write(path(name), name).unwrap();
        }
        fs::create_dir(path("obstacle")).unwrap();

        let mut commit = Commit::default();
        commit.replace(&path("0"), &path("replaced")).unwrap();
        commit.replace(&path("1"), &path("added")).unwrap();
        commit.overwrite(&path("2"), &path("overwritten")).unwrap();
        commit.remove(&path("removed"), &path("backup")).unwrap();
        let read = |name| fs::read_to_string(path(name)).unwrap_or_default();
        assert_eq!(old_files.map(read), ["0", "2", ""]);
        commit.replace(&path("3"), &path("obstacle")).unwrap_err();
        drop(commit);

        assert_eq!(old_files.map(read), old_files);
        assert!(!path("added").exists());
    }
}

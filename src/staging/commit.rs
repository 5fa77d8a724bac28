//! Renames that are undone unless all of them succeed.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Each path that has been changed, and where its old file is, if it had one.
#[derive(Default)]
pub(super) struct Commit(Vec<(PathBuf, Option<PathBuf>)>);

impl Commit {
    /// Moves `new` to `target`, which keeps its permissions if it exists.
    pub fn replace(&mut self, new: &Path, target: &Path) -> io::Result<()> {
        let Ok(old) = fs::metadata(target) else {
            fs::rename(new, target)?;
            self.0.push((target.to_owned(), None));
            return Ok(());
        };
        if !old.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        // Some file systems have no permissions, and there is then nothing to keep.
        let _ = fs::set_permissions(new, old.permissions());
        // A second link keeps the name in place throughout. Not every file system has them.
        let backup = new.with_extension("old");
        fs::hard_link(target, &backup).or_else(|_| fs::rename(target, &backup))?;
        self.0.push((target.to_owned(), Some(backup)));
        fs::rename(new, target)
    }

    pub fn remove(&mut self, target: &Path, backup: &Path) -> io::Result<()> {
        fs::rename(target, backup)?;
        self.0.push((target.to_owned(), Some(backup.to_owned())));
        Ok(())
    }

    pub fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for Commit {
    fn drop(&mut self) {
        for (target, backup) in self.0.iter().rev() {
            let _ = match backup {
                Some(backup) => fs::rename(backup, target),
                None => fs::remove_file(target),
            };
        }
    }
}

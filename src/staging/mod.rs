//! Files that appear whole or not at all.
//!
//! Each output is written in a hidden folder beside it, and is renamed into place at the end.
//! A folder rather than a file, so that what is made in it follows the umask, and so that the
//! commit has somewhere to keep what it replaces.

mod clash;
mod commit;
mod compare;
mod paths;
mod scratch;
mod sequence;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use clash::{Claims, refuse_clashes};
use commit::Commit;
pub use compare::Change;
pub use paths::is_stdout;
use paths::{is_descriptor, resolve};
use scratch::Scratch;
pub(crate) use sequence::Sequence;

use crate::cancel::{Cancel, CleanUp};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::parallel;

/// Whether an earlier run wrote this file, so that it may be replaced without being named.
type IsOurs = fn(&Path) -> bool;

/// Where an output is to end up.
pub(crate) enum Place {
    File(PathBuf),
    /// A file of which the user named only the folder.
    InFolder(PathBuf),
    Sequence(Sequence),
}

impl Place {
    /// As the user wrote it.
    pub fn name(&self) -> &Path {
        match self {
            Self::File(path) | Self::InFolder(path) => path,
            Self::Sequence(frames) => &frames.name,
        }
    }
}

/// What is done with the outputs once they are complete.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    Replace,
    /// They are compared with what is there, and replace only what differs.
    Update,
    /// They are only compared, and nothing is made beside them.
    Check,
}

pub(crate) struct Staging {
    mode: Mode,
    scratch: Arc<Scratch>,
    reserved: Vec<StagedOutput>,
}

#[derive(Clone)]
enum Goal {
    File(PathBuf),
    Sequence(Sequence),
    /// A device, a pipe or an open stream, which must be written to and not replaced.
    Special,
}

/// Where a sink writes: files numbered from 0, of which most formats need only the first.
#[derive(Clone)]
pub(crate) struct StagedOutput {
    /// The output as the user named it.
    name: PathBuf,
    scratch: Arc<Scratch>,
    folder: PathBuf,
    goal: Goal,
    may_replace: IsOurs,
}

impl StagedOutput {
    pub fn path(&self, number: u64) -> PathBuf {
        self.folder.join(number.to_string())
    }

    pub fn create(&self, number: u64) -> io::Result<File> {
        self.refuse_foreign(number)?;
        let _not_cleared = self.scratch.lock()?;
        File::create(self.path(number))
    }

    fn error(&self, cause: io::Error) -> Error {
        Error::writing(&self.name, cause)
    }

    /// Each file that has been written, and where it is to go.
    fn moves(&self) -> impl Iterator<Item = (u64, PathBuf)> {
        (0..)
            .map_while(|number| Some((number, self.target(number)?)))
            .take_while(|&(number, _)| number == 0 || self.path(number).exists())
    }

    fn target(&self, number: u64) -> Option<PathBuf> {
        match &self.goal {
            Goal::File(target) => (number == 0).then(|| target.clone()),
            Goal::Sequence(frames) => Some(frames.path(number)),
            Goal::Special => None,
        }
    }

    fn refuse_foreign(&self, number: u64) -> io::Result<()> {
        match self.target(number).filter(|target| target.exists() && !(self.may_replace)(target)) {
            Some(target) => Err(io::Error::other(format!(
                "{} is there, and SimFrost did not write it; move it, or use another folder",
                target.file_name().unwrap_or_default().display()
            ))),
            None => Ok(()),
        }
    }

    /// A rename can reach the disk before the content does, and a power cut would then lose both files.
    fn sync_if_replacing(&self, cancel: &Cancel) -> io::Result<()> {
        let mut moves = Vec::from_iter(self.moves());
        if !moves.iter().any(|(_, target)| target.exists()) {
            moves.clear();
        }
        let synced = parallel::map(moves, |(number, _)| {
            cancel.check().map_err(io::Error::other)?;
            commit::sync(&self.path(number))
        });
        synced.into_iter().collect()
    }

    /// Puts the files in place, and removes the rest of a longer sequence.
    fn put_in_place(&self, commit: &mut Commit) -> io::Result<Option<String>> {
        let moves = Vec::from_iter(self.moves());
        let count = moves.len() as u64;
        for (number, target) in moves {
            self.refuse_foreign(number)?;
            let target = if target.is_symlink() { resolve(&target) } else { target };
            commit.replace(&self.path(number), &target)?;
        }
        let Goal::Sequence(frames) = &self.goal else { return Ok(None) };
        for number in frames.existing()? {
            if number >= count && (self.may_replace)(&frames.path(number)) {
                commit.remove(&frames.path(number), &self.path(number))?;
            }
        }
        Ok(frames.path(count).exists().then(|| {
            format!(
                "{} is not one of our frames and was left alone, but ffmpeg would take it for the next; move it",
                frames.path(count).display()
            )
        }))
    }
}

impl Staging {
    pub fn new(mode: Mode, cancel: &Cancel) -> Result<Self> {
        Ok(Self { mode, scratch: Scratch::new(cancel)?, reserved: Vec::new() })
    }

    /// Proves that the place can be written.
    pub fn reserve(&mut self, place: &Place, is_ours: IsOurs) -> Result<()> {
        let name = place.name();
        let is_check = self.mode == Mode::Check;
        let goal = match place {
            Place::File(path) | Place::InFolder(path) if is_check => Ok(Goal::File(path.clone())),
            Place::Sequence(frames) if is_check => Ok(Goal::Sequence(frames.clone())),
            Place::File(path) | Place::InFolder(path) => file_goal(path),
            Place::Sequence(frames) => checked_sequence(frames).map(Goal::Sequence),
        };
        let goal = goal.map_err(|cause| Error::writing(name, cause))?;
        let home = match &goal {
            _ if is_check => std::env::temp_dir(),
            Goal::File(target) => target.parent().unwrap_or(target).to_owned(),
            Goal::Sequence(frames) => frames.folder.clone(),
            Goal::Special => std::env::temp_dir(),
        };
        let folder = self.make_folder_in(&home).map_err(|cause| Error::writing(name, cause))?;
        let may_replace: IsOurs = if matches!(place, Place::File(_)) { |_| true } else { is_ours };
        let scratch = self.scratch.clone();
        let staged = StagedOutput { name: name.into(), scratch, folder, goal, may_replace };
        staged.refuse_foreign(0).map_err(|cause| staged.error(cause))?;
        self.reserved.push(staged);
        Ok(())
    }

    pub fn reserved(&self, place: &Place) -> StagedOutput {
        self.reserved
            .iter()
            .find(|staged| staged.name == place.name())
            .expect("it was reserved")
            .clone()
    }

    fn make_folder_in(&self, home: &Path) -> io::Result<PathBuf> {
        let mut leftovers = self.scratch.lock()?;
        let missing: Vec<&Path> = home.ancestors().take_while(|folder| !folder.exists()).collect();
        leftovers.made_folders.extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(home)?;
        // tempfile would add the temporary name to the message, which means nothing to the user.
        let folder = tempfile::Builder::new().prefix(".simfrost-").tempdir_in(home);
        let folder = folder.map_err(|cause| io::Error::from(cause.kind()))?.keep();
        leftovers.temporary_folders.push(folder.clone());
        Ok(folder)
    }

    /// Puts every file in place, or none. Devices and pipes come first, since they cannot be undone.
    ///
    /// Unless the mode is `Replace`, it gives how each place's file differed.
    pub fn commit(mut self, monitor: Monitor) -> Result<Vec<Change>> {
        let compared = self.reserved.iter().filter(|_| self.mode != Mode::Replace);
        let changes = compared.map(|staged| staged.change().map_err(|cause| staged.error(cause)));
        let changes = changes.collect::<Result<Vec<_>>>()?;
        let mut each = changes.iter();
        self.reserved.retain(|_| each.next() != Some(&Change::Same) && self.mode != Mode::Check);

        let mut folders = BTreeMap::new();
        for staged in &self.reserved {
            staged.sync_if_replacing(monitor.cancel).map_err(|cause| staged.error(cause))?;
            match &staged.goal {
                Goal::Special => paths::copy_to(&staged.path(0), &staged.name)
                    .map_err(|cause| staged.error(cause))?,
                Goal::Sequence(frames) => drop(folders.insert(&frames.folder, staged)),
                Goal::File(_) => {}
            }
        }
        // Every run takes its locks in the same order, so no two can wait for each other.
        let locks = folders.into_iter().map(|(folder, staged)| {
            commit::lock_folder(folder, monitor.cancel).map_err(|cause| staged.error(cause))
        });
        let _locks = locks.collect::<Result<Vec<_>>>()?;

        let mut leftovers = self.scratch.lock().map_err(Error::run)?;
        let (mut commit, mut warnings) = (Commit::default(), Vec::new());
        for staged in &self.reserved {
            warnings.extend(staged.put_in_place(&mut commit).map_err(|cause| staged.error(cause))?);
        }
        commit.keep();
        leftovers.made_folders.clear();
        // The caller may cancel when it is warned, and that takes the same lock.
        drop(leftovers);
        warnings.iter().for_each(|warning| monitor.warn(warning));
        Ok(changes)
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        self.scratch.clean_up();
    }
}

fn file_goal(path: &Path) -> io::Result<Goal> {
    let target = resolve(path);
    match fs::metadata(path) {
        Ok(found) if !found.is_file() || is_descriptor(&target) => Ok(Goal::Special),
        _ => check_replaceable(&target).map(|()| Goal::File(target)),
    }
}

fn checked_sequence(frames: &Sequence) -> io::Result<Sequence> {
    let mut frames = frames.clone();
    frames.folder = resolve(&frames.folder);
    let existing = if frames.folder.exists() { frames.existing()? } else { Vec::new() };
    for number in existing.into_iter().chain([0]) {
        let blame =
            |cause: io::Error| io::Error::other(format!("{}: {cause}", frames.file_name(number)));
        check_replaceable(&frames.path(number)).map_err(blame)?;
    }
    Ok(frames)
}

/// A rename would replace a read-only file too, so this asks what writing to it would do.
fn check_replaceable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(found) if found.is_file() => File::options().write(true).open(path).map(drop),
        Ok(_) => Err(io::Error::other("it is not a regular file")),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(cause) => Err(cause),
    }
}

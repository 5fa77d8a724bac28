//! Refuses outputs that would overwrite an input or each other, by whatever path they are named.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Place;
use super::paths::resolve;
use super::sequence::Sequence;
use crate::error::{Error, Result};

/// What an input or an output occupies.
enum Claim<'a> {
    File(PathBuf),
    Frames(PathBuf, &'a Sequence),
}

/// Each output is a flag and its path, such as `--out a.gif`.
pub(crate) fn refuse_clashes(inputs: &[&Path], outputs: &[(&str, &Place)]) -> Result<()> {
    const INPUT: &str = "the input";
    let mut claims: Vec<_> =
        inputs.iter().map(|path| (INPUT, *path, Claim::File(resolve(path)))).collect();
    for (flag, output) in outputs {
        let (name, claim) = match output {
            Place::File(path) | Place::InFolder(path) => (path, Claim::File(resolve(path))),
            Place::Sequence(frames) => {
                (&frames.name, Claim::Frames(resolve(&frames.folder), frames))
            }
        };
        if let Some((role, other, _)) = claims.iter().find(|(role, _, other)| {
            // Outputs that are hard links do no harm, since each is replaced by a new file.
            let is_same_file = if *role == INPUT { is_same } else { <Path as PartialEq>::eq };
            covers(&claim, other, is_same_file) || covers(other, &claim, is_same_file)
        }) {
            let (name, other) = (name.display(), other.display());
            return Err(Error::options(format!(
                "the output {name} would overwrite {role} {other}; give {flag} another name"
            )));
        }
        claims.push(("the output", name, claim));
    }
    Ok(())
}

fn covers(claim: &Claim, other: &Claim, is_same_file: fn(&Path, &Path) -> bool) -> bool {
    match (claim, other) {
        // A file cannot also be the folder that another output is in.
        (Claim::File(file), Claim::File(path) | Claim::Frames(path, _)) => {
            path.starts_with(file) || is_same_file(path, file)
        }
        (Claim::Frames(folder, frames), Claim::File(path)) => {
            let is_a_frame = frames.has_name_of(path)
                && path.parent().is_some_and(|parent| is_same(parent, folder));
            let mut existing =
                frames.existing().unwrap_or_default().into_iter().map(|number| frames.path(number));
            is_a_frame || existing.any(|frame| is_same_file(&resolve(&frame), path))
        }
        (Claim::Frames(folder, frames), Claim::Frames(other_folder, others)) => {
            is_same(folder, other_folder) && frames.shares_a_name_with(others)
        }
    }
}

/// Of resolved paths. One file may have several, through a hard link, a mount or another letter case.
fn is_same(one: &Path, other: &Path) -> bool {
    // Comparing opens them, and opening a pipe would wait.
    let can_open = |path: &Path| path.is_file() || path.is_dir();
    one == other
        || (can_open(one)
            && can_open(other)
            && same_file::is_same_file(one, other).unwrap_or(false))
}

/// The files that the lines of a list have read and written so far. Its lines run in no set order.
#[derive(Default)]
pub(crate) struct Claims {
    /// Each with its line, and whether that writes it.
    files: BTreeMap<PathBuf, (usize, bool)>,
    sequences: Vec<(usize, PathBuf, Sequence)>,
}

impl Claims {
    /// Fails if an earlier line writes one of these files, or reads one of these outputs.
    pub fn add(&mut self, line: usize, inputs: &[&Path], outputs: &[&Place]) -> Result<()> {
        let inputs = Vec::from_iter(inputs.iter().map(|path| Place::File(path.into())));
        for (place, writes) in inputs
            .iter()
            .map(|input| (input, false))
            .chain(outputs.iter().map(|&output| (output, true)))
        {
            let earlier = match place {
                Place::File(path) | Place::InFolder(path) => {
                    self.add_file(line, resolve(path), writes)
                }
                Place::Sequence(frames) => self.add_frames(line, resolve(&frames.folder), frames),
            };
            if let Some(other) = earlier.filter(|&other| other != line) {
                return Err(Error::options(format!(
                    "line {other} uses {} too, and one of the two writes it; give it another name, or use two lists",
                    place.name().display()
                )));
            }
        }
        Ok(())
    }

    fn add_file(&mut self, line: usize, path: PathBuf, writes: bool) -> Option<usize> {
        let mut sequences = self.sequences.iter();
        let as_frame = sequences
            .find(|(_, folder, frames)| frames.has_name_of(&path) && path.parent() == Some(folder));
        let (first, is_written) = *self.files.entry(path).or_insert((line, writes));
        as_frame.map(|&(other, ..)| other).or((writes || is_written).then_some(first))
    }

    fn add_frames(&mut self, line: usize, folder: PathBuf, frames: &Sequence) -> Option<usize> {
        let mut inside =
            self.files.range(folder.clone()..).take_while(|(path, _)| path.starts_with(&folder));
        let file =
            inside.find(|(path, _)| frames.has_name_of(path) && path.parent() == Some(&folder));
        let sequence = self
            .sequences
            .iter()
            .find(|(_, own, others)| *own == folder && frames.shares_a_name_with(others));
        let earlier = file.map(|(_, &(other, _))| other).or(sequence.map(|&(other, ..)| other));
        self.sequences.push((line, folder, frames.clone()));
        earlier
    }
}

//! Refuses outputs that would overwrite an input or each other, by whatever path they are named.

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
            let name = path.file_name().and_then(|name| name.to_str());
            let is_a_frame = path.parent().is_some_and(|parent| is_same(parent, folder))
                && name.and_then(|name| frames.number_of(name)).is_some();
            let mut existing =
                frames.existing().unwrap_or_default().into_iter().map(|number| frames.path(number));
            is_a_frame || existing.any(|frame| is_same_file(&resolve(&frame), path))
        }
        (Claim::Frames(folder, frames), Claim::Frames(other_folder, others)) => {
            // If two patterns ever agree, they do so on the first number of some length.
            let mut firsts = (0..10).map(|power| 10u64.pow(power)).chain([0]);
            is_same(folder, other_folder)
                && firsts.any(|number| frames.number_of(&others.file_name(number)).is_some())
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

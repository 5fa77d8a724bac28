//! How a finished output differs from what is in its place.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::{Goal, StagedOutput};

#[doc(hidden)]
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    New,
    Changed,
    Same,
}

impl Change {
    /// For an output of several files.
    pub(crate) fn of_all(changes: impl Iterator<Item = Self>) -> Self {
        changes.reduce(|all, one| if all == one { all } else { Self::Changed }).unwrap_or(Self::New)
    }
}

impl StagedOutput {
    pub(super) fn change(&self) -> io::Result<Change> {
        let mut changes = Vec::new();
        for (number, target) in self.moves() {
            changes.push(match target.is_file() {
                false => Change::New,
                true if have_same_bytes(&self.path(number), &target)? => Change::Same,
                true => Change::Changed,
            });
        }
        if let Goal::Sequence(frames) = &self.goal {
            let is_stale = |&number: &u64| {
                number >= changes.len() as u64 && (self.may_replace)(&frames.path(number))
            };
            if frames.existing().unwrap_or_default().iter().any(is_stale) {
                return Ok(Change::Changed);
            }
        }
        Ok(Change::of_all(changes.into_iter()))
    }
}

fn have_same_bytes(one: &Path, other: &Path) -> io::Result<bool> {
    let open = |path| File::open(path).map(|file| BufReader::with_capacity(1 << 16, file));
    let (mut one, mut other) = (open(one)?, open(other)?);
    loop {
        let (ones, others) = (one.fill_buf()?, other.fill_buf()?);
        let length = ones.len().min(others.len());
        if length == 0 || ones[..length] != others[..length] {
            return Ok(ones.is_empty() && others.is_empty());
        }
        one.consume(length);
        other.consume(length);
    }
}

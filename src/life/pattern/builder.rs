//! Collects live cells a word at a time, and keeps them within the limits.

use crate::error::{Error, Result};
use crate::life::engine::plane::Plane;
use crate::life::limits::{MAX_REACH, OUT_OF_REACH};

/// How far from its own origin a file may put a cell. That origin may be a corner of the open plane.
pub(super) const MAX_DISTANCE: i64 = 2 * MAX_REACH;

#[derive(Default)]
pub(super) struct Builder {
    plane: Plane,
    /// The `x` and `y` of the word being filled.
    place: (i64, i64),
    word: u64,
}

impl Builder {
    /// Adds `length` live cells from (`x`, `y`) rightwards.
    #[inline]
    pub fn add_run(&mut self, x: i64, y: i64, length: i64) -> Result<()> {
        check_reach(x, y, length)?;
        (0..length).step_by(64).try_for_each(|done| {
            self.add_cells(x + done, y, u64::MAX >> (64 - (length - done).min(64)))
        })
    }

    /// Adds a live cell for each bit of `cells`, whose bit 0 is at (`x`, `y`).
    #[inline]
    pub fn add_cells(&mut self, x: i64, y: i64, cells: u64) -> Result<()> {
        let Some(last) = cells.checked_ilog2() else { return Ok(()) };
        check_reach(x, y, i64::from(last) + 1)?;
        let both = u128::from(cells) << (x & 63);
        for (left, word) in [(x & !63, both as u64), ((x & !63) + 64, (both >> 64) as u64)] {
            if word != 0 && self.place != (left, y) {
                self.flush()?;
                self.place = (left, y);
            }
            self.word |= word;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        match std::mem::take(&mut self.word) {
            0 => Ok(()),
            word => self.plane.insert_word(self.place.0, self.place.1, word),
        }
    }

    pub fn finish(mut self) -> Result<Plane> {
        self.flush().map(|()| self.plane)
    }
}

#[inline]
fn check_reach(x: i64, y: i64, length: i64) -> Result<()> {
    if x.min(y) < -MAX_DISTANCE || x.saturating_add(length - 1).max(y) >= MAX_DISTANCE {
        return Err(too_far());
    }
    Ok(())
}

pub(super) fn too_far() -> Error {
    Error::input(OUT_OF_REACH)
}

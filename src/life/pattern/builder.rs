//! Collects live cells a word at a time, and keeps them within the limits.

use crate::error::{Error, Result};
use crate::grid::MAX_CELLS;
use crate::life::plane::Plane;

/// How far from the origin a file may put a cell.
pub(super) const MAX_DISTANCE: i64 = MAX_CELLS as i64;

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
    pub fn add_run(&mut self, mut x: i64, y: i64, length: i64) -> Result<()> {
        let end = x.saturating_add(length);
        if x.min(y) < -MAX_DISTANCE || end.max(y) > MAX_DISTANCE {
            return Err(too_far());
        }
        while x < end {
            if self.place != (x & !63, y) {
                self.flush()?;
                self.place = (x & !63, y);
            }
            let taken = (end - x).min(64 - (x & 63));
            self.word |= u64::MAX >> (64 - taken) << (x & 63);
            x += taken;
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

pub(super) fn too_far() -> Error {
    Error::input("the pattern is past the limit: it may reach at most 2^30 cells from its origin")
}

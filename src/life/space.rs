//! Live cells, on a bounded grid or the open plane.

use super::engine::bounded::Bounded;
use super::engine::plane::Plane;
use crate::error::Result;
use crate::grid::{Bitmap, Rect, set_bits};

#[derive(Clone, PartialEq)]
pub(crate) enum Space {
    /// Its top left cell is (0, 0).
    Bounded(Bounded),
    Open(Plane),
}

impl Space {
    /// Visits the words that hold a live cell, in reading order, with the `x` and `y` of bit 0.
    pub fn for_each_word(&self, mut visit: impl FnMut(i64, i64, u64)) {
        match self {
            Self::Open(plane) => plane.for_each_word_near(Rect::EVERYWHERE, visit),
            Self::Bounded(Bounded { cells, .. }) => {
                cells.occupied_words().for_each(|(x, y, word)| visit(x as i64, y as i64, word));
            }
        }
    }

    /// The same for the cells in `area` alone. The work follows the area, and not the pattern.
    pub fn for_each_word_in(&self, area: Rect, mut visit: impl FnMut(i64, i64, u64)) {
        let mut clip = |x: i64, y: i64, cells: u64| {
            let before = |column: i64| ((1u128 << (column - x).clamp(0, 64)) - 1) as u64;
            let inside = cells & before(area.right) & !before(area.left);
            if inside != 0 && (area.top..area.bottom).contains(&y) {
                visit(x, y, inside);
            }
        };
        match self {
            Self::Open(plane) => plane.for_each_word_near(area, clip),
            Self::Bounded(Bounded { cells, .. }) => {
                for y in area.top.max(0)..area.bottom.min(cells.size().height as i64) {
                    (0..)
                        .step_by(64)
                        .zip(cells.row(y as usize))
                        .for_each(|(x, &word)| clip(x, y, word));
                }
            }
        }
    }

    /// Visits the live cells of `area`, by their column and row in it.
    pub fn for_each_cell_in(&self, area: Rect, mut visit: impl FnMut(usize, usize)) {
        self.for_each_word_in(area, |x, y, cells| {
            let (left, row) = (x - area.left, (y - area.top) as usize);
            set_bits(cells).for_each(|bit| visit((left + bit as i64) as usize, row));
        });
    }

    /// The box round the live cells, if there are any.
    pub fn live_box(&self) -> Option<Rect> {
        let mut found: Option<Rect> = None;
        self.for_each_word(|x, y, cells| {
            let (left, right) =
                (x + i64::from(cells.trailing_zeros()), x + 64 - i64::from(cells.leading_zeros()));
            let word = Rect { left, top: y, right, bottom: y + 1 };
            found = Some(found.map_or(word, |found| found.union(word)));
        });
        found
    }

    pub fn to_bitmap(&self, area: Rect) -> Result<Bitmap> {
        let mut bitmap = Bitmap::new(area.size()?);
        self.for_each_cell_in(area, |x, y| bitmap.set(x, y, true));
        Ok(bitmap)
    }
}

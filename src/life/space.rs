//! Live cells, on a bounded grid or the open plane.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use fearless_simd::Level;

use super::engine::bounded::Bounded;
use super::engine::hashlife::Quadtree;
use super::engine::plane::{MAX_TILES, Plane, TILE_BYTES, tile_of};
use crate::error::{Error, Result};
use crate::grid::{Bitmap, Rect, set_bits};
use crate::memory;

/// Cells in two different forms are never equal.
#[derive(Clone, PartialEq)]
pub(crate) enum Space {
    /// Its top left cell is (0, 0).
    Bounded(Bounded),
    Open(Plane),
    /// The open plane too. It may hold far more cells than could ever be listed.
    Tree(Arc<Quadtree>),
}

impl Space {
    /// Visits the words that hold a live cell, in reading order, with the `x` and `y` of bit 0.
    pub fn for_each_word(&self, visit: impl FnMut(i64, i64, u64)) {
        self.for_each_word_near(Rect::EVERYWHERE, visit);
    }

    /// The same for the cells in `area` alone. The work follows the area, and not the pattern.
    pub fn for_each_word_in(&self, area: Rect, mut visit: impl FnMut(i64, i64, u64)) {
        self.for_each_word_near(area, |x, y, cells| {
            let before = |column: i64| ((1u128 << (column - x).clamp(0, 64)) - 1) as u64;
            let inside = cells & before(area.right) & !before(area.left);
            if inside != 0 && (area.top..area.bottom).contains(&y) {
                visit(x, y, inside);
            }
        });
    }

    fn for_each_word_near(&self, area: Rect, mut visit: impl FnMut(i64, i64, u64)) {
        match self {
            Self::Open(plane) => plane.for_each_word_near(area, &mut visit),
            Self::Tree(tree) => tree.for_each_word_near(area, &mut visit),
            Self::Bounded(bounded) => {
                let cells = bounded.cells();
                for y in area.top.max(0)..area.bottom.min(cells.size().height as i64) {
                    let words = (0..).step_by(64).zip(cells.row(y as usize));
                    words.filter(|(_, word)| **word != 0).for_each(|(x, &word)| visit(x, y, word));
                }
            }
        }
    }

    /// Visits the live cells in reading order.
    pub fn for_each_cell(&self, mut visit: impl FnMut(i64, i64)) {
        self.for_each_word(|x, y, cells| set_bits(cells).for_each(|bit| visit(x + bit as i64, y)));
    }

    /// Visits the live cells of `area`, by their column and row in it.
    pub fn for_each_cell_in(&self, area: Rect, mut visit: impl FnMut(usize, usize)) {
        self.for_each_word_in(area, |x, y, cells| {
            let left = x - area.left;
            let row = (y - area.top) as usize;
            set_bits(cells).for_each(|bit| visit((left + bit as i64) as usize, row));
        });
    }

    pub fn live_box(&self) -> Option<Rect> {
        match self {
            Self::Open(plane) => return plane.live_box(),
            Self::Tree(tree) => return tree.live_box(),
            Self::Bounded(_) => {}
        }
        let mut found: Option<Rect> = None;
        self.for_each_word(|x, y, cells| {
            let left = x + i64::from(cells.trailing_zeros());
            let right = x + 64 - i64::from(cells.leading_zeros());
            let word = Rect { left, top: y, right, bottom: y + 1 };
            found = Some(found.map_or(word, |found| found.union(word)));
        });
        found
    }

    pub fn population(&self, level: Level) -> u64 {
        match self {
            Self::Bounded(bounded) => bounded.population(),
            Self::Open(plane) => plane.population(level),
            Self::Tree(tree) => tree.population(),
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Bounded(bounded) => bounded.bytes(),
            Self::Open(plane) => plane.bytes(),
            Self::Tree(tree) => tree.bytes(),
        }
    }

    /// About how many tiles of the open plane it takes, or would.
    pub(super) fn tiles(&self) -> u64 {
        match self {
            Self::Bounded(_) => 0,
            Self::Open(plane) => plane.tiles() as u64,
            Self::Tree(tree) => tree.tiles,
        }
    }

    /// The cell must lie where cells may be.
    pub(super) fn set(&mut self, x: i64, y: i64, is_alive: bool) -> Result<()> {
        self.prefer_tiles();
        match self {
            Self::Bounded(bounded) => bounded.set(x as usize, y as usize, is_alive),
            Self::Open(plane) if is_alive => plane.insert_word(x & !63, y, 1 << (x & 63))?,
            Self::Open(plane) => plane.clear(x, y),
            Self::Tree(_) => {
                return Err(Error::run("the pattern is too large to change cell by cell"));
            }
        }
        Ok(())
    }

    /// A tree that has at least the cells of `area`.
    pub fn to_tree(&self, area: Rect) -> Result<Arc<Quadtree>> {
        if let Self::Tree(tree) = self {
            return Ok(tree.clone());
        }
        memory::ensure(3 * self.bytes() as u64, "the pattern", "use a smaller one")?;
        Ok(Arc::new(Quadtree::of_words(|visit| self.for_each_word_in(area, visit))))
    }

    /// The same cells in a form that can be listed. None if they would take too many tiles.
    pub fn listable(&self) -> Option<Cow<'_, Self>> {
        let Self::Tree(tree) = self else { return Some(Cow::Borrowed(self)) };
        let mut plane = Some(Plane::default()).filter(|_| tree.tiles <= 4 * MAX_TILES as u64)?;
        let mut fits = true;
        self.for_each_word(|x, y, cells| fits = fits && plane.insert_word(x, y, cells).is_ok());
        fits.then_some(Cow::Owned(Self::Open(plane)))
    }

    /// Whether its cells, which are all in `area`, fit in tiles that start at that area's corner.
    pub(super) fn fits_tiles_from(&self, area: Rect) -> bool {
        let tile = |x: i64, y: i64| tile_of(x - area.left, y - area.top);
        let (down, across) = tile(area.right, area.bottom);
        if (down + 1).saturating_mul(across + 1) <= MAX_TILES as i64 {
            return true;
        } else if self.tiles() > 4 * MAX_TILES as u64 {
            return false;
        }
        let mut tiles = HashSet::new();
        self.for_each_word(|x, y, cells| {
            let ends = [cells.trailing_zeros(), cells.ilog2()];
            tiles.extend(ends.map(|bit| tile(x + i64::from(bit), y)));
        });
        tiles.len() <= MAX_TILES
    }

    /// Turns a tree into tiles, if those have room to grow.
    pub(super) fn prefer_tiles(&mut self) {
        /// For this tick, the next, and a copy that is kept to find a repeat.
        const BYTES_PER_TILE: u64 = 4 * TILE_BYTES as u64;
        let has_room = self.tiles() <= MAX_TILES as u64 / 4
            && memory::ensure(BYTES_PER_TILE * self.tiles(), "", "").is_ok();
        if let Some(Cow::Owned(tiles)) = has_room.then(|| self.listable()).flatten() {
            *self = tiles;
        }
    }

    pub fn to_bitmap(&self, area: Rect) -> Result<Bitmap> {
        let mut bitmap = Bitmap::new(area.size()?);
        self.for_each_cell_in(area, |x, y| bitmap.set(x, y, true));
        Ok(bitmap)
    }
}

//! Live cells and the rule they follow, on a bounded grid or the open plane.

use super::engine::bounded::Bounded;
use super::engine::kernel::{self, Kernel};
use super::engine::plane::{self, Plane};
use super::rule::Rule;
use crate::error::Result;
use crate::grid::{Bitmap, Rect, Size, set_bits};
use crate::options::Edges;

#[derive(Clone)]
pub(crate) struct World {
    pub(super) kernel: Kernel,
    pub(super) space: Space,
}

#[derive(Clone)]
pub(super) enum Space {
    /// Its top left cell is (0, 0).
    Bounded(Bounded),
    Open(Plane),
}

impl World {
    pub fn rule(&self) -> Rule {
        self.kernel.rule
    }

    /// The grid's size and edges, unless it is the open plane.
    pub fn grid(&self) -> Option<(Size, Edges)> {
        let Space::Bounded(Bounded { cells, wraps }) = &self.space else { return None };
        Some((cells.size(), if *wraps { Edges::Wrap } else { Edges::Dead }))
    }

    /// Runs up to `most` ticks, as many as make one batch, and says how many that was.
    pub(super) fn advance(&mut self, most: u64) -> Result<u64> {
        let limit = if self.grid().is_some() { kernel::MAX_TICKS } else { plane::MAX_TICKS };
        let ticks = most.min(limit as u64) as usize;
        match &mut self.space {
            Space::Bounded(bounded) => bounded.advance(self.kernel, ticks),
            Space::Open(plane) => plane.advance(self.kernel, ticks)?,
        }
        Ok(ticks as u64)
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        match &self.space {
            Space::Bounded(bounded) => bounded.cells.size().cells() / 8,
            Space::Open(plane) => plane.bytes(),
        }
    }

    pub fn population(&self) -> u64 {
        let mut population = 0;
        self.space.for_each_word(|_, _, cells| population += u64::from(cells.count_ones()));
        population
    }

    /// What is saved: a bounded grid whole, or the box round the live cells on the open plane.
    pub fn extent(&self) -> Rect {
        self.grid()
            .map_or_else(|| self.space.live_box().unwrap_or_default(), |(size, _)| size.into())
    }

    /// Visits the live cells in reading order.
    pub fn for_each_cell(&self, visit: impl FnMut(i64, i64)) {
        self.space.for_each_cell(visit);
    }

    /// The cells of `area`, which holds them all.
    pub fn to_bitmap(&self, area: Rect) -> Result<Bitmap> {
        self.space.to_bitmap(area)
    }
}

impl Space {
    /// Visits the words that hold a live cell, in reading order, with the `x` and `y` of bit 0.
    pub fn for_each_word(&self, mut visit: impl FnMut(i64, i64, u64)) {
        match self {
            Self::Open(plane) => plane.for_each_word(visit),
            Self::Bounded(bounded) => {
                bounded
                    .cells
                    .occupied_words()
                    .for_each(|(x, y, cells)| visit(x as i64, y as i64, cells));
            }
        }
    }

    pub fn for_each_cell(&self, mut visit: impl FnMut(i64, i64)) {
        self.for_each_word(|x, y, cells| set_bits(cells).for_each(|bit| visit(x + bit as i64, y)));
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
        self.for_each_cell(|x, y| {
            bitmap.set((x - area.left) as usize, (y - area.top) as usize, true)
        });
        Ok(bitmap)
    }
}

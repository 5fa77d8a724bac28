//! A coarse map of where ice is near, so that particles elsewhere need not look for it each tick.
//!
//! A particle moves one cell a tick. If its block and the eight round it hold no ice, it has a whole
//! block to cross before it can meet any, unless ice reaches a new block first.

use crate::grid::Size;

/// The side of a block, and so the ticks for which a cell that is not near stays safe.
pub(super) const SAFE_TICKS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    Far,
    Near,
    Icy,
}

#[derive(Clone)]
pub(super) struct Vicinity {
    columns: usize,
    rows: usize,
    blocks: Vec<Nearness>,
}

impl Vicinity {
    pub fn new(size: Size) -> Self {
        let [columns, rows] = [size.width, size.height].map(|side| (side / SAFE_TICKS).max(1));
        Self { columns, rows, blocks: vec![Nearness::Far; columns * rows] }
    }

    #[inline]
    pub fn is_near(&self, cell: (usize, usize)) -> bool {
        let (column, row) = self.block_of(cell);
        self.blocks[row * self.columns + column] != Nearness::Far
    }

    /// True if the ice has reached a new block.
    #[inline]
    pub fn add_ice(&mut self, cell: (usize, usize)) -> bool {
        let (column, row) = self.block_of(cell);
        let own = &mut self.blocks[row * self.columns + column];
        if std::mem::replace(own, Nearness::Icy) == Nearness::Icy {
            return false;
        }
        let around = |at: usize, count: usize| [(at + count - 1) % count, at, (at + 1) % count];
        for row in around(row, self.rows) {
            for column in around(column, self.columns) {
                let block = &mut self.blocks[row * self.columns + column];
                *block = Nearness::Near.max(*block);
            }
        }
        true
    }

    /// The last block of a side takes what is left over, so that none is quicker to cross.
    #[inline]
    fn block_of(&self, (x, y): (usize, usize)) -> (usize, usize) {
        ((x / SAFE_TICKS).min(self.columns - 1), (y / SAFE_TICKS).min(self.rows - 1))
    }
}

//! 448×128 cells of the open plane, laid out so that a tick shifts almost no bits.
//!
//! A row is eight words, and its cells are dealt to them like cards: cell `x` is bit `x / 8` of word
//! `x % 8`. So its neighbors are the same bit of the words on either side, but for one shift where the
//! row comes round.

use fearless_simd::Level;

use crate::grid::{Rect, count_ones, transpose};

pub(super) const ROWS: usize = 128;
/// How many words a row has in reading order.
pub(super) const WORDS: usize = 7;

/// A word's other eight bits are left for the halo.
pub(super) const BITS: usize = 8 * WORDS;

pub(super) type Row = [u64; 8];

#[derive(Clone, PartialEq)]
pub(super) struct Tile(pub [Row; ROWS]);

/// A bit for every eight cells in a row, set if any is alive in any of these rows.
#[inline(always)]
pub(super) fn any_alive(rows: &[Row]) -> u64 {
    rows.as_flattened().iter().fold(0, |any, word| any | word)
}

impl Tile {
    pub const EMPTY: Self = Self([[0; 8]; ROWS]);

    /// Brings `cells` to life in one of a row's words in reading order.
    #[inline]
    pub fn insert_word(&mut self, row: usize, word: usize, cells: u64) {
        for (dealt, byte) in self.0[row].iter_mut().zip(transpose::bytes(cells).to_le_bytes()) {
            *dealt |= u64::from(byte) << (8 * word);
        }
    }

    pub fn clear(&mut self, x: usize, y: usize) {
        self.0[y][x % 8] &= !(1 << (x / 8));
    }

    /// Visits those words of a row that hold a live cell, from the left.
    #[inline]
    pub fn for_each_word(&self, row: usize, mut visit: impl FnMut(usize, u64)) {
        let mut unvisited = any_alive(&self.0[row..=row]);
        while unvisited != 0 {
            let word = unvisited.trailing_zeros() as usize / 8;
            unvisited &= !(0xFF << (8 * word));
            let bytes = self.0[row].map(|dealt| (dealt >> (8 * word)) as u8);
            visit(word, transpose::bytes(u64::from_le_bytes(bytes)));
        }
    }

    pub fn population(&self, level: Level) -> u64 {
        count_ones(self.0.as_flattened(), level)
    }

    /// The box round its live cells, from its own corner.
    pub fn live_box(&self) -> Option<Rect> {
        let is_occupied = |row: &Row| *row != [0; 8];
        let top = self.0.iter().position(is_occupied)?;
        let last = self.0.iter().rposition(is_occupied)?;
        let (mut left, mut right) = (u32::MAX, 0);
        for word in 0..8 {
            let any = self.0[top..=last].iter().fold(0, |any, row| any | row[word as usize]);
            if let Some(highest) = any.checked_ilog2() {
                left = left.min(8 * any.trailing_zeros() + word);
                right = right.max(8 * highest + word + 1);
            }
        }
        Some(Rect {
            left: left.into(),
            top: top as i64,
            right: right.into(),
            bottom: last as i64 + 1,
        })
    }

    /// Its live cells, as a change from an empty tile.
    pub fn occupied(&self) -> Changes {
        let rows = self.0.iter().rfold(0, |rows, row| rows << 1 | Rows::from(*row != [0; 8]));
        Changes { rows, columns: any_alive(&self.0) }
    }
}

/// A bit for each row of a tile.
pub(super) type Rows = u128;

/// Where a tile differs from what it was.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub rows: Rows,
    /// A bit for every eight.
    pub columns: u64,
}

impl Changes {
    /// The rows that they can affect in this many ticks, in the tile this far down and across.
    pub fn reach(self, ticks: usize, (down, across): (i64, i64)) -> Rows {
        let rim = ticks.div_ceil(8);
        let columns = match across {
            -1 => self.columns << (64 - rim),
            0 => self.columns,
            _ => self.columns >> (BITS - rim),
        };
        let spread = |distance: usize| match down {
            -1 => self.rows << (ROWS - distance),
            0 => self.rows << distance | self.rows | self.rows >> distance,
            _ => self.rows >> (ROWS - distance),
        };
        if columns == 0 { 0 } else { (1..=ticks).map(spread).fold(0, |all, rows| all | rows) }
    }
}

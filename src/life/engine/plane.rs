//! The open plane: only tiles that hold a live cell exist, so empty regions cost nothing.
//!
//! Each tile runs as one window, with its halo taken from the tiles round it, and only over the
//! rows that its cells can reach.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::kernel::{LifeKernel, Window};
use super::ring::{Row, WORDS};
use crate::error::{Error, Result};
use crate::grid::Rect;

const TILE_ROWS: usize = 128;

/// About 230 MB, and enough for a square of 2³⁰ cells.
pub(crate) const MAX_TILES: usize = 1 << 15;

/// A tile's halo is this tall. More ticks at a time would spend more on it than they save.
pub(crate) const MAX_TICKS: usize = 16;

type Tile = [[u64; WORDS]; TILE_ROWS];

/// Down, then across, so that tiles sort in reading order.
type TilePlace = (i64, i64);

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Plane {
    tiles: BTreeMap<TilePlace, Box<Tile>>,
}

impl Plane {
    /// Brings `cells` to life in the word that starts at `x`, which is a multiple of 64.
    pub fn insert_word(&mut self, x: i64, y: i64, cells: u64) -> Result<()> {
        let (word, rows, words) = (x.div_euclid(64), TILE_ROWS as i64, WORDS as i64);
        let tile = self.tiles.entry((y.div_euclid(rows), word.div_euclid(words)));
        let tile = tile.or_insert_with(|| Box::new([[0; WORDS]; TILE_ROWS]));
        tile[y.rem_euclid(rows) as usize][word.rem_euclid(words) as usize] |= cells;
        within_limit(self.tiles.len())
    }

    pub fn tiles(&self) -> usize {
        self.tiles.len()
    }

    /// The box round its tiles.
    pub fn reach(&self) -> Rect {
        let (width, height) = (64 * WORDS as i64, TILE_ROWS as i64);
        let tiles = self
            .tiles
            .keys()
            .map(|&(down, across)| Rect::new(across * width, down * height, width, height));
        tiles.reduce(Rect::union).unwrap_or_default()
    }

    pub fn bytes(&self) -> usize {
        self.tiles.len() * size_of::<Tile>()
    }

    /// Visits the words that hold a live cell, in the tiles that meet `area`, in reading order.
    pub fn for_each_word_near(&self, area: Rect, mut visit: impl FnMut(i64, i64, u64)) {
        let place =
            |x: i64, y: i64| (y.div_euclid(TILE_ROWS as i64), x.div_euclid(64 * WORDS as i64));
        let (first, last) = (place(area.left, area.top), place(area.right - 1, area.bottom - 1));
        let tiles = self.tiles.range(first..=last.max(first));
        let tiles: Vec<_> =
            tiles.filter(|(place, _)| (first.1..=last.1).contains(&place.1)).collect();
        for tile_row in tiles.chunk_by(|(one, _), (other, _)| one.0 == other.0) {
            for row in 0..TILE_ROWS {
                for ((down, across), tile) in tile_row {
                    let y = down * TILE_ROWS as i64 + row as i64;
                    for (word, &cells) in
                        tile[row].iter().enumerate().filter(|(_, cells)| **cells != 0)
                    {
                        visit(64 * (across * WORDS as i64 + word as i64), y, cells);
                    }
                }
            }
        }
    }

    /// Runs at most [`MAX_TICKS`], under a rule without B0.
    pub fn advance(&mut self, kernel: LifeKernel, ticks: usize) -> Result<()> {
        const TILE_TICKS_WORTH_A_TASK: usize = 128;
        let places =
            self.within_reach(ticks).into_par_iter().with_min_len(TILE_TICKS_WORTH_A_TASK / ticks);
        // Counted as they come, so that a runaway pattern stops before it takes the memory.
        let made = AtomicUsize::new(0);
        let tiles = places.filter_map(|place| {
            let tile = self.advance_tile(kernel, ticks, place)?;
            let count = made.fetch_add(1, Ordering::Relaxed) + 1;
            Some(within_limit(count).map(|()| (place, tile)))
        });
        self.tiles = tiles.collect::<Result<Vec<_>>>()?.into_iter().collect();
        Ok(())
    }

    /// The tiles that exist, and those beside them that a cell could spread to.
    fn within_reach(&self, ticks: usize) -> Vec<TilePlace> {
        let mut places = BTreeSet::new();
        for (&(down, across), tile) in &self.tiles {
            let rims = [(-1, &tile[..ticks]), (0, &tile[..]), (1, &tile[TILE_ROWS - ticks..])];
            for (step_down, rows) in rims {
                let (left, right) = rows
                    .iter()
                    .fold((0, 0), |(left, right), row| (left | row[0], right | row[WORDS - 1]));
                if step_down == 0 || !is_empty(rows.as_flattened()) {
                    let steps = -i64::from(left << (64 - ticks) != 0)
                        ..=i64::from(right >> (64 - ticks) != 0);
                    places
                        .extend(steps.map(|step_across| (down + step_down, across + step_across)));
                }
            }
        }
        places.into_iter().collect()
    }

    fn advance_tile(
        &self,
        kernel: LifeKernel,
        ticks: usize,
        (down, across): TilePlace,
    ) -> Option<Box<Tile>> {
        static EMPTY: Tile = [[0; WORDS]; TILE_ROWS];
        let mut rows = Vec::with_capacity(TILE_ROWS + 2 * ticks);
        for (step, taken) in [(-1, TILE_ROWS - ticks..TILE_ROWS), (0, 0..TILE_ROWS), (1, 0..ticks)]
        {
            let tile = |beside: i64| {
                self.tiles.get(&(down + step, across + beside)).map_or(&EMPTY, |tile| tile)
            };
            let (left, own, right) = (tile(-1), tile(0), tile(1));
            rows.extend(taken.map(|y| Row::new(left[y][WORDS - 1], &own[y], right[y][0])));
        }

        let is_occupied = |row: &Row| !is_empty(&row.0);
        let start = rows.iter().position(is_occupied)?.saturating_sub(ticks);
        let end = rows.len().min(rows.iter().rposition(is_occupied)? + 1 + ticks);
        let wanted = ticks.saturating_sub(start)..ticks + TILE_ROWS - start;
        kernel.run(
            Window {
                rows: &mut rows[start..end],
                wanted,
                inside: Row([u64::MAX; WORDS + 1]),
                is_folded: false,
            },
            ticks,
        );

        let own = &rows[ticks..][..TILE_ROWS];
        let words = |&Row([own @ .., _halo]): &Row| own;
        let tile = || own.iter().map(words).collect::<Box<[_]>>().try_into().ok();
        own.iter().any(|row| !is_empty(&row.0[..WORDS])).then(tile).flatten()
    }
}

fn is_empty(words: &[u64]) -> bool {
    words.iter().fold(0, |any, word| any | word) == 0
}

fn within_limit(tiles: usize) -> Result<()> {
    if tiles <= MAX_TILES {
        return Ok(());
    }
    Err(Error::run(
        "the pattern is past the limit: it may occupy at most 32,768 tiles of 448x128 cells",
    ))
}

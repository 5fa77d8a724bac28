//! The open plane: only tiles that hold a live cell exist, so empty regions cost nothing.
//!
//! Nor do settled ones. If a batch of ticks changed nothing within reach of a row, another batch of
//! that length will leave the row as it is, so it sleeps. That holds for any period that divides the batch.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::Level;

use super::LifeKernel;
use super::tile::{Changes, ROWS, Rows, Tile, WORDS};
pub(crate) use super::tile_step::MAX_TICKS;
use super::tile_step::{self, Scratch};
use crate::error::{Error, Result};
use crate::grid::Rect;
use crate::parallel;

/// About 270 MB, and enough for a square of 2³⁰ cells.
pub(crate) const MAX_TILES: usize = 1 << 15;

pub(crate) const TILE_BYTES: usize = size_of::<Tile>();

/// Down, then across, so that tiles sort in reading order.
type TilePlace = (i64, i64);

#[derive(Clone, Default)]
pub(crate) struct Plane {
    tiles: BTreeMap<TilePlace, Box<Tile>>,
    /// Its ticks, and what it changed. None if anything else has changed a cell since.
    last_batch: Option<(usize, Vec<(TilePlace, Changes)>)>,
}

impl PartialEq for Plane {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}

impl Plane {
    /// Brings `cells` to life in the word that starts at `x`, which is a multiple of 64.
    pub fn insert_word(&mut self, x: i64, y: i64, cells: u64) -> Result<()> {
        self.last_batch = None;
        let word = x.div_euclid(64);
        let rows = ROWS as i64;
        let words = WORDS as i64;
        let tile = self.tiles.entry(tile_of(x, y)).or_insert_with(|| Box::new(Tile::EMPTY));
        tile.insert_word(y.rem_euclid(rows) as usize, word.rem_euclid(words) as usize, cells);
        within_limit(self.tiles.len())
    }

    pub fn clear(&mut self, x: i64, y: i64) {
        self.last_batch = None;
        let (width, height) = (64 * WORDS as i64, ROWS as i64);
        let place = tile_of(x, y);
        let Some(tile) = self.tiles.get_mut(&place) else { return };
        tile.clear(x.rem_euclid(width) as usize, y.rem_euclid(height) as usize);
        if **tile == Tile::EMPTY {
            self.tiles.remove(&place);
        }
    }

    pub fn tiles(&self) -> usize {
        self.tiles.len()
    }

    pub fn tiled_area(&self) -> Rect {
        self.tiles.keys().map(|&place| area_of(place)).reduce(Rect::union).unwrap_or_default()
    }

    pub fn live_box(&self) -> Option<Rect> {
        let boxes = self.tiles.iter().filter_map(|(&place, tile)| {
            let Rect { left, top, .. } = area_of(place);
            Some(tile.live_box()?.moved((left, top)))
        });
        boxes.reduce(Rect::union)
    }

    pub fn bytes(&self) -> usize {
        self.tiles.len() * TILE_BYTES
    }

    pub fn population(&self, level: Level) -> u64 {
        self.tiles.values().map(|tile| tile.population(level)).sum()
    }

    /// Visits the words that hold a live cell, in the tiles that meet `area`, in reading order.
    pub fn for_each_word_near(&self, area: Rect, visit: &mut dyn FnMut(i64, i64, u64)) {
        let first = tile_of(area.left, area.top);
        let last = tile_of(area.right - 1, area.bottom - 1);
        let tiles = self.tiles.range(first..=last.max(first));
        let tiles: Vec<_> =
            tiles.filter(|(place, _)| (first.1..=last.1).contains(&place.1)).collect();
        for tile_row in tiles.chunk_by(|(one, _), (other, _)| one.0 == other.0) {
            for row in 0..ROWS {
                for ((down, across), tile) in tile_row {
                    let y = down * ROWS as i64 + row as i64;
                    tile.for_each_word(row, |word, cells| {
                        visit(64 * (across * WORDS as i64 + word as i64), y, cells)
                    });
                }
            }
        }
    }

    /// Runs at most [`MAX_TICKS`], under a rule without B0. If it fails, no cell has changed.
    pub fn advance(&mut self, kernel: LifeKernel, ticks: usize) -> Result<()> {
        const TILE_TICKS_WORTH_A_TASK: usize = 128;
        static EMPTY: Tile = Tile::EMPTY;
        let awake = self.awake(ticks);
        // Counted as they come, so that a runaway pattern stops before it takes the memory.
        let count = AtomicUsize::new(self.tiles.len());
        let tile = |place: TilePlace| self.tiles.get(&place).map_or(&EMPTY, |tile| tile);
        let run = |awake: &[(TilePlace, Rows)]| {
            let (mut scratch, mut changed) = (Scratch::new(), Vec::new());
            for &(place @ (down, across), rows) in awake {
                let row =
                    |down: i64| [across - 1, across, across + 1].map(|across| tile((down, across)));
                let around = [down - 1, down, down + 1].map(row);
                let (next, changes) = tile_step::run(kernel, around, rows, ticks, &mut scratch);
                if changes.rows != 0 {
                    let new = usize::from(!self.tiles.contains_key(&place));
                    within_limit(count.fetch_add(new, Ordering::Relaxed) + new)?;
                    changed.push((place, next, changes));
                }
            }
            Ok(changed)
        };
        let length = parallel::items_per_task(awake.len(), TILE_TICKS_WORTH_A_TASK / ticks);
        let changed: Vec<_> =
            parallel::map(awake.chunks(length), run).into_iter().collect::<Result<_>>()?;

        let (_, all_changes) = self.last_batch.insert((ticks, Vec::new()));
        for (place, tile, changes) in changed.into_iter().flatten() {
            all_changes.push((place, changes));
            if *tile == EMPTY {
                self.tiles.remove(&place);
            } else {
                self.tiles.insert(place, tile);
            }
        }
        Ok(())
    }

    /// The rows of each tile that may change in a batch of this many ticks.
    fn awake(&mut self, ticks: usize) -> Vec<(TilePlace, Rows)> {
        let changes = match self.last_batch.take() {
            Some((last, changes)) if last == ticks => changes,
            _ => self.tiles.iter().map(|(&place, tile)| (place, tile.occupied())).collect(),
        };
        let mut awake = BTreeMap::<TilePlace, Rows>::new();
        for ((down, across), changes) in changes {
            for step in (-1..=1).flat_map(|down| (-1..=1).map(move |across| (down, across))) {
                if let rows @ 1.. = changes.reach(ticks, step) {
                    *awake.entry((down + step.0, across + step.1)).or_default() |= rows;
                }
            }
        }
        awake.into_iter().collect()
    }
}

pub(crate) fn tile_of(x: i64, y: i64) -> TilePlace {
    (y.div_euclid(ROWS as i64), x.div_euclid(64 * WORDS as i64))
}

fn area_of((down, across): TilePlace) -> Rect {
    let width = 64 * WORDS as i64;
    let height = ROWS as i64;
    Rect::new(across * width, down * height, width, height)
}

fn within_limit(tiles: usize) -> Result<()> {
    if tiles <= MAX_TILES {
        return Ok(());
    }
    Err(Error::run(
        "the pattern is past the limit: it may occupy at most 32,768 tiles of 448x128 cells",
    ))
}

//! Chooses between tiles and HashLife on the open plane, and changes its mind as a run goes on.
//!
//! It counts work and not time, so a run always goes the same way. HashLife has a credit: a share of
//! what the tiles have cost, a share of what they would cost for the ticks that are asked for, and
//! all that it has saved. It runs until that is spent, so it can never cost much more than tiles.

use std::sync::{Arc, Mutex};

use super::engine::LifeKernel;
use super::engine::hashlife::{Attempt, HashLife};
use super::engine::plane::MAX_TICKS;
use super::limits::{check_limits, is_within};
use super::space::Space;
use crate::error::Result;
use crate::grid::Rect;

// Work is counted in futures that HashLife works out, each about a quarter of a microsecond.
/// What a tile costs in that unit: copying it in and out for a batch of ticks, and each tick.
const TILE_BATCH: f64 = 6.0;
const TILE_TICK: f64 = 0.5;
/// Turning a tile into a tree, or back. A trial waits for four times this, so that the two
/// conversions take at most half of it.
const TILE_CONVERSION: f64 = 60.0;
/// These two bound what failed trials add to a run that tiles should have had, at about a sixth.
/// The first lets a run of many short steps earn a trial, and the second lets a far tick have one at once.
const SHARE_OF_SPENT: f64 = 1.0 / 10.0;
const SHARE_OF_ASKED: f64 = 1.0 / 14.0;
/// A quarter of a millisecond, in which little could be saved. Each trial waits for twice the
/// last, so a pattern that never suits HashLife is tried ever more rarely.
const FIRST_TRIAL: f64 = 1000.0;
/// The most between two looks at whether the run is cancelled: a tenth of a second.
const SLICE: f64 = 400_000.0;

#[derive(Clone)]
pub(super) struct EngineChoice {
    /// The clones of a world share it, so what looking ahead finds is not worked out again.
    /// One that finds it in use on another thread starts its own.
    hashlife: Arc<Mutex<Option<HashLife>>>,
    credit: f64,
    /// The credit that the next trial waits for.
    least_trial: f64,
    /// About how many ticks' worth of an unfinished step are done.
    pub ticks_under_way: u64,
    /// Steps of more ticks than this are known to go past a limit.
    ticks_within_limits: u64,
}

impl Default for EngineChoice {
    fn default() -> Self {
        Self {
            hashlife: Arc::default(),
            credit: 0.0,
            least_trial: FIRST_TRIAL,
            ticks_under_way: 0,
            ticks_within_limits: u64::MAX,
        }
    }
}

fn tile_work(tiles: u64, ticks: u64) -> f64 {
    tiles.max(1) as f64
        * (TILE_BATCH * ticks.div_ceil(MAX_TICKS as u64) as f64 + TILE_TICK * ticks as f64)
}

impl EngineChoice {
    /// Moves the cells to the other engine, if that should run the next of these ticks.
    pub fn reconsider(&mut self, space: &mut Space, ticks: u64) -> Result<()> {
        let tiles = space.tiles();
        let spare = self.spare(tiles, ticks);
        let conversion = TILE_CONVERSION * tiles as f64;
        match space {
            Space::Open(_) if spare > self.least_trial + 4.0 * conversion => {
                *space = Space::Tree(space.to_tree(Rect::EVERYWHERE)?);
                self.credit -= 2.0 * conversion;
                self.least_trial *= 2.0;
            }
            Space::Tree(_) if spare < -conversion => {
                space.prefer_tiles();
                self.ticks_under_way = 0;
            }
            _ => {}
        }
        Ok(())
    }

    /// The same for a long series of single ticks, during which the engine must not change.
    pub fn reconsider_for_single_ticks(space: &mut Space) {
        if matches!(space, Space::Tree(tree) if tile_work(tree.tiles, 1) < tree.squares() as f64) {
            space.prefer_tiles();
        }
    }

    fn spare(&self, tiles: u64, ticks: u64) -> f64 {
        self.credit + SHARE_OF_ASKED * tile_work(tiles, ticks)
    }

    /// Runs some of these ticks, perhaps none yet, and gives how many. Cells must stay within `bounds`.
    pub fn advance(
        &mut self,
        space: &mut Space,
        kernel: LifeKernel,
        ticks: u64,
        bounds: Rect,
    ) -> Result<u64> {
        let tiles = space.tiles();
        match space {
            Space::Bounded(bounded) => Ok(bounded.advance_some(kernel, ticks)),
            Space::Open(plane) => {
                let batch = ticks.min(MAX_TICKS as u64);
                // Only HashLife can go past the tiles' own limit, or stop at the very tick of another.
                if !bounds.contains(plane.tiled_area().with_margin(MAX_TICKS as i64))
                    || plane.advance(kernel, batch as usize).is_err()
                {
                    *space = Space::Tree(space.to_tree(Rect::EVERYWHERE)?);
                    return self.advance(space, kernel, ticks, bounds);
                }
                self.credit += SHARE_OF_SPENT * tile_work(tiles, batch);
                Ok(batch)
            }
            Space::Tree(tree) => {
                let step = ticks.min(self.ticks_within_limits).ilog2();
                let spare = self.spare(tiles, ticks) + TILE_CONVERSION * tiles as f64;
                // Negative credit means that the tiles hit their limit, so run a full slice.
                let allowance =
                    if spare < -FIRST_TRIAL { SLICE } else { spare.clamp(FIRST_TRIAL, SLICE) };
                let shared = self.hashlife.clone();
                let Ok(mut hashlife) = shared.try_lock() else {
                    self.hashlife = Arc::default();
                    return Ok(0);
                };
                let Attempt { outcome, work } = hashlife
                    .get_or_insert_with(|| HashLife::new(kernel))
                    .attempt(tree, step, allowance as u64)?;
                self.credit -= work as f64;
                self.ticks_under_way = outcome
                    .as_ref()
                    .err()
                    .map_or(0, |share| (share * (1u64 << step) as f64) as u64);
                let Ok(later) = outcome else { return Ok(0) };
                if let Err(error) = check_limits(is_within(&later, bounds), later.population()) {
                    self.ticks_within_limits = (1 << step) / 2 + u64::from(step == 0);
                    return if step == 0 { Err(error) } else { Ok(0) };
                }
                self.credit += tile_work(tiles, 1 << step);
                *tree = later;
                Ok(1 << step)
            }
        }
    }
}

//! Notices when a pattern first meets dead edges that nobody asked for.

use super::reporting::outgrown;
use crate::error::Result;
use crate::life::World;

#[derive(Clone, Copy)]
pub(super) enum BorderWatch {
    Unwatched,
    Clear,
    MetAt(u64),
}

impl BorderWatch {
    /// Runs some of the ticks up to `target`, and never so many that a meeting could pass unseen.
    pub fn advance_towards(&mut self, world: &mut World, target: u64) -> Result<()> {
        let ticks = (target - world.tick()).min(self.watch(world));
        world.advance_towards(world.tick() + ticks).map_err(outgrown(world))
    }

    /// How many ticks must pass before a live cell could be on the border.
    pub fn watch(&mut self, world: &World) -> u64 {
        let is_watching = matches!(self, Self::Clear) && !world.has_repeated();
        let Some(live) = is_watching.then(|| world.live_box()).flatten() else { return u64::MAX };
        let grid = world.extent();
        let gap =
            live.left.min(live.top).min(grid.right - live.right).min(grid.bottom - live.bottom);
        if gap > 0 {
            return gap as u64;
        }
        *self = Self::MetAt(world.tick());
        u64::MAX
    }

    pub fn warning(self) -> Option<String> {
        let Self::MetAt(tick) = self else { return None };
        Some(format!(
            "the pattern meets the dead edge of --size at tick {tick}, which may change it; \
             drop --size to run it on the open plane, or give --edges"
        ))
    }
}

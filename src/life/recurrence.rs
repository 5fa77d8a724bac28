//! Notices that a long run has come back to an earlier grid, so that whole periods can be skipped.
//!
//! This is Brent's method: keep the grid of a tick, and replace it each time the tick doubles.
//! Comparing grids that differ stops at the first word that does, so it costs almost nothing.

use std::sync::Arc;

use super::space::Space;

/// Shorter runs are not worth a copy of the grid.
const FIRST_KEPT_TICK: u64 = 1024;

#[derive(Clone, Default)]
pub(super) enum Recurrence {
    #[default]
    NotLooking,
    Kept {
        tick: u64,
        space: Arc<Space>,
    },
    /// The grid comes back every this many ticks, and perhaps sooner.
    Every(u64),
}

impl Recurrence {
    pub fn observe(&mut self, now: u64, current: &Space) {
        let next_to_keep = match self {
            Self::Every(_) => return,
            Self::Kept { tick, space } if **space == *current => {
                return *self = Self::Every(now - *tick);
            }
            Self::Kept { tick, .. } => tick.saturating_mul(2),
            Self::NotLooking => FIRST_KEPT_TICK,
        };
        if now >= next_to_keep {
            // The old copy is freed before the new one is made.
            *self = Self::NotLooking;
            *self = Self::Kept { tick: now, space: Arc::new(current.clone()) };
        }
    }

    /// How many of the next `ticks` are known to change nothing.
    pub fn skippable(&self, ticks: u64) -> u64 {
        if let Self::Every(period) = self { ticks - ticks % period } else { 0 }
    }
}

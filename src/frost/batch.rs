//! How many ticks to run at once. Each freeze in a batch is listed, so this bounds that list.

use super::field::Field;

/// A batch is sized to freeze about this many cells, unless one tick freezes more.
const FREEZES_PER_BATCH: u64 = 1 << 19;
/// For the engine's list as it grows, its copy, and the sorted one.
const BYTES_PER_FREEZE: u64 = 40;

#[derive(Clone)]
pub(super) struct BatchSize {
    longest: u64,
    /// Freezes a tick, as last seen.
    rate: u64,
}

impl BatchSize {
    pub fn new(start: &Field) -> Self {
        const CELL_UPDATES_PER_BATCH: u64 = 1 << 32;
        let longest = (CELL_UPDATES_PER_BATCH / start.size().cells() as u64).clamp(16, 256);
        Self { longest, rate: start.ice.perimeter().min(start.vapor.count()) }
    }

    /// A batch at most doubles the ticks so far, since the rate rises as crystals grow.
    pub fn after(&self, tick: u64) -> u64 {
        (FREEZES_PER_BATCH / self.rate.max(1)).clamp(1, self.longest).min(tick.max(8))
    }

    pub fn observe(&mut self, ticks: u64, freezes: usize) {
        self.rate = freezes as u64 / ticks;
    }
}

/// About the most memory that the lists of a run's batches take.
///
/// The fastest tick comes when the crystals are about to meet, and freezes their whole outline.
pub(super) fn peak_bytes(start: &Field) -> u64 {
    let (vapor, perimeter) = (start.vapor.count(), start.ice.perimeter());
    let fastest_tick =
        (vapor as f64 * (perimeter as f64 / start.size().cells() as f64).sqrt()) as u64;
    BYTES_PER_FREEZE * fastest_tick.max(3 * FREEZES_PER_BATCH).min(vapor)
}

//! Progress and errors, while a world is run.

use crate::error::{Error, Result};
use crate::life::World;
use crate::monitor::{Monitor, Stage};

/// Reports how far a tick is from `first` to `last`, and fails if the run is cancelled.
pub(super) fn progress(monitor: Monitor, first: u64, last: u64) -> impl Fn(u64) -> Result<()> {
    move |tick| {
        let share = tick.saturating_sub(first) as f64 / (last - first).max(1) as f64;
        monitor.progress(Stage::Planning, share.min(1.0), 0)
    }
}

/// Adds the fix to the error of a world that could not get past its tick.
pub(super) fn outgrown(world: &World) -> impl Fn(Error) -> Error + use<> {
    let tick = world.tick();
    move |error| {
        Error::new(
            error.kind(),
            format!("after tick {tick}, {error}; use --ticks {tick} or --size"),
        )
    }
}

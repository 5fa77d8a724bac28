//! How far a pattern may reach, and how many cells it may have.

use super::engine::hashlife::{MAX_LEVEL, Quadtree};
use crate::error::{Error, Result};
use crate::grid::Rect;

/// From the origin, on the open plane.
pub(super) const MAX_REACH: i64 = 1 << 60;

pub(super) fn is_within(tree: &Quadtree, bounds: Rect) -> bool {
    tree.level <= MAX_LEVEL + 1
        && (bounds.contains(tree.reach())
            || tree.live_box().is_none_or(|live| bounds.contains(live)))
}

pub(super) const OUT_OF_REACH: &str =
    "the pattern is past the limit: it may reach at most 2^60 cells from the origin";

pub(super) fn check_limits(is_within_reach: bool, population: u64) -> Result<()> {
    if !is_within_reach {
        return Err(Error::run(OUT_OF_REACH));
    } else if population == u64::MAX {
        return Err(Error::run(
            "the pattern is past the limit: it may have at most 2^64 - 1 live cells",
        ));
    }
    Ok(())
}

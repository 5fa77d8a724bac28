//! Tells spaceships from the rest of a pattern.

use std::collections::BTreeSet;

use super::cycle::{Cycle, Orbit, find_cycle};
use super::world::World;
use crate::grid::Rect;

pub(crate) type Position = (i64, i64);

/// Cells linked by steps of at most 2, so that nothing else affects their next tick.
pub(crate) struct Cluster {
    pub cells: Vec<Position>,
    pub area: Rect,
}

impl Cluster {
    /// Removes from `cells` the cluster that `first` is in, if it is still there.
    pub fn take(cells: &mut BTreeSet<Position>, first: Position) -> Option<Self> {
        let (mut found, mut visited) = (vec![cells.take(&first)?], 0);
        while let Some(&(x, y)) = found.get(visited) {
            found.extend(
                (0..25).filter_map(|near| cells.take(&(x + near % 5 - 2, y + near / 5 - 2))),
            );
            visited += 1;
        }
        let area = found.iter().map(|&(x, y)| Rect::new(x, y, 1, 1)).reduce(Rect::union)?;
        Some(Self { cells: found, area })
    }

    /// How it would travel alone, if it is a small spaceship of at most this period.
    pub fn as_spaceship(&self, world: &World, max_period: u64) -> Option<Orbit> {
        const MAX_CELLS: usize = 40;
        let alone = (self.cells.len() <= MAX_CELLS).then(|| world.with_only(&self.cells))?.ok()?;
        match find_cycle(&alone, max_period, |_| Ok(())) {
            Ok(Cycle::Returns(orbit)) if orbit.shift != (0, 0) => Some(orbit),
            _ => None,
        }
    }
}

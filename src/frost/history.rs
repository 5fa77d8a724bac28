//! Which cells froze on which tick.

use super::engine::Freeze;

/// A column and a row.
pub(crate) type Point = (u32, u32);

#[derive(Clone, Default)]
pub(crate) struct History {
    /// In order of their ticks. Within a tick the order depends on the engine.
    cells: Vec<Point>,
    /// Each tick on which something froze, and how many cells had frozen by its end.
    ticks: Vec<(u64, usize)>,
}

impl History {
    /// Sorts the freezes of the `count` ticks after tick `done`, by counting.
    pub(super) fn of_batch(done: u64, count: u32, freezes: &[Freeze]) -> Self {
        let mut next = vec![0; count as usize];
        freezes.iter().for_each(|freeze| next[freeze.tick as usize] += 1);
        let (mut ticks, mut end) = (Vec::new(), 0);
        for (tick, next) in (done + 1..).zip(&mut next).filter(|(_, count)| **count > 0) {
            end += std::mem::replace(next, end);
            ticks.push((tick, end));
        }

        let mut cells = vec![(0, 0); freezes.len()];
        for freeze in freezes {
            let next = &mut next[freeze.tick as usize];
            cells[*next] = (freeze.x, freeze.y);
            *next += 1;
        }
        Self { cells, ticks }
    }

    /// Adds a tick that is later than all before.
    pub fn push(&mut self, tick: u64, cells: &[Point]) {
        self.cells.extend_from_slice(cells);
        self.ticks.push((tick, self.cells.len()));
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn last_tick(&self) -> Option<u64> {
        self.ticks.last().map(|&(tick, _)| tick)
    }

    pub fn frozen_by(&self, tick: u64) -> usize {
        self.start_of(self.ticks.partition_point(|&(at, _)| at <= tick))
    }

    /// Each tick later than `tick` on which something froze, with its cells.
    pub fn after(&self, tick: u64) -> impl Iterator<Item = (u64, &[Point])> {
        (self.ticks.partition_point(|&(at, _)| at <= tick)..self.ticks.len()).map(|index| {
            let (tick, end) = self.ticks[index];
            (tick, &self.cells[self.start_of(index)..end])
        })
    }

    fn start_of(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.ticks[before].1)
    }
}

//! Life that can be stepped and read.

use std::fmt;

use super::engine::bounded::Bounded;
use super::engine::kernel::LifeKernel;
use super::engine::plane::{self, Plane};
use super::engine::ring;
use super::options::Edges;
use super::recurrence::Recurrence;
use super::rule::Rule;
use super::space::Space;
use crate::error::Result;
use crate::grid::{Rect, Size, set_bits};

/// Live cells and the rule that they follow, on a bounded grid or the open plane.
///
/// Cells are named `(x, y)`, with `y` growing downwards. A bounded grid's top left cell is `(0, 0)`.
/// Large worlds are run on rayon's current thread pool.
#[derive(Clone)]
pub struct World {
    pub(super) kernel: LifeKernel,
    pub(crate) space: Space,
    tick: u64,
    recurrence: Recurrence,
    pub(crate) origin: Origin,
}

/// Where and when a pattern's file put the cell `(0, 0)` and tick 0.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin {
    pub place: (i64, i64),
    pub generation: u128,
}

impl World {
    pub(super) fn from_parts(kernel: LifeKernel, space: Space) -> Self {
        Self {
            kernel,
            space,
            tick: 0,
            recurrence: Recurrence::default(),
            origin: Origin::default(),
        }
    }

    /// These cells alone on the open plane, under the same rule.
    pub(crate) fn with_only(&self, cells: &[(i64, i64)]) -> Result<Self> {
        let mut plane = Plane::default();
        cells.iter().try_for_each(|&(x, y)| plane.insert_word(x & !63, y, 1 << (x & 63)))?;
        Ok(Self::from_parts(self.kernel, Space::Open(plane)))
    }

    /// Runs this many generations. Many in one call are much faster than one at a time, and
    /// a long run that is found to repeat exactly skips its remaining periods.
    ///
    /// It fails only if a pattern outgrows the open plane's limit, and then stops at an earlier tick.
    pub fn advance(&mut self, ticks: u64) -> Result<()> {
        self.advance_to(self.tick.saturating_add(ticks), &|_| Ok(()))
    }

    /// It calls `on_batch` with each tick that it stops at on the way, and gives up if that fails.
    pub(crate) fn advance_to(
        &mut self,
        target: u64,
        on_batch: &dyn Fn(u64) -> Result<()>,
    ) -> Result<()> {
        while self.tick < target {
            self.advance_towards(target)?;
            on_batch(self.tick)?;
        }
        Ok(())
    }

    /// Runs one batch of the ticks up to `target`, which is later than this one.
    pub(crate) fn advance_towards(&mut self, target: u64) -> Result<()> {
        if let skipped @ 1.. = self.recurrence.skippable(target - self.tick) {
            self.tick += skipped;
            return Ok(());
        }
        let limit = if self.grid().is_some() { ring::MAX_TICKS } else { plane::MAX_TICKS };
        let ticks = (target - self.tick).min(limit as u64) as usize;
        match &mut self.space {
            Space::Bounded(bounded) => bounded.advance(self.kernel, ticks),
            Space::Open(plane) => plane.advance(self.kernel, ticks)?,
        }
        self.tick += ticks as u64;
        self.recurrence.observe(self.tick, &self.space);
        Ok(())
    }

    /// Whether it has been found to repeat, so that no new grid can come.
    pub(crate) fn has_repeated(&self) -> bool {
        matches!(self.recurrence, Recurrence::Every(_))
    }

    /// How many generations have run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// How many cells are alive.
    pub fn population(&self) -> u64 {
        let mut population = 0;
        self.space.for_each_word(|_, _, cells| population += u64::from(cells.count_ones()));
        population
    }

    /// The live cells, row by row from the top.
    pub fn cells(&self) -> Vec<(i64, i64)> {
        let mut cells = Vec::new();
        self.for_each_cell(|x, y| cells.push((x, y)));
        cells
    }

    /// Whether the cell at `(x, y)` is alive. One that is off a bounded grid is not.
    pub fn is_alive(&self, x: i64, y: i64) -> bool {
        let mut is_alive = false;
        if Rect::EVERYWHERE.contains_cell(x, y) {
            self.space.for_each_cell_in(Rect::new(x, y, 1, 1), |_, _| is_alive = true);
        }
        is_alive
    }

    pub(crate) fn rule(&self) -> Rule {
        self.kernel.rule
    }

    /// The grid's size and edges, unless it is the open plane.
    pub(crate) fn grid(&self) -> Option<(Size, Edges)> {
        let Space::Bounded(Bounded { cells, wraps }) = &self.space else { return None };
        Some((cells.size(), if *wraps { Edges::Wrap } else { Edges::Dead }))
    }

    /// Roughly the memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        match &self.space {
            Space::Bounded(bounded) => bounded.cells.size().cells() / 8,
            Space::Open(plane) => plane.bytes(),
        }
    }

    /// The box round the live cells, if there are any.
    pub(crate) fn live_box(&self) -> Option<Rect> {
        self.space.live_box()
    }

    /// What is saved: a bounded grid whole, or the box round the live cells on the open plane.
    pub(crate) fn extent(&self) -> Rect {
        self.grid().map_or_else(|| self.live_box().unwrap_or_default(), |(size, _)| size.into())
    }

    /// Visits the live cells in reading order.
    pub(crate) fn for_each_cell(&self, mut visit: impl FnMut(i64, i64)) {
        self.space
            .for_each_word(|x, y, cells| set_bits(cells).for_each(|bit| visit(x + bit as i64, y)));
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rule, tick, population) = (self.rule(), self.tick, self.population());
        write!(formatter, "World({rule}, tick {tick}, {population} alive)")
    }
}

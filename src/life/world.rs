//! Life that can be stepped and read.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::choice::EngineChoice;
use super::engine::LifeKernel;
use super::engine::plane::Plane;
use super::limits::MAX_REACH;
use super::options::Edges;
use super::recurrence::Recurrence;
use super::rule::Rule;
use super::space::Space;
use crate::error::{Error, Result};
use crate::grid::{Rect, Size};

/// Live cells and the rule that they follow, on a bounded grid or the open plane.
///
/// Cells are named `(x, y)`, with `y` growing downwards. A bounded grid's top left cell is `(0, 0)`.
/// Large worlds are run on rayon's current thread pool. On the open plane it picks between a
/// vector kernel and HashLife by itself, which never changes a result. Clones never wait for each other:
///
/// ```
/// let mut life = simfrost::LifeOptions::default();
/// life.pattern = Some(simfrost::Input::reader("a blinker", &b"3o!"[..]));
/// let mut world = simfrost::life::World::new(&life, None, 0)?;
/// let mut clone = world.clone();
/// let other = std::thread::spawn(move || clone.advance(501).map(|()| clone.cells()));
/// world.advance(1)?;
/// assert_eq!(other.join().unwrap()?, world.cells());
/// assert_eq!(world.bounding_box(), Some((1..2, -1..2)));
///
/// world.set(1, 0, false)?;
/// world.set(2, 1, true)?;
/// assert_eq!(world.cells_in(0..9, 0..9), [(1, 1), (2, 1)]);
///
/// let mut rle = Vec::new();
/// world.write_rle(&mut rle).unwrap();
/// assert!(rle.ends_with(b"o2$2o!\n") && world.warnings().is_empty());
/// # Ok::<(), simfrost::Error>(())
/// ```
#[derive(Clone)]
pub struct World {
    pub(super) kernel: LifeKernel,
    pub(crate) space: Space,
    tick: u64,
    recurrence: Recurrence,
    choice: EngineChoice,
    pub(super) origin: Origin,
    pub(super) warnings: Arc<[String]>,
}

/// Where and when a pattern's file put the cell `(0, 0)` and tick 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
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
            choice: EngineChoice::default(),
            origin: Origin::default(),
            warnings: Arc::default(),
        }
    }

    /// These cells alone on the open plane, under the same rule.
    pub(crate) fn with_only(&self, cells: &[(i64, i64)]) -> Result<Self> {
        let mut plane = Plane::default();
        cells.iter().try_for_each(|&(x, y)| plane.insert_word(x & !63, y, 1 << (x & 63)))?;
        Ok(Self::from_parts(self.kernel, Space::Open(plane)))
    }

    /// Runs this many generations. Many in one call are much faster than one at a time, and a
    /// regular pattern, such as a gun, can reach a tick in the trillions in a moment.
    ///
    /// It fails only if a pattern outgrows the open plane's limits or the memory, and then stops at an
    /// earlier tick.
    pub fn advance(&mut self, ticks: u64) -> Result<()> {
        self.advance_to(self.tick.saturating_add(ticks), &|_| Ok(()))
    }

    /// It often calls `on_batch` with about the tick that it has reached, and gives up if that fails.
    pub(crate) fn advance_to(
        &mut self,
        target: u64,
        on_batch: &dyn Fn(u64) -> Result<()>,
    ) -> Result<()> {
        while self.tick < target {
            self.advance_towards(target)?;
            on_batch(self.tick_under_way())?;
        }
        Ok(())
    }

    /// Works for a moment on the ticks up to `target`, which is later than this one. It may not
    /// finish any.
    pub(crate) fn advance_towards(&mut self, target: u64) -> Result<()> {
        if let skipped @ 1.. = self.recurrence.skippable(target - self.tick) {
            self.tick += skipped;
            return Ok(());
        }
        self.choice.reconsider(&mut self.space, target - self.tick)?;
        self.work_towards(target)
    }

    fn work_towards(&mut self, target: u64) -> Result<()> {
        let bounds = self.bounds();
        let ticks =
            self.choice.advance(&mut self.space, self.kernel, target - self.tick, bounds)?;
        self.tick += ticks;
        if ticks > 0 && !matches!(self.space, Space::Tree(_)) {
            self.recurrence.observe(self.tick, &self.space);
        }
        Ok(())
    }

    /// Where its cells may go.
    pub(super) fn bounds(&self) -> Rect {
        let (right, down) = self.origin.place;
        Rect::default().with_margin(MAX_REACH).moved((-right, -down))
    }

    /// A copy to run in small steps with [`Self::step`], and to compare from one to the next.
    pub(crate) fn for_small_steps(&self) -> Self {
        let mut world = self.clone();
        EngineChoice::reconsider_for_single_ticks(&mut world.space);
        world
    }

    /// Runs a few ticks, with the cells kept in the same form if they can be.
    pub(crate) fn step(&mut self, ticks: u64) -> Result<()> {
        let target = self.tick.saturating_add(ticks);
        while self.tick < target {
            self.work_towards(target)?;
        }
        Ok(())
    }

    /// For progress: the tick, and as many more as an unfinished step is worth.
    pub(crate) fn tick_under_way(&self) -> u64 {
        self.tick + self.choice.ticks_under_way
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
        self.space.population(self.kernel.level)
    }

    /// Whether it is on the open plane, with too many cells to look at one by one.
    pub(crate) fn is_vast(&self) -> bool {
        self.grid().is_none() && self.population() > 2_000_000
    }

    /// The live cells, row by row from the top.
    ///
    /// It lists every one. A small macrocell file, or a long run, can have 10¹⁵, which no memory
    /// holds, so ask for the [`population`](Self::population) first. No other method lists them.
    pub fn cells(&self) -> Vec<(i64, i64)> {
        let mut cells = Vec::new();
        self.space.for_each_cell(|x, y| cells.push((x, y)));
        cells
    }

    /// Whether the cell at `(x, y)` is alive. One that is off a bounded grid is not.
    pub fn is_alive(&self, x: i64, y: i64) -> bool {
        !self.cells_in(x..x.saturating_add(1), y..y.saturating_add(1)).is_empty()
    }

    /// The columns and the rows that the live cells span, if there are any.
    pub fn bounding_box(&self) -> Option<(Range<i64>, Range<i64>)> {
        self.live_box().map(|Rect { left, top, right, bottom }| (left..right, top..bottom))
    }

    /// The live cells in a rectangle, row by row. It is quick even in a vast pattern.
    pub fn cells_in(&self, columns: Range<i64>, rows: Range<i64>) -> Vec<(i64, i64)> {
        let asked =
            Rect { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end };
        let mut cells = Vec::new();
        if let Some(area) = asked.intersection(Rect::EVERYWHERE) {
            self.space.for_each_cell_in(area, |x, y| {
                cells.push((area.left + x as i64, area.top + y as i64))
            });
        }
        cells
    }

    /// Brings a cell to life, or kills it. It fails off the grid, and in a pattern that spreads over
    /// more than about half a billion cells.
    pub fn set(&mut self, x: i64, y: i64, is_alive: bool) -> Result<()> {
        let room = self.grid().map_or(self.bounds(), |(size, _)| size.into());
        if !room.contains_cell(x, y) {
            return Err(Error::options(format!("the cell {x},{y} is off the grid")));
        }
        // What was known of its future no longer holds.
        (self.recurrence, self.choice) = Default::default();
        self.space.set(x, y, is_alive)
    }

    /// What was wrong with its pattern, though not enough to refuse it.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(crate) fn rule(&self) -> Rule {
        self.kernel.rule
    }

    /// The grid's size and edges, unless it is the open plane.
    pub(crate) fn grid(&self) -> Option<(Size, Edges)> {
        let Space::Bounded(bounded) = &self.space else { return None };
        Some((bounded.size(), if bounded.wraps { Edges::Wrap } else { Edges::Dead }))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.space.bytes()
    }

    pub(crate) fn live_box(&self) -> Option<Rect> {
        self.space.live_box()
    }

    /// Where Golly has the cell `(0, 0)`.
    pub(crate) fn place(&self) -> (i64, i64) {
        let corner = self.grid().map(|(size, _)| Rect::default().centered_in(size));
        corner.map_or(self.origin.place, |corner| (corner.left, corner.top))
    }

    /// Golly's count of the generations.
    pub(crate) fn generation(&self) -> u128 {
        self.origin.generation.saturating_add(self.tick.into())
    }

    /// The rule as Golly writes it, with any grid.
    pub(crate) fn rule_and_grid(&self) -> String {
        let Some((Size { width, height }, edges)) = self.grid() else {
            return self.rule().to_string();
        };
        format!("{}:{}{width},{height}", self.rule(), if edges == Edges::Wrap { 'T' } else { 'P' })
    }

    /// What is saved: a bounded grid whole, or the box round the live cells on the open plane.
    pub(crate) fn extent(&self) -> Rect {
        self.grid().map_or_else(|| self.live_box().unwrap_or_default(), |(size, _)| size.into())
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "World({}, tick {}, {} alive)", self.rule(), self.tick, self.population())
    }
}

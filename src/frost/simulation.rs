//! Frost that can be stepped and read.

use std::fmt::{self, Display};
use std::sync::OnceLock;

use fearless_simd::Level;

use super::Field;
use super::crystal::Crystal;
use super::engine::{Engine, Tuning};
use super::history::History;
use super::rule::Cell;
use super::start;
use crate::error::Result;
use crate::grid::{Bitmap, Size};
use crate::input::Text;

/// Each freeze in a batch of ticks is listed, so a batch is sized to freeze about this many cells.
const FREEZES_PER_BATCH: u64 = 1 << 19;

/// A frost grid at one tick. It displays as the quiz prints it, a line a row.
///
/// Large grids are run on rayon's current thread pool.
#[derive(Clone)]
pub struct Simulation {
    engine: Engine,
    /// Freezes a tick, as last seen.
    rate: u64,
    tick: u64,
    ice: u64,
    /// The engine keeps vapor in a layout of its own, so this is unpacked when a cell is read.
    vapor: OnceLock<Bitmap>,
}

impl Simulation {
    /// Tick 0 from rows of spaces, `.` for vapor and `*` for ice, as `--start` reads them.
    pub fn from_text(text: &str, seed: u64) -> Result<Self> {
        let (field, _) = start::text::read(&Text::decode(text.into())?, "the text", None)?;
        Ok(Self::from_field(&field, seed, Level::new()))
    }

    pub(crate) fn from_field(field: &Field, seed: u64, level: Level) -> Self {
        let engine = Engine::new(field, seed, Tuning::fastest(field, level));
        Self {
            engine,
            rate: field.vapor.count(),
            tick: 0,
            ice: field.ice.count(),
            vapor: OnceLock::new(),
        }
    }

    /// About the most memory that a simulation from this start takes.
    pub(crate) fn peak_bytes(start: &Field) -> u64 {
        /// For the engine's list as it grows, its copy, and the sorted one.
        const BYTES_PER_FREEZE: u64 = 40;
        // The fastest tick comes when the crystals are about to meet, and freezes their whole outline.
        let vapor = start.vapor.count();
        let share = (4.0 * start.ice.count() as f64 / start.size().area() as f64).sqrt();
        let freezes = ((vapor as f64 * share) as u64).max(3 * FREEZES_PER_BATCH).min(vapor);
        Engine::bytes(start.size()) + BYTES_PER_FREEZE * freezes
    }

    /// Runs this many ticks, or up to the tick that leaves no vapor if that comes first.
    ///
    /// Many ticks in one call are much faster than one at a time, and give the same grid.
    pub fn advance(&mut self, ticks: u64) {
        let target = self.tick.saturating_add(ticks);
        while self.tick < target && self.vapor() > 0 {
            self.advance_towards(target);
        }
    }

    /// Advances like [`Simulation::advance`], and records the tree of what freezes.
    ///
    /// The ice that is there already is the tree's starting ice.
    pub fn grow_crystal(&mut self, ticks: u64) -> Crystal {
        let start = self.engine.ice().clone();
        let first_tick = self.tick;
        let target = self.tick.saturating_add(ticks);
        let mut history = History::default();
        while self.tick < target && self.vapor() > 0 {
            self.advance_towards(target)
                .after(0)
                .for_each(|(tick, cells)| history.push(tick, cells));
        }
        Crystal::new(&start, first_tick, &history)
    }

    /// Runs one batch of the ticks up to `target`, and says what froze in it.
    pub(super) fn advance_towards(&mut self, target: u64) -> History {
        const CELL_UPDATES_PER_BATCH: u64 = 1 << 32;
        let longest = (CELL_UPDATES_PER_BATCH / self.size().area() as u64).clamp(16, 256);
        // A batch at most doubles the ticks so far, since the rate rises as crystals grow.
        let most = (FREEZES_PER_BATCH / self.rate.max(1)).clamp(1, longest).min(self.tick.max(8));
        let count = (target - self.tick).min(most) as u32;
        let frozen = History::of_batch(self.tick, count, &self.engine.run(count));

        self.tick = match frozen.last_tick() {
            Some(last) if self.vapor() == 0 => last,
            _ => self.tick + u64::from(count),
        };
        self.rate = frozen.len() as u64 / u64::from(count);
        self.ice += frozen.len() as u64;
        self.vapor.take();
        frozen
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The grid's width and height.
    pub fn size(&self) -> Size {
        self.engine.ice().size()
    }

    /// How many cells are ice.
    pub fn ice(&self) -> u64 {
        self.ice
    }

    /// How many cells are vapor. The run is over when none is.
    pub fn vapor(&self) -> u64 {
        self.engine.vapor_left()
    }

    /// The cell in column `x` and row `y`, from 0 at the top left. Both wrap round the torus.
    pub fn cell(&self, x: usize, y: usize) -> Cell {
        let (x, y) = (x % self.size().width, y % self.size().height);
        if self.engine.ice().get(x, y) {
            Cell::Ice
        } else if self.vapor_cells().get(x, y) {
            Cell::Vapor
        } else {
            Cell::Vacuum
        }
    }

    pub(crate) fn vapor_cells(&self) -> &Bitmap {
        self.vapor.get_or_init(|| self.engine.vapor())
    }

    pub(crate) fn field(&self) -> Field {
        Field { ice: self.engine.ice().clone(), vapor: self.engine.vapor() }
    }
}

impl Display for Simulation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let field = self.field();
        let mut line = vec![0; self.size().width];
        (0..self.size().height).try_for_each(|y| {
            field.draw_row(y, &mut line);
            writeln!(formatter, "{}", String::from_utf8_lossy(&line))
        })
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("Simulation"))
            .field("size", &self.size())
            .field("tick", &self.tick)
            .field("ice", &self.ice)
            .field("vapor", &self.vapor())
            .finish()
    }
}

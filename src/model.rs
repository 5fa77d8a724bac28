//! What frost and Life have in common. Only the sinks that save a grid know more of them.

use crate::error::Result;
use crate::frost::Field;
use crate::grid::Size;
use crate::life::World;
use crate::picture::{Colors, Palette, Raster};
use crate::schedule::{Cadence, Schedule};
use crate::summary::Summary;

/// A checked start, which can be run any number of times with the same history.
pub(crate) trait Model: Send + Sync {
    /// Looks ahead as far as `brief` needs, and says which ticks become frames.
    fn survey(&mut self, brief: Brief) -> Result<Schedule>;

    /// The size of a snapshot's shades. It may grow in the survey.
    fn view(&self) -> Size;

    /// The colour and the character of each shade.
    fn palette(&self) -> Palette;

    /// Whether pictures show vapor, and whether they only ever gain cells without it.
    fn traits(&self) -> Traits;

    /// Tick 0. Without `shading` it cannot give shades, and is spared the work.
    fn begin(&self, shading: Option<Shading>) -> Result<Box<dyn Automaton + '_>>;
}

/// What either model is built from, beside its own options.
pub(crate) struct Setting {
    pub size: Option<Size>,
    /// The default size, if it is a terminal's.
    pub window: Option<Size>,
    pub seed: u64,
    pub ticks: Option<u64>,
    pub level: fearless_simd::Level,
    pub colors: Colors,
}

/// What the outputs will ask of a run.
#[derive(Clone, Copy)]
pub(crate) struct Brief {
    pub cadence: Cadence,
    /// Whether any grid or picture is taken, or only the summary.
    pub snapshots: bool,
    pub shades: bool,
    /// Whether the schedule must know its length.
    pub counted: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Traits {
    pub has_vapor: bool,
    pub only_grows_without_vapor: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Shading {
    /// The percent of the cells in which vapor is drawn.
    pub vapor_percent: u64,
}

/// A run under way.
pub(crate) trait Automaton: Send {
    fn tick(&self) -> u64;

    /// Whether this is the last tick.
    fn has_ended(&self) -> bool;

    /// Runs some of the ticks up to `target`: few enough that the caller can be interrupted.
    fn advance_towards(&mut self, target: u64) -> Result<()>;

    /// How far along the run is, from 0 to 1.
    fn share_done(&self) -> f64;

    fn snapshot(&self, needs: Needs) -> Snapshot;

    /// Its `frames` are for the caller to fill in.
    fn summary(&self) -> Summary;
}

/// The parts of a snapshot that cost something to make.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Needs {
    /// The shades themselves.
    pub shades: bool,
    /// The shades at the film's scale.
    pub picture: bool,
    pub cells: bool,
    pub measures: bool,
}

impl Needs {
    pub const NOTHING: Self = Self { shades: false, picture: false, cells: false, measures: false };

    pub fn union(self, other: Self) -> Self {
        Self {
            shades: self.shades || other.shades,
            picture: self.picture || other.picture,
            cells: self.cells || other.cells,
            measures: self.measures || other.measures,
        }
    }

    pub fn shading(self) -> bool {
        self.shades || self.picture
    }
}

/// One tick, detached from the run. A part is there if it was needed.
pub(crate) struct Snapshot {
    pub tick: u64,
    /// An index into the model's palette for each cell in view.
    pub shades: Option<Raster>,
    pub cells: Option<Cells>,
    /// Names and values, for a row of statistics.
    pub measures: Vec<(&'static str, String)>,
}

pub(crate) enum Cells {
    Frost(Field),
    Life(World),
}

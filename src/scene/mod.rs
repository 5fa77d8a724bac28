//! What a run looks like: which ticks become frames, and what each frame shows.
//!
//! A [`Setup`] is a checked start. Looking ahead turns it into a [`Scene`], which never changes and
//! can be played any number of times. A [`Playback`] is one of those times.

mod frost;
mod life;
mod schedule;
mod snapshot;

use fearless_simd::Level;
pub(crate) use frost::FrostSetup;
pub use frost::{FrostOptions, Look};
pub(crate) use life::LifeSetup;
pub use schedule::Pace;
pub(crate) use schedule::{Schedule, Timing};
pub(crate) use snapshot::{Cells, Characters, Cue, Measures, Needs, Part, Parts, Snapshot};

use crate::error::{Error, Result};
use crate::grid::Size;
use crate::monitor::Monitor;
use crate::picture::{Colors, Scale, View};
use crate::summary::Summary;

/// The options that both models share, and what the outputs will ask of the run.
pub(crate) struct Settings {
    pub size: Option<Size>,
    /// The default size, if it is a terminal's.
    pub window: Option<Size>,
    pub seed: u64,
    pub ticks: Option<u64>,
    pub level: Level,
    pub colors: Colors,
    pub scale: Option<Scale>,
    pub resolution: Option<Size>,
    pub grid: Option<bool>,
    pub from: u64,
    pub looping: bool,
    pub pace: Pace,
    pub timing: Timing,
    pub needs: Needs,
    /// Whether the scene will be played several times, to fit a size limit.
    pub is_replayed: bool,
}

impl Settings {
    /// None if no output wants more than the last grid.
    fn pace_if_filmed(&self) -> Option<Pace> {
        (!self.needs.each.is_empty()).then_some(self.pace)
    }

    /// The view of this many cells as squares, if its picture is within the limit.
    fn view_of(&self, cells: Size) -> Result<View> {
        let scale = self.scale.filter(|_| self.needs.any().intersects(Parts::DRAWN));
        Ok(match (self.resolution, scale) {
            (Some(picture), _) => View::fitted(cells, picture),
            (None, Some(scale)) => View::scaled(cells, scale.checked_for(cells)?),
            (None, None) => View::scaled(cells, Scale::default_for(cells)),
        })
    }

    fn check_lines(&self, view: View) -> Result<()> {
        let has_lines = self.grid == Some(true) && self.needs.any().contains(Parts::PICTURE);
        if has_lines && !view.has_room_for_lines() {
            return Err(Error::options(format!(
                "--grid on needs 2 pixels a cell or more, and the scale is {}; \
                 use a smaller --size or a larger picture",
                view.scale()
            )));
        }
        Ok(())
    }
}

pub(crate) trait Setup {
    /// In pixels, unless it takes looking ahead to know.
    fn picture_size(&self) -> Option<Size>;
    /// About the most memory that looking ahead and playing will take, frames aside.
    fn peak_bytes(&self) -> u64;

    /// About the memory that one frame takes.
    fn frame_bytes(&self) -> u64;

    fn is_true_color(&self) -> bool {
        false
    }

    /// Runs as far ahead as the pacing, the framing and the outputs need.
    fn look_ahead(self: Box<Self>, monitor: Monitor) -> Result<Box<dyn Scene>>;
}

pub(crate) trait Scene: Sync {
    fn schedule(&self) -> &Schedule;

    /// Whether the film goes back to its first frame after its last tick.
    fn rewinds(&self) -> bool {
        false
    }

    /// In pixels.
    fn picture_size(&self, quality: Quality) -> Size;

    /// What [`Quality::detail`] gives up, for a message. None if it changes nothing.
    fn detail(&self) -> Option<&'static str>;

    /// Tick 0, ready to give the parts in `needs`.
    fn play(&self, needs: Needs, quality: Quality) -> Result<Box<dyn Playback + '_>>;
}

/// What a scene can give up to make a smaller GIF.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Quality {
    /// A percent of whatever [`Scene::detail`] names.
    pub detail: u64,
    /// How many steps smaller than asked the picture is.
    pub reductions: u32,
}

impl Quality {
    pub const FULL: Self = Self { detail: 100, reductions: 0 };
}

pub(crate) trait Playback: Send {
    fn tick(&self) -> u64;

    /// Whether this is the last tick.
    fn has_ended(&self) -> bool;

    /// Runs some of the ticks up to `target`: few enough that the caller can be interrupted.
    fn advance_towards(&mut self, target: u64) -> Result<()>;

    /// How far along the run is, from 0 to 1.
    fn share_done(&self) -> f64;

    /// This tick, with those of `parts` that the model has.
    fn frame(&mut self, parts: Parts) -> Snapshot;

    /// If the scene rewinds, a frame from after the last tick, with `share` of the way back to go.
    fn rewind(&mut self, _share: f64, _parts: Parts) -> Option<Snapshot> {
        None
    }

    /// Its `frames` and `picture` are for the caller to fill in.
    fn summary(&self) -> Summary;

    /// Anything that happened which the user should be warned of.
    fn warning(&self) -> Option<String> {
        None
    }
}

//! What a run looks like: which ticks become frames, and what each frame shows.
//!
//! A [`Setup`] is a checked start. Looking ahead turns it into a [`Scene`], which never changes and
//! can be played any number of times. A [`Playback`] is one of those times: it runs to each of the
//! scene's shots in turn, and has a painter draw it.

mod frost;
mod life;
mod painter;
mod schedule;
mod settings;
mod shot;
mod snapshot;

pub(crate) use frost::FrostSetup;
pub use frost::{FrostOptions, Look};
pub(crate) use life::LifeSetup;
pub use schedule::Pace;
pub(crate) use schedule::Timing;
pub(crate) use settings::Settings;
pub(crate) use shot::{Needs, Parts, Shot};
pub(crate) use snapshot::{Cells, Characters, Measures, Part, Snapshot};

use crate::error::Result;
use crate::grid::Size;
use crate::monitor::Monitor;
use crate::summary::Summary;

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
    /// How many frames it takes to reach the last tick, if that is known.
    fn frames(&self) -> Option<u64>;

    /// In pixels.
    fn picture_size(&self, quality: Quality) -> Size;

    /// Which of the vapor and the fine shading its pictures can give up, if either.
    fn detail(&self) -> Option<&'static str>;

    fn play(&self, needs: Needs, quality: Quality) -> Result<Box<dyn Playback + '_>>;
}

/// What a film can give up to make a smaller GIF.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Quality {
    /// How many of the scene's frames are kept, unless it is all of them.
    pub frames: Option<u64>,
    pub vapor_percent: u64,
    pub shading_percent: u64,
    /// How many steps smaller than asked the picture is.
    pub reductions: u32,
}

impl Quality {
    pub const FULL: Self =
        Self { frames: None, vapor_percent: 100, shading_percent: 100, reductions: 0 };
}

/// Is told how far along some work is, from 0 to 1. It fails if the run has been cancelled.
pub(crate) type Progress<'a> = &'a (dyn Fn(f64) -> Result<()> + Sync);

pub(crate) trait Playback: Send {
    /// Runs up to the next shot, and makes its parts. None after the last.
    fn next_frame(&mut self, progress: Progress) -> Result<Option<Snapshot>>;

    /// Its `frames` and `picture` are for the caller to fill in.
    fn summary(&self) -> Summary;

    /// Anything that happened which the user should be warned of.
    fn warning(&self) -> Option<String>;
}

type Shots<'a> = Box<dyn Iterator<Item = Shot> + Send + 'a>;

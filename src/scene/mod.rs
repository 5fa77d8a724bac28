//! What a run looks like: which ticks become frames, and what each frame shows.
//!
//! A [`Setup`] is a checked start. Looking ahead turns it into a [`Scene`], which never changes and
//! can be played any number of times. A [`Playback`] is one of those times: it runs to each of the
//! scene's shots in turn, and has a painter draw it.

mod counter;
mod easing;
mod frost;
mod life;
mod painter;
mod schedule;
mod settings;
mod shot;
mod snapshot;
mod timeline;

pub(crate) use frost::FrostSetup;
pub use frost::{FrostOptions, Look};
pub(crate) use life::LifeSetup;
pub(crate) use settings::Settings;
pub(crate) use shot::{Needs, Parts, Phase, Shot};
pub(crate) use snapshot::{Cells, Characters, Measures, Part, Snapshot};
pub use timeline::Pace;
pub(crate) use timeline::{Timeline, Timing};

use crate::error::Result;
use crate::grid::Size;
use crate::monitor::Monitor;
use crate::picture::View;
use crate::summary::Summary;

/// What is known of a run before looking ahead.
pub(crate) struct Estimate {
    pub picture_size: Option<Size>,
    pub is_true_color: bool,
    /// The most memory that looking ahead and playing take, and what each frame adds to it.
    pub peak_bytes: u64,
    pub frame_bytes: u64,
}

pub(crate) trait Setup {
    fn estimate(&self) -> Estimate;

    /// Runs as far ahead as the pacing, the framing and the outputs need.
    fn look_ahead(self: Box<Self>, monitor: Monitor) -> Result<Box<dyn Scene>>;
}

/// What is known of a film before playing it.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    pub timeline: Timeline,
    /// The view of the first frame.
    pub view: View,
    /// Which of the vapor and the fine shading its pictures can give up, if either.
    pub detail: Option<&'static str>,
}

pub(crate) trait Scene: Sync {
    fn outline(&self, fps: f64) -> Outline;

    /// `drawing` hears how far any slow drawing has got.
    fn play<'a>(
        &'a self,
        needs: Needs,
        quality: Quality,
        drawing: Progress<'a>,
    ) -> Result<Box<dyn Playback + 'a>>;
}

/// How the film differs from one kind of output to another. Outputs that agree in it share a pass.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Rendition {
    pub fps: f64,
    /// Whether footage keeps its own primaries. Otherwise they are sRGB's.
    pub keeps_primaries: bool,
}

/// A rendition, and what it has given up to make a smaller GIF.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Quality {
    pub rendition: Rendition,
    /// How many of the scene's frames are kept, unless it is all of them.
    pub frames: Option<u64>,
    /// How much is kept of the vapor, or of the fine shading.
    pub detail_percent: u64,
    /// A frame has at most two to this power of colours.
    pub color_bits: u8,
    /// How many steps smaller than asked the picture is.
    pub reductions: u32,
}

impl Quality {
    pub fn full(rendition: Rendition) -> Self {
        Self { rendition, frames: None, detail_percent: 100, color_bits: 8, reductions: 0 }
    }
}

/// Is told how far along some work is, from 0 to 1. It fails if the run has been cancelled.
pub(crate) type Progress<'a> = &'a (dyn Fn(f64) -> Result<()> + Sync);

pub(crate) trait Playback: Send {
    /// Runs up to the next shot, and makes its parts. None after the last.
    fn next_frame(&mut self, progress: Progress) -> Result<Option<Snapshot>>;

    /// How the run ended, but for `frames` and `picture`, and anything to warn the user of.
    fn outcome(&self) -> (Summary, Option<String>);
}

type Shots<'a> = Box<dyn Iterator<Item = Shot> + Send + 'a>;

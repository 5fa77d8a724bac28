//! Joins a run, a timeline and a look into frames.
//!
//! A [`Setup`] is a checked start. Looking ahead turns it into a [`Scene`], which never changes and
//! can be played any number of times. A [`Playback`] is one of those times: it runs to each of the
//! scene's shots in turn, and has a painter draw it.

mod frost;
pub(crate) mod idle;
mod life;
mod needs;
mod painters;
pub(crate) mod rules;
mod schedule;
mod settings;
mod snapshot;

pub(crate) use frost::FrostSetup;
pub(crate) use life::LifeSetup;
pub(crate) use needs::{Needs, Products};
pub(crate) use settings::Settings;
pub(crate) use snapshot::{Cells, Measures, Product, Snapshot};

use crate::error::Result;
use crate::grid::Size;
use crate::looks::{Progress, Quality, Shot};
use crate::monitor::Monitor;
use crate::picture::View;
use crate::summary::Summary;
use crate::timeline::Timeline;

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

pub(crate) trait Scene: Send + Sync {
    fn outline(&self, fps: f64) -> Outline;

    /// `drawing` hears how far any slow drawing has got.
    fn play<'a>(
        &'a self,
        needs: Needs,
        quality: Quality,
        drawing: Progress<'a>,
    ) -> Result<Box<dyn Playback + 'a>>;
}

pub(crate) trait Playback: Send {
    /// Runs up to the next shot, and makes its products. None after the last.
    fn next_frame(&mut self, progress: Progress) -> Result<Option<Snapshot>>;

    /// How the run ended, but for `frames` and `picture`, and anything to warn the user of.
    fn outcome(&self) -> (Summary, Option<String>);
}

type Shots<'a> = Box<dyn Iterator<Item = Shot> + Send + 'a>;

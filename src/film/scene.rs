//! What frost and Life each provide to a film: a `Setup` for its plan, a `Scene` for the film
//! itself, and a `Playback` for each pass.

use super::{Needs, Snapshot};
use crate::error::Result;
use crate::grid::Size;
use crate::looks::{Progress, Quality, Shot};
use crate::monitor::Monitor;
use crate::picture::View;
use crate::summary::Summary;
use crate::timeline::Timeline;

pub(super) trait Setup: Send + Sync {
    /// None if it takes looking ahead to know.
    fn picture_size(&self) -> Option<Size>;

    /// About the most memory that looking ahead and playing take, and what each frame adds to it.
    fn bytes(&self) -> (u64, u64);

    /// Runs as far ahead as the pacing, the framing and the outputs need.
    fn look_ahead(self: Box<Self>, monitor: Monitor) -> Result<Box<dyn Scene>>;
}

/// What is known of a film before playing it.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    pub timeline: Timeline,
    /// The view of the first frame.
    pub view: View,
    /// The backdrop's own size, if the view is smaller only by default.
    pub backdrop_size: Option<Size>,
    /// Which of the vapor and the fine shading its pictures can give up, if either.
    pub detail: Option<&'static str>,
}

pub(super) trait Scene: Send + Sync {
    fn outline(&self, fps: f64) -> Outline;

    fn picture_size(&self, quality: Quality) -> Size {
        quality.sized(self.outline(quality.fps).view).picture
    }

    /// `drawing` hears how far any slow drawing has got.
    fn play<'a>(
        &'a self,
        needs: Needs,
        quality: Quality,
        drawing: Progress<'a>,
    ) -> Result<Box<dyn Playback + 'a>>;
}

pub(super) trait Playback: Send {
    /// Runs up to the next shot, and makes its products. None after the last.
    fn next_frame(&mut self, progress: Progress) -> Result<Option<Snapshot>>;

    /// How the run ended, but for `frames` and `picture`, and anything to warn the user of.
    fn outcome(&self) -> (Summary, Option<String>);
}

pub(super) type Shots<'a> = Box<dyn Iterator<Item = Shot> + Send + 'a>;

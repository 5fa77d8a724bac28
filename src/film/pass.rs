//! One playing of a film.

use super::{Film, Needs, Playback, Products, Settings, Snapshot};
use crate::error::Result;
use crate::grid::Size;
use crate::looks::{Progress, Quality};
use crate::monitor::{Monitor, Stage};
use crate::summary::{Summary, Variation};
use crate::timeline::Timeline;

/// A film at some quality. It tells a format all that it needs before the first frame.
#[derive(Clone, Copy)]
pub(crate) struct Pass<'a> {
    film: &'a Film,
    pub settings: &'a Settings,
    pub quality: Quality,
    /// The pictures' size in pixels.
    pub size: Size,
    pub timeline: Timeline,
    stage: Stage,
    pub monitor: Monitor<'a>,
}

impl Film {
    pub(crate) fn pass<'a>(
        &'a self,
        quality: Quality,
        stage: Stage,
        monitor: Monitor<'a>,
    ) -> Pass<'a> {
        let size = self.picture_size(quality);
        let timeline = self.outline(quality.fps).timeline.thinned(quality.frames);
        Pass { film: self, settings: &self.settings, quality, size, timeline, stage, monitor }
    }
}

impl<'a> Pass<'a> {
    /// `drawing` hears how far any slow drawing has got.
    pub fn frames(self, needs: Needs, drawing: Progress<'a>) -> Result<Frames<'a>> {
        let playback = self.film.scene.play(needs, self.quality, drawing)?;
        Ok(Frames { pass: self, playback, needs, count: 0 })
    }
}

/// The snapshots of a pass, each made as it is asked for.
pub(crate) struct Frames<'a> {
    pass: Pass<'a>,
    playback: Box<dyn Playback + 'a>,
    pub needs: Needs,
    /// As the summary counts them.
    pub count: u64,
}

impl Iterator for Frames<'_> {
    type Item = Result<Snapshot>;

    fn next(&mut self) -> Option<Self::Item> {
        let Pass { monitor, stage, timeline, .. } = self.pass;
        let next = self.playback.next_frame(&|share| monitor.progress(stage, share, self.count));
        Some(next.transpose()?.inspect(|next| self.count += timeline.counted(next.shot.slot)))
    }
}

impl Frames<'_> {
    /// How the run ended, and anything to warn the user of.
    pub fn outcome(&self) -> (Summary, Option<String>) {
        let is_drawn = self.needs.any().intersects(Products::DRAWN);
        let frames = if is_drawn || !self.needs.each.is_empty() { self.count } else { 0 };
        let (mut summary, warning) = self.playback.outcome();
        let picture = is_drawn.then_some(self.pass.size);
        for Variation { summary, .. } in &mut summary.variations {
            (summary.frames, summary.picture) = (frames, picture);
        }
        (Summary { frames, picture, ..summary }, warning)
    }
}

//! One pass over a scene: take its frames, and hand them to the sinks.
//!
//! Frames go in batches. While one batch is encoded the next is simulated, as the two halves of a
//! rayon join, so no worker waits on a queue and memory does not grow with the film.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::destination::Reserved;
use crate::error::Result;
use crate::film::{Needs, Playback, Products, Scene, Snapshot};
use crate::format::{Flow, SinkContext};
use crate::looks::Quality;
use crate::monitor::{Monitor, Stage};
use crate::summary::Summary;
use crate::timeline::Timeline;

/// A picture output with more frames than this is probably a mistake.
const MANY_FRAMES: u64 = 10_000;

/// A batch ends with the frame that takes it past this many bytes.
fn batch_bytes() -> usize {
    const BYTES_PER_THREAD: usize = 1 << 22;
    BYTES_PER_THREAD * rayon::current_num_threads().min(16)
}

/// About the most memory that frames take on their way through a pass.
pub(super) fn peak_bytes(frame_bytes: u64, working_copies: u64, needs: Needs) -> u64 {
    const SMALL_BUFFERS: u64 = 16 << 20;
    SMALL_BUFFERS
        + match needs.each.is_empty() {
            true => frame_bytes * (1 + working_copies),
            // One batch is made while another is encoded.
            false => (frame_bytes + batch_bytes() as u64) * (2 + working_copies),
        }
}

/// `frames` is None for a film of unknown length that has just become very long.
pub(super) fn warn_of_length(frames: Option<u64>, needs: Needs, monitor: Monitor) {
    let fix = "for fewer, use a larger --every, or --duration 10";
    if needs.each.contains(Products::PICTURE) && frames.is_none_or(|frames| frames > MANY_FRAMES) {
        monitor.warn(match frames {
            Some(frames) => format!("the film will have {frames} frames; {fix}"),
            None => {
                format!("the film has passed {MANY_FRAMES} frames, with no end in sight; {fix}")
            }
        });
    }
}

#[derive(Clone, Copy)]
pub(super) struct Renderer<'a> {
    pub scene: &'a dyn Scene,
    /// As it is at full quality.
    pub context: &'a SinkContext,
    pub monitor: Monitor<'a>,
}

impl Renderer<'_> {
    /// Gives the summary, and any warning of how the run ended.
    pub fn run(
        self,
        stage: Stage,
        quality: Quality,
        outputs: Vec<Reserved>,
    ) -> Result<(Summary, Option<String>)> {
        let needs = Needs::of_all(outputs.iter().map(|output| output.needs));
        let outline = self.scene.outline(quality.rendition.fps);
        let timeline = outline.timeline.thinned(quality.frames);
        let context = SinkContext {
            size: outline.view.reduced(quality.reductions).picture,
            shading_percent: quality.detail_percent,
            color_bits: quality.color_bits,
            fps: timeline.fps(),
            seconds: outline.timeline.seconds(),
            ..self.context.clone()
        };
        let sinks = outputs.into_iter().map(|output| (output.open)(context.clone()));
        let mut sinks = sinks.collect::<Result<Vec<_>>>()?;
        let drawing = |share| self.monitor.progress(Stage::Drawing, share, 0);
        let writing = |share| self.monitor.progress(Stage::Writing, share, 0);
        let playback = self.scene.play(needs, quality, &drawing)?;
        let mut source =
            FrameSource { monitor: self.monitor, playback, needs, stage, timeline, frames: 0 };

        let mut batch = source.next_batch()?;
        while !batch.is_empty() && !sinks.is_empty() {
            let (flows, next) = rayon::join(
                || {
                    sinks
                        .par_iter_mut()
                        .map(|sink| sink.write_frames(&batch, &writing))
                        .collect::<Vec<_>>()
                },
                || source.next_batch(),
            );
            let mut flows = flows.into_iter().collect::<Result<Vec<_>>>()?.into_iter();
            sinks.retain(|_| flows.next() == Some(Flow::Continue));
            batch = next?;
        }
        sinks.iter_mut().try_for_each(|sink| sink.close())?;

        let is_drawn = needs.any().intersects(Products::DRAWN);
        let frames = if is_drawn || !needs.each.is_empty() { source.frames } else { 0 };
        let picture = is_drawn.then_some(context.size);
        let (summary, warning) = source.playback.outcome();
        Ok((Summary { frames, picture, ..summary }, warning))
    }
}

struct FrameSource<'a> {
    monitor: Monitor<'a>,
    playback: Box<dyn Playback + 'a>,
    needs: Needs,
    stage: Stage,
    timeline: Timeline,
    frames: u64,
}

impl FrameSource<'_> {
    /// Enough frames to keep the threads busy, unless they are large, slow, or being watched.
    fn next_batch(&mut self) -> Result<Vec<Snapshot>> {
        /// Counting each frame as at least this much keeps a batch to eight frames a thread.
        const LEAST_FRAME_BYTES: usize = 1 << 19;
        const MAX_BATCH_TIME: Duration = Duration::from_millis(100);

        let started = Instant::now();
        let mut batch = Vec::new();
        let mut bytes = 0;
        while bytes < batch_bytes()
            && let Some(frame) = self.next_frame()?
        {
            bytes += frame.bytes().max(LEAST_FRAME_BYTES);
            batch.push(frame);
            if self.needs.each.contains(Products::CHARACTERS) || started.elapsed() > MAX_BATCH_TIME
            {
                break;
            }
        }
        Ok(batch)
    }

    fn next_frame(&mut self) -> Result<Option<Snapshot>> {
        let Self { monitor, stage, frames, .. } = *self;
        let frame = self.playback.next_frame(&|share| monitor.progress(stage, share, frames))?;
        self.frames += frame.as_ref().map_or(0, |frame| self.timeline.counted(frame.shot.slot));
        if frame.is_some() && frames == MANY_FRAMES && self.timeline.growth.is_none() {
            warn_of_length(None, self.needs, monitor);
        }
        Ok(frame)
    }
}

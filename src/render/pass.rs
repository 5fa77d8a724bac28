//! One pass over a scene: advance, make a frame, and hand it to the sinks.
//!
//! Frames go in batches. While one batch is encoded the next is simulated, as the two halves of a
//! rayon join, so no worker waits on a queue and memory does not grow with the film.

use std::num::NonZeroU16;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::destination::Reserved;
use crate::error::Result;
use crate::format::{Flow, SinkContext};
use crate::monitor::{Monitor, Stage};
use crate::picture::Rgb;
use crate::scene::{Needs, Parts, Playback, Quality, Scene, Schedule, Snapshot, Timing};
use crate::summary::Summary;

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
    if needs.each.contains(Parts::PICTURE) && frames.is_none_or(|frames| frames > MANY_FRAMES) {
        monitor.warn(match frames {
            Some(frames) => format!("the film will have {frames} frames; {fix}"),
            None => {
                format!("the film has passed {MANY_FRAMES} frames, with no end in sight; {fix}")
            }
        });
    }
}

/// What every pass writes into its files.
pub(super) struct FileSettings {
    pub plays: Option<NonZeroU16>,
    pub comment: Option<String>,
    pub background: Rgb,
    pub transparent: bool,
}

/// The schedule, timing and quality of one pass. A size limit may change them.
#[derive(Clone)]
pub(super) struct PassSettings {
    pub schedule: Schedule,
    pub timing: Timing,
    pub quality: Quality,
}

#[derive(Clone, Copy)]
pub(super) struct Renderer<'a> {
    pub scene: &'a dyn Scene,
    pub files: &'a FileSettings,
    pub monitor: Monitor<'a>,
}

/// How a pass ended.
pub(super) struct Outcome {
    pub summary: Summary,
    pub warning: Option<String>,
}

impl Renderer<'_> {
    pub fn run(
        self,
        stage: Stage,
        settings: &PassSettings,
        outputs: Vec<Reserved>,
    ) -> Result<Outcome> {
        let needs = Needs::of_all(outputs.iter().map(|output| output.needs));
        let context = SinkContext {
            size: self.scene.picture_size(settings.quality),
            background: self.files.background,
            transparent: self.files.transparent,
            detail: settings.quality.detail,
            timing: settings.timing,
            plays: self.files.plays,
            comment: self.files.comment.clone(),
            cancel: self.monitor.cancel.clone(),
        };
        let sinks = outputs.into_iter().map(|output| (output.open)(context.clone()));
        let mut sinks = sinks.collect::<Result<Vec<_>>>()?;
        let mut source = FrameSource {
            playback: self.scene.play(needs, settings.quality)?,
            schedule: &settings.schedule,
            needs,
            stage,
            monitor: self.monitor,
            frames: 0,
            rewinds: self.scene.rewinds() && needs.each.intersects(Parts::COLORED),
            frames_forward: None,
        };

        let mut batch = source.next_batch()?;
        while !batch.is_empty() && !sinks.is_empty() {
            let (flows, next) = rayon::join(
                || sinks.par_iter_mut().map(|sink| sink.write_frames(&batch)).collect::<Vec<_>>(),
                || source.next_batch(),
            );
            let mut flows = flows.into_iter().collect::<Result<Vec<_>>>()?.into_iter();
            sinks.retain(|_| flows.next() == Some(Flow::Continue));
            batch = next?;
        }
        sinks.iter_mut().try_for_each(|sink| sink.close())?;

        let is_drawn = needs.any().intersects(Parts::DRAWN);
        let frames = if is_drawn || !needs.each.is_empty() { source.frames } else { 0 };
        let picture = is_drawn.then_some(context.size);
        let summary = Summary { frames, picture, ..source.playback.summary() };
        Ok(Outcome { summary, warning: source.playback.warning() })
    }
}

struct FrameSource<'a> {
    playback: Box<dyn Playback + 'a>,
    schedule: &'a Schedule,
    needs: Needs,
    stage: Stage,
    monitor: Monitor<'a>,
    frames: u64,
    rewinds: bool,
    /// How many frames it took to reach the last tick, once it has.
    frames_forward: Option<u64>,
}

impl FrameSource<'_> {
    /// Enough frames to keep the threads busy, unless they are large, slow, or being watched.
    fn next_batch(&mut self) -> Result<Vec<Snapshot>> {
        /// Counting each frame as at least this much keeps a batch to eight frames a thread.
        const LEAST_FRAME_BYTES: usize = 1 << 19;
        const MAX_BATCH_TIME: Duration = Duration::from_millis(100);

        let (started, mut batch, mut bytes) = (Instant::now(), Vec::new(), 0);
        while bytes < batch_bytes()
            && let Some(frame) = self.next_frame()?
        {
            bytes += frame.bytes().max(LEAST_FRAME_BYTES);
            batch.push(frame);
            if self.needs.each.contains(Parts::CHARACTERS) || started.elapsed() > MAX_BATCH_TIME {
                break;
            }
        }
        Ok(batch)
    }

    fn next_frame(&mut self) -> Result<Option<Snapshot>> {
        let Some(forward) = self.frames_forward else { return self.next_forward().map(Some) };
        // Going back takes a quarter as many frames.
        let (back, done) = ((forward + 2) / 4, self.frames - forward);
        if !self.rewinds || done == back {
            return Ok(None);
        }
        self.monitor.progress(self.stage, 1.0, self.frames)?;
        self.frames += 1;
        Ok(self.playback.rewind((back - done - 1) as f64 / back as f64, self.needs.each))
    }

    fn next_forward(&mut self) -> Result<Snapshot> {
        let target = self.schedule.tick_of(self.frames);
        loop {
            self.monitor.progress(self.stage, self.playback.share_done(), self.frames)?;
            if self.playback.tick() >= target || self.playback.has_ended() {
                break;
            }
            self.playback.advance_towards(target)?;
        }
        self.frames += 1;
        if self.frames == MANY_FRAMES + 1 && self.schedule.frames().is_none() {
            warn_of_length(None, self.needs, self.monitor);
        }
        let is_final = self
            .schedule
            .frames()
            .map_or(self.playback.has_ended(), |frames| self.frames == frames);
        self.frames_forward = is_final.then_some(self.frames);

        let mut frame =
            self.playback.frame(if is_final { self.needs.any() } else { self.needs.each });
        frame.cue.is_final = is_final;
        frame.cue.only_grows &= !(is_final && self.rewinds);
        Ok(frame)
    }
}

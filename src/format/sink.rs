//! What turns frames into bytes.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU16;
use std::sync::PoisonError;

use fearless_simd::Level;

use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::film::{Product, Snapshot};
use crate::grid::Size;
use crate::looks::{Progress, Shot};
use crate::media::footage::Footage;
use crate::options::FrameCallback;
use crate::picture::{Frame, Picture, Rgb};
use crate::staging::StagedOutput;

/// What a sink is told of the film before its first frame.
#[derive(Clone)]
pub(crate) struct SinkContext {
    /// The pictures' size in pixels.
    pub size: Size,
    /// If the pictures are transparent, this is the colour of their clear pixels.
    pub background: Rgb,
    pub transparent: bool,
    /// Below 100, a format may trade colour accuracy for size.
    pub shading_percent: u64,
    /// The same, below 8.
    pub color_bits: u8,
    pub fps: f64,
    /// What plays behind the film, and the film's length if that is known.
    pub footage: Option<Footage>,
    pub seconds: Option<f64>,
    pub numbers_pauses: bool,
    pub plays: Option<NonZeroU16>,
    pub comment: Option<String>,
    pub level: Level,
    pub cancel: Cancel,
}

pub(super) trait Sink: Send {
    /// The product of each frame that it takes. It is not shown frames that lack it.
    type Input: Product;

    /// Frames come in order, several at a time so that they can be encoded in parallel.
    fn write(&mut self, _frames: &[(Shot, &Self::Input)]) -> Result<Flow> {
        Ok(Flow::Continue)
    }

    /// Is shown the last tick once more, for a still.
    fn write_last(&mut self, _last: &Self::Input, _progress: Progress) -> Result<()> {
        Ok(())
    }

    /// Called once, after the last frame. Until it succeeds the output may be incomplete.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

/// A [`Sink`] of any input.
pub(crate) trait AnySink: Send {
    fn write_frames(&mut self, frames: &[Snapshot], progress: Progress) -> Result<Flow>;
    fn close(&mut self) -> Result<()>;
}

impl<S: Sink> AnySink for S {
    fn write_frames(&mut self, frames: &[Snapshot], progress: Progress) -> Result<Flow> {
        let products = frames.iter().filter_map(|frame| Some((frame.shot, S::Input::of(frame)?)));
        let products: Vec<_> = products.collect();
        if let Some((_, last)) = products.iter().find(|(shot, _)| shot.slot.is_final) {
            self.write_last(last, progress)?;
        }
        self.write(&products)
    }

    fn close(&mut self) -> Result<()> {
        self.finish()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flow {
    Continue,
    /// Nobody is reading any more.
    Closed,
}

impl Flow {
    /// For text frames, a reader that goes away is no error.
    pub(super) fn after_text(written: io::Result<()>) -> Result<Self> {
        match written {
            Ok(()) => Ok(Self::Continue),
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(Self::Closed),
            Err(cause) => Err(Error::run("cannot write the text frames").because(cause)),
        }
    }
}

/// Times frames in whole parts of a second.
pub(super) struct Clock {
    fps: f64,
    parts_per_second: f64,
    frames: u64,
    /// The seconds of hold so far.
    held: f64,
    parts: u64,
}

impl Clock {
    pub fn new(fps: f64, parts_per_second: f64) -> Self {
        Self { fps, parts_per_second, frames: 0, held: 0.0, parts: 0 }
    }

    /// Each frame ends as near as it can to its true time, so rounding errors never add up.
    pub fn next_delay(&mut self, shot: Shot) -> u64 {
        self.frames += 1;
        self.held += shot.slot.stay;
        let end = (self.parts_per_second * self.frames as f64 / self.fps
            + self.parts_per_second * self.held)
            .round() as u64;
        end - std::mem::replace(&mut self.parts, end)
    }
}

pub(super) type Encode<T> = fn(&T, &SinkContext, &mut dyn Write, Progress) -> io::Result<()>;

/// A file that is made from the last tick alone.
pub(super) struct Still<T> {
    pub output: StagedOutput,
    pub context: SinkContext,
    pub encode: Encode<T>,
}

impl<T: Product> Sink for Still<T> {
    type Input = T;

    fn write_last(&mut self, last: &T, progress: Progress) -> Result<()> {
        let mut file = BufWriter::new(self.output.create(0)?);
        let written = (self.encode)(last, &self.context, &mut file, progress);
        written.and_then(|()| file.flush()).map_err(|cause| self.output.error(cause))
    }
}

pub(crate) struct FrameSink {
    pub callback: FrameCallback,
    pub fps: f64,
}

impl Sink for FrameSink {
    type Input = Picture;

    fn write(&mut self, frames: &[(Shot, &Picture)]) -> Result<Flow> {
        for &(shot, picture) in frames {
            let frame = Frame::new(shot.slot, shot.tick, picture, self.fps);
            self.callback.0.lock().unwrap_or_else(PoisonError::into_inner)(frame);
        }
        Ok(Flow::Continue)
    }
}

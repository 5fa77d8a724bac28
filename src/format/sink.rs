//! What turns frames into bytes.

use std::io::{self, BufWriter, Write};
use std::sync::PoisonError;

use crate::film::{Pass, Snapshot};
use crate::looks::Shot;
use crate::options::FrameCallback;
use crate::staging::StagedOutput;

pub(crate) trait Sink: Send {
    /// Frames come in order, several at a time so that they can be encoded in parallel.
    fn write(&mut self, frames: &[Snapshot]) -> io::Result<()>;

    /// Called once, after the last frame. Until it succeeds the output may be incomplete.
    fn finish(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) type WriteEnd = fn(&Snapshot, &Pass, &mut dyn Write) -> io::Result<()>;

/// Waits for the film's end, and writes a file of that alone.
pub(super) struct EndSink<'a> {
    pub output: StagedOutput,
    pub pass: Pass<'a>,
    pub write: WriteEnd,
}

impl Sink for EndSink<'_> {
    fn write(&mut self, frames: &[Snapshot]) -> io::Result<()> {
        let Some(end) = frames.iter().find(|frame| frame.shot.slot.is_final) else { return Ok(()) };
        let mut file = BufWriter::new(self.output.create(0)?);
        (self.write)(end, &self.pass, &mut file)?;
        file.flush()
    }
}

/// Hands each picture to the caller.
pub(crate) struct Callback {
    pub on_frame: FrameCallback,
    pub fps: f64,
}

impl Sink for Callback {
    fn write(&mut self, frames: &[Snapshot]) -> io::Result<()> {
        for frame in frames.iter().map(|snapshot| snapshot.frame(self.fps)) {
            self.on_frame.lock().unwrap_or_else(PoisonError::into_inner)(frame);
        }
        Ok(())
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

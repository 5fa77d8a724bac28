//! Pictures handed to the caller as pixels.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::sink::{Flow, Sink};
use crate::error::Result;
use crate::grid::Size;
use crate::looks::Shot;
use crate::picture::Picture;

/// One picture of a film, from [`Film::frames`](crate::Film::frames) or [`Output::frames`](crate::Output::frames).
///
/// Two are equal if they show the same tick with the same pixels, whatever their times.
#[derive(Clone, Eq)]
pub struct Frame {
    time: Duration,
    duration: Duration,
    tick: u64,
    size: Size,
    rgba: Vec<u8>,
}

impl Frame {
    pub(crate) fn new(Shot { slot, tick, .. }: Shot, picture: &Picture, fps: f64) -> Self {
        let size = picture.size();
        let mut rgba = Vec::with_capacity(4 * size.cells());
        picture.for_each_row(|row| rgba.extend_from_slice(row.as_flattened()));
        let [time, duration] = [slot.seconds, fps.recip() + slot.stay].map(Duration::from_secs_f64);
        Self { time, duration, tick, size, rgba }
    }

    /// How far into the film it comes.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// How long it is shown. A pause in which nothing moves is one frame.
    pub fn duration(&self) -> Duration {
        self.duration
    }

    /// The tick that it shows.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Four bytes a pixel, row by row from the top: sRGB red, green and blue, and straight alpha.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        (self.tick, self.size, &self.rgba) == (other.tick, other.size, &other.rgba)
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Frame(tick {}, {})", self.tick, self.size)
    }
}

#[derive(Clone)]
pub(crate) struct FrameCallback(pub Arc<Mutex<dyn FnMut(Frame) + Send>>);

pub(crate) struct FrameSink {
    pub callback: FrameCallback,
    pub fps: f64,
}

impl Sink for FrameSink {
    type Input = Picture;

    fn write(&mut self, frames: &[(Shot, &Picture)]) -> Result<Flow> {
        for &(shot, picture) in frames {
            let frame = Frame::new(shot, picture, self.fps);
            self.callback.0.lock().unwrap_or_else(PoisonError::into_inner)(frame);
        }
        Ok(Flow::Continue)
    }
}

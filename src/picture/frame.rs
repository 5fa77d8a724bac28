//! Pictures handed to the caller as pixels.

use std::fmt;
use std::time::Duration;

use super::Picture;
use crate::grid::Size;
use crate::timeline::Slot;

/// One picture of a film, from [`Film::frames`](crate::Film::frames) or [`Output::frames`](crate::Output::frames).
#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    time: Duration,
    duration: Duration,
    tick: u64,
    size: Size,
    rgba: Vec<u8>,
}

impl Frame {
    pub(crate) fn new(slot: Slot, tick: u64, picture: &Picture, fps: f64) -> Self {
        let size = picture.size();
        let mut rgba = Vec::with_capacity(4 * size.area());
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

impl fmt::Debug for Frame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Frame(tick {}, {})", self.tick, self.size)
    }
}

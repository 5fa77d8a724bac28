//! Pictures handed to the caller as pixels.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::sink::{Flow, Sink};
use crate::error::Result;
use crate::grid::Size;
use crate::looks::Shot;
use crate::picture::Picture;

/// One picture of a film, from [`Output::frames`](crate::Output::frames).
#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    tick: u64,
    size: Size,
    rgba: Vec<u8>,
}

impl Frame {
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

#[derive(Clone)]
pub(crate) struct FrameCallback(pub Arc<Mutex<dyn FnMut(Frame) + Send>>);

impl Sink for FrameCallback {
    type Input = Picture;

    fn write(&mut self, frames: &[(Shot, &Picture)]) -> Result<Flow> {
        for &(Shot { tick, .. }, picture) in frames {
            let size = picture.size();
            let mut rgba = Vec::with_capacity(4 * size.cells());
            picture.for_each_row(|row| rgba.extend_from_slice(row.as_flattened()));
            self.0.lock().unwrap_or_else(PoisonError::into_inner)(Frame { tick, size, rgba });
        }
        Ok(Flow::Continue)
    }
}

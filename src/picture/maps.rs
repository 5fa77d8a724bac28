//! A surface as data, for an editor's wipe or a shader.

use std::fmt;

use crate::grid::Size;

/// The finished surface of frost on glass, from [`Film::maps`](crate::Film::maps).
///
/// Each map has a value for each pixel, row by row from the top.
#[derive(Clone)]
pub struct Maps {
    pub(crate) size: Size,
    pub(crate) arrival: Vec<u16>,
    pub(crate) height: Vec<u16>,
    pub(crate) normal: Vec<[u8; 3]>,
}

impl Maps {
    /// Their width and height in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Lower froze earlier. Bare glass is higher than the ice nearest to it, up to 65535.
    pub fn arrival(&self) -> &[u16] {
        &self.arrival
    }

    /// Bare glass is 0, and 65535 is two cells high.
    pub fn height(&self) -> &[u16] {
        &self.height
    }

    /// Right, up and towards the viewer, each from 0 for -1 to 255 for 1.
    pub fn normal(&self) -> &[[u8; 3]] {
        &self.normal
    }
}

impl fmt::Debug for Maps {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Maps({})", self.size)
    }
}

//! The size of a grid.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::error::{Error, Result};

const MAX_CELLS: u64 = 1 << 30;

/// The most pixels a side, for a picture that is read or written.
pub(crate) const MAX_PICTURE_SIDE: usize = 16_384;

/// Rows are padded to whole vectors, so a far longer sliver would need gigabytes of padding.
const MAX_SIDE: u64 = 1 << 22;

/// A grid's width and height in cells: at least 1×1, and at most 2³⁰ cells and 2²² a side.
///
/// It parses from `640x480`, `640×480`, or `512` for a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Size {
    /// Fails if a side is 0 or the size is past a limit.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        Self::checked(width as u64, height as u64)
    }

    pub(crate) fn checked(width: u64, height: u64) -> Result<Self> {
        let fault = if width == 0 || height == 0 {
            "has a side of 0; use a size such as 320x180"
        } else if width.saturating_mul(height) > MAX_CELLS {
            "is past the limit: at most 2^30 cells, such as 32768x32768"
        } else if width.max(height) > MAX_SIDE {
            "is past the limit: at most 4194304 cells a side"
        } else {
            return Ok(Self { width: width as usize, height: height as usize });
        };
        Err(Error::options(format!("a grid of {width}x{height} {fault}")))
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height
    }

    pub(crate) fn has_on_border(self, x: usize, y: usize) -> bool {
        x == 0 || y == 0 || x + 1 == self.width || y + 1 == self.height
    }

    pub(crate) fn area(self) -> usize {
        self.width * self.height
    }

    pub(crate) fn sides(self) -> [f64; 2] {
        [self.width as f64, self.height as f64]
    }

    pub(crate) fn longer_side(self) -> usize {
        self.width.max(self.height)
    }

    /// The same shape at another size.
    pub(crate) fn with_longer_side(self, side: usize) -> Self {
        let longer = self.longer_side();
        let scaled = |own: usize| ((own * side + longer / 2) / longer).max(1);
        Self { width: scaled(self.width), height: scaled(self.height) }
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::checked(width, height),
            _ => Err(Error::options("use a size such as 640x480 or 512, of at most 2^30 cells")),
        }
    }
}

impl Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

//! The size of a grid, and rectangles on the open plane.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::error::{Error, Result};

pub(crate) const MAX_CELLS: u64 = 1 << 30;

/// Rows are padded to whole vectors, so a far longer sliver would need gigabytes of padding.
const MAX_SIDE: u64 = 1 << 22;

/// A grid's width and height in cells: at least 1×1, and at most 2³⁰ cells and 2²² a side.
///
/// It parses from `640x480`, `640×480`, or `512` for a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    pub(crate) fn cells(self) -> usize {
        self.width * self.height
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

/// The cells from (`left`, `top`) up to but not including (`right`, `bottom`).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Rect {
    pub fn new(left: i64, top: i64, width: i64, height: i64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn width(self) -> i64 {
        self.right - self.left
    }

    pub fn height(self) -> i64 {
        self.bottom - self.top
    }

    pub fn size(self) -> Result<Size> {
        Size::checked(self.width() as u64, self.height() as u64)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn contains_cell(self, x: i64, y: i64) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    pub fn moved(self, (right, down): (i64, i64)) -> Self {
        Self::new(self.left + right, self.top + down, self.width(), self.height())
    }

    pub fn with_margin(self, margin: i64) -> Self {
        let (width, height) = (self.width() + 2 * margin, self.height() + 2 * margin);
        Self::new(self.left - margin, self.top - margin, width, height)
    }

    /// A rectangle of `size` that has this one in its middle, rounded as Golly does.
    pub fn centered_in(self, size: Size) -> Self {
        let (width, height) = (size.width as i64, size.height as i64);
        let left = self.left + self.width() / 2 - width / 2;
        let top = self.top + self.height() / 2 - height / 2;
        Self::new(left, top, width, height)
    }
}

impl From<Size> for Rect {
    fn from(size: Size) -> Self {
        Self::new(0, 0, size.width as i64, size.height as i64)
    }
}

//! How many pixels a cell is.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::grid::{MAX_PICTURE_SIDE, Size};

/// Pixels a cell. It parses from `3`, or from `1/4` for a pixel that averages 4×4 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    // One of the two is 1.
    pub(crate) magnify: usize,
    pub(crate) shrink: usize,
}

impl Scale {
    /// `pixels` pixels for every `cells` cells. One of the two must be 1, and the other at most
    /// 16,384.
    pub fn new(pixels: usize, cells: usize) -> Result<Self> {
        if pixels.min(cells) != 1 || pixels.max(cells) > MAX_PICTURE_SIDE {
            return Err(Error::options("use N or 1/N, such as 3 or 1/4, with N at most 16384"));
        }
        Ok(Self { magnify: pixels, shrink: cells })
    }

    /// The pixels across a cell. It is 1 when zoomed out.
    pub fn pixels(self) -> usize {
        self.magnify
    }

    /// The cells across a pixel. It is 1 unless zoomed out.
    pub fn cells(self) -> usize {
        self.shrink
    }

    /// The most that keeps a picture within 800 pixels, zoomed out only to keep it within 3840.
    pub(crate) fn default_for(cells: Size) -> Self {
        let side = cells.longer_side();
        Self { magnify: (800 / side).max(1), shrink: side.div_ceil(3840) }
    }

    pub(crate) fn picture(self, cells: Size) -> Size {
        let side = |side: usize| side.saturating_mul(self.magnify).div_ceil(self.shrink);
        Size { width: side(cells.width), height: side(cells.height) }
    }

    /// This scale, if the picture is within the limit.
    pub(crate) fn checked_for(self, cells: Size) -> Result<Self> {
        let picture = self.picture(cells);
        if picture.longer_side() <= MAX_PICTURE_SIDE {
            return Ok(self);
        }
        let side = cells.longer_side();
        let most = Self {
            magnify: (MAX_PICTURE_SIDE / side).max(1),
            shrink: side.div_ceil(MAX_PICTURE_SIDE),
        };
        Err(Error::options(format!(
            "--scale {self} makes a picture of {picture}, past the limit of 16384 pixels a side; \
             use at most --scale {most}"
        )))
    }

    /// The next scale down. Steps are at least a tenth, so that there are few of them.
    pub(crate) fn smaller(self) -> Self {
        match self.magnify {
            1 => Self { shrink: self.shrink + self.shrink.div_ceil(10), ..self },
            magnify => Self { magnify: magnify - magnify.div_ceil(10), ..self },
        }
    }
}

impl FromStr for Scale {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let factor = |text: &str| text.trim().parse().unwrap_or(0);
        match text.trim().strip_prefix("1/") {
            Some(cells) => Self::new(1, factor(cells)),
            None => Self::new(factor(text), 1),
        }
    }
}

impl Display for Scale {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shrink {
            1 => write!(formatter, "{}", self.magnify),
            block => write!(formatter, "1/{block}"),
        }
    }
}

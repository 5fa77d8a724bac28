//! The size of a picture.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::grid::{MAX_PICTURE_SIDE, Size};

/// A picture's width and height in pixels, each from 1 to 16,384.
///
/// It parses from `1080x1920`, `720p`, `1080p` or `4k`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Resolution(pub(crate) Size);

impl Resolution {
    /// The resolutions that have a name.
    pub const NAMES: &'static [&'static str] = &["720p", "1080p", "4k"];
    const NAMED: [(usize, usize); 3] = [(1280, 720), (1920, 1080), (3840, 2160)];

    /// Fails if a side is 0 or past the limit.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        if width.min(height) == 0 || width.max(height) > MAX_PICTURE_SIDE {
            return Err(Self::error());
        }
        Ok(Self(Size { width, height }))
    }

    /// The width and the height.
    pub fn size(self) -> Size {
        self.0
    }

    fn error() -> Error {
        let names = Self::NAMES.join(", ");
        Error::options(format!("use {names} or pixels such as 1080x1920, at most 16384 a side"))
    }
}

impl FromStr for Resolution {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = crate::names::position(text, Self::NAMES).map(|at| Self::NAMED[at]);
        let sides = named.or_else(|_| text.parse().map(|Size { width, height }| (width, height)));
        let (width, height) = sides.map_err(|_| Self::error())?;
        Self::new(width, height)
    }
}

impl Display for Resolution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

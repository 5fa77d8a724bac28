//! Colours as users write them, and as the painter mixes them.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::light::{Rgb, Rgba, css_color};

/// An opaque colour, or `transparent`. It parses from CSS: `teal`, `#0af` or `rgb(0 170 255)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub(crate) Option<Rgb>);

impl Color {
    /// No colour: what is behind shows.
    pub const TRANSPARENT: Self = Self(None);

    /// An opaque sRGB colour.
    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self(Some([red, green, blue]))
    }

    /// Red, green and blue, unless it is transparent.
    pub const fn rgb(self) -> Option<[u8; 3]> {
        self.0
    }
}

impl Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some([red, green, blue]) => write!(formatter, "#{red:02x}{green:02x}{blue:02x}"),
            None => formatter.write_str("transparent"),
        }
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match css_color(text).map(|color| color.to_rgba8()) {
            Some([.., 0]) => Ok(Self(None)),
            Some([red, green, blue, 255]) => Ok(Self(Some([red, green, blue]))),
            Some(_) => {
                Err(Error::options("a colour cannot be partly transparent; use an opaque one"))
            }
            None => Err(Error::options("use a CSS colour, such as teal or '#0af'")),
        }
    }
}

pub(crate) const fn hex(value: u32) -> Rgb {
    let [_, red, green, blue] = value.to_be_bytes();
    [red, green, blue]
}

/// The colour `share` of the way from one to another.
pub(crate) fn blend(from: Rgb, to: Rgb, share: f64) -> Rgb {
    std::array::from_fn(|channel| {
        (f64::from(from[channel]) * (1.0 - share) + f64::from(to[channel]) * share).round() as u8
    })
}

/// Replaces `above` with `row`, whose clear pixels take the colour beside or above them.
///
/// A codec or a scaler mixes their colour into the edges, where a dark one would show as a fringe.
pub(crate) fn spread_colors(row: &[Rgba], above: &mut [Rgba]) {
    for (x, pixel) in above.iter_mut().enumerate() {
        let near = [x, x ^ 1].into_iter().filter_map(|x| row.get(x));
        let [red, green, blue, _] = near.copied().find(|near| near[3] > 0).unwrap_or(*pixel);
        *pixel = [red, green, blue, row[x][3]];
    }
}

pub(crate) fn with_alpha([red, green, blue]: Rgb, alpha: u8) -> Rgba {
    [red, green, blue, alpha]
}

pub(crate) fn without_alpha(colors: &[Rgba]) -> Vec<Rgb> {
    colors.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect()
}

/// Whether it is nearer to black than to white.
pub(crate) fn is_dark(color: Rgb) -> bool {
    distance_squared(color, [0; 3]) < distance_squared(color, [255; 3])
}

pub(crate) fn distance_squared<const N: usize>(one: [u8; N], other: [u8; N]) -> u32 {
    one.into_iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
}

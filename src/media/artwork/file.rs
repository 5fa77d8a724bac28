//! A picture file of any format. Its content says which, whatever its name.

use image::RgbaImage;

use super::decode::{Decoded, decode};
use super::font::Font;
use super::resample;
#[cfg(feature = "svg")]
use super::svg::Svg;
use crate::error::Result;
use crate::grid::Size;

pub(crate) enum PictureFile {
    Pixels(Box<Decoded>),
    #[cfg(feature = "svg")]
    Svg(Box<Svg>),
}

impl PictureFile {
    /// `font` is for any text in an SVG.
    #[cfg_attr(not(feature = "svg"), expect(unused_variables))]
    pub fn read(bytes: Vec<u8>, font: Option<&Font>, warnings: &mut Vec<String>) -> Result<Self> {
        #[cfg(feature = "svg")]
        if image::guess_format(&bytes).is_err() {
            let mut svg = Svg::parse(bytes, font, 0)?;
            warnings.append(&mut svg.warnings);
            return Ok(Self::Svg(Box::new(svg)));
        }
        decode(&bytes, warnings).map(Box::new).map(Self::Pixels)
    }

    /// In pixels. An SVG has no detail to lose, so a small one is enlarged.
    pub fn size(&self) -> Size {
        match self {
            Self::Pixels(picture) => Size {
                width: picture.pixels.width() as usize,
                height: picture.pixels.height() as usize,
            },
            #[cfg(feature = "svg")]
            Self::Svg(svg) => {
                const LEAST_LONGER_SIDE: f64 = 800.0;
                let [_, _, width, height] = svg.page();
                let scale = (LEAST_LONGER_SIDE / width.max(height)).max(1.0);
                let [width, height] =
                    [width, height].map(|side| (side * scale).clamp(1.0, 1e9).round());
                Size { width: width as usize, height: height as usize }
            }
        }
    }

    pub fn has_pixels(&self) -> bool {
        matches!(self, Self::Pixels(_))
    }

    /// Whether any of it is not opaque. An SVG must be drawn to tell.
    pub fn has_transparency(&self) -> Option<bool> {
        match self {
            Self::Pixels(picture) => Some(picture.pixels.pixels().any(|pixel| pixel[3] < 250)),
            #[cfg(feature = "svg")]
            Self::Svg(_) => None,
        }
    }

    /// Its middle, as large as it can be in the shape of `size`, scaled to that size.
    pub fn cover(&self, size: Size) -> Result<RgbaImage> {
        Ok(match self {
            Self::Pixels(picture) => {
                resample::cover(picture.converted.as_ref().unwrap_or(&picture.pixels), size)
            }
            #[cfg(feature = "svg")]
            Self::Svg(svg) => {
                let region = resample::middle(svg.page(), size);
                svg.check_cost(region, size)?;
                svg.draw(region, size, [0; 4])
            }
        })
    }
}

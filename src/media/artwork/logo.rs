//! The shape in a picture, with its own colours.

use image::{GrayImage, Rgba, RgbaImage};

use super::cut_out::{cut_out, sharpen_edges};
use super::file::PictureFile;
use super::mask::Surround;
use super::resample::{Region, resample};
use crate::error::Result;
use crate::grid::Size;

pub(crate) struct Logo {
    source: PictureFile,
    surround: Surround,
    /// The mask's first pixel, in the source's units.
    first_pixel: Region,
}

impl Logo {
    /// Finds the shape in a picture, and gives its mask too.
    pub fn new(source: PictureFile) -> Result<(Self, GrayImage)> {
        let (surround, mask, first_pixel) = match &source {
            PictureFile::Pixels(picture) => {
                let stored = Surround::of(&picture.pixels);
                let shown = picture.converted.as_ref().map_or(stored, Surround::of);
                (shown, stored.mask(&picture.pixels), [0.0, 0.0, 1.0, 1.0])
            }
            #[cfg(feature = "svg")]
            PictureFile::Svg(svg) => {
                let (picture, first_pixel) = svg.close_up()?;
                let surround = Surround::of(&picture);
                (surround, surround.mask(&picture), first_pixel)
            }
        };
        Ok((Self { source, surround, first_pixel }, mask))
    }

    pub(super) fn draw(&self, region: Region, size: Size) -> RgbaImage {
        let region = super::resample::within(self.first_pixel, region);
        match &self.source {
            PictureFile::Pixels(picture) => self.draw_pixels(
                picture.converted.as_ref().unwrap_or(&picture.pixels),
                region,
                size,
            ),
            #[cfg(feature = "svg")]
            PictureFile::Svg(svg) => {
                cut_out(svg.draw(region, size, self.surround.color()), self.surround)
            }
        }
    }

    fn draw_pixels(&self, picture: &RgbaImage, region: Region, size: Size) -> RgbaImage {
        /// Resampling reads this many pixels past the region.
        const MARGIN: f64 = 3.0;
        let [left, top, width, height] = region;
        let corner = [left, top].map(|side| (side - MARGIN).floor());
        let [columns, rows] = [width, height].map(|side| (side + 2.0 * MARGIN + 2.0) as u32);
        let part = RgbaImage::from_fn(columns, rows, |x, y| {
            let x = x.wrapping_add_signed(corner[0] as i32);
            let y = y.wrapping_add_signed(corner[1] as i32);
            *picture.get_pixel_checked(x, y).unwrap_or(&Rgba(self.surround.color()))
        });
        let region = [left - corner[0], top - corner[1], width, height];
        let mut drawn = resample(&cut_out(part, self.surround), region, size);
        sharpen_edges(&mut drawn, size.width as f64 / width);
        drawn
    }
}

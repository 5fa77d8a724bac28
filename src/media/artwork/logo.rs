//! The shape in a picture, with its own colours.

use image::{GrayImage, Rgba, RgbaImage};

use super::file::PictureFile;
use super::for_each_row;
use super::mask::{Paper, Surround};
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

/// Makes what surrounds the shape clear, and keeps its edges smooth.
fn cut_out(mut picture: RgbaImage, surround: Surround) -> RgbaImage {
    match surround {
        Surround::Paper(paper) => without_paper(&picture, paper),
        Surround::Clear { greatest_alpha } => {
            let boost = |alpha: u8| u16::from(alpha) * 255 / u16::from(greatest_alpha.max(1));
            picture.pixels_mut().for_each(|pixel| pixel[3] = boost(pixel[3]).min(255) as u8);
            picture
        }
    }
}

/// A pixel on an edge is a mix of paper and ink. It becomes that ink, partly clear, so that no rim
/// of the paper's colour is left.
fn without_paper(picture: &RgbaImage, paper: Paper) -> RgbaImage {
    /// How many pixels an edge may be spread over, on either side.
    const REACH: usize = 2;
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let pixels = picture.as_chunks::<4>().0;
    let contrasts = Vec::from_iter(picture.pixels().map(|&pixel| paper.contrast(pixel)));
    let span = |middle: usize, side| middle.saturating_sub(REACH)..(middle + REACH + 1).min(side);
    let unmix = |x: usize, y: usize, pixel: &mut [u8; 4]| {
        let at = y * width + x;
        let (mut faintest, mut boldest) = (at, at);
        span(y, height).flat_map(|y| span(x, width).map(move |x| y * width + x)).for_each(|near| {
            faintest = if contrasts[near] < contrasts[faintest] { near } else { faintest };
            boldest = if contrasts[near] > contrasts[boldest] { near } else { boldest };
        });
        if contrasts[faintest] > paper.threshold {
            *pixel = pixels[at];
            pixel[3] = 255;
        } else if contrasts[boldest] > paper.threshold {
            // The faintest and the boldest tenth are taken for noise.
            let share = f32::from(contrasts[at]) / f32::from(contrasts[boldest]);
            *pixel = pixels[if share > 0.9 { at } else { boldest }];
            pixel[3] = (255.0 * (share - 0.1) / 0.8) as u8;
        }
    };
    let mut cut = RgbaImage::new(picture.width(), picture.height());
    for_each_row(&mut cut, &|y, row| (0..).zip(row).for_each(|(x, pixel)| unmix(x, y, pixel)));
    cut
}

/// Enlarging blurs an edge over this many pixels. This narrows it again.
fn sharpen_edges(picture: &mut RgbaImage, enlargement: f64) {
    let steepness = (enlargement as f32 / 1.2).max(1.0);
    for pixel in picture.pixels_mut() {
        pixel[3] = ((f32::from(pixel[3]) - 127.5) * steepness + 128.0) as u8;
    }
}

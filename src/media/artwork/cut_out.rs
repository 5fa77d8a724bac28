//! Makes what surrounds a shape clear, and keeps the shape's edges smooth.

use image::RgbaImage;

use super::for_each_row;
use super::mask::{Paper, Surround};

pub(super) fn cut_out(mut picture: RgbaImage, surround: Surround) -> RgbaImage {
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
pub(super) fn sharpen_edges(picture: &mut RgbaImage, enlargement: f64) {
    let steepness = (enlargement as f32 / 1.2).max(1.0);
    for pixel in picture.pixels_mut() {
        pixel[3] = ((f32::from(pixel[3]) - 127.5) * steepness + 128.0) as u8;
    }
}

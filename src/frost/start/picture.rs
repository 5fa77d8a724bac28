//! Finds the shape in a picture: its opaque part, or else what differs from its border.

use image::{DynamicImage, GenericImageView, GrayImage, Luma};

use super::stencil;
use crate::artwork::decode;
use crate::error::{Error, Result};
use crate::grid::Bitmap;

/// The rest of the grid is left for the frost.
const SHARE_OF_GRID: (f64, f64) = (0.7, 0.6);

pub(super) fn stamp(bytes: &[u8], ice: &mut Bitmap) -> Result<()> {
    let picture = decode(bytes)?;
    let shape = opaque_part(&picture).unwrap_or_else(|| unlike_border(&picture));
    drop(picture);
    if stencil::stamp(&shape, SHARE_OF_GRID, ice)? {
        return Ok(());
    }
    Err(Error::input(
        "the picture is blank, or its background is uneven; use a shape on a plain or transparent one",
    ))
}

fn mask(picture: &DynamicImage, is_solid: impl Fn(u32, u32) -> bool) -> GrayImage {
    GrayImage::from_fn(picture.width(), picture.height(), |x, y| {
        Luma([u8::from(is_solid(x, y)) * 255])
    })
}

/// None if there is no transparency to go by. A faint watermark counts as opaque.
fn opaque_part(picture: &DynamicImage) -> Option<GrayImage> {
    if !picture.color().has_alpha() {
        return None;
    }
    let alphas = picture.pixels().map(|(_, _, pixel)| pixel[3]);
    let (least, most) =
        alphas.fold((u8::MAX, 0), |(least, most), alpha| (least.min(alpha), most.max(alpha)));
    (least <= most / 2).then(|| mask(picture, |x, y| picture.get_pixel(x, y)[3] > most / 2))
}

fn unlike_border(picture: &DynamicImage) -> GrayImage {
    /// Less than this is paper grain or a JPEG's ringing.
    const LEAST_CONTRAST: u8 = 12;
    /// More than this is ink, even beside far darker ink.
    const AMPLE_CONTRAST: u8 = 72;

    let (right, bottom) = (picture.width() - 1, picture.height() - 1);
    let across = (0..=right).flat_map(|x| [(x, 0), (x, bottom)]);
    let border: Vec<_> = across.chain((0..=bottom).flat_map(|y| [(0, y), (right, y)])).collect();
    let paper = [0, 1, 2]
        .map(|channel| median(border.iter().map(|&(x, y)| picture.get_pixel(x, y)[channel])));
    let contrast = GrayImage::from_fn(picture.width(), picture.height(), |x, y| {
        let pixel = picture.get_pixel(x, y);
        Luma([(0..3).map(|channel| pixel[channel].abs_diff(paper[channel])).fold(0, u8::max)])
    });

    let noise = median(border.iter().map(|&(x, y)| contrast[(x, y)][0]));
    let peak = contrast.iter().copied().fold(0, u8::max);
    let above_noise = noise.saturating_mul(3).saturating_add(LEAST_CONTRAST);
    let threshold = (peak / 2).min(AMPLE_CONTRAST).max(above_noise);
    let is_ink =
        |x: u32, y: u32| contrast.get_pixel_checked(x, y).is_some_and(|pixel| pixel[0] > threshold);

    // On noisy paper a speck of ink is noise too, and would spoil the crop.
    let has_company = |x: u32, y: u32| {
        let around =
            (0..9).filter(|at| is_ink((x + at % 3).wrapping_sub(1), (y + at / 3).wrapping_sub(1)));
        around.count() >= 5
    };
    mask(picture, |x, y| is_ink(x, y) && (noise == 0 || has_company(x, y)))
}

fn median(values: impl Iterator<Item = u8>) -> u8 {
    let mut values: Vec<u8> = values.collect();
    values.sort_unstable();
    values[values.len() / 2]
}

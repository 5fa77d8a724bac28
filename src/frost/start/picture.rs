//! Finds the shape in a picture: its opaque part, or else what differs from its border.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{
    DynamicImage, GenericImageView, GrayImage, ImageDecoder, ImageError, ImageReader, Limits, Luma,
};

use super::stencil;
use crate::error::{Error, Result, ensure_memory};
use crate::grid::{Bitmap, MAX_PICTURE_SIDE};

/// The rest of the grid is left for the frost.
const SHARE_OF_GRID: (f64, f64) = (0.7, 0.6);

pub(super) fn stamp(bytes: &[u8], ice: &mut Bitmap) -> Result<()> {
    if is_cut_off_jpeg(bytes) {
        return Err(Error::input("the picture is damaged: the JPEG is cut off"));
    }
    let (picture, orientation) = decode(bytes)?;
    let mut shape =
        DynamicImage::from(opaque_part(&picture).unwrap_or_else(|| unlike_border(&picture)));
    drop(picture);
    shape.apply_orientation(orientation);
    if stencil::stamp(&shape.into_luma8(), SHARE_OF_GRID, ice)? {
        return Ok(());
    }
    Err(Error::input(
        "the picture is blank, or its background is uneven; use a shape on a plain or transparent one",
    ))
}

fn decode(bytes: &[u8]) -> Result<(DynamicImage, Orientation)> {
    let explain = |error: ImageError| match error {
        ImageError::Limits(_) => too_large(),
        ImageError::Unsupported(_) => Error::input("it is not a PNG, JPEG or GIF; save it as one"),
        _ => Error::input(format!("the picture is damaged: {error}")),
    };
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    let mut reader = reader.map_err(|error| explain(error.into()))?;
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_PICTURE_SIDE as u32);
    limits.max_image_height = Some(MAX_PICTURE_SIDE as u32);
    reader.limits(limits);

    let mut decoder = reader.into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    let working_bytes = 2 * decoder.total_bytes() + 2 * u64::from(width) * u64::from(height);
    ensure_memory(working_bytes, format_args!("a picture of {width}x{height}"))?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let picture = DynamicImage::from_decoder(decoder).map_err(explain)?;
    match width.min(height) {
        0 => Err(Error::input("the picture has no pixels")),
        _ => Ok((picture, orientation)),
    }
}

/// The decoder would fill in the rest with grey, and the grey would be taken for the shape.
fn is_cut_off_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    let Some(mut rest) = bytes.strip_prefix(b"\xFF\xD8") else { return false };
    // The segments before the scan are stepped over, since a thumbnail in one has its own end.
    while let [0xFF, kind @ 0xC0..=0xFE, high, low, ..] = *rest
        && kind != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).any(|marker| marker == END_OF_IMAGE)
}

fn too_large() -> Error {
    Error::input("the picture is past the limit: at most 16384 pixels a side; scale it down")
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

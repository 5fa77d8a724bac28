//! Reads a picture file into pixels.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits};

use crate::error::{Error, Result, ensure_memory};
use crate::grid::MAX_PICTURE_SIDE;

/// The picture, turned as its EXIF tag says.
pub(crate) fn decode(bytes: &[u8]) -> Result<DynamicImage> {
    if is_cut_off_jpeg(bytes) {
        return Err(Error::input("the picture is damaged: the JPEG is cut off"));
    }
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
    let mut picture = DynamicImage::from_decoder(decoder).map_err(explain)?;
    picture.apply_orientation(orientation);
    match width.min(height) {
        0 => Err(Error::input("the picture has no pixels")),
        _ => Ok(picture),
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

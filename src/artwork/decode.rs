//! Reads a picture file into pixels.

use std::io::Cursor;

use image::error::UnsupportedErrorKind;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits};

use crate::error::{Error, Result};
use crate::grid::MAX_PICTURE_SIDE;
use crate::memory;

/// The picture, turned as its EXIF tag says.
pub(super) fn decode(bytes: &[u8]) -> Result<DynamicImage> {
    check_jpeg(bytes)?;
    let explain = |error: ImageError| match error {
        ImageError::Limits(_) => too_large(),
        ImageError::Unsupported(cause) => match cause.kind() {
            UnsupportedErrorKind::Format(_) => unknown_format(),
            _ => Error::input(format!("the picture is unsupported: {cause}; save it as a PNG")),
        },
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
    // Turning it takes a copy, and finding its shape or covering a frame takes four bytes a pixel.
    let working_bytes =
        decoder.total_bytes() + decoder.total_bytes().max(4 * u64::from(width) * u64::from(height));
    memory::ensure(working_bytes, format_args!("a picture of {width}x{height}"), "scale it down")?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(explain)?;
    picture.apply_orientation(orientation);
    match width.min(height) {
        0 => Err(Error::input("the picture has no pixels")),
        _ => Ok(picture),
    }
}

/// The decoder calls a kind that it lacks damaged, and fills in a cut-off picture with grey.
fn check_jpeg(bytes: &[u8]) -> Result<()> {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    let Some(mut rest) = bytes.strip_prefix(b"\xFF\xD8") else { return Ok(()) };
    // The segments before the scan are stepped over, since a thumbnail in one has its own end.
    while let [0xFF, kind @ 0xC0..=0xFE, high, low, precision, ..] = *rest
        && kind != START_OF_SCAN
    {
        let unsupported = match kind {
            0xC9..=0xCF => Some("an arithmetic-coded".into()),
            0xC3 | 0xC5..=0xC7 => Some("a lossless or hierarchical".into()),
            0xC0..=0xC2 if precision != 8 => Some(format!("a {precision}-bit")),
            _ => None,
        };
        if let Some(kind) = unsupported {
            let fix = "save it as an ordinary JPEG or a PNG";
            return Err(Error::input(format!("{kind} JPEG is unsupported; {fix}")));
        }
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    match rest.windows(2).any(|marker| marker == END_OF_IMAGE) {
        true => Ok(()),
        false => Err(Error::input("the picture is damaged: the JPEG is cut off")),
    }
}

pub(super) fn unknown_format() -> Error {
    let formats = if cfg!(feature = "svg") { "GIF, WebP or SVG" } else { "GIF or WebP" };
    Error::input(format!("it is not a PNG, JPEG, {formats}; save it as one"))
}

fn too_large() -> Error {
    Error::input(format!(
        "the picture is past the limit: at most {MAX_PICTURE_SIDE} pixels a side, and 512 MiB decoded; scale it down"
    ))
}

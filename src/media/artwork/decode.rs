//! Reads a picture file into pixels.

use std::cell::Cell;
use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use image::error::UnsupportedErrorKind;
use image::metadata::Orientation;
use image::{ImageDecoder, ImageError, ImageReader, Limits, RgbaImage, imageops};
use memchr::memmem;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::png_colors::PngColors;
use super::profile;
use super::samples::Samples;
use crate::error::{Error, Result};
use crate::grid::MAX_PICTURE_SIDE;
use crate::media::footage::is_animated_gif;
use crate::memory;

const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];

/// A picture, turned as its EXIF tag says.
pub(crate) struct Decoded {
    /// As the file has them. Starting cells, and so histories, rest on these.
    pub pixels: RgbaImage,
    /// In sRGB, if that is different.
    pub converted: Option<RgbaImage>,
    #[cfg_attr(not(feature = "svg"), expect(dead_code))]
    pub is_turned: bool,
}

pub(super) fn decode(bytes: &[u8], warnings: &mut Vec<String>) -> Result<Decoded> {
    guarded("the picture is damaged; save it again", || decode_unguarded(bytes, warnings))
}

fn decode_unguarded(bytes: &[u8], warnings: &mut Vec<String>) -> Result<Decoded> {
    check_jpeg(bytes)?;
    let explain = |error: ImageError| match error {
        ImageError::Limits(_) => too_large(),
        ImageError::Unsupported(cause) => match cause.kind() {
            UnsupportedErrorKind::Format(_) => unknown_format(bytes),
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
    // It is widened to four bytes a pixel, and turning it takes a copy of those.
    let widened = 4 * u64::from(width) * u64::from(height);
    let working_bytes = widened + decoder.total_bytes().max(widened);
    let icc = decoder.icc_profile().ok().flatten();
    let png_colors = PngColors::of(bytes);
    let working_bytes = working_bytes * if icc.is_some() || png_colors.is_some() { 3 } else { 1 };
    memory::ensure(working_bytes, format_args!("a picture of {width}x{height}"), "scale it down")?;
    let exif = decoder.exif_metadata().ok().flatten();
    let exif = exif.as_deref().or_else(|| late_png_exif(bytes)).unwrap_or_default();
    let orientation = Orientation::from_exif_chunk(exif.strip_prefix(b"Exif\0\0").unwrap_or(exif));
    let mut samples = Samples {
        kind: decoder.color_type(),
        width,
        height,
        bytes: vec![0; decoder.total_bytes() as usize],
    };
    decoder.read_image(&mut samples.bytes).map_err(explain)?;
    if width.min(height) == 0 {
        return Err(Error::input("the picture has no pixels"));
    }

    if is_animated(bytes) {
        warnings.push("only its first frame is used, since only a backdrop can move".into());
    }

    let inks = inks_of_jpeg(bytes);
    let is_cmyk = inks.is_some();
    let by_chunks = png_colors.map(|colors| Ok(colors.to_srgb(&samples)));
    let pixels = samples.into_rgba8();
    let converted = match by_chunks.or_else(|| Some(profile::to_srgb(&pixels, inks, &icc?))) {
        Some(Ok(converted)) => converted,
        None if !is_cmyk => None,
        fault => {
            let fault = if fault.is_some() {
                "its colour profile is damaged, or is not for such a picture"
            } else {
                "it is CMYK with no colour profile"
            };
            warnings.push(format!("{fault}, so its colours may be wrong; save it as sRGB"));
            None
        }
    };
    let orientation = orientation.map_or(1, Orientation::to_exif);
    let turned = |picture| {
        let mut picture = if orientation > 4 { imageops::rotate90(&picture) } else { picture };
        if matches!(orientation, 2 | 3 | 5 | 8) {
            imageops::flip_horizontal_in_place(&mut picture);
        }
        if matches!(orientation, 3 | 4 | 7 | 8) {
            imageops::flip_vertical_in_place(&mut picture);
        }
        picture
    };
    Ok(Decoded {
        pixels: turned(pixels),
        converted: converted.map(turned),
        is_turned: orientation != 1,
    })
}

/// Whether a GIF, a WebP or a PNG has a second frame.
pub(crate) fn is_animated(bytes: &[u8]) -> bool {
    let webp =
        || image_webp::WebPDecoder::new(Cursor::new(bytes)).ok().map(|webp| webp.num_frames());
    let png = || {
        Some(
            png::Decoder::new(Cursor::new(bytes))
                .read_info()
                .ok()?
                .info()
                .animation_control?
                .num_frames,
        )
    };
    is_animated_gif(&mut &*bytes) || webp().or_else(png).is_some_and(|frames| frames > 1)
}

/// The decoder looks for it only before the pixels.
fn late_png_exif(bytes: &[u8]) -> Option<&[u8]> {
    let mut rest = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n")?;
    loop {
        let (length, chunk) = rest.split_first_chunk()?;
        let (chunk, after) = chunk.split_at_checked(4 + u32::from_be_bytes(*length) as usize)?;
        if let Some(exif) = chunk.strip_prefix(b"eXIf") {
            return Some(exif);
        }
        rest = after.get(4..)?;
    }
}

/// The cyan, magenta, yellow and black of a JPEG that has them. The image crate hands over only a rough RGB.
fn inks_of_jpeg(bytes: &[u8]) -> Option<RgbaImage> {
    let options =
        DecoderOptions::default().set_strict_mode(false).jpeg_set_out_colorspace(ColorSpace::CMYK);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().ok().filter(|()| {
        matches!(decoder.input_colorspace(), Some(ColorSpace::CMYK | ColorSpace::YCCK))
    })?;
    // Adobe's files, which are nearly all of them, store 255 for no ink.
    let inks = decoder.decode().ok()?.into_iter().map(|ink| !ink).collect();
    let info = decoder.info()?;
    RgbaImage::from_raw(info.width.into(), info.height.into(), inks)
}

/// The decoder calls a kind that it lacks damaged, and fills in a cut-off picture with grey.
fn check_jpeg(bytes: &[u8]) -> Result<()> {
    const START_OF_SCAN: u8 = 0xDA;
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
    match memmem::find(rest, &END_OF_IMAGE).is_some() || has_every_pixel(bytes, rest) {
        true => Ok(()),
        false => Err(Error::input("the picture is damaged: the JPEG is cut off; copy it again")),
    }
}

/// Some phones leave out the end marker, and go on with data of their own. `scans` is the file from
/// its first scan on.
fn has_every_pixel(jpeg: &[u8], scans: &[u8]) -> bool {
    let is_foreign =
        |pair: &[u8]| pair[0] == 0xFF && !matches!(pair[1], 0 | 0xC4 | 0xD0..=0xDD | 0xFF);
    let trailer = scans.windows(2).position(is_foreign).map_or(0, |at| scans.len() - at);
    let ended_with = |padding: &[u8]| {
        let file = [&jpeg[..jpeg.len() - trailer], padding, &END_OF_IMAGE].concat();
        let options = DecoderOptions::default().set_strict_mode(true);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&file[..]), options);
        Some((decoder.decode().ok()?, decoder.info()?.components))
    };
    // A progressive picture that is cut between two scans would decode, but as a blur.
    let coefficients = memmem::find_iter(scans, b"\xFF\xDA").filter_map(|at| {
        let channels = usize::from(*scans.get(at + 4)?);
        let &[first, last, bits] = scans.get(at + 5 + 2 * channels..)?.first_chunk()?;
        (bits & 15 == 0).then(|| channels * (first..=last).len())
    });
    ended_with(&[]).is_some_and(|whole| {
        coefficients.sum::<usize>() >= 64 * usize::from(whole.1)
            && ended_with(&[0xAA; 16]) == Some(whole)
    })
}

pub(super) fn unknown_format(bytes: &[u8]) -> Error {
    let (name, extension) = match (bytes, bytes.get(4..12).unwrap_or_default()) {
        (_, b"ftypavif" | b"ftypavis") => ("an AVIF", "avif"),
        (_, b"ftypheic" | b"ftypheix" | b"ftypmif1" | b"ftypmsf1") => ("a HEIC or HEIF", "heic"),
        ([b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..], _) => ("a TIFF", "tif"),
        ([b'B', b'M', _, _, _, _, 0, 0, ..], _) => ("a BMP", "bmp"),
        _ => {
            let formats = if cfg!(feature = "svg") { "GIF, WebP or SVG" } else { "GIF or WebP" };
            return Error::input(format!("it is not a PNG, JPEG, {formats}; save it as one"));
        }
    };
    Error::input(format!(
        "it is {name} picture, which cannot be read; convert it with `magick photo.{extension} photo.png`"
    ))
}

fn too_large() -> Error {
    Error::input(format!(
        "the picture is past the limit: at most {MAX_PICTURE_SIDE} pixels a side, and 512 MiB decoded; scale it down"
    ))
}

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Turns a panic in another crate's decoder into an error, since only a damaged file causes one.
pub(super) fn guarded<T>(fault: &str, decode: impl FnOnce() -> Result<T>) -> Result<T> {
    let outer = IS_GUARDED.replace(true);
    let outcome = catch_unwind(AssertUnwindSafe(decode));
    IS_GUARDED.set(outer);
    outcome.unwrap_or_else(|_| Err(Error::input(fault)))
}

/// For a panic hook: whether a panic on this thread will be reported as an error instead.
pub fn is_panic_caught() -> bool {
    IS_GUARDED.get()
}

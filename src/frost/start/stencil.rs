//! Lays a logo or lettering on the grid as ice, fitted and centred.

use image::imageops::{self, FilterType};
use image::{GenericImageView, GrayImage};

use crate::artwork::{Artwork, Font, Lettering, Logo, PictureFile, Region, solid_box};
use crate::error::{Error, Result, excerpt};
use crate::grid::{Bitmap, Rect};
use crate::memory;

/// Artwork that has been laid on the grid.
pub(crate) struct Stencil {
    pub artwork: Artwork,
    /// The box round the solid part of the artwork's mask.
    pub crop: Region,
    /// The cells that this box was scaled to.
    pub cells: Rect,
}

pub(super) fn stamp_logo(bytes: Vec<u8>, font: Option<&Font>, ice: &mut Bitmap) -> Result<Stencil> {
    const SHARE_OF_GRID: (f64, f64) = (0.7, 0.6);
    let (logo, mask) = Logo::new(PictureFile::read(bytes, font)?);
    stamp(Artwork::Logo(logo), &mask, SHARE_OF_GRID, ice)?.ok_or_else(|| {
        Error::input(
            "the picture is blank, or its background is uneven; use a shape on a plain or transparent one",
        )
    })
}

pub(super) fn stamp_text(text: &str, font: Option<&Font>, ice: &mut Bitmap) -> Result<Stencil> {
    const SHARE_OF_GRID: (f64, f64) = (0.78, 0.5);
    let refuse = |fault: &dyn std::fmt::Display| {
        Error::options(format!("--ice-text {:?} {fault}", excerpt(text)))
    };
    let font = font.cloned().unwrap_or(Font::BuiltIn);
    let lettering = Lettering::new(text, font, ice.size()).map_err(|fault| refuse(&fault))?;
    let mask = lettering.mask();
    stamp(Artwork::Lettering(lettering), &mask, SHARE_OF_GRID, ice)?
        .ok_or_else(|| refuse(&"draws nothing; use letters, such as Frost"))
}

/// The mask is cropped to its solid part and scaled to `share` of the grid's width or height. The
/// rest is left for the frost. The result is None if it is blank.
fn stamp(
    artwork: Artwork,
    mask: &GrayImage,
    share: (f64, f64),
    ice: &mut Bitmap,
) -> Result<Option<Stencil>> {
    let Some(crop @ [left, top, width, height]) = solid_box(mask) else { return Ok(None) };
    let cropped = mask.view(left, top, width, height);
    let (grid_width, grid_height) = (ice.size().width as u32, ice.size().height as u32);
    let across = f64::from(grid_width) * share.0 / f64::from(width);
    let down = f64::from(grid_height) * share.1 / f64::from(height);
    let scaled = |side: u32| ((f64::from(side) * across.min(down)).round() as u32).max(1);
    let (width, height) = (scaled(width), scaled(height));
    // It is scaled down the columns first, into four floats a pixel.
    let working_bytes = (16 * u64::from(cropped.width()) + u64::from(width)) * u64::from(height);
    memory::ensure(working_bytes, "fitting the shape", "use a smaller --size")?;
    let fitted = imageops::resize(&*cropped, width, height, FilterType::Triangle);

    // Thin lines come out faint when they shrink, so half is half of the darkest there is.
    let threshold = fitted.iter().max().map_or(1, |peak| peak.div_ceil(2).max(1));
    let (left, top) = ((grid_width - width) / 2, (grid_height - height) / 2);
    let mut solid =
        fitted.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] >= threshold).peekable();
    let any = solid.peek().is_some();
    solid.for_each(|(x, y, _)| ice.set((left + x) as usize, (top + y) as usize, true));
    let cells = Rect::new(left.into(), top.into(), width.into(), height.into());
    Ok(any.then_some(Stencil { artwork, crop: crop.map(f64::from), cells }))
}

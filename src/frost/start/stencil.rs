//! Lays a shape on the grid as ice, fitted and centred.

use image::imageops::{self, FilterType};
use image::{GenericImageView, GrayImage};

use crate::error::{Result, ensure_memory};
use crate::grid::Bitmap;

/// `shape` is white where it is solid. It is cropped to that part and scaled to `share` of the
/// grid's width or height. The result is false if it is blank.
pub(super) fn stamp(shape: &GrayImage, share: (f64, f64), ice: &mut Bitmap) -> Result<bool> {
    let Some([left, top, right, bottom]) = solid_bounds(shape) else { return Ok(false) };
    let cropped = shape.view(left, top, right - left + 1, bottom - top + 1);

    let (grid_width, grid_height) = (ice.size().width as u32, ice.size().height as u32);
    let across = f64::from(grid_width) * share.0 / f64::from(cropped.width());
    let down = f64::from(grid_height) * share.1 / f64::from(cropped.height());
    let scaled = |side: u32| ((f64::from(side) * across.min(down)).round() as u32).max(1);
    let (width, height) = (scaled(cropped.width()), scaled(cropped.height()));
    // It is scaled down the columns first, into four floats a pixel.
    ensure_memory(16 * u64::from(cropped.width()) * u64::from(height), "fitting the shape")?;
    let fitted = imageops::resize(&*cropped, width, height, FilterType::Triangle);

    // Thin lines come out faint when they shrink, so half is half of the darkest there is.
    let threshold = fitted.iter().max().map_or(1, |peak| peak.div_ceil(2).max(1));
    let (left, top) = ((grid_width - width) / 2, (grid_height - height) / 2);
    let mut solid =
        fitted.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] >= threshold).peekable();
    let any = solid.peek().is_some();
    solid.for_each(|(x, y, _)| ice.set((left + x) as usize, (top + y) as usize, true));
    Ok(any)
}

fn solid_bounds(shape: &GrayImage) -> Option<[u32; 4]> {
    let solid = shape.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] >= 128);
    solid.map(|(x, y, _)| [x, y, x, y]).reduce(|[left, top, right, bottom], [x, y, ..]| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    })
}

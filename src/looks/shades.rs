//! Zooming out: a pixel is one colour, shaded in linear light by how much of it cells cover.

use crate::light::{self, SRGB};
use crate::picture::{Palette, Rgb};

/// A pixel's level is this times the square root of its cover, so that the steps look even.
pub(super) const BRIGHTEST: u8 = 95;
/// Where there are many colours, this many levels share a shade, or a palette would not hold them.
pub(super) const LEVELS_PER_SHADE: u8 = 5;
pub(super) const SHADES: u8 = BRIGHTEST / LEVELS_PER_SHADE;

#[inline(always)]
pub(super) fn level_of(cover: f32) -> u8 {
    light::rounded(f32::from(BRIGHTEST) * cover.clamp(0.0, 1.0).sqrt()) as u8
}

/// Which of the [`SHADES`] a level has. None is the background.
#[inline]
pub(super) fn shade_of(level: u8) -> Option<u8> {
    ((level + LEVELS_PER_SHADE / 2) / LEVELS_PER_SHADE).checked_sub(1)
}

/// Adds a colour at every `step` levels. `color` is told how much of the pixel is clear.
pub(super) fn add_shades(palette: &mut Palette, step: u8, color: &dyn Fn(f32) -> Rgb) {
    let background = SRGB.decode(palette.colors[0]);
    for level in (step..=BRIGHTEST).step_by(step.into()) {
        let root = f32::from(level) / f32::from(BRIGHTEST);
        let clear = 1.0 - root * root;
        let color = SRGB.opaque(color(clear));
        // Dark ink needs more than light does, since linear light makes it look pale.
        let is_darker = light::luminance(color) < light::luminance(background);
        let clear = if is_darker { clear.powi(4) } else { clear };
        palette.colors.push(SRGB.encode(light::mix(color, background, clear)));
    }
}

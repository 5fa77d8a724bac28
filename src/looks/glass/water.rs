//! What meltwater does to light: it bends the sharp scene, darkens at its edges, and glints.

use image::RgbaImage;

use super::thaw::Wetness;
use super::tuning::{GLINT_COLOR, TOWARDS_LIGHT};
use crate::light::{self, Light, SRGB};
use crate::looks::easing::smoothstep;
use crate::looks::vec2::Vec2;

/// The scene at a pixel, through a sheet of water. A unit is `scale` pixels.
#[inline(always)]
pub(super) fn through_sheet(
    scene: &RgbaImage,
    [x, y]: [usize; 2],
    wet: &Wetness,
    scale: f32,
) -> Light {
    let pixel = Vec2 { x: x as f32 + 0.5, y: y as f32 + 0.5 };
    let seen = scene_at(scene, pixel - wet.slope * (5.0 * scale));
    let facing = wet.slope.dot(TOWARDS_LIGHT.into());
    let shade = 0.1 * wet.depth + 0.3 * wet.edge * smoothstep([0.6, -0.2], facing);
    let glint = 0.006 * wet.depth + 0.28 * smoothstep([0.3, 0.95], facing) * (0.3 + wet.edge);
    lit(seen, shade, glint)
}

/// `seen` through a bead of this radius in pixels. Its slope is 1 at its edge.
#[inline]
pub(super) fn on_bead(seen: Light, slope: Vec2, radius: f32) -> Light {
    const BEAD_SPOT: f32 = 0.17;
    let towards_light = Vec2::from(TOWARDS_LIGHT);
    let (steepness, facing) = (slope.length(), slope.dot(towards_light));
    let rim = 0.8 * smoothstep([0.55, 1.0], steepness) * smoothstep([-1.2, 0.3], facing);
    // Light comes in at a spot near the lamp, and gathers in a crescent on the far side.
    let spot =
        ((BEAD_SPOT - (slope - towards_light * 0.5).length()) * radius + 0.5).clamp(0.0, 1.0);
    let crescent = 0.14 * smoothstep([0.2, 0.8], -facing) * smoothstep([1.0, 0.8], steepness);
    lit(seen, rim, spot * (BEAD_SPOT * radius).min(1.0) * 0.9 + crescent)
}

/// Both lie over the scene, so they show on clear film too.
#[inline]
fn lit(seen: Light, shade: f32, glint: f32) -> Light {
    let shaded = light::over([0.0, 0.0, 0.0, shade.min(1.0)], seen);
    light::mix(shaded, GLINT_COLOR, glint.min(1.0))
}

/// Between its four nearest pixels, so that slow ripples do not step.
#[inline(always)]
pub(super) fn scene_at(scene: &RgbaImage, point: Vec2) -> Light {
    const LOW_BYTES: u64 = 0x00FF_00FF_00FF_00FF;
    let (pixels, width) = (scene.as_chunks::<4>().0, scene.width() as usize);
    let between = |at: f32, side: u32| {
        let steps = ((256.0 * at) as i32 - 128).clamp(0, 256 * (side as i32 - 1)) as usize;
        (steps / 256, steps.div_ceil(256), steps as u64 % 256)
    };
    // The four channels are spread through a word, so that one product weights them all.
    let spread = |at: usize| {
        let pixel = u64::from(u32::from_le_bytes(pixels[at]));
        (pixel | pixel << 24) & LOW_BYTES
    };
    let mixed =
        |one: u64, other: u64, share: u64| (one * (256 - share) + other * share) >> 8 & LOW_BYTES;
    let (left, right, across) = between(point.x, scene.width());
    let (top, bottom, down) = between(point.y, scene.height());
    let row = |y: usize| mixed(spread(y * width + left), spread(y * width + right), across);
    let [red, _, blue, _, green, _, alpha, _] = mixed(row(top), row(bottom), down).to_le_bytes();
    // A scene is opaque, or else clear film.
    if alpha == 0 { [0.0; 4] } else { SRGB.opaque([red, green, blue]) }
}

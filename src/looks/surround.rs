//! What lies just round a title: it goes dark behind a pale one and pale behind a dark one.

use image::GrayImage;

use super::easing::{lerp, smoothstep};
use super::layer::{Border, Layer};
use super::noise::{Rng, noise};
use super::overlay::Overlay;
use crate::grid::Size;
use crate::light::{self, Light, SRGB};
use crate::parallel;
use crate::picture::{Rgb, View};

const PALE: Light = [0.66, 0.81, 0.98, 1.0];
/// The luminance that white comes down to. Darker things become darker still.
const DARK: f32 = 0.125;
/// A nearness of 1 is kept as this.
pub(super) const NEARNESS_STEPS: f32 = 128.0;

pub(super) struct Surround {
    is_pale: bool,
    /// A deep colour of the theme, at the luminance [`DARK`].
    dark: Light,
    /// How late each channel darkens. That colour's own goes last, or the edge would be grey.
    lags: Light,
    /// How near each pixel is to a title.
    nearness: GrayImage,
}

/// Whether these titles stand out more on pale than on dark. If it is close, the scene stays as it is.
pub(super) fn wants_pale(titles: &[&Overlay], is_scene_pale: bool) -> bool {
    const ENOUGH_CONTRAST: f32 = 4.0;
    let mut lead = if is_scene_pale { 1e-3 } else { -1e-3 };
    // Only an outline touches what is round it.
    for light in titles.iter().flat_map(|title| title.outline()) {
        let own = light::luminance(light) / light[3] + 0.05;
        let [on_pale, on_dark] =
            [0.85 / own, own / 0.08].map(|contrast| contrast.min(ENOUGH_CONTRAST));
        // What would vanish counts for most.
        lead += on_dark.recip() - on_pale.recip() + if is_scene_pale { 0.12 } else { -0.12 };
    }
    lead > 0.0
}

/// From 1 or more beside the overlays to 0, over the whole grid. Its reach follows the grid, as letters do.
pub(super) fn nearness(overlays: &[&Overlay], view: View) -> Layer<1> {
    const SAMPLES: f64 = 40_000.0;
    let grid = view.grid_size();
    let [width, height] =
        grid.sides().map(|side| (side * (SAMPLES / grid.area() as f64).sqrt()).ceil() as usize);
    let mut layer = Layer::new(Size { width, height });
    let area = (layer.size.area() as f32 / grid.area() as f32) / view.pixels_per_cell().powi(2);
    for ([x, y], light) in overlays.iter().flat_map(|overlay| overlay.visible()) {
        let place = [view.share_of_area(0, x as isize), view.share_of_area(1, y as isize)];
        layer.add(place, [light[3] * area], Border::Repeat);
    }
    // A hairline needs as much room as a slab, so the shapes are first thickened.
    let mut thick = layer.blurred(2.2, Border::Repeat);
    thick.samples.iter_mut().for_each(|[cover]| *cover = smoothstep([0.0, 0.045], *cover));
    // Its outer part has lobes, so that it does not trace the title as a badge would.
    let mut near = thick.blurred(14.0, Border::Repeat);
    let lobes = noise(near.size, 5.0, &mut Rng::new(0, "lobes")).samples;
    for ([near], [lobe, ..]) in near.samples.iter_mut().zip(lobes) {
        *near *= lerp([0.9, 2.3], smoothstep([-0.8, 1.6], lobe));
    }
    for (blur, weight) in [(2.0, 0.35), (5.0, 0.55)] {
        near.add_layer(&thick.blurred(blur, Border::Repeat), weight);
    }
    near
}

impl Surround {
    pub fn new(overlays: &[&Overlay], is_pale: bool, deep: Rgb, view: View) -> Self {
        let (layer, Size { width, height }) = (nearness(overlays, view), view.picture);
        let [columns, rows] = layer.places(view, width, Border::Repeat);
        let mut nearness = GrayImage::new(width as u32, height as u32);
        parallel::for_each_row(&mut nearness, width, 8, &|y, row| {
            let samples = layer.along(&columns, rows[y]);
            row.iter_mut()
                .zip(samples)
                .for_each(|(byte, [near])| *byte = (NEARNESS_STEPS * near) as u8);
        });
        let deep = light::sum(SRGB.opaque(deep), [1e-3; 4]);
        let dark = light::mix(light::scaled(deep, DARK / light::luminance(deep)), [DARK; 4], 0.2);
        let lags = dark.map(|part| part / dark[0].max(dark[1]).max(dark[2]));
        Self { is_pale, dark, lags, nearness }
    }

    /// The nearness of this many pixels from `[x, y]` rightwards, unless all are far.
    pub fn row(&self, [x, y]: [usize; 2], count: usize) -> Option<&[u8]> {
        let row = &self.nearness.as_raw()[y * self.nearness.width() as usize + x..][..count];
        row.iter().any(|&near| near > 0).then_some(row)
    }

    /// `frozen` is how much of the title is there. `grain` is how white the ice here is, from 0 to 1,
    /// which keeps the feathers in it and its edge ragged.
    #[inline]
    pub fn over(&self, below: Light, nearness: u8, frozen: f32, grain: f32) -> Light {
        /// On clear film it lets this much through.
        const CLEARNESS: f32 = 0.28;
        let near = f32::from(nearness) * (1.0 / NEARNESS_STEPS);
        // Right beside the title it is calm.
        let grain = lerp(
            [grain, 0.4],
            if self.is_pale { 0.4 } else { 0.6 } * smoothstep([0.55, 1.0], near),
        );
        let reach = if self.is_pale { lerp([0.5, 2.1], grain) } else { lerp([1.3, 0.8], grain) };
        let amount = frozen * smoothstep([0.12, 0.88], near * reach);
        let limit = match self.is_pale {
            true => light::scaled(PALE, lerp([0.48, 1.08], grain)),
            false => light::scaled(
                self.dark,
                lerp([0.55, 1.7], grain) * lerp([0.2, 1.1], light::luminance(below).min(1.0)),
            ),
        };
        let alpha = lerp([below[3], below[3].max(1.0 - CLEARNESS)], amount);
        let own = if below[3] > 0.0 { light::scaled(below, below[3].recip()) } else { limit };
        // Only the brightest things reach the dark limit, so the frost keeps its pattern.
        let dimness = light::luminance(own) / (light::luminance(own) + light::luminance(limit));
        let share = amount / lerp([below[3], 1.0], amount).max(1e-6);
        let channel = |at: usize| {
            let (goal, share) = match self.is_pale {
                true => (own[at].max(limit[at]), share),
                false => (dimness * limit[at], share * lerp([1.0, share], self.lags[at])),
            };
            // Mixed as light, the patch would have a hard edge.
            let root = lerp([own[at].sqrt(), goal.sqrt()], share);
            alpha * root * root
        };
        [channel(0), channel(1), channel(2), alpha]
    }
}

//! A view that is far out of focus, in a theme's colours, to stand behind the pane. It tiles.

use std::f64::consts::TAU;

use image::RgbaImage;

use super::pane::Pane;
use crate::light::{self, SRGB};
use crate::looks::easing::{lerp, smoothstep};
use crate::looks::layer::{Border, Layer};
use crate::looks::noise::{Rng, clouds};
use crate::looks::vec2::Vec2;
use crate::media::artwork::for_each_row;
use crate::picture::{Colors, View, is_dark};
use crate::random::mix;

pub(super) fn scenery(colors: &Colors, pane: &Pane, view: View) -> RgbaImage {
    const LAMPS: usize = 9;
    // A small pane has the same view as a large one.
    let scale = (pane.size.x.min(pane.size.y) / 288.0).clamp(0.3, 1.0);
    let mut rng = Rng::new(pane.seed, "scenery");
    let shapes =
        clouds(pane.size, 3.0 * scale, &[(50.0 * scale, 1.0), (20.0 * scale, 0.35)], &mut rng)
            .blurred(3.0, Border::Wrap);
    let lamps =
        Vec::from_iter((0..LAMPS).map(|_| ([rng.share(), rng.share()], 0.025 * rng.factor(0.6))));
    // On a pale ground, a warm lamp would look like a stain.
    let accent = if is_dark(colors.background) { colors.first_ice } else { [255; 3] };
    let [ground, accent] = [colors.background, accent].map(|color| SRGB.opaque(color));
    let small = Layer::from_fn(shapes.size, |place| {
        let [shape, hue, warmth, _] = shapes.at(place, Border::Wrap);
        // It is brightest up and to the left, where the light comes from.
        let wave = |share: f64, peak: f64| libm::cosf((TAU * (share - peak)) as f32);
        let glow =
            smoothstep([-1.6, 2.6], 0.7 * (wave(place[0], 0.36) + wave(place[1], 0.32) + shape));
        // Mixed into a pale ground, a theme's deep colours would look grey.
        let (hues, strength) = match is_dark(colors.background) {
            true => ([0.35, 0.65], lerp([0.006, 0.2], glow * glow * glow)),
            false => ([0.75, 1.0], lerp([0.02, 0.32], 1.0 - glow)),
        };
        let sky = SRGB.opaque(colors.along_ramp(lerp(hues, smoothstep([-1.5, 1.5], hue)).into()));
        let lit = light::mix(ground, sky, strength);
        let lit = light::mix(lit, accent, 0.03 * glow * smoothstep([0.3, 2.4], warmth));
        lamps.iter().zip([accent, sky, sky].into_iter().cycle()).fold(
            lit,
            |lit, (&(lamp, strength), color)| {
                let apart =
                    |axis: usize| 0.5 - ((place[axis] as f32 - lamp[axis]).abs() - 0.5).abs();
                let distance =
                    Vec2 { x: apart(0) * pane.size.x, y: apart(1) * pane.size.y }.length();
                light::mix(lit, color, strength * smoothstep([24.0, 16.0], distance / scale))
            },
        )
    });

    let size = view.picture;
    let [columns, rows] = small.places(view, size.width, Border::Wrap);
    let mut scene = RgbaImage::new(size.width as u32, size.height as u32);
    for_each_row(&mut scene, &|y, pixels| {
        let row = small.row_between(rows[y]);
        for ((pixel, column), at) in pixels.iter_mut().zip(&columns).zip(y * size.width..) {
            // A little noise hides the steps between 8-bit colours.
            let dither = 1.0 + f32::from(mix(at as u64) as i8) * (0.02 / 128.0);
            *pixel = SRGB.encode_opaque(light::scaled(column.of(&row), dither));
        }
    });
    scene
}

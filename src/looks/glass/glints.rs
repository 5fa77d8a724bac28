//! The slow glints that keep a finished pane alive while it is held.

use image::RgbaImage;

use super::texel::{LAST_TIME, STRETCH, Texels};
use super::tuning::GLINT_COLOR;
use crate::light::{self, SRGB};
use crate::looks::easing::smoothstep;
use crate::looks::noise::Rng;

const GLINTS_A_SECOND: f32 = 9.0;
const GLINT_LIFE: f32 = 1.6;

/// This many seconds into a hold of `length`. There are none at its ends, so nothing jumps.
pub(super) fn draw(
    picture: &mut RgbaImage,
    texels: &[Texels],
    seed: u64,
    seconds: f32,
    length: f32,
) {
    let fading = smoothstep([0.0, 0.35], seconds.min(length - seconds));
    let number_at = |seconds: f32| ((seconds + GLINT_LIFE) * GLINTS_A_SECOND) as u64;
    for number in number_at(seconds - GLINT_LIFE)..=number_at(seconds) {
        let age = (seconds + GLINT_LIFE - number as f32 / GLINTS_A_SECOND) / GLINT_LIFE;
        let strength = fading * smoothstep([0.5, 0.0], (age - 0.5).abs());
        let mut rng = Rng::new(seed ^ number << 32, "glint");
        let (place, size) = (brightest_of_some(picture, texels, &mut rng), 0.023 * rng.factor(0.3));
        if let Some(place) = place.filter(|_| strength > 0.0) {
            draw_star(
                picture,
                place,
                size * (picture.width() as f32 * picture.height() as f32).sqrt(),
                strength,
            );
        }
    }
}

/// A pixel of ice that catches the light already.
fn brightest_of_some(picture: &RgbaImage, texels: &[Texels], rng: &mut Rng) -> Option<[u32; 2]> {
    const TRIES: usize = 100;
    let stride = (picture.width() as usize).div_ceil(STRETCH);
    let scatter = |&[x, y]: &[u32; 2]| {
        let (texels, at) =
            (&texels[y as usize * stride + x as usize / STRETCH], x as usize % STRETCH);
        let moment = texels.moment(at, texels.stage(at, LAST_TIME, LAST_TIME), 0.0);
        moment.scatter * (1.0 - moment.slab) * texels.cover(at)
    };
    let places = (0..TRIES).map(|_| {
        [picture.width(), picture.height()]
            .map(|side| ((rng.share() * side as f32) as u32).min(side - 1))
    });
    places
        .filter(|place| scatter(place) > 0.3)
        .max_by(|one, other| scatter(one).total_cmp(&scatter(other)))
}

/// A bright point with a soft glow and four faint rays, within this many pixels.
fn draw_star(picture: &mut RgbaImage, [x, y]: [u32; 2], reach: f32, strength: f32) {
    let span =
        |at: u32, side: u32| at.saturating_sub(reach as u32)..(at + reach as u32 + 1).min(side);
    for row in span(y, picture.height()) {
        for column in span(x, picture.width()) {
            let (right, down) =
                ((column as f32 - x as f32) / reach, (row as f32 - y as f32) / reach);
            let distance = (right * right + down * down).sqrt();
            let off_ray =
                (0.94 * right + 0.34 * down).abs().min((0.94 * down - 0.34 * right).abs());
            let falling =
                |distance: f32, width: f32| width * width / (distance * distance + width * width);
            let fade = (1.0 - distance).max(0.0) * (1.0 - distance).max(0.0);
            let glow = fade * (2.5 * falling(distance, 0.08) + falling(off_ray, 0.022));
            let pixel = &mut picture[(column, row)].0;
            if glow > 0.0 {
                *pixel = SRGB.encode(light::mix(
                    SRGB.decode(*pixel),
                    GLINT_COLOR,
                    (strength * glow).min(1.0),
                ));
            }
        }
    }
}

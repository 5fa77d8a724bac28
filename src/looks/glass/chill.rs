//! `--chill`: the focus is pulled from the scene to the pane, and the scene turns cold.

use image::RgbaImage;

use super::lighting::shrunk;
use crate::grid::Size;
use crate::light::{self, Light, SRGB};
use crate::looks::easing::smoothstep;
use crate::looks::layer::{Between, Border, Layer};
use crate::media::artwork::for_each_row;
use crate::parallel;
use crate::picture::View;

/// The scene is blurred with this many samples on its shorter side, and by a disc of this radius.
const SAMPLES: usize = 270;
const MOST_RADIUS: f32 = 5.5;
const SATURATION: f32 = 0.92;
/// What dim and bright things are multiplied by. Any duller, and warm things look dead.
const COLD: [Light; 2] = [[0.56, 0.78, 1.1, 1.0], [0.92, 1.02, 1.14, 1.0]];
const COLD_SHADOW: Light = [0.0, 0.003, 0.028, 0.0];

pub(super) struct Chill {
    /// For each sample, 1 unless the glass there is kept clear.
    reach: Layer<1>,
    border: Border,
    amount: f32,
    /// None while the scene is as it was.
    pub picture: Option<RgbaImage>,
}

impl Chill {
    /// `cleared` gives how clear a place of the grid is.
    pub fn new(view: View, border: Border, cleared: &(dyn Fn([f64; 2]) -> f32 + Sync)) -> Self {
        let picture = view.picture;
        let longer = SAMPLES * picture.longer_side() / picture.width.min(picture.height);
        let reach = Layer::from_fn(picture.with_longer_side(longer.min(8 * SAMPLES)), |place| {
            let on_grid = |axis: usize| {
                view.share_of_area(axis, (place[axis] * picture.sides()[axis]) as isize)
            };
            [1.0 - cleared([0, 1].map(on_grid))]
        });
        Self { reach, border, amount: 0.0, picture: None }
    }

    /// `amount` is from 0 to 1. Gives whether the picture has changed.
    pub fn update(&mut self, scene: &RgbaImage, has_moved: bool, amount: f32) -> bool {
        if std::mem::replace(&mut self.amount, amount) == amount && !has_moved {
            return false;
        } else if amount == 0.0 {
            self.picture = None;
            return true;
        }
        let mut small = shrunk(scene, self.reach.size);
        // In a dark scene, a lamp was brighter than the picture could hold, and spreads into a bright disc.
        let glare = 1.5 * amount * smoothstep([0.35, 0.1], light::luminance(small.mean()));
        for light in &mut small.samples {
            *light = light::scaled(
                *light,
                1.0 + glare * smoothstep([0.75, 1.0], light::luminance(*light)),
            );
        }
        let mut soft = disc_blurred(&small, amount * MOST_RADIUS, self.border);
        for (light, [reach]) in soft.samples.iter_mut().zip(&self.reach.samples) {
            light[3] = *reach;
        }

        let (width, height) = (scene.width() as usize, scene.height() as usize);
        let columns = Vec::from_iter(
            (0..width).map(|x| Between::middle_of(x, width, soft.size.width, self.border)),
        );
        // The samples are themselves a slight blur, which is faded in.
        let (srgb, softness) = (&*SRGB, smoothstep([0.0, 0.25], amount));
        for_each_row(self.picture.get_or_insert_with(|| scene.clone()), &|y, pixels| {
            let row =
                soft.row_between(Between::middle_of(y, height, soft.size.height, self.border));
            let sharp = &scene.as_chunks::<4>().0[y * width..];
            for ((pixel, column), &[red, green, blue, _]) in
                pixels.iter_mut().zip(&columns).zip(sharp)
            {
                let soft @ [.., reach] = column.of(&row);
                let seen = light::mix(srgb.opaque([red, green, blue]), soft, softness * reach);
                let grey = light::mix([light::luminance(seen); 4], seen, SATURATION);
                let gain = light::mix(COLD[0], COLD[1], seen[0].max(seen[1]).max(seen[2]).min(1.0));
                let cold = std::array::from_fn(|channel| {
                    grey[channel] * gain[channel] + COLD_SHADOW[channel]
                });
                *pixel = srgb.encode_opaque(light::mix(seen, cold, amount * reach));
            }
        });
        true
    }
}

/// As a lens blurs. Each row of the disc is a difference of running sums, so its radius need not be whole.
fn disc_blurred(layer: &Layer<4>, radius: f32, border: Border) -> Layer<4> {
    const MARGIN: isize = MOST_RADIUS as isize + 2;
    let Size { width, height } = layer.size;
    let sums = Vec::from_iter((0..height).map(|y| {
        let padded =
            (-MARGIN..width as isize + MARGIN).map(|x| layer.row(y)[border.index(x, width)]);
        Vec::from_iter(
            padded
                .scan([0.0; 4], |sum, light| Some(std::mem::replace(sum, light::sum(*sum, light)))),
        )
    }));
    let half_width = |down: isize| ((radius + 0.5).powi(2) - (down * down) as f32).max(0.0).sqrt();
    let total: f32 = (-MARGIN..=MARGIN).map(|down| 2.0 * half_width(down)).sum();
    let mut blurred = Layer::new(layer.size);
    parallel::for_each_row(&mut blurred.samples, width, 8, &|y, row| {
        for down in (-MARGIN..=MARGIN).filter(|&down| half_width(down) > 0.0) {
            let sums = &sums[border.index(y as isize + down, height)];
            for way in [-1.0, 1.0] {
                let end = MARGIN as f32 + 0.5 + way * half_width(down);
                for (light, pair) in row.iter_mut().zip(sums[end as usize..].windows(2)) {
                    *light = light::sum(
                        *light,
                        light::scaled(light::mix(pair[0], pair[1], end.fract()), way / total),
                    );
                }
            }
        }
    });
    blurred
}

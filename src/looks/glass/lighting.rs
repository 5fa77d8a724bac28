//! The scene as the ice sees it: out of focus, and as a glow that the ice scatters.

use image::RgbaImage;

use super::tuning::{GLOW_GAIN, ICE, SCENE_BLUR, SKY};
use crate::grid::Size;
use crate::light::{self, Light, SRGB};
use crate::looks::layer::{Border, Layer};
use crate::parallel;

/// Between samples, in units.
pub(super) const SPACING: f32 = 2.0;
/// A bend is counted in these steps to a sample. A margin holds all that an `i8` of them can reach.
pub(super) const BEND_STEPS: f32 = 4.0;
const MARGIN: usize = 33;

pub(super) struct Lighting {
    /// The blurred scene and the glow, with the margin all round.
    pub samples: Vec<[Light; 2]>,
    size: Size,
    border: Border,
    /// From 0 to 1. The ice of a very thick pane is lit evenly, whatever is behind it.
    opacity: f32,
    stride: usize,
    /// Steps of bend a pixel, across and down.
    steps: [f32; 2],
    /// The scene's mean luminance.
    pub brightness: f32,
}

impl Lighting {
    /// `size` is in samples.
    pub fn new(scene: &RgbaImage, size: Size, border: Border, opacity: f32) -> Self {
        let steps = [(size.width, scene.width()), (size.height, scene.height())]
            .map(|(samples, pixels)| BEND_STEPS * samples as f32 / pixels as f32);
        let mut lighting = Self {
            samples: Vec::new(),
            size,
            border,
            opacity,
            stride: size.width + 2 * MARGIN,
            steps,
            brightness: 0.0,
        };
        lighting.relight(scene);
        lighting
    }

    pub fn relight(&mut self, scene: &RgbaImage) {
        const COARSER: usize = 3;
        let Self { size, border, .. } = *self;
        let soft = shrunk(scene, size).blurred(SCENE_BLUR / SPACING, border);
        let coarse = soft.resized(
            Size { width: size.width.div_ceil(COARSER), height: size.height.div_ceil(COARSER) },
            border,
        );
        let [mut glow, far] =
            [7.0, 30.0].map(|blur| coarse.blurred(blur / (SPACING * COARSER as f32), border));
        for (glow, far) in glow.samples.iter_mut().zip(far.samples) {
            let both = light::mix(*glow, far, 0.6);
            let both = light::mix(both, [0.06; 4], 0.96 * self.opacity);
            let brightness = light::luminance(both);
            // Real ice takes the scene's colour, but then looks pink or muddy, so it keeps only a trace.
            let hue = light::mix(light::scaled(ICE, brightness), both, 0.06);
            let lit = light::scaled(hue, GLOW_GAIN / (1.0 + GLOW_GAIN * brightness));
            // A bright scene takes the place of the sky.
            *glow =
                light::sum(lit, light::scaled([SKY[0], SKY[1], SKY[2], 0.0], 1.25 - brightness));
        }
        let glow = glow.resized(size, border);

        let padded = |side: usize| {
            (-(MARGIN as isize)..(side + MARGIN) as isize).map(move |at| border.index(at, side))
        };
        let columns = Vec::from_iter(padded(size.width));
        self.samples.clear();
        for (soft, glow) in padded(size.height).map(|y| (soft.row(y), glow.row(y))) {
            self.samples.extend(columns.iter().map(|&x| [soft[x], glow[x]]));
        }
        self.brightness = light::luminance(coarse.mean());
    }

    /// The number of the nearest sample to where a pixel's ray lands. Bends are dithered, so no
    /// squares show.
    #[inline(always)]
    pub fn seen_from(&self, [x, y]: [usize; 2], bend: [f32; 2]) -> u32 {
        let sample = |axis: usize, pixel: usize| {
            let steps = (pixel as i32 as f32 + 0.5) * self.steps[axis] + bend[axis];
            light::rounded(steps * (1.0 / BEND_STEPS) + (MARGIN as f32 - 0.5)) % (1 << 22)
        };
        sample(1, y) * self.stride as u32 + sample(0, x)
    }
}

/// Averages in linear light. A few pixels stand for each sample, since a blur follows.
pub(super) fn shrunk(scene: &RgbaImage, size: Size) -> Layer<4> {
    let srgb = &*SRGB;
    let pixels = scene.as_chunks::<4>().0;
    let width = scene.width() as usize;
    let spread = |at: usize, count: usize, side: usize| {
        [0, 1, 2].map(|third| (6 * at + 2 * third + 1) * side / (6 * count))
    };
    let columns = Vec::from_iter((0..size.width).map(|x| spread(x, size.width, width)));
    let mut small = Layer::new(size);
    parallel::for_each_row(&mut small.samples, size.width, 1, &|y, samples| {
        for row in
            spread(y, size.height, scene.height() as usize).map(|y| &pixels[y * width..][..width])
        {
            for (sample, columns) in samples.iter_mut().zip(&columns) {
                let lights =
                    columns.iter().map(|&x| srgb.opaque([row[x][0], row[x][1], row[x][2]]));
                *sample = light::sum(
                    *sample,
                    light::scaled(lights.fold([0.0; 4], light::sum), 1.0 / 9.0),
                );
            }
        }
    });
    small
}

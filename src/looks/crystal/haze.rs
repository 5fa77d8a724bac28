//! The glow round the ice, or the mist that it leaves on a backdrop.
//!
//! Both are smooth, so they are worked out about once a cell and not once a pixel.

use image::RgbaImage;

use super::CrystalArt;
use super::style::Weight;
use crate::grid::Size;
use crate::light::{self, Light, SRGB};
use crate::looks::layer::{Between, Border, Layer};
use crate::media::artwork;
use crate::parallel;
use crate::picture::View;

/// The wide blurs are made at this many times less than the haze's own resolution.
const COARSENESS: usize = 4;

pub(super) struct Haze {
    pub size: Size,
    /// The colour of the glow for each of 256 ages.
    tints: Vec<Light>,
    /// The backdrop as it looks through frosted glass.
    frosted: Option<Layer<4>>,
}

/// How much of the area the ice covers, blurred ever wider. The wide ones carry its tint.
struct Coverage {
    near: f32,
    middle: Light,
    far: Light,
}

impl Haze {
    pub fn new(art: &CrystalArt, view: View, backdrop: Option<&RgbaImage>) -> Self {
        const MAX_SAMPLES: f32 = 1e6;
        let Size { width, height } = view.grid_size();
        let crowding = (view.grid_size().area() as f32 / MAX_SAMPLES).sqrt();
        let cells_per_sample = crowding.max(1.0 / view.pixels_per_cell()).max(1.0);
        let [width, height] =
            [width, height].map(|side| (side as f32 / cells_per_sample).ceil() as usize);
        let size = Size { width, height };
        let tints = (0..=255u8).map(|age| art.style.glow(f32::from(age) / 255.0)).collect();
        let frosted = backdrop.map(|backdrop| frosted(backdrop, view, size));
        Self { size, tints, frosted }
    }

    /// For each new frame of footage.
    pub fn look_through(&mut self, backdrop: &RgbaImage, view: View) {
        self.frosted = Some(frosted(backdrop, view, self.size));
    }

    /// What to lay over the background when the first cells have these weights.
    pub fn layer(&self, art: &CrystalArt, weights: &[[Weight; 2]]) -> Layer<4> {
        if !art.style.is_luminous && self.frosted.is_none() {
            return Layer::new(self.size);
        }
        let (near, wide) = rayon::join(|| self.near(art, weights), || self.wide(art, weights));
        let coarse = wide[0].size;
        let between = |at, count, coarse| Between::middle_of(at, count, coarse, art.subject.border);
        let columns: Vec<_> =
            (0..self.size.width).map(|x| between(x, self.size.width, coarse.width)).collect();

        let mut haze = Layer::new(self.size);
        parallel::for_each_row(&mut haze.samples, self.size.width, 1, &|y, row| {
            let rows = between(y, self.size.height, coarse.height);
            let [middle, far] = wide.each_ref().map(|layer| layer.row_between(rows));
            let frosted = self.frosted.as_ref().map(|frosted| frosted.row(y));
            for (x, ((sample, column), &[near])) in
                row.iter_mut().zip(&columns).zip(near.row(y)).enumerate()
            {
                let coverage = Coverage { near, middle: column.of(&middle), far: column.of(&far) };
                *sample = match frosted {
                    Some(frosted) => Self::mist(coverage, frosted[x], art.style.is_luminous),
                    None => Self::glow(coverage),
                };
            }
        });
        haze
    }

    fn near(&self, art: &CrystalArt, weights: &[[Weight; 2]]) -> Layer<1> {
        let mut layer = Layer::new(self.size);
        Self::for_each_cell(art, weights, self.size, |_, place, area| {
            layer.add(place, [area], art.subject.border)
        });
        layer.blurred(1.3, art.subject.border)
    }

    fn wide(&self, art: &CrystalArt, weights: &[[Weight; 2]]) -> [Layer<4>; 2] {
        let [width, height] =
            [self.size.width, self.size.height].map(|side| side.div_ceil(COARSENESS));
        let mut layer = Layer::new(Size { width, height });
        Self::for_each_cell(art, weights, layer.size, |number, place, area| {
            let tint = self.tints[(255.0 * art.branches.share_frozen(number)) as usize];
            layer.add(place, light::scaled(tint, area), art.subject.border);
        });
        [4.0, 16.0]
            .map(|deviation| layer.blurred(deviation / COARSENESS as f32, art.subject.border))
    }

    /// Gives each frozen cell's number, its place, and how much of a sample of `layer` it covers.
    fn for_each_cell(
        art: &CrystalArt,
        weights: &[[Weight; 2]],
        layer: Size,
        mut visit: impl FnMut(usize, [f64; 2], f32),
    ) {
        let CrystalArt { branches, style, subject, .. } = art;
        let grid = branches.tree.size();
        let per_cell = grid.sides().map(f64::recip);
        let samples_per_cell = layer.area() as f32 / grid.area() as f32;
        let cells = weights.iter().zip(branches.tree.cells()).enumerate();
        for (number, (&[weight, _], cell)) in cells {
            let is_hidden = number < branches.roots && subject.hides_start_at(cell.x(), cell.y());
            if is_hidden || weight == Weight::of(0) {
                continue;
            }
            let ([x, y], pen) = (branches.point(number), style.pen(weight));
            visit(
                number,
                [x * per_cell[0], y * per_cell[1]],
                2.0 * pen.radius * branches.scale * branches.scale * samples_per_cell,
            );
        }
    }

    fn glow(Coverage { near, middle, far }: Coverage) -> Light {
        let close = light::scaled(middle, 0.36 + 0.5 * near / middle[3].max(1e-4));
        let glow = light::sum(close, light::scaled(far, 0.28));
        // A pale glow is held to the brightness of a deep one, and the faintest is left out.
        let strength = (0.25 * glow[3] / light::luminance(glow).max(1e-6)).min(1.0);
        light::scaled(glow, (strength - 0.0015 / glow[3].max(1e-6)).max(0.0))
    }

    /// Glass near ice is frosted, and closer still is coated in fine rime.
    fn mist(Coverage { near, middle, .. }: Coverage, frosted: Light, is_luminous: bool) -> Light {
        let fog = (11.0 * middle[3]).min(1.0);
        let fog = light::scaled(frosted, fog * (2.0 - fog));
        // White ice would vanish on a bright picture, so there it casts a shadow instead.
        let rime = if is_luminous {
            let shade = (2.2 * light::luminance(frosted) - 0.3).clamp(0.0, 1.0);
            let tint = light::scaled(middle, 1.0 / middle[3].max(1e-4));
            light::scaled(
                light::mix(tint, [0.06, 0.09, 0.15, 1.0], shade),
                (near * (0.45 + 1.4 * shade)).min(0.7),
            )
        } else {
            light::scaled([1.0; 4], (2.0 * near).min(0.7))
        };
        light::over(rime, fog)
    }
}

/// The backdrop, blurred and drawn towards a cold grey, spread over the grid as the haze is.
fn frosted(backdrop: &RgbaImage, view: View, size: Size) -> Layer<4> {
    const COLD_GREY: Light = [0.17, 0.27, 0.44, 1.0];
    // The grid may reach past the picture. There the picture's border is repeated.
    let shown = [(0, size.width, view.picture.width), (1, size.height, view.picture.height)];
    let [(left, width), (top, height)] = shown.map(|(axis, samples, pixels)| {
        let margin = (view.share_of_area(axis, 0) * samples as f64) as usize;
        (margin, samples.saturating_sub(2 * margin).clamp(1, pixels))
    });
    let whole = [0.0, 0.0, backdrop.width().into(), backdrop.height().into()];
    let small = artwork::resample(backdrop, whole, Size { width, height });
    let mut layer = Layer::new(size);
    for (at, sample) in layer.samples.iter_mut().enumerate() {
        let x = (at % size.width).saturating_sub(left).min(width - 1);
        let y = (at / size.width).saturating_sub(top).min(height - 1);
        let [red, green, blue, _] = small[(x as u32, y as u32)].0;
        *sample = light::mix(SRGB.opaque([red, green, blue]), COLD_GREY, 0.2);
    }
    layer.blurred(3.5, Border::Repeat)
}

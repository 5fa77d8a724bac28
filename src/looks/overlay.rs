//! Logos and lettering, drawn over the frost at the picture's own resolution.

use image::RgbaImage;

use super::layer::Layer;
use crate::grid::Size;
use crate::light::{Light, SRGB};
use crate::media::artwork::{Artwork, Stencil};
use crate::picture::{Color, Rgb, View, with_alpha};

pub(super) struct Overlay {
    /// Where its top left pixel lies in the picture.
    pub corner: [usize; 2],
    pub pixels: RgbaImage,
}

impl Overlay {
    /// None if it is hidden, or out of the picture.
    pub fn new(
        stencil: &Stencil,
        ice_color: Option<Color>,
        lettering: Rgb,
        view: View,
    ) -> Option<Self> {
        /// In cells. A soft edge reaches a little past the solid part.
        const MARGIN: f64 = 2.0;
        let color = match (ice_color.map(Color::rgb), &stencil.artwork) {
            (Some(color), _) => Some(color?),
            (None, Artwork::Lettering(_)) => Some(lettering),
            (None, Artwork::Logo(_)) => None,
        };
        let Stencil { artwork, crop, cells, .. } = stencil;
        let at = |x: i64, y: i64, margin: f64| {
            view.to_pixels([x as f64 + margin, y as f64 + margin]).map(f64::from)
        };
        let (start, end) = (at(cells.left, cells.top, 0.0), at(cells.right, cells.bottom, 0.0));
        let corner = at(cells.left, cells.top, -MARGIN).map(|side| side as usize);
        let [right, bottom] =
            at(cells.right, cells.bottom, MARGIN).map(|side| side.ceil() as usize);
        let width = right.min(view.picture.width).checked_sub(corner[0] + 1)? + 1;
        let height = bottom.min(view.picture.height).checked_sub(corner[1] + 1)? + 1;

        let step = [0, 1].map(|axis| crop[2 + axis] / (end[axis] - start[axis]));
        let [left, top] =
            [0, 1].map(|axis| crop[axis] + (corner[axis] as f64 - start[axis]) * step[axis]);
        let region = [left, top, width as f64 * step[0], height as f64 * step[1]];
        let mut pixels = artwork.draw(region, Size { width, height });
        if let Some(color) = color {
            pixels.pixels_mut().for_each(|pixel| pixel.0 = with_alpha(color, pixel[3]));
        }
        Some(Self { corner, pixels })
    }

    /// Its light in up to `count` pixels from `[x, y]` rightwards, each with how far right it is.
    pub fn row(&self, [x, y]: [usize; 2], count: usize) -> impl Iterator<Item = (usize, Light)> {
        let mut rows = self.pixels.as_chunks::<4>().0.chunks(self.pixels.width() as usize);
        let row = y.checked_sub(self.corner[1]).and_then(|y| rows.nth(y)).unwrap_or_default();
        let lights =
            row.iter().skip(x.saturating_sub(self.corner[0])).map(|&pixel| SRGB.decode(pixel));
        (self.corner[0].saturating_sub(x)..count).zip(lights)
    }

    /// The layer has a sample for each pixel of the picture.
    pub fn add_cover_to(&self, layer: &mut Layer<1>) {
        for ([x, y], light) in self.visible() {
            let [cover] = &mut layer.samples[y * layer.size.width + x];
            *cover = cover.max(light[3]);
        }
    }

    /// The light of the solid pixels that have a clear one beside them.
    pub fn outline(&self) -> impl Iterator<Item = Light> {
        let pairs = self.pixels.as_chunks::<4>().0.windows(2);
        let edges = pairs.filter(|pair| (pair[0][3] > 127) != (pair[1][3] > 127));
        edges.map(|pair| SRGB.decode(if pair[0][3] > 127 { pair[0] } else { pair[1] }))
    }

    /// The place in the picture and the light of each pixel that is not clear.
    pub fn visible(&self) -> impl Iterator<Item = ([usize; 2], Light)> {
        let pixels = self.pixels.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 0);
        pixels.map(|(x, y, pixel)| {
            ([self.corner[0] + x as usize, self.corner[1] + y as usize], SRGB.decode(pixel.0))
        })
    }
}

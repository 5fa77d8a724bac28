//! Zooming out: each pixel is a block of cells averaged in linear light, matched to a palette.

use std::collections::HashMap;

use super::quantize::nearest_index;
use super::{Palette, Raster, Rgba, Scale, distance_squared};
use crate::grid::Size;
use crate::light::{self, Light, SRGB};

const MAX_COLORS: usize = 255;

pub(crate) struct ZoomOut {
    /// The colours that blocks can have.
    pub palette: Palette,
    cell_colors: Vec<Light>,
    block: usize,
    /// The last frame, before and after. Only blocks that differ from it are averaged again.
    cells: Raster,
    pixels: Raster,
    nearest: HashMap<Rgba, u8>,
}

impl ZoomOut {
    pub fn new(cell_palette: &Palette, cells: Size, scale: Scale) -> Self {
        let cell_colors: Vec<_> =
            cell_palette.colors.iter().map(|&color| SRGB.decode(color)).collect();
        let mut colors = mixes(&cell_colors, scale.shrink, cell_palette.noisy > 1);
        colors[0] = cell_palette.colors[0];
        Self {
            palette: Palette { colors, noisy: cell_palette.noisy },
            cell_colors,
            block: scale.shrink,
            cells: Raster::new(cells),
            pixels: Raster::new(scale.picture(cells)),
            nearest: HashMap::new(),
        }
    }

    pub fn shrink(&mut self, cells: &Raster) -> Raster {
        /// Blocks are compared this many at a time.
        const STRETCH: usize = 16;
        let (block, Size { width, height }) = (self.block, cells.size);
        for y in 0..self.pixels.size.height {
            let rows = y * block..height.min((y + 1) * block);
            for first in (0..self.pixels.size.width).step_by(STRETCH) {
                let stretch = first * block..width.min((first + STRETCH) * block);
                let is_same =
                    |y| cells.row(y)[stretch.clone()] == self.cells.row(y)[stretch.clone()];
                if rows.clone().all(is_same) {
                    continue;
                }
                for (x, left) in (first..).zip(stretch.step_by(block)) {
                    let rows = rows.clone().map(|y| &cells.row(y)[left..width.min(left + block)]);
                    self.pixels.row_mut(y)[x] = self.index_of_mean(rows.flatten());
                }
            }
        }
        self.cells.indices.copy_from_slice(&cells.indices);
        self.pixels.clone()
    }

    fn index_of_mean<'a>(&mut self, cells: impl Iterator<Item = &'a u8>) -> u8 {
        let mut total = [0.0; 4];
        let mut count = 0.0;
        let mut any = 0;
        for &index in cells {
            let color = self.cell_colors[usize::from(index)];
            total = std::array::from_fn(|channel| total[channel] + f64::from(color[channel]));
            (count, any) = (count + 1.0, any | index);
        }
        if any == 0 {
            return 0;
        }
        let mean = SRGB.encode(total.map(|total| (total / count) as f32));
        *self.nearest.entry(mean).or_insert_with(|| nearest_index(&self.palette.colors, mean))
    }
}

/// A palette for blocks of background, colour 1 if it is `common`, and any one other colour.
///
/// From many such mixes it picks, again and again, the one that is worst served so far. That
/// bounds the error of every mix, and is exact when there are few.
fn mixes(colors: &[Light], block: usize, is_second_common: bool) -> Vec<Rgba> {
    let parts = (block * block).min(16);
    let mix = |color: Light, own: usize, second: usize| {
        let weighted = [(color, own), (colors[1], second), (colors[0], parts - own - second)];
        let shares = weighted.map(|(color, n)| light::scaled(color, n as f32 / parts as f32));
        SRGB.encode(shares.into_iter().fold([0.0; 4], light::sum))
    };
    // The second colour is dim, so it needs fine steps alone and few beside anything else.
    let most_second = |own: usize| match is_second_common {
        true if own == 0 || colors.len() <= 3 => parts - own,
        true => (parts - own) / 3,
        false => 0,
    };
    let mut candidates: Vec<(u32, Rgba)> = Vec::new();
    for (&color, own) in
        colors[1..].iter().flat_map(|color| (0..=parts).map(move |own| (color, own)))
    {
        candidates.extend((0..=most_second(own)).map(|second| (u32::MAX, mix(color, own, second))));
    }

    // These fill most of a picture, so they are exact.
    let mut wanted: Vec<Rgba> =
        (0..=most_second(0)).rev().map(|second| mix(colors[0], 0, second)).collect();
    let mut chosen = Vec::new();
    while chosen.len() < MAX_COLORS {
        let worst_served = candidates.iter().max().filter(|(error, _)| *error > 0);
        let Some(color) = wanted.pop().or(worst_served.map(|&(_, color)| color)) else { break };
        chosen.push(color);
        for (error, mix) in &mut candidates {
            *error = distance_squared(color, *mix).min(*error);
        }
    }
    chosen
}

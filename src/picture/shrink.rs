//! Zooming out: each pixel is the mean colour of a block of cells, matched to a palette of mixes.

use std::sync::atomic::{AtomicU8, Ordering};

use rayon::prelude::*;

use super::{Palette, Raster, Rgb, distance_squared};
use crate::grid::Size;

const MAX_COLORS: usize = 255;

pub(super) struct Shrinker {
    pub palette: Palette,
    shade_colors: [[u64; 3]; 256],
    block: usize,
    /// For each 24-bit colour, 1 more than its nearest index, or 0 if that is not known yet.
    nearest: Vec<AtomicU8>,
}

impl Shrinker {
    pub fn new(shades: Palette, block: usize) -> Self {
        let color_of =
            |shade: usize| shades.colors.get(shade).map_or([0; 3], |color| color.map(u64::from));
        Self {
            shade_colors: std::array::from_fn(color_of),
            palette: Palette { colors: mixes(&shades.colors, block), ..shades },
            block,
            nearest: (0..1 << 24).map(|_| AtomicU8::new(0)).collect(),
        }
    }

    pub fn shrink(&self, shades: &Raster, size: Size) -> Raster {
        let mut picture = Raster::new(size);
        let blocks = shades.indices.par_chunks(self.block * shades.size.width);
        picture.indices.par_chunks_mut(size.width).zip(blocks).for_each(|(pixels, cells)| {
            let rows = cells.chunks_exact(shades.size.width);
            for (x, pixel) in pixels.iter_mut().enumerate() {
                let columns = x * self.block..shades.size.width.min((x + 1) * self.block);
                let (mut sum, mut any_shade) = ([0; 3], 0);
                for &shade in rows.clone().flat_map(|row| &row[columns.clone()]) {
                    let color = self.shade_colors[usize::from(shade)];
                    sum = std::array::from_fn(|channel| sum[channel] + color[channel]);
                    any_shade |= shade;
                }
                if any_shade != 0 {
                    let count = (rows.len() * columns.len()) as u64;
                    *pixel = self.index_of(sum.map(|total| ((total + count / 2) / count) as u8));
                }
            }
        });
        picture
    }

    fn index_of(&self, color @ [red, green, blue]: Rgb) -> u8 {
        let memo = &self.nearest[u32::from_be_bytes([0, red, green, blue]) as usize];
        memo.load(Ordering::Relaxed).checked_sub(1).unwrap_or_else(|| {
            let distances = self.palette.colors.iter().map(|&other| distance_squared(color, other));
            let index = distances.zip(0..u8::MAX).min().map_or(0, |(_, index)| index);
            memo.store(index + 1, Ordering::Relaxed);
            index
        })
    }
}

/// A palette for blocks of background, shade 1 (vapor, say) and any one other shade.
///
/// From many such mixes it picks, again and again, the one that is worst served so far. That
/// bounds the error of every mix, and is exact when there are few.
fn mixes(shades: &[Rgb], block: usize) -> Vec<Rgb> {
    let parts = (block * block).min(16) as u32;
    let mut candidates: Vec<(u32, Rgb)> = Vec::new();
    for &shade in &shades[1..] {
        for own in 0..=parts {
            // Shade 1 is dim, so it needs fine steps alone and few beside anything else.
            let most = if own == 0 || shades.len() <= 3 { parts - own } else { (parts - own) / 3 };
            candidates.extend((0..=most).map(|dim| {
                let weighted = [(shade, own), (shades[1], dim), (shades[0], parts - own - dim)];
                let total = |channel: usize| {
                    weighted.iter().map(|(color, n)| u32::from(color[channel]) * n).sum::<u32>()
                };
                (
                    u32::MAX,
                    std::array::from_fn(|channel| ((total(channel) + parts / 2) / parts) as u8),
                )
            }));
        }
    }

    // The first candidates are the mixes of background and shade 1, which fill most of a picture.
    let mut wanted: Vec<Rgb> =
        candidates[..=parts as usize].iter().rev().map(|&(_, color)| color).collect();
    let mut colors = Vec::new();
    while colors.len() < MAX_COLORS {
        let worst_served =
            candidates.iter().max().filter(|(error, _)| *error > 0).map(|&(_, color)| color);
        let Some(color) = wanted.pop().or(worst_served) else { break };
        colors.push(color);
        candidates
            .iter_mut()
            .for_each(|(error, mix)| *error = distance_squared(color, *mix).min(*error));
    }
    colors
}

//! Life zoomed out: a pixel is as bright as its block of cells is full, but never dim.
//!
//! A true average would leave a glider in a large block invisible. The work follows the live cells
//! and the pixels, however many dead cells lie between.

use super::ages::age_colors;
use crate::error::Result;
use crate::life::World;
use crate::picture::light::{self, SRGB};
use crate::picture::{Colors, Palette, Picture, Raster, View};
use crate::scene::Shot;
use crate::scene::painter::Painter;

/// How many brightnesses a block that holds anything can have.
const LEVELS: u32 = 8;
/// The least of them, in linear light.
const FLOOR: f32 = 0.45;

pub(super) struct Density {
    pixels: Raster,
    palette: Palette,
    block: u32,
    ages: u8,
    /// The live cells under each pixel, and the pixels for which that is not 0. The second of each
    /// pair is for the tick before.
    counts: [Vec<u16>; 2],
    occupied: [Vec<u32>; 2],
}

impl Density {
    pub fn new(colors: &Colors, view: View) -> Self {
        let (mut palette, age_colors) = (Palette::new(colors, 2), age_colors(colors));
        let background = SRGB.decode(palette.colors[0]);
        for (&color, level) in
            age_colors.iter().flat_map(|color| (0..LEVELS).map(move |level| (color, level)))
        {
            let share = FLOOR + (1.0 - FLOOR) * level as f32 / (LEVELS - 1) as f32;
            // Dark ink needs more than light does, since linear light makes it look pale.
            let is_darker = light::luminance(SRGB.opaque(color)) < light::luminance(background);
            let share = if is_darker { share.sqrt().sqrt() } else { share };
            palette.colors.push(SRGB.encode(light::mix(background, SRGB.opaque(color), share)));
        }
        let size = view.scale().picture(view.cells());
        Self {
            pixels: Raster::new(size),
            palette,
            block: view.scale().cells() as u32,
            ages: age_colors.len() as u8,
            counts: [vec![0; size.cells()], vec![0; size.cells()]],
            occupied: Default::default(),
        }
    }
}

impl Painter<World> for Density {
    fn paint(&mut self, _: &World, shot: &Shot) -> Result<Picture> {
        Ok(shot.view.draw_squares(self.pixels.clone(), &self.palette.clone().into(), &[]))
    }

    fn memory(&self) -> u64 {
        self.ages.into()
    }

    /// A pixel ages for as long as its count stays the same, so what is moving stands out.
    fn observe(&mut self, world: &World, view: View) {
        self.counts.swap(0, 1);
        self.occupied.swap(0, 1);
        let ([counts, counts_before], [occupied, occupied_before]) =
            (&mut self.counts, &mut self.occupied);
        occupied.drain(..).for_each(|at| counts[at as usize] = 0);
        let (block, width) = (self.block as usize, self.pixels.size.width);
        world.space.for_each_cell_in(view.area, |x, y| {
            let at = y / block * width + x / block;
            occupied.extend((counts[at] == 0).then_some(at as u32));
            counts[at] = counts[at].saturating_add(1);
        });

        let indices = &mut self.pixels.indices;
        let emptied = occupied_before.iter().map(|&at| at as usize).filter(|&at| counts[at] == 0);
        emptied.for_each(|at| indices[at] = 0);
        let full = self.block.saturating_mul(self.block).min(u16::MAX.into());
        for at in occupied.iter().map(|&at| at as usize) {
            let age = match counts[at] == counts_before[at] {
                true => ((indices[at] - 1) / LEVELS as u8 + 1).min(self.ages - 1),
                false => 0,
            };
            let level = (u32::from(counts[at]) * LEVELS - 1) / full;
            indices[at] = 1 + age * LEVELS as u8 + level as u8;
        }
    }
}

//! Gives a camera's picture the ages and the trails of a close-up, while they mean something.

use std::collections::VecDeque;

use super::ages::{Ages, age_shares, ink};
use crate::grid::Rect;
use crate::life::World;
use crate::looks::Shot;
use crate::looks::easing::smoothstep;
use crate::looks::shades::{LEVELS_PER_SHADE, SHADES, add_shades, shade_of};
use crate::parallel;
use crate::picture::{Colors, Palette, Raster, View};
use crate::random::mix;

/// They fade in between these pixels a cell, and out between these ticks a frame.
const ZOOMS: [f32; 2] = [1.5, 3.5];
const PACES: [f32; 2] = [2.0, 16.0];
/// A pixel that is brighter than this is on a line, and shows no trail.
const BRIGHTEST_TRAIL: u8 = 8;

pub(super) struct Tint {
    ages: Ages,
    /// The last few ticks, since the camera may go anywhere in them. Each is read this far along.
    recent: VecDeque<(World, (i64, i64))>,
    last_area: Rect,
    /// Where the trail starts in the palette. The shades of each age after the newborn's follow it.
    first_index: u8,
}

impl Tint {
    /// Adds its colours to the palette. None if the theme has no ages and no trails.
    pub fn new(colors: &Colors, palette: &mut Palette) -> Option<Self> {
        let ages = Some(Ages::new(colors, Rect::default())).filter(|ages| ages.memory() > 1)?;
        let first_index = palette.colors.len() as u8;
        palette.colors.extend(&ages.palette.colors[1..=ages.trail.into()]);
        for share in age_shares(colors).skip(1) {
            add_shades(palette, LEVELS_PER_SHADE, &ink(colors, share));
        }
        Some(Self { ages, recent: VecDeque::new(), last_area: Rect::default(), first_index })
    }

    /// It starts to remember before anything shows, so that the ages are right by then.
    pub fn memory(&self, &Shot { view, pace, .. }: &Shot) -> u64 {
        let is_near = view.pixels_per_cell() > ZOOMS[0] / 2.0 && pace < 2.0 * PACES[1];
        if is_near || pace <= 1.0 { self.ages.memory() } else { 0 }
    }

    pub fn observe(&mut self, world: &World, view: View) {
        if self.recent.len() as u64 == self.ages.memory() {
            self.recent.pop_front();
        }
        self.recent.push_back((world.clone(), (0, 0)));
        self.last_area = view.area;
    }

    pub fn close_loop(&mut self, first: View) {
        let travel = (self.last_area.left - first.area.left, self.last_area.top - first.area.top);
        self.recent.iter_mut().for_each(|(_, shift)| *shift = travel);
    }

    /// `raster` has the newborn's shades.
    pub fn apply(&mut self, raster: &mut Raster, &Shot { view, pace, .. }: &Shot) {
        let slowness = 1.0 - smoothstep(PACES.map(libm::log2f), libm::log2f(pace.max(1.0)));
        let strength = smoothstep(ZOOMS, view.pixels_per_cell()) * slowness;
        if strength == 0.0 {
            return;
        }
        self.ages.restart(view.area);
        self.recent.iter().for_each(|(world, shift)| self.ages.age(world, *shift));
        let Ages { cells, area, trail, .. } = &self.ages;
        let [columns, rows] = [0, 1].map(|axis| cells_under(view, axis));
        // Each cell rounds in its own way, so that a fade has no steps.
        let faded = |steps: u8, share: f32, x: usize, y: usize| {
            let place = mix(mix((area.left + x as i64) as u64) ^ (area.top + y as i64) as u64);
            (f32::from(steps) * share + (place % 256) as f32 / 256.0) as u8
        };
        let tint_row = |number: usize, pixels: &mut [u8]| {
            let [y, next_y] = rows[number];
            let (row, next_row) = (cells.row(y), cells.row(next_y));
            for (pixel, &[x, next_x]) in pixels.iter_mut().zip(&columns) {
                let near = [row[x], row[next_x], next_row[x], next_row[next_x]];
                if near == [0; 4] {
                    continue;
                } else if *pixel <= BRIGHTEST_TRAIL && (1..=*trail).contains(&near[0]) {
                    if let Some(step) = faded(near[0], strength, x, y).checked_sub(1) {
                        *pixel = self.first_index + step;
                    }
                } else if let Some(live) = near.iter().position(|index| index > trail) {
                    let (x, y) = ([x, next_x][live % 2], [y, next_y][live / 2]);
                    // Colours go by the square root of the age.
                    let age = faded(near[live] - trail - 1, strength * strength, x, y);
                    if let Some(shade) = shade_of(*pixel).filter(|_| age > 0) {
                        *pixel = self.first_index + trail + (age - 1) * SHADES + shade;
                    }
                }
            }
        };
        parallel::for_each_row(&mut raster.indices, view.picture.width, 32, &tint_row);
    }
}

/// For each column or row of pixels, the cell of the view at its middle, and the next nearest.
fn cells_under(view: View, axis: usize) -> Vec<[usize; 2]> {
    let area = view.area;
    let (first, count) = [(area.left, area.width()), (area.top, area.height())][axis];
    let corner = view.pixel_of(axis, first);
    let cell = |pixel: f64| {
        (((pixel - corner) / f64::from(view.pixels_per_cell())) as i64).clamp(0, count - 1) as usize
    };
    let under = |pixel: usize| {
        let [before, own, after] = [-0.25, 0.5, 1.25].map(|offset| cell(pixel as f64 + offset));
        [own, if before == own { after } else { before }]
    };
    (0..view.picture.sides()[axis] as usize).map(under).collect()
}

//! Life at any zoom, coloured by how much of each pixel is alive.
//!
//! From a pixel a cell upwards that is exact, in linear light. Further out a true average would
//! leave a glider invisible, so the picture is exposed for what is in it, as a camera's would be.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::ages::ink;
use super::coverage::{BAND_ROWS, Filter, STRETCH, Stretch, coverage};
use super::exposure::Exposure;
use super::tint::Tint;
use crate::error::Result;
use crate::life::World;
use crate::looks::easing::smoothstep;
use crate::looks::shades::{add_shades, level_of};
use crate::looks::{Painter, Shot};
use crate::parallel;
use crate::picture::{Colors, Indexed, Palette, Picture, Raster, Theme, View};

/// The radius of a speck's halo, as a share of the picture's longer side.
const HALO_RADIUS: f32 = 0.01;
/// Lines fade in between these pixels a cell, up to this brightness.
const LINE_ZOOMS: [f32; 2] = [5.0, 12.0];
const LINE_BRIGHTNESS: f32 = 0.022;

pub(crate) struct Density {
    palette: Arc<Palette>,
    tint: Option<Tint>,
    has_lines: bool,
    line_brightness: f32,
    simd: Level,
    has_shown_a_cell: bool,
}

impl Density {
    pub fn new(colors: &Colors, grid: Option<bool>, level: Level, view: View) -> Self {
        let mut palette = Palette::new(colors, 0);
        add_shades(&mut palette, 1, &ink(colors, 0.0));
        let tint = if view.is_sharp() { None } else { Tint::new(colors, &mut palette) };
        let line_brightness =
            if super::lines_are_gaps(colors, grid) { 0.0 } else { LINE_BRIGHTNESS };
        let has_lines = grid.unwrap_or(colors.theme != Theme::Classic);
        Self {
            palette: Arc::new(palette),
            tint,
            has_lines,
            line_brightness,
            simd: level,
            has_shown_a_cell: false,
        }
    }

    /// How much of each column of pixels, or each row, is a line.
    fn lines(&self, view: View, axis: usize) -> Vec<f32> {
        let zoom = view.pixels_per_cell();
        let count = view.picture.sides()[axis] as usize;
        let mut lines = vec![0.0; count + STRETCH];
        let strength = if self.has_lines { smoothstep(LINE_ZOOMS, zoom) } else { 0.0 };
        let edges =
            [view.area.left..view.area.right, view.area.top..view.area.bottom][axis].clone();
        for edge in edges.take_while(|_| strength > 0.0).map(|cell| view.pixel_of(axis, cell)) {
            let half = f64::from(zoom / 32.0).max(0.5);
            for (pixel, line) in lines
                .iter_mut()
                .enumerate()
                .take((edge + half + 2.0) as usize)
                .skip((edge - half - 1.0) as usize)
            {
                *line += strength * Filter(1.0).weight(pixel, [edge - half, edge + half]);
            }
        }
        lines
    }
}

/// The level of a pixel, if these shares of its column and its row are lines.
#[inline(always)]
fn under_lines(brightness: f32, line: f32, [column, row]: [f32; 2]) -> u8 {
    level_of(line + (brightness - line) * (1.0 - column) * (1.0 - row))
}

impl Painter<World> for Density {
    fn paint(&mut self, world: &World, shot @ &Shot { view, .. }: &Shot) -> Result<Picture> {
        let bands = coverage(&*world.space.to_tree(view.area)?, view);
        self.has_shown_a_cell |=
            bands.iter().flatten().any(|stretch| stretch.cover != [0.0; STRETCH]);
        let exposure = Exposure::new(&bands, view, self.simd);
        let width = view.picture.width;
        let [columns, rows] = [0, 1].map(|axis| self.lines(view, axis));
        let mut raster = Raster::new(view.picture);
        let line_brightness = self.line_brightness;
        let has_lines = columns.iter().chain(&rows).any(|&line| line > 0.0);

        let paint_row = |y: usize, pixels: &mut [u8]| {
            let stretches = &bands[y / BAND_ROWS];
            let [first, end] =
                [y, y + 1].map(|y| stretches.partition_point(|at| at.start < y * width));
            let row = rows[y];
            dispatch!(self.simd, _ => {
                if has_lines {
                    for (pixel, &column) in pixels.iter_mut().zip(&columns) {
                        *pixel = under_lines(0.0, line_brightness, [column, row]);
                    }
                }
                for Stretch { start, cover } in &stretches[first..end] {
                    let left = start - y * width;
                    let (columns, mut levels) = (&columns[left..left + STRETCH], [0; STRETCH]);
                    for at in 0..STRETCH {
                        let brightness = exposure.brightness(cover[at]);
                        levels[at] = under_lines(brightness, line_brightness, [columns[at], row]);
                    }
                    let count = STRETCH.min(width - left);
                    pixels[left..left + count].copy_from_slice(&levels[..count]);
                }
            })
        };
        parallel::for_each_row(&mut raster.indices, width, 32, &paint_row);
        if exposure.halo > 0.0 {
            add_halos(&mut raster, &bands, &exposure);
        }
        self.tint.iter_mut().for_each(|tint| tint.apply(&mut raster, shot));
        Ok(Picture::Indexed(Indexed { raster, magnify: 1, palette: self.palette.clone() }))
    }

    fn observe(&mut self, world: &World, view: View) {
        self.tint.iter_mut().for_each(|tint| tint.observe(world, view));
    }

    fn memory(&self, shot: &Shot) -> u64 {
        self.tint.as_ref().map_or(0, |tint| tint.memory(shot))
    }

    fn close_loop(&mut self, first: View) {
        self.tint.iter_mut().for_each(|tint| tint.close_loop(first));
    }

    fn has_shown_nothing(&self) -> bool {
        !self.has_shown_a_cell
    }
}

fn add_halos(raster: &mut Raster, bands: &[Vec<Stretch>], exposure: &Exposure) {
    let size = raster.size;
    let radius = (HALO_RADIUS * size.longer_side() as f32).clamp(3.0, 24.0) as usize;
    for (at, &cover) in bands
        .iter()
        .flatten()
        .flat_map(|stretch| (stretch.start..).zip(&stretch.cover))
        .filter(|(_, cover)| **cover > 0.0)
    {
        let x = at % size.width;
        let y = at / size.width;
        let strength = exposure.halo * exposure.presence(cover);
        let around = |at: usize, side: usize| at.saturating_sub(radius)..side.min(at + radius + 1);
        for (column, row) in around(y, size.height)
            .flat_map(|row| around(x, size.width).map(move |column| (column, row)))
        {
            let nearness = 1.0
                - (column.abs_diff(x).pow(2) + row.abs_diff(y).pow(2)) as f32
                    / (radius * radius) as f32;
            let pixel = &mut raster.row_mut(row)[column];
            *pixel =
                level_of(strength * nearness.max(0.0).powi(2) / (1.0 + 16.0 * (1.0 - nearness)))
                    .max(*pixel);
        }
    }
}

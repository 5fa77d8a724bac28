//! Life at any zoom, coloured by how much of each pixel is alive.
//!
//! From a pixel a cell upwards that is exact, in linear light. Further out a true average would
//! leave a glider invisible, so the picture is exposed for what is in it, as a camera's would be.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::coverage::{BAND_ROWS, Filter, STRETCH, Stretch, coverage};
use super::exposure::Exposure;
use super::tint::Tint;
use crate::error::Result;
use crate::life::World;
use crate::light::{self, SRGB};
use crate::looks::easing::smoothstep;
use crate::looks::{Painter, Shot};
use crate::parallel;
use crate::picture::{Colors, Indexed, Palette, Picture, Raster, Rgba, Theme, View};

/// A pixel's index is this times the square root of its brightness.
pub(super) const BRIGHTEST: u8 = 95;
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
        palette.colors.extend((1..=BRIGHTEST).map(|index| shade(colors, index, 0.0)));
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

/// The colour of a pixel with this index, if a whole cell's is `share` of the way along the ramp.
pub(super) fn shade(colors: &Colors, index: u8, share: f64) -> Rgba {
    let background = SRGB.decode(Palette::new(colors, 0).colors[0]);
    let root = f32::from(index) / f32::from(BRIGHTEST);
    let clear = 1.0 - root * root;
    let color = SRGB.opaque(colors.along_ramp(share + (0.88 - share) * f64::from(clear)));
    // Dark ink needs more than light does, since linear light makes it look pale.
    let is_darker = light::luminance(color) < light::luminance(background);
    SRGB.encode(light::mix(color, background, if is_darker { clear.powi(4) } else { clear }))
}

#[inline(always)]
fn index_of(brightness: f32) -> u8 {
    light::rounded(f32::from(BRIGHTEST) * brightness.clamp(0.0, 1.0).sqrt()) as u8
}

/// The grid lines that cross one row of pixels.
struct RowLines<'a> {
    /// How much of each column is a line, and how much of this row.
    columns: &'a [f32],
    row: f32,
    brightness: f32,
}

impl RowLines<'_> {
    #[inline(always)]
    fn over(&self, brightness: f32, column: f32) -> u8 {
        index_of(
            self.brightness + (brightness - self.brightness) * (1.0 - column) * (1.0 - self.row),
        )
    }

    #[inline(always)]
    fn paint(&self, pixels: &mut [u8]) {
        pixels
            .iter_mut()
            .zip(self.columns)
            .for_each(|(pixel, &column)| *pixel = self.over(0.0, column));
    }

    #[inline(always)]
    fn paint_stretch(
        &self,
        pixels: &mut [u8],
        left: usize,
        cover: &[f32; STRETCH],
        exposure: &Exposure,
    ) {
        let columns = &self.columns[left..left + STRETCH];
        let mut indices = [0; STRETCH];
        for at in 0..STRETCH {
            indices[at] = self.over(exposure.brightness(cover[at]), columns[at]);
        }
        let count = STRETCH.min(pixels.len() - left);
        pixels[left..left + count].copy_from_slice(&indices[..count]);
    }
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
            let lines = RowLines { columns: &columns, row: rows[y], brightness: line_brightness };
            dispatch!(self.simd, _ => {
                if has_lines {
                    lines.paint(pixels);
                }
                for Stretch { start, cover } in &stretches[first..end] {
                    lines.paint_stretch(pixels, start - y * width, cover, &exposure);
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
                index_of(strength * nearness.max(0.0).powi(2) / (1.0 + 16.0 * (1.0 - nearness)))
                    .max(*pixel);
        }
    }
}

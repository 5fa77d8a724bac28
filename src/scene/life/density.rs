//! Life at any zoom, coloured by how much of each pixel is alive.
//!
//! From a pixel a cell upwards that is exact, in linear light. Further out a true average would
//! leave a glider invisible, so the picture is exposed for what is in it, as a camera's would be.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::coverage::{BAND_ROWS, Filter, STRETCH, Stretch, coverage};
use crate::error::Result;
use crate::life::World;
use crate::light::{self, SRGB};
use crate::picture::{Indexed, Palette, Picture, Raster, Theme, View};
use crate::scene::painter::Painter;
use crate::scene::{Settings, Shot};

/// A pixel's index is this times the square root of its brightness.
const BRIGHTEST: f32 = 95.0;
/// Exposure sets in over this many doublings of the cells across a pixel.
const EXPOSURE_DOUBLINGS: f32 = 1.6;
/// The brightness that any cells give a pixel, when little of the picture is lit and when much is.
const FLOORS: [f32; 2] = [0.85, 0.035];
/// Those two shares of the picture, as powers of two.
const LIT_SHARES: [f32; 2] = [-9.0, -1.5];
/// A pixel of the usual density is this bright.
const USUAL: f32 = 0.42;
/// In a picture that is nearly empty, specks get a halo. It sets in between these shares.
const HALO_SHARES: [f32; 2] = [-10.0, -14.0];
/// Its radius, as a share of the picture's longer side.
const HALO_RADIUS: f32 = 0.01;
/// Lines fade in between these pixels a cell, up to this brightness.
const LINE_ZOOMS: [f32; 2] = [5.0, 12.0];
const LINE_BRIGHTNESS: f32 = 0.022;

pub(super) struct Density {
    palette: Arc<Palette>,
    has_lines: bool,
    /// On clear film, lines that nobody asked for are only gaps between the cells.
    line_brightness: f32,
    simd: Level,
    has_shown_a_cell: bool,
}

/// From 0 to 1 between two values.
fn ramp([start, end]: [f32; 2], value: f32) -> f32 {
    let share = ((value - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl Density {
    pub fn new(&Settings { ref colors, grid, level, .. }: &Settings) -> Self {
        let mut palette = Palette::new(colors, 0);
        let background = SRGB.decode(palette.colors[0]);
        for root in (1..=BRIGHTEST as u8).map(|index| f32::from(index) / BRIGHTEST) {
            let color = SRGB.opaque(colors.along_ramp(0.88 * f64::from(1.0 - root * root)));
            // Dark ink needs more than light does, since linear light makes it look pale.
            let (clear, is_darker) =
                (1.0 - root * root, light::luminance(color) < light::luminance(background));
            palette.colors.push(SRGB.encode(light::mix(
                color,
                background,
                if is_darker { clear.powi(4) } else { clear },
            )));
        }
        let line_brightness =
            if colors.transparent && grid.is_none() { 0.0 } else { LINE_BRIGHTNESS };
        let has_lines = grid.unwrap_or(colors.theme != Theme::Classic);
        Self {
            palette: Arc::new(palette),
            has_lines,
            line_brightness,
            simd: level,
            has_shown_a_cell: false,
        }
    }

    /// How much of each column of pixels, or each row, is a line.
    fn lines(&self, view: View, axis: usize) -> Vec<f32> {
        let (zoom, count) = (view.pixels_per_cell(), view.picture.sides()[axis] as usize);
        let mut lines = vec![0.0; count + STRETCH];
        let strength = if self.has_lines { ramp(LINE_ZOOMS, zoom) } else { 0.0 };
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

/// Turns cover into brightness, for one picture.
struct Exposure {
    /// From 0 for none to 1.
    amount: f32,
    cells_per_pixel: f32,
    floor: f32,
    /// The cover that gives half of the rest of the brightness.
    half_cover: f32,
    halo: f32,
}

impl Exposure {
    fn new(bands: &[Vec<Stretch>], view: View, simd: Level) -> Self {
        let cells_per_pixel = view.pixels_per_cell().powi(-2);
        let mut exposure = Self {
            amount: ramp([0.0, 2.0 * EXPOSURE_DOUBLINGS], libm::log2f(cells_per_pixel)),
            cells_per_pixel,
            floor: 0.0,
            half_cover: 1.0,
            halo: 0.0,
        };
        let sums: Vec<_> =
            bands.par_iter().map(|band| dispatch!(simd, _ => exposure.sums(band))).collect();
        let [lit, roots] = [0, 1].map(|which| sums.iter().map(|sums| sums[which]).sum::<f32>());
        let lit = lit.max(1e-9);
        let share = libm::log2f(lit / view.picture.cells() as f32);
        exposure.floor = FLOORS[0] * libm::powf(FLOORS[1] / FLOORS[0], ramp(LIT_SHARES, share));
        exposure.half_cover = ((roots / lit).powi(2) * (1.0 / USUAL - 1.0)).max(f32::MIN_POSITIVE);
        exposure.halo = exposure.amount * ramp(HALO_SHARES, share);
        exposure
    }

    /// Sums the pixels' presence, and the square roots of their cover weighted by it.
    #[inline(always)]
    fn sums(&self, stretches: &[Stretch]) -> [f32; 2] {
        // Each lane has sums of its own, so that they can be vectors.
        let (mut lit, mut roots) = ([0.0; STRETCH], [0.0; STRETCH]);
        for Stretch { cover, .. } in stretches {
            for lane in 0..STRETCH {
                lit[lane] += self.presence(cover[lane]);
                roots[lane] += self.presence(cover[lane]) * cover[lane].abs().sqrt();
            }
        }
        [lit.iter().sum(), roots.iter().sum()]
    }

    /// Near 1 if there is a cell or more in the pixel.
    #[inline(always)]
    fn presence(&self, cover: f32) -> f32 {
        let cells = cover * self.cells_per_pixel;
        cells / (cells + 0.4)
    }

    #[inline(always)]
    fn brightness(&self, cover: f32) -> f32 {
        let exposed = self.floor * self.presence(cover)
            + (1.0 - self.floor) * cover / (cover + self.half_cover);
        let more = exposed - cover;
        cover + self.amount * if more > 0.0 { more } else { 0.0 }
    }
}

#[inline(always)]
fn index_of(brightness: f32) -> u8 {
    // Adding 2²³ rounds to a whole number in the lowest bits, far faster than a cast does.
    (BRIGHTEST * brightness.clamp(0.0, 1.0).sqrt() + (1 << 23) as f32).to_bits() as u8
}

impl Painter<World> for Density {
    fn paint(&mut self, world: &World, &Shot { view, .. }: &Shot) -> Result<Picture> {
        let bands = coverage(&*world.space.to_tree(view.area)?, view);
        self.has_shown_a_cell |=
            bands.iter().flatten().any(|stretch| stretch.cover != [0.0; STRETCH]);
        let (exposure, width) = (Exposure::new(&bands, view, self.simd), view.picture.width);
        let ([columns, rows], mut raster) =
            ([0, 1].map(|axis| self.lines(view, axis)), Raster::new(view.picture));
        let (line_brightness, has_lines) =
            (self.line_brightness, columns.iter().chain(&rows).any(|&line| line > 0.0));

        raster.indices.par_chunks_mut(width).enumerate().with_min_len(32).for_each(|(y, pixels)| {
let stretches = &bands[y / BAND_ROWS];
            let [first, end] = [y, y + 1].map(|y| stretches.partition_point(|stretch| stretch.start < y * width));
            dispatch!(self.simd, _ => {
                let open = 1.0 - rows[y];
                let lined = |brightness: f32, column: f32| line_brightness + (brightness - line_brightness) * (1.0 - column) * open;
                if has_lines {
                    pixels.iter_mut().zip(&columns).for_each(|(pixel, &column)| *pixel = index_of(lined(0.0, column)));
                }
                for Stretch { start, cover } in &stretches[first..end] {
                    let (left, mut indices) = (start - y * width, [0; STRETCH]);
                    let columns = &columns[left..left + STRETCH];
                    for at in 0..STRETCH {
                        indices[at] = index_of(lined(exposure.brightness(cover[at]), columns[at]));
                    }
                    let count = STRETCH.min(width - left);
                    pixels[left..left + count].copy_from_slice(&indices[..count]);
                }
            })
        });
        if exposure.halo > 0.0 {
            add_halos(&mut raster, &bands, &exposure);
        }
        Ok(Picture::Indexed(Indexed { raster, magnify: 1, palette: self.palette.clone() }))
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
        let (x, y, strength) =
            (at % size.width, at / size.width, exposure.halo * exposure.presence(cover));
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

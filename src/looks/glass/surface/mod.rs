//! Bakes the finished frost once, a tile at a time, into a value for each pixel.

mod crust;
mod nearness;
mod relief;
mod shading;
mod titles;

use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::Level;
use rayon::prelude::*;

use self::relief::{RidgeTile, Surroundings};
pub(super) use self::shading::Optics;
use super::growth::{Growth, grow};
use super::noise::{Rng, noise};
use super::pane::Pane;
use super::tuning::*;
use super::vec2::Vec2;
use crate::error::Result;
use crate::grid::Size;
use crate::looks::Progress;
use crate::looks::layer::{Between, Border, Layer};
use crate::looks::subject::Subject;
use crate::picture::View;

/// A coarser picture is shaded at least this finely, and then averaged as a camera would.
const LEAST_SAMPLES_PER_UNIT: f32 = 2.4;
const MOST_SAMPLES_PER_PIXEL: usize = 8;
const TILE_SAMPLES: usize = 160;

/// The finished frost, at no resolution yet.
pub(super) struct Surface {
    pub pane: Pane,
    growth: Growth,
    nearness: Layer<4>,
    grain: Layer<4>,
    crust: Layer<4>,
    titles: Option<Layer<4>>,
    thickness: f32,
    level: Level,
}

impl Surface {
    pub fn new(subject: &Subject, progress: Progress) -> Result<Self> {
        let pane = Pane::new(subject);
        let mut rng = Rng::new(subject.seed, "textures");
        let (growth, (grain, crust, titles)) = rayon::join(
            || grow(subject, &pane, progress),
            || {
                (
                    noise(Size { width: 256, height: 256 }, 0.9, &mut rng),
                    crust::tile(&mut rng),
                    titles::layer(subject, &pane),
                )
            },
        );
        let growth = growth?;
        let thickness = subject.thickness;
        let level = subject.level;
        let nearness = nearness::survey(&pane, &growth.ridges);
        Ok(Self { pane, growth, nearness, grain, crust, titles, thickness, level })
    }

    /// The time that a web takes to spread one unit.
    pub fn web_pace(&self) -> f32 {
        (2.5 * self.growth.pace).min(0.02)
    }

    /// `pack` is given each pixel's optics and its number, in reading order.
    pub fn bake<T: Copy + Default + Send>(
        &self,
        view: View,
        progress: Progress,
        pack: impl Fn(Optics, usize) -> T + Sync,
    ) -> Result<Vec<T>> {
        let tiling = Tiling::new(view, &self.pane);
        let width = view.picture.width;
        let ridges = tiling.sort(self);
        let done = AtomicUsize::new(0);
        let mut pixels = vec![T::default(); view.picture.cells()];
        let bands =
            pixels.par_chunks_mut(tiling.side * width).zip(ridges.par_chunks(tiling.count.width));
        bands.enumerate().with_max_len(1).try_for_each(|(row, (band, tiles))| {
            for (column, listed) in tiles.iter().enumerate() {
                let [left, top] = [column, row].map(|tile| tile * tiling.side);
                let size =
                    Size { width: tiling.side.min(width - left), height: band.len() / width };
                let optics = self.bake_tile(&tiling, [left, top], size, listed);
                for (start, optics) in (left..).step_by(width).zip(optics.chunks(size.width)) {
                    (start..)
                        .zip(optics)
                        .for_each(|(at, &optics)| band[at] = pack(optics, top * width + at));
                }
                progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / ridges.len() as f64)?;
            }
            Ok(())
        })?;
        Ok(pixels)
    }

    /// `corner` and `pixels` are the tile's place and size in the picture.
    fn bake_tile(
        &self,
        tiling: &Tiling,
        corner: [usize; 2],
        pixels: Size,
        listed: &[(u32, Vec2)],
    ) -> Vec<Optics> {
        let Tiling { per_pixel, margin, scale, .. } = *tiling;
        let [width, height] =
            [pixels.width, pixels.height].map(|side| side * per_pixel + 2 * margin);
        let corner = corner.map(|at| (at * per_pixel) as isize - margin as isize);
        let in_tile =
            |start: Vec2| (start - Vec2::from(corner.map(|at| at as f32))) * scale.recip();
        let ridges = listed
            .iter()
            .map(|&(number, start)| (self.growth.ridges[number as usize], in_tile(start)));
        let tile = RidgeTile { size: Size { width, height }, scale, ridges: ridges.collect() };

        let around = self.surroundings(tiling.samples, corner, tile.size);
        let samples = shading::shade(
            &tile,
            &tile.ice(&around, self.web_pace(), self.level),
            &around,
            self.thickness,
        );
        let starts = |count: usize| (margin..).step_by(per_pixel).take(count);
        let blocks =
            starts(pixels.height).flat_map(|y| starts(pixels.width).map(move |x| y * width + x));
        blocks.map(|at| Optics::of_block(&samples[at..], width, per_pixel)).collect()
    }

    fn surroundings(&self, view: View, corner: [isize; 2], size: Size) -> Vec<Surroundings> {
        let mut all = vec![Surroundings::default(); size.cells()];
        // A texture repeats a whole number of times, so that the picture tiles.
        let mut fill = |layer: &Layer<4>,
                        side: Option<f32>,
                        field: fn(&mut Surroundings) -> &mut [f32; 4]| {
            let border = if side.is_none() { self.pane.border } else { Border::Wrap };
            let places = |axis: usize, count: usize, samples: usize| {
                let repeats = f64::from(
                    ([self.pane.size.x, self.pane.size.y][axis] / side.unwrap_or(f32::MAX))
                        .round()
                        .max(1.0),
                );
                let share = move |at: isize| view.share_of_area(axis, at) * repeats;
                (corner[axis]..).take(count).map(move |at| Between::at(share(at), samples, border))
            };
            let columns = Vec::from_iter(places(0, size.width, layer.size.width));
            for (row, between) in
                all.chunks_mut(size.width).zip(places(1, size.height, layer.size.height))
            {
                row.iter_mut()
                    .zip(layer.along(&columns, between))
                    .for_each(|(around, value)| *field(around) = value);
            }
        };
        fill(&self.pane.finish, None, |around| &mut around.finish);
        fill(&self.nearness, None, |around| &mut around.nearness);
        fill(&self.grain, Some(TEXTURE_SIDES[0]), |around| &mut around.grain);
        fill(&self.grain, Some(TEXTURE_SIDES[1]), |around| &mut around.lumps);
        fill(&self.crust, Some(TEXTURE_SIDES[2]), |around| &mut around.crust);
        self.titles.iter().for_each(|titles| fill(titles, None, |around| &mut around.title));
        all
    }
}

/// How a picture is cut into tiles, and how finely they are sampled.
struct Tiling {
    /// The view, with a pixel for each sample.
    samples: View,
    /// Samples across a pixel, and across a unit.
    per_pixel: usize,
    scale: f32,
    /// A tile's side in pixels, and the samples that it has to spare all round for its blurs.
    side: usize,
    margin: usize,
    count: Size,
}

impl Tiling {
    fn new(view: View, pane: &Pane) -> Self {
        let Size { width, height } = view.picture;
        let per_unit = view.pixels_per_cell() * pane.cells_per_unit;
        let per_pixel =
            ((LEAST_SAMPLES_PER_UNIT / per_unit).ceil() as usize).min(MOST_SAMPLES_PER_PIXEL);
        let samples = View::covering(
            view.cells(),
            Size { width: width * per_pixel, height: height * per_pixel },
        );
        let scale = per_unit * per_pixel as f32;
        let side = TILE_SAMPLES / per_pixel;
        let count = Size { width: width.div_ceil(side), height: height.div_ceil(side) };
        Self {
            samples,
            per_pixel,
            scale,
            side,
            margin: (2.0 * scale).min(15.0) as usize + 2,
            count,
        }
    }

    /// For each tile, the ridges that may reach it, with their starts in samples.
    fn sort(&self, Surface { pane, growth, .. }: &Surface) -> Vec<Vec<(u32, Vec2)>> {
        let mut tiles = vec![Vec::new(); self.count.cells()];
        let grid = self.samples.cells().sides();
        for (number, ridge) in (0..).zip(&growth.ridges) {
            let [first, second] = ridge.outer();
            let length = (ridge.ends[1] - ridge.ends[0]).length();
            let reach = (length + first.max(second)) * self.scale + (self.margin + 1) as f32;
            let span = |at: f32, count: usize| {
                let tile = |at: f32| (at / (self.side * self.per_pixel) as f32) as usize;
                tile(at - reach)..(tile(at + reach) + 1).min(count)
            };
            let shares = pane.shares(ridge.ends[0]);
            let wraps = pane.border == Border::Wrap;
            let point = [0, 1].map(|axis| {
                grid[axis] * if wraps { (shares[axis] + 64.0) % 1.0 } else { shares[axis] }
            });
            let reach_in_cells = reach / self.samples.pixels_per_cell();
            for copy in pane.border.copies(self.samples, point, reach_in_cells.into()) {
                let start = Vec2::from(self.samples.to_pixels(copy));
                for row in span(start.y, self.count.height) {
                    span(start.x, self.count.width).for_each(|column| {
                        tiles[row * self.count.width + column].push((number, start))
                    });
                }
            }
        }
        tiles
    }
}

//! Bakes the finished frost once, a tile at a time, into a value for each pixel.

mod clearing;
mod crust;
mod nearness;
mod optics;
mod plates;
mod relief;
mod rime;
mod shading;
mod surroundings;
mod tiling;
mod titles;

use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::Level;

pub(super) use self::optics::{MISTING, Optics};
use self::plates::Plates;
use self::relief::RidgeTile;
use self::surroundings::{Clearing, Conditions, Sampler, Surroundings};
use self::tiling::Tiling;
use super::growth::{Growth, grow};
use super::pane::Pane;
use crate::error::Result;
use crate::grid::Size;
use crate::looks::layer::Layer;
use crate::looks::noise::{Rng, noise};
use crate::looks::vec2::Vec2;
use crate::looks::{Progress, Subject};
use crate::parallel;
use crate::picture::View;

/// The finished frost, at no resolution yet.
pub(super) struct Surface {
    pub pane: Pane,
    growth: Growth,
    /// A snowflake has these, and no growth.
    plates: Option<Plates>,
    nearness: Layer<5>,
    grain: Layer<4>,
    crust: Layer<4>,
    titles: Option<Layer<5>>,
    clearing: Option<Layer<4>>,
    thickness: f32,
    level: Level,
}

impl Surface {
    pub fn new(subject: &Subject, progress: Progress) -> Result<Self> {
        let pane = Pane::new(subject);
        let mut rng = Rng::new(subject.seed, "textures");
        let (growth, (grain, crust, titles, clearing)) = rayon::join(
            || {
                if subject.is_snowflake {
                    Ok(Growth::default())
                } else {
                    grow(subject, &pane, progress)
                }
            },
            || {
                (
                    noise(Size { width: 256, height: 256 }, 0.9, &mut rng),
                    crust::tile(&mut rng),
                    titles::layer(subject, &pane),
                    clearing::layer(subject, &pane),
                )
            },
        );
        let growth = growth?;
        let Subject { thickness, level, .. } = *subject;
        let nearness = nearness::survey(&pane, &growth);
        let plates = subject.flake().map(|flake| Plates::new(flake, subject));
        Ok(Self {
            pane,
            growth,
            plates,
            nearness,
            grain,
            crust,
            titles,
            clearing,
            thickness,
            level,
        })
    }

    /// The time that a web takes to spread one unit.
    pub fn web_pace(&self) -> f32 {
        (2.5 * self.growth.pace).min(0.02)
    }

    /// From 0 to 1, where 1 is a pane that is finished.
    pub fn finish(&self) -> f32 {
        if self.plates.is_some() { 1.0 } else { self.growth.finish }
    }

    /// How far a place of the grid is kept clear, from 0 to 1.
    pub fn cleared(&self, place: [f64; 2]) -> f32 {
        let at = |layer: &Layer<4>| Clearing::from(layer.at(place, self.pane.border));
        self.clearing.as_ref().map(at).map_or(0.0, |clearing| clearing.mask.max(clearing.warmth))
    }

    /// Each item holds this many pixels of a row. `pack` is given an item, a pixel's place in it,
    /// its optics, and its number in the picture.
    #[inline]
    pub fn bake<T: Copy + Default + Send>(
        &self,
        view: View,
        pixels_per_item: usize,
        progress: Progress,
        pack: impl Fn(&mut T, usize, Optics, usize) + Sync,
    ) -> Result<Vec<T>> {
        let tiling = Tiling::new(
            view,
            &self.pane,
            self.plates.as_ref().map_or(2.4, |plates| plates.least_scale(&self.pane)),
        );
        let width = view.picture.width;
        let ridges = tiling.sort(&self.growth.ridges, &self.pane);
        let done = AtomicUsize::new(0);
        let stride = width.div_ceil(pixels_per_item);
        let mut pixels = vec![T::default(); stride * view.picture.height];
        let bands = pixels.chunks_mut(tiling.side * stride).zip(ridges.chunks(tiling.count.width));
        let baked = parallel::map(bands.enumerate(), |(row, (band, tiles))| {
            for (column, listed) in tiles.iter().enumerate() {
                let [left, top] = [column, row].map(|tile| tile * tiling.side);
                let size =
                    Size { width: tiling.side.min(width - left), height: band.len() / stride };
                let optics = self.bake_tile(&tiling, [left, top], size, listed);
                for ((items, optics), y) in
                    band.chunks_mut(stride).zip(optics.chunks(size.width)).zip(top..)
                {
                    for (x, &optics) in (left..).zip(optics) {
                        pack(
                            &mut items[x / pixels_per_item],
                            x % pixels_per_item,
                            optics,
                            y * width + x,
                        );
                    }
                }
                progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / ridges.len() as f64)?;
            }
            Ok(())
        });
        baked.into_iter().collect::<Result<()>>().map(|()| pixels)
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
        let mut samples = match &self.plates {
            Some(plates) => {
                plates.shade(tiling.samples, corner, tile.size, &around, self.thickness)
            }
            None => {
                let Self { growth: Growth { pace, finish, .. }, thickness, .. } = *self;
                let ice = tile.ice(&around, self.web_pace(), self.level);
                shading::shade(
                    &tile,
                    &ice,
                    &around,
                    Conditions { pace, thickness, unfinished: 1.0 - finish },
                )
            }
        };
        samples.iter_mut().zip(&around).for_each(|(at, around)| clearing::keep_clear(at, around));
        let starts = |count: usize| (margin..).step_by(per_pixel).take(count);
        let blocks =
            starts(pixels.height).flat_map(|y| starts(pixels.width).map(move |x| y * width + x));
        blocks.map(|at| Optics::of_block(&samples[at..], width, per_pixel)).collect()
    }

    fn surroundings(&self, view: View, corner: [isize; 2], size: Size) -> Vec<Surroundings> {
        const GRAIN_REPEAT: f32 = 52.0;
        const LUMP_REPEAT: f32 = 170.0;
        const CRUST_REPEAT: f32 = 160.0;
        let mut all = vec![Surroundings::default(); size.area()];
        let mut sampler = Sampler { pane: &self.pane, view, corner, size, all: &mut all };
        sampler.fill(&self.pane.finish, None, |around, sample| around.finish = sample.into());
        sampler.fill(&self.nearness, None, |around, sample| around.nearness = sample.into());
        sampler
            .fill(&self.grain, Some(GRAIN_REPEAT), |around, sample| around.grain = sample.into());
        sampler.fill(&self.grain, Some(LUMP_REPEAT), |around, sample| around.lumps = sample.into());
        sampler
            .fill(&self.crust, Some(CRUST_REPEAT), |around, sample| around.crust = sample.into());
        if let Some(titles) = &self.titles {
            sampler.fill(titles, None, |around, sample| around.title = sample.into());
        }
        if let Some(clearing) = &self.clearing {
            sampler.fill(clearing, None, |around, sample| around.clearing = sample.into());
        }
        all
    }
}

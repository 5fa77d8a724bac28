//! The finished frost at one point.

use crate::looks::glass::tuning::MISTING;
use crate::looks::glass::vec2::Vec2;

/// The finished frost at one sample or pixel.
#[derive(Clone, Copy, Default)]
pub struct Optics {
    /// How much of it is ice, how much is a title's slab, and how much is misted, from 0 to 1.
    pub cover: f32,
    pub slab: f32,
    pub mist: f32,
    /// When its ice comes, and when the nearest ridge does.
    pub time: f32,
    pub mist_time: f32,
    /// To the nearest ridge.
    pub distance: f32,
    /// The light that its ice and its rime scatter.
    pub scatter: f32,
    pub rime: f32,
    /// How much of the scene's light its ice lets by.
    pub transmission: f32,
    /// How much of the scene is dimmed for a title, whether or not ice has come.
    pub title_shade: f32,
    pub height: f32,
    /// Which way it falls, and how steeply.
    pub slope: Vec2,
    /// The same for the facet that it is part of, which is what bends the scene.
    pub facet: Vec2,
}

impl Optics {
    /// A square block of samples as one pixel. Their times are weighted by their cover.
    #[inline]
    pub(super) fn of_block(samples: &[Self], stride: usize, side: usize) -> Self {
        let mut sum = Self::default();
        for one in samples.chunks(stride).take(side).flat_map(|row| &row[..side]) {
            sum = Self {
                cover: sum.cover + one.cover,
                slab: sum.slab + one.slab,
                time: sum.time + one.time,
                scatter: sum.scatter + one.scatter,
                rime: sum.rime + one.rime,
                transmission: sum.transmission + one.transmission,
                height: sum.height + one.height,
                slope: sum.slope + one.slope,
                facet: sum.facet + one.facet,
                ..sum
            };
        }
        let middle = samples[side / 2 * (stride + 1)];
        let share = 1.0 / (side * side) as f32;
        Self {
            cover: sum.cover * share,
            slab: sum.slab * share,
            time: if sum.cover > 0.0 {
                sum.time / sum.cover
            } else {
                middle.mist_time + MISTING[1]
            },
            scatter: sum.scatter * share,
            rime: sum.rime * share,
            transmission: sum.transmission * share,
            height: sum.height * share,
            slope: sum.slope * share,
            facet: sum.facet * share,
            ..middle
        }
    }
}

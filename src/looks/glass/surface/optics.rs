//! The finished frost at one sample or pixel.

use crate::looks::vec2::Vec2;

/// Mist comes between these times, counted from when the nearest ice does.
pub const MISTING: [f32; 2] = [-0.015, 0.06];

#[derive(Clone, Copy, Default)]
pub struct Optics {
    /// How much of it is ice, how much a title's slab, and how much a logo, from 0 to 1.
    pub cover: f32,
    pub slab: f32,
    pub logo: f32,
    /// The same for the mist near ice, the fog ahead of it, the dense frost round clear
    /// lettering, and the glass that is kept clear.
    pub mist: f32,
    pub breath: f32,
    pub backing: f32,
    pub cleared: f32,
    /// When its ice comes, the nearest ridge, the fog, and the nearest part of a title.
    pub time: f32,
    pub mist_time: f32,
    pub breath_time: f32,
    pub title_time: f32,
    /// To the nearest ridge.
    pub distance: f32,
    /// The light that its ice and its rime scatter.
    pub scatter: f32,
    pub rime: f32,
    /// How much of the scene's light its ice lets by.
    pub transmission: f32,
    pub height: f32,
    /// Which way it falls, and how steeply.
    pub slope: Vec2,
    /// The same for the facet that it is part of, which is what bends the scene.
    pub facet: Vec2,
}

impl Optics {
    /// A square block of samples as one pixel. Their times are weighted by their cover, and what
    /// changes slowly is taken from the middle one.
    #[inline]
    pub(super) fn of_block(samples: &[Self], stride: usize, side: usize) -> Self {
        let block = || samples.chunks(stride).take(side).flat_map(|row| &row[..side]);
        let mean = |value: fn(&Self) -> f32| {
            block().map(value).sum::<f32>() * (1.0 / (side * side) as f32)
        };
        let (middle, cover) = (samples[side / 2 * (stride + 1)], mean(|at| at.cover));
        let time = if cover > 0.0 {
            mean(|at| at.time * at.cover) / cover
        } else {
            middle.mist_time + MISTING[1]
        };
        if side == 1 {
            return Self { time, ..middle };
        }
        Self {
            cover,
            time,
            slab: mean(|at| at.slab),
            mist: mean(|at| at.mist),
            breath: mean(|at| at.breath),
            backing: mean(|at| at.backing),
            scatter: mean(|at| at.scatter),
            rime: mean(|at| at.rime),
            transmission: mean(|at| at.transmission),
            height: mean(|at| at.height),
            slope: Vec2 { x: mean(|at| at.slope.x), y: mean(|at| at.slope.y) },
            facet: Vec2 { x: mean(|at| at.facet.x), y: mean(|at| at.facet.y) },
            ..middle
        }
    }
}

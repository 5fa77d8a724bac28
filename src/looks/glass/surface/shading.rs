//! What each point of the frost does to light. It knows nothing of the scene, or of the time.

use super::relief::{IceSample, RidgeTile, Surroundings};
use crate::looks::easing::{lerp, smoothstep};
use crate::looks::glass::tuning::*;
use crate::looks::glass::vec2::Vec2;
use crate::looks::layer::{Border, Layer};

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

/// The samples along the tile's border are left blank, since they have no slope.
pub(super) fn shade(
    tile: &RidgeTile,
    ice: &[IceSample],
    around: &[Surroundings],
    thickness: f32,
) -> Vec<Optics> {
    let (size, scale) = (tile.size, tile.scale);
    let heights = Vec::from_iter(ice.iter().zip(around).map(|(ice, around)| height(ice, around)));
    let mut optics = vec![Optics::default(); size.cells()];
    for at in (1..size.height - 1).flat_map(|y| y * size.width + 1..(y + 1) * size.width - 1) {
        let fall = |step: usize| (heights[at - step] - heights[at + step]) * (0.5 * scale);
        let slope = Vec2 { x: fall(1), y: fall(size.width) };
        optics[at] = Optics {
            height: heights[at].max(0.0),
            ..light_ice(&ice[at], &around[at], slope, thickness)
        };
    }

    let sharp = optics.iter().map(|at| [at.scatter, at.transmission, at.facet.x, at.facet.y]);
    let soft = Layer { size, samples: sharp.collect() }
        .blurred((LENS_BLUR * scale).min(4.0), Border::Repeat);
    let wide = optics.iter().map(|at| [at.scatter * at.scatter.min(1.5), at.cover]);
    let wide = Layer { size, samples: wide.collect() }
        .blurred((BLOOM_BLUR * scale).min(6.0), Border::Repeat);
    for (((at, around), soft), [glow, near_ice]) in
        optics.iter_mut().zip(around).zip(soft.samples).zip(wide.samples)
    {
        let defocus = lerp(DEFOCUS, smoothstep([-1.0, 1.5], around.finish[2]));
        at.scatter = lerp([at.scatter, soft[0]], defocus);
        at.transmission = lerp([at.transmission, soft[1]], defocus);
        at.facet = Vec2 { x: soft[2], y: soft[3] };
        add_rime(at, around, near_ice, thickness);
        at.rime += BLOOM * glow;
        at.time *= at.cover;
    }
    optics
}

#[inline]
fn height(ice: &IceSample, around: &Surroundings) -> f32 {
    let grain = (GRAIN_HEIGHTS[0] * ice.cover + GRAIN_HEIGHTS[1] * ice.core) * around.grain[0];
    let slab = slab_cover(around) * (0.1 + LETTER_HEIGHT * smoothstep([0.3, 1.0], around.title[1]));
    ice.height * (1.0 + LUMPINESS * around.lumps[0]).max(0.2) + grain + slab
}

/// The edge of a slab is as rough as the lumps.
#[inline]
fn slab_cover(around: &Surroundings) -> f32 {
    smoothstep([0.4, 0.6], around.title[0] * (1.0 + 0.2 * around.lumps[1]))
}

#[inline]
fn depth_gain(around: &Surroundings) -> f32 {
    let depth = smoothstep([-2.0, 3.0], around.finish[0]);
    lerp(DEPTH_GAIN, depth * lerp([DEPTH_CURVE, 1.0], depth))
}

#[inline]
fn light_ice(ice: &IceSample, around: &Surroundings, slope: Vec2, thickness: f32) -> Optics {
    let towards_light = Vec2::from(TOWARDS_LIGHT);
    let slab = slab_cover(around);
    let steep = slope * STEEPNESS + ice.tilt * ice.cover;
    let normal = steep * (1.0 + steep.dot(steep)).sqrt().recip();
    let facing = normal.dot(towards_light);
    let across = ice.heading.perpendicular().dot(towards_light);
    let lit = smoothstep([-0.05, 0.75], facing);
    let glint = (around.grain[1] - 1.3).max(0.0);

    let body = BODY_SCATTER
        + SHEEN_SCATTER * across * across
        + SLOPE_SCATTER * normal.dot(normal)
        + CORE_SCATTER * ice.core
        + FACET_SCATTER * smoothstep([0.0, 0.55], ice.tilt.dot(towards_light));
    let speckle = (1.0 + SPECKLE[0] * around.grain[2] + SPECKLE[1] * around.lumps[3]).max(0.1);
    let scatter = (body * ice.cover + LIT_SCATTER * lit * lit * ice.cover.sqrt()) * speckle
        + GLINT_SCATTER * glint * glint * lit * ice.core;
    let frost = scatter * ice.shine * depth_gain(around) * (1.0 - TITLE_DIMMING * around.title[2]);
    let shadow = smoothstep([0.0, 0.7], -facing);
    let rim = 1.0 - smoothstep([0.5, 0.95], around.title[1]);
    let letter =
        lerp(LETTER_SCATTER, rim) * (1.0 + 0.3 * around.finish[3]).max(0.5).sqrt() * speckle.sqrt();
    let letter =
        (letter + LETTER_CRYSTALS * (scatter + 0.2 * ice.cover) + rim * lit) * (1.0 - 0.7 * shadow);

    let cover = ice.cover.max(slab);
    Optics {
        cover,
        slab,
        time: if slab > 0.0 { -1.0 } else { ice.time },
        scatter: thickness * lerp([frost, letter], slab),
        transmission: (1.0 - BODY_SHADE * thickness.sqrt() * cover - SLOPE_SHADE * shadow).max(0.0)
            * (1.0 - 0.75 * slab),
        slope,
        facet: normal * 0.4 + ice.tilt * (0.6 * ice.cover),
        ..Optics::default()
    }
}

/// `near_ice` is the cover close round it.
#[inline]
fn add_rime(at: &mut Optics, around: &Surroundings, near_ice: f32, thickness: f32) {
    let Surroundings {
        finish: [depth, foggy, _, crusty],
        nearness: [distance, time, _, much_ice],
        grain,
        lumps,
        ..
    } = *around;
    let [dense, sparse, dense_shadow, sparse_shadow] = around.crust;
    let [_, _, dimming, halo] = around.title;
    let ragged = distance * (1.0 - 0.25 * foggy).max(0.7) + 0.5 * lumps[1] * distance.min(1.0);
    let mist = 1.0 - smoothstep([0.0, MIST_REACH], ragged);

    // A crystal takes the vapor from round it, and so does deep frost, which leaves clear glass.
    let margin = (1.0 - at.cover) * smoothstep([0.0, 0.3], near_ice);
    let open = (1.0 - CLEARING * margin) * (1.0 - 0.7 * at.cover) * (1.0 - TITLE_DIMMING * dimming);
    let fog = lerp(
        FOG_SCATTER,
        smoothstep([-1.0, 1.8], FOG_MIX[0] * foggy - FOG_MIX[1] * depth - FOG_MIX[2] * much_ice),
    );
    let crust = mist * smoothstep(CRUST_SPREAD, crusty + 0.15 * lumps[2] - FOG_MIX[2] * much_ice);
    let specks =
        mist.sqrt() * smoothstep([-1.5, 0.5], crusty + 0.3 * lumps[3] - FOG_MIX[2] * much_ice);
    let shadow = open * (0.8 * crust.sqrt() * dense_shadow + specks * sparse_shadow).min(0.8);

    let fog = fog * mist * mist * (1.0 + FOG_GRAIN * (grain[3] + lumps[0])) * (1.0 - shadow);
    let crystals =
        depth_gain(around) * (CRUST_SCATTER * crust * dense + SPECK_SCATTER * specks * sparse);
    at.rime = thickness * (open * (fog + crystals) + 0.5 * halo * halo * mist).max(0.0);
    at.transmission *= 1.0 - 0.5 * shadow;
    at.title_shade = TITLE_SHADE * dimming;
    (at.mist, at.mist_time, at.distance) = (mist, time, distance);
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

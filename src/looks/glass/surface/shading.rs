//! What each point of the ice does to light. It knows nothing of the scene, or of the time.

use super::optics::Optics;
use super::relief::{IceSample, RidgeTile};
use super::rime::add_rime;
use super::surroundings::{Conditions, FINE_SPECKLE, Surroundings};
use crate::looks::easing::{lerp, smoothstep};
use crate::looks::glass::tuning::{APPEARING, BLOOM, TITLE_DIMMING, TITLE_TIME, TOWARDS_LIGHT};
use crate::looks::layer::{Border, Layer};
use crate::looks::vec2::Vec2;

/// The samples along the tile's border are left blank, since they have no slope.
pub(super) fn shade(
    tile: &RidgeTile,
    ice: &[IceSample],
    around: &[Surroundings],
    conditions: Conditions,
) -> Vec<Optics> {
    let (size, scale) = (tile.size, tile.scale);
    let heights = Vec::from_iter(ice.iter().zip(around).map(|(ice, around)| height(ice, around)));
    let mut optics = vec![Optics::default(); size.area()];
    for at in (1..size.height - 1).flat_map(|y| y * size.width + 1..(y + 1) * size.width - 1) {
        let fall = |step: usize| (heights[at - step] - heights[at + step]) * (0.5 * scale);
        let slope = Vec2 { x: fall(1), y: fall(size.width) };
        optics[at] = Optics {
            height: heights[at].max(0.0),
            ..light_ice(&ice[at], &around[at], slope, conditions)
        };
    }

    let sharp = optics.iter().map(|at| [at.scatter, at.transmission, at.facet.x, at.facet.y]);
    // Wider blurs than these would not fit in a tile's margin.
    let soft =
        Layer { size, samples: sharp.collect() }.blurred((0.25 * scale).min(4.0), Border::Repeat);
    let wide = optics.iter().map(|at| [at.scatter * at.scatter.min(1.5), at.cover]);
    let wide =
        Layer { size, samples: wide.collect() }.blurred((0.9 * scale).min(6.0), Border::Repeat);
    for (((at, around), [scatter, transmission, x, y]), [glow, near_ice]) in
        optics.iter_mut().zip(around).zip(soft.samples).zip(wide.samples)
    {
        let defocus = lerp([0.15, 0.45], smoothstep([-1.0, 1.5], around.finish.defocus));
        at.scatter = lerp([at.scatter, scatter], defocus);
        at.transmission = lerp([at.transmission, transmission], defocus);
        at.facet = Vec2 { x, y };
        add_rime(at, around, near_ice, conditions);
        at.rime += BLOOM * glow;
    }
    optics
}

#[inline]
fn height(ice: &IceSample, around: &Surroundings) -> f32 {
    let grain = (0.015 * ice.cover + 0.035 * ice.core) * around.grain.height;
    let dome = 1.6 * smoothstep([0.3, 1.0], around.title.bevel);
    let slab = slab_cover(around) * (0.1 + dome);
    ice.height * (1.0 + 0.15 * around.lumps.height).max(0.2)
        + grain
        + slab
        + 0.25 * around.title.logo
}

#[inline]
fn slab_cover(around: &Surroundings) -> f32 {
    smoothstep([0.4, 0.6], around.title.slab * (1.0 + 0.2 * around.lumps.outline))
}

#[inline]
fn light_ice(
    ice: &IceSample,
    around: &Surroundings,
    slope: Vec2,
    Conditions { pace, thickness, .. }: Conditions,
) -> Optics {
    const STEEPNESS: f32 = 2.2;
    const LETTER_OPACITY: f32 = 0.75;
    let towards_light = Vec2::from(TOWARDS_LIGHT);
    let steep = slope * STEEPNESS + ice.tilt * ice.cover;
    let normal = steep * (1.0 + steep.dot(steep)).sqrt().recip();
    let facing = normal.dot(towards_light);
    let lit = smoothstep([-0.05, 0.75], facing);
    // A whole facet that faces away would be a dark blot.
    let shadow =
        smoothstep([0.0, 0.7], 0.95 * ice.cover * ice.tilt.dot(towards_light).min(0.0) - facing);

    let across = ice.heading.perpendicular().dot(towards_light);
    // More where needles lie across the light, on slopes and cores, and on facets that face the light.
    let body = 0.12
        + 0.06 * across * across
        + 0.2 * normal.dot(normal)
        + 0.2 * ice.core
        + 0.1 * smoothstep([0.0, 0.55], ice.tilt.dot(towards_light));
    let speckle =
        (1.0 + FINE_SPECKLE * around.grain.speckle + 0.08 * around.lumps.downwards).max(0.1);
    let glint = (around.grain.glint - 1.3).max(0.0);
    let scatter = (body * ice.cover + 0.7 * lit * lit * ice.cover.sqrt()) * speckle
        + 4.0 * glint * glint * lit * ice.core;
    let frost = scatter
        * ice.shine
        * around.finish.depth_gain()
        * (1.0 - TITLE_DIMMING * around.title.dimming);

    let slab = slab_cover(around);
    let rim = 1.0 - smoothstep([0.5, 0.95], around.title.bevel);
    let clouding = (1.0 + 0.3 * around.finish.crust).max(0.5).sqrt();
    let crystals = 1.4 * (scatter + 0.2 * ice.cover);
    let letter = (lerp([0.6, 1.15], rim) * clouding * speckle.sqrt() + crystals + rim * lit)
        * (1.0 - 0.7 * shadow);

    let logo = around.title.logo;
    let title_time = title_time(ice, around, pace);
    let cover = ice.cover.max(slab).max(logo);
    let shade = 0.5 * thickness.sqrt() * cover + 0.8 * shadow;
    Optics {
        cover,
        slab,
        logo,
        time: if slab + logo > 0.0 { title_time } else { ice.time },
        title_time,
        // Thick ice hides the scene by its fog. Any whiter, and its relief would burn out.
        scatter: thickness.min(thickness.sqrt()) * lerp([frost, letter], slab),
        transmission: (1.0 - shade).max(0.0) * (1.0 - LETTER_OPACITY * slab),
        slope,
        facet: normal * 0.4 + ice.tilt * (0.6 * ice.cover),
        ..Optics::default()
    }
}

/// A title freezes before time 0. Its crystals come first, and the slab fills in between them.
#[inline]
fn title_time(ice: &IceSample, around: &Surroundings, pace: f32) -> f32 {
    let crystal = ice.cover * lerp([0.6, 1.0], ice.core) * smoothstep([60.0 * pace, 0.0], ice.time);
    let lateness = smoothstep([-0.3, 1.3], 1.0 - crystal + 0.12 * around.grain.fog);
    let share = lerp([around.title.order, lateness], 0.3);
    lerp([-TITLE_TIME, -2.0 * APPEARING], share)
}

//! What each point of the ice does to light. It knows nothing of the scene, or of the time.

use super::clearing::keep_clear;
use super::optics::Optics;
use super::relief::{IceSample, RidgeTile};
use super::rime::add_rime;
use super::surroundings::Surroundings;
use crate::looks::easing::{lerp, smoothstep};
use crate::looks::glass::tuning::*;
use crate::looks::glass::vec2::Vec2;
use crate::looks::layer::{Border, Layer};

/// What is the same all over the pane.
#[derive(Clone, Copy)]
pub(super) struct Conditions {
    /// The time that a stem takes to grow one unit.
    pub pace: f32,
    pub thickness: f32,
    /// From 0 for a finished pane to 1.
    pub unfinished: f32,
}

/// The samples along the tile's border are left blank, since they have no slope.
pub(super) fn shade(
    tile: &RidgeTile,
    ice: &[IceSample],
    around: &[Surroundings],
    conditions: Conditions,
) -> Vec<Optics> {
    let (size, scale) = (tile.size, tile.scale);
    let heights = Vec::from_iter(ice.iter().zip(around).map(|(ice, around)| height(ice, around)));
    let mut optics = vec![Optics::default(); size.cells()];
    for at in (1..size.height - 1).flat_map(|y| y * size.width + 1..(y + 1) * size.width - 1) {
        let fall = |step: usize| (heights[at - step] - heights[at + step]) * (0.5 * scale);
        let slope = Vec2 { x: fall(1), y: fall(size.width) };
        optics[at] = Optics {
            height: heights[at].max(0.0),
            ..light_ice(&ice[at], &around[at], slope, conditions)
        };
    }

    let sharp = optics.iter().map(|at| [at.scatter, at.transmission, at.facet.x, at.facet.y]);
    let soft = Layer { size, samples: sharp.collect() }
        .blurred((LENS_BLUR * scale).min(MOST_LENS_SAMPLES), Border::Repeat);
    let wide = optics.iter().map(|at| [at.scatter * at.scatter.min(MOST_BLOOM), at.cover]);
    let wide = Layer { size, samples: wide.collect() }
        .blurred((BLOOM_BLUR * scale).min(MOST_BLOOM_SAMPLES), Border::Repeat);
    for (((at, around), [scatter, transmission, x, y]), [glow, near_ice]) in
        optics.iter_mut().zip(around).zip(soft.samples).zip(wide.samples)
    {
        let defocus = lerp(DEFOCUS, smoothstep(DEFOCUS_SPREAD, around.finish.defocus));
        at.scatter = lerp([at.scatter, scatter], defocus);
        at.transmission = lerp([at.transmission, transmission], defocus);
        at.facet = Vec2 { x, y };
        add_rime(at, around, near_ice, conditions);
        at.rime += BLOOM * glow;
        keep_clear(at, around);
    }
    optics
}

#[inline]
fn height(ice: &IceSample, around: &Surroundings) -> f32 {
    let grain = (WEB_GRAIN * ice.cover + CORE_GRAIN * ice.core) * around.grain.height;
    let dome = LETTER_HEIGHT * smoothstep(LETTER_DOME, around.title.bevel);
    let slab = slab_cover(around) * (LETTER_EDGE_HEIGHT + dome);
    ice.height * (1.0 + LUMPINESS * around.lumps.height).max(LOWEST_LUMP)
        + grain
        + slab
        + LOGO_HEIGHT * around.title.logo
}

#[inline]
fn slab_cover(around: &Surroundings) -> f32 {
    smoothstep(LETTER_EDGE, around.title.slab * (1.0 + LETTER_ROUGHNESS * around.lumps.outline))
}

#[inline]
fn light_ice(
    ice: &IceSample,
    around: &Surroundings,
    slope: Vec2,
    Conditions { pace, thickness, .. }: Conditions,
) -> Optics {
    let towards_light = Vec2::from(TOWARDS_LIGHT);
    let steep = slope * STEEPNESS + ice.tilt * ice.cover;
    let normal = steep * (1.0 + steep.dot(steep)).sqrt().recip();
    let facing = normal.dot(towards_light);
    let lit = smoothstep(LIT_FACING, facing);
    let shadow = smoothstep(SHADOW_FACING, -facing);

    let across = ice.heading.perpendicular().dot(towards_light);
    let body = BODY_SCATTER
        + SHEEN_SCATTER * across * across
        + SLOPE_SCATTER * normal.dot(normal)
        + CORE_SCATTER * ice.core
        + FACET_SCATTER * smoothstep(FACET_FACING, ice.tilt.dot(towards_light));
    let speckle =
        (1.0 + FINE_SPECKLE * around.grain.speckle + COARSE_SPECKLE * around.lumps.downwards)
            .max(DARKEST_SPECKLE);
    let glint = (around.grain.glint - GLINT_RARITY).max(0.0);
    let scatter = (body * ice.cover + LIT_SCATTER * lit * lit * ice.cover.sqrt()) * speckle
        + GLINT_SCATTER * glint * glint * lit * ice.core;
    let frost = scatter
        * ice.shine
        * around.finish.depth_gain()
        * (1.0 - TITLE_DIMMING * around.title.dimming);

    let slab = slab_cover(around);
    let rim = 1.0 - smoothstep(LETTER_RIM, around.title.bevel);
    let clouding = (1.0 + LETTER_CLOUDING * around.finish.crust).max(CLEAREST_LETTER).sqrt();
    let crystals = LETTER_CRYSTALS * (scatter + LETTER_WEBS * ice.cover);
    let letter = (lerp(LETTER_SCATTER, rim) * clouding * speckle.sqrt() + crystals + rim * lit)
        * (1.0 - LETTER_SHADOW * shadow);

    let logo = around.title.logo;
    let inside_logo = logo
        * smoothstep(
            LOGO_RIM,
            around.title.bevel + LOGO_RIM_RAGGEDNESS * (around.finish.crust + around.lumps.outline),
        );
    let frost = lerp([frost, scatter * ice.shine * lerp(LOGO_CRYSTALS, inside_logo)], logo);
    let title_time = title_time(ice, around, pace);
    let cover = ice.cover.max(slab).max(logo);
    let shade = lerp(
        [BODY_SHADE * thickness.sqrt() * cover + SLOPE_SHADE * shadow, LOGO_SHADOW * shadow],
        logo,
    );
    Optics {
        cover,
        slab,
        logo,
        time: if slab + logo > 0.0 { title_time } else { ice.time },
        title_time,
        scatter: thickness * lerp([frost, letter], slab),
        transmission: (1.0 - shade).max(0.0) * (1.0 - LETTER_OPACITY * slab),
        slope,
        facet: normal * BENDING_BY_RELIEF + ice.tilt * (BENDING_BY_FACET * ice.cover),
        ..Optics::default()
    }
}

/// A title freezes before time 0. Its crystals come first, and the slab fills in between them.
#[inline]
fn title_time(ice: &IceSample, around: &Surroundings, pace: f32) -> f32 {
    let crystal = ice.cover
        * lerp([0.6, 1.0], ice.core)
        * smoothstep([TITLE_CRYSTAL_REACH * pace, 0.0], ice.time);
    let lateness = smoothstep([-0.3, 1.3], 1.0 - crystal + TITLE_FRONT_GRAIN * around.grain.fog);
    let share = lerp([around.title.order, lateness], TITLE_CRYSTAL_LEAD);
    lerp([-TITLE_TIME, -2.0 * APPEARING], share)
}

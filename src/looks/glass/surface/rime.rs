//! What lies between the feathers and just beyond them: fog, a crust of rime, and lone specks.

use super::optics::Optics;
use super::shading::Conditions;
use super::surroundings::Surroundings;
use crate::looks::easing::{lerp, smoothstep};
use crate::looks::glass::tuning::*;

/// `near_ice` is the cover close round it.
#[inline]
pub(super) fn add_rime(
    at: &mut Optics,
    around: &Surroundings,
    near_ice: f32,
    conditions: Conditions,
) {
    let Surroundings { finish, nearness, grain, lumps, crust, title, .. } = around;
    let ragged = nearness.distance * (1.0 - FOG_SPREADING * finish.fog).max(WIDEST_FOG)
        + MIST_RAGGEDNESS * lumps.outline * nearness.distance.min(1.0);
    let mist = 1.0 - smoothstep([0.0, MIST_REACH], ragged);

    // A crystal takes the vapor from round it, and so does deep frost, which leaves clear glass.
    let margin = (1.0 - at.cover) * smoothstep(CLEARING_SPREAD, near_ice);
    let open = (1.0 - CLEARING * margin)
        * (1.0 - CLEARING_ON_ICE * at.cover)
        * (1.0 - TITLE_DIMMING * title.dimming);
    let shunned = RIME_SHUNS_ICE * nearness.ice;
    let fogginess = FOG_PATCHINESS * finish.fog - FOG_SHUNS_DEPTH * finish.depth - shunned;
    let fog = lerp(FOG_SCATTER, smoothstep(FOG_SPREAD, fogginess));
    let dense =
        mist * smoothstep(CRUST_SPREAD, finish.crust + CRUST_PATCHINESS * lumps.sideways - shunned);
    let sparse = mist.sqrt()
        * smoothstep(SPECK_SPREAD, finish.crust + SPECK_PATCHINESS * lumps.downwards - shunned);
    let shadow = CRUST_SHADOW * dense.sqrt() * crust.dense_shadow + sparse * crust.sparse_shadow;
    let shadow = open * shadow.min(DARKEST_RIME_SHADOW);

    let fog = fog * mist * mist * (1.0 + FOG_GRAIN * (grain.fog + lumps.height)) * (1.0 - shadow);
    let crystals = finish.depth_gain()
        * (CRUST_SCATTER * dense * crust.dense + SPECK_SCATTER * sparse * crust.sparse);
    // While frost is still growing, the oldest of it has had longest to gather rime.
    let age = smoothstep(BANK_TIMES, nearness.time + BANK_PATCHINESS * finish.crust);
    let bank = conditions.unfinished
        * age
        * mist
        * mist
        * (BANK_FOG + BANK_CRUST * crust.dense)
        * (1.0 - title.bevel.min(1.0));
    let halo = TITLE_HALO * title.halo * title.halo * mist * (1.0 - at.logo);
    at.rime =
        conditions.thickness * RIME_WHITENESS * (open * (fog + crystals + bank) + halo).max(0.0);
    // Rime is thick round the edge of a logo, and faint in its middle.
    at.rime *= lerp([1.0, LOGO_RIME], at.logo * smoothstep(LOGO_RIM, title.bevel));
    at.transmission *= 1.0 - RIME_SHADE * shadow;
    at.breath = (nearness.breath
        * (1.0 + BREATH_PATCHINESS * (finish.fog + 0.3 * grain.fog)).max(0.2)
        * BREATH_GAIN)
        .min(1.0);
    at.breath_time =
        nearness.breath_time + BREATH_RAGGEDNESS * (lumps.outline + grain.fog - 2.0 * finish.fog);
    at.title_shade = TITLE_SHADE * title.dimming;
    (at.mist, at.mist_time, at.distance) = (mist, nearness.time, nearness.distance);
}

//! What lies between the feathers and just beyond them: fog, a crust of rime, and lone specks.

use super::optics::Optics;
use super::surroundings::{Conditions, Surroundings};
use crate::looks::easing::{lerp, smoothstep};
use crate::looks::glass::tuning::{MIST_REACH, RIME_WHITENESS, TITLE_DIMMING};

/// `near_ice` is the cover close round it.
#[inline]
pub(super) fn add_rime(
    at: &mut Optics,
    around: &Surroundings,
    near_ice: f32,
    conditions: Conditions,
) {
    let Surroundings { finish, nearness, grain, lumps, crust, title, .. } = around;
    let ragged = nearness.distance * (1.0 - 0.25 * finish.fog).max(0.7)
        + 0.5 * lumps.outline * nearness.distance.min(1.0);
    let mist = 1.0 - smoothstep([0.0, MIST_REACH], ragged);

    // A crystal takes the vapor from round it, and so does deep frost, which leaves clear glass.
    let margin = (1.0 - at.cover) * smoothstep([0.0, 0.3], near_ice);
    let open =
        (1.0 - 0.3 * margin) * (1.0 - 0.7 * at.cover) * (1.0 - TITLE_DIMMING * title.dimming);
    let shunned = 2.0 * nearness.ice;
    let fogginess = 0.7 * finish.fog - 0.7 * finish.depth - shunned;
    let fog = lerp([0.015, 0.11], smoothstep([-1.0, 1.8], fogginess));
    let dense = mist * smoothstep([-0.4, 1.4], finish.crust + 0.15 * lumps.sideways - shunned);
    let sparse =
        mist.sqrt() * smoothstep([-1.5, 0.5], finish.crust + 0.3 * lumps.downwards - shunned);
    let shadow = 0.8 * dense.sqrt() * crust.dense_shadow + sparse * crust.sparse_shadow;
    let shadow = open * shadow.min(0.8);

    let fog = fog * mist * mist * (1.0 + 0.12 * (grain.fog + lumps.height)) * (1.0 - shadow);
    let crystals = finish.depth_gain() * (0.3 * dense * crust.dense + 0.25 * sparse * crust.sparse);
    // While frost is still growing, the oldest of it has had longest to gather rime.
    let age = smoothstep([0.85, 0.1], nearness.time + 0.1 * finish.crust);
    let bank = conditions.unfinished
        * age
        * mist
        * mist
        * (0.1 + 0.3 * crust.dense)
        * (1.0 - title.bevel.min(1.0));
    let thickness = conditions.thickness.min(conditions.thickness.sqrt());
    at.rime = thickness * RIME_WHITENESS * (open * (fog + crystals + bank)).max(0.0);
    at.transmission *= 1.0 - 0.5 * shadow;
    at.breath =
        (nearness.breath * (1.0 + 0.45 * (finish.fog + 0.3 * grain.fog)).max(0.2) * 1.4).min(1.0);
    at.breath_time = nearness.breath_time + 0.008 * (lumps.outline + grain.fog - 2.0 * finish.fog);
    (at.mist, at.mist_time, at.distance) = (mist, nearness.time, nearness.distance);
}

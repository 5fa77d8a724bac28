//! Blends one pixel's frost, at some moment, with the scene or with clear film.

use super::lighting::{BEND_STEPS, Lighting, SPACING};
use super::texel::{Moment, Texels};
use super::tint::Tints;
use super::tuning::*;
use crate::light::{self, Light};
use crate::looks::easing::{lerp, smoothstep};

pub(super) struct Blender<'a> {
    pub lighting: &'a Lighting,
    pub tints: &'a Tints,
}

impl Blender<'_> {
    /// `bare` is the sharp scene at this pixel, which is number `at` of its texels.
    #[inline(always)]
    pub fn over_scene(
        &self,
        bare: Light,
        pixel: [usize; 2],
        (texels, at): (&Texels, usize),
        moment: Moment,
    ) -> Light {
        let (bend, tint) = (texels.bend(at), self.tints.by_age[texels.age(at)]);
        let [soft, glow] = self.lighting.seen_from(pixel, bend);
        let warmth = bend[0] * (FACET_WARMTH * SPACING / (REFRACTION * BEND_STEPS));
        let grain = backing_grain(moment);
        std::array::from_fn(|channel| {
            let lit = glow[channel] * tint[channel] * (1.0 + warmth * WARM_SHIFT[channel]);
            let lit = lerp([lit, self.tints.slab[channel]], moment.slab);
            let frost = soft[channel] * moment.through + lit * moment.scatter;
            let dense = (self.tints.backing[channel] * grain + BACKING_THROUGH * soft[channel])
                * tint[channel];
            let frost = lerp([frost, dense], BACKING_OPACITY * moment.backing);
            let excess = if frost > SHOULDER { frost - SHOULDER } else { 0.0 };
            frost - excess * excess / (excess + (CEILING - SHOULDER))
                + bare[channel] * (1.0 - moment.hidden)
        })
    }

    /// Nothing is known of what will lie behind, so the ice is its tint and its shadows are black.
    #[inline(always)]
    pub fn on_clear_film(
        &self,
        water: Light,
        (texels, at): (&Texels, usize),
        moment: Moment,
    ) -> Light {
        let scatter = moment.scatter + moment.backing * backing_grain(moment);
        let frost = scatter / (scatter + HALF_OPAQUE);
        let opacity = (CLEAR_GAIN * frost).clamp(CLEAR_SLAB_OPACITY * moment.slab, 1.0);
        let slab = light::scaled(self.tints.slab, lerp([CLEAR_SLAB, 1.0], scatter).min(SLAB_LIGHT));
        let [red, green, blue, _] =
            light::mix(self.tints.by_age[texels.age(at)], slab, moment.slab);
        let shadow =
            light::over([0.0, 0.0, 0.0, CLEAR_SHADOW * (moment.hidden - moment.through)], water);
        light::over(light::scaled([red, green, blue, 1.0], opacity), shadow)
    }

    /// A logo comes and goes as pale ice, and its colour fills that in.
    #[inline]
    pub fn iced(&self, logo: Light, height: f32, [ice, color]: [f32; 2]) -> Light {
        let pale = light::scaled(
            LOGO_ICE_COLOR,
            lerp(LOGO_ICE, smoothstep(LOGO_ICE_HEIGHTS, height)) * logo[3],
        );
        light::scaled(light::mix(pale, logo, color), ice)
    }

    /// A logo keeps its colours, under the light and the shade of the rime on it.
    #[inline]
    pub fn with_logo(
        &self,
        below: Light,
        logo: Light,
        (texels, at): (&Texels, usize),
        moment: Moment,
    ) -> Light {
        let rime = moment.scatter / (moment.scatter + LOGO_HALF_RIMED);
        let [red, green, blue, _] = light::scaled(logo, texels.transmission(at).min(1.0));
        let rimed =
            light::mix([red, green, blue, logo[3]], light::scaled(self.tints.glint, logo[3]), rime);
        light::over(rimed, below)
    }
}

/// The feathers still show in dense frost.
#[inline(always)]
fn backing_grain(moment: Moment) -> f32 {
    lerp(BACKING_GRAIN, moment.scatter / (moment.scatter + BACKING_HALF_LIT))
}

//! Blends the frost on a stretch of pixels, at some moment, with the scene or with clear film.

use super::lighting::{BEND_STEPS, Lighting, SPACING};
use super::texel::{Moment, Moments, STRETCH, Texels};
use super::tint::{SLAB_LIGHT, Tints};
use super::tuning::{ICE, REFRACTION, SHADOW};
use crate::light::{self, Light, Rgba, SRGB};
use crate::looks::easing::{lerp, smoothstep};

/// The light of a stretch, a channel at a time so that it is blended with vectors.
#[derive(Clone, Default)]
pub(super) struct Lights([[f32; STRETCH]; 4]);

impl Lights {
    #[inline(always)]
    pub fn get(&self, at: usize) -> Light {
        std::array::from_fn(|channel| self.0[channel][at])
    }

    #[inline(always)]
    pub fn set(&mut self, at: usize, light: Light) {
        (0..4).for_each(|channel| self.0[channel][at] = light[channel]);
    }

    #[inline(always)]
    pub fn encode_opaque(&self, pixels: &mut [Rgba]) {
        let (srgb, mut steps) = (&*SRGB, [[0; STRETCH]; 3]);
        for (steps, values) in steps.iter_mut().zip(&self.0) {
            (0..STRETCH).for_each(|at| steps[at] = light::step_of(values[at]));
        }
        for (at, pixel) in pixels.iter_mut().enumerate().take(STRETCH) {
            *pixel = srgb.encode_steps([steps[0][at], steps[1][at], steps[2][at]]);
        }
    }
}

pub(super) struct Blender<'a> {
    pub lighting: &'a Lighting,
    pub tints: &'a Tints,
}

impl Blender<'_> {
    /// `lights` are the sharp scene in this many pixels from `[left, y]` rightwards.
    #[inline(always)]
    pub fn over_scene(
        &self,
        lights: &mut Lights,
        [left, y]: [usize; 2],
        count: usize,
        texels: &Texels,
        moments: &Moments,
    ) {
        const SHOULDER: f32 = 0.65;
        /// Blue has the most room, so that what is nearly white is never grey.
        const CEILING: [f32; 3] = [1.1, 1.2, 1.45];
        const WARM_SHIFT: [f32; 3] = [1.0, 0.2, -1.0];
        const BACKING_OPACITY: f32 = 0.85;
        let (mut softs, mut glows, mut tints) = <(Lights, Lights, Lights)>::default();
        let mut seen = [0; STRETCH];
        (0..STRETCH)
            .for_each(|at| seen[at] = self.lighting.seen_from([left + at, y], texels.bend(at)));
        for (at, &sample) in seen.iter().enumerate().take(count) {
            let [soft, glow] = self.lighting.samples[sample as usize];
            softs.set(at, soft);
            glows.set(at, glow);
            tints.set(at, self.tints.by_age[texels.age(at)]);
        }
        // Under white ice the scene keeps its brightness but not its colour.
        let [mut greys, mut coldness, mut whites] = [[0.0; STRETCH]; 3];
        for at in 0..STRETCH {
            let scatter = moments.get(at).scatter;
            let soft @ [red, _, blue, _] = softs.get(at);
            greys[at] = light::luminance(soft);
            // A thin veil of white would turn a warm scene pink.
            let warm = if red > blue { (red - blue) / (red + 0.04) } else { 0.0 };
            whites[at] = scatter * (scatter + 1e-6) / (scatter + 1e-6 + 0.13 * warm);
            coldness[at] = (1.08 * scatter * scatter / (scatter * scatter + 0.03)).min(1.0);
        }
        lights.0[3] = [1.0; STRETCH];
        for (channel, bare) in lights.0.iter_mut().enumerate().take(3) {
            for (at, bare) in bare.iter_mut().enumerate() {
                let (moment, tint) = (moments.get(at), tints.0[channel][at]);
                let soft =
                    lerp([softs.0[channel][at], 0.9 * greys[at] * ICE[channel]], coldness[at]);
                let through =
                    moment.through * (1.0 - (moment.hidden - moment.through) * SHADOW[channel]);
                // A facet is warmer or colder by its slope.
                let warmth = texels.bend(at)[0] * (0.025 * SPACING / (REFRACTION * BEND_STEPS));
                let lit = glows.0[channel][at] * tint * (1.0 + warmth * WARM_SHIFT[channel]);
                let lit = lit
                    * lerp([self.tints.dim[channel], 1.0], moment.scatter / (moment.scatter + 0.3));
                let lit = lerp([lit, self.tints.slab[channel]], moment.slab);
                let frost = soft * through + lit * whites[at];
                let dense =
                    (self.tints.backing[channel] * backing_grain(moment) + 0.22 * soft) * tint;
                let frost = lerp([frost, dense], BACKING_OPACITY * moment.backing);
                let excess = if frost > SHOULDER { frost - SHOULDER } else { 0.0 };
                *bare = frost - excess * excess / (excess + (CEILING[channel] - SHOULDER))
                    + *bare * (1.0 - moment.hidden);
            }
        }
    }

    /// Nothing is known of what will lie behind, so the ice is its tint and its shadows are deep blue.
    #[inline(always)]
    pub fn on_clear_film(
        &self,
        water: Light,
        (texels, at): (&Texels, usize),
        moment: Moment,
    ) -> Light {
        const HALF_OPAQUE: f32 = 0.22;
        const THIN_ICE: Light = [0.25, 0.45, 0.8, 1.0];
        const DEEP_BLUE: Light = [0.015, 0.08, 0.26, 1.0];
        let scatter = moment.scatter + moment.backing * backing_grain(moment);
        let frost = scatter / (scatter + HALF_OPAQUE);
        let opacity = (1.15 * frost).clamp(0.97 * moment.slab, 1.0);
        let slab = light::scaled(self.tints.slab, lerp([0.25, 1.0], scatter).min(SLAB_LIGHT));
        let (tint, hue) = (
            self.tints.by_age[texels.age(at)],
            light::mix(THIN_ICE, [1.0; 4], smoothstep([0.15, 0.8], frost)),
        );
        let [red, green, blue, _] = light::mix(
            std::array::from_fn(|channel| tint[channel] * hue[channel]),
            slab,
            moment.slab,
        );
        let shadow =
            light::over(light::scaled(DEEP_BLUE, 0.95 * (moment.hidden - moment.through)), water);
        light::over(light::scaled([red, green, blue, 1.0], opacity), shadow)
    }
}

/// The feathers still show in dense frost.
#[inline(always)]
fn backing_grain(moment: Moment) -> f32 {
    lerp([0.3, 2.3], moment.scatter / (moment.scatter + 0.6))
}

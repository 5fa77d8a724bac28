//! Lays the titles over the frost, with their exact outlines.

use super::blend::Lights;
use super::texel::{Moments, Texels};
use crate::light::{self, Light};
use crate::looks::Subject;
use crate::looks::easing::{lerp, smoothstep};
use crate::looks::overlay::Overlay;
use crate::looks::surround::{Surround, wants_pale};
use crate::media::artwork::{Artwork, Stencil};
use crate::picture::View;

pub(super) struct Titles {
    /// A logo keeps its own colours. Anything else is a slab of ice, with this much of its relief smoothed away.
    overlays: Vec<(Overlay, Option<f32>)>,
    surround: Surround,
    /// Whether what lies round them is pale.
    pub is_on_pale: bool,
}

impl Titles {
    /// None if there is none to show. `brightness` is the scene's.
    pub fn new(subject: &Subject, view: View, brightness: f32) -> Option<Self> {
        let color = subject.colors.ice_color;
        let flatness = |stencil: &Stencil| match &stencil.artwork {
            Artwork::Logo(_) => color.map(|_| 0.6),
            // The relief of small letters would only make them harder to read.
            Artwork::Lettering(lettering) => {
                let line = stencil.cells.height() as f32
                    / lettering.lines()
                    / (view.grid_size().area() as f32).sqrt();
                Some(lerp([0.9, 0.3], smoothstep([0.04, 0.14], line)))
            }
        };
        let placed =
            |stencil| Some((Overlay::new(stencil, color, [255; 3], view)?, flatness(stencil)));
        let overlays = Vec::from_iter(subject.stencils.iter().filter_map(placed));
        // Plain lettering takes whichever colour suits the others.
        let colored = overlays.iter().filter(|(_, flatness)| flatness.is_none() || color.is_some());
        let is_on_pale =
            wants_pale(&Vec::from_iter(colored.map(|(overlay, _)| overlay)), brightness > 0.4);
        let all = Vec::from_iter(overlays.iter().map(|(overlay, _)| overlay));
        let surround = (!all.is_empty())
            .then(|| Surround::new(&all, is_on_pale, subject.colors.along_ramp(0.64), view))?;
        Some(Self { overlays, surround, is_on_pale })
    }

    /// Whether they change any of this many pixels from `corner` rightwards.
    pub fn reach(&self, corner: [usize; 2], count: usize) -> bool {
        self.surround.row(corner, count).is_some()
    }

    /// `slab` is the colour of lettering.
    pub fn lay_over(
        &self,
        lights: &mut Lights,
        corner: [usize; 2],
        count: usize,
        (texels, moments): (&Texels, &Moments),
        slab: Light,
    ) {
        let Some(nearness) = self.surround.row(corner, count) else { return };
        let frost = lights.clone();
        for (at, &near) in nearness.iter().enumerate() {
            // The feathers to come give it its grain from the start, so it is never a plain glow.
            let scatter = texels.last_scatter(at);
            lights.set(
                at,
                self.surround.over(
                    frost.get(at),
                    near,
                    moments.title[1][at],
                    smoothstep([0.1, 0.65], scatter / (scatter + 0.3)),
                ),
            );
        }
        for (overlay, flatness) in &self.overlays {
            for (at, light) in overlay.row(corner, count) {
                let [ice, color] = moments.title.map(|amounts| amounts[at]);
                let title = match *flatness {
                    None => iced(light, texels.height(at), color),
                    Some(flatness) => {
                        light::scaled(light::mix(frost.get(at), slab, flatness), light[3])
                    }
                };
                lights.set(at, light::over(light::scaled(title, ice), lights.get(at)));
            }
        }
    }
}

/// A logo comes and goes as pale ice, and its colour fills that in.
fn iced(logo: Light, height: f32, color: f32) -> Light {
    const PALE_ICE: Light = [0.62, 0.78, 0.98, 1.0];
    let pale =
        light::scaled(PALE_ICE, lerp([0.07, 0.8], smoothstep([0.42, 0.85], height)) * logo[3]);
    light::mix(pale, logo, color)
}

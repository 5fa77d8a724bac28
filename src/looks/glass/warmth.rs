//! The ovals that frost keeps off, as warm patches with ragged outlines.

use std::f32::consts::TAU;

use super::noise::Rng;
use super::vec2::Vec2;
use crate::grid::Oval;
use crate::looks::ClearParts;
use crate::looks::easing::smoothstep;

/// The heights of the waves in the outline, from two crests upwards.
const WARM_WAVES: [f32; 7] = [0.02, 0.05, 0.04, 0.04, 0.03, 0.03, 0.02];

/// In units.
pub(super) struct WarmPatch {
    middle: Vec2,
    radii: Vec2,
    /// The phases of the waves in its outline, as unit vectors.
    waves: [Vec2; WARM_WAVES.len()],
}

impl WarmPatch {
    /// The pane has this size.
    pub fn all(
        ClearParts { view, ovals, .. }: &ClearParts,
        pane: Vec2,
        rng: &mut Rng,
    ) -> Vec<Self> {
        let in_units = |percents: [f64; 2]| {
            let [across, down] = [0, 1].map(|axis| {
                view.share_of_area(
                    axis,
                    (percents[axis] / 100.0 * view.picture.sides()[axis]) as isize,
                )
            });
            Vec2 { x: across as f32 * pane.x, y: down as f32 * pane.y }
        };
        let patch = |&Oval([left, top, width, height]): &Oval| {
            let (start, end) = (in_units([left, top]), in_units([left + width, top + height]));
            let radii = (end - start) * 0.5 + Vec2 { x: 1e-3, y: 1e-3 };
            Self {
                middle: (start + end) * 0.5,
                radii,
                waves: WARM_WAVES.map(|_| Vec2::from_angle(TAU * rng.share())),
            }
        };
        ovals.iter().map(patch).collect()
    }

    /// From 0 where frost grows freely to 1 where none does.
    pub fn warmth(&self, point: Vec2) -> f32 {
        let offset = self.offset(point);
        if offset.length() > 2.0 {
            return 0.0;
        }
        // Each turn by the direction gives a wave with one more crest round the outline.
        let (direction, mut turned, mut bulge) = (offset.unit(), offset.unit(), 0.0);
        for (phase, height) in self.waves.iter().zip(WARM_WAVES) {
            turned = turned.turned(direction);
            bulge += height * turned.dot(*phase);
        }
        smoothstep([1.2, 0.72], offset.length() - bulge).max(self.bareness(point))
    }

    /// 1 in the middle, which stays bare however its outline falls.
    pub fn bareness(&self, point: Vec2) -> f32 {
        smoothstep([0.76, 0.68], self.offset(point).length())
    }

    /// The oval itself is at a distance of 1.
    fn offset(&self, point: Vec2) -> Vec2 {
        let offset = point - self.middle;
        Vec2 { x: offset.x / self.radii.x, y: offset.y / self.radii.y }
    }
}

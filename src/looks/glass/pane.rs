//! The pane, and the slow changes across it that keep its frost from being the same all over.

use std::f32::consts::TAU;

use super::tuning::DEPTH_GAIN;
use crate::grid::{Oval, Size};
use crate::looks::easing::{lerp, smoothstep};
use crate::looks::layer::{Border, Layer, channels};
use crate::looks::noise::{Rng, clouds, samples};
use crate::looks::vec2::Vec2;
use crate::looks::{ClearParts, Subject};

/// In square units. A larger grid has larger units, which bounds the work.
pub(super) const MAX_AREA: usize = 400_000;

pub(super) struct Pane {
    /// In units.
    pub size: Vec2,
    pub cells_per_unit: f32,
    pub seed: u64,
    pub border: Border,
    warm_patches: Vec<WarmPatch>,
    climate: Layer<4>,
    /// Its samples are each a [`Finish`].
    pub finish: Layer<4>,
}

channels! {
    /// How frost looks at some place: how deep it lies, how foggy the glass is, how poor the focus,
    /// and how crusty the rime. Each is round 0, with a standard deviation of 1.
    pub(super) struct Finish { depth, fog, defocus, crust }
}

impl Finish {
    /// What all scattering is multiplied by.
    #[inline]
    pub fn depth_gain(self) -> f32 {
        let depth = smoothstep([-2.0, 3.0], self.depth);
        lerp(DEPTH_GAIN, depth * lerp([0.6, 1.0], depth))
    }
}

/// How frost grows at some place. Each is round 0, with a standard deviation of 1.
#[derive(Clone, Copy)]
pub(super) struct Climate {
    pub scale: f32,
    pub habit: f32,
    pub lag: f32,
    pub crowding: f32,
    pub depth: f32,
}

impl Pane {
    pub fn new(subject: &Subject) -> Self {
        let grid = subject.start.size();
        let seed = subject.seed;
        let cells_per_unit = (grid.area() as f32 / MAX_AREA as f32).sqrt().max(1.0);
        let size = Vec2 { x: grid.width as f32, y: grid.height as f32 } * cells_per_unit.recip();
        let mut rng = Rng::new(seed, "pane");
        let climate = clouds(size, 4.0, &[(20.0, 1.0), (8.0, 0.4)], &mut rng);
        let finish =
            clouds(size, 2.0, &[(55.0, 1.0), (20.0, 0.45), (6.0, 0.25), (2.0, 0.15)], &mut rng);
        let warm_patches = WarmPatch::all(&subject.clear, size, &mut rng);
        Self {
            size,
            cells_per_unit,
            seed,
            border: subject.glass_border,
            warm_patches,
            climate,
            finish,
        }
    }

    /// How many samples cover it, if they lie this far apart.
    pub fn samples(&self, spacing: f32) -> Size {
        samples(self.size, spacing)
    }

    /// A point as shares of the sides.
    pub fn shares(&self, point: Vec2) -> [f64; 2] {
        [(point.x / self.size.x).into(), (point.y / self.size.y).into()]
    }

    /// Whether ice at this point could show, or reach in from outside.
    pub fn is_near(&self, point: Vec2) -> bool {
        const MARGIN: f32 = 12.0;
        let is_within = |at: f32, side: f32| (-MARGIN..side + MARGIN).contains(&at);
        self.border == Border::Wrap
            || (is_within(point.x, self.size.x) && is_within(point.y, self.size.y))
    }

    pub fn point(&self, [across, down]: [f64; 2]) -> Vec2 {
        Vec2 { x: across as f32 * self.size.x, y: down as f32 * self.size.y }
    }

    pub fn warmth(&self, point: Vec2) -> f32 {
        self.warm_patches.iter().map(|patch| patch.warmth(point)).fold(0.0, f32::max)
    }

    pub fn bareness(&self, point: Vec2) -> f32 {
        self.warm_patches.iter().map(|patch| patch.bareness(point)).fold(0.0, f32::max)
    }

    pub fn finish_at(&self, place: [f64; 2]) -> Finish {
        self.finish.at(place, Border::Wrap).into()
    }

    pub fn climate(&self, point: Vec2) -> Climate {
        let [scale, habit, lag, crowding] = self.climate.at(self.shares(point), Border::Wrap);
        let depth = self.finish_at(self.shares(point)).depth;
        Climate { scale, habit, lag, crowding, depth }
    }
}

/// The heights of the waves in the outline, from two crests upwards.
const WARM_WAVES: [f32; 7] = [0.02, 0.05, 0.04, 0.04, 0.03, 0.03, 0.02];

/// An oval that frost keeps off, with a ragged outline.
struct WarmPatch {
    middle: Vec2,
    radii: Vec2,
    /// The phases of the waves in its outline, as unit vectors.
    waves: [Vec2; WARM_WAVES.len()],
}

impl WarmPatch {
    /// The pane has this size.
    fn all(ClearParts { view, ovals, .. }: &ClearParts, pane: Vec2, rng: &mut Rng) -> Vec<Self> {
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
    fn warmth(&self, point: Vec2) -> f32 {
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
    fn bareness(&self, point: Vec2) -> f32 {
        smoothstep([0.76, 0.68], self.offset(point).length())
    }

    /// The oval itself is at a distance of 1.
    fn offset(&self, point: Vec2) -> Vec2 {
        let offset = point - self.middle;
        Vec2 { x: offset.x / self.radii.x, y: offset.y / self.radii.y }
    }
}

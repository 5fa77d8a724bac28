//! The pane, and the slow changes across it that keep its frost from being the same all over.

use super::noise::{Rng, clouds, samples};
use super::tuning::DEPTH_GAIN;
use super::vec2::Vec2;
use super::warmth::WarmPatch;
use crate::grid::Size;
use crate::looks::Subject;
use crate::looks::easing::{lerp, smoothstep};
use crate::looks::layer::{Border, Layer, channels};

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
        let cells_per_unit = (grid.cells() as f32 / MAX_AREA as f32).sqrt().max(1.0);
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

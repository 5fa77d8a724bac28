//! The forms that a crystal can take.

use super::ridge::Texture;
use crate::looks::easing::smoothstep;
use crate::looks::glass::pane::Climate;
use crate::looks::noise::Rng;

/// How much feathers differ from their habit's curl.
pub(super) const CURL_SPREAD: f32 = 0.004;
const FROND_BRANCH_SPEED: f32 = 2.2;

#[derive(Clone, Copy)]
pub(super) struct Habit {
    /// The angle between a needle and what it grows from.
    pub lean: f32,
    /// Between the needles on one side of a stem, and between the teeth on one side of a needle.
    pub spacing: f32,
    pub tooth_spacing: f32,
    /// Of a needle's core and of its web.
    pub radius: f32,
    pub web: f32,
    /// Radians a unit by which needles bend away from their stem.
    pub curl: f32,
    /// How long needles are, round 1.
    pub reach: f32,
    /// The share of the needles that race ahead and become feathers themselves.
    pub leaders: f32,
    /// How fast they grow, round 1.
    pub speed: f32,
    pub texture: Texture,
}

const FERN: Habit = Habit {
    lean: 1.0,
    spacing: 1.0,
    tooth_spacing: 2.5,
    radius: 0.12,
    web: 0.7,
    curl: -0.02,
    reach: 0.6,
    leaders: 0.2,
    speed: 1.0,
    texture: Texture { relief: 0.8, pitch: 0.62, openness: 0.3, shine: 1.35, fade: 0.7 },
};
const PLUME: Habit = Habit {
    lean: 0.35,
    spacing: 1.6,
    tooth_spacing: 30.0,
    radius: 0.12,
    web: 1.1,
    curl: 0.003,
    reach: 1.2,
    leaders: 0.03,
    speed: 1.0,
    texture: Texture { relief: 0.5, pitch: 0.87, openness: 0.0, shine: 1.0, fade: 0.2 },
};
const PLATE: Habit = Habit {
    lean: 0.8,
    spacing: 0.9,
    tooth_spacing: 30.0,
    radius: 0.09,
    web: 2.0,
    curl: -0.003,
    reach: 1.15,
    leaders: 0.03,
    speed: 1.0,
    texture: Texture { relief: 0.45, pitch: 0.5, openness: 0.0, shine: 1.05, fade: 0.0 },
};
const SPEAR: Habit = Habit {
    lean: 0.55,
    spacing: 4.2,
    tooth_spacing: 1.6,
    radius: 0.18,
    web: 1.3,
    curl: 0.0,
    reach: 1.4,
    leaders: 0.2,
    speed: 1.0,
    texture: Texture { relief: 0.8, pitch: 0.68, openness: 0.3, shine: 1.15, fade: 0.3 },
};
/// Flat blades from one point, with no needles.
pub(super) const FAN: Habit = Habit {
    lean: 0.0,
    spacing: 40.0,
    tooth_spacing: 40.0,
    radius: 0.06,
    web: 1.8,
    curl: 0.0,
    reach: 0.7,
    leaders: 0.0,
    speed: 1.0,
    texture: Texture { relief: 0.3, pitch: 0.87, openness: 0.0, shine: 1.3, fade: 0.0 },
};

impl Habit {
    /// Neighbours tend to be alike, since the climate changes slowly.
    pub fn pick(climate: Climate, rng: &mut Rng) -> Self {
        let habit = match climate.habit + 0.3 * rng.normal() {
            draw if draw < 0.2 => PLATE,
            draw if draw < 0.35 => PLUME,
            draw if draw < 1.4 => FERN,
            _ => SPEAR,
        };
        let size = rng.factor(0.2) * libm::expf(0.3 * climate.scale);
        let weight = libm::expf(0.25 * climate.depth);
        Self {
            lean: habit.lean * rng.factor(0.2),
            spacing: habit.spacing * size,
            tooth_spacing: habit.tooth_spacing * size,
            radius: habit.radius * size * weight * rng.factor(0.2),
            // In deep frost a web spreads to meet its neighbour.
            web: habit.web * size + 1.5 * smoothstep([-1.0, 1.5], climate.depth),
            curl: habit.curl + CURL_SPREAD * rng.normal(),
            texture: Texture { shine: habit.texture.shine * rng.factor(0.06), ..habit.texture },
            ..habit
        }
    }

    /// Every needle of a frond is a feather itself. They reach this far.
    pub fn of_frond(reach: f32, rng: &mut Rng) -> Self {
        let texture = Texture { shine: 1.35, ..FERN.texture };
        let (lean, spacing) = (rng.within([0.42, 0.7]), 1.05 * reach.sqrt());
        Self {
            lean,
            spacing,
            radius: 0.19,
            web: 0.9,
            leaders: 1.0,
            speed: FROND_BRANCH_SPEED,
            texture,
            ..FERN
        }
    }

    /// That of a needle that becomes a feather.
    pub fn of_branch(self) -> Self {
        match self.leaders {
            1.0 => Self {
                lean: 0.55,
                leaders: 0.04,
                reach: 1.0,
                speed: FROND_BRANCH_SPEED,
                web: 0.9,
                texture: self.texture,
                ..FERN
            },
            _ => self.scaled(0.8),
        }
    }

    /// The same, finer by this factor.
    pub fn scaled(self, factor: f32) -> Self {
        let [spacing, radius, web] =
            [self.spacing, self.radius, self.web].map(|length| length * factor);
        Self { spacing, radius, web, ..self }
    }
}

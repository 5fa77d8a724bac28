//! The few fronds that run far ahead of the rest, and are many times their size.

use super::habit::Habit;
use super::needles::{Needles, STEP, WANDER};
use super::skeleton::{Skeleton, Trunk};
use crate::looks::easing::lerp;
use crate::looks::glass::pane::Pane;
use crate::looks::glass::tuning::{FEATHER_LENGTH, FRONDS, MOST_REACH};
use crate::looks::noise::Rng;
use crate::looks::vec2::Vec2;

/// The warmth at which a stem ends.
pub(super) const STEM_HARDINESS: [f32; 2] = [0.1, 0.55];

pub(super) struct Frond {
    /// Its middle, a step at a time.
    path: Vec<Vec2>,
    /// How far its longest branches reach.
    reach: f32,
    times: [f32; 2],
}

impl Frond {
    /// They stand on trunks of the tree that are well apart, and mostly on those that lead.
    pub fn choose(skeleton: &Skeleton, pane: &Pane, rng: &mut Rng) -> Vec<Self> {
        const FROND_WIDTHS: [f32; 3] = [0.3, 0.22, 0.12];
        let short_side = pane.size.x.min(pane.size.y);
        let mut trunks = Vec::from_iter(
            skeleton.trunks.iter().map(|trunk| (trunk.slowness * rng.factor(0.5), trunk)),
        );
        trunks.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut fronds = Vec::<Self>::new();
        for (_, &Trunk { foot, heading, is_on_border, slowness }) in trunks {
            let is_crowded = |frond: &Self| (frond.path[0] - foot).length() < 0.2 * short_side;
            if fronds.len() >= FRONDS || fronds.iter().any(is_crowded) {
                continue;
            }
            let lead = if is_on_border { 1.65 } else { 1.15 };
            let length = (lead * skeleton.depth).min(0.9 * short_side) * rng.within([0.5, 1.0])
                / slowness.sqrt();
            let inwards = if is_on_border { (pane.size * 0.5 - foot).unit() } else { heading };
            let heading =
                (heading + inwards + inwards).unit().turned(Vec2::from_angle(0.35 * rng.normal()));
            let path = curve(foot, heading, length, pane, rng);
            if path.len() as f32 * STEP > FEATHER_LENGTH / 2.0 {
                let start = rng.within([0.02, 0.15]);
                let end = (start + length / (lead * skeleton.depth)).min(0.92);
                let reach =
                    path.len() as f32 * STEP * FROND_WIDTHS[fronds.len() % FROND_WIDTHS.len()];
                fronds.push(Self { path, reach: reach.min(MOST_REACH), times: [start, end] });
            }
        }
        fronds
    }

    /// Whether a point is well within its outline, where no other feather should stand.
    pub fn holds(&self, point: Vec2) -> bool {
        let mut places = self.path.iter().enumerate().step_by(8);
        places.any(|(at, &middle)| (point - middle).length() < 0.6 * self.reach_at(at))
    }

    pub fn lay(&self, needles: &mut Needles, pane: &Pane, rng: &mut Rng) {
        let feather = needles.new_feather(Habit::of_frond(self.reach, rng), None, rng);
        let mut stem =
            needles.new_stem(feather, self.path[0], Vec2::default(), self.times[0], rng.fork());
        let is_cold = |pair: &&[Vec2]| pane.warmth(pair[1]) <= STEM_HARDINESS[1];
        for (at, pair) in self.path.windows(2).take_while(is_cold).enumerate() {
            (stem.tip, stem.heading) = (pair[1], (pair[1] - pair[0]).unit());
            // It slows as it nears its end.
            let share = at as f32 / self.path.len() as f32;
            stem.time = lerp(self.times, share * lerp([0.5, 1.0], share));
            stem.length += STEP;
            needles.extend(&mut stem, self.reach_at(at) * (1.0 - pane.warmth(pair[1])));
        }
        needles.end_ridge(&mut stem);
    }

    /// It is widest a quarter of the way along, and comes to a point.
    fn reach_at(&self, step: usize) -> f32 {
        let share = step as f32 / self.path.len() as f32;
        3.0 + self.reach * (0.5 + 2.0 * share).min(1.35 * (1.0 - share))
    }
}

/// It curls ever more towards its tip, as a fern does.
fn curve(foot: Vec2, mut heading: Vec2, length: f32, pane: &Pane, rng: &mut Rng) -> Vec<Vec2> {
    let steps = (length / STEP) as usize;
    let curl = 0.55 * rng.normal() / steps.max(1) as f32;
    let mut path = vec![foot];
    for step in 0..steps {
        let bend = curl * (0.5 + step as f32 / steps as f32) + STEP * WANDER * rng.normal();
        heading = (heading + heading.perpendicular() * bend).unit();
        let tip = path[step] + heading * STEP;
        if !pane.is_near(tip) {
            break;
        }
        path.push(tip);
    }
    path
}

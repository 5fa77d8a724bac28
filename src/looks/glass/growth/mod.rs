//! Grows feathers on the tree.
//!
//! The stems are laid first, since the history has given them their room. Needles and stars then
//! take turns in the order of their times, and compete for what is left. Each has random numbers of
//! its own, so a clear part changes only the frost round it.

#![expect(clippy::vec_box, reason = "a needle is large, and moves from list to list at every step")]

mod fronds;
mod habit;
mod lattice;
mod needles;
mod ridge;
mod skeleton;
mod weather;

use std::f32::consts::TAU;

use self::fronds::{Frond, STEM_HARDINESS};
use self::habit::{FAN, Habit};
use self::lattice::Lattice;
use self::needles::{END, FEATHER_TILT, Needle, Needles, Rank, STEP};
pub(super) use self::ridge::Ridge;
use self::skeleton::{CROWDED, Joint, Skeleton};
use super::pane::Pane;
use super::tuning::{APPEARING, FEATHER_LENGTH, MOST_REACH, NEEDLE_LENGTH, STAR_SIZE};
use crate::error::Result;
use crate::looks::easing::{lerp, smoothstep};
use crate::looks::noise::Rng;
use crate::looks::vec2::Vec2;
use crate::looks::{Progress, Subject};

#[derive(Default)]
pub(super) struct Growth {
    pub ridges: Vec<Ridge>,
    /// The time that a stem takes to grow one unit.
    pub pace: f32,
    /// How far fog reaches ahead of the ice.
    pub fog_reach: f32,
    /// From 0 to 1, where 1 is a pane that is finished.
    pub finish: f32,
}

/// What is due in one short interval of time.
#[derive(Default)]
struct Turn {
    seeds: Vec<(Joint, Rng)>,
    needles: Vec<Box<Needle>>,
}

pub(super) fn grow(subject: &Subject, pane: &Pane, progress: Progress) -> Result<Growth> {
    const MAX_TURNS: usize = 8192;
    const STAR_WARMTH: f32 = 0.35;
    let skeleton = Skeleton::new(subject, pane);
    let fronds = Frond::choose(&skeleton, pane, &mut Rng::new(pane.seed, "fronds"));
    let Skeleton { stems, seeds, pace, depth, stop, .. } = skeleton;
    let mut needles = Needles::new(Lattice::new(pane), pace);
    let [of_fronds, of_stems, of_stars] =
        ["laying", "stems", "stars"].map(|purpose| Rng::new(pane.seed, purpose));
    for (number, frond) in fronds.iter().enumerate() {
        frond.lay(&mut needles, pane, &mut of_fronds.of(number));
    }
    let is_taken = |point| fronds.iter().any(|frond| frond.holds(point));
    for (number, stem) in stems.iter().enumerate() {
        lay_stem(&mut needles, pane, stem, is_taken, of_stems.of(number));
    }

    let count = ((END / (pace * STEP)) as usize).min(MAX_TURNS);
    let mut turns = Vec::from_iter((0..count).map(|_| Turn::default()));
    let turn_at = |time: f32| (time / END * count as f32) as usize;
    for (number, seed) in seeds.into_iter().enumerate() {
        // A star waits, in case a feather takes its place.
        let mut rng = of_stars.of(number);
        let time = if seed.time == 0.0 { 0.0 } else { seed.time + rng.within([0.03, 0.1]) };
        if let Some(turn) = turns.get_mut(turn_at(time))
            && pane.is_near(seed.point)
            && pane.warmth(seed.point) < STAR_WARMTH
        {
            turn.seeds.push((Joint { time, ..seed }, rng));
        }
    }
    // Even a run of no ticks shows its starting ice.
    let stop = stop.max(0.02);
    let (mut waiting, last) = (Vec::new(), ((stop * count as f32).ceil() as usize).min(count));
    for now in 0..=last {
        progress(now as f64 / last as f64)?;
        for mut needle in waiting.drain(..).chain(std::mem::take(&mut needles.sprouted)) {
            match turns.get_mut(turn_at(needle.time).max(now)) {
                Some(turn) => turn.needles.push(needle),
                None => needles.end_ridge(&mut needle),
            }
        }
        let turn = turns.get_mut(now).map(std::mem::take).unwrap_or_default();
        turn.seeds
            .into_iter()
            .for_each(|(seed, mut rng)| seed_star(&mut needles, pane, seed, &mut rng));
        for mut needle in turn.needles {
            let warmth = pane.warmth(needle.tip);
            let is_stopped =
                warmth == 1.0 || (warmth > 0.0 && needle.rng.share() < 0.07 * warmth * warmth);
            if pane.is_near(needle.tip) && !is_stopped && needles.step(&mut needle) {
                waiting.push(needle)
            } else {
                needles.end_ridge(&mut needle)
            }
        }
    }
    waiting.iter_mut().for_each(|needle| needles.end_ridge(needle));
    let mut ridges = needles.into_ridges();
    ridges.retain(|ridge| ridge.times[0] <= stop);
    ridges
        .iter_mut()
        .for_each(|ridge| ridge.times = ridge.times.map(|time| (time / stop).min(1.0)));
    let fog_reach = (0.5 * depth * stop).min(0.08 * pane.size.x.min(pane.size.y));
    Ok(Growth { ridges, pace: pace / stop.max(0.25), fog_reach, finish: stop * stop * stop })
}

/// A stem is one feather after another, each with a nearly straight middle.
fn lay_stem(
    needles: &mut Needles,
    pane: &Pane,
    stem: &[Joint],
    is_taken: impl Fn(Vec2) -> bool,
    streams: Rng,
) {
    let mut rest = &stem[..stem.partition_point(|node| node.time < END)];
    let mut crystal = None;
    while let [foot, _, ..] = *rest {
        let rng = &mut streams.of(rest.len());
        let count = (FEATHER_LENGTH
            * libm::expf(0.6 * pane.climate(foot.point).scale)
            * rng.factor(0.4)) as usize
            + 6;
        let part = &rest[..if count + 8 < rest.len() { count } else { rest.len() }];
        rest = &rest[part.len() - 1..];
        // The rest of its branch is a gap before the next feather.
        let part = &part[..((part.len() as f32 * rng.within([0.9, 1.0])) as usize).max(2)];

        let hardiness = rng.within(STEM_HARDINESS);
        let has_room = |node: &Joint| pane.warmth(node.point) < hardiness && !is_taken(node.point);
        let part =
            part.split(|node| !has_room(node)).max_by_key(|run| run.len()).unwrap_or_default();
        if part.len() < 2 || !part.iter().any(|node| pane.is_near(node.point)) {
            continue;
        }
        let foot = part[0];
        let chord = part[part.len() - 1].point - foot.point;
        let climate = pane.climate(part[part.len() / 2].point);
        let feather = needles.new_feather(Habit::pick(climate, rng), crystal, rng);
        crystal.get_or_insert(feather);
        let mut middle = needles.new_stem(feather, foot.point, chord.unit(), foot.time, rng.fork());
        let room = smoothstep([2.4, 0.8], climate.crowding).max(0.2);
        for (at, pair) in (1..).zip(part.windows(2)) {
            let straight = foot.point + chord * (at as f32 / (part.len() - 1) as f32);
            let from = middle.tip;
            // It follows half of the bends of its branch, and zigzags a little.
            let along = straight + (pair[1].point - straight) * 0.5 + rng.vector(0.08) - middle.tip;
            let reach = (NEEDLE_LENGTH * (3.0 + 4.0 * pair[0].mass.sqrt())).min(MOST_REACH)
                * room
                * (1.0 - pane.warmth(from));
            let steps = (along.length() / STEP).ceil().max(1.0);
            middle.heading = along.unit();
            for share in (1..=steps as u32).map(|step| step as f32 / steps) {
                (middle.tip, middle.time) =
                    (from + along * share, lerp([pair[0].time, pair[1].time], share));
                middle.length += along.length() / steps;
                needles.extend(&mut middle, reach);
            }
        }
        needles.end_ridge(&mut middle);
    }
}

/// Ice that no feather has reached becomes a small crystal of its own.
fn seed_star(needles: &mut Needles, pane: &Pane, Joint { point, time, .. }: Joint, rng: &mut Rng) {
    if time > 0.0 && needles.lattice.owner(point) != 0 {
        return;
    }
    let climate = pane.climate(point);
    let size = STAR_SIZE
        * libm::expf(-0.3 * climate.crowding - (climate.crowding - CROWDED).max(0.0))
        * rng.factor(0.5);
    let size = if time == 0.0 { size + STAR_SIZE } else { size };
    let mut around = (0..25)
        .map(|at| Vec2::from([at % 5, at / 5].map(|at| at as f32 - 2.0)) * (0.15 * size).min(1.3));
    if time > 0.0 && around.any(|offset| needles.lattice.owner(point + offset) != 0) {
        return;
    }
    let is_fan = rng.share() < 0.05;
    let turn = TAU * rng.share();
    let (habit, arms, spread) = match is_fan {
        true => (FAN, 2.0 + size.min(9.0), TAU * rng.within([0.3, 1.0])),
        false => (Habit::pick(climate, rng).scaled(0.7), rng.within([1.0, 4.5]), TAU),
    };
    let feather = needles.new_feather(habit, None, rng);
    // Starting ice is there before the film begins.
    if time == 0.0 || rng.share() < 0.1 {
        needles.add_knot(feather, point, 0.4 * rng.factor(0.4), time - APPEARING * END);
    }
    for arm in 0..arms as u32 {
        let heading =
            Vec2::from_angle(turn + spread * (arm as f32 + 0.22 * rng.normal()) / arms.floor());
        let mut arm = needles.new_stem(feather, point, heading, time, rng.fork());
        arm.reach = size * rng.factor(0.45);
        if is_fan {
            (arm.rank, arm.reach, arm.ridge.tilt) =
                (Rank::Tooth, arm.reach * FAN.reach, rng.vector(2.0 * FEATHER_TILT));
        }
        needles.extend(&mut arm, 0.0);
        needles.sprouted.push(arm);
    }
}

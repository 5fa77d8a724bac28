//! Needles grow from the stems, and teeth from the needles, until each meets other ice.

use std::f32::consts::TAU;

use super::habit::{CURL_SPREAD, Habit};
use super::lattice::Lattice;
use super::ridge::{Ridge, Texture};
use crate::looks::easing::{lerp, smoothstep};
use crate::looks::glass::tuning::GAP;
use crate::looks::noise::Rng;
use crate::looks::vec2::Vec2;

/// How far a needle grows at a time, and about how long a ridge is.
pub(super) const STEP: f32 = 0.3;
const RIDGE_LENGTH: f32 = 1.1;
/// The last ice freezes at time 1, and needles go on growing until this.
pub(super) const END: f32 = 1.1;
/// How much a needle strays, in radians a unit.
pub(super) const WANDER: f32 = 0.03;
/// The spread of the slopes of a feather's two sides.
pub(super) const FEATHER_TILT: f32 = 0.2;

/// What the needles of one stem have in common.
#[derive(Clone, Copy)]
struct Feather {
    habit: Habit,
    /// Feathers that grew from one another are one crystal, and leave no gap between them.
    crystal: u32,
    sides: [Side; 2],
    /// Of the slow rise and fall in its needles' lengths.
    phase: f32,
}

/// A side of a feather is a facet. `reach` and `lean` multiply those of its habit.
#[derive(Clone, Copy)]
struct Side {
    tilt: Vec2,
    reach: f32,
    lean: f32,
}

/// What is kept of a needle after it has stopped.
#[derive(Clone, Copy, Default)]
struct Lineage {
    parent: u32,
    feather: u32,
    side: usize,
    length: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rank {
    /// The middle of a feather.
    Stem,
    Needle,
    Tooth,
}

pub(super) struct Needle {
    number: u32,
    pub rank: Rank,
    pub tip: Vec2,
    pub heading: Vec2,
    pub time: f32,
    pub length: f32,
    /// The length at which it stops, if nothing stops it sooner.
    pub reach: f32,
    pub radius: f32,
    web: f32,
    curl: f32,
    /// The time that a step takes.
    interval: f32,
    /// The lengths at which it next sprouts, on each side.
    sprouts: [f32; 2],
    /// The ridge that it is growing, of which only the start is known.
    pub ridge: Ridge,
    pub rng: Rng,
}

pub(super) struct Needles {
    pub lattice: Lattice,
    pace: f32,
    feathers: Vec<Feather>,
    /// By the needles' numbers, which start at 1.
    lineages: Vec<Lineage>,
    ridges: Vec<Ridge>,
    /// For each ridge, its needle and how far along that its ends are.
    places: Vec<(u32, [f32; 2])>,
    /// Those that have sprouted, and are yet to be given a turn.
    pub sprouted: Vec<Box<Needle>>,
}

impl Needles {
    pub fn new(lattice: Lattice, pace: f32) -> Self {
        let (feathers, ridges, places, sprouted) = Default::default();
        Self {
            lattice,
            pace,
            feathers,
            lineages: vec![Lineage::default()],
            ridges,
            places,
            sprouted,
        }
    }

    /// A feather that is a crystal of its own, unless it is told which it belongs to.
    pub fn new_feather(&mut self, habit: Habit, crystal: Option<u32>, rng: &mut Rng) -> u32 {
        let number = self.feathers.len() as u32;
        let mut side = |reach: [f32; 2]| Side {
            tilt: rng.vector(FEATHER_TILT),
            reach: rng.within(reach),
            lean: rng.factor(0.25),
        };
        let mut sides = [side([1.0, 1.3]), side([0.3, 1.1])];
        sides.rotate_left(usize::from(rng.share() < 0.5));
        self.feathers.push(Feather {
            habit,
            crystal: crystal.unwrap_or(number),
            sides,
            phase: TAU * rng.share(),
        });
        number
    }

    /// The middle of a feather, or an arm of a star.
    pub fn new_stem(
        &mut self,
        feather: u32,
        tip: Vec2,
        heading: Vec2,
        time: f32,
        mut rng: Rng,
    ) -> Box<Needle> {
        let lineage =
            Lineage { feather, side: usize::from(rng.share() < 0.5), ..Lineage::default() };
        let mut stem = self.new_needle(lineage, tip, heading, time, rng);
        stem.radius *= 1.15;
        stem
    }

    fn new_needle(
        &mut self,
        lineage: Lineage,
        tip: Vec2,
        heading: Vec2,
        time: f32,
        mut rng: Rng,
    ) -> Box<Needle> {
        self.lineages.push(lineage);
        let Feather { habit, sides, .. } = self.feathers[lineage.feather as usize];
        let Texture { pitch, shine, .. } = habit.texture;
        let ridge = Ridge {
            ends: [tip; 2],
            times: [time; 2],
            offset: rng.within([0.0, 700.0]),
            feather: lineage.feather,
            // It slopes down towards its tip.
            tilt: sides[lineage.side].tilt - heading * 0.15 + rng.vector(0.07),
            texture: Texture {
                pitch: pitch * rng.factor(0.25),
                shine: shine * rng.factor(0.12),
                ..habit.texture
            },
            ..Ridge::default()
        };
        Box::new(Needle {
            number: self.lineages.len() as u32 - 1,
            rank: Rank::Stem,
            tip,
            heading,
            time,
            length: 0.0,
            reach: 0.0,
            radius: habit.radius,
            web: habit.web * rng.factor(0.25),
            curl: 2.0 * CURL_SPREAD * rng.normal(),
            interval: self.pace * STEP,
            sprouts: [rng.within([0.4, 1.6]), rng.within([0.4, 1.6])],
            ridge,
            rng,
        })
    }

    /// A round, bright drop of ice.
    pub fn add_knot(&mut self, feather: u32, point: Vec2, radius: f32, time: f32) {
        let texture = Texture { relief: 0.9, pitch: 1.0, shine: 2.0, ..Texture::default() };
        self.ridges.push(Ridge {
            ends: [point; 2],
            times: [time / END; 2],
            radii: [radius; 2],
            feather,
            texture,
            ..Ridge::default()
        });
        self.places.push((0, [f32::MIN; 2]));
    }

    /// Whether it could grow.
    pub fn step(&mut self, needle: &mut Needle) -> bool {
        const LONGEST_TOOTH: f32 = 4.0;
        let is_kinked = needle.rng.share() < 0.012;
        let bend = needle.rng.normal() * if is_kinked { 0.13 } else { STEP * WANDER };
        needle.heading =
            (needle.heading + needle.heading.perpendicular() * (bend + STEP * needle.curl)).unit();
        if needle.length >= needle.reach || self.is_blocked(needle) {
            return false;
        }
        needle.tip = needle.tip + needle.heading * STEP;
        needle.length += STEP;
        needle.time += needle.interval;
        let left = needle.reach - needle.length;
        let reach = match needle.rank {
            Rank::Stem => (0.5 + 0.7 * left).min(1.5 + 0.9 * needle.length),
            _ => (0.6 + 0.3 * left).min(LONGEST_TOOTH),
        };
        self.extend(needle, reach);
        true
    }

    /// A needle stops against any ice but its nearest kin, and a gap short of another crystal.
    fn is_blocked(&self, needle: &Needle) -> bool {
        let own = self.lineages[needle.number as usize];
        let crystal = |lineage: Lineage| self.feathers[lineage.feather as usize].crystal;
        let stranger = |offset: Vec2| {
            let number = self.lattice.owner(needle.tip + offset);
            let other = self.lineages[number as usize];
            let is_sibling = other.parent == own.parent && other.feather == own.feather;
            let is_kin =
                number == needle.number || number == own.parent || other.parent == needle.number;
            (number != 0 && !is_kin && !is_sibling).then_some(other)
        };
        let ahead = needle.heading * GAP;
        let aside = needle.heading.perpendicular() * (0.7 * GAP);
        let is_rival =
            |offset| stranger(offset).is_some_and(|other| crystal(other) != crystal(own));
        (needle.length > 0.7 && stranger(needle.heading * (1.5 * STEP)).is_some())
            || (needle.length > 1.5
                && [ahead, ahead * 0.6 + aside, ahead * 0.6 - aside].into_iter().any(is_rival))
    }

    /// Takes the room at a needle's new tip, and lets it sprout needles that reach this far.
    pub fn extend(&mut self, needle: &mut Needle, reach: f32) {
        self.lattice.claim(
            needle.tip,
            needle.heading,
            0.45 * needle.web.min(0.5 * needle.length),
            needle.number,
        );
        if (needle.tip - needle.ridge.ends[0]).length() > RIDGE_LENGTH {
            self.end_ridge(needle);
        }
        let can_sprout =
            needle.rank == Rank::Stem || (needle.rank == Rank::Needle && needle.reach > 3.0);
        for side in [0, 1] {
            if can_sprout && needle.length >= needle.sprouts[side] {
                let sprout = match needle.rank {
                    Rank::Stem => self.sprout_needle(needle, side, reach),
                    _ => self.sprout_tooth(needle, side, reach),
                };
                self.sprouted.push(sprout);
            }
        }
    }

    fn sprout_needle(&mut self, stem: &mut Needle, side: usize, reach: f32) -> Box<Needle> {
        let feather = self.lineages[stem.number as usize].feather;
        let Feather { habit, crystal, sides, phase } = self.feathers[feather as usize];
        let sign = 2.0 * side as f32 - 1.0;
        let mut rng = stem.rng.fork();
        stem.wait(side, habit.spacing * lerp([0.6, 1.0], smoothstep([2.0, 14.0], reach)));

        let is_leader = reach > 6.0 && rng.share() < habit.leaders;
        let lean = habit.lean * if is_leader { rng.factor(0.25) } else { sides[side].lean };
        let heading = stem.heading.turned(Vec2::from_angle(sign * (lean + 0.075 * rng.normal())));
        let feather = if is_leader {
            self.new_feather(habit.of_branch(), Some(crystal), &mut rng)
        } else {
            feather
        };
        let lineage = Lineage { parent: stem.number, feather, side, length: 0.0 };
        let mut needle = self.new_needle(lineage, stem.tip, heading, stem.time, rng.fork());

        let wave = libm::sinf(phase + 2.0 * sign + 0.35 * stem.length);
        let vigor = if is_leader {
            rng.within([1.0, 1.6])
        } else {
            rng.within([0.6, 0.95]) * (1.0 + 0.3 * wave)
        };
        needle.interval *= 1.1 / (vigor * habit.speed);
        needle.radius *= rng.factor(0.3);
        needle.reach = reach * vigor * habit.reach.max(1.0);
        if !is_leader {
            needle.rank = Rank::Needle;
            needle.reach = reach * vigor * habit.reach * sides[side].reach;
            needle.curl = sign * habit.curl + 0.003 * rng.normal();
        }
        needle
    }

    fn sprout_tooth(&mut self, needle: &mut Needle, side: usize, reach: f32) -> Box<Needle> {
        let own = self.lineages[needle.number as usize];
        let habit = self.feathers[own.feather as usize].habit;
        let mut rng = needle.rng.fork();
        needle.wait(side, habit.tooth_spacing);

        let lean = (2.0 * side as f32 - 1.0) * (habit.lean.max(0.7) + 0.15 * rng.normal());
        let heading = needle.heading.turned(Vec2::from_angle(lean));
        let time = needle.time + 4.0 * self.pace.min(0.006);
        let mut tooth = self.new_needle(
            Lineage { parent: needle.number, ..own },
            needle.tip,
            heading,
            time,
            rng.fork(),
        );
        tooth.rank = Rank::Tooth;
        tooth.reach = reach * rng.within([0.5, 1.1]);
        tooth.interval *= 3.0;
        tooth.radius *= 0.7 * rng.factor(0.3);
        tooth.web *= 0.5;
        tooth
    }

    /// Ends a needle's ridge at its tip, and starts the next there.
    pub fn end_ridge(&mut self, needle: &mut Needle) {
        let Needle { tip, time, ridge, rng, .. } = needle;
        let radius = needle.radius * rng.factor(0.33);
        let web = needle.web.min(0.4 + 0.5 * needle.length);
        if ridge.radii[0] == 0.0 {
            ridge.radii[0] = 0.8 * radius;
        }
        let length = (*tip - ridge.ends[0]).length();
        (ridge.ends[1], ridge.times[1], ridge.radii[1], ridge.webs[1]) = (*tip, *time, radius, web);
        if length > 0.0 {
            let texture =
                Texture { shine: ridge.texture.shine * rng.factor(0.18), ..ridge.texture };
            let times = ridge.times.map(|time| (time / END).min(1.0));
            let tilt = ridge.tilt + rng.vector(0.07);
            self.ridges.push(Ridge { times, tilt, texture, ..*ridge });
            self.places.push((needle.number, [needle.length - length, needle.length]));
        }
        self.lineages[needle.number as usize].length = needle.length;
        (ridge.ends[0], ridge.times[0], ridge.radii[0], ridge.webs[0]) = (*tip, *time, radius, web);
        ridge.offset += length;
    }

    /// Tapers each needle, now that its length is known.
    pub fn into_ridges(mut self) -> Vec<Ridge> {
        for (ridge, (number, lengths)) in
            self.ridges.iter_mut().zip(self.places).filter(|(_, place)| place.0 > 0)
        {
            let Lineage { parent, length, .. } = self.lineages[number as usize];
            let left = lengths.map(|so_far| (length - so_far).max(0.0));
            for end in [0, 1] {
                ridge.radii[end] *= (0.45 + 0.45 * left[end]).min(1.0);
                ridge.webs[end] = ridge.webs[end].min(0.1 + 0.42 * left[end]);
            }
            let fade = ridge.texture.fade;
            let along = lengths[1] / length.max(0.1) * if parent == 0 { 0.4 } else { 1.0 };
            let tip = 1.0 + (1.0 - fade) * 0.5 / (1.0 + 0.5 * left[1]);
            ridge.texture.shine *= tip * (1.0 + fade * (0.3 - along)).max(0.1);
        }
        self.ridges
    }
}

impl Needle {
    /// Puts off its next sprout on one side by about this length.
    fn wait(&mut self, side: usize, spacing: f32) {
        const MISSING_NEEDLES: f32 = 0.06;
        let pause = if self.rng.share() < MISSING_NEEDLES { 3.0 } else { 1.0 };
        self.sprouts[side] = self.length + spacing * pause * self.rng.within([0.55, 1.45]);
    }
}

//! A snowflake as clear, flat ice: a blade round each limb, with a bevelled edge, a ridge and ribs.

use super::optics::Optics;
use super::surroundings::Surroundings;
use crate::grid::Size;
use crate::looks::Subject;
use crate::looks::easing::{lerp, smoothstep};
use crate::looks::flake::{Flake, Limb, SIN_60};
use crate::looks::glass::pane::Pane;
use crate::looks::glass::tuning::{APPEARING, BLOOM, TOWARDS_LIGHT};
use crate::looks::layer::{Border, Layer};
use crate::looks::vec2::Vec2;
use crate::picture::View;

pub(super) struct Plates {
    flake: Flake,
    blades: Vec<Blade>,
}

/// Its ends are corners of a hexagon.
struct Blade {
    limb: usize,
    /// From and to how many units along its limb.
    span: [f32; 2],
    /// To either side, as a Bézier curve from its foot to its tip.
    widths: [f32; 3],
    /// For each unit of its limb.
    times: Vec<f32>,
}

#[derive(Clone, Copy)]
struct Sample {
    /// How far inside the ice it is.
    depth: f32,
    height: f32,
    /// How near the middle of a limb it is, from 0 to 1.
    ridge: f32,
    time: f32,
}

impl Plates {
    pub fn new(flake: Flake, subject: &Subject) -> Self {
        let breadth = (0.45 + 0.48 * flake.gap()) * subject.thickness.sqrt();
        let mut blades = Vec::new();
        for (number, limb) in flake.limbs.iter().enumerate().filter(|(_, limb)| !limb.is_ring) {
            let times = Vec::from_iter(
                limb.ticks.iter().map(|&tick| time_of(subject.recorded().progress(tick) as f32)),
            );
            let (length, blade) = (limb.length(), |span, widths| Blade {
                limb: number,
                span,
                widths,
                times: times.clone(),
            });
            let width = breadth * (0.25 + 0.17 * length.sqrt()).min(1.0);
            // Fine limbs taper, and broad ones swell like leaves.
            let widths = [[0.95, 0.5], [1.05, 1.65], [0.3, 0.55]]
                .map(|shares| lerp(shares, flake.breadth) * width);
            blades.push(blade([-width, length + 0.5 * width], widths));
            if number == 0 {
                let plate = flake.plate + 1.0;
                blades.push(blade([-plate, plate], [SIN_60 * plate; 3]));
                let side = flake.tip_plate + 0.8;
                blades.push(blade([length + 0.8 - 2.0 * side, length + 0.8], [SIN_60 * side; 3]));
            }
        }
        Self { flake, blades }
    }

    /// The samples for each unit of the pane that its fine lines need.
    pub fn least_scale(&self, pane: &Pane) -> f32 {
        13.0 * pane.cells_per_unit / self.flake.cells_per_unit
    }

    /// The samples of a tile with this corner and size in the view. Those along its border are blank.
    pub fn shade(
        &self,
        view: View,
        corner: [isize; 2],
        size: Size,
        around: &[Surroundings],
        thickness: f32,
    ) -> Vec<Optics> {
        let (grid, scale) =
            (view.grid_size().sides(), view.pixels_per_cell() * self.flake.cells_per_unit);
        let folded = |at: [usize; 2]| {
            let cell = [0, 1].map(|axis| {
                (view.share_of_area(axis, corner[axis] + at[axis] as isize) * grid[axis]) as f32
            });
            self.flake.folded(cell.into())
        };
        let (middle, reach) = (
            folded([size.width / 2, size.height / 2]),
            0.75 * size.longer_side() as f32 / scale + 2.0,
        );
        let is_near = |blade: &&Blade| {
            self.flake.limbs[blade.limb].distance_to(middle) < reach + 1.2 * blade.widths[1]
        };
        let blades = Vec::from_iter(self.blades.iter().filter(is_near));
        let samples = Vec::from_iter(around.iter().enumerate().map(
            |(at, Surroundings { lumps, finish, .. })| {
                // No real flake is quite true.
                let flaw = Vec2 { x: lumps.sideways, y: lumps.downwards } * 0.035;
                let sample = self.sample(
                    &blades,
                    folded([at % size.width, at / size.width]) + flaw,
                    0.04 * finish.crust,
                );
                Sample { height: sample.height + 0.012 * lumps.height, ..sample }
            },
        ));

        let mut optics = vec![Optics::default(); size.area()];
        for at in (1..size.height - 1).flat_map(|y| y * size.width + 1..(y + 1) * size.width - 1) {
            let fall = |step: usize| {
                (samples[at - step].height - samples[at + step].height) * (0.5 * scale)
            };
            let Surroundings { finish, lumps, .. } = around[at];
            let shine = lerp([0.7, 1.0], self.flake.breadth)
                * thickness.sqrt()
                * (1.0 + 0.25 * finish.depth + 0.25 * lumps.outline).max(0.3);
            optics[at] = lit(samples[at], Vec2 { x: fall(1), y: fall(size.width) }, scale, shine);
        }
        let bright =
            Layer { size, samples: optics.iter().map(|at| [at.scatter.min(2.0)]).collect() };
        for (at, [glow]) in
            optics.iter_mut().zip(bright.blurred((0.5 * scale).min(3.0), Border::Repeat).samples)
        {
            at.rime = 1.5 * BLOOM * glow * glow;
        }
        optics
    }

    #[inline]
    fn sample(&self, blades: &[&Blade], point: Vec2, swelling: f32) -> Sample {
        /// The time that ice takes to spread one unit from a limb.
        const PACE: f32 = 0.018;
        const RIB_SPACING: f32 = 1.7;
        let mut sample = Sample { depth: -9.0, height: 0.0, ridge: 0.0, time: 1.0 };
        let (mut ribs, mut deepest) = (0.0, sample.depth);
        for Blade { limb, span, widths, times } in blades {
            let Limb { foot, heading, rank, .. } = self.flake.limbs[*limb];
            let (forward, side) =
                ((point - foot).dot(heading), (point - foot).dot(heading.perpendicular()).abs());
            let along = ((forward - span[0]) / (span[1] - span[0])).clamp(0.0, 1.0);
            let width = lerp([0, 1].map(|at| lerp([widths[at], widths[at + 1]], along)), along);
            let to_tip = SIN_60 * (span[1] - forward) - 0.5 * side;
            let ends = to_tip.min(SIN_60 * (forward - span[0]) - 0.5 * side);
            let depth = swelling - rounded_max(side - width, -ends);
            sample.depth = rounded_max(sample.depth, depth);
            if depth > -1.0 {
                let unit = (forward + 0.58 * side).clamp(0.0, (times.len() - 1) as f32);
                let time = lerp([times[unit as usize], times[unit.ceil() as usize]], unit.fract());
                sample.time = sample.time.min(time + PACE * side.min(2.0) * (20.0 * time).min(1.0));
                let ridge = smoothstep([0.5 / (1.0 + 0.35 * rank as f32), 0.0], side)
                    * smoothstep([0.2, 1.2], to_tip);
                sample.ridge = sample.ridge.max(ridge * smoothstep([-0.3, 0.3], forward));
            }
            if depth > deepest {
                // Ribs are where its tip once stood. They come in runs.
                let (phase, run) = (
                    to_tip / RIB_SPACING,
                    (0.63 * (to_tip / RIB_SPACING).floor() + *limb as f32 * 0.31).fract(),
                );
                let rib = smoothstep([0.26, 0.0], (phase.fract() - 0.5).abs());
                (deepest, ribs) =
                    (depth, rib * (0.15 + 2.0 * run * run) * smoothstep([0.6, 1.6], depth));
            }
        }
        let rim = smoothstep([-0.05, 0.42], sample.depth) * 0.4
            - smoothstep([0.42, 1.0], sample.depth) * 0.15;
        Sample { height: rim + 0.17 * sample.ridge + 0.09 * ribs, ..sample }
    }
}

/// The plate in the middle comes quickly.
fn time_of(progress: f32) -> f32 {
    progress * lerp([0.25, 0.92], progress)
}

/// Ice has no sharp corner, inside or out.
#[inline]
fn rounded_max(one: f32, other: f32) -> f32 {
    const RADIUS: f32 = 0.35;
    let nearness = (RADIUS - (one - other).abs()).max(0.0);
    one.max(other) + nearness * nearness * (0.25 / RADIUS)
}

/// Flat ice is nearly clear. It shows by its slopes, which are bright towards the light and away from it.
#[inline]
fn lit(
    Sample { depth, height, ridge, time }: Sample,
    slope: Vec2,
    scale: f32,
    shine: f32,
) -> Optics {
    let cover = (depth * scale + 0.5).clamp(0.0, 1.0);
    let steep = slope * 1.6;
    let normal = steep * (1.0 + steep.dot(steep)).sqrt().recip();
    let facing = normal.dot(TOWARDS_LIGHT.into());
    let (front, back) = (smoothstep([0.15, 0.9], facing), smoothstep([0.45, 0.95], -facing));
    let shade = 0.85 * normal.dot(normal).sqrt() * smoothstep([0.6, -0.2], facing);
    Optics {
        cover,
        time: time - APPEARING,
        mist_time: time,
        distance: (-depth).max(0.0),
        scatter: shine
            * cover
            * (0.018
                + 0.02 * smoothstep([1.6, 0.3], depth)
                + 0.36 * normal.dot(normal)
                + 7.0 * front * front * front
                + 0.55 * back
                + 0.06 * ridge),
        transmission: 1.0 - shade,
        height: cover * height.max(0.02),
        slope,
        facet: normal * 0.5,
        ..Optics::default()
    }
}

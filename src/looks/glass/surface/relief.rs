//! Draws ridges into a small tile. Each sample belongs to the ridge that is nearest to it.

use fearless_simd::{Level, dispatch};

use super::surroundings::{Lumps, Surroundings};
use crate::grid::Size;
use crate::looks::easing::{lerp, smoothstep};
use crate::looks::glass::growth::Ridge;
use crate::looks::vec2::Vec2;
use crate::random::mix;

const LANES: usize = 8;
/// Further than any ridge reaches.
const FAR: f32 = 99.0;

/// The ice at one sample.
#[derive(Clone, Copy, Default)]
pub(super) struct IceSample {
    pub height: f32,
    /// How much of the sample is ice, and how much is a ridge's core.
    pub cover: f32,
    pub core: f32,
    pub time: f32,
    pub shine: f32,
    pub tilt: Vec2,
    pub heading: Vec2,
}

pub(super) struct RidgeTile {
    pub size: Size,
    /// Samples a unit.
    pub scale: f32,
    /// Each comes with its start, in units from the tile's corner.
    pub ridges: Vec<(Ridge, Vec2)>,
}

/// For some samples in a row, the ridge whose core is nearest.
#[derive(Clone, Copy)]
struct Nearest {
    distance: [f32; LANES],
    ridge: [u32; LANES],
    feather: [u32; LANES],
    /// The distance to any other feather.
    rival: [f32; LANES],
}

impl RidgeTile {
    /// A web spreads one unit from its core in the time `pace`.
    pub fn ice(&self, around: &[Surroundings], pace: f32, level: Level) -> Vec<IceSample> {
        const ROUGHNESS: f32 = 0.05;
        let Size { width, .. } = self.size;
        let mut ice = vec![IceSample::default(); self.size.area()];
        let nearest = dispatch!(level, _ => self.nearest());
        for (y, (row, nearest)) in
            ice.chunks_mut(width).zip(nearest.chunks(width.div_ceil(LANES))).enumerate()
        {
            for (x, ice) in row.iter_mut().enumerate() {
                let nearest = &nearest[x / LANES];
                let lane = x % LANES;
                if let Some((ridge, start)) = self.ridges.get(nearest.ridge[lane] as usize) {
                    let Lumps { sideways, downwards, .. } = around[y * width + x].lumps;
                    let offset = Vec2 { x: self.middle(x), y: self.middle(y) } - *start
                        + Vec2 { x: sideways, y: downwards } * ROUGHNESS;
                    *ice = self.ice_at(
                        ridge,
                        offset,
                        nearest.rival[lane] - nearest.distance[lane],
                        pace,
                    );
                }
            }
        }
        ice
    }

    #[inline(always)]
    fn middle(&self, sample: usize) -> f32 {
        (sample as i32 as f32 + 0.5) * self.scale.recip()
    }

    #[inline(always)]
    fn nearest(&self) -> Vec<Nearest> {
        let stride = self.size.width.div_ceil(LANES);
        let scale = self.scale;
        let none = Nearest {
            distance: [FAR; LANES],
            ridge: [u32::MAX; LANES],
            feather: [u32::MAX; LANES],
            rival: [FAR; LANES],
        };
        let mut all = vec![none; stride * self.size.height];
        let columns = Vec::from_iter((0..stride * LANES).map(|x| self.middle(x)));
        for (number, (ridge, start)) in (0..).zip(&self.ridges) {
            let along = ridge.ends[1] - ridge.ends[0];
            let outer = ridge.outer();
            let outer = [outer[0] + 0.5 / scale, outer[1] + 0.5 / scale];
            let towards = along * along.dot(along).max(1e-6).recip();
            let reach = outer[0].max(outer[1]);
            let span = |start: f32, along: f32, side: usize| {
                let sample = |at: f32| ((at * scale + 0.5) as usize).min(side);
                sample(start + along.min(0.0) - reach)..sample(start + along.max(0.0) + reach)
            };
            let across = span(start.x, along.x, self.size.width);
            let across = across.start / LANES..across.end.div_ceil(LANES);
            for y in span(start.y, along.y, self.size.height) {
                let columns = &columns.as_chunks::<LANES>().0[across.clone()];
                for (nearest, columns) in all[y * stride..][across.clone()].iter_mut().zip(columns)
                {
                    // It has no branches, so that it becomes vector instructions.
                    let (old, mut new) = (*nearest, none);
                    for (lane, &x) in columns.iter().enumerate() {
                        let offset = Vec2 { x, y: self.middle(y) } - *start;
                        let share = offset.dot(towards).clamp(0.0, 1.0);
                        let away = (offset - along * share).length();
                        let distance = if away < lerp(outer, share) {
                            away - lerp(ridge.radii, share)
                        } else {
                            FAR
                        };
                        let wins = distance < old.distance[lane];
                        let loser = if wins { old.distance[lane] } else { distance };
                        let is_rival =
                            (old.feather[lane] != ridge.feather) & (loser < old.rival[lane]);
                        new.rival[lane] = if is_rival { loser } else { old.rival[lane] };
                        new.distance[lane] = if wins { distance } else { old.distance[lane] };
                        new.ridge[lane] = if wins { number } else { old.ridge[lane] };
                        new.feather[lane] = if wins { ridge.feather } else { old.feather[lane] };
                    }
                    *nearest = new;
                }
            }
        }
        all
    }

    /// `lead` is how much nearer this ridge is than any other feather.
    #[inline]
    fn ice_at(&self, ridge: &Ridge, offset: Vec2, lead: f32, pace: f32) -> IceSample {
        const RIB_SLANT: f32 = 0.6;
        let along = ridge.ends[1] - ridge.ends[0];
        let texture = ridge.texture;
        let scale = self.scale;
        let per_length = along.length().max(1e-3).recip();
        let heading = along * per_length;
        let forward = offset.dot(heading);
        let side = offset.dot(heading.perpendicular());
        let share = (forward * per_length).clamp(0.0, 1.0);
        let away = (offset - along * share).length();
        let (radius, web) = (lerp(ridge.radii, share), lerp(ridge.webs, share));
        // What is thinner than a sample is fainter instead, and so cannot shimmer.
        let within =
            |edge: f32| ((edge - away) * scale + 0.5).clamp(0.0, 1.0).min(2.0 * edge * scale);

        // The two sides count their ribs apart, so that they are not mirror images.
        let phase = (RIB_SLANT * (ridge.offset + forward) - side.abs()) / texture.pitch
            + if side < 0.0 { 100.3 } else { 900.0 };
        // Each rib has its own random shares of these.
        let [rib_reach, rib_length, rib_height, rib_shine, ..] =
            mix(phase as i32 as u64).to_le_bytes().map(|byte| f32::from(byte) * (1.0 / 255.0));
        let rib = 1.0 - (2.0 * (phase - phase as i32 as f32) - 1.0).abs();
        let ribbed = smoothstep([0.2, 0.9], away);
        let seam =
            ((lead - lerp([0.15, 0.8], 1.0 - rib_reach * rib)) * scale * 0.5 + 0.5).clamp(0.0, 1.0);
        let edge = web * lerp([0.35, 1.0], rib_length) * lerp([0.6, 1.0], rib);
        let holes = texture.openness * smoothstep([0.75, 0.15], rib);
        let sheet = within(edge)
            * seam
            * (1.0 - holes)
            * (1.0 - 0.7 * texture.fade * (away / web.max(0.1)).min(1.0));

        let core = within(radius);
        let outer = radius + 0.5 / scale;
        // Above 1, the edge of a core is a step.
        let dome = (radius * core * (1.15 - away * away / (outer * outer))).max(0.0);
        let roof = 0.16 * rib * rib_height * ribbed + 0.16 * (web - away).max(0.0);
        IceSample {
            height: texture.relief * (dome + sheet * roof) + 0.04 * sheet,
            cover: core.max(sheet),
            core,
            time: lerp(ridge.times, share) + pace * (away - radius).max(0.0),
            shine: texture.shine * (1.0 + 0.6 * ribbed * (rib_shine - 0.5)),
            tilt: ridge.tilt,
            heading,
        }
    }
}

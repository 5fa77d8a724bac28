//! The thaw. Its clock runs from 0 to 1 over the melt.
//!
//! Each place has a time at which its water leaves. Before that its ice turns from white to wet,
//! and then its fog clears. Thick ice is late, so stems stand a moment on the bare glass.

use super::pane::Pane;
use super::texel::{STRETCH, Stage, Texels};
use crate::looks::easing::{lerp, smoothstep};
use crate::looks::layer::{Border, Layer};
use crate::looks::noise::{Rng, clouds, noise};
use crate::looks::vec2::Vec2;
use crate::parallel;
use crate::picture::View;

/// Between the samples of the water, in units.
const SPACING: f32 = 1.0;
/// A slope of 1 is kept as this.
const SLOPE_STEPS: f32 = 64.0;
/// Counted from when the water leaves: ice loses its white, fog clears, thin ice goes, and stems go.
const GREYING: [f32; 2] = [-0.24, -0.11];
const FOG_GOING: [f32; 2] = [-0.17, -0.08];
const ICE_GOING: [f32; 2] = [-0.14, -0.07];
const STEM_LAG: f32 = 0.05;
/// How long the water's curved edge takes to pass.
pub(super) const MENISCUS: f32 = 0.04;

pub(super) struct Thaw {
    /// For each stretch of texels.
    pub water: Vec<Water>,
    /// When the water leaves each place, and how much ice there was, from 0 to 1.
    pub layer: Layer<2>,
}

/// The meltwater on a stretch of pixels.
#[derive(Clone, Copy, Default)]
pub(super) struct Water {
    /// The times between which any of them changes.
    pub lifetime: [f32; 2],
    time: [u16; STRETCH],
    amount: [u8; STRETCH],
    /// The slopes of its ripples, and of its edge as that draws back.
    ripple: [[i8; STRETCH]; 2],
    edge: [[i8; STRETCH]; 2],
}

/// The water on one pixel.
pub(super) struct Wetness {
    /// From 0 to 1, and the same for the curved edge of the water alone.
    pub depth: f32,
    pub edge: f32,
    pub slope: Vec2,
}

impl Thaw {
    pub fn new(texels: &[Texels], pane: &Pane, view: View, end: f32, is_snowflake: bool) -> Self {
        let mut rng = Rng::new(pane.seed, "thaw");
        let layer = melting_times(&survey(texels, pane, view, end), pane, is_snowflake, &mut rng);
        let ripples = noise(pane.samples(2.4), 1.3, &mut rng)
            .resized(layer.size, Border::Wrap)
            .blurred(1.0, pane.border);
        let slopes = Layer::from_fn(layer.size, |place| {
            let time = |axis: usize, way: f64| {
                let mut place = place;
                place[axis] += way / layer.size.sides()[axis];
                layer.at(place, pane.border)[0]
            };
            let edge = Vec2::from([0, 1].map(|axis| time(axis, -1.0) - time(axis, 1.0))).unit();
            let ([time, amount], [across, down, ..]) =
                (layer.at(place, pane.border), ripples.at(place, pane.border));
            [time, amount, 0.3 * across, 0.3 * down, edge.x, edge.y]
        });

        let stride = view.picture.width.div_ceil(STRETCH);
        let [columns, rows] = slopes.places(view, stride * STRETCH, pane.border);
        let mut water = vec![Water::default(); texels.len()];
        parallel::for_each_row(&mut water, stride, 1, &|y, row| {
            let samples = slopes.row_between(rows[y]);
            for (x, column) in columns.iter().enumerate() {
                let [time, amount, slopes @ ..] = column.of(&samples);
                let (water, at) = (&mut row[x / STRETCH], x % STRETCH);
                (water.time[at], water.amount[at]) =
                    ((time * 65535.0) as u16, (amount * 255.0) as u8);
                [water.ripple[0][at], water.ripple[1][at], water.edge[0][at], water.edge[1][at]] =
                    slopes.map(|slope| (slope * SLOPE_STEPS) as i8);
            }
            for water in row {
                let times = (0..STRETCH).map(|at| water.time(at));
                water.lifetime = [
                    times.clone().fold(1.0, f32::min) + GREYING[0],
                    times.fold(0.0, f32::max) + STEM_LAG,
                ];
            }
        });
        Self { water, layer }
    }
}

/// For each sample: how much ice it has at the `end` of the growth, how high that is, and when it came.
fn survey(texels: &[Texels], pane: &Pane, view: View, end: f32) -> Layer<3> {
    let stride = view.picture.width.div_ceil(STRETCH);
    let grid = view.grid_size().sides();
    Layer::from_fn(pane.samples(SPACING), |place| {
        let [x, y] = view.to_pixels([place[0] * grid[0], place[1] * grid[1]]).map(|at| at as usize);
        let (x, y) = (x.min(view.picture.width - 1), y.min(view.picture.height - 1));
        let (texels, at) = (&texels[y * stride + x / STRETCH], x % STRETCH);
        let ice = texels.cover(at) * texels.stage(at, end, end).ice;
        [ice, ice * texels.height(at), texels.time(at).clamp(0.0, 1.0)]
    })
}

/// Thin, new and high-up ice goes first, but mostly it is chance, so that holes open in the sheet.
fn melting_times(ice: &Layer<3>, pane: &Pane, is_snowflake: bool, rng: &mut Rng) -> Layer<2> {
    const WATER_TIMES: [f32; 2] = [0.24, 0.8];
    let close = ice.blurred(2.2 / SPACING, pane.border);
    let wide = close.resized(pane.samples(3.0), pane.border).blurred(7.0 / 3.0, pane.border);
    let clouds = clouds(pane.size, 1.0, &[(26.0, 1.0), (10.0, 0.5), (4.0, 0.14)], rng)
        .blurred(1.0, Border::Wrap);
    let mut layer = Layer::from_fn(ice.size, |place| {
        let ([ice, height, _], [much_ice, much_height, time]) =
            (close.at(place, pane.border), wide.at(place, pane.border));
        let lateness = 0.25 * clouds.at(place, Border::Wrap)[0]
            + 0.5 * much_ice
            + 0.8 * (height + much_height).min(1.0)
            + 0.3 * (1.0 - time)
            + 0.35 * place[1] as f32;
        // A snowflake draws in its arms, thin parts first, and wets only the glass under it.
        let from_middle = (pane.point(place) - pane.size * 0.5).length() / pane.size.length();
        let lateness =
            if is_snowflake { 0.12 * ice + 0.04 * lateness - from_middle } else { lateness };
        [
            lateness,
            if is_snowflake {
                smoothstep([0.4, 0.8], ice)
            } else {
                smoothstep([0.1, 0.45], 0.5 * (ice + much_ice))
            },
        ]
    });
    // The times are spread so that the ice goes at a steady rate.
    const KNOTS: usize = 16;
    // Thick ice counts many times over, so that a title has time to melt.
    let weight =
        |&[ice, height, _]: &[f32; 3]| usize::from(ice > 0.1) + (5.0 * height * height) as usize;
    let weighted = layer.samples.iter().zip(&close.samples);
    let mut sorted = Vec::from_iter(
        weighted.flat_map(|(&[lateness, _], ice)| std::iter::repeat_n(lateness, weight(ice))),
    );
    sorted.sort_unstable_by(f32::total_cmp);
    let knots: [f32; KNOTS + 1] = std::array::from_fn(|knot| {
        sorted.get(knot * sorted.len().saturating_sub(1) / KNOTS).copied().unwrap_or(0.0)
    });
    for [time, _] in &mut layer.samples {
        let passed = knots
            .windows(2)
            .map(|pair| ((*time - pair[0]) / (pair[1] - pair[0] + 1e-6)).clamp(0.0, 1.0));
        *time = lerp(WATER_TIMES, passed.sum::<f32>() / KNOTS as f32);
    }
    layer
}

impl Water {
    #[inline(always)]
    fn time(&self, at: usize) -> f32 {
        f32::from(self.time[at]) * (1.0 / 65535.0)
    }

    /// What is left of the `frozen` stage of a pixel whose ice has this height, on its way to `thawed`.
    #[inline(always)]
    pub fn stage(
        &self,
        at: usize,
        now: f32,
        height: f32,
        thickness: f32,
        [frozen, thawed]: [Stage; 2],
    ) -> Stage {
        let since = now - self.time(at);
        let late = since - (STEM_LAG - ICE_GOING[1]) * smoothstep([0.12, 0.7], height);
        let (fog, ice) = (smoothstep(FOG_GOING, since), smoothstep(ICE_GOING, late));
        let grey = smoothstep(GREYING, since);
        let wet_whiteness =
            lerp([frozen.whiteness * (0.3 / thickness.max(1.0)), thawed.whiteness], thawed.ice);
        Stage {
            ice: lerp([frozen.ice, thawed.ice], ice),
            whiteness: lerp(
                [frozen.whiteness, wet_whiteness],
                smoothstep(GREYING, lerp([since, late], 0.5)),
            ),
            mist: lerp([frozen.mist, thawed.mist], fog),
            rime: lerp([frozen.rime, thawed.rime], grey),
            breath: lerp([frozen.breath, thawed.breath], fog),
            // A title outlasts the frost. Its colour and its surround go together, just before its ice.
            shade: lerp([frozen.shade, thawed.shade], smoothstep([-0.2, -0.01], since)),
            title: lerp([frozen.title, thawed.title], smoothstep([-0.03, 0.03], since)),
        }
    }

    #[inline(always)]
    pub fn wetness(&self, at: usize, now: f32) -> Option<Wetness> {
        let since = now - self.time(at);
        if self.amount[at] == 0 || since <= FOG_GOING[0] || since >= 0.0 {
            return None;
        }
        let slope = |slopes: &[[i8; STRETCH]; 2]| {
            Vec2 { x: slopes[0][at].into(), y: slopes[1][at].into() } * (1.0 / SLOPE_STEPS)
        };
        let amount = f32::from(self.amount[at]) * (1.0 / 255.0);
        let depth = amount * smoothstep(FOG_GOING, since) * smoothstep([0.0, -0.004], since);
        let edge = depth * smoothstep([-MENISCUS, 0.0], since);
        Some(Wetness { depth, edge, slope: slope(&self.ripple) * depth + slope(&self.edge) * edge })
    }
}

//! The parts that are kept clear, and the dense frost that makes clear lettering legible.

use super::optics::Optics;
use super::surroundings::{FINE_SPECKLE, Surroundings};
use super::titles::SPACING;
use crate::grid::Size;
use crate::looks::easing::{lerp, smoothstep};
use crate::looks::glass::pane::Pane;
use crate::looks::layer::{Border, Layer};
use crate::looks::noise::Rng;
use crate::looks::overlay::Overlay;
use crate::looks::{ClearParts, Subject};
use crate::picture::{Color, View};

const CLEAR_EDGE_BLUR: f32 = 0.6;

/// Its samples are each a `Clearing`. None if nothing is clear.
pub(super) fn layer(subject: &Subject, pane: &Pane) -> Option<Layer<4>> {
    let ClearParts { ovals, matte, lettering, .. } = &subject.clear;
    let is_hollow = subject.colors.ice_color == Some(Color::TRANSPARENT);
    let stencils =
        Vec::from_iter(lettering.iter().chain(subject.stencils.iter().filter(|_| is_hollow)));
    if ovals.is_empty() && matte.is_none() && stencils.is_empty() {
        return None;
    }
    let view = View::stretched(subject.start.size(), pane.samples(SPACING));
    let mut letters = Layer::<1>::new(view.picture);
    for overlay in stencils.iter().filter_map(|stencil| Overlay::new(stencil, None, [255; 3], view))
    {
        overlay.add_cover_to(&mut letters);
    }
    if let Some(lettering) = lettering {
        // A finger leaves no sharp corner.
        let rounding = 0.016 * lettering.cells.height() as f32 / pane.cells_per_unit;
        letters = letters.blurred((rounding / SPACING).clamp(0.3, 3.0), pane.border);
        letters.samples.iter_mut().for_each(|[cover]| *cover = smoothstep([0.35, 0.55], *cover));
        add_drips(&mut letters, &mut Rng::new(pane.seed, "drips"));
    }
    let letters = letters.blurred(CLEAR_EDGE_BLUR / SPACING, pane.border);
    let coarse = letters.resized(pane.samples(2.0), pane.border);
    let width = if lettering.is_some() { 34.0 } else { 4.0 };
    let near = coarse.blurred(width / 2.0, pane.border);
    let rim = letters.blurred(1.2 / SPACING, pane.border);
    // With written lettering, all of the pane has some of the dense frost.
    let everywhere = if lettering.is_some() { 0.09 } else { 0.0 };
    let matte = matte_layer(&subject.clear, view.picture);

    Some(Layer::from_fn(view.picture, |place| {
        let point = pane.point(place);
        let [[letter], [near], [rim], [matte]] =
            [&letters, &near, &rim, &matte].map(|layer| layer.at(place, pane.border));
        [letter.max(matte).max(pane.bareness(point)), pane.warmth(point), near + everywhere, rim]
    }))
}

/// A warm finger leaves water, which runs down from the foot of a few strokes.
fn add_drips(letters: &mut Layer<1>, rng: &mut Rng) {
    const DRIPS: usize = 4;
    const DRIP_RADIUS: f32 = 1.15;
    let Size { width, height } = letters.size;
    let is_inside = |x: usize, y: usize| letters.samples[y * width + x][0] > 0.5;
    let rows = Vec::from_iter((0..height).filter(|&y| (0..width).any(|x| is_inside(x, y))));
    let (Some(&top), Some(&bottom)) = (rows.first(), rows.last()) else { return };
    let lowest = |x: usize| Some((x, (top..=bottom).rfind(|&y| is_inside(x, y))?));
    let feet = Vec::from_iter(
        (0..width).filter_map(lowest).filter(|&(_, y)| 8 * (bottom - y) <= bottom - top),
    );
    for drip in 0..DRIPS {
        let (x, y) =
            feet[((drip as f32 + rng.share()) / DRIPS as f32 * (feet.len() - 1) as f32) as usize];
        let length = ((bottom - top) as f32 * rng.within([0.12, 0.55])).min(45.0 / SPACING);
        let mut middle = x as f32;
        for (fallen, row) in
            letters.samples.chunks_mut(width).skip(y).take(length as usize).enumerate()
        {
            let left = (length - fallen as f32) * SPACING / DRIP_RADIUS;
            // It thins as it falls, and ends in a drop.
            let drop = (left * (4.0 - left)).max(0.0).sqrt();
            let radius = DRIP_RADIUS / SPACING * drop.max(1.5 - fallen as f32 / length);
            middle += 0.16 * rng.normal();
            for (x, [cover]) in row.iter_mut().enumerate() {
                *cover = cover.max((radius + 0.5 - (x as f32 - middle).abs()).min(1.0));
            }
        }
    }
}

/// A matte covers the picture, and the layer covers the grid, which may be larger.
fn matte_layer(ClearParts { view, matte, .. }: &ClearParts, size: Size) -> Layer<1> {
    let Some(matte) = matte else { return Layer::new(Size { width: 1, height: 1 }) };
    let ends = [0, 1].map(|axis| {
        [0, view.picture.sides()[axis] as isize].map(|pixel| view.share_of_area(axis, pixel))
    });
    let samples = matte.iter().map(|&grey| [f32::from(grey) / 255.0]).collect();
    let matte = Layer { size: view.picture, samples };
    let in_picture =
        |axis: usize, share: f64| (share - ends[axis][0]) / (ends[axis][1] - ends[axis][0]);
    Layer::from_fn(size, |place| {
        matte.at([0, 1].map(|axis| in_picture(axis, place[axis])), Border::Repeat)
    })
    .blurred(CLEAR_EDGE_BLUR / SPACING, Border::Repeat)
}

/// Where the mask is grey, thin ice goes and stems stay, which also roughens a sharp edge.
#[inline]
pub(super) fn keep_clear(at: &mut Optics, around: &Surroundings) {
    const CLEAR_STEM_HEIGHT: f32 = 0.14;
    let Surroundings { clearing, lumps, grain, finish, .. } = around;
    if clearing.mask + clearing.warmth + clearing.near_letters == 0.0 {
        return;
    }
    let patchy = (1.0 + 0.22 * (finish.fog + lumps.outline)).max(0.3);
    // A finger pushes aside a bright rim of ice.
    let rim = smoothstep([0.02, 0.35], clearing.rim * (1.0 + 0.4 * grain.height));
    at.backing = smoothstep([0.0, 0.3], clearing.near_letters * patchy);
    at.rime +=
        0.18 * rim * finish.depth_gain() * patchy * (1.0 + FINE_SPECKLE * grain.speckle).max(0.0);
    at.mist = at.mist.max(at.backing);
    at.mist_time = lerp([at.mist_time, at.mist_time.min(at.breath_time)], at.backing);

    let roughness = 0.55 * (lumps.outline + grain.fog)
        - 6.0 * (at.height - CLEAR_STEM_HEIGHT).min(CLEAR_STEM_HEIGHT);
    let mask = clearing.mask + roughness * clearing.mask * (1.0 - clearing.mask);
    let title = at.slab.max(at.logo);
    let ice = (1.0 - smoothstep([0.1, 0.9], mask)).max(title);
    let fog = (ice * (1.0 - smoothstep([0.05, 0.95], clearing.warmth))).max(title);
    for amount in [&mut at.cover, &mut at.scatter, &mut at.height] {
        *amount *= ice;
    }
    for amount in [&mut at.mist, &mut at.breath, &mut at.rime, &mut at.backing] {
        *amount *= fog;
    }
    at.cleared = 1.0 - fog;

    // The rim shades the inside of a letter, which outlines it on a scene as pale as the frost.
    let shadow =
        0.5 * (1.0 - ice) * f32::from(clearing.rim > 0.3) * smoothstep([1.0, 0.55], clearing.rim);
    if shadow > at.cover {
        (at.cover, at.transmission, at.time) = (shadow, 0.0, at.mist_time.max(0.0));
    }
}

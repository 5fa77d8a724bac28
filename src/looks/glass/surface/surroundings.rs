//! The layers that lie under a sample of the surface, with a name for each of their channels.
//!
//! Noise is round 0, with a standard deviation of 1.

use crate::grid::Size;
use crate::looks::glass::pane::{Finish, Pane};
use crate::looks::layer::{Between, Border, Layer, channels};
use crate::picture::View;

/// How much the grain varies the light that ice scatters.
pub(super) const FINE_SPECKLE: f32 = 0.25;

#[derive(Clone, Copy, Default)]
pub(super) struct Surroundings {
    pub finish: Finish,
    pub nearness: Nearness,
    pub grain: Grain,
    pub lumps: Lumps,
    pub crust: Crust,
    pub title: Title,
    pub clearing: Clearing,
}

/// What is the same all over the pane.
#[derive(Clone, Copy)]
pub(super) struct Conditions {
    /// The time that a stem takes to grow one unit.
    pub pace: f32,
    pub thickness: f32,
    /// From 0 for a finished pane to 1.
    pub unfinished: f32,
}

channels! {
    /// The distance to the nearest ridge and that ridge's time, how much ice lies round about, and
    /// how much fog comes ahead of it and when.
    pub(super) struct Nearness { distance, time, ice, breath, breath_time }
    /// Fine noise, for each thing that it varies.
    pub(super) struct Grain { height, glint, speckle, fog }
    /// Coarse noise. Each kind varies several things, and is named for the first.
    pub(super) struct Lumps { height, outline, sideways, downwards }
    /// The light of a dense crust of rime and of sparse specks, and the shadow of each.
    pub(super) struct Crust { dense, sparse, dense_shadow, sparse_shadow }
    /// How much is a title's slab and how much a logo, how far inside a slab it lies, how near
    /// either it is, and when they freeze, from 0 to 1.
    pub(super) struct Title { slab, logo, bevel, dimming, order }
    /// How much is kept clear, how warm it is, and how near to clear lettering and to its edge.
    pub(super) struct Clearing { mask, warmth, near_letters, rim }
}

/// Reads layers into the surroundings of one tile, which has this corner and size in the view.
pub(super) struct Sampler<'a> {
    pub pane: &'a Pane,
    pub view: View,
    pub corner: [isize; 2],
    pub size: Size,
    pub all: &'a mut [Surroundings],
}

impl Sampler<'_> {
    /// A layer covers the pane, unless it is a texture that repeats about this far apart. That
    /// repeats a whole number of times, so that the picture tiles.
    pub fn fill<const N: usize>(
        &mut self,
        layer: &Layer<N>,
        repeat: Option<f32>,
        keep: impl Fn(&mut Surroundings, [f32; N]),
    ) {
        let Self { pane, view, corner, size, .. } = *self;
        let border = if repeat.is_none() { pane.border } else { Border::Wrap };
        let places = |axis: usize, count: usize, samples: usize| {
            let side = [pane.size.x, pane.size.y][axis];
            let repeats = repeat.map_or(1.0, |repeat| f64::from((side / repeat).round().max(1.0)));
            let share = move |at: isize| view.share_of_area(axis, at) * repeats;
            (corner[axis]..).take(count).map(move |at| Between::at(share(at), samples, border))
        };
        let columns = Vec::from_iter(places(0, size.width, layer.size.width));
        let rows = places(1, size.height, layer.size.height);
        for (row, between) in self.all.chunks_mut(size.width).zip(rows) {
            let samples = layer.along(&columns, between);
            row.iter_mut().zip(samples).for_each(|(around, sample)| keep(around, sample));
        }
    }
}

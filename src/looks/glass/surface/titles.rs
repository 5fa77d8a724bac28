//! The starting ice that has a shape: lettering as a slab of ice, and what lies under a logo.

use crate::looks::Subject;
use crate::looks::glass::pane::Pane;
use crate::looks::layer::{Border, Layer};
use crate::looks::overlay::Overlay;
use crate::looks::spreading::freezing_order;
use crate::looks::surround::nearness;
use crate::media::artwork::Artwork;
use crate::picture::{Color, View};

/// Between the samples of a shape, in units.
pub(super) const SPACING: f32 = 0.5;

/// Its samples are each a `Title`. None if there is nothing to draw.
pub(super) fn layer(subject: &Subject, pane: &Pane) -> Option<Layer<5>> {
    let grid = subject.start.size();
    let ice_color = subject.colors.ice_color;
    let has_color = ice_color.and_then(Color::rgb).is_some();
    if !has_color && (subject.stencils.is_empty() || ice_color.is_some()) {
        return None;
    }
    let view = View::stretched(grid, pane.samples(SPACING));
    let [mut slab, mut logo] = [(); 2].map(|()| Layer::<1>::new(view.picture));
    let mut overlays = Vec::new();
    for stencil in &subject.stencils {
        // A slab's colour comes later. Here it counts as white.
        let color = has_color.then_some(Color::new(255, 255, 255));
        let Some(overlay) = Overlay::new(stencil, color, [255; 3], view) else { continue };
        let is_slab = has_color || matches!(stencil.artwork, Artwork::Lettering(_));
        overlay.add_cover_to(if is_slab { &mut slab } else { &mut logo });
        overlays.push(overlay);
    }
    if has_color {
        let start = subject.plain_start();
        let cells = Layer::from_fn(view.picture, |[across, down]| {
            [start
                .get((across * grid.width as f64) as usize, (down * grid.height as f64) as usize)
                .into()]
        });
        slab.add_layer(&cells, 1.0);
    }

    let bevel = slab.blurred(1.6 / SPACING, pane.border);
    let [slab, logo] = [slab, logo].map(|shape| shape.blurred(0.3 / SPACING, pane.border));
    let nearness = nearness(&Vec::from_iter(&overlays), view);
    let order = freezing_order(subject);
    Some(Layer::from_fn(view.picture, |place| {
        let [[slab], [logo], [bevel], [near], [order]] =
            [&slab, &logo, &bevel, &nearness, &order].map(|layer| layer.at(place, Border::Repeat));
        [slab, logo, bevel, (near * near).min(1.0), order]
    }))
}

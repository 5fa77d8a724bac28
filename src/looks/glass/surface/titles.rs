//! The starting ice that has a shape: lettering as a slab of ice, and the room left round a logo.

use crate::looks::Subject;
use crate::looks::glass::pane::Pane;
use crate::looks::glass::tuning::*;
use crate::looks::layer::Layer;
use crate::looks::overlay::{Overlay, dimming_and_halo};
use crate::media::artwork::Artwork;
use crate::picture::{Color, View};

const SPACING: f32 = 0.5;

/// Its samples are each a `Title`. None if there is nothing to draw.
pub(super) fn layer(subject: &Subject, pane: &Pane) -> Option<Layer<4>> {
    let grid = subject.start.size();
    let ice_color = subject.colors.ice_color;
    let has_color = ice_color.and_then(Color::rgb).is_some();
    if subject.stencils.is_empty() && !has_color {
        return None;
    }
    let view = View::stretched(grid, pane.samples(SPACING));
    let mut slab = Layer::<1>::new(view.picture);
    let mut overlays = Vec::new();
    for stencil in &subject.stencils {
        let is_slab = has_color || matches!(stencil.artwork, Artwork::Lettering(_));
        // The slab's colour comes later. Here it counts as white.
        let color = if has_color { Some(Color::new(255, 255, 255)) } else { ice_color };
        let Some(overlay) = Overlay::new(stencil, color, [255; 3], view) else { continue };
        for ([x, y], light) in overlay.visible().filter(|_| is_slab) {
            let [cover] = &mut slab.samples[y * view.picture.width + x];
            *cover = cover.max(light[3]);
        }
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

    let edges = slab.blurred(0.6, pane.border);
    let bevel = slab.blurred(LETTER_BEVEL / SPACING, pane.border);
    let room = dimming_and_halo(&overlays, true, view, pane.samples(2.0), pane.border)
        .blurred(TITLE_ROOM / 2.0, pane.border)
        .resized(view.picture, pane.border);
    let joined = edges.samples.iter().zip(bevel.samples).zip(room.samples);
    let samples = joined
        .map(|((&[slab], [bevel]), [dimming, halo])| [slab, bevel, (1.5 * dimming).min(1.0), halo])
        .collect();
    Some(Layer { size: view.picture, samples })
}

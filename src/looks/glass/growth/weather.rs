//! Where the drawing lags the history, so that frost never closes in as an even frame.
//!
//! A window is coldest in its corners and along its sill, so the rest of its border lags, and so do
//! some regions of the pane. All have caught up by the time that the pane is finished.

use crate::frost::{Crystal, IceCell};
use crate::looks::easing::smoothstep;
use crate::looks::vec2::Vec2;

pub(super) struct Weather {
    /// For each cell, how many times longer its tree takes than the history did.
    pub slowness: Vec<f32>,
}

impl Weather {
    pub fn new(tree: &Crystal) -> Self {
        let size = Vec2::from(tree.size().sides().map(|side| side as f32));
        let on_border = |cell: &IceCell| {
            tree.size().has_on_border(cell.x(), cell.y()).then(|| slowness_of(cell, size))
        };
        let least =
            tree.cells()[..tree.count_at(0)].iter().filter_map(on_border).fold(f32::MAX, f32::min);
        let mut slowness = Vec::with_capacity(tree.cells().len());
        for cell in tree.cells() {
            let as_root = || on_border(cell).map_or(1.0, |own| own / least);
            slowness.push(cell.parent().map_or_else(as_root, |parent| slowness[parent]));
        }
        Self { slowness }
    }

    /// When a cell that froze at `time` is drawn, where the climate has this lag.
    pub fn delayed(&self, cell: usize, time: f32, lag: f32) -> f32 {
        let slowness = self.slowness[cell] * (1.0 + 0.5 * smoothstep([-1.2, 1.8], lag));
        time * slowness / (1.0 + (slowness - 1.0) * time)
    }
}

/// The top lags the sill, and the middle of a side lags its corners.
fn slowness_of(root: &IceCell, size: Vec2) -> f32 {
    let point = Vec2 { x: root.x() as f32, y: root.y() as f32 };
    let [across, down] = [point.x.min(size.x - 1.0 - point.x), point.y.min(size.y - 1.0 - point.y)];
    let up = 1.0 - point.y / size.y;
    let far_from_corner = smoothstep([0.0, 0.55 * size.x.min(size.y)], across.max(down));
    (1.0 + 0.7 * up) * (1.0 + far_from_corner * (0.45 + 1.1 * up))
}

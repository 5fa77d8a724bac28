//! Which part of the world each frame shows.

use crate::grid::{Rect, Size};
use crate::life::cycle::Orbit;

#[derive(Clone, Copy)]
pub(super) struct Camera {
    /// What is in view at tick 0.
    pub area: Rect,
    /// If the start comes back, the camera keeps pace with it.
    pub orbit: Option<Orbit>,
}

impl Camera {
    /// How many cells a side share one shade. Past a size, a pattern on the open plane is mostly
    /// empty, and a shade for each cell would take gigabytes to show nothing.
    pub fn pooling(&self, is_open: bool) -> i64 {
        const MAX_SHADES: i64 = 1 << 26;
        const POOLED_SIDE: i64 = 1600;
        let (width, height) = (self.area.width(), self.area.height());
        if is_open && (width.saturating_mul(height) > MAX_SHADES || self.area.size().is_err()) {
            (width.max(height) - 1) / POOLED_SIDE + 1
        } else {
            1
        }
    }

    pub fn view(&self, pooling: i64) -> Size {
        let side = |cells: i64| ((cells - 1) / pooling + 1) as usize;
        Size { width: side(self.area.width()), height: side(self.area.height()) }
    }

    /// How far it has moved by `tick`, which may be before 0.
    pub fn offset(&self, tick: i64) -> (i64, i64) {
        let Some(Orbit { period, shift: (right, down) }) = self.orbit else { return (0, 0) };
        let along = |shift: i64| (tick * shift).div_euclid(period as i64);
        (along(right), along(down))
    }
}

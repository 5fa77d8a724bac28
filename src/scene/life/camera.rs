//! Which part of the world each frame shows.

use crate::grid::Rect;
use crate::life::cycle::Orbit;

#[derive(Clone, Copy)]
pub(super) struct Camera {
    /// What is in view at the first tick.
    pub area: Rect,
    pub first_tick: u64,
    /// If the first frame comes back, the camera keeps pace with it.
    pub orbit: Option<Orbit>,
}

impl Camera {
    /// How far it has moved by `tick`, in steps of which `per_cell` make a cell.
    pub fn offset(&self, tick: u64, per_cell: usize) -> (i64, i64) {
        let Some(Orbit { period, shift: (right, down) }) = self.orbit else { return (0, 0) };
        let steps = (i128::from(tick) - i128::from(self.first_tick)) * per_cell as i128;
        let along = |shift: i64| (steps * i128::from(shift)).div_euclid(period.into()) as i64;
        (along(right), along(down))
    }

    pub fn area_at(&self, tick: u64) -> Rect {
        self.area.moved(self.offset(tick, 1))
    }
}

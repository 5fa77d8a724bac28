//! Life's painters.

mod ages;
mod close_up;
mod coverage;
mod density;
mod exposure;
mod screen;
mod tint;

pub(crate) use ages::MAX_MEMORY;
pub(crate) use close_up::CloseUp;
pub(crate) use density::Density;
pub(crate) use screen::Screen;

use crate::picture::Colors;

/// On clear film, lines that nobody asked for are only gaps between the cells.
fn lines_are_gaps(colors: &Colors, grid: Option<bool>) -> bool {
    colors.transparent && grid.is_none()
}

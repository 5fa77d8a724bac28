//! A frost grid in reading order: how it is started, stored and handed between engines.

use super::rule::Cell;
use crate::grid::{Bitmap, Size};

/// No cell is in both planes. The sides are even.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    pub ice: Bitmap,
    pub vapor: Bitmap,
}

impl Field {
    pub fn size(&self) -> Size {
        self.ice.size()
    }

    /// Row `y` as the quiz prints it.
    pub fn draw_row(&self, y: usize, line: &mut [u8]) {
        line.fill(Cell::Vacuum.character());
        self.vapor.draw_row(y, Cell::Vapor.character(), line);
        self.ice.draw_row(y, Cell::Ice.character(), line);
    }
}

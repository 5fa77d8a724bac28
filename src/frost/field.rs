//! A frost grid in reading order: how it is started, stored and handed between engines.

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
}

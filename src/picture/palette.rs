//! What each index of a raster stands for.

use super::{Colors, Rgb};

/// Index 0 is the background. There are at most 255 colours, which leaves a GIF its clear index.
#[derive(Clone)]
pub(crate) struct Palette {
    pub colors: Vec<Rgb>,
    /// Whether the background is see-through.
    pub transparent: bool,
    /// How many of the first indices may come and go at random from frame to frame.
    pub noisy: u8,
}

impl Palette {
    pub fn new(colors: &Colors, noisy: u8) -> Self {
        Self { colors: vec![colors.background], transparent: colors.transparent, noisy }
    }
}

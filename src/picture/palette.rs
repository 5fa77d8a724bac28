//! What each index of a raster stands for.

use super::{Colors, Rgb};

/// Index 0 is the background. There are at most 255 colours, which leaves a GIF its clear index.
#[derive(Clone)]
pub(crate) struct Palette {
    pub colors: Vec<Rgb>,
    /// How a terminal draws each index.
    pub characters: Vec<u8>,
    /// Whether the background is see-through.
    pub transparent: bool,
}

impl Palette {
    pub fn new(colors: &Colors, background: u8) -> Self {
        Self {
            colors: vec![colors.background],
            characters: vec![background],
            transparent: colors.transparent,
        }
    }

    pub fn push(&mut self, color: Rgb, character: u8) {
        self.colors.push(color);
        self.characters.push(character);
    }
}

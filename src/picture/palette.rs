//! What each index of a raster stands for.

use super::{Colors, Rgb, Rgba, with_alpha, without_alpha};

/// Index 0 is the background. There are at most 255 colours, which leaves a GIF its clear index.
#[derive(Clone)]
pub(crate) struct Palette {
    pub colors: Vec<Rgba>,
    /// How many of the first indices may come and go at random from frame to frame.
    pub noisy: u8,
}

impl Palette {
    /// The background alone.
    pub fn new(colors: &Colors, noisy: u8) -> Self {
        Self {
            colors: vec![with_alpha(colors.background, if colors.transparent { 0 } else { 255 })],
            noisy,
        }
    }

    /// Adds an opaque colour, and gives its index.
    pub fn push(&mut self, color: Rgb) -> u8 {
        self.colors.push(with_alpha(color, 255));
        (self.colors.len() - 1) as u8
    }

    pub fn rgb(&self) -> Vec<Rgb> {
        without_alpha(&self.colors)
    }

    /// Whether the background is see-through.
    pub fn is_transparent(&self) -> bool {
        self.colors[0][3] == 0
    }
}

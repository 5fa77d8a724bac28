//! The crystal look: the tree drawn as smooth, tapered, glowing branches.
//!
//! ```text
//!   branches   the tree, smoothed once so that nothing moves between frames
//!   style      how wide, how bright and what colour a branch is
//!   strokes    the line and the barbs that stand for one cell
//!   ink        the strokes so far, a pixel at a time
//!   haze       the glow or the mist round them, at a low resolution
//!   painter    background, haze and ink, blended in linear light
//!   vector     the same branches as lines
//! ```
//!
//! Lengths are in cells unless they are called pixels. Only IEEE arithmetic and the libm crate are
//! used, in a fixed order, so the bytes are the same on every machine.

mod blur;
mod branches;
mod haze;
mod ink;
mod outline;
mod painter;
mod projection;
mod strokes;
mod style;
mod vector;

use std::sync::Arc;

use image::RgbaImage;

use self::branches::Branches;
pub(super) use self::painter::CrystalPainter;
pub(super) use self::projection::{grid_for, picture_for, reduced};
use self::style::Style;
use crate::frost::Crystal;
use crate::grid::Bitmap;
use crate::picture::Colors;

/// All that a finished run's pictures are drawn from, at any size and any tick.
pub(super) struct CrystalArt {
    branches: Branches,
    style: Style,
    /// The starting ice.
    start: Bitmap,
    backdrop: Option<Arc<RgbaImage>>,
}

impl CrystalArt {
    pub fn new(
        tree: Arc<Crystal>,
        start: &Bitmap,
        colors: &Colors,
        backdrop: Option<Arc<RgbaImage>>,
    ) -> Self {
        let style = Style::new(colors, backdrop.is_some());
        Self { branches: Branches::new(tree), style, start: start.clone(), backdrop }
    }
}

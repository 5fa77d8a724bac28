//! The crystal look: the tree drawn as smooth, tapered, glowing branches.
//!
//! ```text
//!   branches   the tree, smoothed once so that nothing moves between frames
//!   style      how wide, how bright and what colour a branch is
//!   strokes    the line and the barbs that stand for one cell
//!   ink        the strokes so far, a pixel at a time
//!   haze       the glow or the mist round them, at a low resolution
//!   overlay    logos and lettering
//!   painter    keeps all these from tick to tick
//!   blend      background, haze, ink and overlays, blended in linear light
//!   vector     the same branches as lines
//! ```
//!
//! Lengths are in cells unless they are called pixels. Only IEEE arithmetic and the libm crate are
//! used, in a fixed order, so the bytes are the same on every machine.

mod blend;
mod blur;
mod branches;
mod haze;
mod ink;
mod outline;
mod overlay;
mod painter;
mod strokes;
mod style;
mod vector;

use std::sync::Arc;

use image::RgbaImage;

use self::branches::Branches;
use self::overlay::Overlay;
pub(super) use self::painter::CrystalPainter;
use self::style::Style;
use super::FrostSetup;
use crate::frost::Crystal;
use crate::frost::start::Stencil;
use crate::grid::Bitmap;
use crate::picture::View;

/// All that a finished run's pictures are drawn from, at any size and any tick.
pub(super) struct CrystalArt {
    branches: Branches,
    style: Style,
    /// The starting ice, but for the logos and the lettering.
    start: Bitmap,
    stencils: Arc<[Stencil]>,
    backdrop: Option<Arc<RgbaImage>>,
}

impl CrystalArt {
    pub fn new(tree: Arc<Crystal>, setup: &FrostSetup) -> Self {
        let FrostSetup { settings, stencils, backdrop, .. } = setup;
        let mut start = setup.start.ice.clone();
        for (x, y) in setup.start.ice.ones() {
            let is_artwork =
                stencils.iter().any(|stencil| stencil.cells.contains_cell(x as i64, y as i64));
            start.set(x, y, !is_artwork);
        }
        Self {
            branches: Branches::new(tree),
            style: Style::new(&settings.colors, backdrop.is_some(), !stencils.is_empty()),
            start,
            stencils: stencils.clone(),
            backdrop: backdrop.clone(),
        }
    }

    fn overlays(&self, view: View) -> Vec<Overlay> {
        self.stencils
            .iter()
            .filter_map(|stencil| Overlay::new(stencil, &self.style, view))
            .collect()
    }
}

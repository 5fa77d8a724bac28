//! The crystal look: the tree drawn as smooth, tapered, glowing branches.
//!
//! ```text
//!   style      how wide, how bright and what colour a branch is
//!   strokes    the line and the barbs that stand for one cell
//!   ink        the strokes so far, a pixel at a time
//!   haze       the glow or the mist round them, at a low resolution
//!   painter    keeps all these from tick to tick
//!   blend      background, haze, ink and overlays, blended in linear light
//!   vector     the same branches as lines
//! ```
//!
//! Lengths are in cells unless they are called pixels. Only IEEE arithmetic and the libm crate are
//! used, in a fixed order, so the bytes are the same on every machine.

mod blend;
mod haze;
mod ink;
mod outline;
mod painter;
mod strokes;
mod style;
mod vector;

use self::painter::CrystalPainter;
use self::style::Style;
use super::branches::Branches;
use super::overlay::Overlay;
use super::{LookSpec, Subject};
use crate::grid::{Bitmap, Percent, Size};
use crate::picture::View;

pub(crate) const LOOK: LookSpec = LookSpec {
    draws_tree: true,
    glints: false,
    grid: Size { width: 640, height: 360 },
    vapor: Percent::whole(24),
    bytes: |view, ice| {
        56 * ice + (4 * view.picture.area() + 64 * view.grid_size().area().min(1 << 20)) as u64
    },
    painter: |subject, view, quality, progress| {
        Ok(Box::new(CrystalPainter::new(subject, view, quality, progress)))
    },
};

/// All that a finished run's crystal is drawn from, at any size and any tick.
pub(crate) struct CrystalArt<'a> {
    branches: &'a Branches,
    style: Style,
    subject: &'a Subject,
    /// The starting ice that is drawn as dots.
    start: Bitmap,
}

impl<'a> CrystalArt<'a> {
    pub fn new(subject: &'a Subject) -> Self {
        Self {
            branches: subject.branches(subject.border),
            style: Style::new(subject),
            subject,
            start: subject.plain_start(),
        }
    }

    fn overlays(&self, view: View) -> Vec<Overlay> {
        self.subject
            .stencils
            .iter()
            .filter_map(|stencil| {
                Overlay::new(stencil, self.style.colors.ice_color, self.style.lettering, view)
            })
            .collect()
    }
}

//! The glass look: frost on a pane, which catches the light and bends what is behind it.
//!
//! ```text
//!   tuning     the numbers that most change how it looks
//!   pane       its size, the slow changes across it, and the ovals that frost keeps off
//!   growth/    feathers grown on the tree, as a list of ridges
//!   surface/   those baked once, into what each pixel does to light and when it freezes
//!   texel      a pixel of that, packed small, and how it looks at some time
//!   baked      all of those, kept for the trials of `--max-size`
//!   thaw       when each place melts, and what is left of it
//!   scenery    a soft view to stand behind it, if there is no backdrop
//!   chill      the scene as `--chill` makes it
//!   lighting   the scene out of focus, and the light that it sheds
//!   tint       the colour that a theme gives that light
//!   blend      frost over the scene, a stretch of pixels at a time
//!   water      the same for meltwater
//!   titles     logos and lettering over both
//!   painter    a picture from all those and the time, with `beads` and `glints` on top
//!   maps       the surface as data
//! ```
//!
//! Lengths are in *units*. A unit is a cell, or several on a very large grid. Time runs from 0 to 1
//! over the growth. Only IEEE arithmetic and the libm crate are used, in a fixed order, so the
//! bytes are the same on every machine.

mod baked;
mod beads;
mod blend;
mod chill;
mod glints;
mod growth;
mod lighting;
mod maps;
mod painter;
mod pane;
mod scenery;
mod surface;
mod texel;
mod thaw;
mod tint;
mod titles;
mod tuning;
mod water;

pub(crate) use self::baked::Kept;
pub(crate) use self::maps::maps;
use self::painter::GlassPainter;
use super::LookSpec;
use crate::grid::{Percent, Size};

pub(crate) const LOOK: LookSpec = LookSpec {
    draws_tree: true,
    glints: true,
    grid: Size { width: 512, height: 288 },
    vapor: Percent::whole(22),
    bytes: |view, ice| {
        48 * ice
            + (30 * view.picture.area() + 400 * view.grid_size().area().min(pane::MAX_AREA)) as u64
    },
    painter: |subject, view, quality, progress| {
        Ok(Box::new(GlassPainter::new(subject, view, quality, progress)?))
    },
};

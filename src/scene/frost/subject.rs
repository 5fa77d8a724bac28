//! What every look of frost draws from, and what it says of itself.

use std::sync::{Arc, OnceLock};

use image::RgbaImage;

use super::branches::Branches;
use super::recording::Recording;
use crate::error::Result;
use crate::frost::start::Stencil;
use crate::frost::{Crystal, Field, Run};
use crate::grid::{Percent, Size};
use crate::picture::View;
use crate::scene::painter::Painter;
use crate::scene::{Quality, Settings};

pub(super) type FrostPainter<'a> = Box<dyn Painter<Run<'a>> + 'a>;

pub(super) struct LookSpec {
    /// Whether it draws the tree in true colour at any size, and not the cells as squares.
    pub draws_tree: bool,
    /// The defaults, which another shape of picture keeps the area of.
    pub grid: Size,
    pub vapor: Percent,
    /// About the memory that its painter takes, given how many cells end as ice.
    pub bytes: fn(View, u64) -> u64,
    pub painter: for<'a> fn(&'a Subject, View, Quality) -> Result<FrostPainter<'a>>,
}

pub(super) struct Subject {
    pub settings: Settings,
    pub start: Field,
    /// The logos and the lettering in the start.
    pub stencils: Vec<Stencil>,
    /// Opaque, and at the picture's size.
    pub backdrop: Option<RgbaImage>,
    pub shows_vapor: bool,
    /// It is there if the film has to know how the run ends, as any that draws the tree does.
    pub recording: Option<Recording>,
    /// These are worked out from the recording when they are first asked for.
    pub tree: OnceLock<Arc<Crystal>>,
    pub branches: OnceLock<Branches>,
}

impl Subject {
    pub fn tree(&self) -> &Arc<Crystal> {
        let recording = self.recording.as_ref().expect("a run whose tree is needed is recorded");
        self.tree.get_or_init(|| Arc::new(Crystal::new(&self.start.ice, 0, &recording.history)))
    }

    pub fn branches(&self) -> &Branches {
        self.branches.get_or_init(|| Branches::new(self.tree().clone()))
    }
}

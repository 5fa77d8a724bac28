//! What every look of frost draws from.

use std::sync::{Arc, OnceLock};

use fearless_simd::Level;
use image::{GrayImage, RgbaImage};

use super::backdrop::Backdrop;
use super::branches::Branches;
use super::flake::Flake;
use super::glass::Kept;
use super::layer::Border;
use super::{Quality, Shot};
use crate::frost::{Crystal, Field, Recording};
use crate::grid::{Bitmap, Oval, Size};
use crate::media::artwork::Stencil;
use crate::media::footage::{Decoding, Footage, Reader};
use crate::picture::{Color, Colors, View};
use crate::timeline::{Phase, Timing};

pub(crate) struct Subject {
    pub seed: u64,
    pub level: Level,
    pub colors: Colors,
    /// Whether lines are drawn round the neighborhoods.
    pub has_lines: bool,
    pub timing: Timing,
    /// The tick of the first frame.
    pub from: u64,
    pub start: Field,
    pub clear: ClearParts,
    /// The logos and the lettering in the start.
    pub stencils: Vec<Stencil>,
    pub footage: Option<Footage>,
    /// A still backdrop. It is opaque, at the picture's size, and then at its own if a still keeps that.
    pub backdrops: Vec<RgbaImage>,
    pub shows_vapor: bool,
    pub is_snowflake: bool,
    /// From 0 to 1.
    pub chill: f32,
    /// 1 is the default.
    pub thickness: f32,
    /// Whether what is drawn wraps, as the grid does.
    pub border: Border,
    /// The same for glass, whose maps any look can have.
    pub glass_border: Border,
    /// It is there if the film has to know how the run ends, as any that draws the tree does.
    pub recording: Option<Recording>,
    /// The same run, carried on to its end, if glass is drawn of one that stops early.
    pub sequel: Option<Recording>,
    pub derived: Derived,
    /// It is there if the film may be played many times.
    pub kept_glass: Option<Kept>,
}

/// What glass is kept off.
pub(crate) struct ClearParts {
    /// The picture that they are placed in.
    pub view: View,
    pub ovals: Vec<Oval>,
    /// White is clear.
    pub matte: Option<GrayImage>,
    pub lettering: Option<Stencil>,
}

/// What is worked out from the recording, when it is first asked for.
#[derive(Default)]
pub(crate) struct Derived {
    tree: OnceLock<Arc<Crystal>>,
    /// For each kind of border.
    branches: [OnceLock<Branches>; 2],
}

impl Subject {
    pub fn recorded(&self) -> &Recording {
        self.recording.as_ref().expect("a run whose tree is needed is recorded")
    }

    pub fn tree(&self) -> &Arc<Crystal> {
        self.derived
            .tree
            .get_or_init(|| Arc::new(Crystal::new(&self.start.ice, 0, &self.recorded().history)))
    }

    /// How far a shot's growth has got, from 0 to 1, if a melt runs it backwards.
    ///
    /// From a bare scene the starting ice has to freeze first, which takes from -1 to 0.
    pub(super) fn growth_in(&self, &Shot { slot, tick, fraction, .. }: &Shot) -> f64 {
        const TITLES_SHARE: f64 = 0.3;
        const SEEDS_SHARE: f64 = 0.01;
        const HEAD_START: f64 = 0.12;
        let grown = self.recorded().progress_within(tick, fraction);
        let share = match slot.phase {
            Phase::Delay | Phase::Tail => return -1.0,
            Phase::Growth if self.timing.delay.is_some() => slot.share(),
            Phase::Melt if self.timing.ends_bare() => 1.0 - slot.share(),
            _ => return grown,
        };
        let has_title =
            !self.stencils.is_empty() && self.colors.ice_color != Some(Color::TRANSPARENT);
        let first = if has_title { TITLES_SHARE } else { SEEDS_SHARE };
        let growth = if share < first {
            share / first - 1.0
        } else {
            grown * ((1.0 - first / share) / (1.0 - first))
        };
        // After a pause, the first frame of the growth already has ice, so that it can hit on a beat.
        match (slot.phase == Phase::Growth && self.timing.delay > Some(0.0), has_title) {
            (false, _) => growth,
            (true, true) => growth.max(0.75 * growth),
            (true, false) => grown.max(HEAD_START + (1.0 - 2.0 * HEAD_START) * grown),
        }
    }

    pub fn has_backdrop(&self) -> bool {
        !self.backdrops.is_empty() || self.footage.is_some()
    }

    pub(super) fn backdrop_at(&self, size: Size, quality: Quality) -> Option<Backdrop<'_>> {
        let Some(footage) = &self.footage else {
            let is_enough = |picture: &&RgbaImage| picture.width() as usize >= size.width;
            return Some(Backdrop::still(
                self.backdrops.iter().find(is_enough).or(self.backdrops.last())?,
                size,
            ));
        };
        let Quality { fps, keeps_colors, .. } = quality;
        let background = self.colors.background;
        let reader = Reader::new(
            footage,
            Decoding { size, fps, keeps_colors, background, level: self.level },
        );
        Some(Backdrop::Moving(Box::new(reader)))
    }

    /// Whether this cell of the starting ice is hidden. Along the border it would look like a frame.
    pub fn hides_start_at(&self, x: usize, y: usize) -> bool {
        let is_colored = self.colors.ice_color.is_some() && self.stencils.is_empty();
        self.colors.ice_color == Some(Color::TRANSPARENT)
            || (self.start.size().has_on_border(x, y) && !is_colored)
    }

    /// The starting ice that is shown, but for the logos and the lettering.
    pub fn plain_start(&self) -> Bitmap {
        let mut start = self.start.ice.clone();
        for (x, y) in self.start.ice.ones() {
            let holds = |stencil: &Stencil| stencil.cells.contains_cell(x as i64, y as i64);
            start.set(x, y, !self.hides_start_at(x, y) && !self.stencils.iter().any(holds));
        }
        start
    }

    pub(super) fn branches(&self, border: Border) -> &Branches {
        self.derived.branches[border as usize].get_or_init(|| match self.flake() {
            Some(flake) => Branches::of_flake(&flake, self.start.size()),
            None => Branches::new(self.tree().clone(), border),
        })
    }

    pub(super) fn flake(&self) -> Option<Flake> {
        self.is_snowflake.then(|| Flake::new(self.tree(), self.seed, self.clear.view))
    }
}

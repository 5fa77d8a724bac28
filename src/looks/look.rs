//! The list of frost's looks, and what each says of itself.

use super::{Painter, Progress, Quality, Subject, cells, crystal, glass};
use crate::error::Result;
use crate::frost::Run;
use crate::grid::{Percent, Size};
use crate::names::named_values;
use crate::picture::View;

pub(crate) type FrostPainter<'a> = Box<dyn Painter<Run<'a>> + 'a>;

pub(crate) struct LookSpec {
    /// Whether it draws the tree in true colour at any size, and not the cells as squares. It
    /// then covers the picture, shows no vapor, and grows between ticks.
    pub draws_tree: bool,
    /// Whether its hold moves, in a movie.
    pub glints: bool,
    /// The defaults, which another shape of picture keeps the area of.
    pub grid: Size,
    pub vapor: Percent,
    /// About the memory that its painter takes, given how many cells end as ice.
    pub bytes: fn(View, u64) -> u64,
    pub painter: for<'a> fn(&'a Subject, View, Quality, Progress<'a>) -> Result<FrostPainter<'a>>,
}

macro_rules! looks {
    ($(#[$doc:meta] $variant:ident = $name:literal, $spec:path;)+) => {
        /// How frost is drawn. It parses from its name.
        ///
        /// Each has its own default size and vapor. Given the same ones, all show the same history.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Look { $(#[$doc] $variant),+ }

        named_values!(Look { $($variant => $name),+ });

        impl Look {
            pub(crate) fn spec(self) -> &'static LookSpec {
                match self { $(Self::$variant => &$spec),+ }
            }
        }
    };
}

looks! {
    /// A square for each cell.
    Cells = "cells", cells::LOOK;
    /// Smooth, tapered, glowing branches, with no vapor.
    Crystal = "crystal", crystal::LOOK;
    /// Frost on a pane: feathers of ice that catch the light and bend what is behind them.
    Glass = "glass", glass::LOOK;
}

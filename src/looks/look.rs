//! The list of frost's looks.

use super::subject::LookSpec;
use super::{cells, crystal, glass};
use crate::names::named_values;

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

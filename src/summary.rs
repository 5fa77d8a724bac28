//! How a run ended.

use std::fmt::{self, Display};

use crate::grid::Size;

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The grid's width. On the open plane, that of the box round the last live cells.
    pub width: u64,
    /// The grid's height, likewise.
    pub height: u64,
    /// The number of the last tick.
    pub ticks: u64,
    /// How many frames were made.
    pub frames: u64,
    /// The size of the pictures in pixels, if any were drawn.
    pub picture: Option<Size>,
    /// Why it stopped.
    pub stop: Stop,
    /// What the last grid holds.
    pub census: Census,
    /// If Life was cut off by the default limit on its ticks, the flags that end it otherwise.
    pub advice: Option<String>,
    /// Each run of [`Options::vary`](crate::Options::vary). The fields above are then the first one's.
    pub variations: Vec<Variation>,
}

/// One of several runs that were shown side by side.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// What the option that varies was in this run.
    pub value: String,
    /// Its seed.
    pub seed: u64,
    /// How it ended. The frames and the picture are those of the whole sheet.
    pub summary: Summary,
}

/// Why a run stopped. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// No vapor is left.
    Frozen,
    /// The share of the vapor that was asked for has frozen.
    Share,
    /// Ice touched the border.
    Edge,
    /// The last tick was reached.
    Ticks,
    /// No cell is alive.
    Died,
    /// An earlier grid came back.
    Repeated,
    /// The only output was text, and its reader went away.
    ReaderLeft,
    /// The pattern only repeats, escaping spaceships aside.
    Settled,
}

impl Display for Stop {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Frozen => "frozen",
            Self::Share => "share",
            Self::Edge => "edge",
            Self::Ticks => "ticks",
            Self::Died => "died",
            Self::Repeated => "repeated",
            Self::ReaderLeft => "reader left",
            Self::Settled => "settled",
        })
    }
}

/// What the last grid holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Census {
    /// After frost.
    #[non_exhaustive]
    Frost {
        /// Cells of ice.
        ice: u64,
        /// Cells of vapor.
        vapor: u64,
        /// When ice first touched the border, if it has.
        edge_tick: Option<u64>,
    },
    /// After Life.
    #[non_exhaustive]
    Life {
        /// Live cells.
        population: u64,
        /// The ticks between repeats, if the run stopped for one.
        period: Option<u64>,
        /// The tick from which it only repeats, if the run stopped for that.
        settled_tick: Option<u64>,
        /// The first column of the box that the width and the height describe, as Golly counts.
        left: i64,
        /// Its first row.
        top: i64,
    },
}

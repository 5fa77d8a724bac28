//! What ends a run before its vapor does.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::tally::Tally;
use crate::error::{Error, Result};
use crate::grid::Percent;
use crate::summary::Stop;

/// When frost stops early. It parses from `60%` or `edge`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Until {
    /// On the first tick with this share of the vapor frozen.
    Share(Percent),
    /// On the first tick with ice on the border.
    Edge,
}

impl Until {
    /// The stops that are one word.
    pub const NAMES: &'static [&'static str] = &["edge"];
}

impl Display for Until {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Share(share) => share.fmt(formatter),
            Self::Edge => formatter.write_str(Self::NAMES[0]),
        }
    }
}

impl FromStr for Until {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case(Self::NAMES[0]) {
            return Ok(Self::Edge);
        }
        let share = text.parse().map(Self::Share);
        share.map_err(|_| {
            Error::options("use edge, or a share of the vapor up to 100%, such as 60%")
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub last_tick: u64,
    pub until: Option<Until>,
}

impl Limits {
    /// Why a run with these counts is over, if it is.
    pub fn stop(self, tally: &Tally) -> Option<Stop> {
        match self.until {
            _ if tally.vapor == 0 => Some(Stop::Frozen),
            Some(Until::Share(_)) if tally.frozen >= self.goal(tally) => Some(Stop::Share),
            Some(Until::Edge) if tally.edge_tick.is_some() => Some(Stop::Edge),
            _ => (tally.tick >= self.last_tick).then_some(Stop::Ticks),
        }
    }

    /// How far along the run is, from 0 to 1.
    pub fn share_done(self, tally: &Tally) -> f64 {
        let by_ticks = tally.tick as f64 / self.last_tick.max(1) as f64;
        (tally.frozen as f64 / self.goal(tally).max(1) as f64).max(by_ticks).min(1.0)
    }

    /// About the most cells that can freeze from the start that has these counts.
    pub fn most_frozen(self, start: &Tally) -> u64 {
        let reach = self.last_tick.saturating_mul(2).saturating_add(1);
        self.goal(start).min(start.ice.saturating_mul(reach.saturating_mul(reach)))
    }

    /// How many cells are to freeze.
    fn goal(self, tally: &Tally) -> u64 {
        let all = tally.frozen + tally.vapor;
        if let Some(Until::Share(share)) = self.until { share.at_least_of(all) } else { all }
    }
}

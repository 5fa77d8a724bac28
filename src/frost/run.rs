//! Follows a run tick by tick up to its limits, whether it is being simulated or replayed.

use std::borrow::Cow;

use super::Field;
use super::history::{History, Point};
use super::limits::Limits;
use super::simulation::Simulation;
use super::tally::Tally;
use crate::summary::Stop;

pub(crate) enum TickSource<'a> {
    Live(Box<Simulation>),
    /// Far faster, but it has no vapor.
    Recorded(&'a History),
}

pub(crate) struct Run<'a> {
    source: TickSource<'a>,
    /// What the last advance drew on, and the tick at which that began.
    latest: (Cow<'a, History>, u64),
    pub limits: Limits,
    pub tally: Tally,
}

impl<'a> Run<'a> {
    pub fn new(start: &Field, source: TickSource<'a>, limits: Limits) -> Self {
        Self { source, latest: Default::default(), limits, tally: Tally::new(start) }
    }

    pub fn stop(&self) -> Option<Stop> {
        self.limits.stop(&self.tally)
    }

    /// Runs some of the ticks up to `target`: few enough that the caller can be interrupted.
    pub fn advance_towards(&mut self, target: u64) {
        let target = target.min(self.limits.last_tick);
        self.latest = (Cow::default(), self.tally.tick);
        let reached;
        (self.latest.0, reached) = match &mut self.source {
            TickSource::Live(simulation) => {
                (Cow::Owned(simulation.advance_towards(target)), simulation.tick())
            }
            TickSource::Recorded(history) => (Cow::Borrowed(*history), target),
        };
        for (tick, cells) in
            self.latest.0.after(self.tally.tick).take_while(|(at, _)| *at <= reached)
        {
            self.tally.freeze(tick, cells);
            if self.limits.stop(&self.tally).is_some() {
                return;
            }
        }
        self.tally.tick = reached;
    }

    /// Each tick of the last advance on which something froze, with its cells.
    pub fn latest(&self) -> impl Iterator<Item = (u64, &[Point])> {
        self.latest.0.after(self.latest.1).take_while(|(tick, _)| *tick <= self.tally.tick)
    }

    /// The grid at this tick. There is none in a replay, or when [`Limits::until`] was met in the
    /// middle of a batch: to read that grid, run again with that tick as the last.
    pub fn simulation(&self) -> Option<&Simulation> {
        match &self.source {
            TickSource::Live(simulation) if simulation.tick() == self.tally.tick => {
                Some(simulation)
            }
            _ => None,
        }
    }
}

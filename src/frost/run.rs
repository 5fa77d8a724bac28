//! Follows a run tick by tick up to its limits, whether it is being simulated or replayed.

use std::borrow::Cow;

use super::field::Field;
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
    pub limits: Limits,
    pub tally: Tally,
}

impl<'a> Run<'a> {
    pub fn new(start: &Field, source: TickSource<'a>, limits: Limits) -> Self {
        Self { source, limits, tally: Tally::new(start) }
    }

    pub fn stop(&self) -> Option<Stop> {
        self.limits.stop(&self.tally)
    }

    /// Runs some of the ticks up to `target`. For each on which cells freeze it calls `on_tick`,
    /// with the counts after that tick.
    pub fn advance_towards(&mut self, target: u64, mut on_tick: impl FnMut(&Tally, &[Point])) {
        let target = target.min(self.limits.last_tick);
        let (history, reached) = match &mut self.source {
            TickSource::Live(simulation) => {
                (Cow::Owned(simulation.advance_towards(target)), simulation.tick())
            }
            TickSource::Recorded(history) => (Cow::Borrowed(*history), target),
        };
        for (tick, cells) in history.after(self.tally.tick).take_while(|(at, _)| *at <= reached) {
            self.tally.freeze(tick, cells);
            on_tick(&self.tally, cells);
            if self.limits.stop(&self.tally).is_some() {
                return;
            }
        }
        self.tally.tick = reached;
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

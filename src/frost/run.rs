//! Frost under way: feeds what the engine froze to the tally, the shades and the growth curve.

use super::engine::Engine;
use super::engine::Freeze;
use super::growth::Growth;
use super::shades::Shades;
use super::tally::Tally;
use crate::error::Result;
use crate::grid::Size;
use crate::model::{Automaton, Cells, Needs, Snapshot};
use crate::summary::{Census, Stop, Summary};

/// What ends a run before its vapor does.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub last_tick: u64,
    pub frozen: Option<u64>,
    pub at_edge: bool,
}

/// The engine runs whole batches, so after a stop at a share or an edge its grid may be ahead of
/// `tick`. A run that takes snapshots is therefore given its last tick, from a survey.
pub(super) struct Run {
    pub size: Size,
    pub engine: Engine,
    pub limits: Limits,
    pub tick: u64,
    pub tally: Tally,
    pub shades: Option<Shades>,
    pub growth: Option<Growth>,
    /// Empty lists, kept for their memory, into which a batch's freezes are sorted.
    pub by_tick: Vec<Vec<Freeze>>,
}

impl Run {
    fn stop(&self) -> Option<Stop> {
        if self.tally.vapor == 0 {
            Some(Stop::Frozen)
        } else if self.limits.frozen.is_some_and(|enough| self.tally.frozen >= enough) {
            Some(Stop::Share)
        } else if self.limits.at_edge && self.tally.edge_tick.is_some() {
            Some(Stop::Edge)
        } else {
            (self.tick >= self.limits.last_tick).then_some(Stop::Ticks)
        }
    }

    fn record_tick(&mut self, freezes: &[Freeze]) {
        self.tick += 1;
        let cells = freezes.iter().map(|freeze| freeze.cell());
        if freezes.is_empty() {
            return;
        }
        if let Some(shades) = &mut self.shades {
            shades.freeze(cells.clone(), self.tally.frozen);
        }
        cells.for_each(|cell| self.tally.freeze(cell, self.tick));
        if let Some(growth) = &mut self.growth {
            growth.record(self.tick, self.tally.frozen);
        }
    }
}

impl Automaton for Run {
    fn tick(&self) -> u64 {
        self.tick
    }

    fn has_ended(&self) -> bool {
        self.stop().is_some()
    }

    fn advance_towards(&mut self, target: u64) -> Result<()> {
        const CELL_UPDATES_PER_BATCH: u64 = 1 << 32;
        let batch = (CELL_UPDATES_PER_BATCH / self.size.cells() as u64).clamp(16, 256);
        let count = (target.min(self.limits.last_tick) - self.tick).min(batch) as u32;

        let mut by_tick = std::mem::take(&mut self.by_tick);
        by_tick.resize_with(by_tick.len().max(count as usize), Vec::new);
        for freeze in self.engine.run(count) {
            by_tick[freeze.tick as usize].push(freeze);
        }
        for freezes in &mut by_tick[..count as usize] {
            if !self.has_ended() {
                self.record_tick(freezes);
            }
            freezes.clear();
        }
        self.by_tick = by_tick;
        Ok(())
    }

    fn share_done(&self) -> f64 {
        let goal = self.limits.frozen.unwrap_or(self.tally.frozen + self.tally.vapor);
        let by_ticks = self.tick as f64 / self.limits.last_tick.max(1) as f64;
        (self.tally.frozen as f64 / goal.max(1) as f64).max(by_ticks).min(1.0)
    }

    fn snapshot(&self, needs: Needs) -> Snapshot {
        let shades = self.shades.as_ref().filter(|_| needs.shading());
        let measures = || {
            vec![
                ("ice", self.tally.ice.to_string()),
                ("vapor", self.tally.vapor.to_string()),
                ("radius_of_gyration", format!("{:.4}", self.tally.radius_of_gyration())),
            ]
        };
        Snapshot {
            tick: self.tick,
            shades: shades.map(|shades| shades.with_vapor(|| self.engine.vapor())),
            cells: needs.cells.then(|| Cells::Frost(self.engine.field())),
            measures: needs.measures.then(measures).unwrap_or_default(),
        }
    }

    fn summary(&self) -> Summary {
        let Tally { ice, vapor, edge_tick, .. } = self.tally;
        Summary {
            width: self.size.width as u64,
            height: self.size.height as u64,
            ticks: self.tick,
            frames: 0,
            stop: self.stop().unwrap_or(Stop::ReaderLeft),
            census: Census::Frost { ice, vapor, edge_tick },
        }
    }
}

//! Life under way.

use super::ages::Ages;
use super::world::World;
use crate::error::{Error, Result};
use crate::model::{Automaton, Cells, Needs, Snapshot};
use crate::summary::{Census, Stop, Summary};

#[derive(Clone, Copy)]
pub(super) struct Ending {
    pub tick: u64,
    pub stop: Stop,
    pub period: Option<u64>,
}

pub(super) struct Run<'a> {
    pub world: World,
    pub tick: u64,
    pub ending: Ending,
    pub ages: Option<Ages>,
    /// Called with the tick if a live cell reaches the border, and then dropped.
    pub on_border: Option<Box<dyn FnOnce(u64) + Send + 'a>>,
}

impl Run<'_> {
    /// How many ticks can pass before a live cell could be on the border unseen.
    pub fn watch_border(&mut self) -> u64 {
        let Some(live) = self.on_border.as_ref().and_then(|_| self.world.space.live_box()) else {
            return u64::MAX;
        };
        let grid = self.world.extent();
        let gap =
            live.left.min(live.top).min(grid.right - live.right).min(grid.bottom - live.bottom);
        if gap > 0 {
            return gap as u64;
        }
        if let Some(report) = self.on_border.take() {
            report(self.tick);
        }
        u64::MAX
    }
}

impl Automaton for Run<'_> {
    fn tick(&self) -> u64 {
        self.tick
    }

    fn has_ended(&self) -> bool {
        self.tick >= self.ending.tick
    }

    fn advance_towards(&mut self, target: u64) -> Result<()> {
        let left = target.min(self.ending.tick) - self.tick;
        let memory = self.ages.as_ref().map_or(0, Ages::memory);
        let most = left.saturating_sub(memory).max(1).min(self.watch_border());
        self.tick += self.world.advance(most).map_err(|error| {
            Error::run(format!("after tick {}, {error}; use --ticks {0} or --size", self.tick))
        })?;
        if let Some(ages) = self.ages.as_mut().filter(|_| left <= memory) {
            ages.record(&self.world, self.tick);
        }
        if self.has_ended() {
            self.watch_border();
        }
        Ok(())
    }

    fn share_done(&self) -> f64 {
        self.tick as f64 / self.ending.tick.max(1) as f64
    }

    fn snapshot(&self, needs: Needs) -> Snapshot {
        let population = || ("population", self.world.population().to_string());
        Snapshot {
            tick: self.tick,
            shades: self.ages.as_ref().filter(|_| needs.shading()).map(|ages| ages.shades.clone()),
            cells: needs.cells.then(|| Cells::Life(self.world.clone())),
            measures: needs.measures.then(population).into_iter().collect(),
        }
    }

    fn summary(&self) -> Summary {
        let extent = self.world.extent();
        let ending = Some(self.ending).filter(|_| self.has_ended());
        Summary {
            width: extent.width() as u64,
            height: extent.height() as u64,
            ticks: self.tick,
            frames: 0,
            stop: ending.map_or(Stop::ReaderLeft, |ending| ending.stop),
            census: Census::Life {
                population: self.world.population(),
                period: ending.and_then(|ending| ending.period),
            },
        }
    }
}

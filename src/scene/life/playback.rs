//! A film of Life under way.

use super::ages::Ages;
use crate::error::{Error, Result};
use crate::life::World;
use crate::picture::{Layout, ZoomOut};
use crate::scene::{Cue, Frame, Grid, Measures, Parts, Playback};
use crate::summary::{Census, Stop, Summary};

#[derive(Clone, Copy)]
pub(super) struct Ending {
    pub tick: u64,
    pub stop: Stop,
    pub period: Option<u64>,
}

pub(super) struct LifePlayback {
    pub world: World,
    pub ending: Ending,
    pub ages: Option<Ages>,
    pub layout: Layout,
    pub zoom_out: Option<ZoomOut>,
    /// Whether to look for the first tick with a live cell on the border.
    pub watches_border: bool,
    pub border_tick: Option<u64>,
}

impl LifePlayback {
    /// How many ticks can pass before a live cell could be on the border unseen.
    fn watch_border(&mut self) -> u64 {
        let is_watching = self.watches_border && self.border_tick.is_none();
        let Some(live) = is_watching.then(|| self.world.live_box()).flatten() else {
            return u64::MAX;
        };
        let grid = self.world.extent();
        let gap =
            live.left.min(live.top).min(grid.right - live.right).min(grid.bottom - live.bottom);
        if gap > 0 {
            return gap as u64;
        }
        self.border_tick = Some(self.tick());
        u64::MAX
    }
}

impl Playback for LifePlayback {
    fn tick(&self) -> u64 {
        self.world.tick()
    }

    fn has_ended(&self) -> bool {
        self.tick() >= self.ending.tick
    }

    fn advance_towards(&mut self, target: u64) -> Result<()> {
        let tick = self.tick();
        let left = target.min(self.ending.tick) - tick;
        let memory = self.ages.as_ref().map_or(0, Ages::memory);
        let most = left.saturating_sub(memory).max(1).min(self.watch_border());
        self.world.advance_towards(tick + most).map_err(|error| {
            Error::run(format!("after tick {tick}, {error}; use --ticks {tick} or --size"))
        })?;
        if let Some(ages) = self.ages.as_mut().filter(|_| left <= memory) {
            ages.record(&self.world, self.world.tick());
        }
        if self.has_ended() {
            self.watch_border();
        }
        Ok(())
    }

    fn share_done(&self) -> f64 {
        self.tick() as f64 / self.ending.tick.max(1) as f64
    }

    fn frame(&mut self, parts: Parts) -> Frame {
        let wanted = |part| self.ages.as_ref().filter(|_| parts.contains(part));
        let population = || Measures(vec![("population", self.world.population().to_string())]);
        Frame {
            cue: Cue { tick: self.world.tick(), ..Cue::default() },
            picture: wanted(Parts::PICTURE).map(|ages| {
                let (raster, palette) = match &mut self.zoom_out {
                    Some(zoom_out) => (zoom_out.shrink(&ages.shades), zoom_out.palette.clone()),
                    None => (ages.shades.clone(), ages.palette.clone()),
                };
                self.layout.place(raster, &palette.into(), &[], (0, 0))
            }),
            characters: wanted(Parts::CHARACTERS).map(Ages::characters),
            grid: parts.contains(Parts::GRID).then(|| Grid::Life(self.world.clone())),
            measures: parts.contains(Parts::MEASURES).then(population),
            ..Frame::default()
        }
    }

    fn summary(&self) -> Summary {
        let extent = self.world.extent();
        let ending = Some(self.ending).filter(|_| self.has_ended());
        Summary {
            width: extent.width() as u64,
            height: extent.height() as u64,
            ticks: self.tick(),
            frames: 0,
            picture: None,
            stop: ending.map_or(Stop::ReaderLeft, |ending| ending.stop),
            census: Census::Life {
                population: self.world.population(),
                period: ending.and_then(|ending| ending.period),
            },
        }
    }

    fn warning(&self) -> Option<String> {
        self.border_tick.map(|tick| {
            format!(
                "the pattern meets the dead edge of --size at tick {tick}, which may change it; \
                 drop --size to run it on the open plane, or give --edges"
            )
        })
    }
}

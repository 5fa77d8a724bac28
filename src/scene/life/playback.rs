//! A film of Life under way.

use super::LifeScene;
use super::reporting::outgrown;
use crate::error::Result;
use crate::life::World;
use crate::picture::View;
use crate::scene::painter::Painters;
use crate::scene::{Cells, Measures, Parts, Playback, Progress, Shots, Snapshot};
use crate::summary::{Census, Stop, Summary};

const ADVICE: &str = "--ticks N, --until settled or --loop would end it otherwise";

pub(super) struct LifePlayback<'a> {
    scene: &'a LifeScene,
    shots: Shots<'a>,
    first_view: View,
    world: World,
    painters: Painters<'a, World>,
    /// The painters already show this tick, and need none up to it.
    painted_tick: u64,
    /// The first tick with a live cell on the border, if that is worth a warning.
    border_tick: Option<u64>,
}

impl<'a> LifePlayback<'a> {
    pub fn new(
        scene: &'a LifeScene,
        shots: Shots<'a>,
        first_view: View,
        mut painters: Painters<'a, World>,
    ) -> Result<Self> {
        let (world, memory) = (scene.setup.start.world.clone(), painters.memory());
        let mut painted_tick = 0;
        match scene.span.orbit.filter(|_| memory > 0) {
            // In a loop, the first frame's colours are as the last frame leaves them.
            Some(orbit) => {
                let mut later = scene.span.first.clone();
                painted_tick = later.tick();
                later.advance(memory.next_multiple_of(orbit.period) - memory)?;
                for _ in 0..memory {
                    later.advance(1)?;
                    painters.observe(&later, scene.span.view_at(later.tick(), first_view));
                }
                painters.close_loop(first_view);
            }
            None => painters.observe(&world, first_view),
        }
        Ok(Self { scene, shots, first_view, world, painters, painted_tick, border_tick: None })
    }

    /// How many ticks can pass before a live cell could be on the border unseen.
    fn watch_border(&mut self) -> u64 {
        let is_watching = self.scene.setup.start.has_implied_edges
            && self.border_tick.is_none()
            && !self.world.has_repeated();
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

    fn tick(&self) -> u64 {
        self.world.tick()
    }

    fn has_ended(&self) -> bool {
        self.tick() >= self.scene.span.last_tick
    }

    fn advance_towards(&mut self, target: u64) -> Result<()> {
        let (target, memory) = (target.min(self.scene.span.last_tick), self.painters.memory());
        let most = (target - self.tick()).saturating_sub(memory).max(1).min(self.watch_border());
        self.world.advance_towards(self.tick() + most).map_err(outgrown(&self.world))?;
        if target - self.tick() < memory && self.tick() > self.painted_tick {
            self.painters
                .observe(&self.world, self.scene.span.view_at(self.tick(), self.first_view));
        }
        if self.has_ended() {
            self.watch_border();
        }
        Ok(())
    }
}

impl Playback for LifePlayback<'_> {
    fn next_frame(&mut self, progress: Progress) -> Result<Option<Snapshot>> {
        let Some(shot) = self.shots.next() else { return Ok(None) };
        loop {
            progress(self.tick() as f64 / self.scene.span.last_tick.max(1) as f64)?;
            if self.tick() >= shot.tick {
                break;
            }
            self.advance_towards(shot.tick)?;
        }
        let wants = |part| shot.parts.contains(part);
        let population = || Measures(vec![("population", self.world.population().to_string())]);
        Ok(Some(Snapshot {
            grid: wants(Parts::GRID).then(|| Cells::Life(self.world.clone())),
            measures: wants(Parts::MEASURES).then(population),
            ..self.painters.paint(&self.world, shot)?
        }))
    }

    fn summary(&self) -> Summary {
        let (extent, span) =
            (self.world.extent(), Some(&self.scene.span).filter(|_| self.has_ended()));
        Summary {
            width: extent.width() as u64,
            height: extent.height() as u64,
            ticks: self.tick(),
            frames: 0,
            picture: None,
            stop: span.map_or(Stop::ReaderLeft, |span| span.stop),
            census: Census::Life {
                population: self.world.population(),
                period: span.and_then(|span| span.period),
            },
            advice: span.filter(|span| span.is_cut_off).map(|_| ADVICE.into()),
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

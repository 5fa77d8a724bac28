//! Films of Life.

mod ages;
mod camera;
mod framing;
mod playback;

use self::ages::Ages;
use self::camera::Camera;
use self::playback::{Ending, LifePlayback};
use super::{Cadence, Needs, Parts, Playback, Quality, Scene, Schedule, Settings, Setup};
use crate::error::{Result, ensure_memory};
use crate::grid::Size;
use crate::life::LifeOptions;
use crate::life::cycle::{Fate, foresee};
use crate::life::start::{self, Start};
use crate::monitor::{Monitor, Stage};
use crate::picture::{Layout, ZoomOut};
use crate::summary::Stop;

/// How long a run lasts unless told, and how far ahead a repeat is looked for.
const DEFAULT_TICKS: u64 = 300;

pub(crate) struct LifeSetup {
    settings: Settings,
    start: Start,
}

impl LifeSetup {
    pub fn new(options: &LifeOptions, settings: Settings, monitor: Monitor) -> Result<Self> {
        let Settings { size, window, seed, level, .. } = settings;
        let filling = settings.resolution.map(|picture| Layout::filling(picture, 14_400).view);
        let start = start::build(
            options,
            &start::Setting { size, soup_size: filling.or(window), seed, level },
        )?;
        start.warnings.iter().for_each(|warning| monitor.warn(warning));
        let area = start.view.unwrap_or_else(|| start.world.extent().with_margin(1));
        let camera = Camera { area, orbit: None };
        settings.layout_for(camera.view(camera.pooling(start.world.grid().is_none())))?;
        Ok(Self { settings, start })
    }
}

impl Setup for LifeSetup {
    fn picture_size(&self) -> Option<Size> {
        self.settings.resolution
    }
    fn look_ahead(self: Box<Self>, monitor: Monitor) -> Result<Box<dyn Scene>> {
        let Self { settings, start } = *self;
        let (world, is_open) = (&start.world, start.world.grid().is_none());
        let is_colored = settings.needs.any().intersects(Parts::COLORED);
        let last_tick = settings.ticks.unwrap_or(DEFAULT_TICKS);

        let progress =
            |tick| monitor.progress(Stage::Planning, tick as f64 / DEFAULT_TICKS as f64, 0);
        let fate = match settings.ticks.is_none() || (is_colored && is_open) {
            true => foresee(world, last_tick.min(DEFAULT_TICKS) + 1, progress)?,
            false => Fate::Unknown,
        };
        let ending = ending_of(fate)
            .filter(|ending| settings.ticks.is_none() && ending.tick <= DEFAULT_TICKS)
            .unwrap_or(Ending { tick: last_tick, stop: Stop::Ticks, period: None });

        let orbit = if let Fate::Returns(orbit) = fate { Some(orbit) } else { None };
        let mut camera =
            Camera { area: start.view.unwrap_or_else(|| world.extent().with_margin(1)), orbit };
        if is_colored && start.view.is_none() {
            camera.area = framing::area_to_show(world, camera, ending.tick, monitor)?;
        }
        let pooling = camera.pooling(is_open);
        if is_colored && pooling > 1 {
            monitor.warn(format!(
                "the view is so large that each {pooling}x{pooling} cells are drawn as one; \
                 to see a part closely, give --edges open and a smaller --size"
            ));
        }

        let schedule = match settings.cadence {
            Cadence::Every(step) => {
                Schedule::Every { first_tick: 0, step, last_tick: Some(ending.tick) }
            }
            Cadence::Frames(frames) => Schedule::even(frames, 0..=ending.tick),
            Cadence::LastOnly => Schedule::last_only(),
        };
        let layout = settings.layout_for(camera.view(pooling))?;
        Ok(Box::new(LifeScene { settings, start, camera, pooling, ending, schedule, layout }))
    }
}

fn ending_of(fate: Fate) -> Option<Ending> {
    let (tick, stop, period) = match fate {
        Fate::Dies { tick } => (tick, Stop::Died, None),
        Fate::Returns(orbit) => (orbit.period - 1, Stop::Repeated, Some(orbit.period)),
        Fate::Settles { tick, period } => (tick, Stop::Repeated, Some(period)),
        Fate::Unknown => return None,
    };
    Some(Ending { tick, stop, period })
}

struct LifeScene {
    settings: Settings,
    start: Start,
    camera: Camera,
    pooling: i64,
    ending: Ending,
    schedule: Schedule,
    layout: Layout,
}

impl LifeScene {
    /// The colours of tick 0. If the film loops, they are as the last frame leaves them.
    fn first_ages(&self) -> Result<Ages> {
        let view = self.camera.view(self.pooling);
        ensure_memory(4 * view.cells() as u64, format_args!("painting a grid of {view}"))?;
        let mut ages = Ages::new(&self.settings.colors, self.camera, self.pooling);
        if let Some(orbit) = self.camera.orbit {
            for _ in 0..ages.memory().div_ceil(orbit.period) {
                let mut world = self.start.world.clone();
                for tick in 0..orbit.period {
                    ages.record(&world, tick);
                    world.advance(1)?;
                }
            }
        }
        ages.record(&self.start.world, 0);
        Ok(ages)
    }
}

impl Scene for LifeScene {
    fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    fn picture_size(&self, quality: Quality) -> Size {
        self.layout.reduced(quality.reductions).picture
    }

    fn detail(&self) -> Option<&'static str> {
        None
    }

    fn play(&self, needs: Needs, quality: Quality) -> Result<Box<dyn Playback + '_>> {
        let ages = needs.any().intersects(Parts::COLORED).then(|| self.first_ages()).transpose()?;
        let layout = self.layout.reduced(quality.reductions);
        let zoom_out = (ages.as_ref().filter(|_| layout.scale.cells() > 1))
            .map(|ages| ZoomOut::new(&ages.palette, layout.view, layout.scale));
        Ok(Box::new(LifePlayback {
            world: self.start.world.clone(),
            ending: self.ending,
            ages,
            layout,
            zoom_out,
            watches_border: self.start.has_implied_edges,
            border_tick: None,
        }))
    }
}

//! Life as the pipeline sees it.

use std::sync::Once;

use super::ages::{self, Ages};
use super::camera::Camera;
use super::cycle::{Fate, foresee};
use super::framing::area_to_show;
use super::run::{Ending, Run};
use super::start::{self, Start};
use crate::error::{Result, ensure_memory};
use crate::grid::Size;
use crate::model::{Automaton, Brief, Model, Setting, Shading, Traits};
use crate::monitor::{Monitor, Stage};
use crate::options::LifeOptions;
use crate::picture::Palette;
use crate::schedule::{Cadence, Schedule};
use crate::summary::Stop;

/// How long a run lasts unless told, and how far ahead a repeat is looked for.
const DEFAULT_TICKS: u64 = 300;

pub(crate) struct Life<'a> {
    setting: Setting,
    monitor: Monitor<'a>,
    start: Start,
    camera: Camera,
    ending: Ending,
    /// A run may be made many times over, but warns only once.
    border_warning: Once,
}

impl<'a> Life<'a> {
    pub fn new(options: LifeOptions, setting: Setting, monitor: Monitor<'a>) -> Result<Self> {
        let start = start::build(options, &setting, monitor)?;
        let area = start.view.unwrap_or_else(|| start.world.extent().with_margin(1));
        let ending = Ending {
            tick: setting.ticks.unwrap_or(DEFAULT_TICKS),
            stop: Stop::Ticks,
            period: None,
        };
        Ok(Self {
            setting,
            monitor,
            start,
            camera: Camera { area, orbit: None },
            ending,
            border_warning: Once::new(),
        })
    }

    fn pooling(&self) -> i64 {
        self.camera.pooling(self.start.world.grid().is_none())
    }

    /// The shades of tick 0. If the film loops, they are as the last frame leaves them.
    fn first_ages(&self) -> Result<Ages> {
        let view = self.view();
        ensure_memory(4 * view.cells() as u64, format_args!("painting a grid of {view}"))?;
        let mut ages = Ages::new(&self.setting.colors, self.camera, self.pooling());
        if let Some(orbit) = self.camera.orbit {
            for _ in 0..ages.memory().div_ceil(orbit.period) {
                let mut world = self.start.world.clone();
                for tick in 0..orbit.period {
                    ages.record(&world, tick);
                    world.advance(1)?;
                    self.monitor.cancel.check()?;
                }
            }
        }
        ages.record(&self.start.world, 0);
        Ok(ages)
    }

    fn warn_of_border(&self, tick: u64) {
        self.border_warning.call_once(|| {
            self.monitor.warn(format!(
                "the pattern meets the dead edge of --size at tick {tick}, which may change it; \
                 drop --size to run it on the open plane, or give --edges"
            ));
        });
    }
}

impl Model for Life<'_> {
    fn survey(&mut self, brief: Brief) -> Result<Schedule> {
        let world = &self.start.world;
        let is_filmed_open = brief.shades && world.grid().is_none();
        if self.setting.ticks.is_none() || is_filmed_open {
            let progress = |tick| {
                self.monitor.progress(Stage::Planning, tick as f64 / DEFAULT_TICKS as f64, 0)
            };
            let fate = foresee(world, self.ending.tick.min(DEFAULT_TICKS) + 1, progress)?;
            if let Fate::Returns(orbit) = fate {
                self.camera.orbit = Some(orbit);
            }
            if self.setting.ticks.is_none() {
                self.ending = ending_of(fate)
                    .filter(|ending| ending.tick <= DEFAULT_TICKS)
                    .unwrap_or(self.ending);
            }
        }
        if brief.shades && self.start.view.is_none() {
            self.camera.area = area_to_show(world, self.camera, self.ending.tick, self.monitor)?;
        }

        if brief.shades
            && let pooling @ 2.. = self.pooling()
        {
            self.monitor.warn(format!(
                "the view is so large that each {pooling}x{pooling} cells are drawn as one; \
                 to see a part closely, give --edges open and a smaller --size"
            ));
        }

        Ok(match brief.cadence {
            Cadence::Every(step) => Schedule::Every { step, last_tick: Some(self.ending.tick) },
            Cadence::Frames(frames) => Schedule::even(frames, self.ending.tick),
            Cadence::LastOnly => Schedule::last_only(),
        })
    }

    fn view(&self) -> Size {
        self.camera.view(self.pooling())
    }

    fn palette(&self) -> Palette {
        ages::palette(&self.setting.colors)
    }

    fn traits(&self) -> Traits {
        Traits { has_vapor: false, only_grows_without_vapor: false }
    }

    fn begin(&self, shading: Option<Shading>) -> Result<Box<dyn Automaton + '_>> {
        let ages = shading.map(|_| self.first_ages()).transpose()?;
        let mut run = Run {
            world: self.start.world.clone(),
            tick: 0,
            ending: self.ending,
            ages,
            on_border: None,
        };
        if self.start.is_fenced_by_size {
            run.on_border = Some(Box::new(|tick| self.warn_of_border(tick)));
        }
        Ok(Box::new(run))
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

//! Frost as the pipeline sees it.

use super::engine::{Engine, Tuning};
use super::field::Field;
use super::growth::Growth;
use super::run::{Limits, Run};
use super::shades::{self, Shades};
use super::start;
use super::tally::Tally;
use crate::error::{Result, ensure_memory};
use crate::grid::Size;
use crate::model::{Automaton, Brief, Model, Setting, Shading, Traits};
use crate::monitor::{Monitor, Stage};
use crate::options::{FrostOptions, Until};
use crate::picture::Palette;
use crate::schedule::{Cadence, Schedule};
use crate::summary::Stop;

pub(crate) struct Frost<'a> {
    monitor: Monitor<'a>,
    setting: Setting,
    start: Field,
    limits: Limits,
    hide_vapor: bool,
    /// How many frozen cells the colours are spread over.
    color_span: u64,
}

impl<'a> Frost<'a> {
    pub fn new(options: FrostOptions, setting: Setting, monitor: Monitor<'a>) -> Result<Self> {
        let FrostOptions { until, hide_vapor, .. } = options;
        let start = start::build(options, &setting, monitor)?;
        let vapor = start.vapor.count();
        let limits = Limits {
            last_tick: setting.ticks.unwrap_or(u64::MAX),
            frozen: match until {
                Some(Until::Share(share)) => Some(share.at_least_of(vapor)),
                _ => None,
            },
            at_edge: until == Some(Until::Edge),
        };
        if limits.at_edge && Tally::new(&start).edge_tick.is_some() {
            monitor.warn(
                "the ice starts on the border, so --until edge stops at tick 0; try --until 50%",
            );
        }
        Ok(Self { monitor, setting, start, limits, hide_vapor, color_span: vapor })
    }

    fn run(&self) -> Run {
        let tuning = Tuning::fastest(&self.start, self.setting.level);
        Run {
            size: self.start.size(),
            engine: Engine::new(&self.start, self.setting.seed, tuning),
            limits: self.limits,
            tick: 0,
            tally: Tally::new(&self.start),
            shades: None,
            growth: None,
            by_tick: Vec::new(),
        }
    }
}

impl Model for Frost<'_> {
    fn survey(&mut self, brief: Brief) -> Result<Schedule> {
        let stops_early = self.limits.frozen.is_some() || self.limits.at_edge;
        let is_paced = matches!(brief.cadence, Cadence::Frames(_));
        let (mut last_tick, mut growth) = (None, Growth::default());
        if is_paced || brief.counted || (stops_early && brief.snapshots) {
            let mut run = Run { growth: is_paced.then(Growth::default), ..self.run() };
            while !run.has_ended() {
                run.advance_towards(u64::MAX)?;
                self.monitor.progress(Stage::Planning, run.share_done(), 0)?;
            }
            if matches!(run.summary().stop, Stop::Share | Stop::Edge) {
                self.color_span = run.tally.frozen;
            }
            self.limits.last_tick = run.tick;
            (last_tick, growth) = (Some(run.tick), run.growth.unwrap_or_default());
        }

        let last = self.limits.last_tick;
        Ok(match brief.cadence {
            Cadence::Every(step) => Schedule::Every { step, last_tick },
            Cadence::Frames(frames) => {
                Schedule::paced(frames, last, |tick| growth.progress(tick, last))
            }
            Cadence::LastOnly => Schedule::last_only(),
        })
    }

    fn view(&self) -> Size {
        self.start.size()
    }

    fn palette(&self) -> Palette {
        shades::palette(&self.setting.colors)
    }

    fn traits(&self) -> Traits {
        Traits { has_vapor: !self.hide_vapor, only_grows_without_vapor: true }
    }

    fn begin(&self, shading: Option<Shading>) -> Result<Box<dyn Automaton + '_>> {
        let mut run = self.run();
        if let Some(Shading { vapor_percent }) = shading {
            let size = self.start.size();
            ensure_memory(3 * size.cells() as u64, format_args!("painting a grid of {size}"))?;
            let colors = &self.setting.colors;
            run.shades = Some(Shades::new(&self.start.ice, colors, self.color_span, vapor_percent));
        }
        Ok(Box::new(run))
    }
}

//! Films of frost.

mod cells;
mod options;
mod pacing;
mod playback;

pub use options::FrostOptions;

use std::sync::Arc;

use self::cells::CellPainter;
use self::playback::FrostPlayback;
use super::{Cadence, Needs, Parts, Playback, Quality, Scene, Schedule, Settings, Setup};
use crate::error::{Error, Result, ensure_memory};
use crate::frost::{
    Crystal, Field, History, Limits, Run, Simulation, Source, Start, Tally, Until, start,
};
use crate::grid::Size;
use crate::input::Text;
use crate::monitor::{Monitor, Stage};
use crate::picture::{Scale, Scaler};
use crate::summary::Stop;

const DEFAULT_SIZE: Size = Size { width: 320, height: 180 };

pub(crate) struct FrostSetup {
    settings: Settings,
    start: Field,
    limits: Limits,
    scale: Scale,
    shows_vapor: bool,
}

impl FrostSetup {
    pub fn new(options: FrostOptions, settings: Settings, monitor: Monitor) -> Result<Self> {
        let FrostOptions { until, hide_vapor, .. } = options;
        let start = first_grid(options, &settings, monitor)?;
        if until == Some(Until::Edge) && Tally::new(&start).edge_tick.is_some() {
            monitor.warn(
                "the ice starts on the border, so --until edge stops at tick 0; try --until 50%",
            );
        }
        let limits = Limits { last_tick: settings.ticks.unwrap_or(u64::MAX), until };
        let scale = settings.scale_for(start.size())?;
        Ok(Self { settings, start, limits, scale, shows_vapor: !hide_vapor })
    }

    fn simulate(&self) -> Source<'static> {
        let Settings { seed, level, .. } = self.settings;
        Source::Live(Box::new(Simulation::from_field(&self.start, seed, level)))
    }

    /// Makes the whole run once, without drawing.
    fn record(&self, monitor: Monitor) -> Result<Recording> {
        let mut run = Run::new(&self.start, self.simulate(), self.limits);
        let mut history = History::default();
        loop {
            if let Some(stop) = run.stop() {
                return Ok(Recording { history, last_tick: run.tally.tick, stop });
            }
            run.advance_towards(u64::MAX, |tally, cells| history.push(tally.tick, cells));
            monitor.progress(Stage::Planning, run.limits.share_done(&run.tally), 0)?;
        }
    }
}

fn first_grid(options: FrostOptions, settings: &Settings, monitor: Monitor) -> Result<Field> {
    let Some(input) = options.start else {
        let size = settings.size.or(settings.window.map(start::even)).unwrap_or(DEFAULT_SIZE);
        let vapor = options.vapor.unwrap_or(Start::default().vapor);
        return Start { vapor, ice: options.ice }.field(size, settings.seed);
    };
    settings.size.map_or(Ok(()), start::check_even)?;
    if options.vapor.is_some() || !options.ice.is_empty() {
        return Err(Error::options("--start is the whole first grid; drop --vapor and --ice"));
    }
    let text = input.parse(Text::decode)?;
    let (field, warning) = start::text::read(&text, &input.name(), settings.size)?;
    warning.iter().for_each(|warning| monitor.warn(warning));
    Ok(field)
}

/// A finished run.
struct Recording {
    history: History,
    last_tick: u64,
    stop: Stop,
}

impl Setup for FrostSetup {
    fn look_ahead(self: Box<Self>, monitor: Monitor) -> Result<Box<dyn Scene>> {
        let Settings { cadence, needs, is_replayed, .. } = self.settings;
        let needs_tree = needs.any().contains(Parts::TREE);
        let needs_ending =
            is_replayed || needs_tree || (self.limits.until.is_some() && !needs.any().is_empty());
        let record_if_needed = || needs_ending.then(|| self.record(monitor)).transpose();
        let (schedule, recording) = match cadence {
            Cadence::Frames(frames) => {
                let recording = self.record(monitor)?;
                let progress = |tick| pacing::progress(&recording, tick);
                (Schedule::paced(frames, recording.last_tick, progress), Some(recording))
            }
            Cadence::Every(step) => {
                let recording = record_if_needed()?;
                let last_tick = recording.as_ref().map(|recording| recording.last_tick);
                (Schedule::Every { step, last_tick }, recording)
            }
            Cadence::LastOnly => (Schedule::last_only(), record_if_needed()?),
        };
        let tree = (recording.as_ref().filter(|_| needs_tree))
            .map(|recording| Arc::new(Crystal::new(&self.start.ice, 0, &recording.history)));
        Ok(Box::new(FrostScene { setup: *self, schedule, recording, tree }))
    }
}

struct FrostScene {
    setup: FrostSetup,
    schedule: Schedule,
    /// None if the film can be made as the run goes.
    recording: Option<Recording>,
    tree: Option<Arc<Crystal>>,
}

impl FrostScene {
    /// How many frozen cells the colours are spread over.
    fn color_span(&self) -> u64 {
        match &self.recording {
            Some(Recording { history, stop: Stop::Share | Stop::Edge, .. }) => history.len() as u64,
            _ => self.setup.start.vapor.count(),
        }
    }

    fn run(&self, needs_vapor: bool) -> Run<'_> {
        let FrostSetup { start, limits, .. } = &self.setup;
        let Some(Recording { history, last_tick, .. }) = &self.recording else {
            return Run::new(start, self.setup.simulate(), *limits);
        };
        let source = if needs_vapor { self.setup.simulate() } else { Source::Recorded(history) };
        Run::new(start, source, Limits { last_tick: *last_tick, ..*limits })
    }
}

impl Scene for FrostScene {
    fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    fn picture_size(&self, quality: Quality) -> Size {
        quality.reduce(self.setup.scale).picture(self.setup.start.size())
    }

    fn detail(&self) -> Option<&'static str> {
        self.setup.shows_vapor.then_some("the vapor")
    }

    fn play(&self, needs: Needs, quality: Quality) -> Result<Box<dyn Playback + '_>> {
        let FrostSetup { settings, start, scale, shows_vapor, .. } = &self.setup;
        let (parts, size) = (needs.any(), start.size());
        let is_colored = parts.intersects(Parts::COLORED);
        let vapor_percent = if *shows_vapor && is_colored { quality.detail } else { 0 };
        if is_colored {
            ensure_memory(3 * size.cells() as u64, format_args!("painting a grid of {size}"))?;
        }
        let cells = is_colored.then(|| {
            CellPainter::new(&start.ice, &settings.colors, self.color_span(), vapor_percent)
        });
        let scaler = (cells.as_ref().filter(|_| parts.contains(Parts::PICTURE)))
            .map(|cells| Scaler::new(cells.palette.clone(), quality.reduce(*scale)));
        let run = self.run(vapor_percent > 0 || parts.contains(Parts::GRID));
        Ok(Box::new(FrostPlayback { run, cells, scaler, tree: self.tree.clone() }))
    }
}

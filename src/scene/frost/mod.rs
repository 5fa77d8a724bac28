//! Films of frost, as cells or as a crystal.

mod cells;
mod crystal;
mod options;
mod playback;
mod recording;
mod setup;

use std::sync::Arc;

use self::cells::{CellPainter, CellPictures};
use self::crystal::{CrystalArt, CrystalPainter};
pub use self::options::{FrostOptions, Look};
use self::playback::FrostPlayback;
use self::recording::Recording;
pub(crate) use self::setup::FrostSetup;
use super::schedule::Schedule;
use super::{Needs, Pace, Parts, Playback, Quality, Scene, Settings, Setup, Shot, Shots};
use crate::error::Result;
use crate::frost::{Crystal, Limits, Run, Simulation, Tally, TickSource};
use crate::grid::{Bitmap, Size};
use crate::monitor::Monitor;
use crate::summary::Stop;

impl FrostSetup {
    fn simulate(&self) -> TickSource<'static> {
        let Settings { seed, level, .. } = self.settings;
        TickSource::Live(Box::new(Simulation::from_field(&self.start, seed, level)))
    }

    /// The parts that are drawn as smooth branches.
    fn branch_parts(&self) -> Parts {
        if self.look == Look::Crystal { Parts::PICTURE | Parts::DRAWING } else { Parts::DRAWING }
    }

    /// Whether the first frame has to wait for the end of the run to be known.
    fn needs_recording(&self) -> bool {
        let Settings { needs, from, looping, is_replayed, .. } = self.settings;
        let has_frames = !needs.each.is_empty();
        is_replayed
            || matches!(self.settings.pace_if_filmed(), Some(Pace::Duration(_)))
            || needs.any().intersects(self.branch_parts() | Parts::TREE)
            || (self.limits.until.is_some() && !needs.any().is_empty())
            || (has_frames && (looping || from > 0))
    }
}

impl Setup for FrostSetup {
    fn picture_size(&self) -> Option<Size> {
        Some(self.view.picture)
    }
    fn peak_bytes(&self) -> u64 {
        const HISTORY_BYTES_PER_CELL: u64 = 16;
        const TREE_BYTES_PER_CELL: u64 = 24;
        const BRANCH_BYTES_PER_CELL: u64 = 56;
        let (parts, tally) = (self.settings.needs.any(), Tally::new(&self.start));
        let (cells, pixels) = (tally.size.cells() as u64, self.view.picture.cells() as u64);
        let ice = tally.ice + self.limits.most_frozen(&tally);
        let costs = [
            (self.needs_recording(), HISTORY_BYTES_PER_CELL * ice),
            (
                parts.intersects(self.branch_parts() | Parts::TREE),
                TREE_BYTES_PER_CELL * ice + 4 * cells,
            ),
            (
                parts.intersects(self.branch_parts()),
                BRANCH_BYTES_PER_CELL * ice + 4 * pixels + 64 * cells.min(1 << 20),
            ),
            (parts.intersects(Parts::DRAWING), 64 * ice),
            (!self.stencils.is_empty() && parts.intersects(self.branch_parts()), 4 * pixels),
            (
                parts.intersects(Parts::COLORED - self.branch_parts()),
                (2 + u64::from(self.view.scale().cells() > 1)) * cells,
            ),
        ];
        Simulation::peak_bytes(&self.start)
            + costs.iter().map(|&(is_needed, bytes)| u64::from(is_needed) * bytes).sum::<u64>()
    }

    fn frame_bytes(&self) -> u64 {
        let (parts, bytes_per_pixel) =
            (self.settings.needs.any(), if self.is_true_color() { 4 } else { 1 });
        u64::from(parts.contains(Parts::PICTURE))
            * bytes_per_pixel
            * self.view.picture.cells() as u64
            + u64::from(parts.contains(Parts::GRID)) * 2 * Bitmap::bytes(self.start.size())
    }

    fn is_true_color(&self) -> bool {
        self.look == Look::Crystal
    }

    fn look_ahead(self: Box<Self>, monitor: Monitor) -> Result<Box<dyn Scene>> {
        let Settings { needs, from, .. } = self.settings;
        let record = || Recording::of(Run::new(&self.start, self.simulate(), self.limits), monitor);
        let record_if_needed = || self.needs_recording().then(record).transpose();
        let (schedule, recording) = match self.settings.pace_if_filmed() {
            Some(Pace::Duration(seconds)) => {
                let (recording, frames) = (record()?, self.settings.timing.frames_in(seconds));
                let ticks = from..=recording.last_tick;
                (Schedule::paced(frames, ticks, |tick| recording.progress(tick)), Some(recording))
            }
            Some(Pace::Every(step)) => {
                let recording = record_if_needed()?;
                let last_tick = recording.as_ref().map(|recording| recording.last_tick);
                (Schedule::Every { first_tick: from, step, last_tick }, recording)
            }
            None => (Schedule::last_only(), record_if_needed()?),
        };

        let has_branches = needs.any().intersects(self.branch_parts());
        let tree =
            (recording.as_ref().filter(|_| has_branches || needs.any().contains(Parts::TREE)))
                .map(|recording| Arc::new(Crystal::new(&self.start.ice, 0, &recording.history)));
        let art = (tree.clone().filter(|_| has_branches)).map(|tree| CrystalArt::new(tree, &self));
        Ok(Box::new(FrostScene { setup: *self, schedule, recording, tree, art }))
    }
}

/// Each optional part is there if an output needs it.
struct FrostScene {
    setup: FrostSetup,
    schedule: Schedule,
    recording: Option<Recording>,
    tree: Option<Arc<Crystal>>,
    art: Option<CrystalArt>,
}

impl FrostScene {
    /// How many frozen cells the cells look spreads its colours over.
    fn color_span(&self) -> u64 {
        match &self.recording {
            Some(Recording { history, stop: Stop::Share | Stop::Edge, .. }) => history.len() as u64,
            _ => self.setup.start.vapor.count(),
        }
    }

    /// The growth, and in a loop the melt, which runs back over it in a quarter as many frames.
    fn shots(&self, needs: Needs, quality: Quality) -> Shots<'_> {
        let Settings { timing, from, looping, .. } = self.setup.settings;
        let (view, parts) =
            (self.setup.view.reduced(quality.reductions), needs.each & Parts::COLORED);
        let melt = self.recording.as_ref().filter(|_| looping && !parts.is_empty());
        let growth = self.schedule.shots(quality.frames, view, needs, timing.hold);
        let growth =
            growth.map(move |shot| Shot { only_grows: !shot.is_final || melt.is_none(), ..shot });
        let Some((recording, frames)) = melt.zip(quality.frames.or(self.frames())) else {
            return Box::new(growth);
        };
        let frames = frames.saturating_add(2) / 4;
        Box::new(growth.chain((0..frames).rev().map(move |left| {
            let tick = recording.tick_at(left as f64 / frames as f64, from);
            Shot { tick, view, parts, is_final: false, hold: 0.0, only_grows: false }
        })))
    }

    /// A recording is replayed unless the vapor has to be seen.
    fn run(&self, needs_vapor: bool) -> Run<'_> {
        let FrostSetup { start, limits, .. } = &self.setup;
        let Some(Recording { history, last_tick, .. }) = &self.recording else {
            return Run::new(start, self.setup.simulate(), *limits);
        };
        let source =
            if needs_vapor { self.setup.simulate() } else { TickSource::Recorded(history) };
        Run::new(start, source, Limits { last_tick: *last_tick, ..*limits })
    }
}

impl Scene for FrostScene {
    fn frames(&self) -> Option<u64> {
        self.schedule.frames()
    }

    fn picture_size(&self, quality: Quality) -> Size {
        self.setup.view.reduced(quality.reductions).picture
    }

    fn detail(&self) -> Option<&'static str> {
        match self.setup.look {
            Look::Cells => self.setup.shows_vapor.then_some("the vapor"),
            Look::Crystal => Some("the fine shading"),
        }
    }

    fn play(&self, needs: Needs, quality: Quality) -> Result<Box<dyn Playback + '_>> {
        let FrostSetup { settings, start, view, shows_vapor, .. } = &self.setup;
        let parts = needs.any();
        let as_cells = parts & (Parts::COLORED - self.setup.branch_parts());
        let vapor_percent =
            if *shows_vapor && !as_cells.is_empty() { quality.vapor_percent } else { 0 };
        let cells = (!as_cells.is_empty()).then(|| {
            CellPainter::new(&start.ice, &settings.colors, self.color_span(), vapor_percent)
        });
        let cell_pictures = (cells.as_ref().filter(|_| as_cells.contains(Parts::PICTURE)))
            .map(|cells| CellPictures::new(cells, view.reduced(quality.reductions), settings));
        let crystal = (self.art.as_ref().filter(|_| (parts - as_cells).contains(Parts::PICTURE)))
            .map(|art| CrystalPainter::new(art, view.reduced(quality.reductions)));
        let run = self.run(vapor_percent > 0 || parts.contains(Parts::GRID));
        Ok(Box::new(FrostPlayback {
            scene: self,
            needs,
            shots: self.shots(needs, quality),
            run,
            cells,
            cell_pictures,
            crystal,
        }))
    }
}

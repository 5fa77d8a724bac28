//! A film of frost under way.

use super::FrostScene;
use super::cells::{CellPainter, CellPictures};
use super::crystal::CrystalPainter;
use crate::error::Result;
use crate::frost::{Run, Simulation, Tally};
use crate::picture::View;
use crate::scene::schedule::first_tick_with;
use crate::scene::{Cells, Cue, Measures, Parts, Playback, Snapshot};
use crate::summary::{Census, Stop, Summary};

/// Each painter is there if an output needs it.
pub(super) struct FrostPlayback<'a> {
    pub scene: &'a FrostScene,
    pub run: Run<'a>,
    pub cells: Option<CellPainter>,
    pub cell_pictures: Option<CellPictures>,
    pub crystal: Option<CrystalPainter<'a>>,
}

impl FrostPlayback<'_> {
    /// The picture and the characters of `tick`, which is what the cells' painter holds.
    fn paint(&mut self, tick: u64, parts: Parts) -> Snapshot {
        let cells = self.cells.as_ref().filter(|_| parts.intersects(Parts::COLORED));
        let raster = cells.map(|cells| cells.raster(self.run.simulation()));
        let characters =
            (cells.zip(raster.as_deref()).filter(|_| parts.contains(Parts::CHARACTERS)))
                .map(|(cells, raster)| cells.characters(raster.clone()));
        let picture = match (&mut self.crystal, self.cell_pictures.as_mut().zip(raster)) {
            _ if !parts.contains(Parts::PICTURE) => None,
            (Some(crystal), _) => Some(crystal.paint(tick)),
            (None, cells) => cells.map(|(pictures, raster)| pictures.paint(raster, tick)),
        };
        Snapshot { cue: Cue { tick, ..Cue::default() }, picture, characters, ..Snapshot::default() }
    }
}

impl Playback for FrostPlayback<'_> {
    fn tick(&self) -> u64 {
        self.run.tally.tick
    }

    fn has_ended(&self) -> bool {
        self.run.stop().is_some()
    }

    fn advance_towards(&mut self, target: u64) -> Result<()> {
        self.run.advance_towards(target, |tally, cells| {
            self.cells.iter_mut().for_each(|painter| painter.freeze(cells, tally.frozen));
        });
        Ok(())
    }

    fn share_done(&self) -> f64 {
        self.run.limits.share_done(&self.run.tally)
    }

    fn frame(&mut self, parts: Parts) -> Snapshot {
        let (scene, mut frame) = (self.scene, self.paint(self.tick(), parts));
        let simulation = self.run.simulation().filter(|_| parts.contains(Parts::GRID));
        let art = scene.art.as_ref().filter(|_| parts.contains(Parts::DRAWING));
        frame.cue.only_grows = self.cell_pictures.as_ref().is_none_or(CellPictures::only_grow);
        frame.grid = simulation.map(Simulation::field).map(Cells::Frost);
        frame.measures = parts.contains(Parts::MEASURES).then(|| measures(&self.run.tally));
        frame.tree = scene.tree.clone();
        frame.drawing = art.map(|art| {
            art.drawing(View::covering(scene.setup.start.size(), scene.setup.view.picture))
        });
        frame
    }

    /// The frost melts at the pace that it grew, newest ice first.
    fn rewind(&mut self, share: f64, parts: Parts) -> Option<Snapshot> {
        let recording = self.scene.recording.as_ref()?;
        let first = self.scene.setup.settings.from.min(recording.last_tick);
        let start = recording.progress(first);
        let tick = first_tick_with(first..=recording.last_tick, |tick| {
            recording.progress(tick) >= start + (1.0 - start) * share
        });
        if let Some(painter) = &mut self.cells {
            recording.history.after(tick).for_each(|(_, cells)| painter.melt(cells));
        }
        Some(self.paint(tick, parts))
    }

    fn summary(&self) -> Summary {
        let Tally { size, tick, ice, vapor, edge_tick, .. } = self.run.tally;
        Summary {
            width: size.width as u64,
            height: size.height as u64,
            ticks: tick,
            frames: 0,
            picture: None,
            stop: self.run.stop().unwrap_or(Stop::ReaderLeft),
            census: Census::Frost { ice, vapor, edge_tick },
            advice: None,
        }
    }

    fn warning(&self) -> Option<String> {
        let (from, tick) = (self.scene.setup.settings.from, self.tick());
        (self.has_ended() && tick < from).then(|| {
            format!(
                "the frost ends at tick {tick}, before --from {from}, so the film is its last grid"
            )
        })
    }
}

fn measures(tally: &Tally) -> Measures {
    Measures(vec![
        ("ice", tally.ice.to_string()),
        ("vapor", tally.vapor.to_string()),
        ("radius_of_gyration", format!("{:.4}", tally.radius_of_gyration())),
    ])
}

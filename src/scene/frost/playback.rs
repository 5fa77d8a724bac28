//! A film of frost under way.

use super::FrostScene;
use super::cells::{CellPainter, CellPictures};
use super::crystal::CrystalPainter;
use crate::error::Result;
use crate::frost::{Run, Simulation, Tally};
use crate::picture::View;
use crate::scene::{Cells, Measures, Needs, Parts, Playback, Progress, Shot, Shots, Snapshot};
use crate::summary::{Census, Stop, Summary};

/// Each painter is there if an output needs it.
pub(super) struct FrostPlayback<'a> {
    pub scene: &'a FrostScene,
    pub needs: Needs,
    pub shots: Shots<'a>,
    pub run: Run<'a>,
    pub cells: Option<CellPainter>,
    pub cell_pictures: Option<CellPictures>,
    pub crystal: Option<CrystalPainter<'a>>,
}

impl FrostPlayback<'_> {
    /// The picture and the characters of `tick`, which is what the cells' painter holds.
    fn paint(&mut self, shot @ Shot { tick, parts, .. }: Shot) -> Snapshot {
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
        Snapshot::new(shot, picture, characters)
    }
}

impl Playback for FrostPlayback<'_> {
    fn next_frame(&mut self, progress: Progress) -> Result<Option<Snapshot>> {
        let (scene, Some(mut shot)) = (self.scene, self.shots.next()) else { return Ok(None) };
        loop {
            progress(self.run.limits.share_done(&self.run.tally))?;
            if self.run.tally.tick >= shot.tick || self.run.stop().is_some() {
                break;
            }
            self.run.advance_towards(shot.tick, |tally, cells| {
                self.cells.iter_mut().for_each(|painter| painter.freeze(cells, tally.frozen));
            });
        }
        shot.tick = shot.tick.min(self.run.tally.tick);
        // A run that was not recorded finds its end only by reaching it.
        if scene.schedule.frames().is_none() && self.run.stop().is_some() {
            shot = shot.into_final(self.needs, scene.setup.settings.timing.hold);
            self.shots = Box::new(std::iter::empty());
        }
        let melts = shot.tick < self.run.tally.tick;
        if let Some((painter, recording)) =
            self.cells.as_mut().zip(scene.recording.as_ref()).filter(|_| melts)
        {
            recording.history.after(shot.tick).for_each(|(_, cells)| painter.melt(cells));
        }
        shot.only_grows &= self.cell_pictures.as_ref().is_none_or(CellPictures::only_grow);

        let (parts, mut frame) = (shot.parts, self.paint(shot));
        let simulation = self.run.simulation().filter(|_| parts.contains(Parts::GRID));
        let art = scene.art.as_ref().filter(|_| parts.contains(Parts::DRAWING));
        frame.grid = simulation.map(Simulation::field).map(Cells::Frost);
        frame.measures = parts.contains(Parts::MEASURES).then(|| measures(&self.run.tally));
        frame.tree = scene.tree.clone();
        frame.drawing =
            art.map(|art| art.drawing(View::covering(shot.view.cells(), shot.view.picture)));
        Ok(Some(frame))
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
        let (from, tick) = (self.scene.setup.settings.from, self.run.tally.tick);
        (self.run.stop().is_some() && tick < from).then(|| {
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

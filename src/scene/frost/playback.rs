//! A film of frost under way.

use std::sync::Arc;

use super::cells::CellPainter;
use crate::error::Result;
use crate::frost::{Crystal, Run, Simulation, Tally};
use crate::picture::Scaler;
use crate::scene::{Cue, Frame, Grid, Measures, Parts, Playback};
use crate::summary::{Census, Stop, Summary};

pub(super) struct FrostPlayback<'a> {
    pub run: Run<'a>,
    pub cells: Option<CellPainter>,
    pub scaler: Option<Scaler>,
    pub tree: Option<Arc<Crystal>>,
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

    fn frame(&mut self, parts: Parts) -> Frame {
        let (simulation, cells) = (self.run.simulation(), self.cells.as_ref());
        let only_grows = cells.is_none_or(|cells| !cells.shows_vapor());
        let wanted = |part| cells.filter(|_| parts.contains(part));
        Frame {
            cue: Cue { tick: self.tick(), only_grows, ..Cue::default() },
            picture: (wanted(Parts::PICTURE).zip(self.scaler.as_ref()))
                .map(|(cells, scaler)| scaler.picture(cells.raster(simulation))),
            characters: wanted(Parts::CHARACTERS).map(|cells| cells.characters(simulation)),
            grid: (simulation.filter(|_| parts.contains(Parts::GRID)))
                .map(Simulation::field)
                .map(Grid::Frost),
            measures: parts.contains(Parts::MEASURES).then(|| measures(&self.run.tally)),
            tree: self.tree.clone(),
        }
    }

    fn summary(&self) -> Summary {
        let Tally { size, tick, ice, vapor, edge_tick, .. } = self.run.tally;
        Summary {
            width: size.width as u64,
            height: size.height as u64,
            ticks: tick,
            frames: 0,
            stop: self.run.stop().unwrap_or(Stop::ReaderLeft),
            census: Census::Frost { ice, vapor, edge_tick },
        }
    }
}

fn measures(tally: &Tally) -> Measures {
    Measures(vec![
        ("ice", tally.ice.to_string()),
        ("vapor", tally.vapor.to_string()),
        ("radius_of_gyration", format!("{:.4}", tally.radius_of_gyration())),
    ])
}

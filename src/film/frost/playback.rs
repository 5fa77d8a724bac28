//! A film of frost under way.

use crate::error::Result;
use crate::film::painters::Painters;
use crate::film::{Cells, Needs, Playback, Products, Row, Settings, Shots, Snapshot};
use crate::frost::{Run, Simulation, Tally};
use crate::looks::crystal::CrystalArt;
use crate::looks::{Progress, Subject, glass};
use crate::picture::View;
use crate::summary::{Census, Stop, Summary};

pub(super) struct FrostPlayback<'a> {
    pub subject: &'a Subject,
    pub settings: &'a Settings,
    pub needs: Needs,
    pub drawing: Progress<'a>,
    pub shots: Shots<'a>,
    pub run: Run<'a>,
    pub painters: Painters<'a, Run<'a>>,
}

impl Playback for FrostPlayback<'_> {
    fn next_frame(&mut self, progress: Progress) -> Result<Option<Snapshot>> {
        let Self { subject, run, painters, .. } = self;
        let Some(mut shot) = self.shots.next() else { return Ok(None) };
        progress(run.limits.share_done(&run.tally))?;
        while run.tally.tick < shot.tick && run.stop().is_none() {
            run.advance_towards(shot.tick);
            painters.observe(run, shot.view);
            progress(run.limits.share_done(&run.tally))?;
        }
        shot.tick = shot.tick.min(run.tally.tick);
        // A run that was not recorded finds its end only by reaching it.
        if subject.recording.is_none() && run.stop().is_some() {
            shot.slot = self.settings.timing.ending_with(shot.slot);
            self.shots = Box::new(std::iter::empty());
        }

        let products = self.needs.products_in(shot.slot);
        let wants = |product| products.contains(product);
        let simulation = run.simulation().filter(|_| wants(Products::GRID));
        let smooth = View::covering(subject.start.size(), shot.view.picture);
        Ok(Some(Snapshot {
            grid: simulation.map(Simulation::field).map(Cells::Frost),
            measures: Vec::from_iter(wants(Products::MEASURES).then(|| measures(&run.tally))),
            tree: wants(Products::TREE).then(|| subject.tree().clone()),
            drawing: wants(Products::DRAWING).then(|| CrystalArt::new(subject).drawing(smooth)),
            maps: wants(Products::MAPS)
                .then(|| glass::maps(subject, smooth, self.drawing))
                .transpose()?,
            ..painters.paint(run, shot, products)?
        }))
    }

    fn outcome(&self) -> (Summary, Option<String>) {
        let Tally { size, tick, ice, vapor, edge_tick, .. } = self.run.tally;
        let summary = Summary {
            width: size.width as u64,
            height: size.height as u64,
            ticks: tick,
            frames: 0,
            picture: None,
            stop: self.run.stop().unwrap_or(Stop::ReaderLeft),
            census: Census::Frost { ice, vapor, edge_tick },
            advice: None,
            variations: Vec::new(),
        };
        let from = self.settings.options.from;
        let warning = format!(
            "the frost ends at tick {tick}, before --from {from}, so the film is its last grid"
        );
        (summary, (self.run.stop().is_some() && tick < from).then_some(warning))
    }
}

fn measures(tally: &Tally) -> Row {
    vec![
        ("tick", tally.tick.to_string()),
        ("ice", tally.ice.to_string()),
        ("vapor", tally.vapor.to_string()),
        ("radius_of_gyration", format!("{:.4}", tally.radius_of_gyration())),
    ]
}

//! Films of frost.

mod playback;
mod setup;
mod shots;
mod sizes;
mod start;

use self::playback::FrostPlayback;
pub(super) use self::setup::FrostScene;
use super::painters::Painters;
use super::{Needs, Outline, Playback, Products, Scene, Settings, Setup};
use crate::error::Result;
use crate::frost::{Limits, Recording, Run, Simulation, Tally, TickSource};
use crate::grid::Size;
use crate::looks::cells::CellColors;
use crate::looks::{Progress, Quality, Subject, glass};
use crate::monitor::{Monitor, Stage};
use crate::options::Options;
use crate::timeline::Pace;

impl FrostScene {
    /// A recording is replayed unless the vapor has to be seen.
    fn run(&self, needs_vapor: bool) -> Run<'_> {
        let start = &self.subject.start;
        let recording = self.subject.recording.as_ref();
        let Subject { seed, level, .. } = self.subject;
        let source = match recording.filter(|_| !needs_vapor) {
            Some(recording) => TickSource::Recorded(&recording.history),
            None => TickSource::Live(Box::new(Simulation::from_field(start, seed, level))),
        };
        let last_tick = recording.map_or(self.limits.last_tick, |recording| recording.last_tick);
        Run::new(start, source, Limits { last_tick, ..self.limits })
    }

    fn draws_pane(&self) -> bool {
        let products = self.settings.needs.any();
        let is_glass = products.contains(Products::MAPS)
            || (self.look.glints && products.contains(Products::PICTURE));
        is_glass && !self.subject.is_snowflake
    }

    /// Glass grows the whole pane and stops its clock, so that a little less is the same frost.
    fn sequel(&self) -> Option<Run<'_>> {
        /// Cells times ticks. It takes a second or so, and only a large grid or thin vapor needs more.
        const MOST_WORK: u64 = 40_000_000_000;
        let Subject { start, seed, level, recording, .. } = &self.subject;
        let (last_tick, own) = (MOST_WORK / start.size().area() as u64, recording.as_ref()?);
        let is_early =
            own.last_tick < last_tick && (own.history.len() as u64) < start.vapor.count();
        (is_early && self.draws_pane()).then(|| {
            let source = TickSource::Live(Box::new(Simulation::from_field(start, *seed, *level)));
            Run::new(start, source, Limits { last_tick, until: None })
        })
    }

    /// The products that are made from the tree.
    fn tree_products(&self) -> Products {
        Products::TREE
            | if self.look.draws_tree {
                Products::DRAWN
            } else {
                Products::DRAWN - Products::PICTURE
            }
    }

    /// Whether the first frame has to wait for the end of the run to be known.
    fn needs_recording(&self) -> bool {
        let is_paced = matches!(self.settings.timing.pace(), Pace::Duration(_));
        let Settings { needs, timing, demands, .. } = *self.settings;
        let Options { from, looping, max_size, .. } = self.settings.options;
        // To fit a size, the film is played several times.
        (max_size.is_some() && demands.has_animation)
            || needs.any().intersects(self.tree_products())
            || (self.limits.until.is_some() && !needs.any().is_empty())
            || (!needs.each.is_empty()
                && (is_paced
                    || self.settings.options.vary.is_some()
                    || looping
                    || from > 0
                    || timing.is_directed()))
    }

    fn warn_of_unequal_clip(&self, monitor: Monitor) {
        let Settings { footage, timing, needs, .. } = &*self.settings;
        let Some(footage) = footage.as_ref().filter(|_| needs.any().contains(Products::PICTURE))
        else {
            return;
        };
        let timeline = self.outline(timing.fps).timeline;
        let Some((clip, film)) = timeline.unequal_clip().zip(timeline.seconds()) else { return };
        let lengths = format!("{} lasts {clip:.2} s and the film {film:.2} s", footage.name());
        if film > clip {
            monitor.warn(format!("{lengths}, so its last frame stays; shorten the film's parts"));
        } else if needs.each.contains(Products::PICTURE) {
            let cut = clip - film;
            monitor.warn(format!(
                "{lengths}, so its last {cut:.2} s are cut; drop --hold to keep them"
            ));
        }
    }
}

impl Setup for FrostScene {
    fn picture_size(&self) -> Option<Size> {
        Some(
            self.backdrop_size
                .filter(|_| self.settings.footage.is_some())
                .unwrap_or(self.view.picture),
        )
    }

    fn bytes(&self) -> (u64, u64) {
        const HISTORY_BYTES_PER_CELL: u64 = 16;
        const TREE_BYTES_PER_CELL: u64 = 24;
        const DRAWING_BYTES_PER_CELL: u64 = 120;
        let products = self.settings.needs.any();
        let tally = Tally::new(&self.subject.start);
        let cells = tally.size.area() as u64;
        let view = self.backdrop_size.map_or(self.view, |size| self.view.within(size));
        let pixels = view.picture.area() as u64;
        let ice = tally.ice
            + if self.draws_pane() { tally.vapor } else { self.limits.most_frozen(&tally) };
        let has_overlays = !self.subject.stencils.is_empty();
        let costs = [
            (self.needs_recording(), HISTORY_BYTES_PER_CELL * ice),
            (products.intersects(self.tree_products()), TREE_BYTES_PER_CELL * ice + 4 * cells),
            (products.contains(Products::PICTURE), (self.look.bytes)(view, ice)),
            (products.contains(Products::DRAWING), DRAWING_BYTES_PER_CELL * ice),
            (products.contains(Products::MAPS), (glass::LOOK.bytes)(self.view, ice)),
            (self.settings.footage.is_some(), 10 * pixels),
            (products.contains(Products::CHARACTERS), 2 * cells),
            (products.contains(Products::MEASURES), 8 * ice + (4 * cells).min(4096 * ice)),
            (
                has_overlays && products.intersects(self.tree_products() - Products::TREE),
                4 * pixels,
            ),
        ];
        let costs = costs.iter().map(|&(is_needed, bytes)| u64::from(is_needed) * bytes);
        let has = |product| u64::from(products.contains(product));
        let picture = pixels * if self.look.draws_tree { 4 } else { 1 };
        let frame = has(Products::PICTURE) * picture + has(Products::GRID) * cells / 4;
        (Simulation::peak_bytes(&self.subject.start) + costs.sum::<u64>(), frame)
    }

    fn look_ahead(mut self: Box<Self>, monitor: Monitor) -> Result<Box<dyn Scene>> {
        if self.needs_recording() {
            self.subject.recording = Some(Recording::of(self.run(true), |share| {
                monitor.progress(Stage::Planning, share, 0)
            })?);
        }
        if let Some(run) = self.sequel() {
            self.subject.sequel =
                Some(Recording::of(run, |share| monitor.progress(Stage::Planning, share, 0))?);
        }
        self.warn_of_unequal_clip(monitor);
        Ok(self)
    }
}

impl Scene for FrostScene {
    fn outline(&self, fps: f64) -> Outline {
        let vapor = self.subject.shows_vapor.then_some("the vapor");
        let detail = if self.look.draws_tree { Some("the fine shading") } else { vapor };
        let (_, timeline) = shots::at_rate(self, fps);
        Outline { timeline, view: self.view, backdrop_size: self.backdrop_size, detail }
    }

    fn play<'a>(
        &'a self,
        needs: Needs,
        quality: Quality,
        drawing: Progress<'a>,
    ) -> Result<Box<dyn Playback + 'a>> {
        let (FrostScene { subject, settings, look, view, .. }, products) = (self, needs.any());
        let picture = || (look.painter)(subject, quality.sized(*view), quality, drawing);
        let terminal = || Box::new(CellColors::new(subject, quality)) as _;
        let painters = Painters {
            picture: products.contains(Products::PICTURE).then(picture).transpose()?,
            terminal: products.contains(Products::CHARACTERS).then(terminal),
            counts: settings.options.counter.then_some(|_| Vec::new()),
        };
        let has_cells = products.intersects(Products::COLORED - self.tree_products());
        let shows_vapor = has_cells && subject.shows_vapor && quality.detail_percent > 0;
        let mut run = self.run(shows_vapor || products.contains(Products::GRID));
        if products.contains(Products::MEASURES) {
            run.tally.measure_radius(&subject.start);
        }
        Ok(Box::new(FrostPlayback {
            subject,
            settings,
            needs,
            drawing,
            shots: shots::shots(self, needs, quality),
            run,
            painters,
        }))
    }
}

//! A film of Life under way.

use std::iter::Peekable;

use super::border::BorderWatch;
use super::span::Span;
use crate::error::Result;
use crate::film::painters::Painters;
use crate::film::{Cells, Needs, Playback, Products, Shots, Snapshot};
use crate::life::World;
use crate::looks::Progress;
use crate::picture::View;
use crate::summary::{Census, Stop, Summary};

const NOTHING_IN_VIEW: &str = "no live cell is ever in the picture; use --view fit, or aim inside the box that --ticks 0 --json gives";
const ADVICE: &str = "choose another end with --ticks N, --until settled or --loop";

pub(super) struct LifePlayback<'a> {
    pub span: &'a Span,
    pub needs: Needs,
    pub shots: Peekable<Shots<'a>>,
    pub first_view: View,
    pub world: World,
    pub border: BorderWatch,
    pub painters: Painters<'a, World>,
}

impl LifePlayback<'_> {
    /// Shows the painters what comes before the first shot. In a loop, that is the last ticks.
    pub fn primed(mut self) -> Result<Self> {
        let Some(&shot) = self.shots.peek() else { return Ok(self) };
        let memory = self.painters.memory(&shot);
        // Only a camera's view is not sharp.
        let view = if shot.view.is_sharp() { self.first_view } else { shot.view };
        let Some(orbit) = self.span.orbit.filter(|_| memory > 0) else {
            self.painters.observe(&self.world, view);
            return Ok(self);
        };
        let mut later = self.span.first.clone();
        later.advance(memory.next_multiple_of(orbit.period) - memory)?;
        for _ in 0..memory {
            later.advance(1)?;
            self.painters.observe(&later, self.span.view_at(later.tick(), view));
        }
        self.painters.close_loop(view);
        Ok(self)
    }
}

impl Playback for LifePlayback<'_> {
    fn next_frame(&mut self, progress: Progress) -> Result<Option<Snapshot>> {
        let Self { span, world, border, painters, .. } = self;
        let Some(shot) = self.shots.next() else { return Ok(None) };
        // The painters observe each tick after this one.
        let primed_tick = span.orbit.map_or(0, |_| span.first.tick());
        let unobserved =
            shot.tick.saturating_sub(painters.memory(&shot)).max(primed_tick).min(shot.tick);
        let report = |tick: u64| {
            let ticks = span.last_tick - span.first.tick();
            progress(tick.saturating_sub(span.first.tick()) as f64 / ticks.max(1) as f64)
        };
        report(world.tick())?;
        while world.tick() < shot.tick {
            let before = world.tick();
            border.advance_towards(world, unobserved.max(before + 1))?;
            if world.tick() > unobserved.max(before) {
                let followed = span.view_at(world.tick(), self.first_view);
                painters.observe(world, if shot.view.is_sharp() { followed } else { shot.view });
            }
            report(world.tick_under_way())?;
        }
        if shot.slot.is_final && shot.tick > 0 {
            border.watch(world);
        }

        let products = self.needs.products_in(shot.slot);
        let wants = |product| products.contains(product);
        let row = || {
            vec![("tick", shot.tick.to_string()), ("population", world.population().to_string())]
        };
        Ok(Some(Snapshot {
            grid: wants(Products::GRID).then(|| Cells::Life(world.clone())),
            measures: Vec::from_iter(wants(Products::MEASURES).then(row)),
            ..painters.paint(world, shot, products)?
        }))
    }

    fn outcome(&self) -> (Summary, Option<String>) {
        let extent = self.world.extent();
        let span = Some(self.span).filter(|span| self.world.tick() >= span.last_tick);
        let summary = Summary {
            width: extent.width() as u64,
            height: extent.height() as u64,
            ticks: self.world.tick(),
            frames: 0,
            picture: None,
            stop: span.map_or(Stop::ReaderLeft, |span| span.stop),
            census: Census::Life {
                population: self.world.population(),
                period: span.and_then(|span| span.period),
                settled_tick: span.and_then(|span| span.settled_tick),
                left: extent.left + self.world.place().0,
                top: extent.top + self.world.place().1,
            },
            advice: span.filter(|span| span.is_cut_off).map(|_| ADVICE.into()),
            variations: Vec::new(),
        };
        // The still of a pattern that has died is rightly empty.
        let shown = if self.needs.each.contains(Products::PICTURE) {
            &self.span.first
        } else {
            &self.world
        };
        let had_cells = shown.population() > 0;
        let is_blind = had_cells
            && !self.first_view.is_sharp()
            && self.painters.picture.as_ref().is_some_and(|painter| painter.has_shown_nothing());
        let blind = is_blind.then(|| NOTHING_IN_VIEW.into());
        (summary, self.border.warning().or(blind))
    }
}

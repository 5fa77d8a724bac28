//! One pass over a run: advance, snapshot, paint, and hand on to the sinks.
//!
//! Frames go in batches. While one batch is encoded the next is simulated, as the two halves of a
//! rayon join, so no worker waits on a queue and memory does not grow with the film.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::plan::Style;
use crate::error::Result;
use crate::format::{Flow, Frame, Sink, SinkContext};
use crate::model::{Automaton, Model, Needs, Shading};
use crate::monitor::{Monitor, Stage};
use crate::picture::{Painter, Scale};
use crate::schedule::{Schedule, Timing};
use crate::summary::Summary;

/// The choices that a size limit may change.
#[derive(Clone)]
pub(crate) struct PassSettings {
    pub schedule: Schedule,
    pub timing: Timing,
    pub scale: Scale,
    pub shading: Shading,
}

/// What a pass's sinks need of each frame, and of the last.
#[derive(Clone, Copy)]
pub(crate) struct Demand {
    pub each: Needs,
    pub last: Needs,
}

pub(crate) type Sinks<'a> = Vec<Box<dyn Sink + 'a>>;

#[derive(Clone, Copy)]
pub(crate) struct Renderer<'a> {
    pub model: &'a dyn Model,
    pub style: &'a Style,
    pub monitor: Monitor<'a>,
}

impl Renderer<'_> {
    pub fn film(
        self,
        stage: Stage,
        cut: &PassSettings,
        demand: Demand,
        open: impl for<'r> FnOnce(&'r SinkContext) -> Result<Sinks<'r>>,
    ) -> Result<Summary> {
        let shades = self.model.palette();
        let scale = if demand.last.picture { cut.scale } else { Scale::ONE };
        let painter = Painter::new(self.model.view(), shades.clone(), scale);
        let context = SinkContext {
            canvas: &painter.canvas,
            shades: &shades,
            timing: cut.timing,
            plays: self.style.plays,
            comment: self.style.comment.as_deref(),
            only_grows: self.model.traits().only_grows_without_vapor
                && cut.shading.vapor_percent == 0,
            cancel: self.monitor.cancel,
        };
        let mut sinks = open(&context)?;
        let mut recorder = Recorder {
            run: self.model.begin(demand.last.shading().then_some(cut.shading))?,
            schedule: &cut.schedule,
            painter: &painter,
            demand,
            stage,
            monitor: self.monitor,
            frames: 0,
            is_done: false,
        };

        let mut batch = recorder.shoot_batch()?;
        while !batch.is_empty() && !sinks.is_empty() {
            let (flows, next) = rayon::join(
                || sinks.par_iter_mut().map(|sink| sink.write(&batch)).collect::<Vec<_>>(),
                || recorder.shoot_batch(),
            );
            let mut flows = flows.into_iter().collect::<Result<Vec<_>>>()?.into_iter();
            sinks.retain(|_| flows.next() == Some(Flow::Continue));
            batch = next?;
        }
        sinks.iter_mut().try_for_each(|sink| sink.finish())?;

        let makes_frames = demand.each != Needs::NOTHING || demand.last.picture;
        Ok(Summary {
            frames: if makes_frames { recorder.frames } else { 0 },
            ..recorder.run.summary()
        })
    }
}

struct Recorder<'a> {
    run: Box<dyn Automaton + 'a>,
    schedule: &'a Schedule,
    painter: &'a Painter,
    demand: Demand,
    stage: Stage,
    monitor: Monitor<'a>,
    frames: u64,
    is_done: bool,
}

impl Recorder<'_> {
    /// Enough frames to keep the threads busy, unless they are large, slow, or being watched.
    fn shoot_batch(&mut self) -> Result<Vec<Frame>> {
        const CELLS_PER_THREAD: u64 = 1 << 22;
        const FRAMES_PER_THREAD: u64 = 8;
        const PATIENCE: Duration = Duration::from_millis(100);

        let threads = rayon::current_num_threads() as u64;
        let (started, mut batch) = (Instant::now(), Vec::new());
        let mut cells = 0;
        while !self.is_done && cells < threads * CELLS_PER_THREAD {
            let frame = self.shoot()?;
            cells += frame.weight(&self.painter.canvas).max(CELLS_PER_THREAD / FRAMES_PER_THREAD);
            batch.push(frame);
            if self.demand.each.shades || started.elapsed() > PATIENCE {
                break;
            }
        }
        Ok(batch)
    }

    fn shoot(&mut self) -> Result<Frame> {
        let target = self.schedule.tick_of(self.frames);
        loop {
            self.monitor.progress(self.stage, self.run.share_done(), self.frames)?;
            if self.run.tick() >= target || self.run.has_ended() {
                break;
            }
            self.run.advance_towards(target)?;
        }
        self.frames += 1;
        self.is_done =
            self.schedule.frames().map_or(self.run.has_ended(), |frames| self.frames == frames);

        let needs = if self.is_done { self.demand.last } else { self.demand.each };
        let mut snapshot = self.run.snapshot(needs);
        let shrunk = snapshot
            .shades
            .as_ref()
            .filter(|_| needs.picture)
            .and_then(|shades| self.painter.paint(shades));
        snapshot.shades.take_if(|_| shrunk.is_some() && !needs.shades);
        Ok(Frame { snapshot, shrunk, is_last: self.is_done })
    }
}

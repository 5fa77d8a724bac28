//! `--vary`: a film whose tiles are other films, played side by side on one clock.

mod layout;

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use self::layout::Layout;
use super::plan::{self, Prepared};
use super::{Demands, Needs, Outline, Playback, Products, Row, Scene, Settings, Setup, Snapshot};
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::looks::{Progress, Quality, Shot};
use crate::monitor::{Event, Monitor};
use crate::options::{Options, Vary};
use crate::parallel;
use crate::picture::Picture;
use crate::summary::{Summary, Variation};
use crate::timeline::{Phase, Slot};

/// Its runs are each a `Setup`, and after looking ahead each a `Scene`.
struct Sheet<Run: ?Sized> {
    vary: Vary,
    runs: Vec<(Arc<Settings>, Box<Run>)>,
}

/// The sheet's settings are its first run's.
pub(super) fn set_up(
    vary: &Vary,
    options: &Options,
    needs: Needs,
    demands: Demands,
    monitor: Monitor,
) -> Result<Prepared> {
    options.model.refuse_pipes("--vary")?;
    let runs = for_each_run(vary, vary.runs(options)?, monitor, |run, monitor| {
        plan::set_up(run, needs, demands, monitor)
    })?;
    Ok((runs[0].0.clone(), Box::new(Sheet { vary: vary.clone(), runs })))
}

/// Works on the runs in parallel. A warning that several of them give is passed on once.
fn for_each_run<T: Send, U: Send>(
    vary: &Vary,
    runs: Vec<T>,
    monitor: Monitor,
    work: impl Fn(T, Monitor) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let said = Mutex::new(HashSet::new());
    let on_event = |event: Event| match &event {
        Event::Warning { message, .. }
            if !said.lock().unwrap_or_else(PoisonError::into_inner).insert(message.clone()) => {}
        _ => (monitor.on_event)(event),
    };
    let outcomes = parallel::map(runs, |run| work(run, Monitor { on_event: &on_event, ..monitor }));
    // An error that every run has is not one value's fault.
    let is_shared = outcomes.iter().all(Result::is_err);
    let blamed = outcomes.into_iter().zip(vary.values());
    blamed
        .map(|(outcome, value)| {
            outcome.map_err(|error| if is_shared { error } else { vary.blame(value, error) })
        })
        .collect()
}

impl Setup for Sheet<dyn Setup> {
    fn picture_size(&self) -> Option<Size> {
        None
    }

    fn bytes(&self) -> (u64, u64) {
        let is_film = self.runs[0].0.needs.each.contains(Products::PICTURE);
        let at_once = if is_film {
            self.runs.len()
        } else {
            rayon::current_num_threads().min(self.runs.len())
        };
        let most = self.runs.iter().map(|(_, run)| run.bytes()).max().unwrap_or_default();
        (most.0 * at_once as u64, most.1.min(layout::MOST_BYTES))
    }

    fn look_ahead(self: Box<Self>, monitor: Monitor) -> Result<Box<dyn Scene>> {
        let runs = for_each_run(&self.vary, self.runs, monitor, |(settings, run), monitor| {
            Ok((settings, run.look_ahead(monitor)?))
        })?;
        let sheet = Sheet { vary: self.vary, runs };
        let Settings { options, timing, needs, .. } = &*sheet.runs[0].0;
        // Frost can wait for the others before it melts, but Life has nowhere to stand still.
        let lengths: HashSet<_> =
            sheet.outlines(timing.fps).map(|own| own.timeline.growth).collect();
        let is_life_loop = options.looping && options.model.life().is_some();
        if is_life_loop && lengths.len() > 1 && needs.each.contains(Products::PICTURE) {
            return Err(Error::options(
                "--loop: the runs have different periods, so the sheet would jump; drop --loop",
            ));
        }
        Ok(Box::new(sheet))
    }
}

impl Sheet<dyn Scene> {
    fn outlines(&self, fps: f64) -> impl Iterator<Item = Outline> {
        self.runs.iter().map(move |(_, run)| run.outline(fps))
    }

    fn layout(&self, quality: Quality) -> Layout {
        Layout::new(
            &Vec::from_iter(self.outlines(quality.fps).map(|outline| outline.view)),
            quality.reductions,
        )
    }
}

impl Scene for Sheet<dyn Scene> {
    /// That of the longest run.
    fn outline(&self, fps: f64) -> Outline {
        self.outlines(fps).max_by_key(|outline| outline.timeline.growth).expect("there are runs")
    }

    fn picture_size(&self, quality: Quality) -> Size {
        self.layout(quality).size()
    }

    fn play<'a>(
        &'a self,
        needs: Needs,
        quality: Quality,
        drawing: Progress<'a>,
    ) -> Result<Box<dyn Playback + 'a>> {
        let (layout, outline) = (self.layout(quality), self.outline(quality.fps));
        let tiles = self.runs.iter().zip(self.outlines(quality.fps)).map(|((_, scene), own)| {
            // A thinned sheet keeps the same share of each run's frames.
            let share =
                |kept: u64| Some((kept * own.timeline.growth?).div_ceil(outline.timeline.growth?));
            let quality = Quality {
                frames: quality.frames.and_then(share),
                room: Some(layout.tile),
                ..quality
            };
            let (playback, next, picture, shot, outcome) = Default::default();
            Tile {
                scene: &**scene,
                needs,
                quality,
                drawing,
                playback,
                next,
                picture,
                shot,
                outcome,
            }
        });
        let slots = needs.slots_of(outline.timeline.thinned(quality.frames), quality.plays_pauses);
        let shots = slots.map(move |slot| Shot {
            slot,
            tick: 0,
            fraction: 1.0,
            view: outline.view,
            pace: 1.0,
            only_grows: false,
        });
        let labels = layout.labels(&self.vary);
        Ok(Box::new(SheetPlayback {
            sheet: self,
            needs,
            layout,
            labels,
            shots: Box::new(shots),
            tiles: tiles.collect(),
        }))
    }
}

struct SheetPlayback<'a> {
    sheet: &'a Sheet<dyn Scene>,
    needs: Needs,
    layout: Layout,
    labels: Vec<(usize, f32)>,
    shots: super::Shots<'a>,
    tiles: Vec<Tile<'a>>,
}

impl Playback for SheetPlayback<'_> {
    fn next_frame(&mut self, progress: Progress) -> Result<Option<Snapshot>> {
        let Some(shot @ Shot { slot, .. }) = self.shots.next() else { return Ok(None) };
        let settings = &self.sheet.runs[0].0;
        let report = |_| progress(slot.number as f64 / slot.count as f64);
        let keeps_time = settings.footage.is_some();
        let steps = parallel::map(&mut self.tiles, |tile| tile.advance(slot, keeps_time, &report));
        let mut frame = Snapshot::of(shot);
        for (step, value) in steps.into_iter().zip(self.sheet.vary.values()) {
            let rows = step.map_err(|error| self.sheet.vary.blame(value, error))?;
            frame
                .measures
                .extend(rows.into_iter().map(|row| [vec![("run", value.clone())], row].concat()));
        }
        let shots = self.tiles.iter().filter_map(|tile| tile.shot);
        frame.shot.tick = shots.clone().map(|shot| shot.tick).max().unwrap_or(0);
        frame.shot.only_grows = shots.clone().all(|shot| shot.only_grows);
        if self.needs.products_in(slot).contains(Products::PICTURE) {
            let pictures =
                Vec::from_iter(self.tiles.iter().filter_map(|tile| tile.picture.as_ref()));
            frame.picture = Some(self.layout.join(&pictures, &self.labels, &settings.colors));
        }
        Ok(Some(frame))
    }

    fn outcome(&self) -> (Summary, Option<String>) {
        let (mut variations, mut warnings) = (Vec::new(), Vec::new());
        for ((tile, (settings, _)), value) in
            self.tiles.iter().zip(&self.sheet.runs).zip(self.sheet.vary.values())
        {
            let (summary, warning) = tile
                .playback
                .as_ref()
                .map(|playback| playback.outcome())
                .or(tile.outcome.clone())
                .expect("it has begun");
            warnings.extend(warning.map(|warning| format!("for {value}, {warning}")));
            variations.push(Variation {
                value: value.clone(),
                seed: settings.options.seed,
                summary,
            });
        }
        let first = variations[0].summary.clone();
        (Summary { variations, ..first }, (!warnings.is_empty()).then(|| warnings.join("\n  ")))
    }
}

/// One run under way.
struct Tile<'a> {
    scene: &'a dyn Scene,
    needs: Needs,
    quality: Quality,
    drawing: Progress<'a>,
    /// It is there only between the first frame and the last, so stills take turns with the memory.
    playback: Option<Box<dyn Playback + 'a>>,
    next: Option<Snapshot>,
    /// What it shows now.
    picture: Option<Picture>,
    shot: Option<Shot>,
    outcome: Option<(Summary, Option<String>)>,
}

impl Tile<'_> {
    /// Moves on to the sheet's next slot, and gives its new statistics.
    ///
    /// A run whose growth ends early waits for the others, unless it must keep time with footage.
    fn advance(&mut self, slot: Slot, keeps_time: bool, progress: Progress) -> Result<Vec<Row>> {
        let (mut rows, mut has_moved) = (Vec::new(), false);
        let ends_phase = slot.number + 1 == slot.count;
        while let Some(phase) = self.next_phase(progress)? {
            let is_due = match keeps_time {
                true => !has_moved,
                false => phase < slot.phase || (phase == slot.phase && (!has_moved || ends_phase)),
            };
            let lacks_picture =
                self.picture.is_none() && self.needs.products_in(slot).contains(Products::PICTURE);
            let Some(frame) = self.next.take_if(|_| is_due || lacks_picture) else { break };
            has_moved |= keeps_time || phase >= slot.phase;
            self.shot = Some(frame.shot);
            rows.extend(frame.measures);
            self.picture = frame.picture.or(self.picture.take());
        }
        Ok(rows)
    }

    fn next_phase(&mut self, progress: Progress) -> Result<Option<Phase>> {
        if self.next.is_none() && self.outcome.is_none() {
            let mut playback = self
                .playback
                .take()
                .map_or_else(|| self.scene.play(self.needs, self.quality, self.drawing), Ok)?;
            self.next = playback.next_frame(progress)?;
            match self.next {
                Some(_) => self.playback = Some(playback),
                None => self.outcome = Some(playback.outcome()),
            }
        }
        Ok(self.next.as_ref().map(|frame| frame.shot.slot.phase))
    }
}

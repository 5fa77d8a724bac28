//! From options to files: plans a [`Film`], encodes its frames, and puts the outputs in place.

mod batch;
mod destination;
mod encode;
mod fit;

use std::io::Write;
use std::path::{Path, PathBuf};

pub use self::batch::Batch;
use self::destination::Destination;
use self::encode::{FOR_FEWER, MANY_FRAMES, encode};
use self::fit::{Limit, fit};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::film::{Conflict, Demands, Film, Needs, Plan, Products, Settings, first_conflict};
use crate::format::{Format, is_our_png};
use crate::grid::Size;
use crate::input::Input;
use crate::looks::Quality;
use crate::monitor::{Event, Monitor, Stage};
use crate::options::Options;
use crate::staging::{Change, Mode, Staging, refuse_clashes};
use crate::summary::Summary;

impl Options {
    /// Runs the simulation and writes the outputs.
    ///
    /// # Errors
    ///
    /// Whatever can be known beforehand is refused before simulating. After any error, files that
    /// were there before are as they were, and no new one is left.
    pub fn render(self) -> Result<Summary> {
        self.render_with(&Cancel::default(), |_| {})
    }

    /// Like [`Options::render`], but it can be cancelled, and it reports progress and warnings.
    ///
    /// `on_event` is called often, from the run's own threads.
    pub fn render_with(self, cancel: &Cancel, on_event: impl Fn(Event) + Sync) -> Result<Summary> {
        self.run(None, Monitor { cancel, on_event: &on_event })
    }

    /// Like [`Options::render`], but it also encodes the film as a GIF to `writer`.
    ///
    /// The GIF is written as it is made, so after an error the writer may hold part of one.
    pub fn render_gif(self, writer: impl Write + Send) -> Result<Summary> {
        self.render_gif_with(writer, &Cancel::default(), |_| {})
    }

    /// Like [`Options::render_gif`], with the cancelling and the events of [`Options::render_with`].
    pub fn render_gif_with(
        self,
        writer: impl Write + Send,
        cancel: &Cancel,
        on_event: impl Fn(Event) + Sync,
    ) -> Result<Summary> {
        self.run(Some(Destination::Gif(Box::new(writer))), Monitor { cancel, on_event: &on_event })
    }

    /// For `remake`: the first rule that these options and their outputs break.
    #[doc(hidden)]
    pub fn conflict(&self) -> Option<Conflict> {
        let outputs = Destination::of_all(self).ok()?;
        let runs =
            self.vary.as_ref().map_or(Ok(vec![self.clone()]), |vary| vary.runs(self)).ok()?;
        runs.iter().find_map(|run| first_conflict(run, needs_of(&outputs).any()))
    }

    /// For `remake`: fails if an output would overwrite one of these files.
    #[doc(hidden)]
    pub fn refuse_overwriting(&self, inputs: &[PathBuf]) -> Result<()> {
        refuse_overwriting(inputs.iter().map(PathBuf::as_path), &Destination::of_all(self)?)
    }

    fn run(self, extra: Option<Destination>, monitor: Monitor) -> Result<Summary> {
        render(self, extra, Mode::Replace, monitor).map(|(summary, _)| summary)
    }
}

/// All that can be refused is refused here, before the disk is touched and before any simulation.
fn plan(options: Options, outputs: &[Destination], monitor: Monitor) -> Result<Plan> {
    let mut formats = outputs.iter().filter_map(Destination::format);
    refuse_overwriting(options.model.inputs().into_iter().filter_map(Input::file), outputs)?;
    formats.try_for_each(|format| format.check_options(&options))?;
    let is_of_one_run = |output: &&Destination| {
        !output.needs().any().intersects(Products::PICTURE | Products::MEASURES)
    };
    if let Some(output) = outputs.iter().find(is_of_one_run).filter(|_| options.vary.is_some()) {
        let name = output.name();
        return Err(Error::options(format!(
            "--vary cannot go to {}; use pictures such as --out sheet.png, or --stats or --json",
            name.display()
        )));
    }

    let demands = demands_of(outputs, &options);
    let plan = Plan::new(options, needs_of(outputs), demands, monitor)?;
    plan.picture_size()
        .map_or(Ok(()), |size| check_size(size, outputs, &plan.settings, monitor))?;
    Ok(plan)
}

fn check_size(
    size: Size,
    outputs: &[Destination],
    settings: &Settings,
    monitor: Monitor,
) -> Result<()> {
    outputs
        .iter()
        .filter_map(Destination::format)
        .try_for_each(|format| format.check_size(size, settings, monitor))
}

fn render(
    options: Options,
    extra: Option<Destination>,
    mode: Mode,
    monitor: Monitor,
) -> Result<(Summary, Vec<Change>)> {
    // Cancelling removes files and kills ffmpeg, so any other error is only its symptom.
    plan_and_encode(options, extra, mode, monitor)
        .map_err(|error| monitor.cancel.check().err().unwrap_or(error))
}

fn plan_and_encode(
    options: Options,
    extra: Option<Destination>,
    mode: Mode,
    monitor: Monitor,
) -> Result<(Summary, Vec<Change>)> {
    let mut outputs = Destination::of_all(&options)?;
    outputs.extend(extra);
    let plan = plan(options, &outputs, monitor)?;
    let (settings, was_size_known) = (plan.settings.clone(), plan.picture_size().is_some());
    for output in &outputs {
        if let Some(Format::Movie(movie)) = output.format() {
            movie.require(&settings)?;
        }
    }
    let mut staging = Staging::new(mode, monitor.cancel)?;
    outputs
        .iter()
        .filter_map(Destination::place)
        .try_for_each(|(_, place)| staging.reserve(place, is_our_png))?;

    let film = plan.look_ahead(monitor)?;
    let whole = film.pass(Quality::full(settings.timing.fps), Stage::Running, monitor);
    if !was_size_known {
        check_size(whole.size, &outputs, &settings, monitor)?;
    }
    let frames = whole.timeline.growth.filter(|_| settings.needs.each.contains(Products::PICTURE));
    if let Some(frames) = frames.filter(|&frames| frames > MANY_FRAMES) {
        monitor.warn(format!("the film will have {frames} frames; {FOR_FEWER}"));
    }
    film.pool.install(|| {
        let summary = encode_all(&film, outputs, &staging, monitor)?;
        staging.commit(monitor).map(|changes| (summary, changes))
    })
}

fn refuse_overwriting<'a>(
    inputs: impl Iterator<Item = &'a Path>,
    outputs: &[Destination],
) -> Result<()> {
    refuse_clashes(
        &Vec::from_iter(inputs),
        &Vec::from_iter(outputs.iter().filter_map(Destination::place)),
    )
}

fn needs_of(outputs: &[Destination]) -> Needs {
    Needs::of_all(outputs.iter().map(Destination::needs))
}

fn demands_of(outputs: &[Destination], options: &Options) -> Demands {
    let formats = || outputs.iter().filter_map(Destination::format);
    let is_true_color = options.model.frost().is_some_and(|frost| frost.look().spec().draws_tree);
    Demands {
        window: if let [Destination::Terminal(_, terminal)] = outputs {
            Some(terminal.size)
        } else {
            None
        },
        has_animation: formats().any(Format::is_animation),
        has_movie: formats().any(|format| matches!(format, Format::Movie(_))),
        has_sequence: formats().any(|format| matches!(format, Format::NumberedPngs)),
        working_copies: formats().map(|format| format.working_copies(is_true_color)).sum(),
    }
}

/// How an output's frames are made. Outputs share a pass only if this is the same, so that one
/// never changes another.
#[derive(Clone, Copy, PartialEq)]
struct PassKind {
    full: Quality,
    limit: Option<Limit>,
}

impl PassKind {
    fn of(output: Option<&Destination>, film: &Film) -> Self {
        let Settings { options, timing, demands, footage, .. } = &*film.settings;
        let format = output.and_then(Destination::format);
        let is_movie = matches!(format, Some(Format::Movie(_)));
        let is_film =
            output.is_some_and(|output| output.needs().each.intersects(Products::COLORED));
        // What is not a film comes out the same either way, and so needs no pass of its own.
        let (for_movie, for_sequence) = match is_film {
            true => (is_movie, matches!(format, Some(Format::NumberedPngs))),
            false => (demands.has_movie, demands.has_sequence),
        };
        let glints = options.model.frost().is_some_and(|frost| frost.look().spec().glints);
        let shows_glints = glints && (for_movie || (for_sequence && timing.numbers_pauses()));
        let has_own_colors = footage.iter().any(|clip| clip.facts.colors.are_its_own());
        // A GIF or a WebP keeps every second frame of a fast clip, or every third.
        let step = (timing.fps / format.map_or(f64::INFINITY, Format::max_fps)).ceil().max(1.0);
        let keeps_size = matches!(format, Some(Format::End(Products::PICTURE, _)))
            || (footage.is_some() && (is_movie || matches!(format, Some(Format::NumberedPngs))));
        let full = Quality {
            room: film.outline(timing.fps).backdrop_size.filter(|_| keeps_size),
            keeps_colors: is_movie && has_own_colors,
            plays_pauses: footage.is_some() || shows_glints,
            ..Quality::full(timing.fps / step)
        };
        let bytes = options.max_size.filter(|_| format.is_some_and(Format::is_animation));
        let is_gif = matches!(format, Some(Format::Gif));
        Self { full, limit: bytes.map(|bytes| Limit { bytes, is_gif }) }
    }
}

fn encode_all<'a>(
    film: &'a Film,
    mut waiting: Vec<Destination<'a>>,
    staging: &Staging,
    monitor: Monitor<'a>,
) -> Result<Summary> {
    let kind_of = |output: Option<&Destination>| PassKind::of(output, film);
    let mut outcomes = Vec::new();
    while outcomes.is_empty() || !waiting.is_empty() {
        let kind = kind_of(waiting.first());
        let outputs = waiting.extract_if(.., |output| kind_of(Some(output)) == kind).collect();
        let quality = match kind.limit {
            Some(limit) => fit(film, kind.full, limit, staging, monitor)?,
            None => kind.full,
        };
        let (summary, warning) =
            encode(film.pass(quality, Stage::Running, monitor), outputs, staging)?;
        outcomes.push((kind.limit.is_some(), summary, warning));
    }
    // The summary is of a fitted film, or else of the longest film.
    let (_, summary, warning) = outcomes
        .into_iter()
        .max_by_key(|(is_fitted, summary, _)| {
            (*is_fitted, summary.picture.is_some(), summary.frames)
        })
        .expect("there is always a pass");
    warning.iter().for_each(|warning| monitor.warn(warning));
    Ok(summary)
}

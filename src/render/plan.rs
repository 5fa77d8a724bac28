//! Options checked against their outputs, inputs read and outputs reserved, before any simulation.

use super::destination::{Destination, Reserved};
use super::fit::SizeLimit;
use super::pass;
use super::prepare::Demands;
use crate::error::{Error, Result};
use crate::film::idle::warn_of_idle_flags;
use crate::film::{Estimate, Needs, Products, Settings, Setup};
use crate::format::{Format, Preflight, SinkContext};
use crate::grid::Size;
use crate::input::Input;
use crate::looks::Rendition;
use crate::memory;
use crate::monitor::Monitor;
use crate::options::{ModelOptions, Options};
use crate::staging::{Staging, refuse_clashes};

pub(super) struct Plan<'a> {
    pub setup: Box<dyn Setup>,
    /// The picture's size, unless that takes looking ahead.
    pub known_size: Option<Size>,
    /// Each pass fills in its size.
    pub context: SinkContext,
    pub max_size: Option<SizeLimit>,
    pub outputs: Vec<Reserved<'a>>,
    pub staging: Staging,
    /// Each may yet refuse the size of the picture.
    pub formats: Vec<(&'static dyn Format, Preflight<'a>)>,
}

impl<'a> Plan<'a> {
    /// Wrong options are refused first, then wrong inputs, and only then is the disk touched.
    ///
    /// `extra` is an output beside those in the options.
    pub fn new(
        options: &Options,
        extra: Option<Destination<'a>>,
        monitor: Monitor<'a>,
    ) -> Result<Self> {
        let window = match &options.outputs[..] {
            [only] if extra.is_none() => only.window(),
            _ => None,
        };
        let mut outputs = Destination::of_all(&options.outputs)?;
        outputs.extend(extra);
        let places: Vec<_> = outputs.iter().filter_map(Destination::place).collect();
        let inputs: Vec<_> = options.model.inputs().into_iter().filter_map(Input::file).collect();
        refuse_clashes(&inputs, &places)?;

        let has_animation = outputs.iter().any(|output| output.animation().is_some());
        let max_size = options.max_size.filter(|_| has_animation);
        let keeps_size = options.resolution.is_some();
        let max_size = max_size.map(|bytes| SizeLimit { bytes, keeps_size });
        let needs = Needs::of_all(outputs.iter().map(|output| output.needs));
        let needs_sound = outputs.iter().any(Destination::is_movie);
        let has_sequence = outputs.iter().any(Destination::is_sequence);
        let demands =
            Demands { needs, window, needs_sound, has_sequence, is_replayed: max_size.is_some() };
        let settings = options.settings(demands, monitor)?;
        warn_of_idle_flags(options, &settings, has_animation, monitor);
        let renditions = Vec::from_iter(
            outputs.iter().map(|output| rendition(output, &outputs, options, &settings)),
        );
        let preflight = |rendition: &Rendition| Preflight {
            has_sound: settings.footage.iter().any(|footage| !footage.facts.tracks.is_empty()),
            fps: rendition.fps,
            transparent: settings.colors.transparent,
            monitor,
        };
        let formats = outputs.iter().zip(&renditions);
        let formats = Vec::from_iter(
            formats.filter_map(|(output, rendition)| Some((output.format?, preflight(rendition)))),
        );
        formats.iter().try_for_each(|(format, run)| check(*format, run, &options.model))?;

        let context = SinkContext {
            size: Size { width: 0, height: 0 },
            fps: settings.timing.fps,
            shading_percent: 100,
            color_bits: 8,
            level: settings.level,
            cancel: monitor.cancel.clone(),
            footage: settings.footage.clone(),
            seconds: None,
            numbers_pauses: settings.timing.numbers_pauses(),
            plays: options.plays,
            comment: options.comment.clone(),
            background: settings.colors.background,
            transparent: settings.colors.transparent,
        };
        let setup = options.setup(settings, monitor)?;
        let estimate @ Estimate { is_true_color, picture_size, .. } = setup.estimate();
        let copies = formats.iter().map(|(format, _)| format.working_copies(is_true_color)).sum();
        ensure_memory(&estimate, copies, needs)?;

        let mut staging = Staging::new(monitor.cancel)?;
        let outputs = outputs.into_iter().zip(renditions);
        let outputs = outputs.map(|(output, rendition)| output.reserve(rendition, &mut staging));
        let outputs = outputs.collect::<Result<_>>()?;
        Ok(Self { setup, known_size: picture_size, context, max_size, outputs, staging, formats })
    }
}

/// Refuses a run that a format cannot hold.
fn check(format: &dyn Format, run: &Preflight, model: &ModelOptions) -> Result<()> {
    let is_frost = matches!(model, ModelOptions::Frost(_));
    let needs = |product| format.needs().any().contains(product);
    let (kind, fps, most) = (format.extension(), run.fps, format.max_fps());
    Err(Error::options(if is_frost && needs(Products::RULE) {
        format!("--out: .{kind} is for Life; save a frost grid as .txt")
    } else if !is_frost && needs(Products::MAPS) {
        "--maps are of frost, not of Life; drop it".into()
    } else if !is_frost && needs(Products::DRAWING) {
        "--out: .svg draws frost's branches; save Life as .png".into()
    } else if !is_frost && needs(Products::TREE) {
        "--out: .csv is frost's tree; for Life's counts, use --stats".into()
    } else if fps > most {
        format!("--fps {fps}: a .{kind} cannot pass {most}; use --fps {most}, or a movie")
    } else {
        return format.check(run);
    }))
}

pub(super) fn ensure_memory(estimate: &Estimate, working_copies: u64, needs: Needs) -> Result<()> {
    let Estimate { peak_bytes, frame_bytes, .. } = *estimate;
    let bytes = peak_bytes + pass::peak_bytes(frame_bytes, working_copies, needs);
    memory::ensure(bytes, "this run", "use a smaller --size or picture, or fewer --threads")
}

fn rendition(
    output: &Destination,
    all: &[Destination],
    options: &Options,
    settings: &Settings,
) -> Rendition {
    // Unless a rate was asked for, it keeps every second frame of a fast clip, or every third.
    let most =
        output.format.filter(|_| options.fps.is_none()).map_or(f64::INFINITY, Format::max_fps);
    let step = (settings.timing.fps / most).ceil().max(1.0);
    let has_own_primaries =
        settings.footage.iter().any(|footage| footage.facts.colors.has_own_primaries());
    let is_alive =
        matches!(&options.model, ModelOptions::Frost(frost) if frost.look().spec().glints);
    let plays_pauses = |output: &Destination| {
        let has_each_frame =
            output.is_movie() || (output.is_sequence() && settings.timing.numbers_pauses());
        settings.footage.is_some() || (has_each_frame && is_alive)
    };
    // The others come out the same either way, and so need no pass of their own.
    let is_film = output.needs.each.intersects(Products::COLORED);
    Rendition {
        plays_pauses: if is_film { plays_pauses(output) } else { all.iter().any(plays_pauses) },
        fps: settings.timing.fps / step,
        keeps_primaries: has_own_primaries && output.is_movie(),
    }
}

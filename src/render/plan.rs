//! Options checked against each other, inputs read and outputs reserved, before any simulation.

use std::num::NonZeroU64;

use super::destination::{Destination, Reserved};
use super::fit::SizeLimit;
use super::options::{ModelOptions, Options};
use super::pass;
use crate::error::{Error, Result};
use crate::film::{
    Estimate, FrostOptions, FrostSetup, LifeSetup, Needs, Products, Settings, Setup,
};
use crate::format::{Format, Preflight, SinkContext};
use crate::grid::Size;
use crate::input::Input;
use crate::looks::Rendition;
use crate::media::footage::Footage;
use crate::memory;
use crate::monitor::Monitor;
use crate::picture::{Colors, Resolution};
use crate::staging::{Staging, refuse_clashes};
use crate::timeline::{Pace, Timing};

pub(super) struct Plan<'a> {
    pub setup: Box<dyn Setup>,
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
        options: Options,
        extra: Option<Destination<'a>>,
        monitor: Monitor<'a>,
    ) -> Result<Self> {
        refuse_conflicts(&options)?;
        let Options { fps, hold, pace, looping, .. } = options;
        let Options { model, size, seed, ticks, scale, plays, comment, max_size, .. } = options;
        let is_frost = matches!(model, ModelOptions::Frost(_));
        let colors = Colors::new(options.theme, options.background, &options.colors)?;

        let window = match &options.outputs[..] {
            [only] if extra.is_none() => only.window(),
            _ => None,
        };
        let outputs = options
            .outputs
            .into_iter()
            .map(|output| Destination::of(output, monitor))
            .collect::<Result<Vec<_>>>()?;
        let outputs = Vec::from_iter(outputs.into_iter().flatten().chain(extra));
        let places: Vec<_> = outputs.iter().filter_map(Destination::place).collect();
        let inputs: Vec<_> = model.inputs().into_iter().filter_map(Input::file).collect();
        refuse_clashes(&inputs, &places)?;
        let footage = open_footage(&model, outputs.iter().any(Destination::is_movie), monitor)?;
        let times = footage.as_ref().map(|footage| footage.facts.times);
        let timing = match times {
            Some(times) => Timing {
                fps: fps.unwrap_or(times.fps),
                pace,
                hold,
                looping,
                clip: Some(times.seconds),
            },
            None if is_frost => Timing {
                fps: fps.unwrap_or(25.0),
                pace,
                hold: hold.or(Some(2.0)),
                looping,
                clip: None,
            },
            None => Timing { fps: fps.unwrap_or(15.0), pace, hold, looping: false, clip: None },
        };
        let timing = timing.checked()?.or_pace(if is_frost {
            Pace::Duration(8.0)
        } else {
            Pace::Every(NonZeroU64::MIN)
        });
        let renditions = Vec::from_iter(outputs.iter().map(|output| {
            // Unless a rate was asked for, it keeps every second frame of a fast clip, or every third.
            let most =
                output.format.filter(|_| fps.is_none()).map_or(f64::INFINITY, Format::max_fps);
            let has_own_primaries =
                footage.as_ref().is_some_and(|footage| footage.facts.colors.has_own_primaries());
            Rendition {
                fps: timing.fps / (timing.fps / most).ceil().max(1.0),
                keeps_primaries: has_own_primaries && output.is_movie(),
            }
        }));
        let has_sound = footage.as_ref().is_some_and(|footage| !footage.facts.tracks.is_empty());
        let run =
            |fps| Preflight { is_frost, has_sound, fps, transparent: colors.transparent, monitor };
        let formats = outputs
            .iter()
            .zip(&renditions)
            .filter_map(|(output, rendition)| Some((output.format?, run(rendition.fps))));
        let formats = Vec::from_iter(formats);
        formats.iter().try_for_each(|(format, run)| format.check(run))?;
        let has_gif = outputs.iter().any(Destination::is_gif);
        if max_size.is_some() && !has_gif {
            monitor.warn("--max-size limits only a GIF, and no output is one");
        }
        let max_size = max_size
            .filter(|_| has_gif)
            .map(|bytes| SizeLimit { bytes, keeps_size: options.resolution.is_some() });

        let needs = Needs::of_all(outputs.iter().map(|output| output.needs));
        if options.counter && !needs.any().contains(Products::PICTURE) {
            return Err(Error::options(
                "--counter is written on pictures; add an output such as --out a.gif, or drop it",
            ));
        }
        let context = SinkContext {
            size: Size { width: 0, height: 0 },
            fps: timing.fps,
            shading_percent: 100,
            color_bits: 8,
            cancel: monitor.cancel.clone(),
            footage: footage.clone(),
            seconds: None,
            plays,
            comment,
            background: colors.background,
            transparent: colors.transparent,
        };
        let settings = Settings {
            size,
            window,
            seed,
            ticks,
            level: options.simd.level()?,
            colors,
            scale,
            resolution: options.resolution.map(Resolution::size),
            grid: options.grid,
            counter: options.counter,
            from: options.from,
            looping: options.looping,
            timing,
            footage,
            needs,
            is_replayed: max_size.is_some(),
        };
        let setup: Box<dyn Setup> = match model {
            ModelOptions::Frost(frost) => Box::new(FrostSetup::new(frost, settings, monitor)?),
            ModelOptions::Life(life) => Box::new(LifeSetup::new(&life, settings, monitor)?),
        };

        let Estimate { is_true_color, peak_bytes, frame_bytes, .. } = setup.estimate();
        let copies = formats.iter().map(|(format, _)| format.working_copies(is_true_color)).sum();
        let bytes = peak_bytes + pass::peak_bytes(frame_bytes, copies, needs);
        memory::ensure(bytes, "this run", "use a smaller --size or picture, or fewer --threads")?;

        let mut staging = Staging::new(monitor.cancel)?;
        let outputs = outputs
            .into_iter()
            .zip(renditions)
            .map(|(output, rendition)| output.reserve(rendition, &mut staging));
        let outputs = outputs.collect::<Result<_>>()?;
        Ok(Self { setup, context, max_size, outputs, staging, formats })
    }
}

fn open_footage(
    model: &ModelOptions,
    needs_sound: bool,
    monitor: Monitor,
) -> Result<Option<Footage>> {
    let ModelOptions::Frost(FrostOptions { backdrop: Some(input), .. }) = model else {
        return Ok(None);
    };
    Footage::open(input, needs_sound, monitor.cancel)
}

fn refuse_conflicts(&Options { scale, resolution, ticks, from, .. }: &Options) -> Result<()> {
    if scale.is_some() && resolution.is_some() {
        return Err(Error::options("--resolution cannot go with --scale; drop one of them"));
    }
    if let Some(ticks) = ticks.filter(|&ticks| ticks < from) {
        return Err(Error::options(format!(
            "--ticks {ticks} is before --from {from}; it names the last tick, so use {from} or more"
        )));
    }
    Ok(())
}

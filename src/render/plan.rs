//! Options checked against each other, inputs read and outputs reserved, before any simulation.

use super::destination::{Destination, Reserved};
use super::fit::SizeLimit;
use super::options::{ModelOptions, Options};
use super::pacing::Pacing;
use super::pass;
use crate::error::{Error, Result};
use crate::footage::Footage;
use crate::format::{Format, Preflight, SinkContext};
use crate::grid::Size;
use crate::input::Input;
use crate::memory;
use crate::monitor::Monitor;
use crate::picture::{Colors, Resolution};
use crate::scene::{Estimate, FrostOptions, FrostSetup, LifeSetup, Needs, Parts, Settings, Setup};
use crate::staging::{Staging, refuse_clashes};

pub(super) struct Plan<'a> {
    pub setup: Box<dyn Setup>,
    /// Each pass fills in its size.
    pub context: SinkContext,
    pub max_size: Option<SizeLimit>,
    pub outputs: Vec<Reserved<'a>>,
    pub staging: Staging,
    /// Each may yet refuse the size of the picture.
    pub formats: Vec<&'static dyn Format>,
    pub run: Preflight<'a>,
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
        let asked = Pacing {
            fps: options.fps,
            hold: options.hold,
            pace: options.pace,
            looping: options.looping,
        };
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
        let is_gif_alone = outputs
            .iter()
            .all(|output| output.is_gif() || !output.needs.each.contains(Parts::PICTURE))
            && outputs.iter().any(Destination::is_gif);
        let (timing, pace) = asked.with_defaults(is_frost, footage.as_ref(), is_gif_alone)?;
        let has_sound = footage.as_ref().is_some_and(|footage| !footage.facts.tracks.is_empty());
        let run = Preflight {
            is_frost,
            has_sound,
            fps: timing.fps,
            transparent: colors.transparent,
            monitor,
        };
        let formats: Vec<_> = outputs.iter().filter_map(|output| output.format).collect();
        formats.iter().try_for_each(|format| format.check(&run))?;
        let has_gif = outputs.iter().any(Destination::is_gif);
        if max_size.is_some() && !has_gif {
            monitor.warn("--max-size limits only a GIF, and no output is one");
        }
        let max_size = max_size
            .filter(|_| has_gif)
            .map(|bytes| SizeLimit { bytes, keeps_size: options.resolution.is_some() });

        let needs = Needs::of_all(outputs.iter().map(|output| output.needs));
        if options.counter && !needs.any().contains(Parts::PICTURE) {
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
            pace,
            timing,
            footage,
            hold_fills_footage: asked.hold.is_none() || asked.pace.is_none(),
            needs,
            is_replayed: max_size.is_some(),
        };
        let setup: Box<dyn Setup> = match model {
            ModelOptions::Frost(frost) => Box::new(FrostSetup::new(frost, settings, monitor)?),
            ModelOptions::Life(life) => Box::new(LifeSetup::new(&life, settings, monitor)?),
        };

        let Estimate { is_true_color, peak_bytes, frame_bytes, .. } = setup.estimate();
        let copies = formats.iter().map(|format| format.working_copies(is_true_color)).sum();
        let bytes = peak_bytes + pass::peak_bytes(frame_bytes, copies, needs);
        memory::ensure(bytes, "this run", "use a smaller --size or picture, or fewer --threads")?;

        let mut staging = Staging::new(monitor.cancel)?;
        let outputs = outputs.into_iter().map(|output| output.reserve(&mut staging));
        let outputs = outputs.collect::<Result<_>>()?;
        Ok(Self { setup, context, max_size, outputs, staging, formats, run })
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

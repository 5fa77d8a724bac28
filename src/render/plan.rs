//! Options checked against each other, inputs read and outputs reserved, before any simulation.

use std::num::{NonZeroU16, NonZeroU64};
use std::path::Path;

use crate::error::{Error, Result};
use crate::format::{MAX_GIF_FPS, require_ffmpeg};
use crate::frost::Frost;
use crate::life::Life;
use crate::model::{Model, Needs, Setting};
use crate::monitor::Monitor;
use crate::options::{Ice, ModelOptions, Options, Pace};
use crate::picture::{Colors, Scale};
use crate::schedule::{Cadence, Timing};
use crate::staging::{Destination, Format, StagedOutput, Staging, refuse_clashes};

pub(crate) struct Plan<'a> {
    pub model: Box<dyn Model + 'a>,
    pub cadence: Cadence,
    pub style: Style,
    pub max_size: Option<u64>,
    pub outputs: Vec<(Destination, Option<StagedOutput>)>,
    pub staging: Staging,
}

/// What is the same in every pass over the run.
pub(crate) struct Style {
    pub timing: Timing,
    pub scale: Option<Scale>,
    pub plays: Option<NonZeroU16>,
    pub comment: Option<String>,
}

impl<'a> Plan<'a> {
    /// Wrong options are refused first, then wrong inputs, and only then is the disk touched.
    pub fn new(options: Options, monitor: Monitor<'a>) -> Result<Self> {
        let Options { model, scale, plays, comment, max_size, .. } = options;
        let is_frost = matches!(model, ModelOptions::Frost(_));
        let (pace, fps, hold) = match is_frost {
            true => (Pace::Duration(8.0), 25.0, 2.0),
            false => (Pace::Every(NonZeroU64::MIN), 15.0, 0.0),
        };
        let timing = Timing::new(options.fps.unwrap_or(fps), options.hold.unwrap_or(hold))?;
        let cadence = Cadence::new(options.pace.unwrap_or(pace), timing)?;
        let colors = Colors::new(options.theme, options.background, &options.colors)?;

        let outputs =
            options.outputs.into_iter().map(Destination::of).collect::<Result<Vec<_>>>()?;
        let has =
            |wanted: fn(Format) -> bool| outputs.iter().filter_map(Destination::format).any(wanted);
        let (has_gif, has_movie) =
            (has(|format| format == Format::Gif), has(|format| matches!(format, Format::Movie(_))));
        if has_gif && timing.fps > MAX_GIF_FPS {
            return Err(Error::options(format!(
                "--fps {}: a GIF cannot pass 50; use --fps 50, or a movie",
                timing.fps
            )));
        }
        if is_frost && has(|format| format == Format::Rle) {
            return Err(Error::options("--out: .rle is for Life; save a frost grid as .txt"));
        }
        refuse_clashes(&input_files(&model), &outputs)?;
        if max_size.is_some() && !has_gif {
            monitor.warn("--max-size limits only a GIF, and no output is one");
        }
        if has_movie && colors.transparent {
            monitor.warn("a movie cannot be transparent, so it shows the theme's background");
        }

        let window = match &outputs[..] {
            [Destination::Terminal(_, screen)] => Some(screen.size),
            _ => None,
        };
        let Options { size, seed, ticks, simd, .. } = options;
        let setting = Setting { size, window, seed, ticks, level: simd.level()?, colors };
        let model: Box<dyn Model> = match model {
            ModelOptions::Frost(frost) => Box::new(Frost::new(frost, setting, monitor)?),
            ModelOptions::Life(life) => Box::new(Life::new(life, setting, monitor)?),
        };
        if let Some(scale) = scale.filter(|_| needs_of(&outputs).picture) {
            scale.checked_for(model.view())?;
        }

        if has_movie {
            require_ffmpeg()?;
        }
        let cadence = if outputs.iter().any(Destination::takes_every_frame) {
            cadence
        } else {
            Cadence::LastOnly
        };
        let mut staging = Staging::new(monitor.cancel.scratch()?);
        let reserve = |output| staging.reserve(&output).map(|staged| (output, staged));
        let outputs = outputs.into_iter().map(reserve).collect::<Result<_>>()?;
        let (style, max_size) =
            (Style { timing, scale, plays, comment }, max_size.filter(|_| has_gif));
        Ok(Self { model, cadence, style, max_size, outputs, staging })
    }
}

pub(crate) fn needs_of<'a>(outputs: impl IntoIterator<Item = &'a Destination>) -> Needs {
    outputs.into_iter().map(Destination::needs).fold(Needs::NOTHING, Needs::union)
}

fn input_files(model: &ModelOptions) -> Vec<&Path> {
    let inputs: Vec<_> = match model {
        ModelOptions::Life(life) => life.pattern.iter().collect(),
        ModelOptions::Frost(frost) => {
            let pictures = frost
                .ice
                .iter()
                .filter_map(|ice| if let Ice::Image(input) = ice { Some(input) } else { None });
            pictures.chain(&frost.start).collect()
        }
    };
    inputs.into_iter().filter_map(|input| input.file()).collect()
}

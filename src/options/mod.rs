//! What the user asks for. Nothing here has been checked against anything else yet.

mod frost;
mod output;
mod vary;

use std::ffi::OsStr;
use std::num::{NonZeroU16, NonZeroUsize};

pub use self::frost::FrostOptions;
pub use self::output::{ColorDepth, Output};
pub(crate) use self::output::{FrameCallback, SharedWriter, Target, Terminal};
pub use self::vary::Vary;
use crate::error::{Error, Result};
use crate::flag::Effect::*;
use crate::flag::values::*;
use crate::flag::{Flag, PICTURE, Plain, options};
use crate::grid::Size;
use crate::input::Input;
use crate::life::LifeOptions;
use crate::picture::{Color, Resolution, Scale, Theme};
use crate::simd::Simd;
use crate::timeline::Pace;

options! {
    /// A run and its outputs. Clone it to make several runs that differ a little.
    ///
    /// The fields here, in [`FrostOptions`] and in [`LifeOptions`] are the flags of `simfrost-render`,
    /// and error messages speak of those flags. `None` stands for the flag's default. `looping` is
    /// `--loop`, and `seed` starts as 0.
    pub struct Options {
        /// Which automaton to run, and how it starts.
        model: ModelOptions;

        /// Everything that the run writes. With none, only the [`Summary`](crate::Summary) is made.
        outputs: Vec<Output>;

        /// Text to store in each GIF, WebP, PNG, SVG and movie.
        comment: Option<String>;

        /// Which ticks become frames. By default 8 seconds of frost, and every tick of Life.
        pace: Option<Pace> =
            "--every"("N", |word| count(word).map(Pace::Every)) if (|pace| matches!(pace, Pace::Every(_)))
                .affects(&[Frames, Camera, LifeLoop])
                .help("A frame every N ticks from the first, and one at the last [default for Life: 1]"),
            "--duration"("S", |word| number(word).map(Pace::Duration)) if (|pace| matches!(pace, Pace::Duration(_)))
                .common().affects(&[Frames, Camera]).help(
                    "Seconds that frost grows, or Life runs\n\n\
                     By default frost grows for 8, and Life shows every tick. --delay, --hold and --melt are extra."
                );

        /// Start the film at tick N
        from: u64 = "--from"("N", whole).affects(&[Frames, LifeStart]);

        /// Loop without a jump
        ///
        /// Frost melts in a quarter of the time that it grew in, and Life shows one period.
        looping: bool = "--loop".common().excludes(&["--view given twice"]).affects(&[Times, Vapor, LifeLoop]);

        /// Frames a second, such as 25 or 30000/1001; at most 50 for a GIF [default: frost 25, Life 15, or 5
        /// for one period of under 8 ticks]
        fps: Option<f64> = "--fps"("F", rate).affects(&[Rate, Camera]);

        /// Extra seconds on the last frame [default: frost 2, Life 0; numbered PNGs 0, unless there is a delay or a melt]
        hold: Option<f64> = "--hold"("S", number) if (|&seconds| seconds > 0.0).affects(&[Hold]);

        /// How many times a GIF or WebP plays, up to 65535 [default: for ever]
        plays: Option<NonZeroU16> = "--plays"("N", plays).affects(&[Animation]);

        /// Pixels a cell; 1/N averages NxN cells [default: a picture of about 800 pixels, or more for a large grid]
        scale: Option<Scale> = "--scale"("N|1/N", parsed).affects(&[Drawing]);

        /// In pixels: WxH, 720p, 1080p or 4k
        ///
        /// Without `--size`, the grid takes its shape.
        resolution: Option<Resolution> = "--resolution"("WxH", parsed)
            .common().choices(Resolution::NAMES).excludes(&["--scale"]).affects(&[Drawing, DefaultGrid]);

        /// Lines between Life's cells, or round frost's neighbourhoods [default: on for Life from 8
        /// pixels a cell, except in classic]
        grid: Option<bool> = "--grid"("on|off", switch).choices(SWITCH).affects(&[Picture])
            .when("--grid on").excludes(&["--backdrop", "--look glass", "--look crystal"]);

        /// Write the tick, and Life's population, in a corner
        counter: bool = "--counter".needs(&[PICTURE]);

        /// frost, aurora, ember, paper or classic
        theme: Theme = "--theme"("NAME", parsed).common().choices(Theme::NAMES).affects(&[Picture, Svg, Terminal]);

        /// A CSS colour, or transparent
        background: Option<Color> = "--background"("C", parsed).affects(&[Picture, Svg, Terminal]);

        /// CSS colours: ice from old to new, or live cells from newborn to old
        colors: Vec<Color> = "--colors"("C,C...", parsed).affects(&[Picture, Svg, Terminal]);

        /// Fit a GIF or WebP to a size such as 500KB or 8MiB
        ///
        /// It gives up frames, vapor or shading, and last of all pixels. A plain number is bytes.
        max_size: Option<u64> = "--max-size"("SIZE", bytes).common().affects(&[Animation]);

        /// The grid, in cells
        ///
        /// By default frost has 320x180, a crystal 640x360, glass 512x288 and a soup 160x90.
        size: Option<Size> = "--size"("WxH", parsed).common();

        /// Fixes every random choice.
        seed: u64 = "--seed"("N", whole).common().affects(&[Soup])
            .help("The same seed gives the same run [default: random]\n\nIt may be any whole number below 2^64.");

        /// Show runs side by side, such as seed=1..12
        ///
        /// FLAG=A,B,C or FLAG=1..12 makes 2 to 64 runs. FLAG is seed, vapor, until, look, theme, thickness,
        /// density or rule.
        vary: Option<Vary> = "--vary"("F=A,B", parsed).common();

        /// Stop at tick N
        ///
        /// By default frost runs to its end, and Life for 300 or until it dies or repeats.
        ticks: Option<u64> = "--ticks"("N", whole).common();

        /// How many threads to use. Never changes the result [default: all cores]
        threads: Option<NonZeroUsize> = "--threads"("N", count).tuning();

        /// auto, baseline, avx2, avx512 or neon. Never changes the result [default: auto]
        simd: Simd = "--simd"("LEVEL", parsed).tuning().choices(Simd::NAMES);
    }
}

impl Plain for Theme {}
impl Plain for Simd {}

impl Options {
    /// The defaults for [`FrostOptions`] or [`LifeOptions`], with seed 0 and no output.
    pub fn new(model: impl Into<ModelOptions>) -> Self {
        Self { model: model.into(), ..Self::default() }
    }

    /// The flags of its model, and then those that both models have.
    #[doc(hidden)]
    pub fn flags(&self) -> [Vec<Flag>; 2] {
        match self.model {
            ModelOptions::Frost(_) => [FrostOptions::own_flags(), Self::own_flags()],
            ModelOptions::Life(_) => [LifeOptions::own_flags(), Self::own_flags()],
        }
    }

    /// Takes one use of one of those flags.
    #[doc(hidden)]
    pub fn set(&mut self, flag: &str, word: &OsStr) -> Result<()> {
        if flag == "--colors" {
            return split_colors(convert(word)?)
                .try_for_each(|color| self.set_own(flag, color.as_ref()));
        }
        self.set_own(flag, word)?;
        match &mut self.model {
            ModelOptions::Frost(frost) => frost.set_own(flag, word),
            ModelOptions::Life(life) => life.set_own(flag, word),
        }
    }

    /// Whether the flag is given. One that only states a default has what it asks for, and is not.
    pub(crate) fn has(&self, flag: &str) -> bool {
        self.has_own(flag)
            || match &self.model {
                ModelOptions::Frost(frost) => frost.has_own(flag),
                ModelOptions::Life(life) => life.has_own(flag),
            }
    }
}

/// The automaton to run.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(
    clippy::large_enum_variant,
    reason = "callers match on its variants, so they cannot be boxed"
)]
pub enum ModelOptions {
    /// Vapor that wanders until it touches ice.
    Frost(FrostOptions),
    /// Conway's Life, or another B/S rule.
    Life(LifeOptions),
}

impl ModelOptions {
    pub(crate) fn frost(&self) -> Option<&FrostOptions> {
        if let Self::Frost(frost) = self { Some(frost) } else { None }
    }

    pub(crate) fn life(&self) -> Option<&LifeOptions> {
        if let Self::Life(life) = self { Some(life) } else { None }
    }

    /// For a `caller` that reads the inputs more than once.
    pub(crate) fn refuse_pipes(&self, caller: &str) -> Result<()> {
        let mut paths = self.inputs().into_iter().filter_map(Input::file);
        paths.find(|path| path.exists() && !path.is_file() && !path.is_dir()).map_or(
            Ok(()),
            |pipe| {
                Err(Error::options(format!(
                    "{caller} reads {} more than once; save it as a file",
                    pipe.display()
                )))
            },
        )
    }

    /// Every file and stream that it reads.
    pub(crate) fn inputs(&self) -> Vec<&Input> {
        match self {
            Self::Frost(frost) => frost.inputs(),
            Self::Life(life) => life.inputs(),
        }
    }
}

impl Default for ModelOptions {
    fn default() -> Self {
        FrostOptions::default().into()
    }
}

impl From<FrostOptions> for ModelOptions {
    fn from(frost: FrostOptions) -> Self {
        Self::Frost(frost)
    }
}

impl From<LifeOptions> for ModelOptions {
    fn from(life: LifeOptions) -> Self {
        Self::Life(life)
    }
}

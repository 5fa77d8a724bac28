//! What the user asks for. Nothing here has been checked against anything else yet.

use std::num::{NonZeroU16, NonZeroUsize};

use super::output::Output;
use crate::film::FrostOptions;
use crate::grid::Size;
use crate::input::Input;
use crate::life::LifeOptions;
use crate::picture::{Color, Resolution, Scale, Theme};
use crate::simd::Simd;
use crate::timeline::Pace;

/// A run and its outputs. Clone it to make several runs that differ a little.
///
/// Most fields are named after the flags of `simfrost-render`, and error messages speak of those
/// flags. `outputs` is `--out`, `--stats` and `--maps`, and `pace` is `--every` or `--duration`. `None`
/// stands for the flag's default.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Which automaton to run, and how it starts.
    pub model: ModelOptions,
    /// The grid. By default 320×180 for frost and 160×90 for a Life soup.
    pub size: Option<Size>,
    /// Fixes every random choice. It starts as 0.
    pub seed: u64,
    /// Stop after this many ticks.
    pub ticks: Option<u64>,
    /// Everything that the run writes. With none, only the [`Summary`](crate::Summary) is made.
    pub outputs: Vec<Output>,
    /// Which ticks become frames. By default 8 seconds of frost, and every tick of Life.
    pub pace: Option<Pace>,
    /// Frames a second. By default 25 for frost and 15 for Life.
    pub fps: Option<f64>,
    /// Extra seconds on the last frame. By default 2 for frost and 0 for Life.
    pub hold: Option<f64>,
    /// How many times a GIF or WebP plays. By default for ever.
    pub plays: Option<NonZeroU16>,
    /// Pixels a cell. By default the most that keep the picture within 800 pixels.
    pub scale: Option<Scale>,
    /// The picture's exact size, in place of `scale`. Without `size`, the grid takes its shape.
    pub resolution: Option<Resolution>,
    /// Whether to draw lines between Life's cells, or round frost's neighborhoods. By default Life
    /// has them from 8 pixels a cell, except in [`Theme::Classic`].
    pub grid: Option<bool>,
    /// Write the tick, and Life's population, in a corner of each picture.
    pub counter: bool,
    /// The tick of the first frame. It starts as 0.
    pub from: u64,
    /// `--loop`: frost melts back to its first frame, and Life shows one period of what is in view.
    pub looping: bool,
    /// The colours.
    pub theme: Theme,
    /// Replaces the theme's background.
    pub background: Option<Color>,
    /// Unless empty, replaces the theme's colours of ice or live cells.
    pub colors: Vec<Color>,
    /// The most bytes that a GIF or WebP may take.
    pub max_size: Option<u64>,
    /// Text to store in each GIF, WebP, PNG, SVG and movie.
    pub comment: Option<String>,
    /// By default one for each core. It never changes a result.
    pub threads: Option<NonZeroUsize>,
    /// The vector instructions. They never change a result.
    pub simd: Simd,
}

impl Options {
    /// The defaults for [`FrostOptions`] or [`LifeOptions`], with seed 0 and no output.
    pub fn new(model: impl Into<ModelOptions>) -> Self {
        Self {
            model: model.into(),
            size: None,
            seed: 0,
            ticks: None,
            outputs: Vec::new(),
            pace: None,
            fps: None,
            hold: None,
            plays: None,
            scale: None,
            resolution: None,
            grid: None,
            counter: false,
            from: 0,
            looping: false,
            theme: Theme::default(),
            background: None,
            colors: Vec::new(),
            max_size: None,
            comment: None,
            threads: None,
            simd: Simd::default(),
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
    /// Every file and stream that it reads.
    pub(super) fn inputs(&self) -> Vec<&Input> {
        match self {
            Self::Frost(frost) => frost.inputs(),
            Self::Life(life) => life.pattern.iter().collect(),
        }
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

//! Which ticks become frames, and how long frames last.

use std::num::NonZeroU64;

use crate::error::{Error, Result};

const MAX_FRAMES: f64 = 1_000_000.0;

/// Which ticks become frames. The first frame is tick 0 and the last is the final grid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Pace {
    /// Ticks 0, N, 2N… and the last.
    Every(NonZeroU64),
    /// As many frames as fill this many seconds. Frost spaces them by growth, and Life evenly.
    Duration(f64),
}

/// A [`Pace`] that has been checked.
#[derive(Clone, Copy)]
pub(crate) enum Cadence {
    Every(NonZeroU64),
    Frames(u64),
    /// No output wants more than the last grid.
    LastOnly,
}

impl Cadence {
    pub fn new(pace: Pace, timing: Timing) -> Result<Self> {
        let seconds = match pace {
            Pace::Every(step) => return Ok(Self::Every(step)),
            Pace::Duration(seconds) => seconds,
        };
        let (fps, frames) = (timing.fps, (seconds * timing.fps).round());
        let fault = if frames > MAX_FRAMES {
            format!(
                "is past the limit of 1,000,000 frames: at most {} at {fps} fps",
                (MAX_FRAMES / fps).floor()
            )
        } else if frames >= 1.0 {
            return Ok(Self::Frames(frames as u64));
        } else {
            format!(
                "gives no frame at {fps} fps; use seconds, such as {}",
                (2.0 / fps).ceil().max(8.0)
            )
        };
        Err(Error::options(format!("--duration {seconds} {fault}")))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Timing {
    pub fps: f64,
    /// Extra seconds on the last frame.
    pub hold: f64,
}

impl Timing {
    pub fn new(fps: f64, hold: f64) -> Result<Self> {
        if !(0.01..=1000.0).contains(&fps) {
            let fix = "use at least 0.01 and at most 1000 frames a second, such as 25";
            return Err(Error::options(format!("--fps {fps}: {fix}")));
        }
        if !(0.0..=3600.0).contains(&hold) {
            let fix = "use at least 0 and at most 3600 seconds, such as 2";
            return Err(Error::options(format!("--hold {hold}: {fix}")));
        }
        Ok(Self { fps, hold })
    }
}

#[derive(Clone)]
pub(crate) enum Schedule {
    /// Ticks 0, N, 2N… and the last, which may not be known yet.
    Every { step: NonZeroU64, last_tick: Option<u64> },
    /// These ticks, in order. Some may repeat.
    Listed(Vec<u64>),
    /// Evenly spread picks from another schedule, with its first and last.
    Thinned { whole: Box<Schedule>, from: u64, kept: u64 },
}

impl Schedule {
    pub fn last_only() -> Self {
        Self::Listed(vec![u64::MAX])
    }

    /// `frames` frames at even steps. If ticks are fewer, each is shown equally long.
    pub fn even(frames: u64, last_tick: u64) -> Self {
        let tick = |frame| match frames > last_tick {
            true => frame * (last_tick + 1) / frames,
            false => spread(frame, frames, last_tick),
        };
        Self::Listed((0..frames).map(tick).collect())
    }

    /// `frames` frames at even steps of `progress`, which rises from 0 to 1 over the ticks.
    pub fn paced(frames: u64, last_tick: u64, progress: impl Fn(u64) -> f64) -> Self {
        if frames > last_tick || frames == 1 {
            return Self::even(frames, last_tick);
        }
        let mut ticks = vec![0];
        for frame in 1..frames - 1 {
            // No tick is shown twice, and each later frame is left a tick of its own.
            let (mut low, mut high) =
                (ticks[ticks.len() - 1] + 1, last_tick - (frames - 1 - frame));
            while low < high {
                let middle = low + (high - low) / 2;
                match progress(middle) < frame as f64 / (frames - 1) as f64 {
                    true => low = middle + 1,
                    false => high = middle,
                }
            }
            ticks.push(low);
        }
        ticks.push(last_tick);
        Self::Listed(ticks)
    }

    pub fn frames(&self) -> Option<u64> {
        match self {
            Self::Every { step, last_tick } => {
                last_tick.map(|last| last.div_ceil(step.get()).saturating_add(1))
            }
            Self::Listed(ticks) => Some(ticks.len() as u64),
            Self::Thinned { kept, .. } => Some(*kept),
        }
    }

    /// The tick to run to for a frame. The run may end before it.
    pub fn tick_of(&self, frame: u64) -> u64 {
        match self {
            Self::Every { step, .. } => frame.saturating_mul(step.get()),
            Self::Listed(ticks) => ticks[frame as usize],
            Self::Thinned { whole, from, kept } => whole.tick_of(spread(frame, *kept, from - 1)),
        }
    }
}

/// Number `index` of `count` values spread from 0 to `last`. A single value is `last`.
fn spread(index: u64, count: u64, last: u64) -> u64 {
    let gaps = u128::from(count - 1);
    (u128::from(index) * u128::from(last) + gaps / 2).checked_div(gaps).map_or(last, |at| at as u64)
}

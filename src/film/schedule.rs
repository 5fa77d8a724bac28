//! Which ticks become frames.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use crate::frost::first_tick_with;
use crate::timeline::Slot;

pub(super) enum Schedule {
    /// Every `step` ticks from the first, and the last, which may not be known yet.
    Every { first_tick: u64, step: NonZeroU64, last_tick: Option<u64> },
    /// These ticks, in order. Some may repeat.
    Listed(Vec<u64>),
    /// The same, each with the fraction of it that is shown.
    Gradual(Vec<(u64, f64)>),
}

impl Schedule {
    /// `frames` frames at even steps. If ticks are fewer, each is shown equally long.
    pub fn even(frames: u64, ticks: RangeInclusive<u64>) -> Self {
        let (first, last) = ticks.into_inner();
        let Some(span) = last.checked_sub(first) else { return Self::Listed(vec![last]) };
        let tick = |frame| match frames > span {
            true => first + frame * (span + 1) / frames,
            false => first + spread(frame, frames, span),
        };
        Self::Listed((0..frames).map(tick).collect())
    }

    /// The first two of `frames` frames are a tick apart, and the step grows by a constant factor.
    pub fn accelerating(frames: u64, ticks: RangeInclusive<u64>) -> Self {
        let (first, last) = (*ticks.start(), *ticks.end());
        if frames < 3 || frames > last.saturating_sub(first) {
            return Self::even(frames, ticks);
        }
        // The ticks up to a frame, if each step is e to the power of `rate` times the last.
        let sum = |rate: f64, frame: u64| libm::expm1(rate * frame as f64) / libm::expm1(rate);
        let halve = |(low, high): (f64, f64), _| match (low + high) / 2.0 {
            middle if sum(middle, frames - 1) < (last - first) as f64 => (middle, high),
            middle => (low, middle),
        };
        let (_, rate) = (0..100).fold((0.0, 45.0), halve);
        let tick = |frame| first.saturating_add(sum(rate, frame).round() as u64).min(last);
        Self::Listed((0..frames - 1).map(tick).chain([last]).collect())
    }

    /// `frames` frames at even steps of `progress`, which rises over the ticks and ends at 1.
    pub fn paced(frames: u64, ticks: RangeInclusive<u64>, progress: impl Fn(u64) -> f64) -> Self {
        let (first, last) = (*ticks.start(), *ticks.end());
        if frames > last.saturating_sub(first) || frames == 1 {
            return Self::even(frames, ticks);
        }
        let start = progress(first);
        let mut ticks = vec![first];
        for frame in 1..frames - 1 {
            // No tick is shown twice, and each later frame is left a tick of its own.
            let free = ticks[ticks.len() - 1] + 1..=last - (frames - 1 - frame);
            let goal = start + (1.0 - start) * (frame as f64 / (frames - 1) as f64);
            ticks.push(first_tick_with(free, |tick| progress(tick) >= goal));
        }
        ticks.push(last);
        Self::Listed(ticks)
    }

    pub fn frames(&self) -> Option<u64> {
        match self {
            Self::Every { first_tick, step, last_tick } => last_tick.map(|last| {
                last.saturating_sub(*first_tick).div_ceil(step.get()).saturating_add(1)
            }),
            Self::Listed(ticks) => Some(ticks.len() as u64),
            Self::Gradual(moments) => Some(moments.len() as u64),
        }
    }

    /// A thinned film has fewer slots than this has frames, and takes an even spread of them.
    fn frame_in(&self, Slot { number, count, .. }: Slot) -> u64 {
        self.frames().map_or(number, |frames| spread(number, count, frames - 1))
    }

    pub fn moment_in(&self, slot: Slot) -> (u64, f64) {
        self.moment_of(self.frame_in(slot))
    }

    /// The ticks a frame, over the last few frames, so that rounding does not show.
    pub fn pace_in(&self, slot: Slot) -> f32 {
        let last = self.frame_in(slot).max(1).min(self.frames().unwrap_or(u64::MAX) - 1);
        let first = last.saturating_sub(4);
        (self.moment_of(last).0 - self.moment_of(first).0) as f32 / (last - first).max(1) as f32
    }

    pub fn moment_of(&self, frame: u64) -> (u64, f64) {
        match self {
            Self::Every { first_tick, step, .. } => {
                (first_tick.saturating_add(frame.saturating_mul(step.get())), 1.0)
            }
            Self::Listed(ticks) => (ticks[frame as usize], 1.0),
            Self::Gradual(moments) => moments[frame as usize],
        }
    }
}

/// Number `index` of `count` values spread from 0 to `last`. A single value is `last`.
fn spread(index: u64, count: u64, last: u64) -> u64 {
    let gaps = u128::from(count - 1);
    (u128::from(index) * u128::from(last) + gaps / 2).checked_div(gaps).map_or(last, |at| at as u64)
}

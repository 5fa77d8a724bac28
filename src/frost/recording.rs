//! A run made once without drawing, to pace its film and to replay it.

use std::ops::RangeInclusive;

use super::{History, Run};
use crate::error::Result;
use crate::summary::Stop;

pub(crate) struct Recording {
    pub history: History,
    pub last_tick: u64,
    pub stop: Stop,
}

impl Recording {
    /// `progress` is told how far along it is, and may stop it.
    pub fn of(mut run: Run, progress: impl Fn(f64) -> Result<()>) -> Result<Self> {
        let mut history = History::default();
        loop {
            if let Some(stop) = run.stop() {
                return Ok(Self { history, last_tick: run.tally.tick, stop });
            }
            run.advance_towards(u64::MAX);
            run.latest().for_each(|(tick, cells)| history.push(tick, cells));
            progress(run.limits.share_done(&run.tally))?;
        }
    }

    /// How far along the picture looks at `tick`, from 0 to 1.
    ///
    /// By area alone the first sprouts would flash by, and by radius alone the end would rush, so
    /// it is both. A trace of plain time spaces the frames where nothing freezes.
    pub fn progress(&self, tick: u64) -> f64 {
        const TIME_WEIGHT: f64 = 0.01;
        let time = tick as f64 / self.last_tick.max(1) as f64;
        let area = match self.history.len() {
            0 => return time,
            total => self.history.frozen_by(tick) as f64 / total as f64,
        };
        (1.0 - TIME_WEIGHT) * (area + area.sqrt()) / 2.0 + TIME_WEIGHT * time
    }

    /// The same, when only a fraction of what `tick` froze is shown.
    pub fn progress_within(&self, tick: u64, fraction: f64) -> f64 {
        let before = self.progress(tick.saturating_sub(1));
        before + (self.progress(tick) - before) * fraction
    }

    /// The tick, and the fraction of it, that is `share` of the way from `first` to the end.
    pub fn moment_at(&self, share: f64, first: u64) -> (u64, f64) {
        let first = first.min(self.last_tick);
        let goal = self.progress(first) + (1.0 - self.progress(first)) * share;
        match first_tick_with(first..=self.last_tick, |tick| self.progress(tick) >= goal) {
            _ if share == 1.0 => (self.last_tick, 1.0),
            tick if tick == first => (tick, 1.0),
            tick => {
                let before = self.progress(tick - 1);
                (tick, ((goal - before) / (self.progress(tick) - before)).min(1.0))
            }
        }
    }
}

/// The first of `ticks` from which `is_reached` holds, or else the last.
pub(crate) fn first_tick_with(ticks: RangeInclusive<u64>, is_reached: impl Fn(u64) -> bool) -> u64 {
    let (mut low, mut high) = ticks.into_inner();
    while low < high {
        let middle = low + (high - low) / 2;
        if is_reached(middle) { high = middle } else { low = middle + 1 }
    }
    low
}

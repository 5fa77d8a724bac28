//! From options to a checked setup: the part of planning that knows no file.

use std::num::NonZeroU64;

use crate::error::{Error, Result};
use crate::film::{FrostSetup, LifeSetup, Needs, Settings, Setup, rules};
use crate::grid::Size;
use crate::media::footage::Footage;
use crate::monitor::Monitor;
use crate::options::{FrostOptions, ModelOptions, Options};
use crate::picture::{Colors, Resolution};
use crate::timeline::{Pace, Timing};

/// What the outputs ask of a run, beside its options.
#[derive(Clone, Copy, Default)]
pub(super) struct Demands {
    pub needs: Needs,
    /// The default size, if it is a terminal's.
    pub window: Option<Size>,
    pub needs_sound: bool,
    pub has_sequence: bool,
    pub is_replayed: bool,
}

impl Options {
    /// Wrong options are refused here. The only input that is opened is footage, which sets the times.
    pub(super) fn settings(&self, demands: Demands, monitor: Monitor) -> Result<Settings> {
        let Demands { needs, window, needs_sound, has_sequence, is_replayed } = demands;
        let Self { size, seed, ticks, scale, grid, counter, from, looping, .. } = *self;
        if let Some(conflict) = rules::first_conflict(self, needs.any()) {
            return Err(Error::options(conflict.message));
        } else if let Some(ticks) = ticks.filter(|&ticks| ticks < from) {
            return Err(Error::options(format!(
                "--ticks {ticks} is before --from {from}; it names the last tick, so use {from} or more"
            )));
        }
        let colors = Colors::new(self.theme, self.background, &self.colors)?;
        let footage = match &self.model {
            ModelOptions::Frost(FrostOptions { backdrop: Some(input), .. }) => {
                Footage::open(input, needs_sound, monitor.cancel)?
            }
            _ => None,
        };
        Ok(Settings {
            size,
            window,
            seed,
            ticks,
            level: self.simd.level()?,
            colors,
            scale,
            resolution: self.resolution.map(Resolution::size),
            grid,
            counter,
            from,
            looping,
            timing: self.timing(footage.as_ref(), has_sequence)?,
            footage,
            needs,
            is_replayed,
        })
    }

    /// Reads the inputs, and lays out the first grid.
    pub(super) fn setup(&self, settings: Settings, monitor: Monitor) -> Result<Box<dyn Setup>> {
        Ok(match &self.model {
            ModelOptions::Frost(frost) => Box::new(FrostSetup::new(frost, settings, monitor)?),
            ModelOptions::Life(life) => Box::new(LifeSetup::new(life, settings, monitor)?),
        })
    }

    /// With the defaults of its model, or of its footage.
    fn timing(&self, footage: Option<&Footage>, has_sequence: bool) -> Result<Timing> {
        let (is_frost, delay, melt) = match &self.model {
            ModelOptions::Frost(frost) => (true, frost.delay, frost.melt),
            ModelOptions::Life(_) => (false, None, None),
        };
        let times = footage.map(|footage| footage.facts.times);
        let (fps, pace, hold) = match times {
            Some(times) => (times.fps, None, None),
            None if is_frost => (25.0, Some(Pace::Duration(8.0)), Some(2.0)),
            None => (15.0, Some(Pace::Every(NonZeroU64::MIN)), None),
        };
        let given = Timing {
            fps: self.fps.unwrap_or(fps),
            delay,
            melt,
            pace: self.pace,
            hold: self.hold.or(hold),
            looping: self.looping && is_frost,
            clip: times.map(|times| times.seconds),
            numbers_hold: has_sequence && self.hold.is_some(),
        };
        Ok(Timing { pace: self.pace.or(pace), ..given.checked()? })
    }
}

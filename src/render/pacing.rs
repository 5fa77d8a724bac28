//! What the options say of time, with the defaults of each model and of footage.

use std::num::NonZeroU64;

use crate::error::Result;
use crate::footage::Footage;
use crate::format::gif;
use crate::scene::{Pace, Timing};

#[derive(Clone, Copy)]
pub(super) struct Pacing {
    pub fps: Option<f64>,
    pub hold: Option<f64>,
    pub pace: Option<Pace>,
    pub looping: bool,
}

impl Pacing {
    pub fn with_defaults(
        self,
        is_frost: bool,
        footage: Option<&Footage>,
        is_gif_alone: bool,
    ) -> Result<(Timing, Pace)> {
        let (fps, hold) = match footage.map(|footage| footage.facts.times.fps) {
            Some(fps) if is_gif_alone => (fps / (fps / gif::MAX_FPS).ceil(), 0.0),
            Some(fps) => (fps, 0.0),
            None if is_frost => (25.0, 2.0),
            None => (15.0, 0.0),
        };
        let timing = Timing::new(self.fps.unwrap_or(fps), self.hold.unwrap_or(hold))?;
        let pace = match (self.pace, footage) {
            (Some(pace), _) => pace.checked(timing)?,
            (None, Some(footage)) => {
                timing.growth_within(footage.frames_at(timing.fps), self.looping)?
            }
            (None, None) if is_frost => Pace::Duration(8.0),
            (None, None) => Pace::Every(NonZeroU64::MIN),
        };
        Ok((timing, pace))
    }
}

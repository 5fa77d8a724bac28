//! The options once they are checked, with what follows from them for both models.

use std::num::NonZeroU64;

use fearless_simd::Level;

use super::{Demands, Needs, Products, first_conflict};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::media::footage::Footage;
use crate::options::Options;
use crate::picture::{Colors, Resolution, Scale, View};
use crate::timeline::{Pace, Timing};

pub(crate) struct Settings {
    pub options: Options,
    pub needs: Needs,
    pub demands: Demands,
    pub level: Level,
    pub colors: Colors,
    pub timing: Timing,
    /// The backdrop, if it is a movie.
    pub footage: Option<Footage>,
    pub cancel: Cancel,
}

impl Settings {
    /// The only input that is opened is footage, which sets the times.
    pub(super) fn new(
        options: Options,
        needs: Needs,
        demands: Demands,
        cancel: &Cancel,
    ) -> Result<Self> {
        let from = options.from;
        if let Some(conflict) = first_conflict(&options, needs.any()) {
            return Err(Error::options(conflict.message));
        } else if let Some(ticks) = options.ticks.filter(|&ticks| ticks < from) {
            return Err(Error::options(format!(
                "--ticks {ticks} is before --from {from}; it names the last tick, so use {from} or more"
            )));
        }
        let colors = Colors::new(options.theme, options.background, &options.colors)?;
        let backdrop = options.model.frost().and_then(|frost| frost.backdrop.as_ref());
        let footage =
            backdrop.map_or(Ok(None), |input| Footage::open(input, demands.has_movie, cancel))?;
        let (level, timing) = (options.simd.level()?, timing(&options, footage.as_ref(), demands)?);
        Ok(Self { options, needs, demands, level, colors, timing, footage, cancel: cancel.clone() })
    }

    pub(super) fn resolution(&self) -> Option<Size> {
        self.options.resolution.map(Resolution::size)
    }

    /// The view of this many cells as squares, if its picture is within the limit.
    pub(super) fn view_of(&self, cells: Size) -> Result<View> {
        let scale = self.options.scale.filter(|_| self.needs.any().intersects(Products::DRAWN));
        Ok(match (self.resolution(), scale) {
            (Some(picture), _) => View::fitted(cells, picture),
            (None, Some(scale)) => View::scaled(cells, scale.checked_for(cells)?),
            (None, None) => View::scaled(cells, Scale::default_for(cells)),
        })
    }

    pub(super) fn check_lines(&self, view: View) -> Result<()> {
        let has_lines =
            self.options.grid == Some(true) && self.needs.any().contains(Products::PICTURE);
        if has_lines && view.is_sharp() && !view.has_room_for_lines() {
            let fix = if self.options.scale.is_some() {
                "--scale 2 or more"
            } else {
                "a smaller --size or a larger picture"
            };
            return Err(Error::options(format!(
                "--grid on needs 2 pixels a cell or more, and the scale is {}; use {fix}",
                view.scale()
            )));
        }
        Ok(())
    }
}

/// With the defaults of its model, or of its footage.
fn timing(options: &Options, footage: Option<&Footage>, demands: Demands) -> Result<Timing> {
    let (frost, times) = (options.model.frost(), footage.map(|footage| footage.facts.times));
    let (fps, pace, hold) = match times {
        Some(times) => (times.fps, None, None),
        None if frost.is_some() => (25.0, Some(Pace::Duration(8.0)), Some(2.0)),
        None => (15.0, Some(Pace::Every(NonZeroU64::MIN)), None),
    };
    let given = Timing {
        fps: options.fps.unwrap_or(fps),
        delay: frost.and_then(|frost| frost.delay),
        melt: frost.and_then(|frost| frost.melt),
        pace: options.pace,
        hold: options.hold.or(hold),
        looping: options.looping && frost.is_some(),
        clip: times.map(|times| times.seconds),
        numbers_hold: demands.has_sequence && options.hold.is_some(),
    };
    Ok(Timing { pace: options.pace.or(pace), ..given.checked()? })
}

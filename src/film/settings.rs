//! The options that both models share, and what the outputs will ask of the run.

use fearless_simd::Level;

use super::needs::{Needs, Products};
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::media::footage::Footage;
use crate::picture::{Colors, Scale, View};
use crate::timeline::Timing;

pub(crate) struct Settings {
    pub size: Option<Size>,
    /// The default size, if it is a terminal's.
    pub window: Option<Size>,
    pub seed: u64,
    pub ticks: Option<u64>,
    pub level: Level,
    pub colors: Colors,
    pub scale: Option<Scale>,
    pub resolution: Option<Size>,
    pub grid: Option<bool>,
    pub counter: bool,
    pub from: u64,
    pub looping: bool,
    pub timing: Timing,
    /// The backdrop, if it is a movie.
    pub footage: Option<Footage>,
    pub needs: Needs,
    /// Whether the scene will be played several times, to fit a size limit.
    pub is_replayed: bool,
}

impl Settings {
    /// The view of this many cells as squares, if its picture is within the limit.
    pub(super) fn view_of(&self, cells: Size) -> Result<View> {
        let scale = self.scale.filter(|_| self.needs.any().intersects(Products::DRAWN));
        Ok(match (self.resolution, scale) {
            (Some(picture), _) => View::fitted(cells, picture),
            (None, Some(scale)) => View::scaled(cells, scale.checked_for(cells)?),
            (None, None) => View::scaled(cells, Scale::default_for(cells)),
        })
    }

    pub(super) fn check_lines(&self, view: View) -> Result<()> {
        let has_lines = self.grid == Some(true) && self.needs.any().contains(Products::PICTURE);
        if has_lines && view.is_sharp() && !view.has_room_for_lines() {
            let fix = if self.scale.is_some() {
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

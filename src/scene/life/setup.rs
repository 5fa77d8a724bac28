//! Checks Life's options, reads its pattern, and fits a view to the picture.

use crate::error::{Error, Result};
use crate::grid::{Rect, Size};
use crate::life::LifeOptions;
use crate::life::start::{self, FirstWorld, StartContext};
use crate::monitor::Monitor;
use crate::picture::{Scale, View};
use crate::scene::{Parts, Settings};

/// About how many cells a soup has when it takes the shape of `--resolution`.
const SOUP_CELLS: usize = 14_400;

pub(crate) struct LifeSetup {
    pub(super) settings: Settings,
    pub(super) start: FirstWorld,
    pub(super) until_settled: bool,
    /// The view of a soup that takes its size from the picture.
    filling: Option<View>,
    /// The view before looking ahead, if pictures are made.
    pub(super) first_view: Option<View>,
}

impl LifeSetup {
    pub fn new(options: &LifeOptions, settings: Settings, monitor: Monitor) -> Result<Self> {
        if options.until_settled && settings.looping {
            return Err(Error::options("--loop cannot go with --until settled; drop one of them"));
        }
        let Settings { size, window, seed, level, .. } = settings;
        let filling = settings.resolution.map(|picture| View::filling(picture, SOUP_CELLS));
        let soup_size = filling.map(|view| view.cells()).or(window);
        let start = start::build(options, &StartContext { size, soup_size, seed, level })?;
        start.warnings.iter().for_each(|warning| monitor.warn(warning));
        if start.world.rule().is_born_from_nothing() && settings.needs.any().contains(Parts::RULE) {
            monitor.warn(start::B0_WARNING);
        }

        let is_filling = |view: &View| {
            size.is_none() && options.pattern.is_none() && start.view == Some(view.cells().into())
        };
        let setup = Self {
            first_view: None,
            filling: filling.filter(is_filling),
            until_settled: options.until_settled,
            settings,
            start,
        };
        // Looking ahead can only widen the view, so what is refused now would be refused later.
        let least_area =
            setup.start.view.unwrap_or_else(|| setup.start.world.extent().with_margin(1));
        let view = setup.view(least_area)?;
        setup.settings.check_lines(view)?;
        let has_pictures = setup.settings.needs.any().contains(Parts::PICTURE);
        Ok(Self { first_view: has_pictures.then_some(view), ..setup })
    }

    /// The view in which `area` is seen.
    pub(super) fn view(&self, area: Rect) -> Result<View> {
        /// A larger pattern on the open plane is mostly empty, so a larger picture only costs time.
        const MAX_OPEN_SIDE: usize = 1920;
        let Settings { resolution, scale, .. } = self.settings;
        let size = Size { width: area.width() as usize, height: area.height() as usize };
        let longer_side = size.longer_side();
        let view = match (self.filling, resolution) {
            (Some(filling), _) => filling,
            (_, Some(picture)) if self.start.view.is_none() => View::fitted(size, picture).filled(),
            (_, None)
                if scale.is_none()
                    && self.start.world.grid().is_none()
                    && longer_side > MAX_OPEN_SIDE =>
            {
                View::scaled(
                    size,
                    Scale { magnify: 1, shrink: longer_side.div_ceil(MAX_OPEN_SIDE) },
                )
            }
            _ => self.settings.view_of(size)?,
        };
        Ok(view.centered_on(area))
    }
}

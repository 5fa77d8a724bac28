//! Checks Life's options, reads its pattern, and fits a view to the picture.

use crate::error::{Error, Result};
use crate::grid::{Rect, Size};
use crate::life::LifeOptions;
use crate::life::start::{self, FirstWorld, StartContext};
use crate::monitor::Monitor;
use crate::picture::{Layout, Scale};
use crate::scene::{Parts, Settings};

/// About how many cells a soup has when it takes the shape of `--resolution`.
const SOUP_CELLS: usize = 14_400;

pub(crate) struct LifeSetup {
    pub(super) settings: Settings,
    pub(super) start: FirstWorld,
    pub(super) until_settled: bool,
    /// The layout of a soup that takes its size from the picture.
    filling: Option<Layout>,
    /// The layout before looking ahead, if pictures are made.
    pub(super) first_layout: Option<Layout>,
}

impl LifeSetup {
    pub fn new(options: &LifeOptions, settings: Settings, monitor: Monitor) -> Result<Self> {
        if options.until_settled && settings.looping {
            return Err(Error::options("--loop cannot go with --until settled; drop one of them"));
        }
        let Settings { size, window, seed, level, .. } = settings;
        let filling = settings.resolution.map(|picture| Layout::filling(picture, SOUP_CELLS));
        let soup_size = filling.map(|layout| layout.view).or(window);
        let start = start::build(options, &StartContext { size, soup_size, seed, level })?;
        start.warnings.iter().for_each(|warning| monitor.warn(warning));
        if start.world.rule().is_born_from_nothing() && settings.needs.any().contains(Parts::RULE) {
            monitor.warn(start::B0_WARNING);
        }

        let is_filling = |layout: &Layout| {
            size.is_none() && options.pattern.is_none() && start.view == Some(layout.view.into())
        };
        let setup = Self {
            first_layout: None,
            filling: filling.filter(is_filling),
            until_settled: options.until_settled,
            settings,
            start,
        };
        // Looking ahead can only widen the view, so what is refused now would be refused later.
        let least_area =
            setup.start.view.unwrap_or_else(|| setup.start.world.extent().with_margin(1));
        let (_, layout) = setup.view(least_area)?;
        setup.settings.check_lines(layout)?;
        let has_pictures = setup.settings.needs.any().contains(Parts::PICTURE);
        Ok(Self { first_layout: has_pictures.then_some(layout), ..setup })
    }

    /// The cells to show so that `area` is seen, and where they lie in the picture.
    pub(super) fn view(&self, area: Rect) -> Result<(Rect, Layout)> {
        /// A larger pattern on the open plane is mostly empty, so a larger picture only costs time.
        const MAX_OPEN_SIDE: usize = 1920;
        let Settings { resolution, scale, .. } = self.settings;
        let size = Size { width: area.width() as usize, height: area.height() as usize };
        let longer_side = size.width.max(size.height);
        let layout = match (self.filling, resolution) {
            (Some(filling), _) => filling,
            (_, Some(picture)) if self.start.view.is_none() => {
                Layout::fitted(size, picture).filled()
            }
            (_, None)
                if scale.is_none()
                    && self.start.world.grid().is_none()
                    && longer_side > MAX_OPEN_SIDE =>
            {
                Layout::scaled(
                    size,
                    Scale { magnify: 1, shrink: longer_side.div_ceil(MAX_OPEN_SIDE) },
                )
            }
            _ => self.settings.layout_for(size)?,
        };
        Ok((area.centered_in(layout.view), layout))
    }
}

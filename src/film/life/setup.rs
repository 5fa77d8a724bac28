//! Checks Life's options, reads its pattern, and fits a view to the picture.

use std::sync::Arc;

use super::camera;
use crate::error::{Error, Result};
use crate::film::{Products, Settings};
use crate::grid::{Rect, Size};
use crate::life::start::{self, FirstWorld, StartContext};
use crate::life::{LifeOptions, Viewpoint};
use crate::monitor::Monitor;
use crate::picture::{Scale, View};

/// About how many cells a soup has when it takes the shape of `--resolution`.
const SOUP_CELLS: usize = 14_400;

pub(in crate::film) struct LifeSetup {
    pub(super) settings: Arc<Settings>,
    pub(super) start: FirstWorld,
    pub(super) until_settled: bool,
    pub(super) viewpoints: Vec<Viewpoint>,
    pub(super) accelerates: bool,
    /// Looking ahead can only widen it.
    pub(super) least_view: View,
}

impl LifeSetup {
    pub fn new(options: &LifeOptions, settings: Arc<Settings>, monitor: Monitor) -> Result<Self> {
        if options.view.len() > 2 {
            return Err(Error::options(
                "--view is given once, or twice for a move from the first to the second",
            ));
        }
        let (size, seed, level) = (settings.options.size, settings.options.seed, settings.level);
        let filling = settings.resolution().map(|picture| View::filling(picture, SOUP_CELLS));
        let soup_size = filling.map(|view| view.grid_size()).or(settings.demands.window);
        let start = start::build(options, &StartContext { size, soup_size, seed, level })?;
        start.world.warnings().iter().for_each(|warning| monitor.warn(warning));
        if start.world.is_unlike_golly() && settings.needs.any().contains(Products::WORLD) {
            monitor.warn("Golly has no dead edges under a rule with B0, so only SimFrost runs this file as it is meant; --edges wrap suits both");
        }

        let is_soup = size.is_none() && options.pattern.is_none();
        let least_view = match filling.filter(|view| is_soup && start.view == Some(view.area)) {
            _ if !options.view.is_empty() => {
                camera::first_view(options.view[0], &start.world, settings.resolution())
            }
            Some(filling) => filling,
            None => view(
                &settings,
                &start,
                start.view.unwrap_or_else(|| start.world.extent().with_margin(1)),
            )?,
        };
        settings.check_lines(least_view)?;
        let LifeOptions { until_settled, accelerate: accelerates, .. } = *options;
        Ok(Self {
            settings,
            start,
            until_settled,
            viewpoints: options.view.clone(),
            accelerates,
            least_view,
        })
    }

    /// What is in view, if the flags have fixed that.
    pub(super) fn fixed_area(&self) -> Option<Rect> {
        let is_aimed = matches!(self.viewpoints[..], [only] if only.aim().is_some());
        if is_aimed { Some(self.least_view.area) } else { self.start.view }
    }

    /// The view in which `area` is seen, unless the start has fixed another.
    pub(super) fn view(&self, area: Rect) -> Result<View> {
        self.fixed_area()
            .map_or_else(|| view(&self.settings, &self.start, area), |_| Ok(self.least_view))
    }
}

fn view(settings: &Settings, start: &FirstWorld, area: Rect) -> Result<View> {
    /// A larger pattern on the open plane is mostly empty, so a larger picture only costs time.
    const MAX_OPEN_SIDE: usize = 1920;
    let size = Size { width: area.width() as usize, height: area.height() as usize };
    let scale = Scale { magnify: 1, shrink: size.longer_side().div_ceil(MAX_OPEN_SIDE) };
    let is_too_large = start.world.grid().is_none() && scale.shrink > 1;
    let view = match settings.resolution() {
        Some(picture) if start.view.is_none() => View::fitted(size, picture).filled(),
        None if settings.options.scale.is_none() && is_too_large => View::scaled(size, scale),
        _ => settings.view_of(size)?,
    };
    Ok(view.centered_on(area))
}

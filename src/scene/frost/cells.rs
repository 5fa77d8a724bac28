//! The cells look: a square for each cell, with ice coloured by how much had frozen before it.

use std::borrow::Cow;
use std::sync::Arc;

use crate::frost::{Cell, Point, Simulation};
use crate::grid::{Bitmap, set_bits};
use crate::picture::{Color, Colors, GridLines, Palette, Picture, Raster, View, ZoomOut};
use crate::random::mix;
use crate::scene::{Characters, Settings};

// Indices into the palette. Vacuum is 0, and the ages follow these.
const VAPOR: u8 = 1;
const FIRST_ICE: u8 = 2;

/// With vacuum, vapor, the first ice and a GIF's clear index, this fills six bits.
const AGES: u8 = 60;

/// Keeps a palette index for each cell.
pub(super) struct CellPainter {
    palette: Palette,
    ice: Raster,
    ages: u8,
    /// How many frozen cells the ramp is spread over.
    span: u64,
    /// The percent of the cells in which vapor is drawn.
    vapor_percent: u64,
}

impl CellPainter {
    pub fn new(first_ice: &Bitmap, colors: &Colors, span: u64, vapor_percent: u64) -> Self {
        let ages = if colors.by_age { AGES } else { 0 };
        let mut palette = Palette::new(colors, if vapor_percent > 0 { FIRST_ICE } else { 0 });
        let first_color = colors.ice_color.map_or(Some(colors.first_ice), Color::rgb);
        palette.push(colors.vapor);
        palette.push(first_color.unwrap_or(colors.first_ice));
        // With no ages, later ice shares the first ice's entry, unless the user has set that apart.
        if ages == 0 && colors.ice_color.is_some() {
            palette.push(colors.first_ice);
        }
        for age in 0..ages {
            palette.push(colors.along_ramp(f64::from(age) / f64::from(AGES - 1)));
        }

        let mut ice = Raster::new(first_ice.size());
        if first_color.is_some() {
            first_ice.ones().for_each(|(x, y)| ice.row_mut(y)[x] = FIRST_ICE);
        }
        Self { ages: palette.colors.len() as u8 - 1 - FIRST_ICE, palette, ice, span, vapor_percent }
    }

    fn shows_vapor(&self) -> bool {
        self.vapor_percent > 0
    }

    /// Colours the cells of one tick, by the end of which `frozen` cells had frozen.
    pub fn freeze(&mut self, cells: &[Point], frozen: u64) {
        let (before, ages) = (frozen - cells.len() as u64, u64::from(self.ages));
        let index = FIRST_ICE + (1 + before * ages / self.span).min(ages) as u8;
        cells.iter().for_each(|&(x, y)| self.ice.row_mut(y as usize)[x as usize] = index);
    }

    pub fn melt(&mut self, cells: &[Point]) {
        cells.iter().for_each(|&(x, y)| self.ice.row_mut(y as usize)[x as usize] = 0);
    }

    /// The ice so far, and the vapor of `simulation`.
    pub fn raster(&self, simulation: Option<&Simulation>) -> Cow<'_, Raster> {
        let mut raster = Cow::Borrowed(&self.ice);
        let Some(simulation) = simulation.filter(|_| self.shows_vapor()) else { return raster };
        for (left, y, word) in simulation.vapor_cells().occupied_words() {
            let row = raster.to_mut().row_mut(y);
            // Thinned vapor is always hidden in the same cells, so that it does not flicker more.
            let is_drawn = |&x: &usize| {
                self.vapor_percent == 100
                    || mix((y as u64) << 32 | x as u64) % 100 < self.vapor_percent
            };
            set_bits(word).map(|bit| left + bit).filter(is_drawn).for_each(|x| row[x] = VAPOR);
        }
        raster
    }

    pub fn characters(&self, cells: Raster) -> Characters {
        let mut glyphs = vec![Cell::Vacuum.character(), Cell::Vapor.character()];
        glyphs.resize(self.palette.colors.len(), Cell::Ice.character());
        Characters { cells, palette: self.palette.clone(), glyphs }
    }
}

/// Makes pictures of a [`CellPainter`]'s rasters.
pub(super) struct CellPictures {
    view: View,
    palette: Arc<Palette>,
    zoom_out: Option<ZoomOut>,
    /// The index of the lines round the neighborhoods, if there are any.
    line_color: Option<u8>,
    shows_vapor: bool,
}

impl CellPictures {
    pub fn new(cells: &CellPainter, view: View, settings: &Settings) -> Self {
        let zoom_out = (view.scale().cells() > 1)
            .then(|| ZoomOut::new(&cells.palette, view.cells(), view.scale()));
        let mut palette =
            zoom_out.as_ref().map_or(&cells.palette, |zoom_out| &zoom_out.palette).clone();
        let has_lines = settings.grid == Some(true) && view.has_room_for_lines();
        let line_color = has_lines.then(|| palette.push(settings.colors.line(0.45)));
        Self {
            view,
            palette: Arc::new(palette),
            zoom_out,
            line_color,
            shows_vapor: cells.shows_vapor(),
        }
    }

    /// Whether a later picture only ever adds to an earlier one.
    pub fn only_grow(&self) -> bool {
        !self.shows_vapor && self.line_color.is_none()
    }

    pub fn paint(&mut self, cells: Cow<Raster>, tick: u64) -> Picture {
        let raster = match &mut self.zoom_out {
            Some(zoom_out) => zoom_out.shrink(&cells),
            None => cells.into_owned(),
        };
        // After an even tick, the next one's neighborhoods start at even columns and rows.
        let corner = (tick % 2) as usize;
        let lines =
            self.line_color.map(|color| GridLines { pitch: 2, through: (corner, corner), color });
        self.view.draw_squares(raster, &self.palette, lines.as_slice())
    }
}

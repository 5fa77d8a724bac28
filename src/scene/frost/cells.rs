//! The cells look: a square for each cell, with ice coloured by how much had frozen before it.

use crate::frost::{Cell, Point, Simulation};
use crate::grid::{Bitmap, set_bits};
use crate::picture::{Colors, Palette, Raster};
use crate::random::mix;
use crate::scene::Characters;

// Indices into the palette. Vacuum is 0, and the ages follow these.
const VAPOR: u8 = 1;
const FIRST_ICE: u8 = 2;

/// With vacuum, vapor, the first ice and a GIF's clear index, this fills six bits.
const AGES: u8 = 60;

pub(super) struct CellPainter {
    pub palette: Palette,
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
        palette.colors.extend([colors.vapor, colors.first_ice]);
        let age_color = |age| colors.along_ramp(f64::from(age) / f64::from(AGES - 1));
        palette.colors.extend((0..ages).map(age_color));

        let mut ice = Raster::new(first_ice.size());
        first_ice.ones().for_each(|(x, y)| ice.row_mut(y)[x] = FIRST_ICE);
        Self { palette, ice, ages, span, vapor_percent }
    }

    pub fn shows_vapor(&self) -> bool {
        self.vapor_percent > 0
    }

    /// Colours the cells of one tick, by the end of which `frozen` cells had frozen.
    pub fn freeze(&mut self, cells: &[Point], frozen: u64) {
        let (before, ages) = (frozen - cells.len() as u64, u64::from(self.ages));
        let index = FIRST_ICE + (1 + before * ages / self.span).min(ages) as u8;
        cells.iter().for_each(|&(x, y)| self.ice.row_mut(y as usize)[x as usize] = index);
    }

    /// The ice so far, and the vapor of `simulation`.
    pub fn raster(&self, simulation: Option<&Simulation>) -> Raster {
        let mut raster = self.ice.clone();
        let Some(simulation) = simulation.filter(|_| self.shows_vapor()) else { return raster };
        for (left, y, word) in simulation.vapor_cells().occupied_words() {
            let row = raster.row_mut(y);
            // Thinned vapor is always hidden in the same cells, so that it does not flicker more.
            let is_drawn = |&x: &usize| {
                self.vapor_percent == 100
                    || mix((y as u64) << 32 | x as u64) % 100 < self.vapor_percent
            };
            set_bits(word).map(|bit| left + bit).filter(is_drawn).for_each(|x| row[x] = VAPOR);
        }
        raster
    }

    pub fn characters(&self, simulation: Option<&Simulation>) -> Characters {
        let mut glyphs = vec![Cell::Vacuum.character(), Cell::Vapor.character()];
        glyphs.resize(self.palette.colors.len(), Cell::Ice.character());
        Characters { cells: self.raster(simulation), palette: self.palette.clone(), glyphs }
    }
}

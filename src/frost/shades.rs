//! Frost's colours: ice by the share of the vapor that had frozen before it.

use crate::grid::{Bitmap, set_bits};
use crate::picture::{Colors, Palette, Raster};
use crate::random::mix;

const VAPOR: u8 = 1;
const FIRST_ICE: u8 = 2;

/// With vacuum, vapor, the first ice and a GIF's clear index, this fills six bits.
const AGES: u8 = 60;

fn ages(colors: &Colors) -> u8 {
    if colors.shaded { AGES } else { 0 }
}

pub(super) fn palette(colors: &Colors) -> Palette {
    let mut palette = Palette::new(colors, b' ');
    palette.push(colors.vapor, b'.');
    palette.push(colors.first_ice, b'*');
    for age in 0..ages(colors) {
        palette.push(colors.along_ramp(f64::from(age) / f64::from(AGES - 1)), b'*');
    }
    palette
}

pub(super) struct Shades {
    ice: Raster,
    ages: u64,
    /// How many frozen cells the ramp is spread over.
    span: u64,
    vapor_percent: u64,
}

impl Shades {
    pub fn new(first_ice: &Bitmap, colors: &Colors, span: u64, vapor_percent: u64) -> Self {
        let mut ice = Raster::new(first_ice.size());
        first_ice.ones().for_each(|(x, y)| ice.row_mut(y)[x] = FIRST_ICE);
        Self { ice, ages: ages(colors).into(), span, vapor_percent }
    }

    /// Colours the cells of one tick, before which `frozen` cells had frozen.
    pub fn freeze(&mut self, cells: impl Iterator<Item = (usize, usize)>, frozen: u64) {
        let shade = FIRST_ICE + (1 + frozen * self.ages / self.span).min(self.ages) as u8;
        cells.for_each(|(x, y)| self.ice.row_mut(y)[x] = shade);
    }

    pub fn with_vapor(&self, vapor: impl FnOnce() -> Bitmap) -> Raster {
        let mut shades = self.ice.clone();
        if self.vapor_percent == 0 {
            return shades;
        }
        for (left, y, word) in vapor().occupied_words() {
            let row = shades.row_mut(y);
            // Thinned vapor is always hidden in the same cells, so that it does not flicker more.
            let is_drawn = |&x: &usize| {
                self.vapor_percent == 100
                    || mix((y as u64) << 32 | x as u64) % 100 < self.vapor_percent
            };
            set_bits(word).map(|bit| left + bit).filter(is_drawn).for_each(|x| row[x] = VAPOR);
        }
        shades
    }
}

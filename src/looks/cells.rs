//! The cells look: a square for each cell, with ice coloured by how much had frozen before it.

use std::borrow::Cow;
use std::sync::Arc;

use super::shades::{LEVELS_PER_SHADE, SHADES, add_shades, level_of, shade_of};
use super::{Characters, LookSpec, Painter, Quality, Shot, Subject};
use crate::error::Result;
use crate::frost::{Cell, History, Run};
use crate::grid::{Percent, Size, set_bits};
use crate::parallel;
use crate::picture::{Color, GridLines, Palette, Picture, Raster, View};
use crate::random::mix;
use crate::summary::Stop;

pub(crate) const LOOK: LookSpec = LookSpec {
    draws_tree: false,
    glints: false,
    grid: Size { width: 320, height: 180 },
    vapor: Percent::whole(15),
    bytes: |view, _| (2 + u64::from(view.scale().cells() > 1)) * view.grid_size().area() as u64,
    painter: |subject, view, quality, _| Ok(Box::new(CellPainter::new(subject, view, quality))),
};

// Indices into the palette. Vacuum is 0, and the ages follow these.
const VAPOR: u8 = 1;
const FIRST_ICE: u8 = 2;

/// With vacuum, vapor, the first ice and a GIF's clear index, this fills six bits.
const AGES: u8 = 60;
/// Zoomed out, these share a colour, which leaves the palette room for its shades.
const AGES_PER_GROUP: usize = 6;

/// Keeps a palette index for each cell. Alone, it paints for a terminal.
pub(crate) struct CellColors<'a> {
    /// What a melt takes away.
    history: Option<&'a History>,
    palette: Palette,
    ice: Raster,
    ages: u8,
    /// How many cells have frozen, and how many the ramp is spread over.
    frozen: u64,
    span: u64,
    /// The percent of the cells in which vapor is drawn.
    vapor_percent: u64,
}

impl<'a> CellColors<'a> {
    pub fn new(subject: &'a Subject, quality: Quality) -> Self {
        let colors = &subject.colors;
        let recording = subject.recording.as_ref();
        let vapor_percent = if subject.shows_vapor { quality.detail_percent } else { 0 };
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

        let mut ice = Raster::new(subject.start.size());
        if first_color.is_some() {
            // A colour that is for a title leaves the border as the oldest of the other ice.
            let is_plain = |x, y| colors.ice_color.is_some() && subject.hides_start_at(x, y);
            subject
                .start
                .ice
                .ones()
                .for_each(|(x, y)| ice.row_mut(y)[x] = FIRST_ICE + u8::from(is_plain(x, y)));
        }
        let stopped_early =
            recording.filter(|recording| matches!(recording.stop, Stop::Share | Stop::Edge));
        let span = stopped_early
            .map_or(subject.start.vapor.count(), |recording| recording.history.len() as u64);
        let history = recording.map(|recording| &recording.history);
        let ages = palette.colors.len() as u8 - 1 - FIRST_ICE;
        Self { history, ages, palette, ice, frozen: 0, span, vapor_percent }
    }

    /// The ice at `tick`, and the vapor.
    fn raster(&mut self, run: &Run, tick: u64) -> Cow<'_, Raster> {
        let melted = self.history.filter(|_| tick < run.tally.tick).into_iter();
        for &(x, y) in melted.flat_map(|history| history.after(tick)).flat_map(|(_, cells)| cells) {
            self.ice.row_mut(y as usize)[x as usize] = 0;
        }
        let mut raster = Cow::Borrowed(&self.ice);
        let Some(simulation) = run.simulation().filter(|_| self.vapor_percent > 0) else {
            return raster;
        };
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
}

impl Painter<Run<'_>, Characters> for CellColors<'_> {
    fn paint(&mut self, run: &Run, shot: &Shot) -> Result<Characters> {
        let mut glyphs = vec![Cell::Vacuum.character(), Cell::Vapor.character()];
        glyphs.resize(self.palette.colors.len(), Cell::Ice.character());
        let cells = self.raster(run, shot.tick).into_owned();
        Ok(Characters { cells, margin: 0, palette: self.palette.clone(), glyphs, squares: None })
    }

    fn observe(&mut self, run: &Run, _: View) {
        let ages = u64::from(self.ages);
        for (_, cells) in run.latest() {
            let index = FIRST_ICE + (1 + self.frozen * ages / self.span).min(ages) as u8;
            cells.iter().for_each(|&(x, y)| self.ice.row_mut(y as usize)[x as usize] = index);
            self.frozen += cells.len() as u64;
        }
    }
}

struct CellPainter<'a> {
    cells: CellColors<'a>,
    palette: Arc<Palette>,
    /// If it is zoomed out, the last frame's cells and pixels.
    last: Option<[Raster; 2]>,
    /// The index of the lines round the neighborhoods, if there are any.
    line_color: Option<u8>,
}

impl<'a> CellPainter<'a> {
    fn new(subject: &'a Subject, view: View, quality: Quality) -> Self {
        let cells = CellColors::new(subject, quality);
        let mut palette = cells.palette.clone();
        let sizes = [view.grid_size(), view.scale().picture(view.grid_size())];
        let last = (view.scale().cells() > 1).then(|| sizes.map(Raster::new));
        if last.is_some() {
            let colors = palette.rgb();
            palette.colors.truncate(1);
            // Vapor, the first ice, and the middle of each group of ages.
            let ages = colors[3..].chunks(AGES_PER_GROUP).map(|group| group[group.len() / 2]);
            for color in [colors[1], colors[2]].into_iter().chain(ages) {
                add_shades(&mut palette, LEVELS_PER_SHADE, &|_| color);
            }
            palette.noisy = if palette.noisy > 0 { 1 + SHADES } else { 0 };
        }
        let has_lines = subject.has_lines && view.has_room_for_lines();
        let line_color = has_lines.then(|| palette.push(subject.colors.line(0.45)));
        Self { cells, palette: Arc::new(palette), last, line_color }
    }
}

impl Painter<Run<'_>> for CellPainter<'_> {
    fn paint(&mut self, run: &Run, shot: &Shot) -> Result<Picture> {
        let cells = self.cells.raster(run, shot.tick);
        let raster = match &mut self.last {
            Some(last) => zoom_out(&cells, shot.view.scale().shrink, last),
            None => cells.into_owned(),
        };
        // After an even tick, the next one's neighborhoods start at even columns and rows.
        let corner = (shot.tick % 2) as usize;
        let lines =
            self.line_color.map(|color| GridLines { pitch: 2, through: (corner, corner), color });
        Ok(shot.view.draw_squares(raster, &self.palette, lines.as_slice()))
    }

    fn observe(&mut self, run: &Run, view: View) {
        self.cells.observe(run, view);
    }
}

/// Shades the blocks that differ from those of the last frame.
fn zoom_out(cells: &Raster, block: usize, [last, picture]: &mut [Raster; 2]) -> Raster {
    /// Blocks are compared this many at a time.
    const STRETCH: usize = 32;
    let Size { width, height } = cells.size;
    parallel::for_each_row(&mut picture.indices, picture.size.width, 16, &|y, pixels| {
        let rows = y * block..height.min((y + 1) * block);
        for (pixels, left) in pixels.chunks_mut(STRETCH).zip((0..).step_by(STRETCH * block)) {
            let columns = left..width.min(left + STRETCH * block);
            if rows.clone().all(|y| cells.row(y)[columns.clone()] == last.row(y)[columns.clone()]) {
                continue;
            }
            for (pixel, left) in pixels.iter_mut().zip(columns.step_by(block)) {
                *pixel = shade(rows.clone().map(|y| &cells.row(y)[left..width.min(left + block)]));
            }
        }
    });
    last.indices.copy_from_slice(&cells.indices);
    picture.clone()
}

/// A block's pixel has its ice's mean age, or shows its vapor if it has no ice.
fn shade<'a>(rows: impl Iterator<Item = &'a [u8]>) -> u8 {
    let [mut cells, mut vapor, mut ice, mut ages] = [0; 4];
    rows.flatten().for_each(|&index| {
        cells += 1;
        vapor += usize::from(index == VAPOR);
        ice += usize::from(index >= FIRST_ICE);
        ages += usize::from(index.saturating_sub(FIRST_ICE));
    });
    let (color, count) = match ages.checked_div(ice) {
        Some(age) => (1 + age.div_ceil(AGES_PER_GROUP) as u8, ice),
        None => (0, vapor),
    };
    shade_of(level_of(count as f32 / cells as f32)).map_or(0, |shade| 1 + color * SHADES + shade)
}

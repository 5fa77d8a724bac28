//! Life's colours: live cells by their age, and dead ones by how lately they lived.
//!
//! An index counts up from the newborn's while its cell lives, and down to 0 through the trail once
//! it is dead. So it depends on only the last few ticks, whichever ticks are filmed.

use crate::error::Result;
use crate::grid::{Rect, Size};
use crate::life::World;
use crate::looks::{Characters, Painter, Shot};
use crate::picture::{Colors, Palette, Raster, Rgb, Theme, View, blend};

/// The most ticks that a cell's colour depends on.
pub(crate) const MAX_MEMORY: u64 = 8;

/// The colours of a live cell, from newborn to old.
fn age_colors(colors: &Colors) -> Vec<Rgb> {
    let ages = if colors.by_age { MAX_MEMORY as u8 } else { 1 };
    (0..ages)
        .map(|age| colors.along_ramp((f64::from(age) / f64::from(ages)).sqrt() * 0.85))
        .collect()
}

/// A palette index for each cell in view.
pub(crate) struct Ages {
    pub cells: Raster,
    pub palette: Palette,
    /// Where the view was at the last record.
    pub area: Rect,
    trail: u8,
    ages: u8,
}

impl Ages {
    pub fn new(colors: &Colors, area: Rect) -> Self {
        /// The share of a live cell's colour at the head of a trail. More would look alive.
        const TRAIL_STRENGTH: f64 = 0.1;
        // A trail fades to the background's colour, so without one it would be a ghost.
        let trail = if colors.theme == Theme::Classic || colors.transparent { 0 } else { 6 };
        let mut palette = Palette::new(colors, 2);
        for freshness in (1..=trail).map(|step| f64::from(step) / f64::from(trail)) {
            palette.push(blend(
                colors.background,
                colors.along_ramp(0.95),
                TRAIL_STRENGTH * freshness,
            ));
        }
        let ages = age_colors(colors).into_iter().map(|color| palette.push(color)).count() as u8;
        let size = Size { width: area.width() as usize, height: area.height() as usize };
        Self { cells: Raster::new(size), palette, area, trail, ages }
    }

    pub fn for_terminal(colors: &Colors, view: View) -> Self {
        Self::new(colors, middle(view))
    }

    /// Ages each cell by one tick. `area` may have moved, but keeps its size.
    pub fn record(&mut self, world: &World, area: Rect) {
        self.pan_to(area);
        let (trail, ages) = (self.trail, self.ages);
        for (index, is_alive) in self.cells.indices.iter_mut().zip(byte_per_cell(world, area)) {
            *index = match is_alive {
                0 => index.saturating_sub(1).min(trail),
                _ => (*index + 1).max(trail + 1).min(trail + ages),
            };
        }
    }

    /// Slides the indices against the view's move, so that they stay with their cells.
    fn pan_to(&mut self, area: Rect) {
        let before = std::mem::replace(&mut self.area, area);
        if before == area {
            return;
        }
        let mut panned = Raster::new(self.cells.size);
        for (y, row) in (area.top..).zip(panned.indices.chunks_mut(area.width() as usize)) {
            for (x, index) in (area.left..).zip(row).filter(|&(x, _)| before.contains_cell(x, y)) {
                *index = self.cells.row((y - before.top) as usize)[(x - before.left) as usize];
            }
        }
        self.cells = panned;
    }
}

impl Painter<World, Characters> for Ages {
    fn paint(&mut self, _: &World, _: &Shot) -> Result<Characters> {
        let mut glyphs = vec![b'-'; 1 + usize::from(self.trail)];
        glyphs.resize(self.palette.colors.len(), b'*');
        Ok(Characters { cells: self.cells.clone(), palette: self.palette.clone(), glyphs })
    }

    fn observe(&mut self, world: &World, view: View) {
        self.record(world, view.area.centered_in(self.cells.size));
    }

    fn memory(&self) -> u64 {
        (self.trail + 1).max(self.ages).into()
    }

    fn close_loop(&mut self, first: View) {
        self.area = first.area.centered_in(self.cells.size);
    }
}

/// The cells of `area` in reading order, and then 64 spare bytes. A dead cell is 0.
fn byte_per_cell(world: &World, area: Rect) -> Vec<u8> {
    // The eight copies of a byte each keep one of its bits.
    let spread = |byte: u8| (u64::from_le_bytes([byte; 8]) & 0x8040_2010_0804_0201).to_le_bytes();
    // Words come in reading order, so the zeros that one leaves past its row erase nothing.
    let mut bytes = vec![0; (area.width() * area.height()) as usize + 64];
    world.space.for_each_word_in(area, |x, y, cells| {
        let first = cells.trailing_zeros();
        let start = (y - area.top) * area.width() + (x + i64::from(first) - area.left);
        let spread = (cells >> first).to_le_bytes().map(spread);
        bytes[start as usize..][..64].copy_from_slice(spread.as_flattened());
    });
    bytes
}

/// A terminal shows the middle of the view, and none is larger than this.
fn middle(View { area, .. }: View) -> Rect {
    let [across, down] = [area.width(), area.height()].map(|side| (side - 1024).max(0) / 2);
    Rect::new(
        area.left + across,
        area.top + down,
        area.width() - 2 * across,
        area.height() - 2 * down,
    )
}

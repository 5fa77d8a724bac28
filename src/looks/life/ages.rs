//! Life's colours: live cells by their age, and dead ones by how lately they lived.
//!
//! An index counts up from the newborn's while its cell lives, and down to 0 through the trail once
//! it is dead. So it depends on only the last few ticks, whichever ticks are filmed.

use crate::grid::{Rect, Size};
use crate::life::World;
use crate::picture::{Colors, Palette, Raster, Rgb, Theme, blend};

/// The most ticks that a cell's colour depends on.
pub(crate) const MAX_MEMORY: u64 = 8;

/// How far along the ramp a live cell's colour is, from newborn to old.
pub(super) fn age_shares(colors: &Colors) -> impl Iterator<Item = f64> {
    let ages = if colors.by_age { MAX_MEMORY as u8 } else { 1 };
    (0..ages).map(move |age| (f64::from(age) / f64::from(ages)).sqrt() * 0.85)
}

/// The colour of cells that are `share` of the way along the ramp. It is later where they are sparse.
pub(super) fn ink(colors: &Colors, share: f64) -> impl Fn(f32) -> Rgb {
    move |clear| colors.along_ramp(share + (0.88 - share) * f64::from(clear))
}

/// A palette index for each cell in view.
pub(super) struct Ages {
    pub cells: Raster,
    pub palette: Palette,
    /// Where the view was at the last record.
    pub area: Rect,
    /// How many indices the trail has. The newborn's is the next.
    pub trail: u8,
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
        let ages =
            age_shares(colors).map(|share| palette.push(colors.along_ramp(share))).count() as u8;
        Self { cells: Raster::new(size_of(area)), palette, area, trail, ages }
    }

    /// Ages each cell by one tick. `area` may have moved.
    pub fn record(&mut self, world: &World, area: Rect) {
        self.pan_to(area);
        self.age(world, (0, 0));
    }

    pub fn restart(&mut self, area: Rect) {
        (self.cells, self.area) = (Raster::new(size_of(area)), area);
    }

    /// Ages each cell by one tick, taking the world's cell that is `shift` right of and below it.
    pub fn age(&mut self, world: &World, shift: (i64, i64)) {
        let (trail, ages, area) = (self.trail, self.ages, self.area.moved(shift));
        for (index, is_alive) in self.cells.indices.iter_mut().zip(byte_per_cell(world, area)) {
            *index = match is_alive {
                0 => index.saturating_sub(1).min(trail),
                _ => (*index + 1).max(trail + 1).min(trail + ages),
            };
        }
    }

    pub fn memory(&self) -> u64 {
        (self.trail + 1).max(self.ages).into()
    }

    /// Slides the indices against the view's move, so that they stay with their cells.
    fn pan_to(&mut self, area: Rect) {
        let before = std::mem::replace(&mut self.area, area);
        if before == area {
            return;
        }
        let mut panned = Raster::new(size_of(area));
        if let Some(both) = before.intersection(area) {
            let columns =
                |of: Rect| (both.left - of.left) as usize..(both.right - of.left) as usize;
            for y in both.top..both.bottom {
                let kept = &self.cells.row((y - before.top) as usize)[columns(before)];
                panned.row_mut((y - area.top) as usize)[columns(area)].copy_from_slice(kept);
            }
        }
        self.cells = panned;
    }
}

fn size_of(area: Rect) -> Size {
    Size { width: area.width() as usize, height: area.height() as usize }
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

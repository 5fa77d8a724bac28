//! A grid with dead or wrapped edges, in the layout that suits its shape.

use std::sync::OnceLock;

use fearless_simd::Level;

use super::LifeKernel;
use super::bands::halo_width;
use super::flat;
use super::folded::Folded;
use super::window::Window;
use crate::error::Result;
use crate::grid::{Bitmap, Size, count_ones};
use crate::memory;

#[derive(Clone)]
pub(crate) struct Bounded {
    pub wraps: bool,
    cells: Cells,
    level: Level,
}

#[derive(Clone)]
enum Cells {
    /// With the same cells in reading order, once they have been asked for.
    Folded(Folded, OnceLock<Bitmap>),
    Flat(Bitmap),
}

impl PartialEq for Bounded {
    fn eq(&self, other: &Self) -> bool {
        (self.wraps, self.size(), self.words()) == (other.wraps, other.size(), other.words())
    }
}

impl Bounded {
    pub fn new(cells: &Bitmap, wraps: bool, level: Level) -> Self {
        Self::laid_out(cells, wraps, is_flat(cells.size()), level)
    }

    pub(super) fn laid_out(cells: &Bitmap, wraps: bool, is_flat: bool, level: Level) -> Self {
        let cells = match is_flat {
            true => Cells::Flat(cells.clone()),
            false => Cells::Folded(Folded::new(cells, level), OnceLock::new()),
        };
        Self { wraps, cells, level }
    }

    /// Fails unless there is memory to lay out a grid of this size from two bitmaps, and to run it.
    pub fn ensure_room(size: Size) -> Result<()> {
        let bytes = 2 * (bytes_to_run(size) + Bitmap::bytes(size));
        memory::ensure(bytes, format_args!("a grid of {size}"), "use a smaller one")
    }

    pub fn size(&self) -> Size {
        match &self.cells {
            Cells::Folded(folded, _) => folded.size,
            Cells::Flat(bitmap) => bitmap.size(),
        }
    }

    fn words(&self) -> &[u64] {
        match &self.cells {
            Cells::Folded(folded, _) => &folded.words,
            Cells::Flat(bitmap) => bitmap.words(),
        }
    }

    pub fn cells(&self) -> &Bitmap {
        match &self.cells {
            Cells::Folded(folded, bitmap) => bitmap.get_or_init(|| folded.to_bitmap(self.level)),
            Cells::Flat(bitmap) => bitmap,
        }
    }

    pub fn set(&mut self, x: usize, y: usize, is_alive: bool) {
        match &mut self.cells {
            Cells::Folded(folded, bitmap) => {
                bitmap.take();
                folded.set((x, y), is_alive);
            }
            Cells::Flat(bitmap) => bitmap.set(x, y, is_alive),
        }
    }

    pub fn population(&self) -> u64 {
        count_ones(self.words(), self.level)
    }

    pub fn bytes(&self) -> usize {
        bytes_to_run(self.size()) as usize
    }

    /// Runs as many of these ticks as a halo allows, and gives how many.
    pub fn advance_some(&mut self, kernel: LifeKernel, ticks: u64) -> u64 {
        match &mut self.cells {
            Cells::Folded(folded, bitmap) => {
                bitmap.take();
                folded.advance_some(kernel, self.wraps, ticks)
            }
            Cells::Flat(bitmap) => flat::advance_some(bitmap, kernel, self.wraps, ticks),
        }
    }
}

fn bytes_to_run(size: Size) -> u64 {
    // A narrow grid's halo takes more than its cells do.
    let folded = 8 * Folded::lines_for(size) * Window::pitch_for(size.width + 2 * halo_width(size));
    if is_flat(size) { Bitmap::bytes(size) } else { folded as u64 }
}

/// Folding pads the height to a multiple of 128, but a word in reading order takes more gates.
fn is_flat(size: Size) -> bool {
    let folded = (Folded::lines_for(size) + 2) * (size.width + halo_width(size));
    let flat = (size.height + 3) * (size.width / 64 + 8);
    3 * flat < 2 * folded
}

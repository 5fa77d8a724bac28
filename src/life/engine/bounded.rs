//! A grid with dead or wrapped edges, run a window at a time, with rayon over bands of columns.

use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::Level;
use rayon::prelude::*;

use super::folded::Folded;
use super::kernel::LifeKernel;
use super::window::{Boundary, Window};
use crate::error::Result;
use crate::grid::{Bitmap, Size, count_ones};
use crate::memory;

#[derive(Clone)]
pub(crate) struct Bounded {
    pub wraps: bool,
    /// Whether `folded` has the rows as its columns. Every rule is symmetric, so none can tell.
    is_transposed: bool,
    folded: Folded,
    level: Level,
    /// The same cells in reading order, once they have been asked for.
    bitmap: OnceLock<Bitmap>,
}

impl PartialEq for Bounded {
    fn eq(&self, other: &Self) -> bool {
        (self.wraps, self.size(), &self.folded) == (other.wraps, other.size(), &other.folded)
    }
}

impl Bounded {
    pub fn new(cells: &Bitmap, wraps: bool, level: Level) -> Self {
        Self::laid_out(cells, wraps, is_faster_transposed(cells.size()), level)
    }

    pub(super) fn laid_out(cells: &Bitmap, wraps: bool, is_transposed: bool, level: Level) -> Self {
        let folded = if is_transposed {
            Folded::new(&cells.transposed(level), level)
        } else {
            Folded::new(cells, level)
        };
        Self { wraps, is_transposed, folded, level, bitmap: OnceLock::new() }
    }

    /// Fails unless there is memory to lay out a grid of this size from two bitmaps, and to run it.
    pub fn ensure_room(size: Size) -> Result<()> {
        let bytes = 2 * (bytes_with_halo(size) + Bitmap::bytes(size));
        memory::ensure(bytes, format_args!("a grid of {size}"), "use a smaller one")
    }

    pub fn size(&self) -> Size {
        if self.is_transposed { self.folded.size.transposed() } else { self.folded.size }
    }

    pub fn cells(&self) -> &Bitmap {
        self.bitmap.get_or_init(|| {
            let cells = self.folded.to_bitmap(self.level);
            if self.is_transposed { cells.transposed(self.level) } else { cells }
        })
    }

    pub fn set(&mut self, x: usize, y: usize, is_alive: bool) {
        self.folded.set(if self.is_transposed { (y, x) } else { (x, y) }, is_alive);
        self.bitmap = OnceLock::new();
    }

    pub fn population(&self) -> u64 {
        count_ones(&self.folded.words, self.level)
    }

    pub fn bytes(&self) -> usize {
        bytes_with_halo(self.folded.size) as usize
    }

    /// Runs as many of these ticks as a halo allows, and gives how many.
    pub fn advance_some(&mut self, kernel: LifeKernel, ticks: u64) -> u64 {
        self.bitmap = OnceLock::new();
        let size = self.folded.size;
        let ticks = ticks.min(halo_width(size) as u64) as usize;
        let width = size.width;
        let band_width = self.band_width(ticks);
        // Bands change in place, so each first takes a copy of what it needs from the others.
        let lefts = (0..width).into_par_iter().step_by(band_width);
        let mut bands: Vec<ColumnBand> =
            lefts.map(|left| self.band(left..width.min(left + band_width), ticks)).collect();
        for line in self.folded.words.chunks_exact_mut(width) {
            let pieces = line.chunks_mut(band_width);
            bands.iter_mut().zip(pieces).for_each(|(band, piece)| band.lines.push(piece));
        }
        bands.into_par_iter().for_each(|band| band.advance(kernel, ticks));
        ticks as u64
    }

    /// Bands share the work equally between the threads, and are wide enough that their halos cost little.
    fn band_width(&self, ticks: usize) -> usize {
        const MOST_COLUMNS: usize = 2048;
        const WORD_TICKS_WORTH_A_TASK: usize = 1 << 15;
        let width = self.folded.size.width;
        let lines = self.folded.lines();
        let bands = width.div_ceil(MOST_COLUMNS);
        let least = (WORD_TICKS_WORTH_A_TASK / (lines * ticks)).max(2 * ticks);
        width.div_ceil(bands.next_multiple_of(rayon::current_num_threads())).max(least)
    }

    /// The band of these columns, with a copy of its halo. The caller adds its own lines.
    fn band<'a>(&self, columns: Range<usize>, ticks: usize) -> ColumnBand<'a> {
        let Size { width, height } = self.folded.size;
        let lines = self.folded.lines();
        let mut halos = Vec::with_capacity(2 * ticks * lines);
        for line in self.folded.words.chunks_exact(width) {
            let word = |x: isize| match self.wraps {
                true => line[x.rem_euclid(width as isize) as usize],
                false => line.get(x as usize).map_or(0, |word| *word),
            };
            for first in [columns.start.wrapping_sub(ticks), columns.end] {
                match line.get(first..).and_then(|rest| rest.get(..ticks)) {
                    Some(words) => halos.extend_from_slice(words),
                    None => halos.extend((first as isize..).take(ticks).map(word)),
                }
            }
        }
        // No band but the last is narrower than a halo, so only the first can reach the left edge.
        let walls = [
            (columns.start == 0, ticks - 1),
            (width < columns.end + ticks, ticks + width - columns.start),
        ];
        let walls = walls.map(|(is_edge, at)| (is_edge && !self.wraps).then_some(at));
        ColumnBand {
            lines: Vec::with_capacity(lines),
            halos,
            boundary: Boundary { height, wraps: self.wraps, walls },
        }
    }
}

/// A halo allows as many ticks at a time as it is wide.
///
/// The more there are, the less often a band is set up and copied, but the more is computed twice.
/// The two costs are equal at this square root.
fn halo_width(size: Size) -> usize {
    // Each as the time of so many ticks of one word.
    const COPYING_A_WORD: usize = 4;
    const SETTING_UP: usize = 2048;
    let cost_of_a_line = COPYING_A_WORD * size.width + SETTING_UP / Folded::lines_for(size);
    cost_of_a_line.isqrt().next_power_of_two().clamp(4, 64)
}

/// A narrow grid's halo takes more than its cells do.
fn bytes_with_halo(size: Size) -> u64 {
    Folded::bytes(Size { width: Window::pitch_for(size.width + 2 * halo_width(size)), ..size })
}

/// Folding pads the height to a multiple of 128, so a flat grid may run faster on its side.
fn is_faster_transposed(size: Size) -> bool {
    const WORDS_IN_CACHE: usize = 1 << 18;
    let words_run = |size: Size| (Folded::lines_for(size) + 2) * (size.width + halo_width(size));
    let transposed = words_run(size.transposed());
    // Transposed, it is too narrow to cut into strips, so a word costs twice as much out of the cache.
    let cost = if transposed > WORDS_IN_CACHE { 2 * transposed } else { transposed };
    cost < 2 * words_run(size) / 3
}

struct ColumnBand<'a> {
    lines: Vec<&'a mut [u64]>,
    /// For each line, the words before it and those after it.
    halos: Vec<u64>,
    boundary: Boundary,
}

impl ColumnBand<'_> {
    fn advance(self, kernel: LifeKernel, ticks: usize) {
        let lines = self.lines.len();
        let width = self.lines[0].len();
        let mut window = Window::new(lines, width + 2 * ticks, self.boundary);
        let halos = self.halos.chunks_exact(2 * ticks);
        for ((words, own), halos) in window.lines().zip(&self.lines).zip(halos) {
            words[..ticks].copy_from_slice(&halos[..ticks]);
            words[ticks..][..width].copy_from_slice(own);
            words[ticks + width..].copy_from_slice(&halos[ticks..]);
        }
        kernel.run(&mut window, ticks);
        for (number, (words, own)) in window.lines().zip(self.lines).enumerate() {
            let rows = (self.boundary.height + lines - 1 - number) / lines;
            let on_grid = ((1u128 << rows) - 1) as u64;
            own.iter_mut().zip(words).for_each(|(own, word)| *own = *word & on_grid);
        }
    }
}

//! Runs a folded grid a window at a time, with rayon over bands of columns.

use std::ops::Range;

use super::LifeKernel;
use super::folded::Folded;
use super::window::{Boundary, Window};
use crate::grid::Size;
use crate::parallel;

impl Folded {
    /// Runs as many of these ticks as a halo allows, and gives how many.
    pub fn advance_some(&mut self, kernel: LifeKernel, wraps: bool, ticks: u64) -> u64 {
        let size = self.size;
        let ticks = ticks.min(halo_width(size) as u64) as usize;
        let width = size.width;
        let band_width = self.band_width(ticks);
        // Bands change in place, so each first takes a copy of what it needs from the others.
        let mut bands = parallel::map((0..width).step_by(band_width), |left| {
            self.band(left..width.min(left + band_width), wraps, ticks)
        });
        for line in self.words.chunks_exact_mut(width) {
            let pieces = line.chunks_mut(band_width);
            bands.iter_mut().zip(pieces).for_each(|(band, piece)| band.lines.push(piece));
        }
        parallel::map(bands, |band| band.advance(kernel, ticks));
        ticks as u64
    }

    /// Bands share the work equally between the threads, and are wide enough that their halos cost little.
    fn band_width(&self, ticks: usize) -> usize {
        const MOST_COLUMNS: usize = 2048;
        const WORD_TICKS_WORTH_A_TASK: usize = 1 << 15;
        let width = self.size.width;
        let lines = self.lines();
        let bands = width.div_ceil(MOST_COLUMNS);
        let least = (WORD_TICKS_WORTH_A_TASK / (lines * ticks)).max(2 * ticks);
        width.div_ceil(bands.next_multiple_of(rayon::current_num_threads())).max(least)
    }

    /// The band of these columns, with a copy of its halo. The caller adds its own lines.
    fn band<'a>(&self, columns: Range<usize>, wraps: bool, ticks: usize) -> ColumnBand<'a> {
        let Size { width, height } = self.size;
        let lines = self.lines();
        let mut halos = Vec::with_capacity(2 * ticks * lines);
        for line in self.words.chunks_exact(width) {
            let word = |x: isize| match wraps {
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
        let walls = walls.map(|(is_edge, at)| (is_edge && !wraps).then_some(at));
        ColumnBand {
            lines: Vec::with_capacity(lines),
            halos,
            boundary: Boundary { height, wraps, walls },
        }
    }
}

/// A halo allows as many ticks at a time as it is wide.
///
/// The more there are, the less often a band is set up and copied, but the more is computed twice.
/// The two costs are equal at this square root.
pub(super) fn halo_width(size: Size) -> usize {
    // Each as the time of so many ticks of one word.
    const COPYING_A_WORD: usize = 4;
    const SETTING_UP: usize = 2048;
    let cost_of_a_line = COPYING_A_WORD * size.width + SETTING_UP / Folded::lines_for(size);
    cost_of_a_line.isqrt().next_power_of_two().clamp(4, 64)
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

//! A grid with dead or wrapped edges, run a window at a time, with rayon over bands of rows.

use rayon::prelude::*;

use super::kernel::{LifeKernel, Window};
use super::ring::{Row, WORDS};
use crate::grid::Bitmap;

/// With its halo, a window this tall fits the first cache.
const MAX_BAND_ROWS: usize = 384;

#[derive(Clone, PartialEq)]
pub(crate) struct Bounded {
    pub cells: Bitmap,
    pub wraps: bool,
}

impl Bounded {
    /// Runs as many of these ticks as the kernel can at once, and gives how many.
    pub fn advance_some(&mut self, kernel: LifeKernel, ticks: u64) -> u64 {
        let ticks = ticks.min(super::ring::MAX_TICKS as u64);
        self.advance(kernel, ticks as usize);
        ticks
    }

    /// Runs no more ticks than the kernel's halo allows.
    pub fn advance(&mut self, kernel: LifeKernel, ticks: usize) {
        const WORD_TICKS_WORTH_A_TASK: usize = 1 << 15;
        let (size, pitch) = (self.cells.size(), self.cells.words_per_row());
        let threads = rayon::current_num_threads();
        let bands = size.height.div_ceil(MAX_BAND_ROWS).next_multiple_of(threads);
        let least_rows =
            (WORD_TICKS_WORTH_A_TASK / (pitch * ticks)).clamp(2 * ticks, MAX_BAND_ROWS);
        let band_rows = size.height.div_ceil(bands).max(least_rows);

        // Bands change in place, so each first takes a copy of what it needs from the others.
        let halo = |top: usize| {
            let (top, bottom) = (top as isize, size.height.min(top + band_rows) as isize);
            [top - ticks as isize..top, bottom..bottom + ticks as isize].map(|ys| self.rows(ys))
        };
        let halos: Vec<_> = (0..size.height).step_by(band_rows).map(halo).collect();
        let columns = Columns { width: size.width, wraps: self.wraps };
        (self.cells.words_mut().par_chunks_mut(band_rows * pitch).zip(halos))
            .with_min_len(WORD_TICKS_WORTH_A_TASK.div_ceil(band_rows * pitch * ticks))
            .for_each(|(band, halo)| advance_band(kernel, ticks, columns, band, halo));
    }

    /// The words of those rows that exist. On a torus they all do.
    fn rows(&self, ys: std::ops::Range<isize>) -> Vec<u64> {
        let height = self.cells.size().height as isize;
        let ys = ys.filter(|y| self.wraps || (0..height).contains(y));
        ys.map(|y| self.cells.row(y.rem_euclid(height) as usize)).collect::<Vec<_>>().concat()
    }
}

fn advance_band(
    kernel: LifeKernel,
    ticks: usize,
    columns: Columns,
    band: &mut [u64],
    [above, below]: [Vec<u64>; 2],
) {
    let pitch = columns.width.div_ceil(64);
    let wanted = above.len() / pitch..(above.len() + band.len()) / pitch;
    let before = [&above, &*band, &below].concat();
    let mut rows = vec![Row::default(); before.len() / pitch];
    for first in (0..pitch).step_by(WORDS) {
        for (row, words) in rows.iter_mut().zip(before.chunks_exact(pitch)) {
            columns.fill(row, words, first);
        }
        let on_grid = row_from(first, |word| columns.on_grid(word));
        let inside = if columns.wraps { Row([u64::MAX; WORDS + 1]) } else { on_grid };
        kernel.run(
            Window { rows: &mut rows, wanted: wanted.clone(), inside, is_folded: false },
            ticks,
        );

        let pairs = band.chunks_exact_mut(pitch).zip(&rows[wanted.clone()]);
        if first + WORDS < pitch {
            pairs.for_each(|(words, row)| words[first..][..WORDS].copy_from_slice(&row.0[..WORDS]));
            continue;
        }
        for (words, row) in pairs {
            let own = row.0.iter().zip(&on_grid.0).map(|(cells, on_grid)| cells & on_grid);
            words[first..].iter_mut().zip(own).for_each(|(word, cells)| *word = cells);
        }
    }
}

/// What a row holds, and what lies past its ends.
#[derive(Clone, Copy)]
struct Columns {
    width: usize,
    wraps: bool,
}

impl Columns {
    /// Fills a window's row from `words`, starting at number `first`.
    #[inline]
    fn fill(self, row: &mut Row, words: &[u64], first: usize) {
        let around = words[..self.width / 64].get(first.wrapping_sub(1)..);
        match around.and_then(<[u64]>::first_chunk::<{ WORDS + 2 }>) {
            Some([left, own @ .., right]) => *row = Row::new(*left, own, *right),
            None if self.wraps => *row = row_from(first, |word| self.wrapped_word(words, word)),
            None => *row = row_from(first, |word| words.get(word as usize).map_or(0, |word| *word)),
        }
    }

    /// Which of a word's cells are on the grid.
    fn on_grid(self, word: isize) -> u64 {
        match self.width as isize - 64 * word {
            left if word < 0 || left <= 0 => 0,
            left => u64::MAX >> (64 - left.min(64)),
        }
    }

    /// A word of the row repeated for ever in both directions.
    fn wrapped_word(self, words: &[u64], word: isize) -> u64 {
        let width = self.width;
        if (0..(width / 64) as isize).contains(&word) {
            return words[word as usize];
        }
        let mut x = (64 * word).rem_euclid(width as isize) as usize;
        let (mut cells, mut filled) = (0, 0);
        while filled < 64 {
            cells |= words[x / 64] >> (x % 64) << filled;
            let taken = (64 - x % 64).min(width - x);
            filled += taken;
            x = if x + taken == width { 0 } else { x + taken };
        }
        cells
    }
}

/// The row whose own words start at number `first`.
#[inline]
fn row_from(first: usize, word: impl Fn(isize) -> u64) -> Row {
    let at = |offset: isize| word(first as isize + offset);
    Row::new(at(-1), &std::array::from_fn(|offset| at(offset as isize)), at(WORDS as isize))
}

//! A grid with dead or wrapped edges, run a window at a time, with rayon over bands of rows.

use rayon::prelude::*;

use super::kernel::{Kernel, Row, WORDS, Window};
use crate::grid::Bitmap;

/// With its halo, a window this tall fits the first cache.
const MAX_BAND_ROWS: usize = 384;

#[derive(Clone)]
pub(crate) struct Bounded {
    pub cells: Bitmap,
    pub wraps: bool,
}

impl Bounded {
    pub fn new(cells: Bitmap, wraps: bool) -> Self {
        Self { cells, wraps }
    }

    /// Runs at most [`MAX_TICKS`](super::kernel::MAX_TICKS).
    pub fn advance(&mut self, kernel: Kernel, ticks: usize) {
        const WORD_TICKS_WORTH_A_TASK: usize = 1 << 15;
        let (size, pitch) = (self.cells.size(), self.cells.words_per_row());
        let threads = rayon::current_num_threads();
        let bands = size.height.div_ceil(MAX_BAND_ROWS).next_multiple_of(threads);
        let least_rows =
            (WORD_TICKS_WORTH_A_TASK / (pitch * ticks)).clamp(2 * ticks, MAX_BAND_ROWS);
        let band_rows = size.height.div_ceil(bands).max(least_rows);

        let mut next = Bitmap::new(size);
        let bands = next.words_mut().par_chunks_mut(band_rows * pitch).enumerate();
        bands.with_min_len(WORD_TICKS_WORTH_A_TASK.div_ceil(band_rows * pitch * ticks)).for_each(
            |(band, words)| {
                self.advance_band(kernel, ticks, band * band_rows, words);
            },
        );
        self.cells = next;
    }

    fn advance_band(&self, kernel: Kernel, ticks: usize, top: usize, next: &mut [u64]) {
        let (height, pitch) = (self.cells.size().height, self.cells.words_per_row());
        let band_rows = next.len() / pitch;
        let (above, below) = match self.wraps {
            true => (ticks, ticks),
            false => (ticks.min(top), ticks.min(height - top - band_rows)),
        };
        let first_y = (top + ticks * height - above) % height;
        let ys = (first_y..height).chain((0..height).cycle()).take(above + band_rows + below);

        let mut rows = Vec::with_capacity(above + band_rows + below);
        for first in (0..pitch).step_by(WORDS) {
            rows.clear();
            rows.extend(ys.clone().map(|y| self.window_row(self.cells.row(y), first)));
            let on_grid = row_from(first, |word| self.columns_in(word));
            let inside = if self.wraps { Row([u64::MAX; WORDS + 1]) } else { on_grid };
            kernel.run(Window { rows: &mut rows, wanted: above..above + band_rows, inside }, ticks);

            for (next, row) in next.chunks_exact_mut(pitch).zip(&rows[above..]) {
                let own =
                    row.0[..WORDS].iter().zip(on_grid.0).map(|(cells, on_grid)| cells & on_grid);
                next[first..].iter_mut().zip(own).for_each(|(word, cells)| *word = cells);
            }
        }
    }

    #[inline]
    fn window_row(&self, words: &[u64], first: usize) -> Row {
        let whole_words = &words[..self.cells.size().width / 64];
        match whole_words
            .get(first.wrapping_sub(1)..)
            .and_then(<[u64]>::first_chunk::<{ WORDS + 2 }>)
        {
            Some([left, own @ .., right]) => Row::new(*left, own, *right),
            None if self.wraps => row_from(first, |word| self.wrapped_word(words, word)),
            None => row_from(first, |word| words.get(word as usize).copied().unwrap_or(0)),
        }
    }

    /// Which of a word's cells are on the grid.
    fn columns_in(&self, word: isize) -> u64 {
        match self.cells.size().width as isize - 64 * word {
            left if word < 0 || left <= 0 => 0,
            left => u64::MAX >> (64 - left.min(64)),
        }
    }

    /// A word of the row repeated for ever in both directions.
    fn wrapped_word(&self, words: &[u64], word: isize) -> u64 {
        let width = self.cells.size().width;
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

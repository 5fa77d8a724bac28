//! A bounded grid, folded so that a tick shifts almost no bits.
//!
//! Its rows are dealt to an even number of lines like cards, a bit at a time, and a line has a word
//! for each column. With four lines, these are the rows in a column's words:
//!
//! ```text
//!            bit 0   1   2  …  63
//!   line 0       0   4   8     252
//!   line 1       1   5   9     253
//!   line 2       2   6  10     254
//!   line 3       3   7  11     255
//! ```
//!
//! So, except in the first and last line, a cell's neighbors are the same bit of the words round its own.

use fearless_simd::Level;

use crate::grid::{Bitmap, Size, transpose};
use crate::parallel;

/// Squares of 64×64 bits are transposed a cache line's worth at a time.
const SQUARES: usize = 8;

#[derive(Clone, PartialEq)]
pub(super) struct Folded {
    pub size: Size,
    /// Line after line. Bits past the last row are 0.
    pub words: Vec<u64>,
}

impl Folded {
    pub fn new(cells: &Bitmap, level: Level) -> Self {
        const WORDS_WORTH_A_TASK: usize = 1 << 14;
        let size = cells.size();
        let lines = Self::lines_for(size);
        let mut words = vec![0; lines * size.width];
        let least = WORDS_WORTH_A_TASK.div_ceil(size.width);
        parallel::for_each_row(&mut words, size.width, least, &|number, line| {
            for (first, columns) in (0..).step_by(SQUARES).zip(line.chunks_mut(64 * SQUARES)) {
                let mut squares = [[0; SQUARES]; 64];
                for (words, y) in squares.iter_mut().zip((number..size.height).step_by(lines)) {
                    copy_start(words, &cells.row(y)[first..]);
                }
                transpose::squares(&mut squares, level);
                for (square, columns) in columns.chunks_mut(64).enumerate() {
                    columns.iter_mut().zip(&squares).for_each(|(to, from)| *to = from[square]);
                }
            }
        });
        Self { size, words }
    }

    pub fn set(&mut self, (x, y): (usize, usize), is_alive: bool) {
        let (line, bit) = (y % self.lines(), y / self.lines());
        let word = &mut self.words[line * self.size.width + x];
        *word = *word & !(1 << bit) | u64::from(is_alive) << bit;
    }

    pub fn lines_for(size: Size) -> usize {
        size.height.div_ceil(64).next_multiple_of(2)
    }

    pub fn lines(&self) -> usize {
        Self::lines_for(self.size)
    }

    pub fn to_bitmap(&self, level: Level) -> Bitmap {
        let mut cells = Bitmap::new(self.size);
        let pitch = cells.words_per_row();
        for (number, line) in self.words.chunks_exact(self.size.width).enumerate() {
            for (first, columns) in (0..).step_by(SQUARES).zip(line.chunks(64 * SQUARES)) {
                let mut squares = [[0; SQUARES]; 64];
                for (square, columns) in columns.chunks(64).enumerate() {
                    squares.iter_mut().zip(columns).for_each(|(to, from)| to[square] = *from);
                }
                transpose::squares(&mut squares, level);
                let rows = cells.words_mut().chunks_exact_mut(pitch).skip(number);
                for (row, words) in rows.step_by(self.lines()).zip(&squares) {
                    copy_start(&mut row[first..], words);
                }
            }
        }
        cells
    }
}

/// As many words as both have.
#[inline]
fn copy_start(to: &mut [u64], from: &[u64]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
}

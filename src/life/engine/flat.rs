//! A bounded grid that is too flat to fold, run in reading order, with rayon over bands of columns.
//!
//! A band has a word of halo at each end, which lasts for 64 ticks. Bands of few rows are run in a
//! stack, with lines between them that stand for what is above and below the grid. Each line has
//! room for two ticks, which take turns.

use fearless_simd::{Simd, prelude::*};

use super::LifeKernel;
use super::column::{Column, Gates, Layout, Neighbors};
use super::gates::CellVector;
use crate::grid::{Aligned, Bitmap, Size};
use crate::parallel;

/// The widest vector, and a cache line. A line has this many spare words round each tick's.
const GAP: usize = 8;
/// A band's words in one row, with the halo.
const MOST_WORDS: usize = 6 * GAP;
const LINES_IN_L1: usize = 32;

/// The first of a band's words in a row, and where each of its rows is to go.
type Band<'a> = (usize, Vec<&'a mut [u64]>);

/// Runs up to 64 of these ticks, and gives how many.
pub(super) fn advance_some(cells: &mut Bitmap, kernel: LifeKernel, wraps: bool, ticks: u64) -> u64 {
    let ticks = ticks.min(64) as usize;
    let (size, pitch) = (cells.size(), cells.words_per_row());
    let mut later = Bitmap::new(size);
    let firsts = (0..pitch).step_by(MOST_WORDS - 2);
    let mut bands: Vec<Band> = firsts.map(|first| (first, Vec::new())).collect();
    for row in later.words_mut().chunks_mut(pitch) {
        bands
            .iter_mut()
            .zip(row.chunks_mut(MOST_WORDS - 2))
            .for_each(|(band, own)| band.1.push(own));
    }
    parallel::map(bands.chunks_mut((LINES_IN_L1 / (size.height + 1)).max(1)), |bands| {
        let mut stack = Stack::new(cells, bands, wraps);
        kernel.run(&mut stack, ticks);
        for (band, (_, rows)) in bands.iter_mut().enumerate() {
            for (y, own) in rows.iter_mut().enumerate() {
                let start = stack.line(band, y + 1) + stack.start_after(ticks) + 1;
                own.copy_from_slice(&stack.lines[start..][..own.len()]);
            }
        }
    });
    let on_grid = u64::MAX >> (64 * pitch - size.width);
    later.words_mut().chunks_mut(pitch).for_each(|row| row[pitch - 1] &= on_grid);
    *cells = later;
    ticks as u64
}

struct Stack {
    lines: Aligned<u64>,
    pitch: usize,
    length: usize,
    bands: usize,
    height: usize,
    wraps: bool,
    /// Words that reach past a dead edge, each with the bits that do not.
    walls: Vec<(usize, u64)>,
}

impl Stack {
    fn new(cells: &Bitmap, bands: &[Band], wraps: bool) -> Self {
        let Size { width, height } = cells.size();
        let length = (bands[0].1[0].len() + 2).next_multiple_of(GAP);
        let pitch = 2 * length + 3 * GAP;
        let count = bands.len() * (height + 1 + usize::from(wraps)) + 1;
        let lines = Aligned::zeroed(count.next_multiple_of(2) * pitch);
        let mut stack =
            Self { lines, pitch, length, bands: bands.len(), height, wraps, walls: Vec::new() };
        for (band, (first, rows)) in bands.iter().enumerate() {
            // The words that lie wholly on the grid are copied, and the rest are made bit by bit.
            let words = rows[0].len() + 2;
            let whole = usize::from(*first == 0)..words.min(width / 64 + 1 - first);
            let word_of = |at: usize, is_set: &dyn Fn(i64) -> bool| {
                let left = 64 * (first + at) as i64 - 64;
                (0..64).fold(0, |word, bit| word | u64::from(is_set(left + bit)) << bit)
            };
            for y in 0..height {
                let start = stack.line(band, y + 1);
                let line = &mut stack.lines[start + GAP..];
                line[whole.clone()]
                    .copy_from_slice(&cells.row(y)[first + whole.start - 1..][..whole.len()]);
                for at in (0..whole.start).chain(whole.end..words) {
                    if wraps {
                        line[at] =
                            word_of(at, &|x| cells.get(x.rem_euclid(width as i64) as usize, y));
                    } else {
                        line[at] =
                            cells.row(y).get((first + at).wrapping_sub(1)).map_or(0, |word| *word);
                        stack
                            .walls
                            .push((start + at, word_of(at, &|x| (0..width as i64).contains(&x))));
                    }
                }
            }
        }
        stack
    }

    /// Where a band's line starts. Line 0 is above its rows. Dead lines are shared with the next band.
    fn line(&self, band: usize, line: usize) -> usize {
        (band * (self.height + 1 + usize::from(self.wraps)) + line) * self.pitch
    }

    fn start_after(&self, ticks: usize) -> usize {
        GAP + ticks % 2 * (self.length + GAP)
    }

    /// Puts in place what the cells must see beyond the grid.
    #[inline(always)]
    fn fill_edges(&mut self, start: usize) {
        self.walls.iter().for_each(|&(at, on_grid)| self.lines[start + at] &= on_grid);
        for band in 0..self.bands {
            let [above, first, last, below] =
                [0, 1, self.height, self.height + 1].map(|line| self.line(band, line) + start);
            if self.wraps {
                self.lines.copy_within(last..last + self.length, above);
                self.lines.copy_within(first..first + self.length, below);
            } else {
                self.lines[below..][..self.length].fill(0);
            }
        }
    }
}

impl Layout for &mut Stack {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, rule: &impl Gates, ticks: usize) {
        let (pitch, neighbors) = (self.pitch, Neighbors::Carried);
        for tick in 0..ticks {
            let (from, to) = (self.start_after(tick), self.start_after(tick + 1));
            self.fill_edges(from);
            let lines = &mut *self.lines;
            for at in (0..self.length).step_by(CellVector::<S>::LEN) {
                rule.tick(simd, Column { lines, pitch, from: from + at, to: to + at, neighbors });
            }
        }
    }
}

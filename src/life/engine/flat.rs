//! A bounded grid that is too flat to fold, run in reading order, with rayon over bands of columns.
//!
//! A band has a word of halo at each end, which lasts for 64 ticks. Each of its lines has room for
//! two ticks, which take turns.

use fearless_simd::{Simd, prelude::*};
use rayon::prelude::*;

use super::column::{Column, Gates, Layout, Neighbors};
use super::gates::CellVector;
use super::kernel::LifeKernel;
use crate::grid::{Aligned, Bitmap};

/// Before each tick's words in a line: the widest vector, and a cache line.
const GAP: usize = 8;

/// Runs up to 64 of these ticks, and gives how many.
pub(super) fn advance_some(cells: &mut Bitmap, kernel: LifeKernel, wraps: bool, ticks: u64) -> u64 {
    const WORDS_IN_L1: usize = 1 << 11;
    let ticks = ticks.min(64);
    let (size, pitch) = (cells.size(), cells.words_per_row());
    let length = (WORDS_IN_L1 / (size.height + 3)).next_multiple_of(GAP).clamp(4 * GAP, 16 * GAP);
    let mut later = Bitmap::new(size);
    let mut bands = Vec::from_iter((0..pitch).step_by(length - 2).map(|first| (first, Vec::new())));
    for row in later.words_mut().chunks_mut(pitch) {
        bands.iter_mut().zip(row.chunks_mut(length - 2)).for_each(|(band, own)| band.1.push(own));
    }
    bands.into_par_iter().for_each(|(first, rows)| {
        let mut band = Band::new(cells, first, rows[0].len(), wraps);
        kernel.run(&mut band, ticks as usize);
        let start = band.start_after(ticks as usize) + 1;
        for (own, line) in rows.into_iter().zip(band.lines.chunks(band.pitch).skip(1)) {
            own.copy_from_slice(&line[start..][..own.len()]);
        }
    });
    let on_grid = u64::MAX >> (64 * pitch - size.width);
    later.words_mut().chunks_mut(pitch).for_each(|row| row[pitch - 1] &= on_grid);
    *cells = later;
    ticks
}

struct Band {
    /// The rows, between the lines that stand for what is above and below them.
    lines: Aligned<u64>,
    pitch: usize,
    length: usize,
    height: usize,
    wraps: bool,
    /// Words that reach past a dead edge, each with the bits that do not.
    walls: Vec<(usize, u64)>,
}

impl Band {
    /// This many words of each row from `first` on, and their halo.
    fn new(cells: &Bitmap, first: usize, words: usize, wraps: bool) -> Self {
        let (width, height) = (cells.size().width, cells.size().height);
        let length = (words + 2).next_multiple_of(GAP);
        let pitch = 2 * length + 3 * GAP;
        let mut lines = Aligned::zeroed((height + 2).next_multiple_of(2) * pitch);
        // The band's words that lie wholly on the grid, and the rest.
        let whole = usize::from(first == 0)..(words + 2).min(width / 64 + 1 - first);
        let others = || (0..whole.start).chain(whole.end..words + 2);
        let word_of = |at: usize, is_set: &dyn Fn(i64) -> bool| {
            let left = 64 * (first + at) as i64 - 64;
            (0..64).fold(0, |word, bit| word | u64::from(is_set(left + bit)) << bit)
        };
        for (y, line) in lines.chunks_mut(pitch).skip(1).take(height).enumerate() {
            let line = &mut line[GAP..];
            line[whole.clone()]
                .copy_from_slice(&cells.row(y)[first + whole.start - 1..][..whole.len()]);
            for at in others() {
                line[at] = word_of(at, &|x| cells.get(x.rem_euclid(width as i64) as usize, y));
            }
        }
        let wall = |at| (at, word_of(at, &|x| (0..width as i64).contains(&x)));
        let walls = others().filter(|_| !wraps).map(wall).collect();
        Self { lines, pitch, length, height, wraps, walls }
    }

    fn start_after(&self, ticks: usize) -> usize {
        GAP + ticks % 2 * (self.length + GAP)
    }

    /// Puts in place what the cells must see beyond the grid.
    #[inline(always)]
    fn fill_edges(&mut self, start: usize) {
        let Self { pitch, length, height, .. } = *self;
        for &(at, on_grid) in &self.walls {
            self.lines[start + at..].iter_mut().step_by(pitch).for_each(|word| *word &= on_grid);
        }
        let words = |line: usize| line * pitch + start..line * pitch + start + length;
        if self.wraps {
            self.lines.copy_within(words(height), start);
            self.lines.copy_within(words(1), words(height + 1).start);
        } else if height % 2 == 1 {
            self.lines[words(height + 1)].fill(0);
        }
    }
}

impl Layout for &mut Band {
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

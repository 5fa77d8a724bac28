//! A band of a bounded grid's columns, with its halo, run for many ticks at once.
//!
//! Each tick stores its result one word back, over cells that are needed no more. So with a halo of
//! `n` words at each end, the band's own cells are at the very start after `n` ticks.
//!
//! The band is run in strips, from the left, and each strip takes every tick before the next starts.
//! A tick needs the words just past it from the tick before, so a strip moves back a vector each tick.
//! The rest of it is still in the cache.
//!
//! ```text
//!   tick 1    a a a a b b b b c c c c
//!   tick 2    a a a b b b b c c c c d      a letter is a vector, in strip a, b, c or d
//!   tick 3    a a b b b b c c c c d d
//! ```

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};

use super::column::{Column, Gates, Layout, Neighbors};
use super::gates::CellVector;
use crate::grid::Aligned;

/// The widest vector, and a cache line.
const VECTOR_WORDS: usize = 8;

/// The lines of a [`Folded`](super::folded::Folded) grid, with three kinds of padding:
///
/// - the *halo* is columns that are copied from the bands on either side;
/// - a *wall* is the column of the halo that lies just past a dead edge;
/// - the *ghosts* are a line before the first, which is the last shifted up by a bit, and a line
///   after the last, which is the first shifted down.
pub(super) struct Window {
    buffer: Aligned<u64>,
    lines: usize,
    length: usize,
    pitch: usize,
    boundary: Boundary,
}

#[derive(Clone, Copy)]
pub(super) struct Boundary {
    pub height: usize,
    pub wraps: bool,
    /// The words just past the grid's left and right, if they are in the window and must stay dead.
    pub walls: [Option<usize>; 2],
}

impl Window {
    /// Dead cells, in lines that are `length` words long with their halo.
    pub fn new(lines: usize, length: usize, boundary: Boundary) -> Self {
        let pitch = Self::pitch_for(length);
        let buffer = Aligned::zeroed((lines + 2) * pitch);
        Self { buffer, lines, length, pitch, boundary }
    }

    /// With an odd number of cache lines, the lines do not compete for the same few sets.
    pub fn pitch_for(length: usize) -> usize {
        ((length.div_ceil(VECTOR_WORDS) + 1) | 1) * VECTOR_WORDS
    }

    pub fn lines(&mut self) -> impl Iterator<Item = &mut [u64]> {
        let lines = self.buffer[self.pitch..].chunks_exact_mut(self.pitch);
        lines.take(self.lines).map(|line| &mut line[..self.length])
    }

    /// Puts in place what the cells of these words must see beyond the grid and beyond their own bit.
    #[inline(always)]
    fn fill_ghosts<S: Simd>(&mut self, simd: S, words: &Range<usize>, ticks_done: usize) {
        let (lines, Boundary { height, wraps, walls }) = (self.lines, self.boundary);
        for wall in walls.into_iter().filter_map(|wall| wall?.checked_sub(ticks_done)) {
            if words.contains(&wall) {
                self.buffer[wall..].iter_mut().step_by(self.pitch).for_each(|word| *word = 0);
            }
        }
        self.combine(simd, words, [0, lines], |_, last| last << 1);
        self.combine(simd, words, [lines + 1, 1], |_, first| first >> 1);

        // The row after the last is the first again or dead, and so is the row before the first.
        let last_line = (height - 1) % lines + 1;
        let last_bit = ((height - 1) / lines) as u32;
        self.combine(simd, words, [last_line + 1, 1], |past, first| {
            past & !(1 << last_bit) | (first & u64::from(wraps)) << last_bit
        });
        if wraps {
            self.combine(simd, words, [0, last_line], |ghost, last| ghost | last >> last_bit & 1);
        }
    }

    /// Sets these words of one line from itself and another line. The first ghost is line 0 here.
    #[inline(always)]
    fn combine<S: Simd>(
        &mut self,
        simd: S,
        words: &Range<usize>,
        lines: [usize; 2],
        each: impl Fn(CellVector<S>, CellVector<S>) -> CellVector<S>,
    ) {
        let lanes = CellVector::<S>::LEN;
        let words = |line: usize| {
            line * self.pitch + words.start..line * self.pitch + words.end.next_multiple_of(lanes)
        };
        let both = [words(lines[0]), words(lines[1])];
        let [to, from] = self.buffer.get_disjoint_mut(both).expect("the lines differ");
        for (to, from) in to.chunks_exact_mut(lanes).zip(from.chunks_exact(lanes)) {
            each(CellVector::<S>::from_slice(simd, to), CellVector::<S>::from_slice(simd, from))
                .store_slice(to);
        }
    }
}

impl Layout for &mut Window {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, rule: &impl Gates, ticks: usize) {
        const WORDS_IN_L1: usize = 1 << 11;
        let lanes = CellVector::<S>::LEN;
        let pitch = self.pitch;
        let neighbors = Neighbors::Words;
        let width = (WORDS_IN_L1 / self.lines).next_multiple_of(VECTOR_WORDS).max(4 * VECTOR_WORDS);
        self.fill_ghosts(simd, &(0..self.length), 0);
        for strip in (0..self.length + ticks * lanes).step_by(width) {
            for tick in 1..=ticks {
                let lag = (tick - 1) * lanes;
                let end = (strip + width).saturating_sub(lag).min(self.length - 2 * tick);
                let words = strip.saturating_sub(lag)..end;
                let lines = &mut *self.buffer;
                if words.is_empty() {
                    continue;
                }
                for at in words.clone().step_by(lanes) {
                    rule.tick(simd, Column { lines, pitch, from: at, to: at, neighbors });
                }
                self.fill_ghosts(simd, &words, tick);
            }
        }
    }
}
